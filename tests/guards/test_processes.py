"""Processes are started only when they are wanted and to be had, and change no result."""

import os

import pytest
from support import command

import pyclf
from pyclf.guards import processes as cores


def test_other_processes_do_the_work_once_patience_ends():
    assert set(cores.run_jobs([os.getpid] * 4, cores.Cores(2, patience=60))) == {os.getpid()}
    assert os.getpid() not in cores.run_jobs([os.getpid] * 4, cores.Cores(2))


def test_a_machine_with_no_process_to_give(monkeypatch):
    def refuse(*arguments):
        raise OSError("no semaphores")

    monkeypatch.setattr("concurrent.futures.ProcessPoolExecutor", refuse)
    assert list(cores.run_jobs([os.getpid] * 3, cores.Cores(2))) == [os.getpid()] * 3


def test_neither_one_job_nor_the_library_starts_a_process(monkeypatch):
    usual = command("compare", "weather", "--jobs", "2")
    monkeypatch.setattr(cores.Cores, "shared", lambda *_: pytest.fail("a process was started"))
    assert command("compare", "weather", "--jobs", "1") == usual
    pyclf.compare(*pyclf.load_dataset("weather").split_target())


def test_a_large_table_leaves_room_for_no_other_process():
    assert cores.cores_for(10_000_000) == 1
