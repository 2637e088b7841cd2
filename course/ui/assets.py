"""The scripts and style sheets in `static/`."""

from pathlib import Path


def static(name: str) -> str:
    return (Path(__file__).with_name("static") / name).read_text(encoding="utf-8")
