"""`play`: from what a learner types to a board."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import course.players
from course.arena.matches import name_of
from course.games import Islands, Player, State, players_in
from course.games.battleship import CLASSIC, Rules
from course.players import battleship
from course.players.opinions import Judge, Opinions
from course.ui.battleship import ComputerGame
from course.ui.boards.appearance import APPEARANCES, appearance_of, opinions_from
from course.ui.boards.board import Board
from course.ui.boards.commentary import NOTHING, THOUGHTS
from course.ui.boards.table import HUMAN
from course.ui.islands.board import IslandsBoard
from course.ui.islands.campaign import Campaign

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
) -> Board | ComputerGame | IslandsBoard:
    """A board to play on. Make it the last line of a cell.

    `opponent` is a built-in player's name, "human", or your own function `(state, rng) -> move`.
    `game` is a game's name, a position to start from, or Battleship rules.
    `side` is yours: "X" or "O". To watch instead, name all the `players`.

    `thoughts=True` starts with the computer's opinions showing, and in Connect 4 an overlay's
    name, such as "threats", starts with that. To show your own, pass a
    function from a position to a dictionary of moves and their scores or labels.

    >>> play("rules", side="O")
    >>> play("perfect", TicTacToe(4))
    >>> play(players=(my_player, "book"))
    >>> play("squares", Connect4(7, 7))
    >>> play("battleship")
    >>> play(my_shooter, APART)
    >>> play("greedy", Islands.generate("large", 8))
    """
    games = {appearance.game: appearance for appearance in APPEARANCES.values()}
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
    if game == "islands":
        game = Islands.generate(seed=seed or 0)
    elif game is None or isinstance(game, str):
        course.players.names(game or "tictactoe")  # refuses an unknown name
        game = games[game or "tictactoe"].start()
    appearance, count = appearance_of(game), players_in(game)

    suited = (
        appearance.opponents(game)
        if appearance.opponents
        else course.players.names(appearance.game)
    )
    computers = {name: course.players.get(appearance.game, name) for name in suited}
    if players is None:
        mine, rival = _side_number(side, appearance.sides[:count]), opponent or suited[-1]
        players = [HUMAN if seat == mine else rival for seat in range(count)]  # type: ignore[misc]
    elif opponent is not None or isinstance(players, str) or len(players) != count:
        raise ValueError(f"name one opponent, or else a list of {count} players as players=[...]")
    seats = [_seated(player, computers, appearance.game) for player in players]
    if isinstance(game, Islands):
        if thoughts:
            raise ValueError("the Islands board has no thoughts to show")
        return IslandsBoard(Campaign(game, seats), computers, seed or 0)

    judges: dict[str, tuple[str, Judge]] = {
        name: (name, appearance.opinions[name]) for name in suited if name in appearance.opinions
    }
    for name in {HUMAN, *computers} - judges.keys():
        judges |= {name: judges[suited[-1]]} if suited[-1] in judges else {}
    if callable(thoughts):
        judges |= dict.fromkeys([HUMAN, *computers], (name_of(thoughts), _as_judge(thoughts))) | {
            name: judge for name, judge in judges.items() if name not in seats
        }
    showing = thoughts if isinstance(thoughts, str) else THOUGHTS if thoughts else NOTHING
    computers |= {name: appearance.deciders[name] for name in suited if name in appearance.deciders}
    return Board(game, (seats[0], seats[1]), computers, judges, showing=showing, seed=seed or 0)


def _side_number(side: str | int, sides: Sequence[str]) -> int:
    names = [name.lower() for name in sides]
    if isinstance(side, str) and side.lower() in names:
        return names.index(side.lower())
    if side in range(len(sides)):
        return int(side)
    raise ValueError(f"side is {' or '.join(map(repr, sides))}, not {side!r}")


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
