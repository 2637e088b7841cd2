import pytest
from typer.testing import CliRunner

from course.cli import app

LINES = "4455 18\n121212 18\n1212121 -18\n"


def solve(content, *options):
    return CliRunner().invoke(app, ["solve", "connect4", *map(str, options)], input=content)


@pytest.mark.parametrize(
    "content",
    [
        LINES.encode(),
        b"4455\n121212\n1212121",
        b'\xef\xbb\xbf# mine\r\n4455\t0\r\n\r\n 121212,5\r\n"1212121";-18\r\n',
        LINES.replace("\n", "\r").encode(),
        LINES.encode("utf-16"),
    ],
)
def test_it_reads_the_lines_however_they_were_saved(content, tmp_path):
    (tmp_path / "set").write_bytes(content)
    for result in solve(content), solve(b"", tmp_path / "set"):
        assert (result.exit_code, result.stdout) == (0, LINES)


def test_a_bad_line_is_named_and_the_rest_are_solved():
    result = solve("48\n4455\n1111111\n12121212\n4 4 5 5\n121212\n")
    assert (result.exit_code, result.stdout) == (2, "4455 18\n121212 18\n")
    assert result.stderr.splitlines() == [
        "course: line 1: move 2 is '8', and not a column from 1 to 7",
        "course: line 3: move 7 is in column 1, which is full",
        "course: line 4: move 8 comes after the end of the game",
        "course: line 5: expected moves such as 4453, and perhaps a score: '4 4 5 5'",
    ]


def test_other_sizes_and_the_empty_board():
    assert solve("-\n", "--width", 6, "--height", 4).stdout == "- -1\n"
