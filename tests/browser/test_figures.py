import io
import json

from PIL import Image
from playwright.sync_api import expect


def paper(figure):
    """The colour on the screen, just inside the figure's top edge."""
    image = Image.open(io.BytesIO(figure.screenshot())).convert("RGB")
    return "#{:02x}{:02x}{:02x}".format(*image.getpixel((image.width // 2, 4)))


def test_figures_follow_the_theme_and_are_saved_as_png(lab):
    lab.run("show(TicTacToe())", "plot_bars({'one': 1, 'two': 2}, 'size')")
    figures = lab.page.locator(".jp-OutputArea img")
    expect(figures).to_have_count(2)
    assert [*map(paper, figures.all())] == ["#ffffff", "#ffffff"]
    lab.theme("Dark")
    in_the_dark = [*map(paper, figures.all())]
    lab.theme("Light")
    assert in_the_dark == ["#16191d", "#16191d"]
    lab.command("docmanager:save")
    saved = json.loads((lab.server.folder / lab.name).read_text(encoding="utf-8"))
    for cell in saved["cells"]:
        assert set(cell["outputs"][0]["data"]) == {"image/png", "text/plain"}
