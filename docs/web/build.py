"""Write the whole course as one web page that runs Python offline.

    python docs/web/build.py -o pyclf-book.html

It needs Node.js, whose npm fetches the libraries in package.json.
"""

import argparse
import gzip
import json
import sys
from base64 import b64encode
from hashlib import sha256
from html import escape
from io import BytesIO
from pathlib import Path
from string import Template
from zipfile import ZipFile, ZipInfo

HERE = Path(__file__).resolve().parent
sys.path[:0] = [str(HERE.parent.parent), str(HERE)]

from content import chapters_of, pages  # noqa: E402
from documents import ROOT, sections  # noqa: E402
from facts import facts  # noqa: E402
from node import BUILT, MODULES, esbuild, fetch_libraries  # noqa: E402
from tokens import NotationError  # noqa: E402

from pyclf.export.bundle import bundle_bytes  # noqa: E402
from pyclf.guards.errors import PyclfError  # noqa: E402
from pyclf.storage.files import write_file  # noqa: E402

PYODIDE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"]
# Nothing may be fetched or sent. The worker, and Pyodide's two scripts, come from data: addresses.
POLICY = (
    "default-src 'none'; script-src 'sha256-{}' 'wasm-unsafe-eval' data:; worker-src data:; "
    "style-src 'unsafe-inline'; img-src data:; font-src data:; base-uri 'none'; form-action 'none'"
)


def members(archive: bytes) -> dict[str, bytes]:
    with ZipFile(BytesIO(archive)) as file:
        return {name: file.read(name) for name in file.namelist()}


def stored(files: dict[str, bytes]) -> bytes:
    """A zip file with no compression of its own. Compressed as a whole it is smaller."""
    archive = BytesIO()
    with ZipFile(archive, "w") as file:
        for name, content in files.items():
            file.writestr(ZipInfo(name), content)
    return archive.getvalue()


def python_files() -> dict[str, str]:
    """Pyodide, and a zip file of pyclf, the bridge and the examples' helper, each packed."""
    ours = members(bundle_bytes())
    ours["plain.py"] = (ROOT / "examples/plain.py").read_bytes()
    ours.update({f"bridge/{it.name}": it.read_bytes() for it in sorted(HERE.glob("bridge/*.py"))})
    files = {name: (MODULES / "pyodide" / name).read_bytes() for name in PYODIDE}
    library = members((MODULES / "pyodide/python_stdlib.zip").read_bytes())
    files.update({"python_stdlib.zip": stored(library), "pyclf.zip": stored(ours)})
    return {name: b64encode(gzip.compress(data, mtime=0)).decode() for name, data in files.items()}


def as_data(value: object) -> str:
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")


def page() -> str:
    fetch_libraries()
    esbuild(
        "main.tsx", f"--outdir={BUILT}", f"--metafile={BUILT}/inputs", "--loader:.woff2=dataurl"
    )
    script = (BUILT / "main.js").read_text("utf-8").replace("<!--", "\\x3c!--")
    book = sections("docs/book.md")
    chapters = chapters_of(book)
    every_page = pages(chapters, book, [*json.loads((BUILT / "inputs").read_bytes())["inputs"]])
    return Template((HERE / "page.html").read_text("utf-8")).substitute(
        policy=POLICY.format(b64encode(sha256(script.encode()).digest()).decode()),
        style=(BUILT / "main.css").read_text("utf-8"),
        contents="".join(
            f'<a href="#{it.address}">{escape(it.title)}</a>' for it in every_page[1:]
        ),
        pages="\n".join(
            f'<section id="{it.address}" hidden><h1>{escape(it.title)}</h1>{it.html}</section>'
            for it in every_page
        ),
        facts=as_data(facts(chapters)),
        script=script,
        worker=as_data(esbuild("python/worker.ts", "--format=esm")),
        files=as_data(python_files()),
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("-o", "--output", required=True, metavar="FILE.html")
    output = parser.parse_args().output
    try:
        write_file(output, page())
    except (NotationError, PyclfError) as error:
        sys.exit(str(error))
    print(f"Wrote {output}: {Path(output).stat().st_size / 1e6:.1f} MB.")
