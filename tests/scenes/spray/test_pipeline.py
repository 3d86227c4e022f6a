"""The CPU's stages: their threads, their memory, and how they end."""

import signal
import sys
import threading
import time
import tracemalloc
from collections import defaultdict
from contextlib import closing

import psutil
import pytest

from diorama.compute.cpu import CpuBackend
from diorama.scenes.spray.pipeline import Painter, Pipeline
from tests.scenes.spray.runs import finished, simulation_of
from tests.support import finish, metrics, start, wait_for

JOBS = {"create": (Pipeline, "_create"), "move": (Pipeline, "_move"), "colour": (Painter, "colour")}


def watch(monkeypatch, stage, before):
    job = getattr(*JOBS[stage])
    monkeypatch.setattr(*JOBS[stage], lambda *arguments: before() or job(*arguments))


def spray_threads():
    return {thread for thread in threading.enumerate() if thread.name.startswith("spray")}


@pytest.mark.parametrize("threads", [1, 16])
def test_no_thread_does_two_jobs(threads, monkeypatch):
    workers = defaultdict(set)
    for stage in JOBS:
        watch(monkeypatch, stage, lambda stage=stage: workers[stage].add(threading.current_thread()))
    with closing(CpuBackend(threads)) as backend:
        stages = finished(backend, particles=500_000).metrics()["stages"]
    everyone = set.union(*workers.values(), {threading.current_thread()})
    assert len(everyone) == sum(map(len, workers.values())) + 1
    assert all(1 <= len(workers[stage]) <= stages[stage]["threads"] for stage in JOBS)
    assert (len(workers["move"]) > 1) == (threads > 1)


def test_metrics_show_each_stages_threads_and_busy_share():
    figures = metrics("spray", "--particles", "2e5", "--backend", "cpu", "--threads", 1)
    assert list(figures["stages"]) == list(JOBS)
    assert all(stage["threads"] == 1 and 0 < stage["busy"] <= 1 for stage in figures["stages"].values())
    assert figures["hit"] + figures["missed"] == figures["created"] == 200_000
    assert figures["hit"] > 0.85 * figures["created"]


def test_memory_is_flat_even_behind_a_slow_painter(cpu, monkeypatch):
    def peak(particles):
        with simulation_of(cpu, particles=particles, rate=20, batch=10_000) as simulation:
            tracemalloc.start()
            simulation.run(None, lambda share: None)
            most = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
        return most

    watch(monkeypatch, "colour", lambda: time.sleep(0.002))
    assert peak(3_000_000) < peak(300_000) + 2e6  # the extra hits alone would take 20 MB


@pytest.mark.parametrize("error", [ZeroDivisionError, KeyboardInterrupt])
@pytest.mark.parametrize("stage", JOBS)
def test_an_error_in_any_stage_ends_them_all(cpu, stage, error, monkeypatch):
    calls, before = [], spray_threads()

    def fail_at_the_third():
        calls.append(stage)
        if len(calls) == 3:
            raise error

    watch(monkeypatch, stage, fail_at_the_third)
    with pytest.raises(error):
        finished(cpu, particles=1e13, batch=5000)
    assert len(calls) < 30
    assert spray_threads() <= before


@pytest.mark.skipif(sys.platform == "win32", reason="it needs POSIX signals")
def test_ctrl_c_ends_a_long_run_and_keeps_the_old_file(cpu, tmp_path):
    finished(cpu, particles=1)  # so that the kernels are in the cache
    paper = tmp_path / "sheet.bmp"
    paper.write_text("earlier work")
    process = start("metrics", "spray", "--backend", "cpu", "--particles", "1e13", "--rate", 500, "--paper", paper)
    wait_for(lambda: psutil.Process(process.pid).cpu_times().user > 2)
    process.send_signal(signal.SIGINT)
    result = finish(process)
    assert (result.status, "Traceback" in result.err) == (130, False)
    assert paper.read_text() == "earlier work"


def test_progress_rises_steadily_to_the_end(backend):
    shares = []
    with simulation_of(backend, particles=400_000, batch=20_000) as simulation:
        simulation.run(None, shares.append)
    assert shares == sorted(shares)
    assert len(set(shares)) > 10 and shares[-1] > 0.98
