"""The checks for lessons 00 to 04: one module a lesson, each with its `PRACTICE` and its `SET`."""
