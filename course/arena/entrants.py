"""Who plays in a tournament: built-in players, and students' own functions."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random
from typing import Any

import course.players
from course.arena.matches import Forfeit
from course.games import Resign
from course.sandbox import Batch, Limits, Program
from course.sandbox.calls import seeded_move
from course.submissions import Notebook, choose, open_class, read_notebook
from course.submissions.attempts import MAX_HELPER_BYTES
from course.submissions.slicing import needed_by
from course.submissions.text import decode

MAX_ENTRANTS = 200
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
    def playing(self, game: str, seconds: float) -> Iterator[Mover]:
        if self.cells is None:
            player = course.players.get(game, self.function)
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
                    return _as_a_move(outcomes[0].value)
                if fault.kind == "Resign":
                    raise Resign
                if fault.kind == "timeout":
                    seconds = min(seconds, AFTER_A_TIMEOUT)
                raise Forfeit(
                    fault.message
                    if fault.kind in ("timeout", "crash")
                    else f"it raised {fault}" + f" at `{fault.line}`" * bool(fault.line)
                )

            yield move


def _as_a_move(value: Any) -> Any:
    if isinstance(value, dict):
        kind = re.match(r"\W*(\w*)", str(value.get("object", "dictionary")))
        raise Forfeit(f"it returned a {kind[1] if kind else 'value'}, and not a move")
    return value


def gather(game: str, players: Sequence[str]) -> tuple[list[Entrant], list[str]]:
    """The entrants, each with a name of its own; and why any submission was left out.

    A player is a built-in name, FILE:function, or FOLDER:function for a class's submissions.
    """
    entrants, absent, known = [], list[str](), course.players.names(game)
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
            entrants.append(
                Entrant(
                    f"{path.stem}:{function}", function, notebook.code, _imported(path, notebook)
                )
            )
    if len(entrants) > MAX_ENTRANTS:
        raise ValueError(f"a tournament takes at most {MAX_ENTRANTS} players, not {len(entrants)}")
    return list(_told_apart(list(map(_trimmed, entrants)), set(known))), absent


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
                yield Entrant(name, function, attempt.notebook.code, attempt.helpers)


def _imported(path: Path, notebook: Notebook) -> dict[str, bytes]:
    """The modules beside the file that it names, or that those name."""
    files, text = dict(notebook.files), "\n".join(notebook.code.values())
    waiting = {
        p
        for p in path.parent.glob("*.py")
        if p != path and p.is_file() and p.stat().st_size < MAX_HELPER_BYTES
    }
    while named := [
        p for p in waiting if re.search(rf"\b(import|from) [\w, ]*\b{re.escape(p.stem)}\b", text)
    ]:
        for module in named:
            waiting.remove(module)
            files[module.name] = module.read_bytes()
            text += "\n" + decode(files[module.name])
    return files


def _told_apart(entrants: Sequence[Entrant], reserved: set[str]) -> Iterator[Entrant]:
    taken: set[str] = set()
    for entrant in entrants:
        name, number = entrant.name, 1
        while name in taken or (entrant.cells is not None and name in reserved):
            name = f"{entrant.name} ({(number := number + 1)})"
        taken.add(name)
        yield replace(entrant, name=name)
