"""Working in the background, so that the page never waits for a player."""

import threading
import time
from collections.abc import Callable
from typing import Any

from course.sandbox import Job, Overrun
from course.sandbox.faults import Fault, fault_from

THINKING_SECONDS = 30.0


class Thought:
    """Calls `work` in another thread, and then `done(self)` unless it has been cancelled.

    `done` finds the outcome in `value` or `fault`. It comes no sooner than `pace` seconds, so
    that a watcher can follow the game.
    """

    def __init__(
        self, work: Callable[[], Any], done: Callable[["Thought"], object], pace: float = 0
    ) -> None:
        self.value: Any = None
        self.fault: Fault | None = None
        self._cancelled = threading.Event()
        self._job = Job(work)
        self._thread = threading.Thread(target=self._watch, args=(done, pace), daemon=True)
        self._thread.start()

    def cancel(self) -> None:
        self._cancelled.set()
        threading.Thread(target=self._job.stop, daemon=True).start()

    def join(self) -> None:
        self._thread.join()

    def _watch(self, done: Callable[["Thought"], object], pace: float) -> None:
        due = time.monotonic() + pace
        try:
            self.value = self._job.result(THINKING_SECONDS)
        except Overrun as overrun:
            self.fault = Fault("timeout", str(overrun))
        except BaseException as error:
            self.fault = fault_from(error)
        if not self._cancelled.wait(max(0, due - time.monotonic())):
            done(self)


def describe(who: str, fault: Fault) -> str:
    if fault.kind == "timeout":
        return f"`{who}` was stopped: {fault.message}."
    return f"`{who}` raised `{fault}`" + (f" at the line `{fault.line}`." if fault.line else ".")
