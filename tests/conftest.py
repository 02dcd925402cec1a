import os
import signal

import pytest
from hypothesis import settings

from support.postgres import postgres_cluster

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# No test may pick up a real key, a proxy or somebody's Prefect server.
for name in list(os.environ):
    if name.upper().startswith(("ANTHROPIC_", "OPENAI_", "PREFECT_", "COPYDESK_")) or (
        name.upper().endswith("_PROXY")
    ):
        del os.environ[name]
os.environ["DO_NOT_TRACK"] = "1"
os.environ["PREFECT_SERVER_ANALYTICS_ENABLED"] = "false"

# A shell starts background jobs deaf to Ctrl-C, and the processes under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path)
    settings_folder = tmp_path_factory.getbasetemp() / "settings"
    monkeypatch.setenv("ANTHROPIC_CONFIG_DIR", str(settings_folder / "anthropic"))
    monkeypatch.setenv("PREFECT_HOME", str(settings_folder / "prefect"))


@pytest.fixture(scope="session")
def cluster():
    with postgres_cluster() as cluster:
        yield cluster


@pytest.fixture
def postgres(cluster, monkeypatch):
    monkeypatch.setenv("COPYDESK_STORE_URL", cluster.new_database())
    return cluster


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.slow)])
def either_database(request):
    if request.param == "postgres":
        request.getfixturevalue("postgres")


@pytest.fixture
def waits(monkeypatch):
    """The waits between attempts, noted instead of slept."""
    noted = []
    monkeypatch.setattr("copydesk.providers.failures.sleep", noted.append)
    return noted


@pytest.fixture(params=["anthropic", "openai"])
def api(request):
    return request.param
