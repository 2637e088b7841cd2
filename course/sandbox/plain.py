"""Reducing whatever a function returned to plain data, and carrying that as JSON."""

import re
import reprlib
from collections.abc import Iterator, Mapping, Set
from numbers import Integral, Real
from typing import Any
from zlib import crc32

MAX_ITEMS = 100_000
MAX_DEPTH = 40

_brief = reprlib.Repr()
_brief.maxlist = _brief.maxtuple = _brief.maxset = 12
_brief.maxstring = _brief.maxother = 70


def brief(value: object) -> str:
    """A short `repr`, for quoting a value back to the person whose function made it."""
    if type(value).__module__ == "numpy" and hasattr(value, "tolist"):
        value = value.tolist()
    return re.sub(r"np\.(?:int|float)\d+\(([^()]*)\)", r"\1", _brief.repr(value))


def is_simple(value: object) -> bool:
    """True of most answers, which are plain and brief already: a small number, or a few of them."""
    if type(value) is list:
        return len(value) <= 12 and all(type(n) is int and abs(n) < 2**64 for n in value)
    return value is None or type(value) is bool or (type(value) is int and abs(value) < 2**64)


def plain(value: object) -> Any:
    """`value` as None, a bool, a number, a string, or lists and dictionaries of those.

    Tuples, sets, arrays and generators all become lists, and NumPy's numbers become Python's,
    so a right answer is right in any of those forms. A dictionary stays one, and anything
    else becomes `{"object": its repr}`, with a `"digest"` of the whole if that is cut short.
    """
    if type(value) is not list and is_simple(value):
        return value
    room = MAX_ITEMS

    def reduce(item: Any, depth: int) -> Any:
        nonlocal room
        room -= len(item) if isinstance(item, str) else 1
        if room < 0 or depth > MAX_DEPTH or (isinstance(item, int) and item.bit_length() > 2000):
            raise ValueError("the value returned is too large to be an answer")
        if type(item).__module__ == "numpy" and hasattr(item, "tolist"):
            item = item.tolist()
        if item is None or isinstance(item, bool):
            return item
        if isinstance(item, str):
            return str(item)
        if isinstance(item, Real):
            return int(item) if isinstance(item, Integral) else float(item)
        if isinstance(item, Mapping):
            return _dictionary(reduce(list(item.items()), depth + 1))
        if isinstance(item, list | tuple | range | Set | Iterator):
            return [reduce(part, depth + 1) for part in item]
        if "..." in (shown := brief(item)):  # so two that differ may look alike
            return {"object": shown, "digest": crc32(repr(item).encode(errors="replace"))}
        return {"object": shown}

    return reduce(value, 0)


def _dictionary(pairs: Any) -> dict[Any, Any]:
    def key(part: Any) -> Any:
        return (
            tuple(map(key, part))
            if isinstance(part, list)
            else repr(part)
            if isinstance(part, dict)
            else part
        )

    return {key(name): value for name, value in pairs}


def for_json(value: Any) -> Any:
    """Plain data with its dictionaries as pairs, since JSON would turn their keys into strings."""
    if type(value) is dict:
        return {"pairs": [[name, for_json(part)] for name, part in value.items()]}
    return [for_json(part) for part in value] if type(value) is list else value


def from_json(found: dict[str, Any]) -> dict[Any, Any]:
    """The `object_hook` that undoes `for_json`."""
    return _dictionary(found["pairs"]) if found.keys() == {"pairs"} else found
