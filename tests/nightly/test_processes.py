"""The process pool, run from a script, since the test runner may have threads and so not fork."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from copydesk.core.processes import process_map
from support.newsroom import wait_until
from support.prefect_server import is_running

SCRIPT = """
import os, signal, sys, time
from multiprocessing import parent_process
from pathlib import Path
from copydesk.core import processes

def work(number):
    if number == 70 and parent_process() and "kill" in sys.argv:
        os.kill(os.getpid(), signal.SIGKILL)
    if number and "slow" in sys.argv:
        Path(f"{number}.begun").touch()
        time.sleep(0.02)
        Path(f"{number}.begun").rename(f"{number}.done")
    return number, os.getpid()

if __name__ == "__main__":
    processes.cores, processes.start_method = lambda: 2, lambda: sys.argv[1]
    with processes.process_map(work, range(5000 if "slow" in sys.argv else 200)) as results:
        for number, pid in results:
            print(number, pid == os.getpid())
"""


@pytest.fixture(params=["fork", "spawn"])
def start(request):
    Path("script.py").write_text(SCRIPT)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    command = [sys.executable, "script.py", request.param]
    return lambda *words: subprocess.Popen([*command, *words], start_new_session=True, **pipes)


def wait_for_both_workers():
    wait_until(lambda: len(list(Path().glob("*.begun"))) == 2)


def test_a_few_items_stay_in_this_process():
    with process_map(lambda item: os.getpid(), range(3)) as results:
        assert list(results) == [os.getpid()] * 3


def test_workers_do_all_but_the_first_item_and_the_order_is_kept(start):
    assert start().communicate()[0].splitlines() == [f"{n} {n == 0}" for n in range(200)]


def test_a_killed_workers_items_are_done_again(start):
    lines = start("kill").communicate()[0].splitlines()
    assert [int(line.split()[0]) for line in lines] == list(range(200))
    assert "70 True" in lines


def test_ctrl_c_finishes_the_items_under_way_and_begins_few_more(start):
    with start("slow") as script:
        wait_for_both_workers()
        os.killpg(script.pid, signal.SIGINT)
        assert script.communicate()[1].count("Traceback") == 1
    assert not list(Path().glob("*.begun"))
    assert not Path("4999.done").exists()


def test_workers_do_not_outlive_a_killed_parent(start):
    with start("slow") as script:
        wait_for_both_workers()
        workers = psutil.Process(script.pid).children()
        script.kill()
    assert len(workers) >= 2
    wait_until(lambda: not any(map(is_running, workers)))
