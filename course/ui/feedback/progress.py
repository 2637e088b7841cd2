"""Which exercises a learner has passed, read from the checks saved in their own notebooks.

Nothing else is stored, so the record goes wherever the notebooks go.
"""

import json
import re
from collections.abc import Iterator
from html import escape
from os import PathLike
from pathlib import Path

from course.checks.catalogue import PRACTICE, SETS
from course.ui.feedback.cards import SIGNS, Card, card_html

MAX_BYTES = 100 * 2**20
_HEADLINE = re.compile(r"(\w+): (passed|not right yet)(?: \(([\d.]+) of [\d.]+ points?\))?$", re.M)


def _checks_in(path: Path) -> Iterator[tuple[str, bool, float]]:
    """The name of each exercise that was checked, whether it passed, and its marks."""
    if path.stat().st_size > MAX_BYTES:
        raise ValueError
    for cell in json.loads(path.read_bytes())["cells"]:
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            if "text/html" in data and (
                found := _HEADLINE.match("".join(data.get("text/plain", "")))
            ):
                yield found[1], found[2] == "passed", float(found[3] or 0)


class Progress(Card):
    """`results` has, for each exercise that has been tried, whether it passed and its marks."""

    def __init__(self, folder: Path) -> None:
        paths = [*folder.glob("notebooks/*.ipynb"), *folder.glob("exercises/*.ipynb")]
        if not paths:
            raise ValueError(f"{folder.resolve()} has no notebooks/ or exercises/ of the course")
        self.results: dict[str, tuple[bool, float]] = {}
        self.unreadable: list[str] = []
        for path in sorted(paths):
            try:
                for name, passed, marks in _checks_in(path):
                    self.results[name] = max((passed, marks), self.results.get(name, (False, 0)))
            except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
                self.unreadable.append(path.name)

    def status(self, name: str) -> str:
        if name not in self.results:
            return "not attempted"
        return "passed" if self.results[name][0] else "failed"

    def marks(self, lesson: str) -> float:
        return sum(self.results.get(e.name, (False, 0))[1] for e in SETS.get(lesson, ()))

    def __repr__(self) -> str:
        names = [e.name for lesson in PRACTICE for e in (*PRACTICE[lesson], *SETS.get(lesson, ()))]
        passed = sum(self.status(name) == "passed" for name in names)
        most = sum(e.points for exercises in SETS.values() for e in exercises)
        points = sum(map(self.marks, SETS))
        return (
            f"You have passed {passed} of {len(names)} exercises, for {points:g} of {most:g} points"
        )

    def _repr_html_(self) -> str:
        key = "✓ passed, ✗ not right yet, ○ not attempted, when the notebook was last saved."
        if self.unreadable:
            key += f" Could not read {escape(', '.join(self.unreadable))}."
        rows = "".join(map(self._row, PRACTICE))
        body = f'<div class="ub-progress">{rows}</div><p class="ub-quiet">{key}</p>'
        return card_html("accent", repr(self), body)

    def _row(self, lesson: str) -> str:
        exercises, badges, points = SETS.get(lesson, ()), "", ""
        for exercise in (*PRACTICE[lesson], *exercises):
            status = self.status(exercise.name)
            sign, tone = SIGNS[status]
            badges += f'<span class="ub-{tone}" title="{status}">{sign} {exercise.name}</span> '
        if exercises:
            points = f"<i>{self.marks(lesson):g} of {sum(e.points for e in exercises):g}</i>"
        return f'<div class="ub-lesson"><b>{lesson[:2]}</b><div>{badges}</div>{points}</div>'


def progress(folder: str | PathLike[str] | None = None) -> Progress:
    """The exercises that you have passed, as your notebooks were last saved.

    `folder` holds `notebooks/` and `exercises/`. By default it is this folder, or the one above.
    """
    here = Path.cwd()
    return Progress(Path(folder or (here if (here / "notebooks").is_dir() else here.parent)))
