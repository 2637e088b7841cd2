from playwright.sync_api import expect

from course.games import Connect4
from tests.browser.lab import control, square, target


def position(board):
    return Connect4.parse(board.get_attribute("data-position"))


def drop(board, column):
    before = board.get_attribute("data-position")
    square(board, column).click()
    expect(board).not_to_have_attribute("data-position", before)
    expect(board).not_to_have_attribute("data-turn", "computer")


def test_a_game_against_perfect_is_lost_and_the_board_says_how(lab):
    board = lab.run('play("perfect", "connect4", side="O")')
    expect(board).to_have_attribute("data-method", "book")
    assert board.locator(".ub-drop").evaluate("e => getComputedStyle(e).animationName") == "ub-drop"
    methods = set()
    while (state := position(board)).moves():
        blocks = [m for m in state.moves() if state.landing(m) in state.threats(0)]
        drop(board, min(blocks or state.moves(), key=lambda column: abs(column - 3)))
        methods.add(board.get_attribute("data-method"))
    expect(board.get_by_role("status")).to_contain_text("perfect wins!")
    assert (state.winner(), methods) == (0, {"book", "solved"})

    control(board, "undo").click()
    expect(board).to_have_attribute("data-turn", "human")
    control(board, "thoughts").locator("select").select_option("exact scores")
    expect(board.locator(".ub-pane text", has_text="−")).to_have_count(len(position(board).moves()))


def test_the_page_answers_while_the_solver_works_and_the_size_can_change(lab):
    board = lab.run('play("human", "connect4", thoughts="exact scores")')
    expect(board).to_have_attribute("data-busy", "True")
    control(board, "thoughts").locator("select").select_option("square values")
    control(board, "variant").locator("select").select_option("7×7")
    expect(board.locator(".ub-pane text", has_text="−3")).to_have_count(2)
    target(board, 0).focus()
    for key in ("ArrowRight", "Enter"):
        lab.page.keyboard.press(key)
    expect(board).to_have_attribute("data-position", str(Connect4(7, 7).play(1)))
