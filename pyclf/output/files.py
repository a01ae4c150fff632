"""Write a file so that it is never left half written."""

from __future__ import annotations

import os
from contextlib import suppress

from ..core.errors import PyclfError
from ..data.text import Path


def write_file(path: Path, content: str | bytes) -> None:
    """Write beside the file, and then rename: the old one stays whole until the new one is."""
    data = content.encode("utf-8", "backslashreplace") if isinstance(content, str) else content
    target = os.path.realpath(path)
    temporary = f"{target}.{os.urandom(4).hex()}.tmp"
    try:
        if os.path.exists(path) and not os.path.isfile(path):  # a device or a pipe is not replaced
            with open(path, "wb") as stream:
                stream.write(data)
            return
        with open(temporary, "xb") as file:
            if os.path.exists(target):
                os.chmod(temporary, os.stat(target).st_mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(temporary, target)
    except OSError as error:
        raise PyclfError(
            f"Cannot write {os.fspath(path)}: {error.strerror}. Choose another path."
        ) from None
    finally:
        with suppress(OSError):
            os.remove(temporary)
