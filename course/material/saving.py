"""Saving notebooks so that their boards still show when there is no kernel behind them."""

from typing import Any

from course.ui.drawing.still import PNG, SVG
from course.ui.drawing.svg import IMAGE_START

WIDGET = "application/vnd.jupyter.widget-view+json"


def keep_pictures(notebook: dict[str, Any]) -> None:
    """Take each live board out of the outputs, leaving the picture that came with it.

    Saved as it stands, a widget reopens as "model not found". Other people's widgets, which
    bring no picture, are left alone. A figure of ours keeps only its PNG, and not two copies.
    """
    for cell in notebook.get("cells", []):
        for output in list(cell.get("outputs", [])):
            data = output.get("data", {})
            if PNG in data and "".join(data.get(SVG, "")).startswith(IMAGE_START):
                del data[SVG]
            if WIDGET in data and PNG in data:
                del data[WIDGET]
            elif list(data) == [WIDGET]:  # a progress bar
                cell["outputs"].remove(output)


def before_save(model: dict[str, Any], **_: object) -> None:
    """The hook that `course lab` gives to Jupyter."""
    if model.get("type") == "notebook" and isinstance(model.get("content"), dict):
        keep_pictures(model["content"])
