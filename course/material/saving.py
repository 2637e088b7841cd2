"""Saving notebooks so that their boards still show when there is no kernel behind them."""

from typing import Any

WIDGET = "application/vnd.jupyter.widget-view+json"


def keep_pictures(notebook: dict[str, Any]) -> None:
    """Take each live board out of the outputs, leaving the picture that came with it.

    Saved as it stands, a widget reopens as "model not found". Other people's widgets, which
    bring no picture, are left alone.
    """
    for cell in notebook.get("cells", []):
        for output in list(cell.get("outputs", [])):
            data = output.get("data", {})
            if WIDGET in data and "image/png" in data:
                del data[WIDGET]
            elif list(data) == [WIDGET]:  # a progress bar
                cell["outputs"].remove(output)


def before_save(model: dict[str, Any], **_: object) -> None:
    """The hook that `course lab` gives to Jupyter."""
    if model.get("type") == "notebook" and isinstance(model.get("content"), dict):
        keep_pictures(model["content"])
