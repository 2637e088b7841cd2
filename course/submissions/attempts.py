"""Choosing, from all that a student sent, the notebook to mark and the modules beside it."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from pathlib import PureWindowsPath
from typing import NamedTuple

from course.submissions.downloads import Part
from course.submissions.names import copy_number
from course.submissions.notebook import Notebook, UnreadableNotebook, is_script, parse_notebook
from course.submissions.platforms import download_from

MAX_TIED = 4
MAX_HELPER_BYTES = 8 * 2**20  # in all


class Attempt(NamedTuple):
    name: str
    notebook: Notebook
    helpers: dict[str, bytes]


class Choice(NamedTuple):
    """`latest` holds more than one attempt if their names do not tell which came last."""

    latest: list[Attempt]
    earlier: list[str]
    unusable: list[str]
    """For each file that may have been meant as the answer, why it cannot be."""


def choose(
    parts: Sequence[Part],
    functions: Collection[str],
    platform: str,
    describe: Callable[[Notebook], str],
) -> Choice:
    """`describe` says what a notebook is, if it has none of the `functions` that were asked for."""
    download = download_from(platform)
    usable: dict[Part, Notebook] = {}
    reasons: dict[Part, str] = {}
    for part in parts:
        try:
            if part.problem:
                raise UnreadableNotebook(f"{part.name} {part.problem}")
            notebook = parse_notebook(
                part.name, part.content, partial(_file, part, parts, platform)
            )
            if not any(map(notebook.mentions, functions)):
                raise UnreadableNotebook(f"{part.name} {describe(notebook)}")
            usable[part] = notebook
        except UnreadableNotebook as error:
            reasons[part] = str(error)
    if usable:
        reasons = {p: why for p, why in reasons.items() if p.problem or ".ipynb" in p.name.lower()}

    def is_later(part: Part, other: Part) -> bool:
        (base, copy), (other_base, other_copy) = (
            copy_number(p.path[-1], download.copy) for p in (part, other)
        )
        if base.lower() == other_base.lower() and copy != other_copy and not download.is_timed:
            return copy > other_copy
        # Canvas numbers each file, and not each attempt, so there a script may be a mere export.
        comparable = download.is_timed or is_script(part.name) == is_script(other.name)
        if part.when == other.when and part.path[:-1] == other.path[:-1]:
            return base.lower() == other_base.lower() and copy > other_copy
        return comparable and part.when > other.when

    last = [part for part in usable if not any(is_later(other, part) for other in usable)]
    last = sorted(last or usable, key=lambda part: is_script(part.name))[:MAX_TIED]
    return Choice(
        [Attempt(p.name, usable[p], usable[p].files | _helpers(p, parts, platform)) for p in last],
        [part.name for part in usable if part not in last],
        list(reasons.values()),
    )


def _file(main: Part, parts: Sequence[Part], platform: str, path: str) -> bytes | None:
    """The one that `main` means by `path`. Folders are lost on upload, so it goes by the name."""
    copy, wanted = download_from(platform).copy, PureWindowsPath(path)

    def is_called_so(name: str) -> bool:
        original = copy_number(name, copy)[0] + PureWindowsPath(name).suffix
        return wanted.name.casefold() in (name.casefold(), original.casefold())

    def precedence(part: Part) -> tuple[bool, int, int]:
        is_there = part.path[:-1] == (*main.path[:-1], *wanted.parts[:-1])
        return is_there, part.when, copy_number(part.path[-1], copy)[1]

    fitting = [part for part in parts if not part.problem and is_called_so(part.path[-1])]
    return max(fitting, key=precedence).content if fitting else None


def _helpers(main: Part, parts: Sequence[Part], platform: str) -> dict[str, bytes]:
    """Scripts by the paths that they are imported by. The nearest, and then the latest, wins."""
    copy = download_from(platform).copy
    folder, helpers, room = main.path[:-1], dict[str, bytes](), MAX_HELPER_BYTES
    scripts = (p for p in parts if p.name.endswith(".py") and not p.problem and p is not main)

    def precedence(part: Part) -> tuple[bool, int, int]:
        return (
            part.path[: len(folder)] == folder,
            part.when,
            copy_number(part.path[-1], copy)[1],
        )

    for part in sorted(scripts, key=precedence, reverse=True):
        folders = part.path[len(folder) : -1] if precedence(part)[0] else ()
        path = (*folders, copy_number(part.path[-1], copy)[0])
        if not all(map(str.isidentifier, path)):
            path = path[-1:]
        if path[-1].isidentifier() and max(map(len, path)) < 60 and len(part.content) <= room:
            helpers.setdefault("/".join(path) + ".py", part.content)
            room -= len(part.content)
    return helpers
