"""What each exercise must do, and how a failure is explained.

A check runs outside the answer. It sends cases through a `course.sandbox.Answer`, gets plain
data back, and decides from that alone.
"""

from course.checks.catalogue import EXERCISES, SETS, exercise_named
from course.checks.exam import Exam, Exercise, examine
from course.checks.notebooks import NotebookReport, check_notebook
from course.checks.verdicts import Finding, Verdict

__all__ = [
    "EXERCISES",
    "SETS",
    "Exam",
    "Exercise",
    "Finding",
    "NotebookReport",
    "Verdict",
    "check_notebook",
    "examine",
    "exercise_named",
]
