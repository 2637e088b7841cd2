"""Working in the background, so that the page never waits for a player."""

import threading
import time
import weakref
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from course.sandbox.faults import Fault, fault_from
from course.sandbox.guard import Job, Overrun, Stopped, is_interrupt

THINKING_SECONDS = 30.0
BLOCKING_SECONDS = 10.0  # where clicks must wait; a traced job gets three times this
DRAWING_SECONDS = 0.05  # for the page to be sent the move that is being answered

_thoughts: set[weakref.ref["Thought"]] = set()


class Thought:
    """Calls `work` in another thread, and then `done(self)` unless it has been cancelled.

    `done` finds the outcome in `value` or `fault`, unless the thought was `interrupted`. It comes
    no sooner than `pace` seconds, so that a watcher can follow the game.

    Where no thread can start, the event loop calls them both, or else `join` does.
    """

    def __init__(
        self, work: Callable[[], Any], done: Callable[["Thought"], object], pace: float = 0
    ) -> None:
        self.value: Any = None
        self.fault: Fault | None = None
        self.interrupted = self._cancelled = self._finished = False
        self._done, self._due = done, time.monotonic() + pace
        self._woken = threading.Event()
        _thoughts.add(weakref.ref(self, _thoughts.discard))
        self._job = Job(work)
        if self._job.in_background:
            self._thread = threading.Thread(target=self._in_background, daemon=True)
            self._thread.start()
        else:
            _call_later(DRAWING_SECONDS, self._on_event_loop)

    def cancel(self) -> None:
        self._cancelled = True
        self._woken.set()

    def interrupt(self) -> None:
        """Stop working, and call `done` all the same."""
        self.interrupted = True

    def join(self) -> None:
        if self._job.in_background:
            self._thread.join()
            return
        self._work(BLOCKING_SECONDS)
        self._finish()
        if self.interrupted:
            raise KeyboardInterrupt

    def _in_background(self) -> None:
        self._work(THINKING_SECONDS)
        self._woken.wait(self._time_left())
        self._finish()

    def _on_event_loop(self) -> None:
        self._work(BLOCKING_SECONDS)
        _call_later(self._time_left(), self._finish)

    def _time_left(self) -> float:
        return max(0, self._due - time.monotonic())

    def _work(self, seconds: float) -> None:
        try:
            self.value = self._job.result(seconds, progress=self._stop_if_unwanted)
        except Overrun as overrun:
            self.fault = Fault("timeout", str(overrun))
        except BaseException as error:
            self.fault = fault_from(error)
            if is_interrupt(error):
                self.interrupt()

    def _stop_if_unwanted(self) -> None:
        if self._cancelled or self.interrupted:
            raise Stopped

    def _finish(self) -> None:
        if not self._cancelled and not self._finished:
            self._finished = True
            self._done(self)


def _call_later(seconds: float, action: Callable[[], object]) -> None:
    import asyncio  # slow to load, and seldom needed

    with suppress(RuntimeError):  # a script has no event loop
        asyncio.get_running_loop().call_later(seconds, action)


def interrupt_all() -> None:
    """Interrupt every thought. It takes no lock, so a signal handler may call it."""
    for reference in _thoughts.copy():
        if thought := reference():
            thought.interrupt()


def describe(who: str, fault: Fault) -> str:
    if fault.kind == "timeout":
        return f"`{who}` was stopped: {fault.message}."
    return f"`{who}` raised `{fault}`" + (f" at the line `{fault.line}`." if fault.line else ".")
