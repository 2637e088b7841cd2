from course.material import checkout
from tests.bare_python import run

SHOWN = {
    "check(centre_first)": "text/html",
    "check(my_winner)": "text/html",
    "hint(centre_first)": "text/html",
    f"progress({str(checkout())!r})": "text/html",
    "show(TicTacToe())": "image/svg+xml",
    "course_map()": "image/svg+xml",
    "plot_bars({'one': 1}, 'size')": "image/svg+xml",
    "plot_curves({'one': [1, 2]}, 'x', 'y')": "image/svg+xml",
    "plot_histograms({'one': [1, 2]}, 'x')": "image/svg+xml",
    "plot_matches(games)": "image/svg+xml",
    "plot_crosstable(games)": "image/svg+xml",
    "play()": "widget",
    "play('connect4')": "widget",
    "play('battleship')": "widget",
    "play('islands')": "widget",
    "explore(minimax, TicTacToe().play(0).play(1).play(2).play(3))": "widget",
    "replay([0, 4, 8])": "widget",
}


def test_everything_shows_with_no_threads_and_no_matplotlib():
    printed = run(f"""
        from course.arena import match
        from course.games import TicTacToe
        from course.players import get
        from course.search import minimax
        from course.ui import *

        def centre_first(state, rng):
            while True: pass

        def my_winner(board):
            return None

        games = match(get("tictactoe", "rules"), get("tictactoe", "random"), games=4)
        for call in {[*SHOWN]!r}:
            thing = eval(call)
            if hasattr(thing, "_repr_html_"):
                print("text/html" if "ub-headline" in thing._repr_html_() else "")
            else:
                data, _ = thing._repr_mimebundle_()
                print(*sorted(data.keys() - {{"text/plain"}}))
        print(check(centre_first).verdict.finding.message)
    """)
    widget = "application/vnd.jupyter.widget-view+json image/svg+xml"
    assert printed[:-1] == [widget if kind == "widget" else kind for kind in SHOWN.values()]
    assert "still running" in printed[-1]


def test_nothing_heavy_is_loaded_until_it_is_needed():
    code = """
        import sys
        from course import check
        def centre_first(state, rng):
            return 4 if 4 in state.moves() else state.moves()[0]
        assert check(centre_first)
        print(*sys.modules)
        from course.ui import *
        play(), plot_bars({"one": 1}, "size")
        print(*sys.modules)
    """
    after_a_check, after_a_board = (set(line.split()) for line in run(code, lacking=""))
    assert not {"anywidget", "course.checks.islands", "course.submissions"} & after_a_check
    assert not {"matplotlib", "PIL", "jinja2"} & after_a_board
