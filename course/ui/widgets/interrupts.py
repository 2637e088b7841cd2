"""Hearing Jupyter's ■ button, which by itself stops only a cell that is running."""

import sys
from collections.abc import Callable
from functools import cache
from typing import Any


@cache
def on_interrupt(action: Callable[[], object]) -> None:
    """From now on, call `action` whenever the kernel is interrupted. Ask from a running cell."""
    ipython = sys.modules.get("IPython")
    shell = ipython.get_ipython() if ipython else None
    kernel: Any = getattr(shell, "kernel", None)
    if shell is None or not hasattr(kernel, "saved_sigint_handler"):
        return

    def after_cell(result: Any) -> None:
        if isinstance(getattr(result, "error_in_exec", None), KeyboardInterrupt):
            action()

    shell.events.register("post_run_cell", after_cell)
    # ipykernel installs this whenever it falls idle. Its own ignores the signal.
    kernel.saved_sigint_handler = lambda number, frame: action()
