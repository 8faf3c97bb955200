"""Built files, stored under the hash of everything that went into them."""

import fcntl
import hashlib
import os
import shutil
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from opgen.errors import InputError

_DAY = 24 * 60 * 60
_KEPT_DAYS = 14
# The cache's folder may be one that holds other things. Only this subfolder is ever written or pruned.
_SUBFOLDER = "sim-builds"


def cache_directory() -> Path:
    if chosen := os.environ.get("OPGEN_CACHE"):
        return Path(chosen).expanduser().absolute()
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").absolute() / "opgen"


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


class Cache:
    """Several processes may share it and be killed at any time: an entry appears whole, by a rename, or not at all."""

    def __init__(self) -> None:
        self.directory = cache_directory() / _SUBFOLDER
        try:
            self.directory.mkdir(parents=True, exist_ok=True)
            self._prune_daily()
        except OSError as error:
            raise self._unusable(error) from error

    def get(self, name: str, make: Callable[[Path], object]) -> Path:
        """The entry of this name. If it is missing, `make` writes it, a file or a folder, to the path it gets."""
        entry = self.directory / name
        with suppress(OSError):
            os.utime(entry)  # marks it as in use
            return entry
        lock_path = self.directory / f"{name}.lock"
        try:
            # The lock only saves doing the work twice, and the system releases it when its holder dies.
            with lock_path.open("w") as lock:
                fcntl.flock(lock, fcntl.LOCK_EX)
                if not entry.exists():
                    with tempfile.TemporaryDirectory(prefix="partial-", dir=self.directory) as scratch:
                        make(Path(scratch) / name)
                        (Path(scratch) / name).replace(entry)
                lock_path.unlink(missing_ok=True)
        except OSError as error:
            raise self._unusable(error) from error
        return entry

    def text_file(self, text: str, suffix: str) -> Path:
        return self.get(digest(text) + suffix, lambda path: path.write_bytes(os.fsencode(text)))

    def _prune_daily(self) -> None:
        stamp = self.directory / "pruned"
        now = time.time()
        if stamp.exists() and now - stamp.stat().st_mtime < _DAY:
            return
        stamp.touch()
        for entry in self.directory.iterdir():
            with suppress(OSError):
                if now - entry.lstat().st_mtime > _KEPT_DAYS * _DAY:
                    shutil.rmtree(entry) if entry.is_dir() else entry.unlink()

    def _unusable(self, error: OSError) -> InputError:
        return InputError(
            f"cannot write the simulator's build cache in {self.directory}: {error.strerror}",
            fix="set OPGEN_CACHE to a writable folder",
        )
