"""How a confined worker is started, and what to tell the person who relies on it."""

import os
import shutil
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
WORKER = (sys.executable, "-B", "-P", "-m", "course.sandbox.worker")
SCRATCH_BYTES = 64 * 2**20

_SYSTEM = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/etc/ld.so.cache")
_INHERITED = (
    "SYSTEMROOT",
    "LD_LIBRARY_PATH",
    "DYLD_LIBRARY_PATH",
    *(["PATH"] if os.name == "nt" else []),
)
_RISKS = {
    "files": "read and change your files, solutions and other submissions among them",
    "network": "use the network",
    "processes": "start other programs",
    "memory": "use any amount of memory",
}


@dataclass(frozen=True)
class Isolation:
    """`held` names what is limited, out of files, network, processes and memory."""

    bubblewrap: bool
    held: frozenset[str]
    forbidden: bool = False
    """Whether bubblewrap is installed, and would not start."""

    @property
    def risks(self) -> list[str]:
        """What submitted code can still do."""
        held = self.held | ({"files", "network"} if self.bubblewrap else set())
        return [risk for name, risk in _RISKS.items() if name not in held]

    def __str__(self) -> str:
        risks = f"Submitted code can {'; '.join(self.risks)}."
        if self.bubblewrap:
            said = "Isolation: bubblewrap. Submitted code has no network and cannot see your files."
            return f"{said} Warning: {risks}" if self.risks else said
        if not self.risks:
            risks = (
                "Landlock and seccomp keep submitted code from opening your files or the network, "
                "but it can tell whether a path exists, and change your files' permissions."
            )
        why = "is installed, but this system forbids it" if self.forbidden else "is not installed"
        return f"Warning: weaker isolation, as bubblewrap {why}. {risks}"


def _packages() -> list[str]:
    return [p for p in sys.path if Path(p).name in ("site-packages", "dist-packages")]


@cache
def visible() -> tuple[str, ...]:
    """Python, its libraries and this package, but not the folders that they sit in."""
    executables = [Path(sys.executable)]
    while executables[-1].is_symlink() and len(executables) < 10:
        executables.append(executables[-1].parent / executables[-1].readlink())
    homes = {sys.prefix, sys.base_prefix, *(str(e.parents[1]) for e in executables)}
    inside = (Path(h, part) for h in homes for part in ("bin", "lib", "lib64", "pyvenv.cfg"))
    paths = {*_SYSTEM, *_packages(), *map(str, (PACKAGE, *inside))}
    return tuple(sorted(os.path.abspath(path) for path in paths if os.path.exists(path)))


def environment(home: str, *, confined: bool) -> dict[str, str]:
    ours = {"MPLBACKEND": "agg", "PYTHONHASHSEED": "0", "PYTHONUTF8": "1"}
    ours |= dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MALLOC_ARENA_MAX"), "1")
    if not confined:
        return os.environ | ours
    ours |= dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP"), home)
    ours["PYTHONPATH"] = os.pathsep.join(dict.fromkeys([*_packages(), str(PACKAGE.parent)]))
    return ours | {name: os.environ[name] for name in _INHERITED if name in os.environ}


def under_bubblewrap() -> Iterator[list[str]]:
    """Commands to try for a worker whose home is an empty /scratch, if bubblewrap is installed.

    Before 0.7 it cannot be told the size of that folder, and only each file's size is limited.
    """
    if program := shutil.which("bwrap"):
        start = [
            program,
            "--unshare-all",
            "--die-with-parent",
            "--new-session",
            "--cap-drop",
            "ALL",
        ]
        rest = [part for path in visible() for part in ("--ro-bind", path, path)]
        rest += ["--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/scratch", *WORKER]
        for size in (["--size", str(SCRATCH_BYTES)], []):
            yield [*start, "--dev", "/dev", *size, "--tmpfs", "/scratch", *rest]
