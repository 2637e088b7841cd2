"""A trained learner as a file."""

import json
import zlib
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

from course import storage
from course.players.matchboxes.schemes import Scheme

KIND, VERSION = "matchboxes", 1


class Saved(NamedTuple):
    game: str
    scheme: Scheme
    games: int
    boxes: dict[str, list[int]]


def _checksum(data: Any) -> int:
    return zlib.crc32(json.dumps(data, sort_keys=True).encode())


def save(path: Path, saved: Saved) -> None:
    boxes = {label: " ".join(map(str, beads)) for label, beads in sorted(saved.boxes.items())}
    data = saved._asdict() | {"scheme": asdict(saved.scheme), "boxes": boxes}
    storage.save(path, KIND, VERSION, data | {"checksum": _checksum(data)})


def load(path: Path, game: str) -> Saved:
    data = storage.load(path, KIND, VERSION)
    try:
        if data.pop("checksum") != _checksum(data):
            raise ValueError
        boxes = {label: list(map(int, beads.split())) for label, beads in data["boxes"].items()}
        saved = Saved(data["game"], Scheme(**data["scheme"]), data["games"], boxes)
    except (AttributeError, LookupError, TypeError, ValueError):
        raise storage.UnreadableFile(f"{path} is damaged, or has been edited") from None
    if saved.game != game:
        raise storage.UnreadableFile(f"{path} was trained on {saved.game:.80}, not on {game}")
    return saved
