"""Set 04's exercises on bare trees: nested lists of scores, with MAX to move at the top."""

from collections.abc import Callable, Iterator
from itertools import count, product
from math import inf
from random import Random
from typing import Any

from course.checks.exam import Case, Exam, Failed, Harness
from course.checks.exhibits import Exhibit, Tree
from course.checks.mistakes import Mistake, Result, ends_in, first_wrong, like, only
from course.checks.tictactoe import probes
from course.checks.verdicts import Finding
from course.sandbox import Outcome

MOST_LEAVES_DRAWN = 20
PRUNABLE = [[5, 6, 7], [1, 2, 3], [6, 4, 8]]
"""Its middle branch can be cut short whether the search goes from the left or from the right."""


def _leaves(tree: Any) -> list[Any]:
    return [leaf for child in tree for leaf in _leaves(child)] if isinstance(tree, list) else [tree]


def _mapped(tree: Any, change: Callable[[Any], Any]) -> Any:
    return [_mapped(child, change) for child in tree] if isinstance(tree, list) else change(tree)


def _value(tree: Any, mine: Any = max, theirs: Any = min) -> Any:
    """Minimax. A leaf of None is passed over, and so is a branch that holds nothing else."""
    if not isinstance(tree, list):
        return tree
    below = [v for child in tree if (v := _value(child, theirs, mine)) is not None]
    return mine(below, default=None)


def _bounds(tree: Any, low: float = 0, high: float = 9, *players: Any) -> tuple[Any, ...]:
    def filled(guess: float) -> Any:
        return _mapped(tree, lambda leaf: guess if leaf is None else leaf)

    return tuple(_value(filled(guess), *players) for guess in (low, high))


def _ragged(rng: Random, depth: int, leaf: Callable[[], Any], top: bool = True) -> Any:
    if depth == 0 or (not top and rng.random() < 0.2):
        return leaf()
    return [_ragged(rng, depth - 1, leaf, False) for _ in range(rng.randint(1 + top, 3))]


def _even(rng: Random, width: int, depth: int) -> Any:
    if depth == 0:
        return rng.randint(-999, 999)
    return [_even(rng, width, depth - 1) for _ in range(width)]


def _by_size(trees: list[Any]) -> list[Case]:
    return [(tree,) for tree in sorted(trees, key=lambda tree: len(_leaves(tree)))]


def _draw(tree: Any, caption: str = "", skipped: tuple[int, ...] = ()) -> tuple[Exhibit, ...]:
    return (Tree(tree, caption, skipped),) if len(_leaves(tree)) <= MOST_LEAVES_DRAWN else ()


def check_value_range(exam: Exam) -> None:
    def random_trees(rng: Random) -> list[Any]:
        def leaf() -> int | None:
            return None if rng.random() < 0.3 else rng.randint(0, 9)

        return [_ragged(rng, depth, leaf) for depth in (2, 3, 4) for _ in range(100)]

    def visible() -> list[Any]:
        fours = product((2, 5, 7, None), repeat=4)
        pairs = [[[a, b], [c, d]] for a, b, c, d in fours]
        return [[3, 6], [4, None], [0, None], [None, None], *pairs, *random_trees(Random(0))]

    def explain(tree: Any) -> str:
        low, high = _bounds(tree)
        return (
            f"If the unknown leaves turn out as badly as they can for MAX, this tree is worth "
            f"{low}. If they turn out as well as they can, it is worth {high}. The answer is "
            f"`({low}, {high})`."
        )

    exam.compare(
        _by_size(exam.cases(visible, random_trees)),
        _bounds,
        explain,
        [
            Mistake(
                "max and min swapped",
                "You have MIN choosing at the top. MAX moves first.",
                like(lambda tree: _bounds(tree, 0, 9, min, max)),
            ),
            Mistake(
                "turns do not alternate",
                "You take the maximum at every level. MIN chooses at every second one.",
                like(lambda tree: _bounds(tree, 0, 9, max, max)),
            ),
            Mistake(
                "unknown leaves passed over",
                "You leave the unknown leaves out. Each could be anything from 0 to 9, which is "
                "what widens the range.",
                only(lambda r: _value(*r.case) is None or r.value == [_value(*r.case)] * 2),
            ),
            Mistake(
                "zero taken for unknown",
                "You treat a leaf of 0 as unknown. `if not tree` is true of both: test "
                "`tree is None`.",
                like(lambda tree: _bounds(_mapped(tree, lambda leaf: leaf or None))),
            ),
            Mistake(
                "unknown taken as infinite",
                "An unknown leaf cannot be just anything: it is from 0 to 9.",
                like(lambda tree: _bounds(tree, -inf, inf)),
            ),
            Mistake(
                "pairs compared whole",
                "The best low end and the best high end may come from different children. `max` "
                "of a list of pairs picks one pair: take the lows and the highs separately.",
                like(lambda t: _value(_mapped(t, lambda n: (0, 9) if n is None else (n, n)))),
            ),
        ],
        Harness(draw=_draw),
    )


def _seen(outcome: Outcome) -> set[int]:
    seen = outcome.notes.get("seen")
    return {n for n in seen if isinstance(n, int)} if isinstance(seen, list) else set()


def _proved(tree: Any, outcome: Outcome) -> bool:
    """True if the leaves looked at fix the value, whatever the others hold."""
    seen, number = _seen(outcome), count()
    low, high = _bounds(_mapped(tree, lambda n: n if next(number) in seen else None), -inf, inf)
    return bool(low == high)


def _with_names(tree: Any) -> str:
    """Leaves named by their own scores, which `int` can turn over."""
    return f"{_mapped(tree, str)}, int"


def check_prune_tree(exam: Exam) -> None:
    def small(rng: Random) -> list[Any]:
        def leaf() -> int:
            return rng.randint(-9, 9)

        return [_ragged(rng, depth, leaf) for depth in (1, 2, 3, 4) for _ in range(100)]

    def explain(result: Result) -> Finding:
        (tree,), outcome = result.case, result.outcome
        skipped = tuple(sorted(set(range(len(_leaves(tree)))) - _seen(outcome)))
        exhibits = _draw(tree, "you never looked at the faded leaves" if skipped else "", skipped)
        if outcome.value != _value(tree):
            message = f"This tree is worth `{_value(tree)}`. You returned `{outcome.shown}`."
        else:
            message = (
                "Your value is right only by luck: had the leaves that you skipped held other "
                "scores, it would have been different."
            )
        return Finding(message, exhibits)

    calling = Harness(probes.looking, _draw, _with_names)
    mistakes = [
        Mistake(
            "max and min swapped",
            "You have MIN choosing at the top. MAX moves first.",
            like(lambda tree: _value(tree, min, max)),
        ),
        Mistake(
            "best starts at zero",
            "Scores can be negative. Start MAX's best at `-inf` and MIN's at `inf`.",
            lambda results: (
                first_wrong(results).value == 0 and _value(*first_wrong(results).case) < 0
            ),
        ),
        Mistake(
            "scores negated",
            "You negate scores as the lesson's search does, but here every leaf is MAX's score, "
            "whoever is to move. Let MAX take the largest and MIN the smallest, with no negating.",
            lambda results: first_wrong(results).value == -min(_leaves(*first_wrong(results).case)),
        ),
        Mistake(
            "prunes too much",
            "You skip leaves that could still matter. Stop only when `alpha >= beta`, with MAX "
            "raising only `alpha` and MIN lowering only `beta`.",
            lambda results: any(
                not r.right and not r.outcome.fault and not _proved(r.case[0], r.outcome)
                for r in results
            ),
        ),
        Mistake(
            "leaf not looked at",
            "A leaf is only a name, such as 'leaf 3'. `look(leaf)` gives its score.",
            ends_in("TypeError", "str"),
        ),
    ]

    def correct(case: Case, outcome: Outcome) -> bool:
        return outcome.value == _value(*case) and _proved(case[0], outcome)

    def large(rng: Random) -> list[Any]:
        return [_even(rng, 6, 4) for _ in range(8)]

    trees = _by_size([*exam.cases(lambda: small(Random(0)), small), PRUNABLE])
    results = exam.test(trees, correct, explain, mistakes, calling)
    forest = _by_size(exam.cases(lambda: large(Random(0)), large))
    big = exam.test(forest, correct, explain, mistakes, calling)

    exam.share = 1 / 3
    share = sum(len(_seen(r.outcome)) for r in big) / sum(len(_leaves(*r.case)) for r in big)
    if share > 0.5 and not exam.is_hidden:  # the budget is for the trees that a learner can see
        raise Failed(_unpruned(share, next(r for r in results if r.case[0] == PRUNABLE).outcome))
    exam.remark = f"On the large trees it looks at {share:.0%} of the leaves."


def _unpruned(share: float, on_example: Outcome) -> Finding:
    message = (
        f"Your values are right, but on the large trees you look at {share:.0%} of the leaves. "
        "The target is 50% or less."
    )
    if len(_seen(on_example)) == len(_leaves(PRUNABLE)):
        return Finding(
            f"{message} Here you look at all nine, though one leaf is enough to rule out the "
            "middle branch.",
            _draw(PRUNABLE),
            mistake="no pruning",
            advice="The search never stops early. Pass the updated `alpha` and `beta` down, "
            "and call `look` only when you reach a leaf.",
        )
    return Finding(
        message,
        mistake="prunes for one side only",
        advice="Some cut-offs happen and others do not. MAX and MIN should each narrow the "
        "window, and each stop when it closes.",
    )


def _questions_allowed(low: int, high: int) -> int:
    return (high - low).bit_length()


def check_pin_down(exam: Exam) -> None:
    def games(ranges: list[tuple[int, int]]) -> Iterator[Case]:
        for low, high in ranges:
            for secret, slack in product(range(low, high + 1), (0, 3, high - low)):
                yield secret, low, high, slack

    def hidden(rng: Random) -> Iterator[Case]:
        return games([(low := rng.randint(-90, 20), low + rng.randint(5, 120)) for _ in range(4)])

    def thrifty(case: Case, outcome: Outcome) -> bool:
        _, low, high, slack = case
        most = _questions_allowed(low, high) + 1 if slack else 3
        return outcome.value == case[0] and probes.count(outcome.notes, "asked") <= most

    def explain(result: Result) -> str:
        (secret, low, high, slack), outcome = result.case, result.outcome
        setting = f"The score was {secret}, in the range {low} to {high}."
        if outcome.value is None and probes.count(outcome.notes, "asked") > high - low:
            return f"{setting} Your function kept asking questions, and was stopped."
        if outcome.value != secret:
            return f"{setting} You returned `{outcome.shown}`."
        enough = (
            "This `search` gave the exact score as its bound, so the most allowed is 3."
            if slack == 0
            else f"The most allowed is {_questions_allowed(low, high) + 1}."
        )
        return f"{setting} You found it, with {outcome.notes.get('asked')} questions. {enough}"

    calling = Harness(
        probes.questioning,
        draw=lambda *case: (),
        arguments=lambda secret, low, high, slack: f"make_search({secret}, {slack}), {low}, {high}",
    )
    cases = exam.cases(
        lambda: games([(0, 0), (0, 1), (-1, 1), (0, 7), (-21, 21), (-50, 9)]), hidden
    )
    exam.test(
        cases,
        lambda case, outcome: bool(outcome.value == case[0]),
        explain,
        [
            Mistake(
                "question already answered",
                "The range stops shrinking. When `high` is `low + 1`, the middle rounds down to "
                "`low`, and you know that the score is at least that. Round the guess up.",
                only(lambda result: result.value is None),
            ),
            Mistake(
                "equal reply misread",
                "Your answers come out too low. A reply equal to the guess means 'at least': the "
                "test is `reply >= guess`.",
                only(lambda r: type(r.value) is int and r.value < r.case[0]),
            ),
            Mistake(
                "bound taken for the value",
                "You return what one search said, but that is only a bound. Keep asking until "
                "`low` and `high` meet.",
                lambda results: (
                    all(r.outcome.notes.get("asked") in (0, 1) for r in results)
                    and any(r.right for r in results)
                ),
            ),
        ],
        calling,
    )
    exam.share = 0.5
    exam.test(
        cases,
        thrifty,
        explain,
        [
            Mistake(
                "bounds not used",
                "You halve the range well, but treat each reply as a yes or a no. The number "
                "that comes back may be a much tighter bound than your guess.",
                only(lambda result: result.case[3] == 0),
            ),
            Mistake(
                "range not halved",
                "Some questions rule out too little. Guess in the middle of what is left.",
                only(lambda result: result.value == result.case[0]),
            ),
        ],
        calling,
    )
