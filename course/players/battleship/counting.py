"""Counting where each ship could lie, taking the ships one at a time. Lesson 07 builds this."""

from dataclasses import dataclass
from functools import lru_cache
from random import Random

import numpy as np
from numpy.typing import NDArray

from course.games.battleship import Cell, Rules, View
from course.players.battleship.evidence import sinkings, wreckage
from course.players.common import pick

Floats = NDArray[np.float64]

HIT_WEIGHT = 20.0
"""How many times more a placement counts for each open hit that it would explain."""


@dataclass(frozen=True)
class Table:
    """Every placement of every length, as a row of ones and zeros over the squares."""

    bodies: Floats
    claims: Floats
    lengths: NDArray[np.int64]


@lru_cache(maxsize=8)
def table(rules: Rules) -> Table:
    ships = [ship for n in sorted(set(rules.ships.values())) for ship in rules.placements(n)]
    bodies, claims = np.zeros((2, len(ships), rules.rows, rules.columns))
    for i, ship in enumerate(ships):
        bodies[i][tuple(zip(*ship, strict=True))] = 1
        claims[i][tuple(zip(*rules.claimed_by(ship), strict=True))] = 1
    flat = (len(ships), -1)
    return Table(bodies.reshape(flat), claims.reshape(flat), np.array([len(s) for s in ships]))


def indices(rules: Rules, cells: frozenset[Cell] | tuple[Cell, ...]) -> list[int]:
    return [row * rules.columns + column for row, column in cells]


def heat(view: View) -> Floats:
    """For each untried square, the weighted count of the placements that cover it."""
    rules, placements = view.rules, table(view.rules)
    hits, misses = indices(rules, view.hits), indices(rules, view.misses)
    factor = np.ones(rules.rows * rules.columns)
    factor[hits], factor[misses] = HIT_WEIGHT, 0
    for (row, column), share in wreckage(rules, sinkings(view)).items():
        factor[row * rules.columns + column] *= 1 - share

    # Multiplying the factors along each placement is adding their logarithms.
    weights = np.exp(placements.bodies @ np.log(np.maximum(factor, 1e-200)))
    weights[weights < 1e-100] = 0
    if not rules.touching:  # a ship cannot lie next to a hit without including it
        beside = (placements.claims[:, hits] - placements.bodies[:, hits]).any(axis=1)
        weights[beside] = 0
    afloat = np.bincount(list(view.afloat.values()), minlength=placements.lengths[-1] + 1)
    counts: Floats = (weights * afloat[placements.lengths]) @ placements.bodies
    counts[hits] = 0
    return counts.reshape(rules.rows, rules.columns)


def hottest(view: View, scores: Floats, rng: Random) -> Cell:
    """One of the untried squares with the highest score."""
    if scores.max() <= 0:
        return pick(view.untried if view.afloat else [], rng)
    best: list[int] = np.flatnonzero(scores >= scores.max() * (1 - 1e-9)).tolist()
    return view.rules.cells[pick(best, rng)]


def density(view: View, rng: Random) -> Cell:
    """Fires where the most placements overlap."""
    return hottest(view, heat(view), rng)
