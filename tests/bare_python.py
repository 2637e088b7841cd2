"""A Python with what Pyodide lacks taken away: threads, and the packages that have no wheel."""

import subprocess
import sys
from textwrap import dedent

NO_THREADS = """
import _thread, threading, time

def refuse(*arguments, **settings):
    raise RuntimeError("can't start new thread")

threading.Thread.start = _thread.start_new_thread = refuse
del time.thread_time
"""
NO_WHEELS = """
import sys
sys.modules.update(dict.fromkeys(["matplotlib", "PIL", "markupsafe", "numba"]))
"""


def run(code, lacking=NO_THREADS + NO_WHEELS):
    """The lines that `code` prints. It must not fail or warn."""
    command = [sys.executable, "-c", lacking + dedent(code)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    assert (done.returncode, done.stderr) == (0, ""), done.stderr
    return done.stdout.splitlines()
