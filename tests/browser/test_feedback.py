from playwright.sync_api import expect

from tests.browser.lab import control, target

OWN_SEARCH = """
def mine(state):
    return max((-mine(state.play(m)) for m in state.moves()), default=payoff(state))
explore(mine, TicTacToe.parse("XOX/OOX/..."))
"""


def test_stepping_through_a_learners_own_search(lab):
    explorer = lab.run(OWN_SEARCH)
    status = explorer.get_by_role("status")
    control(explorer, "step").click()
    expect(status).to_contain_text("X tries square 6")
    control(explorer, "finish").click()
    expect(status).to_contain_text("with O to move, returns +1")
    control(explorer, "end").click()
    expect(status).to_contain_text("with X to move, returns +1")
    target(explorer, 1).click()
    expect(explorer).to_have_attribute("data-step", "1")
    control(explorer, "slider").locator("input").fill("14")
    control(explorer, "run").click()
    expect(explorer).to_have_attribute("data-step", explorer.get_attribute("data-last"))


def test_a_wrong_player_gets_a_drawing_a_diagnosis_and_the_game_that_beats_it(lab):
    game = lab.run(
        "def fork_proof(state, rng):\n    return state.moves()[0]\ncheck(fork_proof)",
        "hint(fork_proof)\nprint('and more')",
    )
    cards = lab.page.locator(".ub-feedback")
    expect(cards).to_have_count(2)
    expect(cards.first).to_contain_text("Likely mistake")
    expect(cards.first.locator("svg")).to_be_visible()
    expect(cards.last).to_contain_text("hint 1 of 3")
    control(game, "end").click()
    expect(game.get_by_role("status")).to_contain_text("has won")


def test_a_check_comes_back_from_an_endless_loop_in_a_bare_except(lab):
    stubborn = "while True:\n        try:\n            while True: pass\n        except: pass"
    lab.run(
        f"def count_games(state):\n    {stubborn}\ncheck(count_games)", "print('still', 'here')"
    )
    expect(lab.page.locator(".ub-feedback")).to_contain_text("still running")
    expect(lab.page.get_by_text("still here")).to_be_visible()
