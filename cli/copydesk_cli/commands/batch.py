"""`copydesk batch`."""

import json
import time
from collections.abc import Iterable
from pathlib import Path

from copydesk.api import Copydesk
from copydesk.batch import Entry, Hooks, Night
from copydesk.batch.night import articles_in
from copydesk.batch.report import (
    entry_line,
    night_line,
    reasons_text,
    unchecked_line,
    write_night_index,
)
from copydesk.core.errors import StoreError
from copydesk.core.result import Result
from copydesk.core.text import one_line, short_path
from copydesk.reports.as_json import SCHEMA, passed_over_json
from copydesk.reports.terminal import Line
from copydesk.runs.due import is_due
from copydesk.runs.options import RunOptions
from copydesk.store import Store
from copydesk_cli.console import complain, say, tell
from copydesk_cli.options import DEFAULTS, Format, Shared
from copydesk_cli.output import exit_code, show_lines, show_printout
from copydesk_flows.sync import connect

_QUIET_SECONDS = 3.0


def command(
    folder: Path | None = None,
    /,
    *,
    estimate: bool = False,
    format: Format = "text",
    shared: Shared = DEFAULTS,
) -> int:
    """Run the nightly batch once: revise every article that is new or has changed.

    Args:
        folder: The folder of articles. By default, the policy's nightly.folder.
        estimate: Price the articles that are due, without running them.
    """
    job = RunOptions(shared.workspace(near=folder), shared.gate_names())
    folder = folder or Path(short_path(job.workspace.root / job.workspace.policy.nightly.folder))
    if estimate:
        return _estimate(job, folder, format)
    with Store(job.workspace) as store:
        night = Night(job, store)
        paths = night.articles(folder, remark=complain)
        report = _Reporter(len(paths), format)
        if connect(job.workspace):
            from copydesk_flows.nightly import run_night

            night = run_night(night, folder, paths, report, tell)
        else:
            for entry in night.run(paths, Hooks(say=tell)):
                report(entry)
            if job.workspace.policy.nightly.notify:
                complain("no notice was sent: nightly.notify needs a Prefect server")
        summary = night.summary()
        if summary.stopped:
            complain(f"model calls stopped early: {summary.stopped}")
        try:
            tell(f"the reports are listed in {short_path(write_night_index(night))}")
        except StoreError as error:
            complain(str(error))
        if format == "json":
            _stream_json(night.results(), passed_over_json(night.selection.passed_over))
        else:
            show_lines(
                [Line(f"{night_line(summary)} (engine: {job.workspace.policy.engine})", "bold")]
            )
            if unchecked := unchecked_line(summary):
                say(unchecked)
            if any(entry.outcome == "halted" for entry in summary.entries):
                say("`copydesk queue` lists the drafts that are waiting for you.")
        if job.workspace.policy.nightly.keep_days:
            _prune(store)
    return exit_code(summary.entries)


def _prune(store: Store) -> None:
    from copydesk.tools.prune import apply_retention

    if line := apply_retention(store):
        tell(line)


def _estimate(job: RunOptions, folder: Path, format: str) -> int:
    from copydesk.tools.estimate import price_articles  # it loads every gate

    paths = articles_in(folder, job.workspace).articles
    if store := Store.existing(job.workspace):
        with store:
            paths = [path for path in paths if is_due(job, store, path)]
    prices = price_articles(
        paths, lambda path: Copydesk(job).read(path).draft, job.workspace, job.gates, complain
    )
    return show_printout(prices, format)


class _Reporter:
    """A line for each article as it ends; under JSON, a count every few seconds."""

    def __init__(self, total: int, format: str) -> None:
        self._total, self._format = total, format
        self._done, self._last_line = 0, time.monotonic()

    def __call__(self, entry: Entry) -> None:
        self._done += 1
        if entry.outcome == "error":
            if entry.state != "left_out":  # one line at the end covers those
                complain(f"{entry.article}: {reasons_text(entry)}")
        elif self._format == "text":
            show_lines([Line(one_line(entry_line(entry)))])
        elif time.monotonic() - self._last_line > _QUIET_SECONDS:
            self._last_line = time.monotonic()
            tell(f"[{self._done}/{self._total}] {entry_line(entry)}")


def _stream_json(results: Iterable[Result], more: dict[str, object]) -> None:
    """The usual JSON, an article to a line, so that thousands are never in memory at once."""
    print(f'{{"schema": {SCHEMA}, "articles": [', end="")
    for index, result in enumerate(results):
        print("," if index else "", json.dumps(result.model_dump(mode="json")), sep="\n", end="")
    print("\n]", *(f', "{key}": {json.dumps(value)}' for key, value in more.items()), "}", sep="")
