"""The files that a new workspace starts with."""

from collections.abc import Iterator
from pathlib import Path

from copydesk.files import write_atomically
from copydesk.workspace import POLICY_FILE

DATA = Path(__file__).with_name("data")


def create_workspace(folder: Path) -> Iterator[tuple[Path, bool]]:
    """Write the policy and the samples; yield each path, and whether it was not there before."""
    samples = DATA / "samples"
    files = {folder / POLICY_FILE: DATA / POLICY_FILE} | {
        folder / path.relative_to(samples): path
        for path in sorted(samples.rglob("*"))
        if path.is_file()
    }
    for target, source in files.items():
        if created := not target.exists():
            write_atomically(target, source.read_bytes())
        yield target, created
