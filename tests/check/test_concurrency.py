from threading import Barrier

import numpy as np
import pytest

from opgen.check.concurrency import drain_together


def test_streams_run_at_the_same_time_and_keep_their_order():
    both_started = Barrier(2)

    def stream(name):
        both_started.wait(timeout=60)
        yield from (f"{name}1", f"{name}2")

    assert drain_together([stream("a"), stream("b")]) == [["a1", "a2"], ["b1", "b2"]]


def test_an_error_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        drain_together([iter([1]), (1 // n for n in (1, 0))])


def test_streams_have_the_callers_numpy_error_state():
    with np.errstate(over="ignore"):
        assert drain_together([(np.geterr()["over"] for _ in range(1))]) == [["ignore"]]
