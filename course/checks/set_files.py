"""A set's own modules and data, carried as bytes so that they can be used on any machine."""

import os
import sys
import tempfile
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, chdir, contextmanager
from functools import cache
from pathlib import Path, PureWindowsPath
from types import ModuleType

MAX_BYTES, MAX_FILES = 20 * 2**20, 500

Files = Mapping[str, bytes]
"""Contents by their paths within the set's folder, written with forward slashes."""


def is_inside(name: str) -> bool:
    """Whether this path stays within the folder that it starts from, on every system."""
    path = PureWindowsPath(name)
    strays = any(part.endswith((".", " ")) for part in path.parts)  # Windows reads "..." as "."
    return bool(path.parts) and not path.anchor and not strays


def read_files(folder: Path, names: Iterable[str]) -> dict[str, bytes]:
    sizes = {name: (folder / name).stat().st_size for name in sorted(names)}
    if len(sizes) > MAX_FILES:
        raise ValueError(
            f"the set uses {len(sizes):,} files, and the limit is {MAX_FILES}. Naming a folder "
            f"counts as using all that is in it; the last file is {max(sizes)}"
        )
    if (total := sum(sizes.values())) > MAX_BYTES:
        largest = max(sizes, key=sizes.__getitem__)
        raise ValueError(
            f"the set's files come to {total / 2**20:.1f} MB, and the limit is "
            f"{MAX_BYTES // 2**20} MB. The largest is {largest}, at {sizes[largest] / 2**20:.1f} MB"
        )
    return {name: (folder / name).read_bytes() for name in sizes}


class _Folder:
    """A private copy of some files, and the modules that have been imported from it."""

    def __init__(self, files: Files) -> None:
        self._temporary = tempfile.TemporaryDirectory(prefix="set-", ignore_cleanup_errors=True)
        self.path = Path(self._temporary.name).resolve()
        for name, content in files.items():
            (self.path / name).parent.mkdir(parents=True, exist_ok=True)
            (self.path / name).write_bytes(content)
        tops = {name.split("/")[0].removesuffix(".py") for name in files if name.endswith(".py")}
        self._tops = tops - sys.stdlib_module_names - {"course"}
        self._modules: dict[str, ModuleType] = {}
        self._search_path = [str(self.path)]

    def _owns(self, name: str) -> bool:
        return name.partition(".")[0] in self._tops or name in self._modules

    def _holds(self, module: ModuleType) -> bool:
        file = getattr(module, "__dict__", {}).get("__file__")
        return isinstance(file, str) and Path(file).is_relative_to(self.path)

    @contextmanager
    def entered(self) -> Iterator[None]:
        displaced = {name: sys.modules.pop(name) for name in list(sys.modules) if self._owns(name)}
        others, usual_path = set(sys.modules), sys.path.copy()
        sys.modules.update(self._modules)
        sys.path[:0] = self._search_path
        try:
            with chdir(self.path):
                yield
        finally:
            for name in set(sys.modules) - others:
                if self._owns(name) or self._holds(sys.modules[name]):
                    self._modules[name] = sys.modules.pop(name)
            sys.modules.update(displaced)
            self._search_path = [entry for entry in sys.path if entry not in usual_path]
            sys.path[:] = usual_path
            for entry in self._search_path:  # "lib" is another folder for the next set
                sys.path_importer_cache.pop(entry, None)


@cache
def _folder(files: frozenset[tuple[str, bytes]]) -> _Folder:
    """Kept for as long as the process, so that a module is imported once and its classes last."""
    return _Folder(dict(files))


class _Turns:
    """A process has one current folder. Threads share it for one set, and wait for another's."""

    def __init__(self) -> None:
        self.folder: _Folder | None = None
        self._users, self._changed, self._leave = 0, threading.Condition(), ExitStack()

    @contextmanager
    def take(self, files: Files) -> Iterator[None]:
        with self._changed:
            folder = _folder(frozenset(files.items()))
            self._changed.wait_for(lambda: self.folder in (None, folder))
            if self.folder is None:
                self._leave.enter_context(folder.entered())
            self.folder, self._users = folder, self._users + 1
        try:
            yield
        finally:
            with self._changed:
                self._users -= 1
                if not self._users:
                    self.folder = None
                    self._changed.notify_all()
                    self._leave.close()


_turns = _Turns()


@contextmanager
def using(files: Files) -> Iterator[None]:
    """Within this, the current folder holds just `files`, and their modules can be imported.

    Outside it they cannot, so two sets may each have a module of the same name. One thread must
    not use two different sets of files at once.
    """
    with ExitStack() as stack:
        if files:
            stack.enter_context(_turns.take(files))
        yield


def name_in_set(path: str) -> str | None:
    """What the set calls this file, if it is one of those that are in use."""
    if _turns.folder and Path(path).is_relative_to(_turns.folder.path):
        return Path(path).relative_to(_turns.folder.path).as_posix()
    return None


def without_the_folder(message: str) -> str:
    """With paths as the set's author knows them."""
    return message.replace(f"{_turns.folder.path}{os.sep}", "") if _turns.folder else message
