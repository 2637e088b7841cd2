from pathlib import Path
from typing import Annotated

import typer


def run(out: Annotated[Path, typer.Option(metavar="DIR", help="Where the pages go.")]) -> None:
    """Write the lessons and the blank exercises as web pages that work offline."""
    from course.material.site import build

    print(f"Wrote {build(out)} pages. Open {out / 'index.html'}.")
