import os
import signal
import subprocess
import sys
import time

import pytest

from course.grading import masters
from course.grading.run import Options, grade
from tests.grading.classroom import (
    CORNERS,
    ONLY_WINS,
    RIGHT,
    WINS,
    course,
    lay_out,
    notebook,
    save,
    table,
    zipped,
)


@pytest.fixture
def run(folder, tmp_path):
    lay_out(tmp_path / "class", {"amy.ipynb": RIGHT, "007.ipynb": ONLY_WINS, "cai.pdf": b"%PDF"})

    def again(**options):
        chosen = masters.load(str(folder)).set
        return grade(chosen, tmp_path / "class", tmp_path / "out", Options(jobs=1, **options))

    again.sheet = tmp_path / "out/marks.csv"
    assert again().marked == 3
    return again


def test_only_what_has_changed_is_marked_again(run, folder, tmp_path):
    before = run.sheet.read_bytes()
    assert (run().marked, run.sheet.read_bytes()) == (0, before)
    (tmp_path / "class/007.ipynb").write_bytes(notebook(CORNERS, WINS))
    assert (run().marked, table(run.sheet)["007"]["total"]) == (1, "10")
    next((tmp_path / "out/records/students").iterdir()).write_text('{"kind": "gra')
    assert run().marked == 1
    checks = folder / "checks.py"
    checks.write_text(checks.read_text().replace("points=6", "points=16"))
    assert (run().marked, table(run.sheet)["amy"]["total"]) == (3, "20")
    (tmp_path / "class/amy.ipynb").unlink()
    run()
    amy = table(run.sheet)["amy"]
    assert (amy["total"], amy["flags"]) == ("20", "from an earlier download")


def test_entries_survive_a_spreadsheet_and_a_new_marking(run, tmp_path):
    rows = table(run.sheet)
    rows["007"] |= {"student": "7", "corners_held": "2,5", "comment": "Près <b>du</b> but"}
    rows["amy"] |= {"total": "9", "seminar": "Tuesday"}
    rows["cai"] |= {"corners_held": "4", "winning_moves": "1"}
    save(run.sheet, [*reversed(rows.values()), {"student": "dev", "total": "3"}], "cp1252", ";")
    left_open = run.sheet.read_bytes()
    run()
    (tmp_path / "class/007.ipynb").write_bytes(notebook(CORNERS))
    run()
    run.sheet.write_bytes(left_open)
    run()
    rows = table(run.sheet)
    totals = {name: row["total"] for name, row in rows.items()}
    assert totals == {"007": "2.5", "amy": "9", "cai": "5", "dev": "3"}
    assert rows["amy"]["seminar"] == "Tuesday"
    assert "the submission has changed" in rows["007"]["flags"]
    assert "Près &lt;b&gt;du" in (tmp_path / "out/feedback/007.html").read_text(encoding="utf-8")

    rows["007"]["corners_held"] = ""
    save(run.sheet, rows.values())
    run()
    run.sheet.unlink()
    run()
    rows = table(run.sheet)
    assert (rows["007"]["total"], rows["007"]["comment"]) == ("4", "Près <b>du</b> but")


@pytest.mark.parametrize("slip", ["25", "good", "-1"])
def test_a_mark_that_makes_no_sense_stops_the_run_and_stays_in_the_file(run, slip):
    rows = table(run.sheet)
    rows["amy"]["corners_held"] = slip
    save(run.sheet, rows.values())
    edited = run.sheet.read_bytes()
    with pytest.raises(ValueError, match=f"row 3 .* '{slip}' for corners_held, .* from 0 to 4"):
        run()
    assert run.sheet.read_bytes() == edited


def test_a_sort_that_leaves_a_column_behind_is_refused(run):
    rows = list(table(run.sheet).values())
    rows[0]["ref"], rows[1]["ref"] = rows[1]["ref"], rows[0]["ref"]
    save(run.sheet, rows)
    with pytest.raises(ValueError, match="sort whole rows"):
        run()


def test_another_sets_results_are_not_overwritten(run, tmp_path):
    said = course("grade", "01", tmp_path / "class", "--out", tmp_path / "out", code=2)
    assert "holds the marks for week1" in said


def test_a_check_that_breaks_leaves_the_mark_to_a_person(run, folder):
    checks = folder / "checks.py"
    checks.write_text(checks.read_text().replace("    stage(4)", "    stage(4 // 0)"))
    run()
    amy = table(run.sheet)["amy"]
    assert (amy["corners_held"], amy["winning_moves"]) == ("4", "")
    assert "of checks.py: ZeroDivisionError" in amy["flags"]


def slow_class(tmp_path, size):
    slow = "import time; time.sleep(0.3)"
    files = {f"s{n}.ipynb": notebook(slow, WINS, CORNERS * (n % 2)) for n in range(size)}
    return lay_out(tmp_path / "class", files)


def wait_for_results(out, count, process):
    while len(list(out.glob("records/students/*.json"))) < count:
        assert process.poll() is None
        time.sleep(0.02)


def assert_all_marked(out, size):
    totals = {name: row["total"] for name, row in table(out / "marks.csv").items()}
    assert totals == {f"s{n}": "10" if n % 2 else "6" for n in range(size)}


def test_a_run_that_is_killed_carries_on_where_it_stopped(folder, tmp_path):
    arguments = ["grade", folder, slow_class(tmp_path, 10), "--out", out := tmp_path / "out"]
    with subprocess.Popen(
        [sys.executable, "-m", "course", *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    ) as first:
        wait_for_results(out, 2, first)
        first.kill()
        assert b"graded" not in first.stdout.read()  # which returns once its workers have gone too
    done = {path: path.stat().st_mtime_ns for path in out.glob("records/students/*.json")}
    assert 2 <= len(done) < 10
    assert f"10 of 10 graded; {10 - len(done)} marked in this run" in course(*arguments)
    assert {path: path.stat().st_mtime_ns for path in done} == done
    assert_all_marked(out, 10)


@pytest.mark.peers
def test_a_dask_cluster_that_loses_a_worker(folder, tmp_path, cluster):
    address, workers = cluster
    slow_class(tmp_path, 14)
    command = [sys.executable, "-m", "course", "grade", "week1", "class", "--out", "out"]
    with subprocess.Popen([*command, "--scheduler", address], cwd=tmp_path) as marking:
        wait_for_results(tmp_path / "out", 3, marking)
        # The workers cannot be reading the set from disk, as it is no longer there.
        folder.rename(tmp_path / "gone")
        os.kill(workers[0].pid, signal.SIGKILL)
        assert len(list(tmp_path.glob("out/records/students/*.json"))) < 14
    assert marking.returncode == 0
    assert_all_marked(tmp_path / "out", 14)


def test_a_class_is_marked_in_an_ascii_locale(folder, tmp_path, monkeypatch):
    files = {f"{name}/hw.ipynb": RIGHT for name in ("Zoë", "Zoe", "李")} | {"李/é.py": b"x = 1"}
    (tmp_path / "class.zip").write_bytes(zipped(files))
    for name, value in ("LC_ALL", "C"), ("PYTHONCOERCECLOCALE", "0"), ("PYTHONUTF8", "0"):
        monkeypatch.setenv(name, value)
    course("grade", folder, tmp_path / "class.zip", "--out", tmp_path / "out")
    rows = table(tmp_path / "out/marks.csv")
    assert {name: row["total"] for name, row in rows.items()} == dict.fromkeys(
        ("Zoë", "Zoe", "李"), rows["Zoe"]["out_of"]
    )
    assert len(list(tmp_path.glob("out/feedback/*.html"))) == 3
