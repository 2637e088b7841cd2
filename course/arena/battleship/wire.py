"""Join codes, and lines of JSON over loopback."""

import json
import secrets
import socket
import time
from contextlib import suppress
from typing import Any

HOST = "127.0.0.1"
VERSION = 1
MAX_LINE = 8192
POLL_SECONDS = 0.2

_DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # no I, L, O or U, which get misread
_SECRET_BITS = 24


class Broken(Exception):
    """The game cannot go on. The message is for the person playing."""


def new_code(port: int) -> str:
    """Eight characters that hold a port and a secret."""
    number = secrets.randbits(_SECRET_BITS) << 16 | port
    code = "".join(_DIGITS[number >> shift & 31] for shift in range(35, -5, -5))
    return f"{code[:4]}-{code[4:]}"


def tidy_code(code: object) -> str:
    """A code as it was issued, whatever its case, spacing and confusion of O with 0."""
    typed = str(code).upper().translate(str.maketrans("OIL", "011", " -\n"))
    if len(typed) != 8 or not set(typed) <= set(_DIGITS):
        raise ValueError(
            f"a join code is eight letters and digits, like 7KQ2-M09X, not {code!r:.30}"
        )
    return f"{typed[:4]}-{typed[4:]}"


def port_of(code: str) -> int:
    return sum(_DIGITS.index(digit) << 5 * i for i, digit in enumerate(code[:-5:-1])) & 0xFFFF


class Wire:
    """One end of a connection."""

    def __init__(self, connection: socket.socket) -> None:
        connection.settimeout(POLL_SECONDS)
        self._socket, self._buffer = connection, b""

    def send(self, kind: str, **fields: Any) -> None:
        line = json.dumps({"version": VERSION, "type": kind, **fields}) + "\n"
        with suppress(OSError):  # `poll` reports a connection that has gone
            self._socket.sendall(line.encode())

    def poll(self) -> dict[str, Any] | None:
        """The next message, or None if there is none within a moment."""
        if b"\n" not in self._buffer:
            try:
                received = self._socket.recv(MAX_LINE)
            except TimeoutError:
                return None
            except OSError:
                received = b""
            if not received:
                raise Broken("The other player has left.")
            self._buffer += received
        line, complete, rest = self._buffer.partition(b"\n")
        if len(line) > MAX_LINE:
            raise Broken(f"A message was over the limit of {MAX_LINE:,} bytes.")
        if not complete:
            return None
        self._buffer = rest
        try:
            message: dict[str, Any] = json.loads(line)
            version, kind = message["version"], message["type"]
        except (ValueError, KeyError, TypeError, RecursionError):
            raise Broken("A message was malformed.") from None
        if version != VERSION:
            raise Broken(f"The two sides have different versions: {VERSION} and {version!r:.20}.")
        if kind == "error":
            raise Broken(f"The other side stopped the game: {message.get('reason')!s:.200}")
        return message

    def expect(self, kind: str, seconds: float) -> dict[str, Any]:
        deadline = time.monotonic() + seconds
        while (message := self.poll()) is None:
            if time.monotonic() > deadline:
                raise Broken(f"There was no answer within {seconds:g} s.")
        if message["type"] != kind:
            raise Broken("A message came out of turn.")
        return message

    def close(self, reason: str = "") -> None:
        if reason:
            self.send("error", reason=reason)
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_WR)
            self._socket.recv(8 * MAX_LINE)  # closing on unread data would discard what we sent
        self._socket.close()
