"""The files that a new workspace starts with."""

import re
import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from copydesk.core.files import write_atomically
from copydesk.policy.facts import NLI_ADVICE
from copydesk.policy.workspace import POLICY_FILE

DATA = Path(__file__).parents[1] / "data"
Preset = Literal["news", "brief", "blog"]

_CHECKS_SECTION = re.compile(r"^(?:#.*\n)*checks:\n(?: .*\n)*", re.MULTILINE)


def start_workspace(folder: Path, preset: Preset | None) -> Iterator[str]:
    """Write a new workspace's files, and yield the lines that tell its user what is there."""
    files = dict(create_workspace(folder, preset))
    yield from (f"{'created' if created else 'kept   '} {path}" for path, created in files.items())
    policy = folder / POLICY_FILE
    if preset and files[policy]:
        yield f"\nThe {preset} house checks are on. Change them under `checks` in {policy}."
        yield "A sample that falls short of them will halt, and say what it lacks."
    elif preset:
        yield f"\n{policy} was already there, so the preset is not in it. Its `checks` would be:\n"
        yield preset_checks(preset).rstrip()
    yield f"\n{NLI_ADVICE}"
    there = "" if folder == Path() else f"cd {shlex.quote(str(folder))} && "
    yield f"\nNext: {there}copydesk run articles"


def create_workspace(folder: Path, preset: Preset | None = None) -> Iterator[tuple[Path, bool]]:
    """Write the policy and the samples; yield each path, and whether it was not there before."""
    files = {Path(POLICY_FILE): _policy(preset).encode(), **_samples(preset)}
    for name, content in files.items():
        if created := not (folder / name).exists():
            write_atomically(folder / name, content)
        yield folder / name, created


def preset_checks(preset: Preset) -> str:
    """A preset's commented `checks` section."""
    return (DATA / "presets" / preset / "checks.yaml").read_text("utf-8")


def _policy(preset: Preset | None) -> str:
    policy = (DATA / POLICY_FILE).read_text("utf-8")
    return _CHECKS_SECTION.sub(lambda _: preset_checks(preset), policy) if preset else policy


def _samples(preset: Preset | None) -> dict[Path, bytes]:
    """The preset's own articles, where the usual ones would be nothing like what it asks for."""
    has_own = preset and (DATA / "presets" / preset / "articles").is_dir()
    root = DATA / (f"presets/{preset}" if has_own else "samples")
    files = (path for path in sorted(root.glob("*/**/*")) if path.is_file())
    return {path.relative_to(root): path.read_bytes() for path in files}
