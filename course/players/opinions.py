"""What a player makes of a position, in a form that a board can show."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any, NamedTuple


class Opinion(NamedTuple):
    """A few words on a move. `value` is above 0 for a good move and below 0 for a bad one."""

    label: str
    value: float = 0


Opinions = Mapping[Any, Opinion]
Judge = Callable[[Any], Opinions]


class Decision(NamedTuple):
    """A move, and how it was chosen: `method` in a word or two, and `reason` as a sentence."""

    move: Any
    method: str
    reason: str


Decider = Callable[[Any, Random], Decision]


def signed(number: float) -> str:
    return f"{number:+.3g}".replace("-", "−") if number else "0"


def numbers(values: Mapping[Any, float]) -> Opinions:
    """Scores as they stand, with their signs."""
    return {move: Opinion(signed(value), value) for move, value in values.items()}
