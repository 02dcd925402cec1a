"""The package, installed away from the checkout."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from support.shared import REPO

pytestmark = pytest.mark.slow


def call(*command, **options):
    return subprocess.run([*map(str, command)], capture_output=True, text=True, **options)


@pytest.fixture(params=["wheel", "git"])
def source(request, tmp_path_factory):
    if request.param == "git":
        if not (REPO / ".git").exists():
            pytest.skip("this is not a git checkout")
        return f"git+{REPO.as_uri()}"
    folder = tmp_path_factory.mktemp("dist")
    call(sys.executable, "-m", "build", "--wheel", "--outdir", folder, REPO, check=True)
    return next(folder.glob("*.whl"))


def test_a_new_user_can_init_run_and_evaluate(source, tmp_path_factory):
    environment = tmp_path_factory.mktemp("environment")
    call(sys.executable, "-m", "venv", environment, check=True)
    pip = (environment / "bin/pip", "install", "--no-compile", "-c", REPO / "constraints.txt")
    installed = call(*pip, source)
    assert installed.returncode == 0, installed.stderr

    def copydesk(*arguments):
        clean = {"PATH": os.defpath, "HOME": str(environment)}
        return call(environment / "bin/copydesk", *arguments, env=clean)

    assert copydesk("init").returncode == 0
    ran = copydesk("run", "articles")
    assert ran.returncode == 1, ran.stderr  # one sample halts, on purpose
    assert "worth noting" not in Path("revised/articles/seed-library.md").read_text()
    assert list(Path(".copydesk/runs").glob("*/*.html"))
    assert copydesk("check", "articles/cycle-lanes.md", "--format", "sarif").returncode == 1
    assert copydesk("eval").returncode == 0
