"""Ways of calling an answer that uses chance."""

from collections import Counter
from collections.abc import Callable
from random import Random
from typing import Any

DRAWS = 3000


def many_draws(function: Callable[..., Any], box: dict[int, int]) -> Any:
    """How often each answer comes up, from one seeded generator."""
    rng = Random(str(box))
    return Counter(function(box, rng) for _ in range(DRAWS))
