"""A notebook's code, running in a process of its own.

The process keeps an endless loop or a crash away from the caller. It does not confine the code,
which can do whatever the user running it can.
"""

import json
import os
import pickle
import queue
import subprocess
import sys
import tempfile
import threading
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from course.sandbox.calls import Answer, Batch, Outcome
from course.sandbox.faults import Fault
from course.sandbox.guard import PATIENCE
from course.sandbox.survey import Survey

CELL_SECONDS = 10.0
START_SECONDS = 5.0
MAX_REPLY_BYTES = 2**22


@dataclass(frozen=True)
class CellProblem:
    """Something that went wrong in a cell. Cells are counted from 1."""

    cell: int
    fault: Fault

    def __str__(self) -> str:
        where = f" at `{self.fault.line}`" if self.fault.line else ""
        return f"Cell {self.cell}: {self.fault}{where}"


class _Lost(Exception):
    """The process has died, or has been killed for not answering."""

    def __init__(self, fault: Fault) -> None:
        self.fault = fault


class _Worker:
    def __init__(self, folder: str, imports: Path | None) -> None:
        command = [sys.executable, "-B", "-m", "course.sandbox.worker"]
        self._process = subprocess.Popen(
            [*command, str(imports.resolve())] if imports else command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=folder,
            env=os.environ | {"MPLBACKEND": "agg", "PYTHONHASHSEED": "0"},
        )
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()

    def send(self, *request: object) -> None:
        assert self._process.stdin
        with suppress(OSError):  # `receive` reports a process that has died
            pickle.dump(request, self._process.stdin)
            self._process.stdin.flush()

    def receive(self, seconds: float) -> Any:
        try:
            return json.loads(self._lines.get(timeout=seconds * PATIENCE + START_SECONDS))
        except queue.Empty:
            raise _Lost(Fault("timeout", f"it was still running after {seconds:g} s")) from None
        except ValueError:
            raise _Lost(Fault("crash", "it ended the Python process")) from None

    def kill(self) -> None:
        assert self._process.stdin
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            self._process.stdin.close()

    def _read(self) -> None:
        assert self._process.stdout
        with self._process.stdout as replies:
            while line := replies.readline(MAX_REPLY_BYTES):
                self._lines.put(line)
        self._lines.put(b"")


class Program:
    """The code `cells`, by number, run in order in a scratch folder. Use it in a `with` block.

    Modules in the folder `imports` can be imported. If the process is lost, the next call starts
    another, leaving out any cell that killed the last.
    """

    def __init__(
        self, cells: Mapping[int, str], imports: Path | None = None, seconds: float = CELL_SECONDS
    ) -> None:
        self._cells, self._imports, self._seconds = dict(cells), imports, seconds
        self._problems: dict[int, list[Fault]] = {}
        self._worker: _Worker | None = None
        self._folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._discard()
        self._folder.cleanup()

    @property
    def problems(self) -> list[CellProblem]:
        """What went wrong while the cells ran."""
        self._ready()
        return [CellProblem(n, f) for n, faults in sorted(self._problems.items()) for f in faults]

    def answer(self, name: str) -> Answer:
        """The function that `name` stands for once every cell has run."""
        return _RemoteAnswer(self, name)

    def survey(self, name: str) -> Survey:
        worker = self._ready()
        worker.send("survey", name)
        try:
            found = worker.receive(self._seconds)
        except _Lost:
            self._discard()
            return Survey("written")
        return Survey(found["status"], tuple(found["uses"]))

    def run(self, name: str, batch: Batch) -> list[Outcome]:
        worker = self._ready()
        worker.send("run", name, batch)
        outcomes = []
        try:
            while (found := worker.receive(batch.seconds)) is not None:
                fault = found.pop("fault")
                outcomes.append(Outcome(**found, fault=fault and Fault(**fault)))
        except _Lost as lost:
            self._discard()
            outcomes.append(Outcome(fault=lost.fault))
        return outcomes[: len(batch.cases)]

    def _ready(self) -> _Worker:
        while self._worker is None:
            worker = self._worker = _Worker(self._folder.name, self._imports)
            for number, source in list(self._cells.items()):
                worker.send("cell", number, source, self._seconds)
                try:
                    self._problems[number] = [Fault(**f) for f in worker.receive(self._seconds)]
                except _Lost as lost:
                    self._problems[number] = [lost.fault]
                    del self._cells[number]
                    self._discard()
                    break
        return self._worker

    def _discard(self) -> None:
        if self._worker is not None:
            self._worker.kill()
            self._worker = None


@dataclass(frozen=True)
class _RemoteAnswer:
    program: Program
    name: str

    def survey(self) -> Survey:
        return self.program.survey(self.name)

    def run(self, batch: Batch) -> list[Outcome]:
        return self.program.run(self.name, batch)
