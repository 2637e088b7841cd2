"""`check` and `hint`: what a learner calls.

Most notebooks import these in their first cell, so the checks and NumPy wait for the first call.
"""

import sys
from collections import Counter
from types import FrameType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from course.checks import Exercise
    from course.ui.feedback.cards import Feedback, Hints

_hints_given: Counter[str] = Counter()


def _identify(function: object, caller: FrameType, verb: str) -> tuple["Exercise", Any]:
    """The exercise that `function` answers. A wrapper or a lambda is known by its variable."""
    from course.checks.lookup import exercise_named, exercises_in_use

    variables = {**caller.f_globals, **caller.f_locals}
    if isinstance(function, str):
        return exercise_named(function), variables.get(function)
    if not callable(function):
        raise TypeError(
            f"{verb} needs the function itself, without brackets after its name: "
            f"{verb}(centre_first). It was given {function!r:.60}"
        )
    name = getattr(function, "__name__", type(function).__name__)
    if not any(exercise.name == name for exercise in exercises_in_use()):
        name = next((e.name for e in exercises_in_use() if variables.get(e.name) is function), name)
    return exercise_named(name), function


def check(function: object) -> "Feedback":
    """Test your answer to the exercise that `function` is named after."""
    from course.checks import examine
    from course.sandbox import LocalAnswer
    from course.ui.feedback.cards import Feedback

    exercise, answer = _identify(function, sys._getframe(1), "check")
    feedback = Feedback(examine(exercise, LocalAnswer(answer)))
    feedback._ipython_display_()
    return feedback


def hint(function: object) -> "Hints":
    """The next hint for the exercise that `function` is named after."""
    from course.ui.feedback.cards import Hints

    exercise, _ = _identify(function, sys._getframe(1), "hint")
    _hints_given[exercise.name] += 1
    hints = Hints(exercise, _hints_given[exercise.name])
    hints._ipython_display_()
    return hints
