"""Runs other people's functions within limits, and reports what they did as plain data."""

from course.sandbox.calls import (
    Answer,
    Batch,
    Fault,
    Inspection,
    LocalAnswer,
    Measured,
    Outcome,
    Probe,
)
from course.sandbox.guard import Job, Overrun, run_limited
from course.sandbox.process import CellProblem, Limits, Program

__all__ = [
    "Answer",
    "Batch",
    "CellProblem",
    "Fault",
    "Inspection",
    "Job",
    "Limits",
    "LocalAnswer",
    "Measured",
    "Outcome",
    "Overrun",
    "Probe",
    "Program",
    "Survey",
    "run_limited",
]

Survey = Inspection  # as an earlier release called it
