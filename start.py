"""Set up the course if need be, and open it.

    python start.py               open the lessons in JupyterLab
    python start.py test          run the tests; add --all for the slow ones and those with peers
    python start.py COMMAND ...   run `course COMMAND ...`, such as check or init

This file uses only the standard library, and only syntax that an old Python can read as far as
the version check.
"""

from __future__ import print_function

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import time

OLDEST = (3, 11)
ROOT = os.path.dirname(os.path.abspath(__file__))
VENV = os.path.join(ROOT, ".venv")
STAMP = os.path.join(VENV, "course-installed.txt")
PYTHON = os.path.join(VENV, *(("Scripts", "python.exe") if os.name == "nt" else ("bin", "python")))

# Exits with 0 if the packages that the course starts from can be found. It imports none of them.
PROBE = (
    "import importlib.util, sys; "
    "sys.exit(not all(map(importlib.util.find_spec, "
    "'course jupyterlab ipykernel anywidget matplotlib numpy typer pytest'.split())))"
)
# Compiles the Connect 4 solver now, so that no game has to wait for it.
COMPILE = "from course.players.connect4 import Solver; Solver()"


def recipe():
    # type: () -> str
    """A digest of all that decides what is installed. A virtual environment cannot be moved."""
    digest = hashlib.sha256(os.fsencode(ROOT))
    for name in ("pyproject.toml", "constraints.txt"):
        with open(os.path.join(ROOT, name), "rb") as file:
            digest.update(file.read())
    return digest.hexdigest()


def installed():
    # type: () -> list[str]
    """The recipe and extras of the last install that finished, or nothing if it is broken."""
    try:
        with open(STAMP, encoding="ascii", errors="replace") as file:
            words = file.read().split()
        works = subprocess.call([PYTHON, "-I", "-c", PROBE], stderr=subprocess.DEVNULL) == 0
    except OSError:
        return []
    return words if works else []


def create_environment():
    # type: () -> None
    if os.path.realpath(sys.prefix) == os.path.realpath(VENV) and os.name == "nt":
        sys.exit("The .venv folder needs rebuilding: run `deactivate`, then start.py again.")
    python = os.path.realpath(getattr(sys, "_base_executable", sys.executable))
    if os.path.isdir(VENV):
        print("The last set-up did not finish, or is damaged. Starting it afresh.", flush=True)
    if subprocess.call([python, "-m", "venv", "--clear", VENV]) != 0:
        shutil.rmtree(VENV, ignore_errors=True)
        sys.exit("Could not create .venv. On Debian or Ubuntu, install python3-venv and try again.")


def install(extras):
    # type: (list[str]) -> None
    """Bring .venv up to date. The stamp is written last, so it marks a finished install."""
    before = installed()
    if before[:1] == [recipe()] and set(extras) <= set(before):
        return
    if not before:
        create_environment()
    print("Installing the course into .venv. This takes a few minutes, once.", flush=True)
    if os.path.exists(STAMP):
        os.remove(STAMP)
    target = ".[{}]".format(",".join(extras))
    pip = [PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "-c", "constraints.txt"]
    code = subprocess.call(pip + ["--editable", target], cwd=ROOT)
    # pip exits with 1 when it cannot download, which is before it has changed anything.
    words = [recipe()] + extras if code == 0 else before if code == 1 else []
    with open(STAMP, "w", encoding="ascii") as file:
        file.write(" ".join(words))
    if code != 0:
        sys.exit("The install failed, as shown above. Check the network and run start.py again.")
    subprocess.call([PYTHON, "-I", "-c", COMPILE], stderr=subprocess.DEVNULL)


def install_alone(extras):
    # type: (list[str]) -> None
    """Install, first waiting for any other start.py. The lock dies with its process."""
    with open(VENV + ".lock", "w", encoding="ascii") as lock:
        if not locked(lock.fileno()):
            print("Waiting for another start.py to finish setting up.", flush=True)
            while not locked(lock.fileno()):
                time.sleep(0.5)
        install(extras)


def locked(descriptor):
    # type: (int) -> bool
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    except OSError:  # a file system with no locks
        return True
    return True


def hand_over(arguments):
    # type: (list[str]) -> None
    command = [PYTHON, "-m"] + arguments
    if sys.platform != "win32":
        os.execv(PYTHON, command)
    child = subprocess.Popen(command)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the child's to deal with
    sys.exit(child.wait())


def main(arguments):
    # type: (list[str]) -> None
    if sys.version_info[:2] < OLDEST:
        sys.exit(
            "This course needs Python {}.{} or newer and this is Python {}.{}, so please install "
            "a newer one from python.org.".format(*(OLDEST + sys.version_info[:2]))
        )
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__.rpartition("\n\n")[0])
        return
    testing = arguments[:1] == ["test"]
    try:
        everything = testing and "--all" in arguments
        install_alone(["cluster", "dev", "fast", "peers"] if everything else ["dev", "fast"])
    except KeyboardInterrupt:
        sys.exit("\nSet-up was interrupted. Run start.py again to finish it.")
    except OSError as error:
        sys.exit("Could not set up the course in {}: {}".format(ROOT, error))
    if testing:
        os.chdir(ROOT)
        hand_over(["pytest", "-n", "2", "--dist", "loadscope"] + arguments[1:])
    elif not arguments or arguments[0] == "--":
        hand_over(["course", "lab", os.path.join(ROOT, "my-course")] + arguments)
    else:
        hand_over(["course"] + arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
