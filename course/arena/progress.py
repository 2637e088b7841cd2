"""A progress bar that suits wherever it finds itself, and leaves nothing behind."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

T = TypeVar("T")


def with_progress(
    items: Iterable[T], unit: str, *, shown: bool = True, total: int | None = None
) -> Iterator[T]:
    """Yield `items`, with a bar in a notebook or a terminal and none in a log."""
    if not shown:
        yield from items
        return
    from tqdm import auto

    class Bar(auto.tqdm):  # type: ignore[type-arg]
        monitor_interval = 0  # or tqdm starts a thread, and warns where it cannot

    bar: Any
    if any(kind.__module__ == "tqdm.notebook" for kind in auto.tqdm.__mro__):
        from IPython.display import display

        bar = Bar(items, unit=unit, total=total, leave=False, miniters=1, display=False)
        # Without its text form, the bar leaves no stale "0%" in a saved notebook.
        display(bar.container, exclude=["text/plain"])
        bar.displayed = True
    else:
        bar = Bar(items, unit=unit, total=total, leave=False, miniters=1, disable=None, delay=0.5)
    yield from bar
