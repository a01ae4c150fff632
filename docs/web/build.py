"""Write the whole course as one web page that runs Python offline.

    python docs/web/build.py -o pyclf-book.html

It needs Node.js, whose npm fetches the libraries in package.json.
"""

import argparse
import gzip
import json
import re
import shutil
import subprocess
import sys
from base64 import b64encode
from hashlib import sha256
from html import escape
from pathlib import Path
from string import Template

HERE = Path(__file__).resolve().parent
sys.path[:0] = [str(HERE.parent.parent), str(HERE)]

import content  # noqa: E402

from pyclf.export.bundle import bundle_bytes  # noqa: E402
from pyclf.guards.errors import PyclfError  # noqa: E402
from pyclf.storage.files import write_file  # noqa: E402

MODULES = HERE / "node_modules"
PYODIDE = [
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
]
# Nothing may be fetched or sent. The worker, and Pyodide's two scripts, come from data: addresses.
POLICY = (
    "default-src 'none'; script-src 'sha256-{}' 'wasm-unsafe-eval' data:; worker-src data:; "
    "style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'"
)


def run(tool: str, *arguments: str, given: str = "") -> str:
    path = shutil.which(tool)
    if not path:
        sys.exit(f"The build needs {tool}, which comes with Node.js 20 or later. Install that.")
    done = subprocess.run(
        [path, *arguments], input=given, cwd=HERE, capture_output=True, encoding="utf-8"
    )
    if done.returncode:
        sys.exit(f"`{tool} {' '.join(arguments)}` failed:\n{done.stderr}")
    return done.stdout


def fetch_libraries() -> None:
    wanted = json.loads((HERE / "package.json").read_text("utf-8"))["dependencies"]
    found = {name: MODULES / name / "package.json" for name in wanted}
    if not all(
        path.exists() and json.loads(path.read_bytes())["version"] == wanted[name]
        for name, path in found.items()
    ):
        run("npm", "install")


def esbuild(entry: str, *options: str) -> str:
    return run("npx", "--no", "--", "esbuild", f"src/{entry}", "--bundle", "--format=esm", *options)


def licences(script_inputs: list[str]) -> dict[str, str]:
    """The licence of each library that went into the page's script."""
    names = {
        found[1]
        for path in script_inputs
        if (found := re.match(r"node_modules/((@[^/]+/)?[^/]+)", path))
    }
    return {
        name: next((MODULES / name).glob("LICENSE*")).read_text("utf-8") for name in sorted(names)
    }


def page() -> str:
    fetch_libraries()
    out = MODULES / ".built"
    esbuild(
        "main.ts",
        "--minify",
        "--format=iife",
        f"--outdir={out}",
        f"--metafile={out / 'inputs.json'}",
    )
    esbuild("render.ts", "--platform=node", f"--outfile={out / 'render.mjs'}")
    script = (out / "main.js").read_text("utf-8").replace("<!--", "\\x3c!--")
    pages = content.pages(licences(list(json.loads((out / "inputs.json").read_bytes())["inputs"])))
    texts = json.dumps([own.markdown for own in pages])
    rendered = json.loads(run("node", str(out / "render.mjs"), given=texts))
    files = {name: (MODULES / "pyodide" / name).read_bytes() for name in PYODIDE}
    files.update({"pyclf.pyz": bundle_bytes(), "bridge.py": (HERE / "bridge.py").read_bytes()})
    packed = {
        name: b64encode(gzip.compress(data, mtime=0)).decode() for name, data in files.items()
    }
    return Template((HERE / "page.html").read_text("utf-8")).substitute(
        policy=POLICY.format(b64encode(sha256(script.encode()).digest()).decode()),
        style=esbuild("style.css", "--minify"),
        contents="".join(f'<a href="#{own.address}">{escape(own.title)}</a>' for own in pages[1:]),
        pages="\n".join(
            f'<section id="{own.address}" data-title="{escape(own.title)}" hidden>{html}</section>'
            for own, html in zip(pages, rendered)
        ),
        choices=as_data(content.choices()),
        script=script,
        worker=as_data(esbuild("worker.ts", "--minify")),
        files=as_data(packed),
    )


def as_data(value: object) -> str:
    return json.dumps(value).replace("<", "\\u003c")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("-o", "--output", required=True, metavar="FILE.html")
    output = parser.parse_args().output
    try:
        write_file(output, page())
    except PyclfError as error:
        sys.exit(str(error))
    print(f"Wrote {output}: {Path(output).stat().st_size / 1e6:.1f} MB.")
