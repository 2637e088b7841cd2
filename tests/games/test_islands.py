import pickle
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from course.games import IllegalMove, Islands, State
from course.games.islands import (
    END,
    PRICES,
    SIZES,
    STRENGTH,
    WAGES,
    Buy,
    Go,
    distance,
    maps,
    neighbours,
    regions,
)
from course.games.islands.hexes import without
from course.players.islands import PLAYERS

parse = Islands.parse
hexes = st.tuples(st.integers(0, 7), st.integers(0, 7))


@given(hexes, hexes)
def test_distance_counts_steps_between_neighbours(start, end):
    assert all(start in neighbours(other) for other in neighbours(start))
    reached, steps = {start}, 0
    while end not in reached:
        reached, steps = reached | {h for place in reached for h in neighbours(place)}, steps + 1
    assert distance(start, end) == steps


@given(st.sets(hexes, min_size=30))
def test_the_short_cut_for_a_loss_agrees_with_flood_fill(land):
    region = max(regions(land), key=len)
    assert all(without(region, place) == regions(region - {place}) for place in region)


@pytest.mark.parametrize(("size", "players"), [*product(SIZES, (2, 8)), ((8, 8), 8), ((60, 8), 3)])
def test_a_map_is_one_fairly_dealt_continent(size, players):
    state = Islands.generate(size, players, seed=1)
    assert isinstance(state, State)
    assert (state.width, state.height) == SIZES.get(size, size)
    assert len(regions(state.land)) == 1
    assert 0.5 <= len(state.land) / (state.width * state.height) <= 0.8
    assert min(map(len, regions(set(maps.grid(state.width, state.height)) - state.land))) > 1
    assert max(state.areas()) - min(state.areas()) <= 1
    assert state.alive == tuple(range(players))
    assert {held.money for held in state.territories()} == {10}
    assert (
        state == Islands.generate(size, players, seed=1) != Islands.generate(size, players, seed=2)
    )


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Islands.generate("huge"), "size is small"),
        (lambda: Islands.generate((9000, 9000)), "width"),
        (lambda: Islands.generate(players=9), "players"),
        (lambda: Islands.generate(max_rounds=0), "max_rounds"),
        (lambda: parse("A$ A$ B."), "capital on"),
        (lambda: parse("A. Z."), "'Z.'"),
        (lambda: parse("A$ A. B.", {(0, 1): 5}), "none on"),
        (lambda: parse("A$ A. B.", -1), "money"),
        (lambda: parse("A$ A. B1", spent=[(0, 2)]), "spent"),
        (lambda: parse("A. " * 61), "up to 60"),
        (lambda: Islands.dealt({(0, 0): 8}), "from 0 to 7"),
    ],
)
def test_bad_input_names_its_cause(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        (Go((0, 1), (0, 3)), "a capital guards"),
        (Go((0, 1), (1, 4)), "does not touch"),
        (Go((0, 1), (1, 0)), "the sea"),
        (Go((0, 1), (0, 0)), "capital is in the way"),
        (Go((0, 1), (0, 2)), "stronger than a baron"),
        (Go((0, 2), (1, 3)), "a baron guards"),
        (Go((0, 0), (0, 1)), "no unit"),
        (Go((1, 3), (1, 2)), "not A's land"),
        (Buy((0, 0), "spearman", (1, 1)), "costs 20"),
        (Buy((0, 0), "castle", (0, 1)), "empty hex"),
        (Buy((0, 0), "pine", (1, 1)), "not for sale"),
        (Buy((0, 1), "peasant", (1, 1)), "no capital"),
        (((0, 1), "x"), "a hex is"),
        (3, "a move is"),
    ],
)
def test_an_illegal_move_says_why(move, reason):
    state = parse("A$ A1 A4 B. B$ B. / ~~ A. A. ~~ B. B. / ~~ ~~ ~~ ~~ ~~ ~~", 15)
    if "baron guards" in reason or "not A" in reason:
        state = parse("A$ A1 A4 B. B$ B. / ~~ A. A. B4 B. B.", 15)
    with pytest.raises(IllegalMove, match=reason):
        state.play(move)


def test_a_unit_strolls_freely_but_captures_or_fells_once():
    state = parse("A$ A1 A. A^ B. B. B. B$").play(Go((0, 1), (0, 2))).play(((0, 2), (0, 1)))
    for target in (0, 3), (0, 4):
        after = state.play(Go((0, 1), target))
        with pytest.raises(IllegalMove, match="had its go"):
            after.play(Go(target, (0, 1)))
        assert after.play(Buy((0, 0), "peasant", target)).at(target).ready == {}
    assert state.play(Buy((0, 0), "peasant", (0, 1))).at((0, 1)).ready == {(0, 1): 2}


def test_joined_territories_pool_their_money_in_the_larger_capital():
    state = parse("A$ A1 B. A. A$ A. B$ B.", {(0, 0): 3, (0, 4): 4}).play(Go((0, 1), (0, 2)))
    assert (str(state), state.at((0, 0)).money) == ("A. A. A1 A. A$ A. B$ B.", 7)


def test_a_cut_leaves_the_money_with_the_capital_and_starves_the_rest():
    state = parse("B$ B. B. B. B. B2 / ~~ A1 A$ ~~ ~~ ~~", 30).play(Go((1, 1), (0, 2)))
    assert [held.money for held in state.territories(1)] == [30, 0]
    assert state.starving(1) == [state.at((0, 5))]
    state = state.play(END)
    assert (state.piece((0, 5)), state.at((0, 0)).money, state.at((0, 5)).money) == ("grave", 32, 0)
    assert state.play(END).play(END).piece((0, 5)) == "palm"


def test_a_captured_capital_takes_its_money_with_it():
    state = parse("A$ A2 B$ B1 B. B^", 50).play(Go((0, 1), (0, 2)))
    assert (state.at((0, 3)).capital, state.at((0, 3)).money) == ((0, 4), 0)


def test_a_unit_on_a_lone_hex_starves_even_if_its_owner_is_out():
    assert parse("A$ A. B1 C$ C.").play(END).piece((0, 2)) == "grave"
    assert parse("A$ A. B1 C$ C.").play(END).player == 2


def test_pines_need_two_and_palms_need_the_coast():
    text = "B$ B. B. B. B. B* / B. B^ B^ B. B. B. / B. B. B. B. B. B. / B. B. B. B. A$ A."
    assert str(parse(text).play(END)).split(" / ")[:3] == [
        "B$ B. B^ B. B* B*",
        "B. B^ B^ B. B. B*",
        "B. B. B^ B. B. B.",
    ]


def test_round_one_has_no_pay_day_and_the_last_goes_to_most_land():
    state = parse("A$ A. B$ B. B.", round=1, max_rounds=2).play(END)
    assert state.at((0, 2)).money == 10
    state = state.play(END).play(END)
    assert (state.at((0, 2)).money, state.winner()) == (13, None)
    assert (state.play(END).winner(), state.play(END).moves()) == (1, ())
    assert parse("A$ A. B$ B.", round=3, max_rounds=2).winner() is None
    assert parse("A$ A2 B$ B. ~~ B. ~~ B.").play(Go((0, 1), (0, 2))).winner() == 0


def test_a_position_is_an_immutable_value():
    state = parse("A$ A1 A. B$ B.")
    assert {state, state.play(Go((0, 1), (0, 2))).play(Go((0, 2), (0, 1)))} == {state}
    assert state not in (parse(str(state), 9), parse(str(state), round=3))
    assert eval(repr(after := state.play(Buy((0, 0), "peasant", (0, 2))))) == after
    with pytest.raises(AttributeError):
        state.at((0, 0)).money = 99
    with pytest.raises(TypeError):
        state.at((0, 0)).pieces[0, 2] = "baron"


def treasuries(state):
    return sum(held.money for held in state.territories())


def defence(state, place):
    near = [h for h in (place, *neighbours(place)) if state.owner(h) == state.owner(place)]
    return max(STRENGTH.get(state.piece(h), 0) for h in near)


def check_the_map(state):
    for player, hand in enumerate(state.holdings):
        assert [t.hexes for t in hand] == regions(h for h in state.land if state.owner(h) == player)
        for held in hand:
            assert [*held.pieces.values()].count("capital") == (len(held.hexes) > 1)
            assert held.money >= 0 if held.capital else held.money == 0
            assert held.spent <= held.units.keys() <= held.pieces.keys() <= held.hexes


def check_the_accounts(before, move, after):
    if move == END:
        if after.round == before.round == 1 or after.over:
            assert treasuries(after) == treasuries(before)
        else:
            for held in after.territories(after.player):
                was = before.at(held.capital)
                assert held.money == max(0, was.money + held.income - was.wages)
                assert held.wages == was.wages * (was.money + held.income >= was.wages)
        return
    lost, victim = PRICES[move.piece] if isinstance(move, Buy) else 0, before.at(move.target)
    if victim.owner != before.player:
        assert STRENGTH[after.piece(move.target)] > defence(before, move.target)
        fell = victim.capital and after.at(victim.capital).capital != victim.capital
        lost += victim.money if fell or victim.capital == move.target else 0
    assert treasuries(after) == treasuries(before) - lost


@settings(max_examples=14)
@given(st.integers(0, 10**6), st.integers(2, 8))
def test_the_invariants_hold_through_whole_games(seed, players):
    state, rng = Islands.generate((10, 8), players, seed, max_rounds=14), Random(seed)
    movers = [rng.choice([*PLAYERS.values()]) for _ in range(players)]
    while moves := state.moves():
        move = rng.choice(moves) if rng.random() < 0.2 else movers[state.player](state, rng)
        assert move in moves
        before, state = state, state.play(move)
        check_the_map(state)
        check_the_accounts(before, move, state)
        if move == END:
            again = parse(str(state), **state.arguments())
            assert again == state == pickle.loads(pickle.dumps(state))
            assert again.moves() == state.moves()
    assert state.over


@settings(max_examples=12)
@given(st.integers(0, 10**6), st.integers(0, 60))
def test_the_moves_offered_are_exactly_the_legal_ones(seed, plies):
    state, rng = Islands.generate((8, 8), 2, seed), Random(seed)
    for _ in range(plies):
        if not (after := state.play(PLAYERS["greedy"](state, rng))).over:
            state = after
    mine = [h for h in state.land if state.owner(h) == state.player]
    orders = [Go(h, to) for h in mine if state.piece(h) in WAGES for to in maps.grid(8, 8)]
    capitals = [held.capital for held in state.territories()]
    orders += [Buy(*parts) for parts in product(capitals, PRICES, maps.grid(8, 8))]
    legal = {END}
    for order in orders:
        try:
            state.play(order)
        except IllegalMove:
            continue
        legal.add(order)
    assert (legal, len(legal)) == ({*state.moves()}, len(state.moves()))
