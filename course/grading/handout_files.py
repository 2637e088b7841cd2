"""Writing a set's files beside its notebook, without overwriting anybody's work."""

from contextlib import suppress
from pathlib import Path

from course.checks.notebooks import recording_in
from course.checks.recording import file_digest, files_listed, restore
from course.grading.sets import ExerciseSet
from course.storage import write_atomically
from course.submissions import read_notebook


def _released_with(notebook: Path) -> tuple[str, dict[str, str]]:
    """If it is a handout: its set's name, and the digest of each file written with it."""
    with suppress(ValueError):
        if recording := recording_in(read_notebook(notebook)):
            return restore(recording)[0], files_listed(recording)
    return "", {}


def write_handout(chosen: ExerciseSet, path: Path, notebook: bytes) -> list[str]:
    """Write the notebook and its files, or nothing at all. Gives warnings.

    A file is replaced or removed only if it is as the last release of this set left it.
    """
    folder, files, before = path.parent, chosen.handout, _released_with(path)[1]
    for other in folder.glob("*.ipynb"):
        name, theirs = _released_with(other)
        if name != chosen.name:  # another set, which may need the same file
            before = {file: digest for file, digest in before.items() if file not in theirs}

    def has_digest(name: str, digest: str | None) -> bool:
        return (folder / name).is_file() and file_digest((folder / name).read_bytes()) == digest

    for name, content in files.items():
        is_ours = has_digest(name, before.get(name)) or has_digest(name, file_digest(content))
        if (folder / name).exists() and not is_ours:
            raise ValueError(
                f"{folder / name} is somebody's changed copy, or belongs to another set; move it, "
                "or write to another folder"
            )
    for name, content in files.items():
        write_atomically(folder / name, content)
    for name in before.keys() - files.keys():
        if has_digest(name, before[name]):
            (folder / name).unlink()
    write_atomically(path, notebook)
    return [
        f"{folder / name} is not part of this handout. Remove it before you give out the folder."
        for name in sorted({*before, *chosen.files} - files.keys())
        if (folder / name).exists()
    ]
