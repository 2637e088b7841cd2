"""Runs other people's functions within limits, and reports what they did as plain data."""

from course.sandbox.calls import Answer, Batch, Fault, LocalAnswer, Measured, Outcome, Probe, Survey
from course.sandbox.guard import Job, Overrun, run_limited
from course.sandbox.process import CellProblem, Limits, Program

__all__ = [
    "Answer",
    "Batch",
    "CellProblem",
    "Fault",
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
