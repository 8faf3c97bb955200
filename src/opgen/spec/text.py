"""Reads a text file in the encodings that editors save, and finds places in it."""

import re
from bisect import bisect_right
from pathlib import Path

from opgen.errors import InputError, Position
from opgen.spec.limits import MAX_FILE_BYTES

_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030")


class Source:
    """A file's text, with the position of any offset in it."""

    def __init__(self, text: str, file: str) -> None:
        self.text = text
        self.file = file
        self._line_offsets = [0, *(match.end() for match in re.finditer("\n", text))]

    def position(self, offset: int) -> Position:
        line = bisect_right(self._line_offsets, offset)
        return Position(self.file, line, offset - self._line_offsets[line - 1] + 1)


def read_text(path: Path) -> str:
    """The file's text without a byte-order mark, with Unix line ends."""
    start = Position(str(path))
    try:
        if path.is_fifo() or path.is_char_device():
            raise InputError("this is not a regular file", start, "save the text to a file and name that")
        with path.open("rb") as stream:
            data = stream.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read the file: {error.strerror}", start, "check its path and permissions") from None
    if len(data) > MAX_FILE_BYTES:
        raise too_large(str(path))
    return normalize(_decode(data, str(path)))


def normalize(text: str) -> str:
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def too_large(file: str) -> InputError:
    message = f"the file is over the limit of {MAX_FILE_BYTES // 1024} KiB"
    return InputError(message, Position(file), "check that it is the right file, or shorten it")


def _decode(data: bytes, file: str) -> str:
    import chardet

    found = chardet.detect(data, max_bytes=MAX_FILE_BYTES, include_encodings=_ENCODINGS, no_match_encoding="utf-8")
    encoding = found["encoding"] or "utf-8"
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        readable = data[: error.start].decode(encoding, "replace")
    position = Source(readable, file).position(len(readable))
    raise InputError("these bytes are not UTF-8, UTF-16 or GBK text", position, "save the file as UTF-8")
