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
    policy, samples, checks = (DATA / POLICY_FILE).read_text("utf-8"), DATA / "samples", ""
    if preset:
        own = DATA / "presets" / preset
        checks = (own / "checks.yaml").read_text("utf-8")
        policy = _CHECKS_SECTION.sub(lambda _: checks, policy)
        # It has its own articles where the usual ones would be nothing like what it asks for.
        samples = own if (own / "articles").is_dir() else samples
    file = folder / POLICY_FILE
    contents = {file: policy.encode()}
    for sample in filter(Path.is_file, sorted(samples.glob("*/**/*"))):
        contents[folder / sample.relative_to(samples)] = sample.read_bytes()
    new = [path for path in contents if not path.exists()]
    for path in new:
        write_atomically(path, contents[path])
    yield from (f"{'created' if path in new else 'kept   '} {path}" for path in contents)
    if preset and file not in new:
        yield f"\n{file} was already there, so the preset is not in it. Its `checks` would be:\n"
        yield checks.rstrip()
    elif preset:
        yield f"\nThe {preset} house checks are on. Change them under `checks` in {file}."
        yield "A sample that falls short of them will halt, and say what it lacks."
    yield f"\n{NLI_ADVICE}"
    there = "" if folder == Path() else f"cd {shlex.quote(str(folder))} && "
    yield f"\nNext: {there}copydesk run articles"
