import os
import tempfile

import pytest
from hypothesis import settings

collect_ignore = ["tests/release/stored"]  # it holds a notebook, which is no test

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

# Games played by the tests must not touch anyone's real high scores.
_data = tempfile.TemporaryDirectory()
os.environ["COURSE_DATA"] = _data.name


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="also run those marked peers or slow")


def pytest_collectstart(collector):
    if hasattr(collector, "skip_compare"):  # nbval's, which already ignores a figure's PNG
        collector.skip_compare += ("image/svg+xml",)


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--all"):
        for item in items:
            if item.get_closest_marker("peers") or item.get_closest_marker("slow"):
                item.add_marker(pytest.mark.skip(reason="runs with --all"))
