"""What the image and the instructions promise, as far as reading them can show."""

import re
from pathlib import Path

import yaml

ROOT = Path(__file__).parents[2]


def test_the_image_has_git_for_since():
    final_stage = (ROOT / "Dockerfile").read_text().rpartition("\nFROM ")[2]
    assert re.search(r"apt-get install .*\bgit\b", final_stage)
    assert "safe.directory /workspace" in final_stage


def test_compose_passes_on_every_key_that_the_docs_name():
    services = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]
    manual = "".join(page.read_text() for page in (ROOT / "docs").glob("*.md"))
    keys = set(re.findall(r"key_env: ([A-Z]+_API_KEY)\b", manual)) | {"ANTHROPIC_API_KEY"}
    for service in (services["server"], services["worker"]):
        assert keys | {"ANTHROPIC_WORKSPACE_ID"} <= service["environment"].keys()
        assert service["env_file"][0]["required"] is False


def test_nothing_says_to_install_the_projects_name_from_an_index():
    folders = ("pipeline", "cli", "flows", "desk", "docs")
    files = [f for top in folders for f in (ROOT / top).rglob("*") if f.suffix in (".py", ".md")]
    advice = re.compile(r"pip install ['\"]?copydesk(?! @)")
    assert [f for f in [*files, ROOT / "README.md"] if advice.search(f.read_text())] == []
