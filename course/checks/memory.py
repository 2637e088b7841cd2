"""Remembering sittings, for marking a class.

A check decides from the answer's outcomes alone, and most students' outcomes are the same as
somebody else's. Every answer is still run on every case. What is saved is making those cases,
working out the right answers, and diagnosing a mistake that has been diagnosed already.
"""

import hashlib
import pickle
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field

from course.checks.verdicts import Verdict
from course.sandbox import Answer, Batch, Inspection, Outcome

MAX_BATCHES = 4  # a longer sitting is a dialogue, which no two answers will share
MAX_VERDICTS = 1000


@dataclass
class _Step:
    """What the check asks next, and where each reply that has been heard leads."""

    batch: Batch
    after: "dict[Hashable, _Step | Verdict]" = field(default_factory=dict)


class _Listening:
    """An answer that keeps its outcomes, and repeats those already heard."""

    def __init__(self, answer: Answer) -> None:
        self.answer, self.heard, self.asked = answer, list[tuple[Batch, list[Outcome]]](), 0

    def survey(self) -> Inspection:
        return self.answer.survey()

    def run(self, batch: Batch) -> list[Outcome]:
        self.asked += 1
        if self.asked > len(self.heard):
            self.heard.append((batch, self.answer.run(batch)))
        elif len(batch.cases) != len(self.heard[self.asked - 1][0].cases):
            raise ValueError("the check's cases are not the same each time; seed all of its chance")
        return self.heard[self.asked - 1][1]


def _digest(outcomes: list[Outcome]) -> bytes:
    return hashlib.sha256(pickle.dumps(list(map(tuple, outcomes)))).digest()


class Memory:
    def __init__(self) -> None:
        self._first: dict[Hashable, _Step | Verdict] = {}
        self._room = MAX_VERDICTS

    def sit(self, key: Hashable, answer: Answer, sitting: Callable[[Answer], Verdict]) -> Verdict:
        """`sitting(answer)`, where `key` stands for the check and its seed."""
        listening, node = _Listening(answer), self._first.get(key)
        while isinstance(node, _Step):
            node = node.after.get(_digest(listening.run(node.batch)))
        if node is not None:
            return node
        listening.asked = 0
        verdict = sitting(listening)
        if len(listening.heard) <= MAX_BATCHES and self._room > 0:
            self._room -= 1
            branches = self._first
            for batch, outcomes in listening.heard:
                step = branches.setdefault(key, _Step(batch))
                assert isinstance(step, _Step)
                branches, key = step.after, _digest(outcomes)
            branches[key] = verdict
        return verdict
