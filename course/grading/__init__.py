"""Setting work, marking it, and getting the marks to where they are wanted.

Nothing is imported here, so that marking needs only NumPy wherever it runs.
"""
