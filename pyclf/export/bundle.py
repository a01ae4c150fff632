"""All of pyclf as one file, which Python can run, or import from."""

from collections.abc import Iterator
from importlib.resources import files
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

MAIN_SCRIPT = "import sys\n\nfrom pyclf.cli.main import main\n\nsys.exit(main())\n"
FILE_MODE = 0o644 << 16  # rw-r--r--, in the upper bits, where a zip entry keeps its Unix mode


def package_files() -> Iterator[tuple[str, bytes]]:
    """The path and content of each of pyclf's source and data files, from a folder or a bundle."""
    unvisited = [("pyclf", files("pyclf"))]
    while unvisited:
        path, entry = unvisited.pop()
        if entry.is_dir():
            unvisited += [(f"{path}/{child.name}", child) for child in entry.iterdir()]
        elif path.endswith((".py", ".csv")):
            yield path, entry.read_bytes()


def bundle_bytes() -> bytes:
    """All of pyclf as the bytes of a zip archive that Python can run.

    Its dates are fixed, so the same source always gives the same bytes.
    """
    buffer = BytesIO()
    buffer.write(b"#!/usr/bin/env python3\n")
    with ZipFile(buffer, "w") as archive:
        for path, content in [("__main__.py", MAIN_SCRIPT.encode()), *sorted(package_files())]:
            entry = ZipInfo(path)
            entry.external_attr = FILE_MODE
            archive.writestr(entry, content, ZIP_DEFLATED, compresslevel=9)
    return buffer.getvalue()
