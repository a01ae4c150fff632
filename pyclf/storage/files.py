"""Write a file so that it is never left half written."""

from __future__ import annotations

import os
import re
from contextlib import suppress

from ..data.text import Path
from ..guards.errors import PyclfError

MOST_LINKS = 10  # that are followed: /dev/stdout is a link, and a user's link may lead to it
WRITE_PERMISSIONS = 0o222  # the bits of a file's mode that let anyone write


def descriptor_of(path: Path) -> int | None:
    """The number of the open stream that a path such as /dev/stdout names, or else None."""
    name = os.path.abspath(path)
    for _ in range(MOST_LINKS):
        if match := re.fullmatch(r"/(?:dev|proc/\w+)/fd/([0-9]+)", name):
            return int(match[1])
        if not os.path.islink(name):
            break
        name = os.path.abspath(os.path.join(os.path.dirname(name), os.readlink(name)))
    return None


def check_writable(path: Path) -> None:
    """Refuse a file that exists and is read-only. Renaming over it would get round that."""
    if not os.path.isfile(path):
        return
    if not (os.stat(path).st_mode & WRITE_PERMISSIONS and os.access(path, os.W_OK)):
        raise PyclfError(
            f"Cannot write {os.fspath(path)}: it is read-only. Choose another path, or allow "
            "writing."
        )


def write_file(path: Path, content: str | bytes) -> None:
    """Write text or bytes to a file, replacing any that is there.

    It is written beside its path and then renamed, so the old file stays whole until the new one
    is.
    """
    data = content.encode("utf-8", "backslashreplace") if isinstance(content, str) else content
    target = os.path.realpath(path)
    temporary = f"{target}.{os.urandom(4).hex()}.tmp"
    try:
        descriptor = descriptor_of(path)
        if descriptor is not None or (os.path.exists(path) and not os.path.isfile(path)):
            # A stream, a device or a pipe is written to where it stands, and is not replaced.
            with open(path if descriptor is None else os.dup(descriptor), "wb") as stream:
                stream.write(data)
            return
        check_writable(path)
        with open(temporary, "xb") as file:
            if os.path.exists(target):
                os.chmod(temporary, os.stat(target).st_mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(temporary, target)
    except OSError as error:
        raise cannot_write(path, error) from None
    finally:
        with suppress(OSError):
            os.remove(temporary)


def write_new_file(path: Path, text: str) -> None:
    """Write a file, but refuse to replace one. This is for a file that someone will work on."""
    try:
        open(path, "x").close()  # claim the name
    except FileExistsError:
        raise PyclfError(
            f"{os.fspath(path)} exists, and may be someone's work. Give -o another name."
        ) from None
    except OSError as error:
        raise cannot_write(path, error) from None
    try:
        write_file(path, text)
    except BaseException:
        os.remove(path)
        raise


def cannot_write(path: Path, error: OSError) -> PyclfError:
    """The error to show the user when the system has refused a write."""
    return PyclfError(f"Cannot write {os.fspath(path)}: {error.strerror}. Choose another path.")
