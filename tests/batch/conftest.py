import pytest

from support.newsroom import set_policy
from support.postgres import postgres_cluster


@pytest.fixture(autouse=True)
def _policy(_in_an_empty_folder):
    set_policy()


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
