"""Reads whole folders, to show that a command changed nothing or lost nothing."""

from pathlib import Path


def contents(folder: Path) -> dict[str, bytes]:
    """Every file by relative path; a symbolic link stands as its target's name."""
    return {
        path.relative_to(folder).as_posix(): bytes(path.readlink()) if path.is_symlink() else path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.is_symlink() or path.is_file()
    }


def stamps(folder: Path) -> dict[Path, tuple[int, int]]:
    """Differs if anything was written, even the same bytes within one tick of the clock."""
    return {path: (path.lstat().st_mtime_ns, path.lstat().st_ino) for path in folder.rglob("*")}


def append(path: Path, text: str) -> None:
    path.write_bytes(path.read_bytes() + text.encode())


def replace_in(path: Path, old: str, new: str) -> None:
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")
