"""How many beads go in, and how many come out."""

from dataclasses import dataclass

from course.games.numbers import whole_number

MOST = 10**6


@dataclass(frozen=True)
class Scheme:
    """`beads` is how many of each colour a box starts with, for each move in turn.

    Its last number does for all later moves. `win`, `draw` and `loss` are added for each bead that
    was drawn, and a `loss` of None takes out every bead of that colour. With a `memory`, only that
    many of a game's last moves are rewarded or punished.
    """

    beads: tuple[int, ...] = (4, 3, 2, 1)
    win: int = 3
    draw: int = 1
    loss: int | None = -1
    memory: int | None = None

    def __post_init__(self) -> None:
        counts = self.beads if isinstance(self.beads, tuple | list) else [self.beads]
        beads = tuple(whole_number("beads", count, 1, MOST) for count in counts or [0])
        object.__setattr__(self, "beads", beads)
        for name, least in ("win", -MOST), ("draw", -MOST), ("loss", -MOST), ("memory", 1):
            if (value := getattr(self, name)) is not None or name in ("win", "draw"):
                object.__setattr__(self, name, whole_number(name, value, least, MOST))

    def at_first(self, moves_made: int) -> int:
        return self.beads[min(moves_made, len(self.beads) - 1)]

    def after(self, count: int, result: int) -> int:
        """What `count` beads become after a game with this result: +1, 0 or -1."""
        change = self.win if result > 0 else self.loss if result < 0 else self.draw
        return 0 if change is None else max(0, count + change)


MICHIE = Scheme((4, 3, 2, 1))
SCROGGS = Scheme((8, 4, 2, 1))
RETELLING = Scheme((4,), loss=None)
SCHEMES = {"Michie": MICHIE, "Scroggs": SCROGGS, "retelling": RETELLING}
