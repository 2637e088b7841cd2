"""Reads the files that learners hand in."""

from course.submissions.notebook import Notebook, UnreadableNotebook, read_notebook

__all__ = ["Notebook", "UnreadableNotebook", "read_notebook"]
