"""Which of a notebook's statements one function can depend on.

A player is often written at the end of a lesson, whose experiments take half a minute to run, and a
tournament starts each player many times. And an answer that passed its check may be spoilt by a
cell further down.
"""

import ast
import builtins
import re
import symtable
import warnings
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass

from course.submissions.magics import UNPARSABLE, parse

MAX_PLACES = 3

_DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
_SETTINGS = {"sys", "os", "globals", "exec", "setattr"}  # these can change anything


@dataclass(frozen=True, eq=False)
class _Statement:
    cell: int
    tree: ast.stmt
    source: str
    binds: set[str]
    uses: set[str]


def _statement(cell: int, tree: ast.stmt) -> _Statement:
    source = ast.unparse(tree)
    with warnings.catch_warnings(action="ignore"):
        scopes = [symtable.symtable(source, "cell", "exec")]
    binds = {s.get_name() for s in scopes[0].get_symbols() if s.is_assigned() or s.is_imported()}
    uses = set[str]()
    for scope in scopes:  # grows as it goes
        scopes += scope.get_children()
        uses |= {s.get_name() for s in scope.get_symbols() if s.is_global()}
    return _Statement(cell, tree, source, binds, uses)


def _can_change(statements: Collection[_Statement], modules: Collection[str]) -> set[str]:
    """The names that may hold state: data, classes, the student's modules, and so on."""
    names = set(_SETTINGS)
    for statement in statements:
        tree = statement.tree
        imported = isinstance(tree, ast.Import | ast.ImportFrom)
        if imported and any(module in statement.source for module in modules):
            names |= statement.binds
        elif isinstance(tree, ast.FunctionDef):
            defaults = [*tree.args.defaults, *tree.args.kw_defaults]
            names |= (
                statement.binds
                if any(isinstance(d, ast.List | ast.Dict | ast.Set | ast.Call) for d in defaults)
                else set()
            )
        elif not imported:
            names |= statement.binds
        for node in ast.walk(tree):
            match node:
                case ast.Global(declared):
                    names |= set(declared)
                case ast.Attribute(ast.Name(owner), _, ast.Store()):
                    names.add(owner)
    return names


class _Code:
    def __init__(self, cells: Mapping[int, str]) -> None:
        self.statements, self.unparsed = list[_Statement](), dict[int, str]()
        for number, source in cells.items():
            try:
                self.statements += [_statement(number, tree) for tree in parse(source).body]
            except UNPARSABLE:
                self.unparsed[number] = source
        self._helpers: dict[str, set[str]] = {}
        for statement in self.statements:
            for name in statement.binds:
                self._helpers.setdefault(name, set()).update(statement.uses)

    def reach(self, names: set[str]) -> set[str]:
        """`names`, and those that their definitions use, and so on."""
        while more := set[str]().union(*(self._helpers.get(name, ()) for name in names)) - names:
            names = names | more
        return names

    def with_only(self, statements: Iterable[_Statement]) -> dict[int, str]:
        """A cell that could not be parsed is kept, for whoever runs it to report."""
        kept = dict(self.unparsed)
        for statement in statements:
            kept[statement.cell] = f"{kept.get(statement.cell, '')}{statement.source}\n"
        return dict(sorted(kept.items()))


def needed_by(
    function: str, cells: Mapping[int, str], modules: Collection[str] = ()
) -> dict[int, str]:
    """`cells` with every definition, and each other statement that can touch state it may read."""
    code = _Code(cells)
    changeable = _can_change(code.statements, modules)
    reaches = {s: code.reach(s.uses) for s in code.statements}
    state = (code.reach({function}) & changeable) | _SETTINGS
    others = [s for s in code.statements if not isinstance(s.tree, _DEFINITIONS)]
    while (
        more := set[str]().union(*(reaches[s] & changeable for s in others if reaches[s] & state))
        - state
    ):
        state |= more
    return code.with_only(
        s for s in code.statements if isinstance(s.tree, _DEFINITIONS) or reaches[s] & state
    )


def as_it_stood(function: str, cells: Mapping[int, str]) -> Iterator[tuple[int, dict[int, str]]]:
    """For each place where `function` is checked, latest first: that cell, and the code as then.

    Its last definition stands for a check if none follows. Helpers from further down are kept, as
    cells are not always run in order. Nothing is given for a place that nothing below disturbs.
    """
    code = _Code(cells)
    statements, reached = code.statements, code.reach({function})
    state = reached & _can_change(statements, ())
    checks = [i for i, s in enumerate(statements) if re.search(rf"\bcheck\({function}\b", s.source)]
    last = max((i for i, s in enumerate(statements) if function in s.binds), default=None)
    places = checks if last is None or max(checks, default=-1) >= last else [*checks, last]
    for place in reversed(places[-MAX_PLACES:]):
        above, below = statements[: place + 1], statements[place + 1 :]
        bound = set(dir(builtins)).union(*(s.binds for s in above))
        disturbing = {s for s in below if s.binds & reached & bound or _may_alter(s, state, code)}
        disturbing |= {s for s in below if s.source.endswith("import *") or "__run__" in s.uses}
        if disturbing:
            kept = (s for s in below if s not in disturbing and s.binds & reached)
            yield statements[place].cell, code.with_only([*above, *kept])


def _may_alter(statement: _Statement, state: set[str], code: _Code) -> bool:
    if isinstance(statement.tree, _DEFINITIONS) or re.match(r"(check|hint)\(", statement.source):
        return False
    return bool(code.reach(statement.uses - statement.binds) & state)
