"""From a file to its lines of text."""

import os
from collections.abc import Iterator
from io import StringIO
from typing import IO, Union

from ..guards.errors import PyclfError, short_repr
from ..guards.limits import check_limit

PIECE = 2**16  # characters. `StringIO` takes four bytes for each, so it never gets a whole file

Path = Union[str, "os.PathLike[str]"]
File = Union[Path, IO[bytes]]


def read_bytes(file: File, limit: str = "bytes in a file") -> bytes:
    """All of a file, given by its path or open for reading bytes."""
    if isinstance(file, (str, os.PathLike)):
        try:
            check_limit(limit, os.path.getsize(file))
            with open(file, "rb") as opened:
                return opened.read() if os.path.isfile(file) else read_bytes(opened, limit)
        except OSError as error:
            raise PyclfError(
                f"Cannot read {os.fspath(file)}: {error.strerror}. Check the path."
            ) from None
    data = bytearray()
    while hasattr(file, "read") and isinstance(chunk := file.read(2**20), bytes):
        if not chunk:
            return bytes(data)
        data += chunk
        check_limit(limit, len(data))
    raise PyclfError(f'Give a path, or a file opened with "rb", not {short_repr(file)}.')


def decode(data: bytes, encoding: str) -> str:
    remedy = (
        "Save it as CSV in UTF-8, or name its encoding with --encoding (encoding= in Python), "
        "such as cp1252 or utf-16."
    )
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = line_after(error.object[: error.start].decode(encoding, "replace"))
        name = encoding.removesuffix("-sig")
        raise PyclfError(f"The file is not {name} text at line {line}. {remedy}") from None
    except (LookupError, UnicodeError):
        raise PyclfError(f"There is no text encoding {encoding!r}. {remedy}") from None
    if "\0" in text:
        line = line_after(text[: text.index("\0")])
        raise PyclfError(
            f"The file has a NUL character at line {line}, which is not text. {remedy}"
        )
    return text.removeprefix("\ufeff")


def lines(text: str) -> Iterator[str]:
    """The lines, each with its end: that of Unix, of Windows or of old Macs."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + PIECE) + 1 or len(text)
        yield from StringIO(text[start:end], newline="")
        start = end


def line_after(text: str) -> int:
    """The number of the line that comes when this much has been read."""
    return sum(1 for _ in lines(text + "."))
