"""Who plays in a tournament: built-in players, and students' own functions."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random
from typing import Any

from course.arena.matches import Forfeit
from course.games import Resign
from course.games.registry import NamedGame, find_game
from course.players import players_of
from course.sandbox import Batch, Limits, Program
from course.sandbox.calls import seeded_move
from course.submissions import Attempt, Submission, choose, open_class, read_notebook
from course.submissions.slicing import needed_by
from course.submissions.text import decode

MAX_ENTRANTS, MAX_DATA_BYTES = 200, 20 * 2**20
_TOO_LARGE = f"over the limit of {MAX_DATA_BYTES // 2**20} MB"
SECONDS = 30
"""For a move, by default: enough for a minimax with no cache to search noughts and crosses."""
AFTER_A_TIMEOUT = 4
"""Seconds for a player's later moves in a batch, so that an endless loop holds nobody up."""

Mover = Callable[[Any, str], Any]
"""From a position and a seed to a move. Raises `Forfeit` or `Resign`."""


@dataclass(frozen=True)
class Entrant:
    """`function` is a built-in player's name, or else is defined by the code in `cells`."""

    name: str
    function: str
    cells: Mapping[int, str] | None = None
    files: Mapping[str, bytes] = field(default_factory=dict)

    def program(self) -> Program:
        return Program(
            self.cells or {}, files=self.files, limits=Limits(slack=1, seconds=float("inf"))
        )

    @contextmanager
    def playing(self, game: NamedGame, seconds: float) -> Iterator[Mover]:
        if self.cells is None:
            player = players_of(game)[self.function]
            yield lambda state, seed: player(state, Random(seed))
            return
        with self.program() as program:

            def move(state: Any, seed: str) -> Any:
                nonlocal seconds
                batch = Batch([(state, seed)], seeded_move, seconds, total=2 * seconds)
                outcomes = program.run(self.function, batch)
                if not outcomes:
                    raise Forfeit("it gave no move")
                if not (fault := outcomes[0].fault):
                    return outcomes[0].value
                if fault.kind == "Resign":
                    raise Resign
                if fault.kind == "timeout":
                    seconds = min(seconds, AFTER_A_TIMEOUT)
                if fault.kind in ("timeout", "crash"):
                    raise Forfeit(fault.message)
                where = f" at `{fault.line}`" if fault.line else ""
                raise Forfeit(f"it raised {fault}{where}")

            yield move


def gather(game: str, players: Sequence[str]) -> tuple[list[Entrant], list[str]]:
    """The entrants, each with a name of its own; and why any submission was left out.

    A player is a built-in name, FILE:function, or FOLDER:function for a class's submissions.
    """
    named = find_game(game)
    entrants, absent, known = [], list[str](), list(players_of(named))
    for player in players:
        place, _, function = player.rpartition(":")
        path = Path(place)
        if player in known:
            entrants.append(Entrant(player, player))
        elif not place or not function.isidentifier():
            if Path(player).exists():
                raise ValueError(f"say which function is the player, as in {player}:my_player")
            raise ValueError(
                f"{game} has no player called {player!r}; choose from {', '.join(known)}, "
                "or give FILE:function"
            )
        elif path.is_dir() or path.suffix.lower() == ".zip":
            entrants += _from_a_class(path, function, absent)
        else:
            notebook = read_notebook(path)
            if not notebook.mentions(function):
                raise ValueError(f"{path} has no function called {function}")
            files = notebook.files | _files_beside(path, "\n".join(notebook.code.values()))
            entrants.append(Entrant(f"{path.stem}:{function}", function, notebook.code, files))
    if len(entrants) > MAX_ENTRANTS:
        raise ValueError(f"a tournament takes at most {MAX_ENTRANTS} players, not {len(entrants)}")
    rules = {}  # which take the place of any copy that a student brings
    if file := named.file:
        rules = _files_beside(file.path, decode(file.content)) | {file.path.name: file.content}
    ready = [replace(_trimmed(entrant), files={**entrant.files, **rules}) for entrant in entrants]
    return list(_told_apart(ready, set(known))), absent


def _trimmed(entrant: Entrant) -> Entrant:
    if entrant.cells is None:
        return entrant
    modules = [re.split(r"[./]", name)[0] for name in entrant.files]
    return replace(entrant, cells=needed_by(entrant.function, entrant.cells, modules))


def _from_a_class(path: Path, function: str, absent: list[str]) -> Iterator[Entrant]:
    with open_class(path, [function]) as everyone:
        for submission in everyone:
            name, platform = submission.student.name, submission.student.platform
            found = choose(submission.read(), [function], platform, lambda _: f"has no {function}")
            if not found.latest:
                absent.append(f"{name}: {'; '.join(found.unusable[:3]) or 'no file'}")
            for attempt in found.latest[:1]:
                files = _data_files(submission, attempt) | attempt.helpers
                if sum(map(len, files.values())) > MAX_DATA_BYTES:
                    absent.append(f"{name}: its files are {_TOO_LARGE}")
                else:
                    yield Entrant(name, function, attempt.notebook.code, files)


def _is_named(file: str, code: str) -> bool:
    """A module by an import, and any other file in quotes."""
    name = file.rpartition("/")[2]
    if name.endswith(".py"):
        return bool(re.search(rf"\b(import|from) [\w., ]*\b{re.escape(name[:-3])}\b", code))
    return not name.endswith(".ipynb") and bool(re.search(rf"""["'/]{re.escape(name)}["']""", code))


def _files_beside(path: Path, code: str) -> dict[str, bytes]:
    """Those that its code names, or that the modules which it names do."""
    near = (file for pattern in ("*", "[!.]*/*") for file in path.parent.glob(pattern))
    waiting = {file.relative_to(path.parent).as_posix(): file for file in near if file != path}
    files = dict[str, bytes]()

    def is_wanted(name: str) -> bool:
        folder = name.rpartition("/")[0]
        return folder in code and _is_named(name, code) and waiting[name].is_file()

    while named := list(filter(is_wanted, waiting)):
        for name in named:
            file = waiting.pop(name)
            if sum(map(len, files.values())) + file.stat().st_size > MAX_DATA_BYTES:
                raise ValueError(f"the files that {path} uses are {_TOO_LARGE}")
            files[name] = file.read_bytes()
            if name.endswith(".py"):
                code += "\n" + decode(files[name])
    return files


def _data_files(submission: Submission, attempt: Attempt) -> dict[str, bytes]:
    """Those that its code names, by their paths from the notebook."""
    code = "\n".join([*attempt.notebook.code.values(), *map(decode, attempt.helpers.values())])
    folder = attempt.name.rpartition("/")[0]

    def is_data(name: str) -> bool:
        return not name.endswith(".py") and _is_named(name, code)

    parts = [part for part in submission.read(is_data) if is_data(part.name) and not part.problem]
    return {
        part.name.removeprefix(f"{folder}/")
        if part.name.startswith(folder)
        else part.path[-1]: part.content
        for part in parts
    }


def _told_apart(entrants: Sequence[Entrant], reserved: set[str]) -> Iterator[Entrant]:
    taken: set[str] = set()
    for entrant in entrants:
        name, number = entrant.name, 1
        while name in taken or (entrant.cells is not None and name in reserved):
            name = f"{entrant.name} ({(number := number + 1)})"
        taken.add(name)
        yield replace(entrant, name=name)
