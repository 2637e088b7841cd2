"""What a run of the marker keeps: its seed, and each student's result as soon as it is known."""

import hashlib
import secrets
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from course import storage
from course.grading.sets import ExerciseSet
from course.submissions import Student

VERSION = 1


@dataclass(frozen=True)
class Score:
    """`evidence` is HTML for the student, and `hidden_evidence` for the instructor alone."""

    marks: float
    status: str
    mistake: str = ""
    advice: str = ""
    evidence: str = ""
    hidden_evidence: str = ""


@dataclass(frozen=True)
class Record:
    """`work` is a digest of the files, and `checks` of all else that the marks depend on."""

    student: Student
    status: str
    work: str = ""
    checks: str = ""
    file: str = ""
    late: bool = False
    scores: dict[str, Score] = field(default_factory=dict)
    written: dict[str, str | None] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)
    isolation: str = ""


class Records:
    """One file a student, each written whole, so that a run can be killed at any moment."""

    def __init__(self, out: Path) -> None:
        self.folder = out / "records"

    def seed(self, chosen: ExerciseSet, wanted: str | None) -> str:
        """The seed asked for, or else the one used before, or else a new secret one."""
        path, seed = self.folder / "run.json", secrets.token_hex(16)
        if path.exists():
            before = storage.load(path, "grading run", VERSION)
            if chosen.points.keys().isdisjoint(before["questions"]):
                raise ValueError(
                    f"{self.folder.parent} holds the marks for {before['set']}; choose another "
                    "folder"
                )
            seed = before["seed"]
        run = {
            "set": chosen.name,
            "questions": list(chosen.points),
            "seed": seed if wanted is None else wanted,
        }
        storage.save(path, "grading run", VERSION, run)
        return seed if wanted is None else wanted

    def get(self, student: Student) -> Record | None:
        return self._load(self._path(student))

    def put(self, record: Record) -> None:
        storage.save(self._path(record.student), "grading result", VERSION, asdict(record))

    def __iter__(self) -> Iterator[Record]:
        return filter(None, map(self._load, sorted(self.folder.glob("students/*.json"))))

    def _path(self, student: Student) -> Path:
        name = hashlib.sha256(ascii(student.key).encode()).hexdigest()[:20]
        return self.folder / "students" / f"{name}.json"

    def _load(self, path: Path) -> Record | None:
        """A missing or damaged result is simply worked out again."""
        with suppress(OSError, ValueError, KeyError, TypeError, AttributeError):
            data = storage.load(path, "grading result", VERSION)
            scores = {name: Score(**score) for name, score in data["scores"].items()}
            return Record(**data | {"student": Student(**data["student"]), "scores": scores})
        return None
