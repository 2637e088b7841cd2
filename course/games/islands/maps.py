"""Growing a continent from seeds. Lesson 13 builds this."""

from collections.abc import Iterator, Mapping, Set
from itertools import product
from random import Random

from course.games.islands.hexes import Hex, neighbours, regions
from course.games.numbers import whole_number

__all__ = ["continent", "layers", "objection", "scatter"]

SIZES = {"small": (20, 15), "medium": (30, 20), "large": (40, 30)}
"""Each as (width, height)."""
LEAST, MOST = 8, 60  # hexes along a side
HEXES_TO_A_SEED = 10
LAND_IN_THE_MIDDLE, LAND_NEAR_THE_EDGE = 0.85, 0.2  # a seed's chance


def dimensions(size: str | tuple[int, int]) -> tuple[int, int]:
    if isinstance(size, str) and size in SIZES:
        return SIZES[size]
    if not isinstance(size, tuple | list) or len(size) != 2:
        raise ValueError(f"size is {', '.join(SIZES)} or (width, height), not {size!r:.60}")
    return whole_number("width", size[0], LEAST, MOST), whole_number("height", size[1], LEAST, MOST)


def grid(width: int, height: int) -> list[Hex]:
    return list(product(range(height), range(width)))


def scatter(width: int, height: int, rng: Random) -> dict[Hex, bool]:
    """Seeds: True for land and False for sea, which is likelier in the outer tenth."""
    seeds = {}
    for row, column in rng.sample(grid(width, height), width * height // HEXES_TO_A_SEED):
        margin = min(min(row, height - 1 - row) / height, min(column, width - 1 - column) / width)
        chance = LAND_NEAR_THE_EDGE if margin < 0.1 else LAND_IN_THE_MIDDLE
        seeds[row, column] = rng.random() < chance
    return seeds


def layers(seeds: Mapping[Hex, bool], width: int, height: int) -> Iterator[dict[Hex, bool]]:
    """The seeds, then each layer that grows from them. The earlier seed gets a disputed hex."""
    empty, layer = set(grid(width, height)) - seeds.keys(), dict(seeds)
    while layer:
        yield layer
        older, layer = layer, {}
        for place, is_land in older.items():
            for other in neighbours(place):
                if other in empty:
                    empty.remove(other)
                    layer[other] = is_land


def objection(land: Set[Hex], width: int, height: int) -> str:
    """Why this map will not do, or nothing if it will."""
    if not 0.5 <= (share := len(land) / (width * height)) <= 0.8:
        return "too little land" if share < 0.5 else "too much land"
    if len(regions(land)) > 1:
        return "not one continent"
    if any(len(water) == 1 for water in regions(set(grid(width, height)) - land)):
        return "a stray hex"
    return ""


def continent(width: int, height: int, rng: Random) -> frozenset[Hex]:
    """The land of the first map to which there is no objection."""
    while True:
        grown = layers(scatter(width, height, rng), width, height)
        land = frozenset(place for layer in grown for place, is_land in layer.items() if is_land)
        if not objection(land, width, height):
            return land
