"""The checks for lessons 11 and 12."""
