import json

import pytest

from course.submissions import UnreadableNotebook, notebook, read_notebook
from course.submissions.magics import without_magics

CELLS = [
    {"cell_type": "markdown", "source": "café"},
    {"cell_type": "code", "source": ["x = 'é'\n", "y = 2"]},
]
TEXT = json.dumps({"cells": CELLS}, indent=1, ensure_ascii=False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["hw (1).ipynb", "HW.IPYNB", "x.ipynb.json"])
def test_however_it_was_saved(tmp_path, name, encoding):
    (tmp_path / name).write_bytes(TEXT.replace("\n", "\r\n").encode(encoding))
    read = read_notebook(tmp_path / name)
    assert (read.code, read.text) == ({2: "x = 'é'\ny = 2"}, {1: "café"})


def test_a_script_is_split_at_its_cell_markers(tmp_path):
    (tmp_path / "hw.py").write_text("a = 1\n# In[2]:\nb = (\n# %%\nc = 3\n")
    assert len(read_notebook(tmp_path / "hw.py").code) == 3


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "is empty"),
        (TEXT[:60].encode(), "cut short"),
        (b"%PDF-1.7", "a PDF"),
        (b"<!DOCTYPE html>", "web page"),
        (b'{"cells": 3}', "not a notebook"),
        (b"x" * 2000, "over the limit"),
    ],
)
def test_what_is_not_a_notebook_is_named(tmp_path, monkeypatch, content, reason):
    monkeypatch.setattr(notebook, "MAX_BYTES", 1000)
    (tmp_path / "hw.ipynb").write_bytes(content)
    with pytest.raises(UnreadableNotebook, match=reason):
        read_notebook(tmp_path / "hw.ipynb")


@pytest.mark.parametrize(
    ("cell", "python"),
    [
        ("%pip install x\nx = 1", "pass\nx = 1"),
        ("if x:\n    !echo it's\ny = !ls", "if x:\n    pass\npass"),
        ("%time x = f()\ny = %time g()", "x = f()\ny = g()"),
        ("%%time\nx = 1", "x = 1\n"),
        ("%%bash\nrm x", "pass"),
        ("!echo one \\\n  two\nx = 1", "pass\nx = 1"),
        (">>> if x:\n...     y = 1", "if x:\n    y = 1"),
        ("len?", "pass"),
        ("  x = 1\n  y = 2", "x = 1\ny = 2"),
        ("x = (7\n% 2)\ns = '''\n!kept\n'''", "x = (7\n% 2)\ns = '''\n!kept\n'''"),
        ("def f(:", "def f(:"),
    ],
)
def test_magics_are_removed_and_nothing_else(cell, python):
    assert without_magics(cell) == python
