"""Estimates, each with its 95% confidence interval."""

import statistics
from collections.abc import Sequence
from math import inf, sqrt
from typing import NamedTuple

Z = statistics.NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    """A measured value, and the range in which the true one very probably lies."""

    value: float
    low: float
    high: float

    def __format__(self, spec: str) -> str:
        value, low, high = (format(number, spec or ".3g") for number in self)
        return f"{value} ({low} to {high})"

    def __str__(self) -> str:
        return format(self)


def proportion(count: float, total: int) -> Estimate:
    """`count` out of `total`, with Wilson's interval, which stays honest near 0 and 1."""
    if total < 1 or not 0 <= count <= total:
        raise ValueError(f"{count} out of {total} is not a proportion")
    middle = (count + Z**2 / 2) / (total + Z**2)
    spread = Z * sqrt(count * (total - count) / total + Z**2 / 4) / (total + Z**2)
    low = 0.0 if count == 0 else middle - spread
    high = 1.0 if count == total else middle + spread
    return Estimate(count / total, low, high)


def mean(samples: Sequence[float]) -> Estimate:
    """The mean, with the normal approximation's interval. Trust it from about 30 samples."""
    if len(samples) == 0:
        raise ValueError("a mean needs at least one sample")
    numbers = [float(sample) for sample in samples]
    value = statistics.fmean(numbers)
    spread = Z * statistics.stdev(numbers) / sqrt(len(numbers)) if len(numbers) > 1 else inf
    return Estimate(value, value - spread, value + spread)
