"""Nothing that a run has stored is overwritten or dropped because it cannot be read."""

import errno
import json
import os

import pytest
from typer.testing import CliRunner

from course import storage
from course.cli import app
from tests.grading.classroom import ONLY_WINS, RIGHT, course, lay_out, table


@pytest.fixture
def arguments(example, tmp_path):
    lay_out(tmp_path / "class", {"amy.ipynb": RIGHT, "ben.ipynb": ONLY_WINS})
    return ["grade", str(example.path.parent), f"{tmp_path}/class", "--out", f"{tmp_path}/out"]


def result_of(name, out):
    (path,) = [p for p in out.glob("records/students/*.json") if f'"{name}"' in p.read_text()]
    return path


def test_a_damaged_result_is_reported_and_kept(arguments, tmp_path):
    course(*arguments)
    amy, ben = (result_of(name, tmp_path / "out") for name in ("amy", "ben"))
    amy.write_bytes(amy.read_bytes()[:90])
    ben.write_bytes(ben.read_bytes().replace(b'"marks": 6', b'"marks": "six", "x": 6'))
    damaged = {path: path.read_bytes() for path in (amy, ben)}
    (tmp_path / "class/ben.ipynb").unlink()
    for _ in range(2):
        said = course(*arguments)
        assert f"{amy} is damaged" in said
        assert f"{ben} is damaged" in said
        rows = table(tmp_path / "out/marks.csv")
        assert (rows["amy"]["total"], rows["ben"]["total"]) == ("10", "")
        assert "damaged" in rows["ben"]["status"]
    assert {path: path.read_bytes() for path in damaged} == damaged


def test_a_later_releases_file_stops_the_run_with_nothing_changed(arguments, tmp_path):
    course(*arguments)
    out = tmp_path / "out"
    lay_out(tmp_path / "class", {"amy.ipynb": ONLY_WINS})
    for path in (result_of("amy", out), out / "records/entries.json", out / "records/run.json"):
        ours = path.read_bytes()
        path.write_text(json.dumps(json.loads(ours) | {"version": 99}))
        before = {file: file.read_bytes() for file in out.rglob("*.*")}
        assert f"{path} has format 99" in course(*arguments, code=2)
        assert {file: file.read_bytes() for file in out.rglob("*.*")} == before
        path.write_bytes(ours)


def test_save_does_not_overwrite_a_newer_file(tmp_path):
    storage.save(path := tmp_path / "a.json", "thing", 1, "old")
    storage.save(path, "thing", 2, "new")
    with pytest.raises(storage.NewerFile, match="update the course"):
        storage.save(path, "thing", 1, "old again")
    assert storage.load(path, "thing", 2) == "new"


def test_a_full_disk_is_named_and_the_run_resumes(arguments, tmp_path, monkeypatch):
    def until_one_result_is_stored(descriptor):
        if list(tmp_path.glob("out/records/students/*.json")):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", until_one_result_is_stored)
    with pytest.raises(ValueError, match=r"disk is full, so .*students.\w+\.json could .* resume"):
        CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert not list(tmp_path.rglob("*.tmp"))
    assert "2 of 2 graded; 1 marked in this run" in course(*arguments)
