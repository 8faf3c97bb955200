"""Keeps compiled templates between runs, since compiling them takes longer than generating an operator."""

from contextlib import suppress

import jinja2
from jinja2.bccache import Bucket

from opgen import __version__


class _BestEffortCache(jinja2.FileSystemBytecodeCache):
    """A full disk or a damaged entry costs only the time that the cache would have saved."""

    def load_bytecode(self, bucket: Bucket) -> None:
        try:
            super().load_bytecode(bucket)
        except Exception:  # Unpickling damaged bytes can raise anything.
            bucket.reset()

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


def template_cache() -> jinja2.BytecodeCache | None:
    """In Jinja's private folder among the temporary files. An entry is used only if its template's text is the same."""
    try:
        return _BestEffortCache(pattern=f"opgen-{__version__}-jinja-{jinja2.__version__}-%s")
    except (OSError, RuntimeError):
        return None
