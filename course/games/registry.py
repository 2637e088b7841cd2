"""The games that have names. The course's own come in by `register_game`, as anyone's does."""

import inspect
import pkgutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from course.games.files import GameFile
from course.games.state import Player, State, is_a_position

STARTS: dict[str, Callable[[str], State[Any]]] = {}
"""Where each named game begins in a tournament, given a seed. Battleship has no positions."""

_GAMES: dict[str, "NamedGame"] = {}


@dataclass(frozen=True, eq=False)
class NamedGame:
    """What `register_game` was given. `file` is set if a command loaded it from one."""

    name: str
    given_start: Any
    given_players: Mapping[str, Player] | str | None = None
    given_drawing: object = None
    given_contest: str | None = None
    file: GameFile | None = None

    def start(self, seed: str = "0") -> Any:
        if not callable(self.given_start):
            return self.given_start
        return self.given_start(seed=seed) if self._takes_a_seed else self.given_start()

    @cached_property
    def _takes_a_seed(self) -> bool:
        return "seed" in inspect.signature(self.given_start).parameters

    @cached_property
    def kind(self) -> type:
        """The class of its positions."""
        return self.given_start if isinstance(self.given_start, type) else type(self.start())

    @property
    def is_built_in(self) -> bool:
        return str(self.given_players).startswith("course.")

    @property
    def players(self) -> Mapping[str, Player] | None:
        found: Mapping[str, Player] | None = _imported(self.given_players)
        return found

    @property
    def drawing(self) -> Any:
        return _imported(self.given_drawing)

    @property
    def contest(self) -> Any:
        return _imported(self.given_contest)

    def __reduce__(self) -> tuple[Callable[..., "NamedGame"], tuple[object, ...]]:
        """Another process finds it by its name, or loads its own copy of the file."""
        return (_from_a_file, (self.file,)) if self.file else (find_game, (self.name,))


def _imported(given: object) -> Any:
    return pkgutil.resolve_name(given) if isinstance(given, str) else given


def register_game(
    name: str,
    start: Any,
    *,
    players: Mapping[str, Player] | str | None = None,
    draw: object = None,
    contest: str | None = None,
) -> None:
    """Give a game a name, and perhaps players and a drawing.

    `start` is its first position, or a class or function that makes one, which may take a `seed`.
    `players` maps names to functions `(state, rng) -> move`, the strongest last. `draw(state)`
    gives a picture, such as `course.ui.grid_board` makes. Either may be "module:name", which is
    imported when first needed. So is a `contest`, for a game that is not played in turns.
    """
    if not isinstance(name, str) or not name.strip() or ":" in name:
        raise ValueError(f"a game's name is some text with no colon in it, not {name!r:.60}")
    if name in _GAMES and _GAMES[name].is_built_in:
        raise ValueError(f"{name} is one of the course's own games; choose another name")
    if not (contest or callable(start) or is_a_position(start)):
        raise TypeError(f"a game starts from a position, or a class of them, not {start!r:.60}")
    named = isinstance(players, Mapping) and all(map(callable, players.values()))
    if not (named or players is None or isinstance(players, str)):
        raise TypeError('players is a dictionary of names and functions, like {"greedy": greedy}')
    game = _GAMES[name] = NamedGame(name, start, players, draw, contest)
    if not contest:
        STARTS[name] = game.start


def game_names() -> list[str]:
    return list(_GAMES)


def find_game(name: str) -> NamedGame:
    """By its registered name, or as FILE.py:Class."""
    if name in _GAMES:
        return _GAMES[name]
    if ".py" in str(name).lower():
        return _from_a_file(GameFile.read(name))
    raise ValueError(
        f"there is no game called {name!r}; choose from {', '.join(_GAMES)}, or give FILE.py:Class"
    )


def game_of(position: object) -> NamedGame | None:
    """The named game that it belongs to, if any. A class's own comes before one it inherits."""
    # Those that must make a position to learn their class are asked last.
    games = list(reversed(_GAMES.values()))
    games.sort(key=lambda game: inspect.isroutine(game.given_start))
    for kind in type(position).__mro__:
        if found := next((game for game in games if game.kind is kind), None):
            return found
    return None


def _from_a_file(file: GameFile) -> NamedGame:
    maker = file.load()
    theirs = (game for game in reversed(_GAMES.values()) if game.given_start is maker)
    if not (game := next(theirs, None)) and isinstance(maker, type):
        game = next((game for game in reversed(_GAMES.values()) if game.kind is maker), None)
    game = replace(game or NamedGame(file.name, maker), file=file)
    try:
        start = game.start()
    except Exception as error:
        raise ValueError(
            f"{file.name}() must give the first position, but raised {error!r}"
        ) from None
    if not is_a_position(start):
        raise ValueError(
            f"{file.name} in {file.path} is not a game: a position has player, moves(), "
            "play(move) and winner()"
        )
    return game
