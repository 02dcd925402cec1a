"""A PostgreSQL cluster of the test's own, on a free loopback port.

with postgres_cluster() as cluster:
    monkeypatch.setenv("COPYDESK_STORE_URL", cluster.new_database())
"""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

USER = "copydesk"
PASSWORD = "dummy-password-for-tests"
# PostgreSQL refuses to run as root.
_OWNER = "nobody" if os.geteuid() == 0 else None


class Cluster:
    def __init__(self, programs, folder):
        self._programs, self._folder = programs, folder
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        (folder / "password").write_text(PASSWORD)
        if _OWNER:
            shutil.chown(folder, _OWNER)
        self._run("initdb", "-U", USER, "-A", "password", "--pwfile=password", "-N", "-E", "UTF8")

    def url(self, database):
        return f"postgresql://{USER}:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        """The URL of an empty database."""
        import psycopg

        name = f"test_{secrets.token_hex(4)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k '' -F"
        self._run("pg_ctl", "start", "-w", "-l", "log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "-w", "-m", "immediate")

    def _run(self, program, *arguments):
        command = [self._programs / program, "-D", "data", *arguments]
        environment = {"PATH": os.defpath, "LC_ALL": "C"}
        done = subprocess.run(
            command, cwd=self._folder, user=_OWNER, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr


@contextmanager
def postgres_cluster():
    """A running cluster. The test is skipped where PostgreSQL or its driver is missing."""
    pytest.importorskip("psycopg", reason="needs the `postgres` extra")
    on_path = shutil.which("initdb")
    found = [Path(on_path)] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    if not found:
        pytest.skip("needs PostgreSQL's server programs (apt install postgresql)")
    # Not under pytest's folder, which only its owner may enter.
    with tempfile.TemporaryDirectory(prefix="copydesk-postgres-") as folder:
        cluster = Cluster(found[-1].resolve().parent, Path(folder))
        cluster.start()
        try:
            yield cluster
        finally:
            cluster.stop()
