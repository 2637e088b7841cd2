"""Moves and amounts, as they are written in feedback."""

from collections.abc import Collection


def _listed(noun: str, numbers: Collection[int], joiner: str) -> str:
    *most, last = sorted(numbers)
    if not most:
        return f"{noun} {last}"
    return f"{noun}{'s' * (joiner == 'and')} {', '.join(map(str, most))} {joiner} {last}"


def squares(numbers: Collection[int], joiner: str = "or") -> str:
    """Such as "square 2, 4 or 6"."""
    return _listed("square", numbers, joiner)


def columns(numbers: Collection[int], joiner: str = "or") -> str:
    return _listed("column", numbers, joiner)


def counted(number: object, noun: str) -> str:
    """Such as "1 hex" or "3 hexes"."""
    return f"{number} {noun}{'' if number == 1 else 'es' if noun.endswith('x') else 's'}"
