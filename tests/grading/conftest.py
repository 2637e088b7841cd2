import pytest

from course.grading import masters, release


@pytest.fixture
def folder(tmp_path):
    release.start(tmp_path / "week1")
    return tmp_path / "week1"


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    release.start(folder := tmp_path_factory.mktemp("set") / "week1")
    return masters.load(str(folder))
