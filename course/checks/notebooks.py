"""Checking a whole notebook from outside it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from course.checks.catalogue import PRACTICE, SETS
from course.checks.exam import Exercise, examine
from course.checks.verdicts import Verdict
from course.sandbox import CellProblem, Program
from course.submissions import Notebook, UnreadableNotebook, read_notebook


@dataclass(frozen=True)
class NotebookReport:
    name: str
    verdicts: tuple[Verdict, ...]
    problems: tuple[CellProblem, ...]

    @property
    def passed(self) -> bool:
        return all(verdict.passed for verdict in self.verdicts)


def check_notebook(path: Path, seed: int | str | None = None) -> NotebookReport:
    """Run a notebook in another process, and check the set whose functions it defines."""
    notebook = read_notebook(path)
    name, exercises = _set_in(notebook, path)
    with Program(notebook.code, imports=path.parent) as program:
        problems = tuple(program.problems)
        verdicts = [examine(e, program.answer(e.name), seed) for e in exercises]
    return NotebookReport(name, tuple(_located(v, notebook, problems) for v in verdicts), problems)


def _cells_defining(name: str, cells: Iterable[tuple[int, str]]) -> list[int]:
    pattern = re.compile(rf"^\s*(def\s+{name}\b|{name}\s*=[^=])", re.MULTILINE)
    return [number for number, source in cells if pattern.search(source)]


def _set_in(notebook: Notebook, path: Path) -> tuple[str, tuple[Exercise, ...]]:
    """Files get renamed, so the functions inside decide, and the name only breaks a tie."""
    cells = [*notebook.code.items(), *notebook.text.items()]

    def evidence(group: tuple[str, tuple[Exercise, ...]]) -> tuple[int, bool]:
        name, exercises = group
        return sum(bool(_cells_defining(e.name, cells)) for e in exercises), name in path.name

    best = max([*SETS.items(), *PRACTICE.items()], key=evidence)
    if not any(evidence(best)):
        raise UnreadableNotebook(f"{path} defines none of the functions that the exercises ask for")
    return best


def _located(verdict: Verdict, notebook: Notebook, problems: Iterable[CellProblem]) -> Verdict:
    """Explain an answer that seems to be absent, but is in the notebook after all."""
    if verdict.status != "not attempted":
        return verdict
    code = _cells_defining(verdict.exercise, notebook.code.items())
    for problem in problems:
        if problem.cell in code:
            return replace(verdict, status="failed", remark=f"Its cell failed to run. {problem}")
    if text := _cells_defining(verdict.exercise, notebook.text.items()):
        remark = f"Cell {text[-1]} defines it, but holds text. Change it to a code cell."
        return replace(verdict, remark=remark)
    return verdict
