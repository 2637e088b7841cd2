import pytest

from course.submissions import choose, open_class
from tests.grading.classroom import RIGHT, lay_out, notebook, zipped

WANTED = ["corners_held", "winning_moves"]
IMPORTS = notebook("import tools\ndef corners_held(): 1")
LIKE_CANVAS = ["cs_101_2045_cal", "cs_101_2046_dee", "hw_2026_1001_amy", "hw_2026_1002_ben"]
STAMP = "attempt_2026-03-01-09-00-0"

# Each is the files, and then each student's id, name, lateness, chosen file and helpers.
DOWNLOADS = {
    "Canvas": (
        {
            "leesam_12_900_hw.ipynb": RIGHT,
            "leesam_LATE_12_950_hw-1.ipynb": RIGHT,
            "leesam_LATE_12_951_tools-1.py": b"x = 1",
            "leesam_13_901_my_hw_2_3.ipynb": RIGHT,
            "LATE_anon_14_902_hw.ipynb": RIGHT,
        },
        [
            ("14", "anon_14", True, "hw.ipynb", []),
            ("12", "leesam", True, "hw-1.ipynb", ["tools.py"]),
            ("13", "leesam", False, "my_hw_2_3.ipynb", []),
        ],
    ),
    "Moodle": (
        {
            "Zoë O'Neil_7_assignsubmission_file/hw.ipynb": RIGHT,
            "Al Ng_8_assignsubmission_file_/src/hw.ipynb": RIGHT,
            "Al Ng_8_assignsubmission_file_/src/lib/tools.py": b"x = 1",
            "Bo_9_assignsubmission_file_hw_1.ipynb": RIGHT,
        },
        [
            ("7", "Zoë O'Neil", False, "hw.ipynb", []),
            ("8", "Al Ng", False, "src/hw.ipynb", ["lib/tools.py"]),
            ("9", "Bo", False, "hw_1.ipynb", []),
        ],
    ),
    "Blackboard": (
        {
            f"Week_1_s_ab_{STAMP}1.txt": b"Name: Al B (s_ab)\r\n",
            f"Week_1_s_ab_{STAMP}1_hw (2).ipynb": RIGHT,
            f"Week_1_s_ab_{STAMP}2_hw.ipynb": RIGHT,
            f"Week_1_s_cd_{STAMP}3.txt": b"Name: Cy D (s_cd)\r\n",
        },
        [("s_ab", "s_ab", False, "hw.ipynb", []), ("s_cd", "s_cd", False, None, None)],
    ),
    "plain files": (
        {
            "amy.ipynb": RIGHT,
            "amy (2).ipynb": IMPORTS,
            "tools.py": b"x = 1",
            "student (1).ipynb": RIGHT,
            "student (2).ipynb": RIGHT,
        },
        [
            ("", "amy", False, "amy.ipynb", []),
            ("", "amy (2)", False, "amy (2).ipynb", ["tools.py"]),
            ("", "student (1)", False, "student (1).ipynb", []),
            ("", "student (2)", False, "student (2).ipynb", []),
        ],
    ),
    "Canvas, with underscores in names": (
        {"red_team_12_900_hw.ipynb": RIGHT, "team_2_LATE_130_9010_hw_1.ipynb": RIGHT},
        [("12", "red_team", False, "hw.ipynb", []), ("130", "team_2", True, "hw_1.ipynb", [])],
    ),
    "names that only look like Canvas's": (
        {"hw_2026_10_amy.ipynb": RIGHT, "hw_2026_10_ben.ipynb": RIGHT},
        [("", f"hw_2026_10_{who}", False, f"hw_2026_10_{who}.ipynb", []) for who in ("amy", "ben")],
    ),
    "scripts whose names only look like Canvas's": (
        {f"{name}.py": b"def corners_held(): 1" for name in LIKE_CANVAS},
        [("", name, False, f"{name}.py", []) for name in LIKE_CANVAS],
    ),
    "Brightspace": (
        {
            "31-7 - Jo Kerr - Sep 30, 2026 1159 PM/first.ipynb": RIGHT,
            "31-7 - Jo Kerr - Oct 1, 2026 1201 AM/second.ipynb": RIGHT,
            "32-7 - Jo Kerr - Oct 1, 2026 905 AM - hw - final.ipynb": RIGHT,
            "index.html": b"<html>",
        },
        [
            ("31", "Jo Kerr", False, "second.ipynb", []),
            ("32", "Jo Kerr", False, "hw - final.ipynb", []),
        ],
    ),
    "Google Classroom": (
        {"hw.ipynb": RIGHT, "hw(1).ipynb": RIGHT, "hw(2).ipynb": RIGHT},
        [("", name, False, f"{name}.ipynb", []) for name in ("hw", "hw(1)", "hw(2)")],
    ),
    "a class of one": (
        {"amy/hw.ipynb": RIGHT, "amy/tools.py": b"x = 1"},
        [("", "amy", False, "hw.ipynb", ["tools.py"])],
    ),
}


def summary(submission):
    student = submission.student
    latest = choose(submission.read(), WANTED, student.platform, str).latest
    chosen = (latest[0].name, list(latest[0].helpers)) if len(latest) == 1 else (None, None)
    return student.id, student.name, submission.late, *chosen


@pytest.mark.parametrize("packing", ["folder", "zip", "zip in a folder", "zip in a zip"])
@pytest.mark.parametrize("kind", DOWNLOADS)
def test_each_file_goes_to_its_owner(tmp_path, kind, packing):
    files, expected = DOWNLOADS[kind]
    if packing == "folder":
        path = lay_out(tmp_path, files)
    elif packing == "zip in a folder":
        path = lay_out(tmp_path, {"download.zip": zipped(files)})
    else:
        inner = zipped(files)
        (path := tmp_path / "a.zip").write_bytes(
            inner if packing == "zip" else zipped({"b.zip": inner})
        )
    if kind == "a class of one" and " in a " in packing:  # which looks like one student's own zip
        name = "download" if "folder" in packing else "b"
        expected = [("", name, False, f"{name}.zip/amy/hw.ipynb", ["tools.py"])]
    with open_class(path, WANTED) as everyone:
        assert list(map(summary, everyone)) == expected


def test_a_link_is_not_followed(tmp_path):
    lay_out(tmp_path, {"master.ipynb": RIGHT, "class/amy/notes.txt": b"x"})
    (tmp_path / "class/amy/hw.ipynb").symlink_to(tmp_path / "master.ipynb")
    with open_class(tmp_path / "class", WANTED) as (amy,):
        assert "hw.ipynb is a link" in choose(amy.read(), WANTED, "", str).unusable[0]


def test_nothing_to_mark_is_an_error(tmp_path):
    with pytest.raises(ValueError, match="no submissions"), open_class(tmp_path, WANTED):
        pass
