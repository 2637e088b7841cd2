"""Waiting for something that may be stuck, without blaming it for a busy machine."""

import time

SAMPLE_SECONDS = 0.1
LONGEST_STEP = 0.25  # a longer gap between two looks means that we were not running either

processor_time = getattr(time, "thread_time", time.process_time)  # Pyodide has no thread's clock


def crowding() -> float:
    """How many times longer work takes just now than it would with a processor to itself."""
    wall, processor = time.monotonic(), processor_time()
    while processor_time() - processor < SAMPLE_SECONDS:
        pass
    return (time.monotonic() - wall) / SAMPLE_SECONDS


class Patience:
    """`seconds` by the wall clock, stretched by as much as the machine is crowded."""

    def __init__(self, seconds: float) -> None:
        self._seconds = self._due = seconds
        self._waited, self._looked = 0.0, time.monotonic()

    def exhausted(self) -> bool:
        """Ask several times a second."""
        now = time.monotonic()
        self._waited += min(now - self._looked, LONGEST_STEP)
        self._looked = now
        if self._waited > self._due:
            self._due = self._seconds * crowding()
        return self._waited > self._due
