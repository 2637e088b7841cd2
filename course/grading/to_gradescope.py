"""A set as a Gradescope autograder, and the program that the autograder runs."""

import io
import json
import sys
import zipfile
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from typing import Any

import course
from course import storage
from course.grading.marking import GRADED, Marked, Task, mark
from course.grading.sets import ExerciseSet
from course.sandbox import Limits
from course.submissions import Student, Submission, archives
from course.submissions.names import Upload

LIMITS = Limits(memory=560 * 2**20, seconds=120)  # Gradescope allows 768 MB and ten minutes in all

_SETUP = """\
#!/usr/bin/env bash
# The image's own Python may be older than the course needs, so uv supplies one.
set -euo pipefail
apt-get update
apt-get install -y python3-pip
python3 -m pip install --target /autograder/uv uv
export UV_PYTHON_INSTALL_DIR=/autograder/python
/autograder/uv/bin/uv venv --python {python} /autograder/venv
/autograder/uv/bin/uv pip install --python /autograder/venv numpy=={numpy} matplotlib=={matplotlib}
"""
_RUN = """\
#!/usr/bin/env bash
set -euo pipefail
root=$(cd "$(dirname "$0")" && pwd)
[ -d "$root/source" ] || root=$(dirname "$root")
python=$root/venv/bin/python
[ -x "$python" ] || python=python3
cd "$root/source"
exec "$python" -m course.grading.to_gradescope "$root"
"""


def export(chosen: ExerciseSet, out: Path, seed: str) -> Path:
    """Write the zip to `out`, or into it if it is not the name of a zip."""
    path = out if out.suffix.lower() == ".zip" else out / f"{chosen.name}.zip"
    package, content = Path(course.__file__).parent, io.BytesIO()
    pins = {name: version(name) for name in ("numpy", "matplotlib")}
    python = f"{sys.version_info.major}.{sys.version_info.minor}"
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, script in {
            "setup.sh": _SETUP.format(python=python, **pins),
            "run_autograder": _RUN,
        }.items():
            info = zipfile.ZipInfo(name)
            info.create_system, info.external_attr = 3, 0o100755 << 16
            archive.writestr(info, script)
        archive.writestr("set.json", json.dumps({"set": asdict(chosen), "seed": seed}))
        for source in sorted(package.rglob("*.py")):
            archive.write(source, source.relative_to(package.parent).as_posix())
    storage.write_atomically(path, content.getvalue())
    return path


def _results(chosen: ExerciseSet, marked: Marked) -> dict[str, Any]:
    """Written questions are left out, to be marked in Gradescope's own rubric."""
    notes = (
        [marked.status]
        if marked.status != GRADED
        else [f"Marked {marked.file}.", *map(str, marked.problems)]
    )
    tests = []
    for exercise in chosen.exercises:
        verdict = marked.verdicts.get(exercise.name)
        if verdict is None:
            output = "This could not be marked. Please submit again, or tell your instructor."
        elif verdict.hidden:
            advice = verdict.finding.advice if verdict.finding else ""
            output = (
                f"It does less well on the hidden cases than on those that you can see. {advice}"
            )
        else:
            output = str(verdict)
        tests.append(
            {
                "name": exercise.name,
                "score": verdict.marks if verdict else 0,
                "max_score": exercise.points,
                "status": "passed" if verdict and verdict.passed else "failed",
                "output": output.strip(),
                "visibility": "visible",
            }
        )
    formats = {"output_format": "text", "test_output_format": "text", "test_name_format": "text"}
    return {"output": "\n".join(notes), "tests": tests, "stdout_visibility": "hidden", **formats}


def main(root: Path) -> None:
    settings = json.loads((root / "source/set.json").read_bytes())
    chosen, student = ExerciseSet(**settings["set"]), Student("student")
    uploads = [Upload(student, entry) for entry in archives.in_folder(root / "submission")]
    marked = mark(
        Task(chosen, student, Submission(student, uploads).read(), settings["seed"], LIMITS)
    )
    print(marked.isolation, *marked.flags, sep="\n")  # which only the instructor sees
    storage.write_atomically(
        root / "results/results.json", json.dumps(_results(chosen, marked)).encode()
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
