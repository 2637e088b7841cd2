"""The matchboxes and the L game, on one core.

python benchmarks/learning.py
"""

from time import process_time

from course.arena import match
from course.games import LGame
from course.players import get
from course.players.matchboxes import Matchboxes
from course.search import retrograde

GAMES = 50_000


def main() -> None:
    start = process_time()
    solved = retrograde(LGame())
    print(f"the L game from cold: {len(solved):,} positions in {process_time() - start:.1f} s")

    random, start = get("tictactoe", "random"), process_time()
    Matchboxes().train(random, GAMES)
    training, start = GAMES / (process_time() - start), process_time()
    match(random, random, GAMES // 5, progress=False)
    playing = GAMES // 5 / (process_time() - start)
    print(f"MENACE trains {training:,.0f} games/s, {training / playing:.1f} times a random match's")

    print(match(get("tictactoe", "menace"), random, 10_000, side=0, seed=1))
    print(
        match(get("lgame", "matchbox"), random, 2000, start=LGame(), side=0, seed=1, max_plies=200)
    )


if __name__ == "__main__":
    main()
