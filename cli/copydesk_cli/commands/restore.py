"""`copydesk restore`."""

import sys
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators

from copydesk.core.errors import BadInput
from copydesk.core.text import short_path
from copydesk.review.restore import replace_source, save_copy
from copydesk.store.history import kept_version, opened_run, version_of
from copydesk_cli.console import say, tell
from copydesk_cli.options import DEFAULTS, Shared


def command(
    run_id: str,
    /,
    *,
    round: Annotated[int | None, Parameter(validator=validators.Number(gte=0, lt=10_000))] = None,
    out: Path | None = None,
    write: bool = False,
    shared: Shared = DEFAULTS,
) -> int:
    """Print a version that a run stored, or write it to a file.

    Args:
        run_id: The run's id, or enough of its start or end.
        round: The version from this round; 0 is the draft as it came. By default, the kept one.
        out: Write it to this new file.
        write: Replace the source with it. What was there is saved in the run's folder.
    """
    if out and write:
        raise BadInput("give --out or --write, not both")
    with opened_run(shared.workspace(), run_id) as (store, run):
        version = kept_version(store, run) if round is None else version_of(store, run, round)
    data = version.to_bytes(run.result.findings) if round is None else version.to_bytes()
    if write:
        backup = replace_source(store.workspace, run.id, version, data)
        saved = f"; what it held is in {short_path(backup)}" if backup else ""
        tell(f"Restored {short_path(version.path)}{saved}.")
    elif out:
        save_copy(version, data, out)
        tell(f"Wrote {out}.")
    elif sys.stdout.isatty():
        say(version.text.rstrip("\r\n"))
    else:
        sys.stdout.buffer.write(data)
    return 0
