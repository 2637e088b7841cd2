"""Calling an answer with a territory, which a case names by its capital."""

from collections.abc import Callable
from typing import Any

from course.games.islands import Hex, Islands


def with_territory(function: Callable[..., Any], state: Islands, capital: Hex, *more: Any) -> Any:
    return function(state, state.at(capital), *more)
