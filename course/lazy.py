"""A package whose names are imported when they are first used."""

import sys
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from typing import Any


def on_first_use(
    package: str, modules: Mapping[str, Sequence[str]]
) -> tuple[Callable[[str], Any], Callable[[], list[str]]]:
    """The package's `__getattr__` and `__dir__`, given the names that each of its modules has."""
    homes = {name: module for module, names in modules.items() for name in names}
    loaded = vars(sys.modules[package])

    def load(name: str) -> Any:
        if name in homes:
            loaded[name] = getattr(import_module(f"{package}.{homes[name]}"), name)
            return loaded[name]
        try:
            return import_module(f"{package}.{name}")
        except ModuleNotFoundError as error:
            if error.name != f"{package}.{name}":
                raise
            raise AttributeError(f"module {package!r} has no attribute {name!r}") from None

    return load, lambda: sorted({*loaded, *homes})
