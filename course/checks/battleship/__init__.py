"""The checks for lessons 05 to 07: one module a lesson, each with its `PRACTICE` and its `SET`."""
