"""Processes start only where that is safe, change no result, and end with their parent."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest
from course.papers import answered
from support import ROOT, command, python

import pyclf
from pyclf.cli.jobs import workers_that_fit
from pyclf.guards import processes, time_limit
from pyclf.guards.time_limit import TimeLimit

linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
START = """
import multiprocessing, os, sys, threading, time, warnings
import pyclf
from pyclf.guards.processes import Cores, run_jobs
X, y = pyclf.load_dataset("iris").split_target()

def helpers(cores):
    return set(run_jobs([os.getpid] * 6, cores)) - {os.getpid()}

def scores(n_jobs):
    return pyclf.cross_val_score(pyclf.GaussianNB(), X, y, n_jobs=n_jobs)
"""


def passes(script):
    """Run a script in a new Python, which has no threads, with every warning as an error."""
    done = python("-W", "error", "-c", START + script, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")


@linux
def test_other_processes_do_the_work_once_patience_ends_and_none_is_left():
    passes("""
assert not helpers(Cores(2, patience=60)) and len(helpers(Cores(2))) == 2
assert scores(2) == scores(None) and not multiprocessing.active_children()
""")


@linux
def test_no_fork_is_made_beside_a_thread():
    passes("""
threading.Thread(target=time.sleep, args=[100], daemon=True).start()
os.fork = None
assert scores(2) == scores(None)
assert len(helpers(Cores(2, may_spawn=True))) == 2
""")


@linux
@pytest.mark.parametrize(
    "library, model, rows",
    [
        ("sklearn.ensemble", "HistGradientBoostingClassifier(max_iter=5)", "X.rows"),
        ("sklearn.naive_bayes", "GaussianNB()", "polars.DataFrame(X.rows, orient='row')"),
    ],
)
def test_another_librarys_threads_cause_no_hang(library, model, rows):
    pytest.importorskip(library), pytest.importorskip("polars")
    passes(f"""
import polars, {library}
results = [pyclf.cross_val_score({library}.{model}, {rows}, y, n_jobs=n) for n in (None, 2)]
assert list(results[0]) == list(results[1])
""")


REFUSE_FORKS = """
real_fork, forks = os.fork, []
def fork():
    forks.append(1)
    if len(forks) > {allowed}:
        raise BlockingIOError(11, "Resource temporarily unavailable")
    return real_fork()
os.fork = fork
"""


@linux
@pytest.mark.parametrize("allowed", [0, 1])
def test_a_pool_that_cannot_be_had_whole_is_not_used(allowed):
    passes(f"""{REFUSE_FORKS.format(allowed=allowed)}
assert not helpers(Cores(2)) and not multiprocessing.active_children()
""")


@linux
@pytest.mark.parametrize("allowed", [0, 1])
def test_a_folder_is_marked_with_whatever_processes_there_are(allowed, tmp_path):
    for name in "abc":
        (tmp_path / f"{name}.py").write_text(answered("baseline"), encoding="utf-8")
    passes(f"""{REFUSE_FORKS.format(allowed=allowed)}
from pyclf.cli.main import main
assert main(["check", {str(tmp_path)!r}]) == 0
""")


@linux
def test_inside_another_pool_the_work_is_done_in_one_process():
    passes("""
with multiprocessing.get_context("fork").Pool(1) as pool:
    assert pool.apply(scores, [2]) == scores(None)
""")


@linux
def test_a_workers_errors_and_warnings_are_as_if_from_this_process():
    passes("""
class Awkward(Exception):
    def __init__(self, a, b): ...  # so it cannot be unpickled
def fail():
    raise Awkward(1, 2)
for job, error in ((fail, Awkward), (lambda: warnings.warn("careful"), UserWarning)):
    try:
        list(run_jobs([job] * 3, Cores(2)))
        sys.exit("nothing was raised")
    except error:
        assert not multiprocessing.active_children()
assert [f() for f in run_jobs([lambda: lambda: 7] * 2, Cores(2))] == [7, 7]
""")


def test_minus_one_means_every_usable_core(monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64), raising=False)
    assert [processes.workers_for(None, n).count for n in (-1, -2, 3)] == [64, 63, 3]


def test_neither_one_job_nor_the_library_starts_a_process(monkeypatch):
    usual = command("compare", "weather", "--jobs", "2")
    monkeypatch.setattr(processes.Cores, "pooled_results", lambda *_: pytest.fail("a pool"))
    assert command("compare", "weather", "--jobs", "1") == usual
    pyclf.compare(*pyclf.load_dataset("weather").split_target())


def test_a_large_table_leaves_room_for_no_other_process():
    assert workers_that_fit(10_000_000) == 1


def alive_in(session):
    """The processes of a session that have not ended."""
    found = []
    for path in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):  # some other process has just ended
            state = (path / "stat").read_text().rpartition(")")[2].split()[0]
            if os.getsid(int(path.name)) == session and state != "Z":
                found.append(int(path.name))
    return found


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


ENDLESS = "open('begun', 'w').close(); sum(range(10**15))"  # no thread runs during that sum
LIBRARY = f"""{START}
class Endless(pyclf.GaussianNB):
    def fit(self, X, y):
        {ENDLESS}
try:
    pyclf.cross_val_score(Endless(), X, y, n_jobs=2)
except KeyboardInterrupt:
    sys.exit(len(multiprocessing.active_children()))
"""


@linux
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
@pytest.mark.parametrize("arguments", [["-c", LIBRARY], ["-m", "pyclf", "check", "."]], ids=len)
def test_workers_end_with_their_parent(arguments, name, tmp_path):
    (tmp_path / "a.py").write_text(answered("baseline", shares=ENDLESS), encoding="utf-8")
    parent = subprocess.Popen(
        [sys.executable, *arguments],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(ROOT)},
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        wait_for((tmp_path / "begun").exists)
        assert len(alive_in(parent.pid)) > 1
        parent.send_signal(getattr(signal, name))
        assert parent.wait(timeout=60) in (0, 130, -getattr(signal, name))
        wait_for(lambda: not alive_in(parent.pid))
    finally:
        with suppress(OSError):
            os.killpg(parent.pid, signal.SIGKILL)


@pytest.mark.parametrize(
    "share, seconds_on_the_clock", [(1, 3), (1 / 24, 72), (1 / 80, 240), (0, 3), (0.001, 3)]
)
def test_waiting_for_a_core_costs_no_time_but_sleeping_does(
    share, seconds_on_the_clock, monkeypatch
):
    clock = 0
    monkeypatch.setattr(time_limit, "monotonic", lambda: clock)
    limit = TimeLimit(3, lambda: share * clock)
    while not limit.is_reached():
        clock += 0.05
    assert clock == pytest.approx(seconds_on_the_clock, abs=0.3)
