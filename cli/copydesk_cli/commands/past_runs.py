"""The commands for stored runs: `queue`, `history`, `show`, `restore`, `stats` and `prune`."""

import sys
import webbrowser
from datetime import UTC
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter, validators

from copydesk.api import BadInput
from copydesk.core.text import count, one_line, score_text, short_path
from copydesk.reports.summary import SCHEMA, no_model_text, results_json, tally
from copydesk.reports.terminal import Line, queue_lines, result_lines
from copydesk_cli.console import complain, say, tell
from copydesk_cli.options import DEFAULTS, Flags, Shared
from copydesk_cli.output import changes_as_diff, say_json, show_lines, show_printout

_NEXT_STEPS = {
    "changed": "It was waiting for review. Run it again, or leave it for the next batch.",
    "unreadable": "Mend or remove it. The next batch tries it again.",
    "unsent": "Open run {run_id} at the desk to use or discard it.",
}


def queue(*, flags: Flags = DEFAULTS) -> int:
    """List the halted drafts that wait for a person, oldest first."""
    with flags.open() as desk:
        results, stalled = desk.queue(), desk.stalled()
    if flags.format == "json":
        rows = [one._asdict() | {"at": one.at.isoformat()} for one in stalled]
        say_json(results_json(results) | ({"stalled": rows} if rows else {}))
        return 0
    show_lines(line for result in results for line in queue_lines(result))
    for one in stalled:
        why = one.why if one.why.startswith(one.article) else f"{one.article}: {one.why}"
        advice = _NEXT_STEPS[one.kind].format(run_id=one.run_id)
        show_lines([Line(one_line(why), "bold"), Line(f"  {advice}")])
    if results:
        tell(f"{count(len(results), 'draft')} waiting. `copydesk review RUN_ID` opens one.")
    elif not stalled:
        tell("Nothing is waiting for review.")
    return 0


def history(
    *paths: Path,
    limit: Annotated[int | None, Parameter(validator=validators.Number(gte=1))] = None,
    flags: Flags = DEFAULTS,
) -> int:
    """List finished runs, newest first.

    Args:
        paths: List only the runs of these articles or folders.
        limit: List at most this many.
    """
    with flags.open() as desk:
        runs = desk.history(paths, limit)
    if flags.format == "json":
        say_json(results_json(run.result for run in runs))
        return 0
    if not runs:
        tell(f"No runs {f'of {paths[0]}' if paths else 'yet'}. `copydesk run PATH` makes one.")
    for run in runs:
        result = run.result
        when = run.started_at.replace(tzinfo=run.started_at.tzinfo or UTC).astimezone()
        facts = f"{result.outcome:<10} {score_text(result.score):<8} {result.engine:<6}"
        remarks = "; ".join(filter(None, [no_model_text(result), tally(result)]))
        say(one_line(f"{run.id}  {when:%Y-%m-%d %H:%M}  {facts}  {run.article}  ({remarks})"))
    return 0


def show(run_id: str, /, *, open: bool = False, diff: bool = False, flags: Flags = DEFAULTS) -> int:
    """Show one run: its findings, and every round's edits and refusals.

    Args:
        run_id: The run's id, or enough of its start or end.
        open: Also open its report in the browser.
        diff: Also show the changes as a diff.
    """
    with flags.open() as desk:
        result = desk.result(run_id)
        changes = changes_as_diff(result, desk.files(run_id).version(0)) if diff else []
    if open and not (result.report and Path(result.report).is_file()):
        raise BadInput(f"the report of run {result.run_id} cannot be written; is the disk full?")
    if open and not webbrowser.open(Path(result.report or "").as_uri()):
        complain(f"no browser could be opened; the report is {result.report}")
    if flags.format == "json":
        say_json(results_json([result]))
    else:
        show_lines([*changes, *result_lines(result, rounds=True)])
    return 0


def restore(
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
    with shared.open() as desk:
        if out:
            desk.files(run_id).restore(round, out=out)
            tell(f"Wrote {out}.")
        elif write:
            backup = desk.files(run_id).restore(round)
            saved = f"; what it held is in {short_path(backup)}" if backup else ""
            tell(f"Restored {short_path(desk.find(run_id).source)}{saved}.")
        elif sys.stdout.isatty():
            say(desk.files(run_id).version(round).text.rstrip("\r\n"))
        else:
            data = desk.files(run_id).version_file(round)
            sys.stdout.buffer.write(data)
    return 0


def stats(
    *,
    since: str | None = None,
    turn_off: str | None = None,
    format: Literal["text", "json", "csv"] = "text",
    shared: Shared = DEFAULTS,
) -> int:
    """Add up the stored runs: outcomes, scores, spend, time in the queue and overruled rules.

    Args:
        since: A date (2026-03-01), a month (2026-03) or a length of time (30d, 8w, 6m, 1y).
        turn_off: Instead, add this rule to tells.disable in the policy file.
        format: How to print the figures.
    """
    tools = shared.open().tools
    if turn_off is not None:
        tools.house.turn_off(turn_off)
        file = short_path(tools.house.file)
        tell(f"{turn_off} is off, under tells.disable in {file}.")
        tell("The next batch runs every article again, except those that a person has decided.")
        return 0
    figures = tools.stats(since)
    if format == "json":
        say_json({"schema": SCHEMA, **figures.model_dump(mode="json")})
    elif format == "csv":
        say(figures.csv().rstrip("\n"))
    else:
        say("\n".join(figures.lines()))
    return 0


def prune(*, older_than: str | None = None, dry_run: bool = False, flags: Flags = DEFAULTS) -> int:
    """Remove old runs, but never an open review, a person's words or an article's latest result.

    Args:
        older_than: Days (90), a length of time (8w, 6m, 1y) or a date. By default, the policy's
            nightly.keep_days.
        dry_run: Say what would go, and remove nothing.
    """
    return show_printout(flags.open().tools.prune(older_than, dry_run=dry_run), flags.format)
