import os
import signal
import subprocess
import sys
import threading

import pytest

import nimbers

ENDLESS = [
    lambda **job: nimbers.verify("x*y == y*x", "GF(2^29)", exhaustive=True, **job),
    lambda **job: nimbers.write_table(os.devnull, nimbers.table("x^y + 1/x", "GF(3^64)", to=60_000), **job),
]


@pytest.mark.parametrize("job", ENDLESS)
def test_ctrl_c_stops_a_job(job):
    """The signal comes from a thread of Python's, which could not run if the job held the GIL."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        job()
    timer.join()
    signal.signal(signal.SIGINT, before)


@pytest.mark.parametrize("job", ENDLESS)
def test_progress_is_told_and_may_stop_a_job(job):
    reports = []

    def watch(progress):
        reports.append(progress)
        if progress.done > 0:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        job(progress=watch)
    assert reports[-1].task
    assert 0 < reports[-1].done < reports[-1].total


def test_the_librarys_threads_call_python():
    field = nimbers.CustomField(41, 1, lambda a, b: a * b % 41)
    nimbers.set_thread_count(2)
    try:
        assert nimbers.thread_count() == 2
        assert nimbers.verify("x*y*z == z*y*x", field, exhaustive=True).points == 41**3
    finally:
        nimbers.set_thread_count(0)


def test_python_exits_while_daemon_threads_compute():
    script = """
import itertools, threading, time, nimbers
def start(job, *arguments):
    threading.Thread(target=job, args=arguments, daemon=True).start()
start(lambda: all(nimbers.Nimber(5).inverse() for _ in itertools.count()))
start(nimbers.games.Solver(lambda n: [[n + 1]] if time.sleep(0.001) is None else []).value, 0)
time.sleep(0.1)
"""
    subprocess.run([sys.executable, "-c", script], check=True, timeout=60)
