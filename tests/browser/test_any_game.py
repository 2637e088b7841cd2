"""Games that are defined in a cell or a file, with real clicks and keys."""

from pathlib import Path

from playwright.sync_api import expect

from tests.browser.lab import OVERFLOWING, PARTS, Lab, control, square, target
from tests.browser.test_demos import demos
from tests.games import small_games
from tests.release.test_adding_a_game import DEMO, GAME


def test_a_game_from_a_cell_has_a_button_for_each_move(lab):
    panel = lab.run(Path(small_games.__file__).read_text(), 'play(Again(), "alphabeta")')
    control(panel, "move-2").click()
    expect(panel).to_contain_text("You chose 2. Your turn")
    control(panel, "move-2").press("Enter")
    expect(control(panel, "move-2")).to_have_count(0)
    control(panel, "move-1").press("Space")
    expect(panel).to_contain_text("You win!")


def test_a_game_with_dice_from_a_file_on_the_projector(browser, tmp_path):
    (tmp_path / "ladder.py").write_bytes(GAME)
    with demos(tmp_path, *DEMO[1:]) as server:
        window = Lab(browser, server, height=720)
        window.page.goto(server.url)
        window.page.get_by_text("Class against computer").click()
        panel = window.page.locator(".ub-panel")
        square(panel, "step").click()
        expect(target(panel, "step")).to_have_attribute(
            "aria-label", "Move step, row 1, column 3: empty"
        )
        control(panel, "move-leap").click()
        expect(panel).to_contain_text("Chance gave")
        assert window.page.evaluate(OVERFLOWING, PARTS) == []
        expect(panel.locator(".ub-problem")).to_be_empty()
        window.context.close()
