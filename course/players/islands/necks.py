"""Where a territory would come apart."""

from collections.abc import Mapping
from functools import lru_cache

from course.games.islands import Hex, neighbours


@lru_cache(maxsize=512)
def necks(hexes: frozenset[Hex], capital: Hex) -> Mapping[Hex, list[list[Hex]]]:
    """For each hex but the capital whose loss would cut some off from it: the parts cut off.

    One depth-first walk finds them all, where a flood fill would be needed for each. A branch of
    the walk is cut off at its parent if nothing in it touches a hex that was reached before that.
    """
    order, number, earliest = [capital], {capital: 0}, {capital: 0}
    path, found = [(capital, iter(neighbours(capital)))], dict[Hex, list[list[Hex]]]()
    while True:
        place, untried = path[-1]
        for other in untried:
            if other in number:
                if number[other] < earliest[place]:
                    earliest[place] = number[other]
            elif other in hexes:
                number[other] = earliest[other] = len(order)
                order.append(other)
                path.append((other, iter(neighbours(other))))
                break
        else:
            path.pop()
            if not path:
                return found
            parent = path[-1][0]
            earliest[parent] = min(earliest[parent], earliest[place])
            if earliest[place] >= number[parent] and parent != capital:
                found.setdefault(parent, []).append(order[number[place] :])
