"""Reads a text file in the encodings that editors save, and finds places in it."""

import codecs
import re
from bisect import bisect_right
from pathlib import Path

from opgen.errors import InputError, Position
from opgen.spec.limits import MAX_FILE_BYTES

# UTF-32 comes first, because its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)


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
    failures = []
    for encoding in _likely_encodings(data):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError as error:
            failures.append(data[: error.start].decode(encoding, "replace"))
    readable = max(failures, key=len)
    position = Source(readable, file).position(len(readable))
    raise InputError("these bytes are not UTF-8, UTF-16 or GBK text", position, "save the file as UTF-8")


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return (encoding,)
    # Without a mark, UTF-16 shows in the zero half of the first character, which is ASCII in any spec.
    if len(data) >= 2 and 0 in data[:2]:
        return ("utf-16-be" if data[0] == 0 else "utf-16-le",)
    return ("utf-8", "gb18030")
