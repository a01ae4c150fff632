"""What a locked-down machine needs: one file, no other package, no socket, no stray writes."""

import ast
import json
import os
import re
import shutil
import sys
import zipfile
from graphlib import TopologicalSorter

import pytest
from support import CHAPTERS, ROOT, python

import pyclf
from pyclf.models import HOMES

LAYERS = ["maths", "chapters", "engines", "guards", "table", "core", "data", "prepare", "models"]
LAYERS += ["evaluate", "workflow", "storage", "export", "plots", "course", "cli"]
COMMANDS = [
    "describe penguins",
    "compare weather --jobs 1",
    "train iris --model svm -o {out}/m.json",
    "predict {out}/m.json iris",
    "explain {out}/m.json iris --row 2",
    "export {out}/m.json -o {out}/m.py",
    "report weather --jobs 1 -o {out}/r.html",
    "bundle -o {out}/again.pyz",
]


def imports(path):
    """The full name of everything that a source file imports, wherever in the package it lies."""
    package = path.relative_to(ROOT).parts[:-1]
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            above = package[: len(package) - node.level + 1] if node.level else ()
            module = node.module.split(".") if node.module else []
            yield from ([*above, *module, alias.name] for alias in node.names)


def sources(folder=""):
    return sorted((ROOT / "pyclf" / folder).rglob("*.py"))


def test_imports_point_up_the_list_of_folders():
    assert {path.relative_to(ROOT).parts[1] for path in sources()} == {
        *LAYERS,
        "__init__.py",
        "__main__.py",
    }
    for place, layer in enumerate(LAYERS):
        for path in sources(layer):
            used = {name[1] for name in imports(path) if name[0] == "pyclf"}
            assert used <= {"__version__", *LAYERS[: place + 1]}, path


def file_of(name):
    """The source file that an imported name comes from."""
    for path in (ROOT.joinpath(*name), ROOT.joinpath(*name[:-1])):
        for file in (path.with_suffix(".py"), path / "__init__.py"):
            if file.exists() and file.name in os.listdir(file.parent):  # in this very case
                return file


def test_no_files_import_each_other_in_a_circle():
    graph = {
        path: {file_of(name) for name in imports(path) if name[0] == "pyclf"} for path in sources()
    }
    assert set().union(*graph.values()) <= set(graph)
    TopologicalSorter(graph).prepare()  # which raises an error that names any circle


def test_a_chapter_imports_only_maths_and_earlier_chapters():
    assert sorted(CHAPTERS) == [path.stem for path in sources("chapters")[1:]]
    for place, chapter in enumerate(CHAPTERS):
        used = imports(ROOT / "pyclf/chapters" / f"{chapter}.py")
        assert {name[2] for name in used if name[:2] == ["pyclf", "chapters"]} <= {
            *CHAPTERS[:place]
        }


STUDENT = """
import csv, doctest, importlib, sys
from book.chapters import evaluation, preparation
with open(sys.argv[1]) as file:
    rows = list(csv.reader(file))[1::3]
X = [list(map(float, row[:4])) for row in rows]
y = [sorted({row[4] for row in rows}).index(row[4]) for row in rows]
X = [preparation.prepare(preparation.learn(X), x) for x in X]
for name in ("neighbours", "naive_bayes", "logistic", "svm", "tree"):
    chapter = importlib.import_module("book.chapters." + name)
    assert sum(evaluation.cross_validate(chapter.learn, chapter.predict, X, y, 3)) > 3 * 0.85, name
for name in sys.argv[2:]:
    failed, tried = doctest.testmod(importlib.import_module("book.chapters." + name))
    assert tried and not failed
"""


def test_the_book_stands_alone(tmp_path):
    for folder in ("maths", "chapters"):
        shutil.copytree(ROOT / "pyclf" / folder, tmp_path / "book" / folder)
    iris = ROOT / "pyclf/data/sets/iris.csv"
    done = python("-S", "-c", STUDENT, iris, *CHAPTERS, cwd=tmp_path, env={"PYTHONPATH": ""})
    assert (done.returncode, done.stdout + done.stderr) == (0, "")


def test_only_the_standard_library_is_imported():
    names = {name[0] for path in sources() for name in imports(path)} - {"pyclf"}
    assert "csv" in names
    assert python("-I", "-S", "-c", f"import {', '.join(names)}").returncode == 0


def test_the_package_imports_itself_only_by_relative_names():
    for path in sources():
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, (ast.Import, ast.ImportFrom)):
                assert not re.match(r"(from|import) pyclf", ast.unparse(node)), path


def test_type_checkers_see_the_same_public_names():
    declared = [
        n
        for n in ast.walk(ast.parse((ROOT / "pyclf/__init__.pyi").read_bytes()))
        if isinstance(n, ast.ImportFrom) and n.level
    ]
    names = [alias.name for node in declared for alias in node.names]
    assert sorted(names) == pyclf.__all__
    assert all(getattr(pyclf, name) for name in pyclf.__all__)


def test_one_model_loads_no_other():
    script = "import sys, pyclf; pyclf.GaussianNB; print(*sys.modules)"
    loaded = [name for name in python("-S", "-c", script).stdout.split() if "pyclf" in name]
    assert [home for home in HOMES if f"pyclf.models.{home}" in loaded] == ["naive_bayes"]
    assert not {"pyclf.data", "pyclf.evaluate", "pyclf.storage"} & set(loaded)


def test_a_command_imports_only_what_it_uses():
    script = "import sys; from pyclf.cli.main import main; main(sys.argv[1:]); print(*sys.modules)"
    describing, comparing = (
        python("-S", "-c", script, c, "weather").stdout.split() for c in ("describe", "compare")
    )
    assert "pyclf.data.reader" in describing and "pyclf.models" not in describing
    assert not {"pyclf.storage", "pyclf.plots", "pyclf.course", "pyclf.export"} & set(comparing)


@pytest.fixture(scope="module")
def bundle(tmp_path_factory):
    folder = tmp_path_factory.mktemp("read-only")
    assert python("-m", "pyclf", "bundle", "-o", folder / "pyclf.pyz").returncode == 0
    folder.chmod(0o555)
    yield folder / "pyclf.pyz"
    folder.chmod(0o755)


def test_the_bundle_is_small_and_holds_the_source_as_it_is(bundle):
    assert bundle.stat().st_size < 700_000
    assert (
        zipfile.ZipFile(bundle).read("pyclf/models/svm.py")
        == (ROOT / "pyclf/models/svm.py").read_bytes()
    )


def test_every_command_works_from_the_bundle(bundle, tmp_path):
    def run(command):
        words = [word.format(out=tmp_path) for word in command.split()]
        return python("-I", "-S", "pyclf.pyz", *words, cwd=bundle.parent)

    for command in COMMANDS:
        done = run(command)
        assert done.returncode == 0, done.stderr
    assert (tmp_path / "again.pyz").read_bytes() == bundle.read_bytes()
    assert run("compare nothing").returncode == run("bundle -o pyclf.pyz").returncode == 2
    assert os.listdir(bundle.parent) == ["pyclf.pyz"]


def test_the_bundle_and_a_copied_folder_are_libraries(bundle, tmp_path):
    shutil.copytree(ROOT / "pyclf", tmp_path / "pyclf")
    script = "import sys; sys.path += sys.argv[1:]\n"
    script += "from pyclf import *; print(len(load_dataset('iris')))"
    assert [python("-I", "-S", "-c", script, place).stdout for place in (bundle, tmp_path)] == [
        "150\n"
    ] * 2


AUDIT = """
import json, os, re, sys
events = []
def hook(event, args):
    writes = event == "open" and args[2] & (os.O_WRONLY | os.O_RDWR)
    if writes or event in ("os.rename", "os.remove", "os.mkdir"):
        events.append(["write", str(args[0])])
    elif re.match(r"socket|subprocess|os.(fork|exec|system|posix_spawn|spawn)", event):
        events.append([event, ""])
sys.addaudithook(hook)
from pyclf.cli.main import main
print("\\n" + json.dumps([[main(command) for command in json.loads(sys.argv[1])], events]))
"""


def audited(commands, folder):
    commands = [[word.format(out=folder) for word in command.split()] for command in commands]
    codes, events = json.loads(
        python("-B", "-c", AUDIT, json.dumps(commands)).stdout.splitlines()[-1]
    )
    assert not any(codes)
    return events


def test_no_socket_no_process_and_no_write_but_where_told(tmp_path):
    events = audited(COMMANDS, tmp_path)
    told = tuple(
        os.path.realpath(tmp_path / name) for name in ("m.json", "m.py", "r.html", "again.pyz")
    )
    assert events and all(kind == "write" and path.startswith(told) for kind, path in events)
    assert sorted(os.listdir(tmp_path)) == ["again.pyz", "m.json", "m.py", "r.html"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems start processes otherwise")
def test_the_audit_would_notice_a_process(tmp_path):
    assert any(kind != "write" for kind, _ in audited(["compare weather --jobs 2"], tmp_path))


@pytest.mark.parametrize(
    "env",
    [
        {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"},
        {"PYTHONIOENCODING": "cp1252"},
        {"PYTHONIOENCODING": "cp437"},
    ],
)
def test_output_survives_a_narrow_encoding(env, tmp_path):
    (tmp_path / "d.csv").write_bytes(("größe,类\n" + "1.5,猫\n7.5,犬\n" * 5).encode())
    for command in [
        "describe d.csv",
        "compare d.csv",
        "train d.csv --model tree -o m.json",
        "explain m.json d.csv",
        "export m.json -o m.py",
        "report d.csv -o r.html",
        "predict m.json d.csv",
    ]:
        done = python("-m", "pyclf", *command.split(), env=env, cwd=tmp_path, errors="replace")
        assert done.returncode == 0, done.stderr
    assert done.stdout.splitlines()[1] == "1.5,猫,猫"
