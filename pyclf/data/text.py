"""From a file to its lines of text."""

import os
import re
from collections.abc import Iterator
from typing import IO, Union

from ..core.errors import PyclfError, brief

MAX_BYTES = 10**9
LINE = re.compile(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n")

Path = Union[str, "os.PathLike[str]"]
File = Union[Path, IO[bytes]]


def read_bytes(file: File) -> bytes:
    """All of a file, given by its path or open for reading bytes."""
    too_large = PyclfError(
        f"The file is past the limit of {MAX_BYTES:,} bytes. Take a sample of it."
    )
    if isinstance(file, (str, os.PathLike)):
        try:
            if os.path.getsize(file) > MAX_BYTES:
                raise too_large
            with open(file, "rb") as opened:
                return read_bytes(opened)
        except OSError as error:
            raise PyclfError(
                f"Cannot read {os.fspath(file)}: {error.strerror}. Check the path."
            ) from None
    data = bytearray()
    while hasattr(file, "read") and isinstance(chunk := file.read(2**20), bytes):
        if not chunk:
            return bytes(data)
        data += chunk
        if len(data) > MAX_BYTES:
            raise too_large
    raise PyclfError(f'Give a path, or a file opened with "rb", not {brief(file)}.')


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
    return (match.group() for match in LINE.finditer(text))


def line_after(text: str) -> int:
    """The number of the line that comes when this much has been read."""
    return sum(1 for _ in lines(text + "."))
