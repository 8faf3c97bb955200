"""Gives the whole run, parallel workers included, one simulator cache that starts empty.

To keep builds between runs, set OPGEN_CACHE.
"""

import os
from tempfile import TemporaryDirectory

import pytest

# Folders and files that cover much in a few seconds. Other tests join with `pytest.mark.quick`.
QUICK = (
    "tests/language/",
    "tests/lower/",
    "tests/spec/",
    "tests/check/test_reference.py",
    "tests/cli/test_new_and_gen.py",
    "tests/derive/test_written_specs.py",
    "tests/emit/test_definition.py",
    "tests/promises/test_released_project.py",
    "tests/test_snapshots.py",
    "tests/tree/test_regeneration.py",
)

pytest.register_assert_rewrite("support")


def pytest_configure(config: pytest.Config) -> None:
    # A toolkit on this machine would add its compilations to every `opgen test`.
    os.environ.pop("ASCEND_HOME_PATH", None)
    # Workers start after this, and inherit the variable.
    if not os.environ.get("OPGEN_CACHE"):
        cache = TemporaryDirectory(prefix="opgen-test-cache-", ignore_cleanup_errors=True)
        os.environ["OPGEN_CACHE"] = cache.name
        config.add_cleanup(cache.cleanup)


def pytest_itemcollected(item: pytest.Item) -> None:
    if item.nodeid.startswith(QUICK):
        item.add_marker(pytest.mark.quick)
