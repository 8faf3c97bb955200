"""Makes runs that write to the same folders take turns."""

import hashlib
import os
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path


@contextmanager
def exclusive(folders: Iterable[Path]) -> Iterator[None]:
    """Holds every folder until the block ends or the process dies. Taking them in one order rules out a deadlock."""
    with ExitStack() as held:
        for folder in sorted({folder.resolve() for folder in folders}):
            if not _hold_folder(folder, held):
                _hold_stand_in(folder, held)
        yield


def _hold_folder(folder: Path, held: ExitStack) -> bool:
    """Locking the folder itself leaves no file behind, and works between users and containers."""
    if sys.platform == "win32":
        return False
    import fcntl

    descriptor = os.open(folder, os.O_RDONLY)
    held.callback(os.close, descriptor)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
    except OSError:  # NFS locks only what is open for writing, which a folder cannot be.
        return False
    return True


def _hold_stand_in(folder: Path, held: ExitStack) -> None:
    from filelock import FileLock

    name = hashlib.sha256(bytes(folder)).hexdigest()[:16]
    held.enter_context(FileLock(Path(tempfile.gettempdir()) / f"opgen-{name}.lock"))
