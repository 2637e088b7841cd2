"""Choosing, from all that a student sent, the notebook to mark and the modules beside it."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from course.submissions.downloads import Part
from course.submissions.names import copy_number
from course.submissions.notebook import Notebook, UnreadableNotebook, is_script, parse_notebook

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
    usable: dict[Part, Notebook] = {}
    reasons: dict[Part, str] = {}
    for part in parts:
        try:
            if part.problem:
                raise UnreadableNotebook(f"{part.name} {part.problem}")
            notebook = parse_notebook(part.name, part.content)
            if not any(map(notebook.mentions, functions)):
                raise UnreadableNotebook(f"{part.name} {describe(notebook)}")
            usable[part] = notebook
        except UnreadableNotebook as error:
            reasons[part] = str(error)
    if usable:
        reasons = {p: why for p, why in reasons.items() if p.problem or ".ipynb" in p.name.lower()}

    def is_later(part: Part, other: Part) -> bool:
        (base, copy), (other_base, other_copy) = (
            copy_number(p.path[-1], platform) for p in (part, other)
        )
        if base.lower() == other_base.lower() and copy != other_copy and platform != "blackboard":
            return copy > other_copy
        # Canvas numbers each file, and not each attempt, so there a script may be a mere export.
        comparable = platform == "blackboard" or is_script(part.name) == is_script(other.name)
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


def _helpers(main: Part, parts: Sequence[Part], platform: str) -> dict[str, bytes]:
    """Scripts by the paths that they are imported by. The nearest, and then the latest, wins."""
    folder, helpers, room = main.path[:-1], dict[str, bytes](), MAX_HELPER_BYTES
    scripts = (p for p in parts if p.name.endswith(".py") and not p.problem and p is not main)

    def precedence(part: Part) -> tuple[bool, int, int]:
        return (
            part.path[: len(folder)] == folder,
            part.when,
            copy_number(part.path[-1], platform)[1],
        )

    for part in sorted(scripts, key=precedence, reverse=True):
        folders = part.path[len(folder) : -1] if precedence(part)[0] else ()
        path = (*folders, copy_number(part.path[-1], platform)[0])
        if not all(map(str.isidentifier, path)):
            path = path[-1:]
        if path[-1].isidentifier() and max(map(len, path)) < 60 and len(part.content) <= room:
            helpers.setdefault("/".join(path) + ".py", part.content)
            room -= len(part.content)
    return helpers
