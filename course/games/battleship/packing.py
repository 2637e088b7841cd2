"""Fitting ships into a crowded grid, by deciding what covers each square in reading order.

Ships that may not touch are packed with a strip of water below them and to their right, on a
grid one larger each way. That turns "apart" into "not overlapping".
"""

from collections.abc import Iterator
from random import Random

MAX_STEPS = 60_000

Berth = tuple[int, int, int, bool]
"""A ship's length, its first row and column, and whether it lies across."""
_Left = tuple[int, tuple[int, ...]]  # the squares decided, as bits; the lengths still to place


class TooHard(Exception):
    """The search has used up its steps."""


class Packing:
    def __init__(self, rows: int, columns: int, lengths: tuple[int, ...], touching: bool) -> None:
        self._pad = 0 if touching else 1
        self._rows, self._columns = rows + self._pad, columns + self._pad
        self._start: _Left = (0, tuple(sorted(lengths, reverse=True)))
        self._ways: dict[_Left, int] = {}

    def fits(self) -> bool:
        seen, pending = set(), [self._start]
        while pending:
            left = pending.pop()
            if not left[1]:
                return True
            if left not in seen:
                seen.add(left)
                if len(seen) > MAX_STEPS:
                    raise TooHard
                pending += [after for _, after in self._choices(left)][::-1]
        return False

    def draw(self, rng: Random) -> list[Berth]:
        """One arrangement, each as likely as any other."""
        left, berths = self._start, []
        while left[1]:
            choices = list(self._choices(left))
            berth, left = rng.choices(choices, [self._count(after) for _, after in choices])[0]
            berths += [berth] if berth else []
        return berths

    def _count(self, left: _Left) -> int:
        if not left[1]:
            return 1
        if left not in self._ways:
            if len(self._ways) > MAX_STEPS:
                raise TooHard
            ways = 0
            for _, after in self._choices(left):
                ways += self._count(after)
            self._ways[left] = ways
        return self._ways[left]

    def _choices(self, left: _Left) -> Iterator[tuple[Berth | None, _Left]]:
        filled, lengths = left
        pad, width = self._pad, self._columns
        needed = (sum(lengths) + pad * len(lengths)) * (1 + pad)
        spare = self._rows * width - filled.bit_count() - needed
        if spare < 0:
            return
        square = (~filled & (filled + 1)).bit_length() - 1
        row, column = divmod(square, width)
        for length in dict.fromkeys(lengths):
            i = lengths.index(length)
            for across in (True, False)[: min(length, 2)]:
                tall, wide = (1 + pad, length + pad) if across else (length + pad, 1 + pad)
                if row + tall <= self._rows and column + wide <= width:
                    mask = sum(((1 << wide) - 1) << (square + r * width) for r in range(tall))
                    if not mask & filled:
                        rest = lengths[:i] + lengths[i + 1 :]
                        yield (length, row, column, across), (filled | mask, rest)
        if spare:
            yield None, (filled | 1 << square, lengths)
