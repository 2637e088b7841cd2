"""What can stand on a hex. A piece is its name, and an empty hex holds ""."""

from collections.abc import Container

from course.games.islands.hexes import Hex, neighbours

UNITS = {1: "peasant", 2: "spearman", 3: "knight", 4: "baron"}
"""By strength."""
STRENGTH = {"peasant": 1, "spearman": 2, "knight": 3, "baron": 4, "capital": 1, "castle": 2}
WAGES = {"peasant": 2, "spearman": 6, "knight": 18, "baron": 54}
PRICES = {"peasant": 10, "spearman": 20, "knight": 30, "baron": 40, "castle": 15}
TREES = ("pine", "palm")
CLEARABLE = (*TREES, "grave")
STARTING_MONEY = 10


def tree_for(place: Hex, land: Container[Hex]) -> str:
    """Palms grow on the coast, and pines inland."""
    return "pine" if all(other in land for other in neighbours(place)) else "palm"
