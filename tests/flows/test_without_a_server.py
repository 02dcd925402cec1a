"""Finding a server, and doing without one."""

import socket
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread

import pytest
from filelock import FileLock

from copydesk.policy.workspace import Workspace
from copydesk_flows import settings
from copydesk_flows.sync import publish_markdown
from support.command import copydesk
from support.newsroom import HALTS, PASSES, ask, revised, set_policy, write
from support.prefect_server import COMMAND, free_port


@pytest.fixture(autouse=True)
def workspace(_in_an_empty_folder, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.delenv("PREFECT_HOME")
    set_policy()
    return Workspace.find()


def test_with_no_server_prefect_is_not_even_imported():
    write("a.md", HALTS)
    Path(".env").write_text("OTHER=1")
    code = (
        "import sys; from copydesk_cli.main import main\n"
        "assert [main(['run', 'articles']), main(['batch'])] == [1, 1]\n"
        "assert 'prefect' not in sys.modules"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert not Path("home").exists()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "text"),
    [
        (".env", 'export PREFECT_API_URL="URL"'),
        ("prefect.toml", 'api.url = "URL"'),
        ("pyproject.toml", '[tool.prefect.api]\nurl = "URL"'),
        ("home/.prefect/profiles.toml", 'active = "a"\n[profiles.a]\nPREFECT_API_URL = "URL"'),
    ],
)
def test_a_server_is_found_in_the_files_that_prefect_reads(workspace, monkeypatch, file, text):
    Path(file).parent.mkdir(parents=True, exist_ok=True)
    Path(file).write_text(text.replace('URL"', 'http://127.0.0.1:1/api"'))
    assert settings.find_server(workspace) == "http://127.0.0.1:1/api"
    monkeypatch.setenv("PREFECT_API_URL", "http://127.0.0.1:2/api")
    assert settings.find_server(workspace) == "http://127.0.0.1:2/api"


def test_a_broken_settings_file_names_no_server(workspace):
    Path("prefect.toml").write_text("url = toml = at all")
    assert settings.find_server(workspace) is None


def test_the_address_that_serve_leaves_counts_only_while_it_runs(workspace):
    home = settings.make_home(workspace)
    (home / settings.SERVER_ADDRESS).write_text("http://127.0.0.1:1/api")
    with FileLock(home / settings.SERVE_LOCK):
        assert settings.find_server(workspace) == "http://127.0.0.1:1/api"
    assert settings.find_server(workspace) is None


def test_a_server_that_does_not_answer_gets_one_line_and_the_direct_loop(workspace, monkeypatch):
    monkeypatch.setenv("PREFECT_API_URL", url := f"http://127.0.0.1:{free_port()}/api")
    ran = copydesk("run", write("a.md", PASSES), "--format", "json")
    assert (ran.code, ran.articles[0]["outcome"]) == (0, "passed")
    assert ran.err == f"copydesk: no Prefect server answers at {url}; carrying on without it\n"
    assert publish_markdown(workspace, "scorecard", "# Scores") is False
    assert copydesk("serve").code == 2


@pytest.mark.slow
def test_a_server_that_refuses_us_gets_one_line_and_the_direct_loop(monkeypatch):
    class Refusing(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(401)

        do_POST = do_GET

    write("a.md", PASSES), write("b.md", PASSES)
    with HTTPServer(("127.0.0.1", 0), Refusing) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setenv("PREFECT_API_URL", f"http://127.0.0.1:{server.server_port}/api")
        ran, serve = (
            subprocess.run([*COMMAND, *words], capture_output=True, text=True, timeout=300)
            for words in (["run", "articles"], ["serve", "--host", "0.0.0.0"])  # it listens nowhere
        )
        server.shutdown()
    assert ran.returncode == 0 and revised("b.md").exists()
    assert ran.stderr.count("copydesk:") == 1 and "refused the credentials" in ran.stderr
    assert serve.returncode == 2
    (line,) = serve.stderr.splitlines()
    assert "refused the credentials" in line


def test_prefect_is_kept_local_and_out_of_the_home_folder(workspace):
    env = settings.client_environment(workspace, "http://127.0.0.1:1/api")
    assert Path(env["PREFECT_HOME"]).is_relative_to(workspace.state)
    assert env["PREFECT_SERVER_EPHEMERAL_ENABLED"] == "false"
    assert env["PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY"] == "false"


def test_listening_beyond_loopback_needs_a_password():
    ran = copydesk("serve", "--host", "0.0.0.0")
    assert ran.code == 2 and "PREFECT_SERVER_API_AUTH_STRING" in ran.err


def test_a_port_that_is_taken_is_refused_in_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ran = copydesk("serve", "--port", taken.getsockname()[1])
    assert ran.code == 2 and ran.err.endswith("already in use; choose another --port\n")


@pytest.mark.parametrize(
    ("key", "value"),
    [("cron", "at two"), ("cron", "0 25 * * *"), ("timezone", "Mars/Base"), ("notify", "editors")],
)
def test_a_bad_schedule_or_block_is_refused_with_its_line(key, value):
    Path("policy.yaml").write_text(f"nightly:\n  {key}: '{value}'\n")
    ran = copydesk("serve")
    assert ran.code == 2 and f"policy.yaml:2: nightly.{key}:" in ran.err


def test_a_batch_lists_every_article_and_one_bad_file_stops_no_other():
    for name, text in (("good", PASSES), ("stuck", HALTS), ("empty", "")):
        write(f"{name}.md", text)
    first = copydesk("batch", "--format", "json")
    assert first.code == 2
    assert [article["outcome"] for article in first.articles] == ["error", "passed", "halted"]
    assert first.articles[2] == ask("show", first.articles[2]["run_id"])
    assert first.articles[1]["path"] == "articles/good.md"
    second = copydesk("batch")
    assert "articles/good.md: passed, 1.00 (unchanged)" in second.out
    assert "1 could not be checked" in second.out and "2 unchanged" in second.out
    assert "copydesk: articles/empty.md: " in second.err
    index = Path(second.err.split("listed in ")[1].strip())
    assert "stuck.md" in index.read_text()


def test_an_empty_folder_is_a_quiet_night_and_a_missing_one_an_error():
    assert copydesk("batch").code == 2
    Path("articles").mkdir()
    ran = copydesk("batch", "--format", "json")
    assert (ran.code, ran.articles) == (0, [])
