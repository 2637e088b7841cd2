"""The players that follow fixed plans. Lesson 14 builds them."""

from random import Random

from course.games.islands import END, PRICES, Buy, Go, Islands, Order
from course.players.islands.defending import castle, guard
from course.players.islands.plans import (
    at_first,
    attack,
    commander,
    fell,
    knight,
    thin,
    weed,
    with_something_to_do,
)
from course.players.islands.worths import cutting, ease, joining, plunder, shelter, thrift

_GREEDY = commander(thin, attack(ease), fell)
_TACTICIAN = commander(
    weed,
    thin,
    at_first(knight(spare=35)),
    at_first(castle(least=20)),
    attack(thrift, joining, plunder, cutting, shelter),
    castle(least=3),
    fell,
    guard,
)


def random(state: Islands, rng: Random) -> Order:
    """Picks a unit, a purchase or the end of the turn, and then any legal hex for it.

    Picking among all the moves would make a turn last thousands of them, nearly all strolls.
    """
    choices = []
    for home in with_something_to_do(state):
        choices += [(home, place, "") for place in home.ready]
        affordable = [piece for piece, price in PRICES.items() if price <= home.money]
        choices += [(home, home.capital or home.first, piece) for piece in affordable]
    if not (number := rng.randrange(len(choices) + 1)):
        return END
    home, place, bought = choices[number - 1]
    if not (
        targets := [h for h in state.targets(home, bought or home.pieces[place]) if h != place]
    ):
        return END
    return Buy(place, bought, rng.choice(targets)) if bought else Go(place, rng.choice(targets))


def greedy(state: Islands, rng: Random) -> Order:
    """Takes the least defended hex that it can, buying only what it can afford to keep."""
    move: Order = _GREEDY(state, rng)
    return move


def tactician(state: Islands, rng: Random) -> Order:
    """Joins its own land, starves the enemy's, keeps compact, and uses knights and castles."""
    move: Order = _TACTICIAN(state, rng)
    return move
