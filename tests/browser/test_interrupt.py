import pytest
from playwright.sync_api import expect

from tests.browser.lab import KERNEL, READY, control, target

STUCK_ONCE = """
turns = []
def stuck_once(state, rng):
    turns.append(state)
    while len(turns) == 1:
        pass
    return 8
play(stuck_once)
"""


def press_stop(lab):
    lab.page.locator('[data-command="notebook:interrupt-kernel"]').click()


@pytest.mark.parametrize("cell_running", [False, True])
def test_the_stop_button_stops_the_thinking_and_the_game_can_go_on(lab, cell_running):
    board = lab.run(STUCK_ONCE)
    target(board, 0).click()
    expect(board).to_have_attribute("data-busy", "True")
    lab.page.wait_for_function(READY)
    if cell_running:
        lab.page.evaluate(f"""() => new Promise(started => {{
            const code = "import time; print(flush=True); time.sleep(600)";
            const running = {KERNEL}.requestExecute({{code}});
            running.onIOPub = message => message.content.text && started();
        }})""")
    press_stop(lab)
    expect(board.locator(".ub-status")).to_have_text("You stopped the thinking.")
    expect(board).to_have_attribute("data-busy", "False")
    control(board, "resume").click()
    expect(board).to_have_attribute("data-position", "X../.../..O")
    expect(control(board, "resume")).to_have_count(0)
