"""Listing the files in folders and zips. Nothing is ever unpacked to disk."""

import os
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from course.submissions.text import decode

MAX_UNPACKED, MAX_FILES = 200 * 2**20, 5000  # for one student

CLIMBS = "climbs out of its folder"
READ_ERRORS = (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error)
_LITTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "site-packages", "node_modules"}


class Refused(ValueError):
    """A file will not be read. The message says why, and follows the file's name."""


def _nothing() -> IO[bytes]:
    raise Refused("is an empty folder")


@dataclass(frozen=True)
class Entry:
    """A file, or with `is_folder` a folder. One with a `problem` must not be opened."""

    path: tuple[str, ...]
    size: int = 0
    open: Callable[[], IO[bytes]] = _nothing
    problem: str = ""
    is_folder: bool = False

    def read(self, most: int = -1) -> bytes:
        if self.problem:
            raise Refused(self.problem)
        try:
            with self.open() as file:
                return file.read(most)
        except READ_ERRORS as error:
            cause = getattr(error, "strerror", None) or "it is damaged"
            raise Refused(f"cannot be read: {cause}") from None


def is_litter(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in _LITTER


def _spelt(name: bytes, legacy: str = "cp1252") -> str:
    """With one spelling for accents, which macOS stores apart from their letters."""
    return unicodedata.normalize("NFC", decode(name, legacy))


def on_disk(parts: tuple[str, ...], path: Path) -> Entry:
    return Entry(parts, path.stat().st_size, lambda: path.open("rb"))


def in_folder(root: Path, leave_out: Collection[Path] = ()) -> Iterator[Entry]:
    root, unwanted = root.resolve(), {path.resolve() for path in leave_out}
    for here, folders, files in os.walk(root):
        folders[:] = sorted(
            f for f in folders if not is_litter(f) and Path(here, f) not in unwanted
        )
        for path in (Path(here, name) for name in [*folders, *sorted(files)]):
            parts = tuple(_spelt(os.fsencode(part)) for part in path.relative_to(root).parts)
            if path in unwanted:
                continue
            if path.is_symlink():
                yield Entry(parts, problem="is a link, and links are not followed")
            elif path.is_file():
                yield on_disk(parts, path)
            elif path.is_dir():
                yield Entry(parts, is_folder=True)


def in_zip(file: IO[bytes]) -> list[Entry]:
    """`file` must stay open for as long as the entries are in use."""
    try:
        archive = zipfile.ZipFile(file)
    except READ_ERRORS:
        raise Refused("is damaged, or is not a zip") from None
    entries = (_entry(archive, info) for info in archive.infolist())
    return [entry for entry in entries if entry.path]


def _entry(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> Entry:
    # Python takes a name for CP437 unless the zip says UTF-8, which many programs leave unsaid.
    stored = info.filename.encode("utf-8" if info.flag_bits & 0x800 else "cp437", "replace")
    name = _spelt(stored, "cp437")
    parts = tuple(part for part in re.split(r"[/\\]", name) if part not in ("", "."))
    if ".." in parts or re.match(r"[/\\]|[A-Za-z]:[/\\]", name):
        return Entry((name,), problem=CLIMBS)
    problem = ""
    if info.flag_bits & 1:
        problem = "is locked with a password"
    elif info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        problem = "is compressed by an unusual method; unzip it by hand"
    is_folder = name.endswith(("/", "\\"))
    return Entry(parts, info.file_size, partial(archive.open, info), problem, is_folder)
