"""The one holder of a fleet."""

from course.games.battleship.fleets import Fleet, check_fleet
from course.games.battleship.rules import Cell, Rules
from course.games.battleship.view import HIT, MISS, Reply, View
from course.games.state import IllegalMove


class Referee:
    """Answers shots at `fleet`. Its `view` is all that the shooter may be shown."""

    def __init__(self, rules: Rules, fleet: Fleet) -> None:
        self.view = View(rules)
        self._fleet = check_fleet(rules, fleet)
        self._owners = {cell: name for name, ship in self._fleet.items() for cell in ship}
        self._unhurt = dict(rules.ships)

    @property
    def over(self) -> bool:
        return not any(self._unhurt.values())

    def fire(self, cell: Cell) -> Reply:
        """Raises `IllegalMove` for a square that is off the grid or has been fired at."""
        if self.over:
            raise IllegalMove("the game is over: every ship has been sunk")
        cell, reply = self.view.target(cell), MISS
        if name := self._owners.get(cell):
            self._unhurt[name] -= 1
            revealed = () if self.view.rules.touching else self._fleet[name]
            reply = HIT if self._unhurt[name] else Reply("sunk", name, revealed)
        self.view = View(self.view.rules, (*self.view.shots, (cell, reply)))
        return reply
