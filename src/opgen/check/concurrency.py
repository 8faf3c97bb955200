"""Runs checks side by side. Most of their time goes on compilers and workers, so threads are enough."""

from collections.abc import Iterable
from concurrent.futures import Future
from contextvars import copy_context
from threading import Thread
from typing import TypeVar

_Item = TypeVar("_Item")


def drain_together(streams: Iterable[Iterable[_Item]]) -> list[list[_Item]]:
    """Each stream's items. The threads are daemons, unlike an executor's, so an interrupt does not wait for them."""

    def drain(stream: Iterable[_Item], result: Future[list[_Item]]) -> None:
        try:
            result.set_result(list(stream))
        except BaseException as error:
            result.set_exception(error)

    results: list[Future[list[_Item]]] = []
    for stream in streams:
        results.append(Future())
        # The context holds NumPy's error state.
        Thread(target=copy_context().run, args=(drain, stream, results[-1]), daemon=True).start()
    # All have to end before one's error lets the caller remove their files.
    for result in results:
        result.exception()
    return [result.result() for result in results]
