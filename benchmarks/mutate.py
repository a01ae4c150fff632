"""Test the tests: make one small mistake at a time in the code, and see if a test fails.

python benchmarks/mutate.py [--jobs N] [FILE ...]

It covers `maths/`, `chapters/` and `engines/`, and works on a copy of the project. A mutant first
meets its file's doctests and its own laws. If it survives those, it meets the wider tests that run
the function that was changed, the quickest first. Prints each mutant that survives both rounds,
and then the share that died in each folder.

A mutant also dies if it runs far longer than the tests do without it, as in an endless loop. That
is measured in CPU time, so a busy machine kills none.
"""

import argparse
import ast
import compileall
import gc
import json
import multiprocessing
import os
import resource
import shutil
import signal
import sys
import tempfile
import time
from collections import defaultdict
from importlib.util import cache_from_source
from pathlib import Path

# Loaded once here, so that each run, which is a fork of this process, starts at once.
import hypothesis.strategies  # noqa: F401
import pytest

ROOT = Path(__file__).resolve().parent.parent
FOLDERS = ["maths", "chapters", "engines"]
WIDER = ["test_published.py", "test_hard_cases.py", "test_book.py", "models", "prepare", *FOLDERS]
OPTIONS = ["-x", "--tb=no", "--assert=plain", "-p", "no:cacheprovider"]

PAIRS = [(ast.Add, ast.Sub), (ast.Mult, ast.Div), (ast.And, ast.Or), (ast.Lt, ast.LtE)]
PAIRS += [(ast.Gt, ast.GtE), (ast.Eq, ast.NotEq), (ast.Is, ast.IsNot), (ast.In, ast.NotIn)]
OPERATORS = {**dict(PAIRS), **{b: a for a, b in PAIRS}, ast.Pow: ast.Mult, ast.FloorDiv: ast.Mult}
NAMES = {"min": "max", "max": "min", "any": "all", "all": "any", "log": "abs", "sqrt": "abs"}
NAMES.update(abs="float", reversed="list", sorted="list", exp="abs")


def changes(node):
    """The mistakes that one piece of code can suffer: a field, and its wrong value."""
    if type(getattr(node, "op", None)) in OPERATORS:
        yield "op", OPERATORS[type(node.op)]()
    if isinstance(node, ast.Compare):
        for i, op in enumerate(node.ops):
            yield "ops", [*node.ops[:i], OPERATORS[type(op)](), *node.ops[i + 1 :]]
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        yield "op", ast.UAdd()
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
        yield "operand", ast.UnaryOp(ast.Not(), node.operand)
    if isinstance(node, ast.Constant) and type(node.value) in (bool, int, float):
        yield "value", not node.value if type(node.value) is bool else node.value + 1
    if isinstance(node, ast.Name) and node.id in NAMES and isinstance(node.ctx, ast.Load):
        yield "id", NAMES[node.id]


def mutants(path):
    """Each mutant of a file: its line, what changed, and its source."""
    tree = ast.parse(path.read_text(encoding="utf-8"))
    for node in list(ast.walk(tree)):
        for field, wrong in changes(node):
            right, before = getattr(node, field), ast.unparse(node)
            if wrong == right:  # as 1e100 + 1 is
                continue
            setattr(node, field, wrong)
            yield node.lineno, f"{before[:70]}  ->  {ast.unparse(node)[:70]}", ast.unparse(tree)
            setattr(node, field, right)


def cpu_limit(usual):
    """The seconds allowed to tests that usually take so many."""
    return int(5 * usual) + 5


def run(paths, seconds, plugins=()):
    """Run pytest in a fork: whether it passed within so much CPU time, and the time it took."""
    gc.freeze()  # or each fork would search all that is loaded for garbage
    child = os.fork()
    if child == 0:
        try:
            resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds + 5))
            resource.setrlimit(resource.RLIMIT_AS, (4 * 2**30, 4 * 2**30))  # it may eat memory
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            for stream in (1, 2):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
            os._exit(pytest.main([*OPTIONS, *paths], plugins=list(plugins)))
        finally:
            os._exit(1)
    _, status, usage = os.wait4(child, 0)
    code = os.waitstatus_to_exitcode(status)
    if code in (-signal.SIGKILL, -signal.SIGTERM, pytest.ExitCode.NO_TESTS_COLLECTED):
        raise RuntimeError(f"A run was stopped from outside, or found no test: {paths}")
    return code == 0, usage.ru_utime + usage.ru_stime


class Survey:
    """A pytest plugin. It notes each test's CPU time, and the first line of each function run."""

    def __init__(self):
        self.tests = []

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item):
        called, start, top = {}, time.process_time(), os.getcwd()
        sys.settrace(lambda frame, *_: called.__setitem__(id(frame.f_code), frame.f_code))
        try:
            return (yield)
        finally:
            sys.settrace(None)
            lines = defaultdict(list)
            for code in called.values():
                if code.co_filename.startswith(os.path.join(top, "pyclf")):
                    lines[os.path.relpath(code.co_filename, top)].append(code.co_firstlineno)
            self.tests.append((time.process_time() - start, item.nodeid, lines))

    def pytest_sessionfinish(self):
        Path("survey.json").write_text(json.dumps(sorted(self.tests)))


class Only:
    """A pytest plugin that keeps these tests, in this order."""

    def __init__(self, names):
        self.names = names

    def pytest_collection_modifyitems(self, items):
        by_name = {item.nodeid: item for item in items}
        items[:] = [by_name[name] for name in self.names if name in by_name]


def survey():
    """What `Survey` notes of the wider tests, the quickest test first."""
    paths = [f"tests/{name}" for name in WIDER]
    passed, _ = run(paths, 3600, [Survey()])
    if not passed:
        sys.exit(f"The tests fail with no mutation. See: pytest {' '.join(paths)}")
    return json.loads(Path("survey.json").read_text())


def first_round(path):
    laws = (
        "tests/maths"
        if path.parent.name == "maths"
        else f"tests/{path.parent.name}/test_{path.name}"
    )
    return [str(path), laws]


def second_round(path, line, tests):
    """The other tests that run the function on this line, with their times. For a line that is in
    a class or in no function, those that run any of the file.
    """
    span = range(sys.maxsize)
    for node in ast.parse(path.read_text(encoding="utf-8")).body:
        start = min(entry.lineno for entry in [node, *getattr(node, "decorator_list", [])])
        if isinstance(node, ast.FunctionDef) and start <= line <= node.end_lineno:
            span = range(start, node.end_lineno + 1)
    return {
        name: seconds
        for seconds, name, lines in tests
        if any(entry in span for entry in lines.get(str(path), []))
        and not name.startswith(first_round(path)[1])
    }


def enter_a_copy(original, parent):
    """Work from now on in a new copy of the project, with its bytecode made once."""
    folder = Path(tempfile.mkdtemp(dir=parent)).resolve()
    for name in ("pyclf", "tests", "examples"):
        shutil.copytree(
            original / name, folder / name, ignore=shutil.ignore_patterns("__pycache__")
        )
    shutil.copy(original / "pyproject.toml", folder)
    compileall.compile_dir(folder, quiet=2)
    os.chdir(folder)


def rounds_survived(job):
    """With this source in place of the file's own: 0, 1 or 2."""
    path, source, usual, wider = job
    right = path.read_bytes()
    Path(cache_from_source(path)).unlink(missing_ok=True)
    path.write_text(source, encoding="utf-8")
    try:
        if not run(first_round(path), cpu_limit(usual))[0]:
            return 0
        files = sorted({name.partition("::")[0] for name in wider})
        seconds = cpu_limit(usual + sum(wider.values()))
        return 2 if not wider or run(files, seconds, [Only(list(wider))])[0] else 1
    finally:
        path.write_bytes(right)


def try_file(path, tests, pool):
    """Print the survivors among a file's mutants, and give the rounds that each mutant survived."""
    _, usual = pool.apply(run, [first_round(path), 600])
    unchanged = ast.unparse(ast.parse(path.read_text(encoding="utf-8")))
    if pool.apply(rounds_survived, [(path, unchanged, usual, {})]) == 0:
        sys.exit(f"The tests of {path} fail with no mutation.")
    found, results = sorted(mutants(path)), []
    jobs = [(path, source, usual, second_round(path, line, tests)) for line, _, source in found]
    for (line, change, _), rounds in zip(found, pool.imap(rounds_survived, jobs)):
        results.append(rounds)
        if rounds == 2:
            print(f"  {path}:{line}: {change}", flush=True)
    return results


def tell(what, results):
    dead, total = len(results) - results.count(2), len(results)
    share = f"{dead} of {total} mutants die ({dead / max(1, total):.1%})"
    print(f"{what}: {share}, {results.count(0)} in the first round", flush=True)


def main(paths, jobs):
    os.environ.update(PYTEST_DISABLE_PLUGIN_AUTOLOAD="1", PYCLF_PROFILE="mutants")
    os.environ["PYTHONDONTWRITEBYTECODE"], sys.dont_write_bytecode = "1", True  # none of a mutant
    by_folder = defaultdict(list)
    with tempfile.TemporaryDirectory() as parent:
        enter_a_copy(ROOT, parent)
        tests = survey()
        forks = multiprocessing.get_context("fork")
        with forks.Pool(jobs, enter_a_copy, (Path.cwd(), parent)) as pool:
            for path in paths:
                results = try_file(path, tests, pool)
                tell(path, results)
                by_folder[path.parent.name] += results
        os.chdir(ROOT)
    for folder, results in by_folder.items():
        tell(f"{folder}/", results)
    tell("in all", sum(by_folder.values(), []))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="the processes to use")
    arguments = parser.parse_args()
    every = [p for name in FOLDERS for p in sorted((ROOT / "pyclf" / name).glob("[a-z]*.py"))]
    chosen = [path.resolve() for path in arguments.files] or every
    if not set(chosen) <= set(every):
        parser.error(f"each FILE must be a module in pyclf/ under {', '.join(FOLDERS)}")
    main([path.relative_to(ROOT) for path in chosen], arguments.jobs)
