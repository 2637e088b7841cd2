"""The games that the Save button keeps. Each has a file of its own, and none is overwritten."""

import re
from datetime import datetime
from itertools import count
from pathlib import Path

from course import storage
from course.ui.islands.campaign import Campaign

LISTED = 20


def folder() -> Path:
    return storage.data_folder() / "islands-games"


def keep(campaign: Campaign) -> Path:
    name = f"{datetime.now():%Y-%m-%d %H.%M.%S} round {campaign.state.round}"
    paths = (folder() / (f"{name} ({n}).json" if n > 1 else f"{name}.json") for n in count(1))
    campaign.save(path := next(path for path in paths if not path.exists()))
    return path


def latest() -> dict[str, Path]:
    """By name, the newest first."""

    def when(path: Path) -> list[int]:
        return [int(number) for number in re.findall(r"\d+", path.stem)]

    paths = sorted(folder().glob("*.json"), key=when, reverse=True)
    return {path.stem: path for path in paths[:LISTED]}
