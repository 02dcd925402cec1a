"""The schedule, and what survives when batches overlap, are killed or run out of disk."""

import signal
from collections import Counter
from contextlib import chdir, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from threading import Event

import pytest

import copydesk
from support.batch_server import BatchServer
from support.disk import fill, mounted
from support.model_server import KEY, KEY_ENV, ModelServer
from support.newsroom import HALTS, PASSES, PLAIN, listed, number_in, revised, set_policy, write
from support.postgres import postgres_cluster
from support.prefect_server import PATIENCE, Serving, eventually, is_running

pytestmark = pytest.mark.slow

ARTICLES = 6


@pytest.fixture(scope="module")
def _server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("restarted").resolve()
    with chdir(folder):
        set_policy()
    with Serving(folder, **{KEY_ENV: KEY}) as serving:
        yield serving


@pytest.fixture
def serving(_server, _in_an_empty_folder, monkeypatch):
    monkeypatch.chdir(_server.folder)
    set_policy()
    return _server


class Judge:
    """Passes everything, but holds its answers from the given call on, until it is released."""

    def __init__(self, answers_at_once):
        self.asked, self.release = [], Event()
        self._answers_at_once = answers_at_once

    def __call__(self, request):
        self.asked.append(number_in(request))
        if len(self.asked) > self._answers_at_once:
            self.release.wait(PATIENCE)
        return {"deductions": []}


@contextmanager
def slow_night(name, answers_at_once=2, **policy):
    """New articles for a night that stops in the middle, one article at a time."""
    for number in range(ARTICLES):
        write(f"{name}/{number}.md", f"{PLAIN}\nThis is crossing number {number} of the year.\n")
    judge = Judge(answers_at_once)
    with ModelServer(judge) as models:
        nightly = {"folder": f"articles/{name}", "concurrency": 1}
        text = models.policy_yaml(judge={"runs": 1}, nightly=nightly, **policy)
        Path("policy.yaml").write_text(text)
        try:
            yield judge
        finally:
            judge.release.set()


def start_night(serving, judge, calls=3):
    run = serving.start_run("nightly", gates=["judge"])
    eventually(lambda: len(judge.asked) == calls)
    return run


def assert_done_once(name, judge, repeats):
    """Every article has one run and one output, and only calls cut off were made again."""
    runs = [run for run in listed("history") if f"articles/{name}/" in run["path"]]
    assert sorted(Path(run["path"]).stem for run in runs) == [str(n) for n in range(ARTICLES)]
    assert {run["outcome"] for run in runs} == {"passed"}
    assert len(list(revised(name).iterdir())) == ARTICLES
    assert Counter(judge.asked) == Counter([*range(ARTICLES), *repeats])


def test_a_change_of_schedule_is_followed_without_a_restart(serving):
    set_policy(nightly={"cron": "30 4 1 1 *", "timezone": "Asia/Kathmandu"})
    serving.serve.wait_for("04:30 Asia/Kathmandu")
    (entry,) = serving.get("/deployments/name/nightly/nightly")["schedules"]
    assert (entry["schedule"]["cron"], entry["active"]) == ("30 4 1 1 *", True)
    set_policy()
    eventually(lambda: serving.serve.output.count("02:00 UTC") == 2)


def test_of_the_nights_that_were_missed_only_the_last_is_run(serving):
    set_policy(nightly={"folder": write("missed/good.md", PASSES).parent.as_posix()})
    deployment, now = serving.get("/deployments/name/nightly/nightly"), datetime.now(UTC)
    past = {"start_time": (now - timedelta(days=2)).isoformat(), "end_time": now.isoformat()}
    serving.post(f"/deployments/{deployment['id']}/schedule", **past, min_runs=2)
    by_time = sorted(serving.runs("nightly"), key=lambda run: run["expected_start_time"])
    ended = [serving.reaches(run, "Skipped", "Completed")["state_name"] for run in by_time[:2]]
    assert ended == ["Skipped", "Completed"]
    assert revised("missed/good.md").exists()


def test_a_killed_runner_is_started_again_and_the_next_night_finishes_the_work(serving):
    with slow_night("runner") as judge:
        cut_off = start_night(serving, judge)
        runner = serving.serve.child("runner")
        flows = runner.children()
        runner.kill()
        eventually(lambda: not any(map(is_running, flows)))
        judge.release.set()
        serving.reaches(serving.start_run("nightly", gates=["judge"]), "Completed")
        serving.reaches(cut_off, "Crashed")
        assert_done_once("runner", judge, repeats=[2])


def test_a_batch_outlives_its_killed_server(serving):
    with slow_night("server") as judge:
        batch = serving.background("batch", "--gates", "judge")
        eventually(lambda: len(judge.asked) == 3)
        serving.serve.child("server").kill()
        judge.release.set()
        assert batch.process.wait(PATIENCE) == 0, batch.output
        assert "6 passed" in batch.output and "Traceback" not in batch.output
        next_night = eventually(lambda: serving.start_run("nightly", gates=["judge"]))
        assert "6 unchanged" in serving.reaches(next_night, "Completed")["state"]["message"]
        assert_done_once("server", judge, repeats=[])


def test_a_killed_serve_leaves_no_process_starts_at_once_and_keeps_its_reviews(serving):
    assert copydesk.revise(write("waiting.md", HALTS)).outcome == "halted"
    review = serving.review_of("articles/waiting.md")
    with slow_night("serve") as judge:
        start_night(serving, judge)
        family = serving.serve.family()
        serving.serve.process.kill()
        serving.start("--gates", "judge")
        eventually(lambda: not any(map(is_running, family)))
        judge.release.set()
        serving.reaches(serving.start_run("nightly"), "Completed")
        assert_done_once("serve", judge, repeats=[2])
    serving.resume(review, decision="approve")
    serving.reaches(review, "Approved")


def test_a_disk_that_fills_under_the_server_in_mid_batch_loses_nothing(tmp_path):
    with mounted(tmp_path / "disk", megabytes=64) as disk:
        (folder := disk / "desk").mkdir()
        with chdir(folder):
            set_policy()
            with Serving(folder, **{KEY_ENV: KEY}) as serving:
                copydesk.revise(write("waiting.md", HALTS))
                review = serving.review_of("articles/waiting.md")
                with slow_night("full") as judge:
                    batch = serving.background("batch", "--gates", "judge")
                    eventually(lambda: len(judge.asked) == 3)
                    fill(disk, leaving=0)
                    judge.release.set()
                    assert batch.process.wait(PATIENCE) == 2, batch.output
                    said = batch.output.splitlines()
                    assert any("full" in line or "No space" in line for line in said)
                    assert not any("Traceback" in line or "---" in line for line in said)

                    (disk / "filler").unlink()
                    night = serving.start_run("nightly", gates=["judge"])
                    assert "6 passed" in serving.reaches(night, "Completed")["state"]["message"]
                passed = [run["path"] for run in listed("history") if run["outcome"] == "passed"]
                assert sorted(passed) == [f"articles/full/{n}.md" for n in range(ARTICLES)]
                delivered = {file.name: file.read_text() for file in revised("full").iterdir()}
                assert delivered == {Path(path).name: Path(path).read_text() for path in passed}
                assert judge.asked.count(0) == judge.asked.count(1) == 1
                assert [run["id"] for run in serving.runs("review")] == [review["id"]]
                serving.resume(review, decision="approve")
                serving.reaches(review, "Approved")


def test_a_night_of_message_batches_shows_its_wait_as_a_task(serving):
    write("batched/a.md", PLAIN)
    with BatchServer(lambda request: {"deductions": []}, holding=True) as server:
        nightly = {"folder": "articles/batched", "poll_seconds": 0.5}
        set_policy(**server.policy_data(nightly=nightly))
        night = serving.start_run("nightly", gates=["judge"])
        waiting = f"message batch {eventually(lambda: server.batches)[0].id}"
        eventually(lambda: f"waiting for {waiting}, with 5 requests" in serving.log_of(night))
        assert "Zero Data Retention" in serving.log_of(night)
        server.holding = False
        assert "1 passed" in serving.reaches(night, "Completed", "Failed")["state"]["message"]
        eventually(lambda: waiting in serving.tasks_of(night))


def test_a_server_on_postgresql_with_a_password_runs_a_night_and_stops_at_ctrl_c(tmp_path):
    set_policy()
    write("a.md", HALTS)
    with postgres_cluster() as cluster:
        prefect = cluster.new_database().replace("postgresql:", "postgresql+asyncpg:")
        env = {
            "COPYDESK_STORE_URL": cluster.new_database(),
            "PREFECT_SERVER_DATABASE_CONNECTION_URL": prefect,
            "PREFECT_SERVER_API_AUTH_STRING": "editor:dummy",
        }
        with Serving(tmp_path, **env) as serving:
            assert serving.api.post("/flow_runs/filter", auth=None).status_code == 401
            serving.reaches(serving.start_run("nightly"), "Completed")
            assert serving.review_of("articles/a.md")
            family = serving.serve.family()
            serving.serve.process.send_signal(signal.SIGINT)
            assert serving.serve.process.wait(PATIENCE) == 0
            assert family and not any(map(is_running, family))
    assert not list(Path(".copydesk").rglob("*.db"))
