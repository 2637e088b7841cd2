"""What the name of a downloaded file says about whose it is, and which attempt."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import NamedTuple

from course.submissions.archives import CLIMBS, Entry, Refused
from course.submissions.notebook import decode

_MOODLE = re.compile(r"(.*)_(\d+)_assignsubmission_(?:file|onlinetext)_?(.*)")
_BLACKBOARD = re.compile(r"(.+?_.+?)_[^_]+_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)")
_ANONYMOUS = re.compile(r"(LATE_)?anon_([A-Za-z0-9]+)_(?:(\d+)_)?(.+)")
_CANVAS = re.compile(r"([^_A-Z]*)(_LATE|_late)?_(\d+)_(?:(\d+)_(.+)|((?:text|link)\.html))")
_EXTENSIONS = re.compile(r"(\.(ipynb|py|json|txt|zip|pdf|html?|docx?|tar|t?gz|rar|7z))+$", re.I)
_COPY = re.compile(r" ?\((\d{1,4})\)$|-Copy(\d{1,4})$")


@dataclass(frozen=True)
class Student:
    """`platform` is "canvas", "moodle", "blackboard", "anonymous" or "", and `id` is its own."""

    name: str
    id: str = ""
    platform: str = ""

    @property
    def key(self) -> str:
        return f"{self.platform}/{self.id}/{self.name}"


class Upload(NamedTuple):
    """A file, under the path that its owner gave it. Later uploads have a greater `when`."""

    student: Student
    entry: Entry
    when: int = 0
    late: bool = False


def stem(name: str) -> str:
    return _EXTENSIONS.sub("", name) or name


def copy_number(name: str, platform: str = "") -> tuple[str, int]:
    """A file's stem without the number that marks a second copy, and that number."""
    base = stem(name)
    found = _COPY.search(base) or (platform == "canvas" and re.search(r"-(\d{1,3})$", base))
    return (base[: found.start()], int(found[found.lastindex or 1])) if found else (base, 0)


def is_from_a_platform(name: str) -> bool:
    return any(form.fullmatch(name) for form in (_MOODLE, _BLACKBOARD, _ANONYMOUS, _CANVAS))


def attribute(entries: Sequence[Entry]) -> list[Upload]:
    """Give each entry its owner."""
    username = _blackboard_usernames(entries)
    plain_name = _plain_names(entries)

    def upload(entry: Entry) -> Upload:
        first, *rest = entry.path

        def named(name: str | None) -> Entry:
            return replace(entry, path=tuple(filter(None, (name, *rest))) or (first,))

        if entry.problem == CLIMBS:
            return Upload(Student(first), entry)
        if found := _MOODLE.fullmatch(first):
            return Upload(Student(found[1], found[2], "moodle"), named(found[3]))
        if found := _BLACKBOARD.fullmatch(first):
            student = Student(username(found[1]), username(found[1]), "blackboard")
            file = named(found[3]) if found[3] else replace(entry, is_folder=True)  # a receipt
            return Upload(student, file, int(found[2].replace("-", "")))
        if found := _ANONYMOUS.fullmatch(first):
            student = Student(f"anon_{found[2]}", found[2], "anonymous")
            return Upload(student, named(found[4]), int(found[3] or 0), bool(found[1]))
        if found := _CANVAS.fullmatch(first):
            student = Student(found[1] or found[3], found[3], "canvas")
            return Upload(student, named(found[5] or found[6]), int(found[4] or 0), bool(found[2]))
        if rest or entry.is_folder:
            return Upload(Student(first), named(None))
        return Upload(Student(plain_name(first)), entry)

    return [upload(entry) for entry in entries]


def _plain_names(entries: Sequence[Entry]) -> Callable[[str], str]:
    """ "amy (1).ipynb" is amy's. But "student (1)" and "student (2)" may be two people."""
    stems: dict[str, set[str]] = {}
    for entry in entries:
        stems.setdefault(copy_number(entry.path[0])[0], set()).add(stem(entry.path[0]))

    def name(file: str) -> str:
        base = copy_number(file)[0]
        return base if base and (base in stems[base] or len(stems[base]) == 1) else stem(file)

    return name


def _blackboard_usernames(entries: Sequence[Entry]) -> Callable[[str], str]:
    """A title and a username can both hold underscores. A receipt says where one ends."""
    matches = [(e, found) for e in entries if (found := _BLACKBOARD.fullmatch(e.path[0]))]
    words = zip(*(found[1].split("_")[:-1] for _, found in matches), strict=False)
    title = "_".join(column[0] for column in takewhile(lambda c: len(set(c)) == 1, words))
    for entry, found in matches:
        try:
            first_line = "" if found[3] else decode(entry.read(400)).partition("\n")[0]
        except Refused:
            continue
        if (user := re.search(r"\(([^()]+)\)\s*$", first_line)) and found[1].endswith(
            f"_{user[1]}"
        ):
            title = found[1].removesuffix(f"_{user[1]}")
            break

    def username(prefix: str) -> str:
        known = title and prefix.startswith(f"{title}_")
        return prefix[len(title) + 1 :] if known else prefix.rpartition("_")[2]

    return username
