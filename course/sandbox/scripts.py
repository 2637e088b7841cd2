"""What `%run` does, for a file whose code has been read already."""

import ast
import linecache
from collections.abc import Sequence
from contextlib import suppress
from typing import Any


def run_file(notebook: dict[str, Any], name: str, cells: Sequence[str]) -> None:
    """A script has names of its own, which are then copied. A notebook's cells share the caller's.

    As in a cell, a statement that fails costs nothing else.
    """
    own: dict[str, Any] = {"__name__": "__main__", "__file__": name, "__run__": run_file}
    names, errors = notebook if name.endswith(".ipynb") else own, list[Exception]()
    for number, source in enumerate(cells, 1):
        filename = f"{name}, part {number}"
        linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
        try:
            statements = ast.parse(source, filename).body
        except SyntaxError as error:
            errors.append(error)
            continue
        for statement in statements:
            try:
                with suppress(SystemExit):
                    exec(compile(ast.Module([statement], []), filename, "exec"), names)
            except Exception as error:
                errors.append(error)
    notebook.update({key: value for key, value in names.items() if not key.startswith("__")})
    if errors:
        raise errors[0]
