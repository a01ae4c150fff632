"""From a file to its lines of text."""

import os
from collections.abc import Iterator
from io import StringIO
from typing import IO, Union

from ..guards.errors import PyclfError, short_repr
from ..guards.limits import check_limit

BYTES_READ_AT_ONCE = 2**20
CHARACTERS_SPLIT_AT_ONCE = 2**16  # `StringIO` takes four bytes for each, so it never gets them all

Path = Union[str, "os.PathLike[str]"]
File = Union[Path, IO[bytes]]


def read_bytes(file: File, limit: str = "bytes in a file") -> bytes:
    """All of a file, given by its path or open for reading bytes.

    It is refused if it is larger than the limit of this name.
    """
    if isinstance(file, (str, os.PathLike)):
        try:
            check_limit(limit, os.path.getsize(file))
            with open(file, "rb") as opened:
                if os.path.isfile(file):
                    return opened.read()
                return read_bytes(opened, limit)  # a pipe, whose size shows only as it is read
        except OSError as error:
            raise PyclfError(
                f"Cannot read {os.fspath(file)}: {error.strerror}. Check the path."
            ) from None
    data = bytearray()
    while hasattr(file, "read") and isinstance(chunk := file.read(BYTES_READ_AT_ONCE), bytes):
        if not chunk:
            return bytes(data)
        data += chunk
        check_limit(limit, len(data))
    raise PyclfError(f'Give a path, or a file opened with "rb", not {short_repr(file)}.')


def decode_text(data: bytes, encoding: str) -> str:
    """The text of a file, without a byte-order mark. Wrong bytes and NUL characters are refused."""
    remedy = (
        "Save it as CSV in UTF-8, or name its encoding with --encoding (encoding= in Python), "
        "such as cp1252 or utf-16."
    )
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = line_number_at_end(error.object[: error.start].decode(encoding, "replace"))
        name = encoding.removesuffix("-sig")
        raise PyclfError(f"The file is not {name} text at line {line}. {remedy}") from None
    except (LookupError, UnicodeError):
        raise PyclfError(f"There is no text encoding {encoding!r}. {remedy}") from None
    if "\0" in text:
        line = line_number_at_end(text[: text.index("\0")])
        raise PyclfError(
            f"The file has a NUL character at line {line}, which is not text. {remedy}"
        )
    return text.removeprefix("\ufeff")


def split_lines(text: str) -> Iterator[str]:
    """The lines, each with its end: that of Unix, of Windows or of old Macs."""
    start = 0
    while start < len(text):
        newline = text.find("\n", start + CHARACTERS_SPLIT_AT_ONCE)
        end = len(text) if newline == -1 else newline + 1
        yield from StringIO(text[start:end], newline="")
        start = end


def line_number_at_end(text: str) -> int:
    """The number, from 1, of the line on which one more character after this text would stand."""
    return sum(1 for _ in split_lines(text + "."))
