"""Boards, pictures, plots and feedback: everything that a lesson puts on the screen."""

from course.ui.board import Board
from course.ui.explorer import explore
from course.ui.feedback import check, hint
from course.ui.figures import show, show_game, show_scores, show_tree
from course.ui.games import play
from course.ui.plots import plot_bars, plot_crosstable, plot_curves, plot_histograms, plot_matches
from course.ui.record import progress
from course.ui.route import course_map
from course.ui.stepper import replay

__all__ = [
    "Board",
    "check",
    "course_map",
    "explore",
    "hint",
    "play",
    "plot_bars",
    "plot_crosstable",
    "plot_curves",
    "plot_histograms",
    "plot_matches",
    "progress",
    "replay",
    "show",
    "show_game",
    "show_scores",
    "show_tree",
]
