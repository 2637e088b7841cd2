"""The checks for lessons 08 to 10."""
