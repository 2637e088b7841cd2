import pytest

from course.submissions.text import decode, lines

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
WESTERN = ["name,mark\r\nZoë,1\r\n", "Œuvre – “très” bien; 5 €\n", "x = 1\n" * 50_000 + "# é\n"]


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
@pytest.mark.parametrize("text", WESTERN, ids=["one accent", "punctuation", "late accent"])
def test_western_text_however_it_was_saved(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", UNICODE)
def test_other_scripts(encoding):
    text = "name,mark\n李明,1\nОля,2\n"  # noqa: RUF001
    assert decode(text.encode(encoding)) == text


def test_a_line_is_given_before_the_next_has_arrived():
    chunks = iter([b"44\r\n5", b"5\r", b"\n6"])
    stream = lines(chunks)
    assert (next(stream), next(chunks)) == ("44", b"5\r")
    assert list(lines([b"44\r\n5", b"5\r", b"\n6"])) == ["44", "55", "6"]
