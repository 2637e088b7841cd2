"""High scores.

Each win is a file of its own. Two games can then finish at once with no lock, and a damaged file
costs one score and not the table.
"""

import uuid
from dataclasses import asdict, dataclass
from datetime import datetime
from pathlib import Path

from course import storage
from course.games.battleship import Rules

_KIND, _VERSION = "battleship score", 1


@dataclass(frozen=True, order=True)
class Score:
    shots: int
    when: str
    opponent: str


def folder() -> Path:
    return storage.data_folder() / "battleship-scores"


def _setting(rules: Rules) -> list[object]:
    return [rules.rows, rules.columns, rules.touching, sorted(rules.ships.values())]


def record(rules: Rules, shots: int, opponent: str) -> None:
    score = Score(shots, datetime.now().isoformat(timespec="seconds"), opponent)
    data = asdict(score) | {"setting": _setting(rules)}
    storage.save(folder() / f"{uuid.uuid4().hex}.json", _KIND, _VERSION, data)


def best(rules: Rules) -> tuple[list[Score], list[Path]]:
    """The wins under these rules, fewest shots first; and the files that could not be read."""
    scores, unreadable = [], []
    for path in sorted(folder().glob("*.json")):
        try:
            data = storage.load(path, _KIND, _VERSION)
            if data["setting"] == _setting(rules):
                scores.append(Score(int(data["shots"]), str(data["when"]), str(data["opponent"])))
        except (OSError, ValueError, KeyError, TypeError, OverflowError):
            unreadable.append(path)
    return sorted(scores), unreadable
