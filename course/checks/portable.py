"""Values and functions as text, so that they can travel in a student's notebook."""

import dis
import inspect
import io
import linecache
import math
import pickle
import sys
import textwrap
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from importlib import import_module
from random import Random
from types import CodeType, ModuleType
from typing import Any

import numpy as np

from course import games
from course.arena import Game
from course.checks.exhibits import Grid, Heaps, Hexes, Position, Sea, Tree
from course.checks.set_files import name_in_set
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


def from_text(text: str, classes: Mapping[str, str] = {}) -> Any:
    """This runs `text`, which must come from the set's author. `classes` are as in `classes_in`."""
    own = {}
    for name, module in classes.items():
        try:
            own[name] = getattr(import_module(module), name)
        except Exception as error:
            raise ValueError(
                f"the checks need `{name}` from {module.replace('.', '/')}.py, which must be "
                f"handed out and kept beside the notebook ({type(error).__name__}: {error})"
            ) from None
    return eval(text, _names() | own)


def _is_the_sets(module: str) -> bool:
    """True of the modules that are beside checks.py, and not of checks.py itself."""
    spec = getattr(sys.modules.get(module), "__spec__", None)
    return bool(spec and spec.origin and name_in_set(spec.origin))


def _own_objects(value: object, *, nested: bool) -> list[object]:
    """The instances of the set's own classes in `value`, and if `nested` those within them."""
    found = []

    class Finder(pickle.Pickler):  # which knows how to look inside anything
        def persistent_id(self, item: object) -> int | None:
            if not _is_the_sets(type(item).__module__):
                return None
            found.append(item)
            return None if nested else 0

    with suppress(pickle.PicklingError, AttributeError, TypeError):  # `check_rebuilds` objects
        Finder(io.BytesIO()).dump(value)
    return found


def classes_in(value: object) -> dict[str, str]:
    """The module of each of the set's own classes that `value` holds, by the name of the class."""
    kinds = dict.fromkeys(map(type, _own_objects(value, nested=True)))
    return {kind.__qualname__.partition(".")[0]: kind.__module__ for kind in kinds}


def check_rebuilds(value: object, classes: Mapping[str, str]) -> None:
    """Raise `ValueError` unless `from_text` undoes `as_text`."""
    for item in _own_objects(value, nested=False):
        if not _rebuilds(item, classes):
            kind = type(item)
            raise ValueError(
                f"the repr of a {kind.__name__}, {as_text(item):.80}, does not rebuild it. In "
                f"{kind.__module__.replace('.', '/')}.py, give the class, and any that it holds, "
                "a __repr__ that is the code for an equal value, as a plain dataclass has"
            )
    text = as_text(value)
    try:
        from_text(text, classes)
    except Exception:
        raise ValueError(
            f"{text:.80} cannot be written into a notebook. Make cases of numbers, strings, lists, "
            "tuples, sets, dictionaries, arrays, the course's positions, and classes from a "
            "module that the master imports"
        ) from None


def _rebuilds(item: object, classes: Mapping[str, str]) -> bool:
    try:
        copy = from_text(as_text(item), classes)
    except Exception:
        return False
    with suppress(ValueError):  # from comparing arrays
        if type(item).__eq__ is not object.__eq__:
            return type(copy) is type(item) and bool(copy == item)
    return type(copy) is type(item) and as_text(copy.__getstate__()) == as_text(item.__getstate__())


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
    definition = source[source.index(f"def {function.__name__}") :]
    return Public(function.__name__, "".join(_imports_for(function)) + definition)


def _imports_for(function: Callable[..., Any]) -> Iterator[str]:
    """A line for each module of the set's that it refers to, or class or function from one."""
    codes = [function.__code__]
    for code in codes:  # grows as it goes
        codes += [constant for constant in code.co_consts if isinstance(constant, CodeType)]
    steps = (step for code in codes for step in dis.get_instructions(code))
    for name in sorted({step.argval for step in steps if step.opname == "LOAD_GLOBAL"}):
        value: Any = function.__globals__.get(name)
        if isinstance(value, ModuleType) and _is_the_sets(value.__name__):
            yield f"import {value.__name__} as {name}\n"
        elif hasattr(value, "__name__") and _is_the_sets(getattr(value, "__module__", "")):
            yield f"from {value.__module__} import {value.__name__} as {name}\n"
