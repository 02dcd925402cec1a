from pathlib import Path

import pytest

from support.batch_server import BatchServer
from support.model_server import KEY, KEY_ENV
from support.newsroom import numbered, set_policy
from support.prefect_server import Serving, eventually

pytestmark = pytest.mark.slow


def test_a_scheduled_night_with_a_worker_shows_its_wait_and_sends_one_batch():
    numbered(3)
    with BatchServer(lambda request: {"deductions": []}, holding=True) as server:
        set_policy(**server.policy_data(nightly={"poll_seconds": 0.5}))
        with Serving(Path.cwd(), **{KEY_ENV: KEY}) as serving:
            serving.background("worker").wait_for("Joined")
            night = serving.start_run("nightly", gates=["judge"])
            waiting = f"message batch {eventually(lambda: server.batches)[0].id}"
            eventually(lambda: f"waiting for {waiting}, with 15 requests" in serving.log_of(night))
            running = {"state": {"type": {"any_": ["RUNNING"]}}}
            eventually(
                lambda: (
                    [t["name"] for t in serving.post("/task_runs/filter", task_runs=running)]
                    == [waiting]
                )
            )
            server.holding = False
            ended = serving.reaches(night, "Completed", "Failed")
            assert ended["state"]["message"].startswith("3 articles: 3 passed")
            assert not serving.post(
                "/task_runs/filter", task_runs={"state": {"type": {"any_": ["FAILED"]}}}
            )
    assert (server.sizes, server.requests) == ([15], [])
