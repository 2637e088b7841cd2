"""Reads the files that learners hand in: notebooks, folders of them, and downloads."""

from course.submissions.attempts import Attempt, choose
from course.submissions.downloads import Part, Submission, open_class
from course.submissions.names import Student
from course.submissions.notebook import Notebook, UnreadableNotebook, read_notebook

__all__ = [
    "Attempt",
    "Notebook",
    "Part",
    "Student",
    "Submission",
    "UnreadableNotebook",
    "choose",
    "open_class",
    "read_notebook",
]
