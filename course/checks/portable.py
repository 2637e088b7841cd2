"""Values and functions as text, so that they can travel in a student's notebook."""

import inspect
import linecache
import math
import sys
import textwrap
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Any

import numpy as np

from course import games
from course.arena import Game
from course.checks.exhibits import Grid, Heaps, Hexes, Position, Sea, Tree
from course.checks.verdicts import Finding
from course.games import battleship, islands
from course.sandbox import Measured


def _names() -> dict[str, Any]:
    kinds = (
        Counter,
        Fraction,
        Random,
        Game,
        Grid,
        Heaps,
        Hexes,
        Position,
        Sea,
        Tree,
        Finding,
        Measured,
    )
    names = {
        name: getattr(module, name)
        for module in (games, battleship, islands)
        for name in module.__all__
    }
    numbers = {"np": np, "array": np.array, "inf": math.inf, "nan": math.nan}
    dtypes = {name: kind for name, kind in np.sctypeDict.items() if name[-1].isdigit()}
    return names | numbers | dtypes | {kind.__name__: kind for kind in kinds}


def as_text(value: object) -> str:
    with np.printoptions(threshold=sys.maxsize, linewidth=sys.maxsize, floatmode="unique"):
        return repr(value)


def from_text(text: str) -> Any:
    """This runs `text`, which must come from the set's author."""
    return eval(text, _names())


class Public:
    """A function that is known by its source alone, and so sees nothing else in its file."""

    def __init__(self, name: str, source: str) -> None:
        self.name, self.source = name, source

    def __call__(self, *arguments: Any) -> Any:
        return self._function(*arguments)

    def __reduce__(self) -> tuple[type["Public"], tuple[str, str]]:
        return Public, (self.name, self.source)

    @cached_property
    def _function(self) -> Any:
        names, filename = _names(), f"<public {self.name}>"
        linecache.cache[filename] = (0, None, self.source.splitlines(keepends=True), filename)
        exec(compile(self.source, filename, "exec"), names)
        return names[self.name]


def public(function: Callable[..., Any]) -> Public:
    """Marks a function in checks.py as one whose source students may be given."""
    if not function.__name__.isidentifier():
        raise TypeError("public needs a function that was made with def, and not a lambda")
    source = textwrap.dedent(inspect.getsource(function))
    return Public(function.__name__, source[source.index(f"def {function.__name__}") :])
