import json
import socket
import subprocess
import sys
from random import Random

import pytest

from course.arena.battleship import duel as duels
from course.arena.battleship import wire
from course.arena.battleship.duel import Duel
from course.games import IllegalMove
from course.games.battleship import APART, CLASSIC, random_fleet
from course.players import get

GUEST = """
import os, sys
from random import Random
from course.arena.battleship.duel import Duel
from course.games.battleship import Referee, random_fleet
from course.players import get

code, conduct = sys.argv[1:]
duel, rng = Duel.join(code), Random(2)
duel.place(random_fleet(duel.rules, rng))
if conduct in ("lies", "swaps"):
    other = random_fleet(duel.rules, rng)
    duel.referee = Referee(duel.rules, other)
    if conduct == "swaps":
        duel._fleet = other
print("placed", flush=True)
while True:
    duel.wait(lambda: duel.my_turn)
    if not duel.my_turn:
        break
    if conduct == "dies":
        os._exit(1)
    duel.fire(get("battleship", "random")(duel.view, rng))
print(duel.phase, duel.won, duel.rules.touching)
"""


@pytest.fixture
def host():
    duel = Duel.host()
    yield duel
    duel.leave()


def against_a_process(host, conduct):
    command = [sys.executable, "-c", GUEST, host.code.lower().replace("-", " "), conduct]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as guest:
        assert guest.stdout.readline() == "placed\n"
        rng = Random(1)
        host.place(random_fleet(host.rules, rng))
        while host.wait(lambda: host.my_turn) or host.my_turn:
            host.fire(get("battleship", "density")(host.view, rng))
        return guest.stdout.read().strip()


@pytest.mark.parametrize("rules", [APART, CLASSIC])
def test_two_processes_play_a_whole_game(rules):
    host = Duel.host(rules)
    assert against_a_process(host, "honest") == f"over False {rules.touching}"
    assert host.won
    assert host.their_fleet == random_fleet(rules, Random(2))


@pytest.mark.parametrize(
    ("conduct", "message"),
    [
        ("lies", "Cheating: the shot at"),
        ("swaps", "Cheating: the revealed fleet is not the one placed"),
        ("dies", "The other player has left."),
    ],
)
def test_a_process_that_lies_or_dies_is_found_out(host, conduct, message):
    against_a_process(host, conduct)
    assert (host.phase, host.won) == ("broken", False)
    assert host.problem.startswith(message)


def test_a_wrong_code_is_turned_away_and_the_game_stays_open(host):
    with pytest.raises(ValueError, match="not this game's code"):
        Duel.join(("1" if host.code[0] == "0" else "0") + host.code[1:])
    with pytest.raises(ValueError, match="eight letters and digits"):
        Duel.join("hello")
    guest = Duel.join(host.code)
    with pytest.raises(IllegalMove, match="not your turn"):
        guest.fire((0, 0))
    guest.leave()
    host.wait(lambda: False)
    assert host.problem == "The other player has left."


def test_the_code_of_a_game_that_has_begun_lets_nobody_else_in(host):
    Duel.join(host.code)
    host.wait(lambda: host.phase == "placing")
    with pytest.raises(ValueError, match=host.code):
        Duel.join(host.code)


def line(kind, version=1, **fields):
    return json.dumps({"version": version, "type": kind, **fields}).encode() + b"\n"


@pytest.mark.parametrize(
    ("sent", "message"),
    [
        (line("fire", cell=[0, 0]), "out of turn"),
        (line("commit", hash="again"), "out of turn"),
        (line("reply", result="maybe", ship=None, cells=[]), "malformed"),
        (line("reply", result="sunk", ship="yacht", cells=[]), "yacht"),
        (line("reply", result=[], ship={}, cells=7), "malformed"),
        (line("reply", version=2), "different versions"),
        (b"\xff\xfe not JSON\n", "malformed"),
        (b"[" * 5000 + b"\n", "malformed"),
        (b"x" * 20_000, "over the limit"),
        (b"", "no answer"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_line_ends_the_game_with_its_cause(host, sent, message, monkeypatch):
    fleet = random_fleet(APART, Random(0))
    host.place(fleet)
    with socket.create_connection((wire.HOST, wire.port_of(host.code))) as link:
        link.sendall(line("join", code=host.code) + line("commit", hash="0"))
        host.wait(lambda: host.my_turn)
        if not sent:
            monkeypatch.setattr(duels, "ANSWER_SECONDS", 0.1)
        host.fire((5, 5))
        link.sendall(sent)
        host.wait(lambda: False)
        heard = [json.loads(text) for text in link.makefile()]
    assert message in host.problem
    assert [entry["type"] for entry in heard] == ["welcome", "commit", "fire", "error"]
    assert set(heard[1]) == {"version", "type", "hash"}
