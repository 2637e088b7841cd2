from pathlib import Path
from typing import Annotated

import typer


def run(notebook: Annotated[Path, typer.Argument(help="A notebook, or a .py file.")]) -> None:
    """Run a set's checks on a notebook. It runs the notebook's code, so use it on your own."""
    from course.checks import check_notebook

    report = check_notebook(notebook)
    print(f"Checking {report.name}\n")
    for problem in report.problems:
        print(f"{problem}\n")
    for verdict in report.verdicts:
        print(f"{verdict}\n")
    passed = sum(verdict.passed for verdict in report.verdicts)
    marks = sum(verdict.marks for verdict in report.verdicts)
    points = sum(verdict.points for verdict in report.verdicts)
    score = f": {marks:g} of {points:g} points" if points else ""
    print(f"{passed} of {len(report.verdicts)} exercises passed{score}.")
    raise typer.Exit(0 if report.passed else 1)
