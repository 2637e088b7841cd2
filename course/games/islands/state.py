"""A position in Islands, and how one leads to the next."""

from collections.abc import Collection, Iterable, KeysView, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random
from typing import Any, Self

from course.games.islands import conquest, dealing, maps, notation, orders, upkeep
from course.games.islands.hexes import Hex, around, neighbours
from course.games.islands.orders import Buy, Go, Order
from course.games.islands.pieces import CLEARABLE, PRICES, STARTING_MONEY, STRENGTH, UNITS, WAGES
from course.games.islands.territory import LETTERS, Territory
from course.games.numbers import whole_number
from course.games.state import IllegalMove, player_number

MOST_ROUNDS, MOST_MONEY = 10_000, 10**9


@dataclass(frozen=True, repr=False)
class Islands:
    """Make one with `generate` or `parse`. A player makes any number of moves, and then `END`."""

    width: int
    height: int
    player: int
    round: int
    """Counted from 1. It is one more than `max_rounds` when time has run out."""
    max_rounds: int
    holdings: tuple[tuple[Territory, ...], ...]
    """Each player's territories and lone hexes, in reading order."""
    _at: dict[Hex, Territory] = field(compare=False)

    @classmethod
    def generate(
        cls,
        size: str | tuple[int, int] = "small",
        players: int = 4,
        seed: int | str = 0,
        max_rounds: int = 200,
    ) -> Self:
        """A new game. `size` is "small", "medium", "large" or (width, height)."""
        width, height = maps.dimensions(size)
        players = whole_number("players", players, 2, len(LETTERS))
        max_rounds = whole_number("max_rounds", max_rounds, 1, MOST_ROUNDS)
        rng = Random(f"islands/{seed}")
        owners = dealing.fair_deal(maps.continent(width, height, rng), players, rng)
        dealt = notation.territories(owners, dealing.plant(owners, players, rng))
        blank = cls(width, height, 0, 1, max_rounds, ((),) * players, {})
        return blank._with((), _funded(dealt, STARTING_MONEY, frozenset()))

    @classmethod
    def dealt(cls, owners: Mapping[Hex, int], max_rounds: int = 200) -> Self:
        """A new game, with no trees, on land that you have shared out yourself."""
        if (
            not owners
            or not {*owners.values()} <= {*range(len(LETTERS))}
            or min(map(min, owners)) < 0
        ):
            raise ValueError("give a dictionary from each (row, column) to a player, from 0 to 7")
        height, width = (min(maps.MOST, max(axis)) + 1 for axis in zip(*owners, strict=True))
        at = {place: Territory(owner, [place], {}) for place, owner in owners.items()}
        return cls.parse(notation.write(width, height, at), round=1, max_rounds=max_rounds)

    @classmethod
    def parse(
        cls,
        text: str,
        money: int | Mapping[Hex, int] = STARTING_MONEY,
        *,
        player: int = 0,
        spent: Iterable[Hex] = (),
        round: int = 2,
        max_rounds: int = 200,
        players: int | None = None,
    ) -> Self:
        """A position from text such as "A$ A1 B. / ~~ B. B$". `money` is for all, or by capital.

        It is in round 2 unless you say otherwise, as round 1 has no pay days.
        """
        width, height, owners, pieces = notation.read(text)
        seen = max([1, *owners.values()]) + 1
        players = whole_number("players", seen if players is None else players, seen, len(LETTERS))
        max_rounds = whole_number("max_rounds", max_rounds, 1, MOST_ROUNDS)
        round = whole_number("round", round, 1, max_rounds + 1)
        player = whole_number("player", player, 0, players - 1)
        spent = frozenset(spent)
        if any(owners.get(h) != player or pieces.get(h) not in WAGES for h in spent):
            raise ValueError("only the units of the player to move can be spent")
        blank = cls(width, height, player, round, max_rounds, ((),) * players, {})
        return blank._with((), _funded(notation.territories(owners, pieces), money, spent))

    @property
    def players(self) -> int:
        return len(self.holdings)

    @property
    def land(self) -> KeysView[Hex]:
        """Every hex that is not sea."""
        return self._at.keys()

    def at(self, place: Hex) -> Territory:
        """The territory that a land hex is in."""
        return self._at[place]

    def owner(self, place: Hex) -> int | None:
        """None for the sea."""
        return held.owner if (held := self._at.get(place)) else None

    def piece(self, place: Hex) -> str:
        return held.pieces.get(place, "") if (held := self._at.get(place)) else ""

    def defence(self, place: Hex) -> int:
        """The strength that an attacker must be above, to take a land hex."""
        return self._at[place].defence(place)

    def territories(self, player: int | None = None) -> list[Territory]:
        """Those of one player, or of all. Lone hexes are left out."""
        hands = self.holdings if player is None else [self.holdings[player_number(player, self)]]
        return [held for hand in hands for held in hand if len(held.hexes) > 1]

    def border(self, territory: Territory) -> list[Hex]:
        """The land that touches a territory from outside, in reading order."""
        return [place for place in around(territory.hexes) if place in self._at]

    def targets(self, territory: Territory, piece: str) -> list[Hex]:
        """Where a territory could put a unit or a castle."""
        return orders.targets(self, territory, piece)

    def areas(self) -> list[int]:
        """How many hexes each player has."""
        return [sum(len(held.hexes) for held in hand) for hand in self.holdings]

    def forecast(self, territory: Territory) -> Territory:
        """A territory as its next pay day will find it, if only the trees change before then."""
        return upkeep.overgrown(territory, self._saplings, self._at)

    def starving(self, player: int) -> list[Territory]:
        """The territories and lone hexes that by their `forecast` will be unable to pay."""
        theirs = self.holdings[player_number(player, self)]
        due = ((held, self.forecast(held)) for held in theirs if held.wages)
        return [held for held, then in due if then.money + then.income < then.wages]

    @cached_property
    def alive(self) -> tuple[int, ...]:
        """The players who have a territory."""
        hands = enumerate(self.holdings)
        return tuple(player for player, hand in hands if any(len(t.hexes) > 1 for t in hand))

    @property
    def over(self) -> bool:
        """Much quicker to ask than whether there are any `moves`."""
        return len(self.alive) < 2 or self.round > self.max_rounds

    def winner(self) -> int | None:
        if not self.over:
            return None
        areas = self.areas()
        most = max((areas[player] for player in self.alive), default=0)
        leaders = [player for player in self.alive if areas[player] == most]
        return leaders[0] if len(leaders) == 1 else None

    def moves(self) -> tuple[Order, ...]:
        return self._moves

    def play(self, move: Order) -> Self:
        if self.over:
            raise IllegalMove("the game is over")
        if isinstance(order := orders.understood(move), str):
            return self._next_turn()
        home, piece = orders.taken_up(self, order)
        if reason := orders.objection(self, home, piece, order.target):
            raise IllegalMove(reason)
        return self._carry_out(order, home, piece)

    def _carry_out(self, order: Go | Buy, home: Territory, piece: str) -> Self:
        target, pieces, money, spent = order.target, dict(home.pieces), home.money, home.spent
        if isinstance(order, Go):
            del pieces[order.source]
        else:
            money -= PRICES[piece]
        if target in home.hexes:
            there = pieces.get(target, "")
            pieces[target] = UNITS[STRENGTH[piece] + STRENGTH[there]] if there in WAGES else piece
            spent |= {target} if there in CLEARABLE else set()
            return self._with([home], [Territory(home.owner, home.hexes, pieces, money, spent)])
        loser, victor = self._at[target], Territory(home.owner, home.hexes, pieces, money, spent)
        beside = (self._at[h] for h in neighbours(target) if self.owner(h) == home.owner)
        joined = list({held.first: held for held in beside if held is not home}.values())
        grown = conquest.enlarged(victor, target, piece, joined)
        return self._with([home, loser, *joined], [grown, *conquest.remnants(loser, target)])

    def _next_turn(self) -> Self:
        weary = [held for held in self.holdings[self.player] if held.spent]
        state = self._with(weary, [Territory(t.owner, t.hexes, t.pieces, t.money) for t in weary])
        while True:
            player = (state.player + 1) % state.players
            state = replace(state, player=player, round=state.round + (player == 0))
            if state.over:
                return state
            if state.round > 1:
                hand = state.holdings[player]
                state = state._with(hand, [upkeep.paid(state.forecast(held)) for held in hand])
            if player in state.alive:
                return state

    def _with(self, old: Sequence[Territory], new: Sequence[Territory]) -> Self:
        """The rest are shared with this position, along with all that they have worked out."""
        at, holdings, gone = self._at.copy(), list(self.holdings), set(map(id, old))
        for held in new:
            at.update(dict.fromkeys(held.hexes, held))
        for owner in {held.owner for held in (*old, *new)}:
            hand = [held for held in holdings[owner] if id(held) not in gone]
            hand += (held for held in new if held.owner == owner)
            holdings[owner] = tuple(sorted(hand, key=lambda held: held.first))
        return replace(self, holdings=tuple(holdings), _at=at)

    @cached_property
    def _moves(self) -> tuple[Order, ...]:
        return () if self.over else tuple(orders.legal(self))

    @cached_property
    def _saplings(self) -> dict[Hex, str]:
        return upkeep.saplings((held for hand in self.holdings for held in hand), self._at)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), tuple(vars(self)[name] for name in self.__dataclass_fields__)

    def _diagram(self, lit: Collection[Any]) -> str:
        rows = enumerate(str(self).split("/"))
        return "\n".join(" " * (r % 2) + row.strip() for r, row in rows)

    def __str__(self) -> str:
        return notation.write(self.width, self.height, self._at)

    def arguments(self) -> dict[str, Any]:
        """What `parse` needs, beside the text, to make this position again."""
        return {
            "money": {held.capital: held.money for held in self.territories()},
            "player": self.player,
            "spent": sorted(h for held in self.holdings[self.player] for h in held.spent),
            "round": self.round,
            "max_rounds": self.max_rounds,
            "players": self.players,
        }

    def __repr__(self) -> str:
        usual = {"player": 0, "spent": [], "round": 2, "max_rounds": 200}
        usual["money"] = {held.capital: STARTING_MONEY for held in self.territories()}
        usual["players"] = max([1, *(p for p, hand in enumerate(self.holdings) if hand)]) + 1
        odd = (f", {name}={v}" for name, v in self.arguments().items() if v != usual[name])
        return f"Islands.parse({str(self)!r}{''.join(odd)})"

    def summary(self) -> str:
        """The `repr` of a small position, or a line about a whole map."""
        if self.width * self.height < maps.LEAST**2:
            return repr(self)
        land = ", ".join(map("{} {}".format, LETTERS, self.areas()))
        turn = "over" if self.over else f"round {self.round}, {LETTERS[self.player]} to move"
        return f"Islands {self.width}×{self.height}, {turn}: {land}"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(self.summary())


def _funded(
    dealt: Sequence[Territory], money: int | Mapping[Hex, int], spent: frozenset[Hex]
) -> list[Territory]:
    capitals = dict.fromkeys((held.capital for held in dealt if held.capital), STARTING_MONEY)
    sums = money if isinstance(money, Mapping) else dict.fromkeys(capitals, money)
    for place, amount in sums.items():
        if place not in capitals:
            raise ValueError(f"money is kept in a capital, and there is none on {place!r:.30}")
        capitals[place] = whole_number("money", amount, 0, MOST_MONEY)
    return [
        Territory(
            t.owner, t.hexes, t.pieces, capitals[t.capital] if t.capital else 0, spent & t.hexes
        )
        for t in dealt
    ]
