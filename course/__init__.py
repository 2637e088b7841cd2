"""Unbeatable: a course on game AI.

`play`, `check` and `hint` are loaded on first use, so that a program which only needs the rules
or a player does not wait for the drawing libraries.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from course.games import register_game
    from course.ui import check, hint, play

__all__ = ["check", "hint", "play", "register_game"]

_PACKAGES = ("arena", "checks", "games", "players", "search", "ui")


def __getattr__(name: str) -> Any:
    if name in __all__:
        return getattr(
            import_module("course.games" if name == "register_game" else "course.ui"), name
        )
    if name in _PACKAGES:
        return import_module(f"course.{name}")
    raise AttributeError(f"module 'course' has no attribute {name!r}")
