"""Amounts in words."""


def counted(number: object, noun: str) -> str:
    """Such as "1 hex" or "3 hexes"."""
    if number == 1:
        return f"{number} {noun}"
    return f"{number} {noun}es" if noun.endswith("x") else f"{number} {noun}s"
