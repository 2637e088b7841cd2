"""The checks for lessons 13 and 14."""
