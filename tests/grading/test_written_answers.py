import base64
import json

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from course.grading.markdown import as_html
from course.grading.written import MAX_TEXT, written_answer
from course.submissions.notebook import parse_notebook
from tests.grading.classroom import course, lay_out, notebook
from tests.grading.test_setting import edit, released

WHY = "from course.checks import Written\nSET.append(Written('why', 2))"
MODEL = "**Answer to why:**\n### BEGIN SOLUTION\n{}\n### END SOLUTION"


def picture(content):
    return {"image/png": base64.b64encode(content).decode()}


def test_text_code_pictures_and_maths_are_all_shown(folder, tmp_path):
    edit(folder, WHY, [new_markdown_cell(MODEL.format("Lines.")), new_markdown_cell("## The end")])
    mine = nbformat.read(released(folder), 4)
    mine.cells[-2].source = "**Answer to why:** First $x^2$. ![sketch](attachment:my%20board.png)"
    mine.cells[-2].attachments = {"my board.png": picture(b"sketch")}
    outputs = [new_output("stream", text="Third\n"), new_output("display_data", picture(b"plot"))]
    mine.cells[-1:-1] = [new_code_cell("second = 1", outputs=outputs), new_markdown_cell("Fourth.")]
    lay_out(tmp_path / "class", {"amy.ipynb": nbformat.writes(mine).encode()})
    course("grade", folder, tmp_path / "class", "--out", tmp_path / "out")
    sketch, plot = (
        f'src="data:image/png;base64,{picture(b)["image/png"]}"' for b in (b"sketch", b"plot")
    )
    for name in ("report.html", "feedback/amy.html"):
        page = (tmp_path / "out" / name).read_text(encoding="utf-8")
        parts = ("First", "<msup><mi>x</mi>", sketch, "second = 1", "Third", plot, "Fourth.")
        places = [page.index(part) for part in parts]
        assert places == sorted(places)
        assert "The end" not in page


def answer(*cells):
    return written_answer(parse_notebook("hw.ipynb", notebook(*cells)), "why", ["Next"], ["f"])


def test_an_answer_stops_at_the_next_question_and_says_if_it_is_cut():
    start = ("markdown", "Answer to why: One.")
    assert answer(start, "def f(): 1", ("markdown", "Next"), ("markdown", "Two.")) == "One."
    assert answer(start, ("markdown", "Two.\n\n**Answer to how:** Three.")) == "One.\n\nTwo."
    assert "is cut here" in answer(start, ("markdown", "x" * MAX_TEXT))


def test_maths_needs_no_dollars_round_an_environment_except_in_code():
    bare = "\\begin{align}a &= 1 \\\\ b &= 2\\end{align}"
    assert as_html(f"So\n{bare}").count("<mtr>") == as_html(f"$$\n{bare}\n$$").count("<mtr>") == 2
    assert "$" not in as_html(f"```\n{bare}\n```")


@pytest.mark.parametrize(
    "markdown",
    [
        "<script>alert(1)</script>",
        "[here](javascript:alert(1))",
        "![](http://localhost/seen.png)",
        '![" onerror="alert(1)](data:image/png;base64,AAAA)',
        r"$\text{<script>alert(1)</script>}$",
        r"$\href{javascript:alert(1)}{x}$",
    ],
)
def test_a_students_markup_can_neither_run_nor_fetch(markdown):
    html = as_html(markdown)
    assert not any(live in html for live in ("<script", "href=", 'src="http', '" onerror='))


@pytest.mark.parametrize("secret", ["board.png", "big_board", "big_board.png.1"])
def test_a_model_answers_picture_is_not_released(folder, secret):
    model = MODEL.format(f"![](attachment:{secret})")
    cell = new_markdown_cell(f"Why this? ![](attachment:big_board.png)\n\n{model}")
    cell.attachments = {"big_board.png": picture(b"question"), secret: picture(b"answer")}
    edit(folder, WHY, [cell])
    assert list(json.loads(released(folder).read_bytes())["cells"][-1]["attachments"]) == [
        "big_board.png"
    ]
