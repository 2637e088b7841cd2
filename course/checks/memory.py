"""Remembering sittings, for marking a class.

A check decides from the answer's outcomes alone, and most students' outcomes are the same as
somebody else's. Every answer is still run on every case. What is saved is making those cases,
working out the right answers, and diagnosing a mistake that has been diagnosed already.
"""

import hashlib
import pickle
from collections.abc import Callable, Hashable

from course.checks.verdicts import Verdict
from course.sandbox import Answer, Batch, Inspection, Outcome

MAX_BATCHES = 4  # a longer sitting is a dialogue, which no two answers will share
MAX_VERDICTS = 1000

History = tuple[Hashable, ...]
"""Which check is being sat, and then a digest of the outcomes of each batch so far."""


class Memory:
    def __init__(self) -> None:
        self._next: dict[History, Batch | Verdict] = {}
        self._verdicts = 0

    def sit(self, key: Hashable, answer: Answer, sitting: Callable[[Answer], Verdict]) -> Verdict:
        """`sitting(answer)`, where `key` stands for the check and its seed."""
        history: History = (key,)
        heard = []
        while isinstance(known := self._next.get(history), Batch):
            heard.append((known, outcomes := answer.run(known)))
            history += (_digest(outcomes),)
        if known is not None:
            return known
        verdict = sitting(_Resumed(answer, heard))
        if len(heard) <= MAX_BATCHES and self._verdicts < MAX_VERDICTS:
            history = (key,)
            for batch, outcomes in heard:
                self._next.setdefault(history, batch)
                history += (_digest(outcomes),)
            self._next[history] = verdict
            self._verdicts += 1
        return verdict


class _Resumed:
    """An answer that is not run again on the batches in `heard`, and adds later ones to it."""

    def __init__(self, answer: Answer, heard: list[tuple[Batch, list[Outcome]]]) -> None:
        self._answer, self._heard, self._to_repeat = answer, heard, heard.copy()

    def survey(self) -> Inspection:
        return self._answer.survey()

    def run(self, batch: Batch) -> list[Outcome]:
        if not self._to_repeat:
            self._heard.append((batch, outcomes := self._answer.run(batch)))
            return outcomes
        earlier, outcomes = self._to_repeat.pop(0)
        if len(batch.cases) != len(earlier.cases):
            raise ValueError("the check's cases are not the same each time; seed all of its chance")
        return outcomes


def _digest(outcomes: list[Outcome]) -> bytes:
    return hashlib.sha256(pickle.dumps(list(map(tuple, outcomes)))).digest()
