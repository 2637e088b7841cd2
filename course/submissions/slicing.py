"""Leaving out the statements that one function cannot depend on.

A player is often written at the end of a lesson, whose experiments take half a minute to run, and a
tournament starts each player many times.
"""

import ast
import symtable
import warnings
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from course.submissions.magics import UNPARSABLE, parse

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


def needed_by(
    function: str, cells: Mapping[int, str], modules: Collection[str] = ()
) -> dict[int, str]:
    """`cells` with every definition, and each other statement that can touch state it may read."""
    statements, kept = list[_Statement](), dict[int, str]()
    for number, source in cells.items():
        try:
            statements += [_statement(number, tree) for tree in parse(source).body]
        except UNPARSABLE:
            kept[number] = source  # for whoever runs it to report
    helpers: dict[str, set[str]] = {}
    for statement in statements:
        for name in statement.binds:
            helpers.setdefault(name, set()).update(statement.uses)

    def reach(names: set[str]) -> set[str]:
        while more := set[str]().union(*(helpers.get(name, ()) for name in names)) - names:
            names = names | more
        return names

    changeable, reaches = _can_change(statements, modules), {s: reach(s.uses) for s in statements}
    state = (reach({function}) & changeable) | _SETTINGS
    others = [s for s in statements if not isinstance(s.tree, _DEFINITIONS)]
    while (
        more := set[str]().union(*(reaches[s] & changeable for s in others if reaches[s] & state))
        - state
    ):
        state |= more
    for statement in statements:
        if isinstance(statement.tree, _DEFINITIONS) or reaches[statement] & state:
            kept[statement.cell] = f"{kept.get(statement.cell, '')}{statement.source}\n"
    return dict(sorted(kept.items()))
