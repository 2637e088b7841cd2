"""Moves and amounts, as they are written in feedback."""

from collections.abc import Collection


def _listed(noun: str, numbers: Collection[int], joiner: str) -> str:
    *most, last = sorted(numbers)
    if not most:
        return f"{noun} {last}"
    nouns = f"{noun}s" if joiner == "and" else noun
    return f"{nouns} {', '.join(map(str, most))} {joiner} {last}"


def squares(numbers: Collection[int], joiner: str = "or") -> str:
    """Such as "square 2, 4 or 6"."""
    return _listed("square", numbers, joiner)


def columns(numbers: Collection[int], joiner: str = "or") -> str:
    return _listed("column", numbers, joiner)
