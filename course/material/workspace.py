"""A learner's own copy of the course, kept up to date without losing any of their work."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from course import storage
from course.material import FOLDERS, shipped

RECORD = ".course.json"
BACKUPS = ".replaced"
_KIND, _VERSION = "workspace", 1


@dataclass(frozen=True)
class Change:
    """What became of one file. `see` is the newer version of a kept file, or a backup."""

    name: str
    action: Literal["added", "unchanged", "updated", "kept"]
    see: str = ""


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _fingerprint(content: bytes) -> str:
    """A digest of a notebook's cells. Opening, running and saving it leave this as it was."""
    try:
        cells = [
            (cell["cell_type"], source, cell.get("attachments") or None)
            for cell in json.loads(content)["cells"]
            if (source := "".join(cell["source"]).replace("\r\n", "\n").rstrip())
        ]
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return _digest(content)
    return _digest(json.dumps(cells).encode())


class _Workspace:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        try:
            given = storage.load(folder / RECORD, _KIND, _VERSION)
            self.given = {name: (str(cells), str(file)) for name, (cells, file) in given.items()}
        except storage.NewerFile:
            raise
        except (FileNotFoundError, ValueError, TypeError, AttributeError):
            self.given = {}  # with no record, any file that differs is taken to be edited

    def offer(self, name: str, latest: bytes) -> Change:
        path, signature = self.folder / name, (_fingerprint(latest), _digest(latest))
        if not path.exists() and not path.is_symlink():
            return self._write(Change(name, "added"), latest)
        present = path.read_bytes()
        cells, file = self.given.get(name, ("", ""))
        if present == latest or (
            _fingerprint(present) == signature[0] and _digest(present) != file
        ):
            self.given[name] = signature
            return Change(name, "unchanged")
        if _fingerprint(present) != cells:
            if signature[0] == cells:
                return Change(name, "kept")
            newer = self.offer(name.removesuffix(".ipynb") + ".new.ipynb", latest)
            return Change(name, "kept", newer.see if newer.action == "kept" else newer.name)
        backup = ""
        if _digest(present) != file:  # it has been run, and its outputs may matter to somebody
            backup = f"{BACKUPS}/{name.removesuffix('.ipynb')}.{_digest(present)[:8]}.ipynb"
            storage.write_atomically(self.folder / backup, present)
        return self._write(Change(name, "updated", backup), latest)

    def _write(self, change: Change, content: bytes) -> Change:
        storage.write_atomically(self.folder / change.name, content)
        self.given[change.name] = (_fingerprint(content), _digest(content))
        return change

    def save(self) -> None:
        storage.save(self.folder / RECORD, _KIND, _VERSION, self.given)


def install(folder: Path, source: Path | None = None) -> list[Change]:
    """Copy the lessons and exercises into `folder`, updating only the files that are unedited."""
    source = source or shipped()
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file; name a folder for the course")
    if folder.resolve() == source.resolve():
        raise ValueError(f"{folder} holds the course's own originals; name another folder")
    workspace = _Workspace(folder)
    originals = [path for name in FOLDERS for path in sorted((source / name).glob("*.ipynb"))]
    changes = [workspace.offer(p.relative_to(source).as_posix(), p.read_bytes()) for p in originals]
    workspace.save()
    return changes
