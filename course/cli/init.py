from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from course.material.workspace import install

Folder = Annotated[Path, typer.Argument(metavar="DIR", help="Where your own copy goes.")]


def run(folder: Folder) -> None:
    """Copy the lessons and exercises to DIR. A file that you have edited is never overwritten."""
    changes = install(folder)
    for change in changes:
        if change.action == "kept":
            newer = f" A newer version is in {change.see}." if change.see else ""
            print(f"Kept {change.name}, which you have edited.{newer}")
        elif change.action == "updated":
            backup = f" The copy that you ran is in {change.see}." if change.see else ""
            print(f"Updated {change.name}, which you had not edited.{backup}")
    counts = Counter(change.action for change in changes)
    summary = ", ".join(f"{count} {action}" for action, count in counts.items())
    print(f"Your course is in {folder.resolve()} ({summary}).")
