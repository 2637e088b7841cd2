"""Edward de Bono's L game. The squares are numbered 0 to 15, row by row."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache
from itertools import chain, permutations
from typing import Any, NamedTuple

from course.games import grid
from course.games.numbers import is_integer, whole_number
from course.games.state import IllegalMove, player_number

__all__ = ["PLACEMENTS", "LGame", "LMove"]

SIZE = 4
LETTERS, NEUTRAL = "AB", "o"
START = "oAA./.BA./.BA./.BBo"

Ell = tuple[int, ...]


class LMove(NamedTuple):
    """The L's four new squares, in order; then a neutral piece's old and new squares, or None."""

    ell: Ell
    neutral: tuple[int, int] | None = None


def _placements() -> tuple[Ell, ...]:
    """Three in a line, and a fourth square beside one end."""
    found = set()
    for first, middle, last in grid.lines(SIZE, SIZE, 3):
        if (step := middle - first) in (1, SIZE):
            for end in first, last:
                beside = set(grid.neighbours(SIZE, SIZE)[end])
                feet = beside & {end - (SIZE + 1 - step), end + (SIZE + 1 - step)}
                found |= {tuple(sorted((first, middle, last, foot))) for foot in feet}
    return tuple(sorted(found))


def _bits(squares: Iterable[int]) -> int:
    return sum(1 << square for square in squares)


@cache
def _squares(bits: int) -> tuple[int, ...]:
    return tuple(square for square in range(SIZE**2) if bits >> square & 1)


PLACEMENTS = _placements()
"""Every set of squares that an L can cover."""
_ELLS = {_bits(ell): ell for ell in PLACEMENTS}


def _effects() -> dict[LMove, tuple[int, int, int]]:
    """Every move that there could be, with the bits of its L and of the neutral piece's squares."""
    effects = {}
    for bits, ell in _ELLS.items():
        effects[LMove(ell)] = bits, 0, 0
        for old, new in permutations(_squares(~bits & 0xFFFF), 2):
            effects[LMove(ell, (old, new))] = bits, 1 << old, 1 << new
    return effects


_EFFECTS = _effects()
_MOVES: dict[object, LMove] = {move: move for move in _EFFECTS}  # so that each is made only once


@cache
def _moves_against(theirs: int, neutrals: int) -> dict[int, tuple[LMove, ...]]:
    """The moves that go with each place where an L fits among these other pieces."""
    return {
        bits: (
            _MOVES[ell, None],
            *(
                _MOVES[ell, (old, new)]
                for old in _squares(neutrals)
                for new in _squares(~(bits | theirs | neutrals) & 0xFFFF)
            ),
        )
        for bits, ell in _ELLS.items()
        if not bits & (theirs | neutrals)
    }


@cache
def _moves(mine: int, theirs: int, neutrals: int) -> tuple[LMove, ...]:
    places = _moves_against(theirs, neutrals)
    return tuple(chain.from_iterable(places[ell] for ell in places if ell != mine))


@cache
def _reached(theirs: int, ell: int, neutrals: int, player: int) -> tuple["LGame", ...]:
    """Where the moves for one place lead, which does not depend on where the L came from."""
    effects = map(_EFFECTS.__getitem__, _moves_against(theirs, neutrals)[ell])
    return tuple([_position(theirs, ell, neutrals ^ a ^ b, 1 - player) for _, a, b in effects])


@cache
def _turnings() -> list[tuple[list[int], dict[LMove, LMove]]]:
    """For each way to turn or mirror the board, where each square goes and where each move goes."""
    found = []
    for sources in grid.symmetries(SIZE):
        to = [sources.index(square) for square in range(SIZE**2)]
        ells = {ell: tuple(sorted(to[square] for square in ell)) for ell in PLACEMENTS}
        moves = {
            move: LMove(ells[move.ell], move.neutral and (to[move.neutral[0]], to[move.neutral[1]]))
            for move in _EFFECTS
        }
        found.append((to, moves))
    return found


@cache
def _turned(bits: int) -> list[int]:
    return [_bits(to[square] for square in _squares(bits)) for to, _ in _turnings()]


class LGame:
    """A position. A is player 0. A player who cannot move their L has lost.

    There are few enough positions for each to be made only once, which makes them quick to compare.
    """

    __slots__ = ("_key", "_mine", "_neutrals", "_theirs", "player")
    _key: int
    _mine: int
    _theirs: int
    _neutrals: int
    player: int

    def __new__(cls) -> "LGame":
        return cls.parse(START)

    @classmethod
    def parse(cls, text: str, player: int = 0) -> "LGame":
        """A position from text such as "oAA./.BA./.BA./.BBo", with `player` to move."""
        rows = grid.read_rows(text, LETTERS + NEUTRAL, START)
        if [len(row) for row in rows] != [SIZE] * SIZE:
            raise ValueError(f"the board is four rows of four, like {START!r}")
        player = whole_number("player", player, 0, 1)
        a, b, neutrals = (
            _bits(square for square, cell in enumerate("".join(rows)) if cell == letter)
            for letter in LETTERS + NEUTRAL.upper()
        )
        for letter, bits in zip(LETTERS, (a, b), strict=True):
            if bits not in _ELLS:
                raise ValueError(f"the squares marked {letter} are not an L")
        if neutrals.bit_count() != 2:
            raise ValueError(f"there are two neutral pieces, not {neutrals.bit_count()}")
        return _position(*((b, a) if player else (a, b)), neutrals, player)

    def ell(self, player: int) -> Ell:
        """The squares under a player's L."""
        return _ELLS[self._mine if player_number(player, self) == self.player else self._theirs]

    @property
    def neutrals(self) -> tuple[int, ...]:
        """The squares of the two neutral pieces."""
        return _squares(self._neutrals)

    @property
    def cells(self) -> tuple[str, ...]:
        """The squares, row by row: each is "A", "B", "o" or "."."""
        held = {square: LETTERS[player] for player in (0, 1) for square in self.ell(player)}
        held |= dict.fromkeys(self.neutrals, NEUTRAL)
        return tuple(held.get(square, grid.EMPTY) for square in range(SIZE**2))

    @property
    def mark(self) -> str:
        """The letter of the player to move."""
        return LETTERS[self.player]

    def moves(self) -> tuple[LMove, ...]:
        """Each new place for the L: alone, and then with each move of a neutral piece."""
        return _moves(self._mine, self._theirs, self._neutrals)

    def play(self, move: LMove) -> "LGame":
        """The position after `move`, which may be any pair of an L's squares and a neutral move."""
        try:
            ell, old, new = _EFFECTS[move]
        except (KeyError, TypeError):
            ell, old, new = _EFFECTS[_tidied(move)]
        theirs, neutrals = self._theirs, self._neutrals
        if (ell | new) & (theirs | neutrals) or ell == self._mine or old & ~neutrals:
            raise IllegalMove(self._why_not(ell, old, new))
        return _position(theirs, ell, neutrals ^ old ^ new, 1 - self.player)

    def successors(self) -> tuple["LGame", ...]:
        """The position after each of `moves()`, found much faster than by playing them."""
        found: tuple[LGame, ...] = ()
        for ell in _moves_against(self._theirs, self._neutrals):
            if ell != self._mine:
                found += _reached(self._theirs, ell, self._neutrals, self.player)
        return found

    def winner(self) -> int | None:
        """The other player, if the one to move has nowhere to go."""
        return None if len(_moves_against(self._theirs, self._neutrals)) > 1 else 1 - self.player

    def symmetries(self) -> Iterator[tuple["LGame", Mapping[LMove, LMove]]]:
        """The eight turnings and mirrorings, then the same with A and B changing places."""
        images = [*zip(*map(_turned, (self._mine, self._theirs, self._neutrals)), strict=True)]
        for player in self.player, 1 - self.player:
            for (mine, theirs, neutrals), (_, moves) in zip(images, _turnings(), strict=True):
                yield _position(mine, theirs, neutrals, player), moves

    def canonical(self) -> tuple["LGame", Mapping[LMove, LMove]]:
        """One image that stands for all sixteen. It has A to move."""
        turned = map(_turned, (self._mine, self._theirs, self._neutrals))
        mine, theirs, neutrals, number = min(zip(*turned, range(8), strict=True))
        return _position(mine, theirs, neutrals, 0), _turnings()[number][1]

    def __hash__(self) -> int:
        return self._key

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a position cannot be changed")

    def __reduce__(self) -> tuple[Any, ...]:
        return LGame.parse, (str(self), self.player)

    def _diagram(self, lit: Collection[Any]) -> str:
        return grid.diagram(str(self), lit)

    def __str__(self) -> str:
        text = "".join(self.cells)
        return "/".join(text[i : i + SIZE] for i in range(0, SIZE**2, SIZE))

    def __repr__(self) -> str:
        return f"LGame.parse({str(self)!r}{(', player=1' if self.player else '')})"

    def _why_not(self, ell: int, old: int, new: int) -> str:
        if self.winner() is not None:
            return f"the game is over: {LETTERS[1 - self.player]} has won"
        if ell == self._mine:
            return "the L has to move"
        if taken := _squares((ell | new) & (self._theirs | self._neutrals)):
            return f"square {taken[0]} is not free"
        return f"there is no neutral piece on square {_squares(old)[0]}"


_made: dict[int, LGame] = {}


def _position(mine: int, theirs: int, neutrals: int, player: int) -> LGame:
    key = ((mine << 16 | theirs) << 16 | neutrals) << 1 | player
    try:
        return _made[key]
    except KeyError:
        state = object.__new__(LGame)
        for name, value in zip(LGame.__slots__, (key, mine, neutrals, theirs, player), strict=True):
            object.__setattr__(state, name, value)
        return _made.setdefault(key, state)


def _tidied(move: Any) -> LMove:
    """A move that was written with lists, or with its squares out of order."""
    try:
        ell, neutral = move
        squares = [*ell, *(neutral or ())]
        tidy = LMove(tuple(sorted(ell)), (neutral[0], neutral[1]) if neutral else None)
    except (TypeError, ValueError, LookupError):
        squares = []
    if len(squares) not in (4, 6) or not all(map(is_integer, squares)):
        raise IllegalMove(f"a move is four squares, and then two more or None, not {move!r:.60}")
    if tidy.ell not in PLACEMENTS:
        raise IllegalMove(f"squares {tidy.ell} are not an L")
    if tidy not in _EFFECTS:
        raise IllegalMove(f"a neutral piece cannot go from {squares[4]} to {squares[5]}")
    return tidy
