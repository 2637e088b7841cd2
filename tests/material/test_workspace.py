import json

import pytest

from course.material.workspace import RECORD, Change, install

NAME, NEWER = "notebooks/a.ipynb", "notebooks/a.new.ipynb"


def notebook(source, outputs=()):
    return json.dumps({"cells": [{"cell_type": "code", "source": source, "outputs": outputs}]})


@pytest.fixture
def release(tmp_path):
    """Install a version of a one-lesson course into tmp_path/mine."""
    (tmp_path / "source/notebooks").mkdir(parents=True)

    def run(version):
        (tmp_path / "source" / NAME).write_text(notebook(version))
        (change,) = install(tmp_path / "mine", tmp_path / "source")
        return change

    assert run("one") == Change(NAME, "added")
    return run


@pytest.fixture
def mine(tmp_path):
    return tmp_path / "mine"


def test_an_unedited_file_is_updated(release, mine):
    assert [release(version).action for version in ("one", "two")] == ["unchanged", "updated"]
    assert (mine / NAME).read_text() == notebook("two")


def test_a_later_releases_workspace_is_left_alone(release, mine):
    (mine / RECORD).write_text(record := json.dumps({"kind": "workspace", "version": 9, "data": 0}))
    with pytest.raises(ValueError, match="A later release wrote it"):
        release("two")
    assert ((mine / RECORD).read_text(), (mine / NAME).read_text()) == (record, notebook("one"))


@pytest.mark.parametrize("work", [notebook("my answer"), "{ half a fi", ""])
def test_an_edited_file_stays_and_the_newer_one_goes_beside_it(release, mine, work):
    (mine / NAME).write_text(work)
    assert release("one") == Change(NAME, "kept")
    assert release("two") == release("three") == Change(NAME, "kept", NEWER)
    assert ((mine / NAME).read_text(), (mine / NEWER).read_text()) == (work, notebook("three"))


def test_work_in_the_newer_copy_is_safe_too(release, mine):
    (mine / NAME).write_text(notebook("first answer"))
    release("two")
    (mine / NEWER).write_text(notebook("second answer"))
    assert (mine / release("three").see).read_text() == notebook("three")
    assert (mine / NEWER).read_text() == notebook("second answer")


def test_a_file_that_was_only_run_is_updated_with_a_backup(release, mine):
    ran = notebook(["one\r\n"], ["an output"])
    (mine / NAME).write_text(ran)
    assert release("one").action == "unchanged"
    assert (mine / NAME).read_text() == ran
    change = release("two")
    assert (change.action, (mine / change.see).read_text()) == ("updated", ran)


@pytest.mark.parametrize("record", ["", "[]", '{"kind": "workspace", "version": 1, "data": 3}'])
def test_with_a_damaged_record_nothing_is_overwritten(release, mine, record):
    (mine / RECORD).write_text(record)
    assert release("two").action == "kept"
    assert (mine / NAME).read_text() == notebook("one")


def test_a_deleted_file_comes_back(release, mine):
    (mine / NAME).unlink()
    assert release("one").action == "added"
