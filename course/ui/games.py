"""`play`: from what a learner types to a board."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import course.players
from course.arena.matches import name_of
from course.games import Player, State
from course.games.battleship import CLASSIC, Rules
from course.players import battleship
from course.players.opinions import Judge, Opinions
from course.ui.battleship import ComputerGame
from course.ui.board import Board
from course.ui.commentary import NOTHING, THOUGHTS
from course.ui.look import LOOKS, Look, look_of, opinions_from
from course.ui.table import HUMAN

Seat = str | Player
Rater = Callable[[Any], Mapping[Any, Any]]


def play(
    opponent: Seat | State[Any] | Rules | None = None,
    game: str | State[Any] | Rules | None = None,
    *,
    side: str | int = 0,
    players: Sequence[Seat] | None = None,
    thoughts: bool | str | Rater = False,
    seed: int | None = None,
) -> Board | ComputerGame:
    """A board to play on. Make it the last line of a cell.

    `opponent` is a built-in player's name, "human", or your own function `(state, rng) -> move`.
    `game` is a game's name, a position to start from, or Battleship rules.
    `side` is yours: "X" or "O". To watch instead, name both `players`.

    `thoughts=True` starts with the computer's opinions showing, and in Connect 4 an overlay's
    name, such as "threats", starts with that. To show your own, pass a
    function from a position to a dictionary of moves and their scores or labels.

    >>> play("rules", side="O")
    >>> play("perfect", TicTacToe(4))
    >>> play(players=(my_player, "book"))
    >>> play("squares", Connect4(7, 7))
    >>> play("battleship")
    >>> play(my_shooter, APART)
    """
    games = {look.game: look for look in LOOKS.values()}
    if isinstance(opponent, State | Rules) or opponent in [*games, "battleship"]:
        opponent, game = game, opponent  # the game was named first
    if isinstance(game, Rules) or game == "battleship":
        if side or players or thoughts:
            raise ValueError(
                "Battleship takes an opponent, rules and a seed; to look on, use watch"
            )
        shooters: dict[str, Player] = dict(battleship.PLAYERS)
        name = _seated(opponent or "density", shooters, "battleship")
        if name == HUMAN:
            raise ValueError("for two people, use host and join from course.ui.battleship")
        return ComputerGame(game if isinstance(game, Rules) else CLASSIC, name, shooters, seed)
    if game is None or isinstance(game, str):
        course.players.names(game or "tictactoe")  # refuses an unknown name
        game = games[game or "tictactoe"].start()
    look = look_of(game)

    suited = look.opponents(game)
    computers = {name: course.players.get(look.game, name) for name in suited}
    judges: dict[str, tuple[str, Judge]] = {name: (name, look.opinions[name]) for name in suited}
    judges[HUMAN] = judges[suited[-1]]

    if players is None:
        players = [suited[-1] if opponent is None else opponent]  # type: ignore[list-item]
        players.insert(_side_number(side, look), HUMAN)
    elif opponent is not None or isinstance(players, str) or len(players) != 2:
        raise ValueError("name one opponent, or two players such as players=('rules', 'book')")
    first, second = (_seated(player, computers, look.game) for player in players)
    for name in computers.keys() - judges.keys():
        judges[name] = judges[HUMAN]
    if callable(thoughts):
        judges |= dict.fromkeys((first, second), (name_of(thoughts), _as_judge(thoughts)))
    showing = thoughts if isinstance(thoughts, str) else THOUGHTS if thoughts else NOTHING
    computers |= {name: look.deciders[name] for name in suited if name in look.deciders}
    return Board(game, (first, second), computers, judges, showing=showing, seed=seed or 0)


def _side_number(side: str | int, look: Look) -> int:
    names = [name.lower() for name in look.sides]
    if isinstance(side, str) and side.lower() in names:
        return names.index(side.lower())
    if side in (0, 1):
        return int(side)
    raise ValueError(f"side is {look.sides[0]!r} or {look.sides[1]!r}, not {side!r}")


def _seated(player: object, computers: dict[str, Player], game: str) -> str:
    """The name for `player` on the board, adding it to `computers` if it is new."""
    if isinstance(player, str):
        if player != HUMAN and player not in computers:
            course.players.get(game, player)  # refuses an unknown name
            raise ValueError(
                f"{player} cannot manage this board; choose from {', '.join(computers)}"
            )
        return player
    if not callable(player):
        raise TypeError(
            f"a player is a name or a function, not {player!r:.60}. "
            "Pass the function itself, without brackets: play(my_player)"
        )
    try:
        inspect.signature(player).bind("state", "rng")
    except TypeError:
        raise TypeError(f"{name_of(player)} should take two arguments: (state, rng)") from None
    except ValueError:  # it has no signature to read
        pass
    name = name_of(player).replace("<lambda>", "your player")
    while name == HUMAN or computers.setdefault(name, player) is not player:
        name += " (yours)"
    return name


def _as_judge(rater: Rater) -> Judge:
    def judge(state: State[Any]) -> Opinions:
        return opinions_from(rater(state))

    return judge
