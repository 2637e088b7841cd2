"""Which of the files beside a master a piece of code uses.

Two questions are asked. What might the checks use? A generous answer does no harm, as those files
stay with the marker. What does the students' copy use? There one file too many may be the answers,
so a file counts only if the code imports it, spells out its name, or is seen to open it.
"""

import ast
import os
import re
import sys
import sysconfig
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from importlib.machinery import PathFinder
from pathlib import Path, PurePosixPath

from course.checks.set_files import is_inside, read_files
from course.sandbox import Batch, Limits, Program
from course.submissions import Notebook
from course.submissions.archives import is_litter
from course.submissions.magics import UNPARSABLE, parse
from course.submissions.text import decode

_TOP = PurePosixPath()
_NOT_ON_IMPORT = ("__name__ == '__main__'", "TYPE_CHECKING", "typing.TYPE_CHECKING")
_WILDCARD = re.compile(r"[*?}\]/\\]|%\d*\w")
_PICTURE = re.compile(r"""!\[[^\]]*\]\(([^)\s]+)|<img\s[^<>]*?src=["']([^"']+)""")

_WATCH_OPENING = """
def __opened__():
    import os, sys

    top, is_read = os.getcwd() + os.sep, {}

    def note(event, arguments):
        if event == "open" and not isinstance(arguments[0], int):
            path = os.path.abspath(os.fsdecode(arguments[0]))
            if path.startswith(top):
                name = path.removeprefix(top).replace(os.sep, "/")
                is_read.setdefault(name, not arguments[2] & os.O_TRUNC)

    sys.addaudithook(note)
    return lambda: is_read

__opened__ = __opened__()
"""


class _Code:
    """A cell, or a module in the folder `home`."""

    def __init__(self, folder: Path, source: str, home: PurePosixPath | None = None) -> None:
        self._folder, self._home, self._nodes = folder, home or _TOP, list[ast.AST]()
        with suppress(*UNPARSABLE):
            self._nodes.append(parse(source))
        for node in self._nodes:  # grows as it goes
            if home and isinstance(node, ast.If) and ast.unparse(node.test) in _NOT_ON_IMPORT:
                self._nodes += node.orelse
            else:
                self._nodes += ast.iter_child_nodes(node)
        self._strings = _strings(self._nodes)
        starts = {_TOP, self._home}
        self._named_folders = {
            start / text
            for start in starts
            for text in self._strings
            if self._is_folder(start, text)
        }
        self._bases = starts | self._named_folders

    def _is_folder(self, start: PurePosixPath, name: str) -> bool:
        return is_inside(name) and os.path.isdir(self._folder / start / name)

    def _existing(self, paths: Iterable[PurePosixPath]) -> set[str]:
        return {str(path) for path in paths if _can_travel(self._folder, str(path))}

    def imported(self) -> set[str]:
        modules = list[tuple[PurePosixPath, str]]()
        for node in self._nodes:
            match node:
                case ast.Import(names):
                    modules += [(base, alias.name) for base in self._bases for alias in names]
                case ast.ImportFrom(module, names, level):
                    bases = [self._home, *self._home.parents][level - 1 : level]
                    dotted = [f"{module or ''}.{alias.name}" for alias in names]
                    modules += [(b, n) for b in (bases if level else self._bases) for n in dotted]
                case ast.Call(function, [ast.Constant(str(name)), *_]):
                    if ast.unparse(function).endswith(("import_module", "__import__")):
                        modules.append((_TOP, name))
        paths = []
        for path, name in modules:
            for part in filter(None, name.split(".")):
                paths += [path / f"{part}.py", path / part / "__init__.py"]
                path /= part
        return {name for name in self._existing(paths) if not name.startswith("course/")}

    def named(self) -> set[str]:
        """What it imports, and each file that a whole string can only mean."""
        joined = (n for n in self._nodes if isinstance(n, ast.JoinedStr) or _is_a_sum(n))
        fragments = {child for node in joined for child in ast.iter_child_nodes(node)}
        found = self.imported()
        for text in _strings(node for node in self._nodes if node not in fragments):
            if len(meanings := self._existing(base / text for base in self._bases)) == 1:
                found |= meanings
        return found

    def possible(self) -> set[str]:
        """Those too in a folder that it names, or that end as one of its patterns does."""
        paths = [base / text for base in self._bases for text in self._strings]
        folders, starts = set(self._named_folders), {_TOP, self._home}
        for start in starts:
            for text in self._strings:
                fixed = re.split(r"[*?{%\[]", text)[0].rpartition("/")[0]
                if self._is_folder(start, fixed) and not self._existing([start / text]):
                    folders.add(start / fixed)
        paths += [path for name in folders for path in _everything_in(self._folder, name)]
        endings = (_WILDCARD.split(text)[-1] for text in self._strings)
        with_a_suffix = tuple(e for e in endings if re.search(r"\.\w+$", e))
        for start in starts:
            names = os.listdir(self._folder / start)
            paths += [start / n for n in names if n.endswith(with_a_suffix) and not is_litter(n)]
        return self.imported() | self._existing(paths)


def _strings(nodes: Iterable[ast.AST]) -> set[str]:
    values = (node.value for node in nodes if isinstance(node, ast.Constant))
    return {v.replace("\\", "/") for v in values if isinstance(v, str) and 0 < len(v) < 250}


def _is_a_sum(node: ast.AST) -> bool:
    return isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add)


def _can_travel(folder: Path, name: str) -> bool:
    """Never a notebook, which may be the master or a copy of it."""
    return is_inside(name) and not name.lower().endswith(".ipynb") and os.path.isfile(folder / name)


def _everything_in(folder: Path, name: PurePosixPath) -> Iterator[PurePosixPath]:
    for here, folders, files in os.walk(folder / name):
        holds_results = Path(here, "records", "run.json").exists()
        folders[:] = [f for f in folders if not is_litter(f) and not holds_results]
        if not holds_results:
            inside = PurePosixPath(Path(here).relative_to(folder).as_posix())
            yield from (inside / file for file in files if not is_litter(file))


def _followed(
    folder: Path,
    sources: Iterable[str],
    uses: Callable[[_Code], set[str]],
    files: Iterable[str] = (),
    without: Iterable[str] = (),
) -> set[str]:
    """`files` and what `sources` use, and what the modules among those use, and so on."""
    found, unwanted = set[str](), {name.lower() for name in without}
    waiting = set(files).union(*(uses(_Code(folder, source)) for source in sources))
    while waiting:
        name = waiting.pop()
        if name not in found and name.lower() not in unwanted:
            found.add(name)
            if name.endswith(".py"):
                source = decode((folder / name).read_bytes())
                waiting |= uses(_Code(folder, source, PurePosixPath(name).parent))
    return found


def imported_by(folder: Path, sources: Iterable[str]) -> set[str]:
    """Raises `ValueError` if Python would import something else in place of one of them."""
    names = _followed(folder, sources, _Code.imported)
    installed = [sysconfig.get_path("purelib"), sysconfig.get_path("platlib")]
    for name in sorted(names):
        top = name.split("/")[0].removesuffix(".py")
        is_imported_so = "/" not in name or f"{top}/__init__.py" in names
        if is_imported_so and (
            top in sys.stdlib_module_names or PathFinder.find_spec(top, installed)
        ):
            raise ValueError(f"{folder / name} has the name of an installed module; rename it")
    return names


def possibly_used_by(folder: Path, sources: Iterable[str], without: Iterable[str]) -> set[str]:
    return _followed(folder, sources, _Code.possible, without=without)


def surely_used_by(folder: Path, notebook: Notebook, without: Iterable[str]) -> set[str]:
    """A file that the notebook itself writes is left out, for the copy here is the master's."""
    sources, without = list(notebook.code.values()), {*without, *notebook.files}
    sources += [decode(module) for module in notebook.files.values()]
    possible, is_read = possibly_used_by(folder, sources, without), {}
    if possible - _followed(folder, sources, _Code.imported):
        is_read = _opened_by(notebook, read_files(folder, possible))
    shown = (a or b for text in notebook.text.values() for a, b in _PICTURE.findall(text))
    seen = {str(PurePosixPath(name)) for name in shown if _can_travel(folder, name)}
    seen |= {name for name in possible if is_read.get(name)}
    without |= {name for name, read in is_read.items() if not read}
    return _followed(folder, sources, _Code.named, seen, without)


def _opened_by(notebook: Notebook, files: dict[str, bytes]) -> dict[str, bool]:
    """Run it beside `files`. For each that it opens: was that to read it, and not to replace it?"""
    with Program({0: _WATCH_OPENING} | notebook.code, files=files, limits=Limits()) as program:
        (outcome,) = program.run("__opened__", Batch([()]))
    return outcome.value or {}
