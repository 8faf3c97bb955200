"""Gives the whole run, parallel workers included, one simulator cache that starts empty.

To keep builds between runs, set OPGEN_CACHE.
"""

import os
from tempfile import TemporaryDirectory

import pytest

pytest.register_assert_rewrite("support")


def pytest_configure(config: pytest.Config) -> None:
    # A toolkit on this machine would add its compilations to every `opgen test`.
    os.environ.pop("ASCEND_HOME_PATH", None)
    # Workers start after this, and inherit the variable.
    if not os.environ.get("OPGEN_CACHE"):
        cache = TemporaryDirectory(prefix="opgen-test-cache-", ignore_cleanup_errors=True)
        os.environ["OPGEN_CACHE"] = cache.name
        config.add_cleanup(cache.cleanup)
