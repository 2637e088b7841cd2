import json
import subprocess
import sys
import time

import pytest


@pytest.fixture
def cluster(tmp_path_factory):
    """A real Dask scheduler's address, and its two workers, all on loopback."""
    from distributed import Client

    home, started = tmp_path_factory.mktemp("cluster"), []

    def start(role, *arguments):
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", "--host", "127.0.0.1"]
        command += ["--no-dashboard", "--dashboard-address", "127.0.0.1:0", *arguments]
        started.append(subprocess.Popen(command, cwd=home, stderr=subprocess.DEVNULL))

    try:
        start("scheduler", "--port", "0", "--scheduler-file", "where.json")
        while not ((where := home / "where.json").exists() and where.read_text().endswith("}")):
            assert started[0].poll() is None
            time.sleep(0.1)
        address = json.loads(where.read_text())["address"]
        for _ in range(2):
            start("worker", address, "--nthreads", "1", "--no-nanny")
        with Client(address) as client:
            client.wait_for_workers(2, timeout=120)
        yield address, started[1:]
    finally:
        for process in started:
            process.kill()
            process.wait()
