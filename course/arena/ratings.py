"""Ratings on the Elo scale, fitted to all of a round robin's games at once."""

from math import log

import numpy as np
from numpy.typing import NDArray

from course.arena.statistics import Estimate, Z

AVERAGE, SCALE = 1500, 400 / log(10)
PRIOR = 1.0
"""Games' worth of a draw with an average player, which keeps a clean sweep's rating finite."""


def ratings(scores: NDArray[np.float64]) -> list[Estimate]:
    """The Bradley-Terry fit. `scores[i, j, n]` is i's 1, ½ or 0 in its nth game against j.

    In Battleship the nth games share a fleet, so they are not independent. Each interval is the
    wider of the usual one and one that allows for that.
    """
    players, _, games = scores.shape
    others, strength = 1 - np.eye(players), np.zeros(players)
    for _ in range(200):  # Newton's method
        expected = 1 / (1 + np.exp(strength - strength[:, None]))
        against_average = 1 / (1 + np.exp(-strength))
        surprise = ((scores - expected[..., None]) * others[..., None]).sum(axis=1)
        weights = games * expected * (1 - expected) * others
        firmness = weights.sum(axis=1) + PRIOR * against_average * (1 - against_average)
        inverse = np.linalg.inv(np.diag(firmness) - weights)
        step = inverse @ (surprise.sum(axis=1) + PRIOR * (0.5 - against_average))
        strength += step / max(1, np.abs(step).max())
        if np.abs(step).max() < 1e-9:
            break
    centring = np.eye(players) - 1 / players
    usual = np.diag(centring @ inverse @ centring)
    clustered = ((centring @ inverse @ surprise) ** 2).sum(axis=1)
    middles = AVERAGE + SCALE * (centring @ strength)
    spreads = Z * SCALE * np.sqrt(np.maximum(usual, clustered))
    return [
        Estimate(m, m - s, m + s) for m, s in zip(middles.tolist(), spreads.tolist(), strict=True)
    ]
