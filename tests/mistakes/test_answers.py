from collections import Counter
from importlib import import_module
from pathlib import Path

import pytest

from course.checks import EXERCISES, examine
from course.sandbox import LocalAnswer
from course.ui.feedback import verdict_html
from tests.mistakes.registry import RIGHT, WRONG

for path in sorted(Path(__file__).parent.glob("lesson_*.py")):
    import_module(f"tests.mistakes.{path.stem}")


@pytest.mark.parametrize(("exercise", "diagnosis", "function"), WRONG)
def test_a_wrong_answer_fails_with_the_right_diagnosis(exercise, diagnosis, function):
    verdict = examine(EXERCISES[exercise], LocalAnswer(function))
    assert verdict.status == "failed"
    assert verdict.finding.mistake == diagnosis, verdict
    assert verdict.marks < verdict.points or not verdict.points
    assert "Likely mistake" in verdict_html(verdict)


@pytest.mark.parametrize(("exercise", "function"), RIGHT)
def test_an_unusual_right_answer_passes_visible_and_hidden_cases(exercise, function):
    verdict = examine(EXERCISES[exercise], LocalAnswer(function), seed=1)
    assert verdict.passed, verdict


def test_every_exercise_has_two_wrong_answers_and_a_right_one():
    wrong = Counter(exercise for exercise, *_ in WRONG)
    assert {name for name in EXERCISES if wrong[name] < 2} == set()
    assert {exercise for exercise, _ in RIGHT} == set(EXERCISES)
