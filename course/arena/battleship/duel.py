"""Battleship between two processes on one machine, each the sole authority on its own fleet.

Each side commits to a salted hash of its fleet before the first shot, and reveals the fleet after
the last. Every reply is then checked against it, so a lie is caught.
"""

import hashlib
import json
import secrets
import socket
import threading
import time
from collections.abc import Callable
from typing import Any, Self

from course.arena.battleship import wire
from course.arena.battleship.wire import Broken, Wire
from course.games import IllegalMove
from course.games.battleship import APART, Cell, Fleet, Referee, Reply, Rules, View, check_fleet

ANSWER_SECONDS = 10.0
"""The wait for what the other side's program sends by itself. A person may take any time."""


def commitment(salt: str, fleet: Fleet) -> str:
    return hashlib.sha256(json.dumps([salt, fleet], sort_keys=True).encode()).hexdigest()


class Duel:
    """One side of a game. The host fires first.

    `phase` is "waiting" (to be joined), "placing", "playing", "revealing", "over" or "broken".
    `on_change` is called from a background thread whenever the other side has done something.
    """

    def __init__(self, rules: Rules, code: str, *, hosting: bool) -> None:
        self.rules, self.code = rules, code
        self.phase, self.problem = "waiting", ""
        self.view = View(rules)
        self.referee: Referee | None = None
        self.their_fleet: Fleet | None = None
        self.on_change: Callable[[], object] = lambda: None
        self._my_turn, self._salt = hosting, secrets.token_hex(16)
        self._fleet: Fleet = {}
        self._their_hash: str | None = None
        self._aimed: Cell | None = None
        self._due = float("inf")
        self._wire: Wire | None = None
        self._changed = threading.Condition()

    @classmethod
    def host(cls, rules: Rules = APART) -> Self:
        """Start listening. Give `code` to the other player."""
        listener = socket.create_server((wire.HOST, 0))
        listener.settimeout(wire.POLL_SECONDS)
        duel = cls(rules, wire.new_code(listener.getsockname()[1]), hosting=True)
        threading.Thread(target=duel._admit, args=(listener,), daemon=True).start()
        return duel

    @classmethod
    def join(cls, code: str) -> Self:
        """Join a game, under its host's rules. Raises `ValueError` if that cannot be done."""
        code = wire.tidy_code(code)
        try:
            link = Wire(socket.create_connection((wire.HOST, wire.port_of(code)), ANSWER_SECONDS))
        except OSError:
            raise ValueError(f"no game on this computer is waiting with the code {code}") from None
        try:
            link.send("join", code=code)
            duel = cls(
                Rules(**link.expect("welcome", ANSWER_SECONDS)["rules"]), code, hosting=False
            )
        except (Broken, ValueError, KeyError, TypeError) as error:
            link.close()
            raise ValueError(f"could not join with the code {code}. {error}") from None
        duel._wire, duel.phase = link, "placing"
        threading.Thread(target=duel._listen, args=(link,), daemon=True).start()
        return duel

    @property
    def my_turn(self) -> bool:
        return self.phase == "playing" and self._my_turn and self._aimed is None

    @property
    def won(self) -> bool:
        return self.phase == "over" and not self.view.afloat

    def place(self, fleet: Fleet) -> None:
        """Commit to a fleet. This can be done before anyone has joined."""
        with self._changed:
            if self.referee or self.phase == "broken":
                raise IllegalMove("the time for placing ships has passed")
            self._fleet = check_fleet(self.rules, fleet)
            self.referee = Referee(self.rules, self._fleet)
            self._commit()

    def fire(self, cell: Cell) -> None:
        """Send a shot. Its reply arrives in `view`."""
        with self._changed:
            if not self.my_turn:
                raise IllegalMove("it is not your turn")
            self._aimed, self._due = self.view.target(cell), time.monotonic() + ANSWER_SECONDS
            self._send("fire", cell=self._aimed)

    def wait(self, until: Callable[[], object], seconds: float = 60) -> None:
        """Block until `until()` is true or the game has ended."""
        with self._changed:
            if not self._changed.wait_for(lambda: until() or self._ended, seconds):
                raise TimeoutError(f"nothing happened for {seconds:g} s")

    def leave(self) -> None:
        with self._changed:
            if not self._ended:
                self.phase, self.problem = "broken", "You left the game."
            self._changed.notify_all()

    @property
    def _ended(self) -> bool:
        return self.phase in ("over", "broken")

    def _send(self, kind: str, **fields: Any) -> None:
        assert self._wire
        self._wire.send(kind, **fields)

    def _commit(self) -> None:
        if self._wire and self.referee:
            self._send("commit", hash=commitment(self._salt, self._fleet))
            self._start_if_ready()

    def _start_if_ready(self) -> None:
        if self.referee and self._their_hash is not None:
            self.phase = "playing"

    def _admit(self, listener: socket.socket) -> None:
        with listener:
            while not self._wire and not self._ended:
                try:
                    link = Wire(listener.accept()[0])
                except TimeoutError:
                    continue
                try:
                    if link.expect("join", ANSWER_SECONDS / 5).get("code") != self.code:
                        raise Broken("That is not this game's code.")
                except Broken as error:  # turn this caller away, and go on waiting
                    link.close(str(error))
                    continue
                with self._changed:
                    self._wire = link
                    if not self._ended:
                        self.phase = "placing"
                        self._send(
                            "welcome", rules=vars(self.rules) | {"ships": {**self.rules.ships}}
                        )
                        self._commit()
        if self._wire:
            self._tell()
            self._listen(self._wire)

    def _listen(self, link: Wire) -> None:
        reason = ""
        try:
            while not self._ended:
                if message := link.poll():
                    with self._changed:
                        self._receive(message)
                    self._tell()
                elif time.monotonic() > self._due:
                    raise Broken(f"There was no answer within {ANSWER_SECONDS:g} s.")
        except Broken as error:
            reason = str(error)
        except (ValueError, KeyError, TypeError) as error:
            reason = f"A message was malformed, or broke the rules: {error!s:.200}."
        with self._changed:
            if not self._ended:
                self.phase, self.problem = "broken", reason
        link.close(reason)
        self._tell()

    def _tell(self) -> None:
        with self._changed:
            self._changed.notify_all()
        self.on_change()

    def _receive(self, message: dict[str, Any]) -> None:
        match message["type"], self.phase:
            case _, "broken":
                return
            case "commit", "placing" if self._their_hash is None:
                self._their_hash = str(message["hash"])
                self._start_if_ready()
            case "fire", "playing" if self.referee and not self._my_turn:
                self._send("reply", **vars(self.referee.fire(message["cell"])))
                self._end_turn()
            case "reply", "playing" if self._aimed:
                cells = tuple(map(self.rules.cell, message["cells"]))
                reply = Reply(message["result"], message["ship"], cells)
                self.view, self._aimed = self.view.after(self._aimed, reply), None
                self._end_turn()
            case "reveal", "revealing":
                self._verify(str(message["salt"]), message["fleet"])
            case _:
                raise Broken(f"A message came out of turn: {message['type']!r:.20}.")

    def _end_turn(self) -> None:
        assert self.referee
        self._my_turn, self._due = not self._my_turn, float("inf")
        if self.view.afloat and not self.view.untried:
            raise Broken(
                "Cheating: every square has been fired at, yet ships are said to be afloat."
            )
        if self.referee.over or not self.view.afloat:
            self.phase, self._due = "revealing", time.monotonic() + ANSWER_SECONDS
            self._send("reveal", salt=self._salt, fleet=self._fleet)

    def _verify(self, salt: str, revealed: Any) -> None:
        try:
            fleet = check_fleet(self.rules, revealed)
        except IllegalMove as error:
            raise Broken(f"Cheating: the revealed fleet is illegal, as {error}.") from None
        if commitment(salt, fleet) != self._their_hash:
            raise Broken("Cheating: the revealed fleet is not the one placed at the start.")
        self.their_fleet, referee = fleet, Referee(self.rules, fleet)
        for cell, reply in self.view.shots:
            if (truth := referee.fire(cell)) != reply:
                raise Broken(f"Cheating: the shot at {cell} was called {reply}, and was {truth}.")
        self.phase = "over"
