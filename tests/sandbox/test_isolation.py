import os
import shutil
import signal
import socket
import sys
import threading
import time

import pytest

from course.material import checkout
from course.sandbox import Batch, Limits, Program, channel
from course.sandbox.isolation import Isolation

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux confines the worker")


@pytest.fixture(params=["bubblewrap", "without bubblewrap"])
def attempt(request, monkeypatch):
    """Runs a line of code in the sandbox, and gives its outcome."""
    if request.param != "bubblewrap":
        monkeypatch.setattr(channel, "_bubblewrap", lambda: None)
    with Program({1: "import os, socket, subprocess\nf = eval"}, limits=Limits(2**29)) as program:
        if program.isolation.risks or program.isolation.bubblewrap != (
            request.param == "bubblewrap"
        ):
            pytest.skip(f"not on this system. {program.isolation}")
        assert ("Warning" in str(program.isolation)) == (request.param != "bubblewrap")
    cells = {1: "import os, socket, subprocess\ndef f(line): return eval(line)"}
    with Program(cells, limits=Limits(2**29)) as program:
        yield lambda line: program.answer("f").run(Batch([(line,)]))[0]


def test_our_files_can_be_neither_read_nor_written(attempt, tmp_path):
    (secret := tmp_path / "other_student.py").write_text("x")
    for path in (secret, checkout() / "solutions/02_minimax.ipynb"):
        assert attempt(f"open({str(path)!r}).read()").fault
    assert attempt(f"open({str(tmp_path / 'marks.csv')!r}, 'w').write('10')").fault
    assert list(tmp_path.iterdir()) == [secret]
    assert attempt("open('scratch.txt', 'w').write('mine')").value == 4


def test_our_variables_and_our_own_server_are_out_of_reach(attempt, monkeypatch):
    monkeypatch.setenv("INSTRUCTORS_TOKEN", "secret")
    assert attempt("os.environ.get('INSTRUCTORS_TOKEN', 'unset')").value == "unset"
    with socket.create_server(("127.0.0.1", 0)) as server:
        assert attempt(f"socket.create_connection({server.getsockname()})").fault


def test_processes_memory_and_file_size_are_limited(attempt):
    assert attempt("os.fork()").fault.kind == "PermissionError"
    assert attempt("len(bytearray(2**29))").fault.kind == "MemoryError"
    assert attempt("open('big', 'wb').write(bytes(2**27))").fault.kind == "OSError"
    assert attempt("len(bytearray(2**26))").value == 2**26


@pytest.mark.parametrize(
    ("refusal", "said"),
    [
        ('case " $* " in *" --size "*) exit 1;; esac', "Isolation: bubblewrap"),
        (
            "exit 1",
            "Warning: weaker isolation, as bubblewrap is installed, but this system forbids",
        ),
    ],
    ids=["version 0.6.1", "forbidden"],
)
def test_a_bubblewrap_that_is_old_or_forbidden(tmp_path, monkeypatch, refusal, said):
    if not channel._bubblewrap():
        pytest.skip("there is no bubblewrap here")
    (tmp_path / "bwrap").write_text(f'#!/bin/sh\n{refusal}\nexec {shutil.which("bwrap")} "$@"\n')
    (tmp_path / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(channel, "_bubblewrap", channel._bubblewrap.__wrapped__)
    with Program({1: "def f(): return 7"}, limits=Limits(2**29)) as program:
        assert program.answer("f").run(Batch([()]))[0].value == 7
        assert str(program.isolation).startswith(said)


def test_a_system_with_no_defences_says_what_code_can_do():
    assert str(Isolation(False, frozenset())).startswith("Warning")
    assert "solutions and other submissions" in str(Isolation(False, frozenset()))


def test_a_worker_that_is_kept_from_running_is_not_timed_out():
    with Program({1: "def f(): return sum(n % 3 for n in range(10**6))"}) as program:
        assert program.problems == []
        worker, done = program._channel._process.pid, threading.Event()

        def starve():
            while not done.is_set():
                os.kill(worker, signal.SIGSTOP)
                time.sleep(0.5)
                os.kill(worker, signal.SIGCONT)
                time.sleep(0.01)

        (hog := threading.Thread(target=starve)).start()
        (outcome,) = program.answer("f").run(Batch([()], seconds=0.6))
        done.set()
        hog.join()
    assert outcome.value == 999_999
