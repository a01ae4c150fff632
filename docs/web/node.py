"""The parts of the build that Node.js does: fetch the libraries, bundle scripts, read Markdown."""

import json
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

HERE = Path(__file__).resolve().parent
MODULES = HERE / "node_modules"
BUILT = MODULES / ".built"
BROWSERS = "chrome112,firefox114,safari16.4"  # the oldest that docs/web.md promises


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


def version_of(library: str) -> str:
    """The version that is installed, or "" if none is."""
    path = MODULES / library / "package.json"
    return str(json.loads(path.read_bytes())["version"]) if path.exists() else ""


def fetch_libraries() -> None:
    wanted = json.loads((HERE / "package.json").read_bytes())["dependencies"]
    if any(version_of(library) != version for library, version in wanted.items()):
        run("npm", "install", "--no-package-lock")


def esbuild(entry: str, *options: str) -> str:
    arguments = [f"src/{entry}", "--bundle", "--minify", f"--target={BROWSERS}", *options]
    return run("npx", "--no", "--", "esbuild", *arguments)


@cache
def markdown_script() -> str:
    path = BUILT / "markdown.mjs"
    esbuild("markdown.ts", "--platform=node", "--format=esm", f"--outfile={path}")
    return str(path)


def markdown_to_html(text: str) -> str:
    return run("node", markdown_script(), given=text)
