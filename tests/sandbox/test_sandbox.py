import itertools
import sys
from fractions import Fraction

import numpy as np
import pytest

from course.sandbox import Batch, LocalAnswer, Program, patience
from course.sandbox.plain import plain

CASES = Batch([(1,), (2,), (3,)], seconds=0.6)

MISHAPS = {
    "while True: pass": "timeout",
    "while 1:\n         try:\n          while 1: pass\n         except: pass": "timeout",
    "try:\n            while True: pass\n        except: pass": "timeout",
    "return f(n)": "RecursionError",
    "raise SystemExit": "SystemExit",
    "input()": "EOFError",
    "import itertools; return itertools.count()": "ValueError",
}


def source(body):
    return f"def f(n):\n    print('noise')\n    if n == 2:\n        {body}\n    return n"


@pytest.mark.parametrize(("body", "kind"), MISHAPS.items())
def test_a_mishap_is_pinned_on_its_case_here_and_in_a_process(body, kind, capsys):
    namespace = {}
    exec(source(body), namespace)
    with Program({1: source(body)}) as program:
        for answer in (LocalAnswer(namespace["f"]), program.answer("f")):
            first, second = answer.run(CASES)
            assert (first.value, second.fault.kind) == (1, kind)
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("body", "kind"), [("import os; os._exit(0)", "crash"), ("sum(range(10**15))", "timeout")]
)
def test_a_lost_process_is_replaced(body, kind):
    with Program({1: source(body), 2: "def g(n): return -n"}) as program:
        assert program.answer("f").run(CASES)[1].fault.kind == kind
        assert [outcome.value for outcome in program.answer("g").run(CASES)] == [-1, -2, -3]


def test_a_bad_cell_costs_only_itself():
    cells = {
        1: "1 / 0\nfactor = 2",
        2: "def broken(:",
        3: "import os; os.write(1, b'null\\n'); os._exit(1); factor += 0",
        4: "while True: pass",
        5: "def f(n): return n * factor",
    }
    with Program(cells, seconds=0.5) as program:
        kinds = [(problem.cell, problem.fault.kind) for problem in program.problems]
        assert kinds == [(1, "ZeroDivisionError"), (2, "SyntaxError"), (3, "crash"), (4, "timeout")]
        assert [outcome.value for outcome in program.answer("f").run(CASES)] == [2, 4, 6]


def test_arguments_are_copied_and_changes_noticed():
    case = ([1], np.zeros(2))
    (outcome,) = LocalAnswer(lambda items, array: array.fill(1)).run(Batch([case]))
    assert outcome.changed_arguments
    assert case[1].tolist() == [0, 0]


def test_a_dictionary_keeps_its_keys_between_processes():
    with Program({1: "def f(): return [{1: (2,), (3, 4): {'pairs': 5}}]"}) as program:
        assert program.run("f", Batch([()]))[0].value == [{1: [2], (3, 4): {"pairs": 5}}]


def test_a_function_that_a_later_cell_replaces_with_data_can_still_be_called():
    cells = {
        1: "def one(): return 1\ndef f(n): return sum([n, one(), max])",
        2: "sum = one = max = 5",
    }
    with Program(cells) as program:
        assert program.run("f", CASES)[0].value == 7


def test_plain_data():
    value = (np.int8(1), np.True_, Fraction(1, 2), np.arange(2), {3}, iter([4]), {"a": None}, sys)
    assert plain(value)[:7] == [1, True, 0.5, [0, 1], [3], [4], {"a": None}]
    assert list(plain(value)[7]) == ["object"]
    for monster in (itertools.count(), "x" * 10**6, 10**5000):
        with pytest.raises(ValueError, match="too large"):
            plain(monster)


def test_moved_cells_still_run_and_the_last_definition_counts():
    cells = {
        1: "@cache\ndef f(n): return 'first'\n@cache\ndef g(n): return TABLE[n]",
        2: "def f(n): return 'last'\nf = f(0)",
        3: "TABLE = [SCALE * n for n in range(4)]",
        4: "from functools import cache\nSCALE = 10",
    }
    with Program(cells) as program:
        assert [program.answer(name).run(CASES)[0].value for name in "fg"] == ["last", 10]
        assert [problem.fault.kind for problem in program.problems] == ["NameError"]


@pytest.mark.parametrize("forged", [b"7", b"[7]", b"[[1,2,3,4,5,6]]", b"{}", b"\xff", b"[" * 9999])
def test_a_forged_reply_is_a_crash(forged):
    code = f"import os\ndef f(n): os.write(4, {forged!r} + b'\\n')\ndef g(n): return n"
    with Program({1: code}) as program:
        assert program.answer("f").run(CASES)[-1].fault.kind == "crash"
        assert program.answer("g").run(CASES)[-1].value == 3


def test_waiting_is_stretched_on_a_crowded_machine(monkeypatch):
    now = itertools.count(step=0.1)
    monkeypatch.setattr(patience.time, "monotonic", lambda: next(now))

    def looks(crowding):
        monkeypatch.setattr(patience, "crowding", lambda: crowding)
        waiting = patience.Patience(1.05)
        return next(n for n in itertools.count(1) if waiting.exhausted())

    assert (looks(1), looks(7)) == (11, 74)
