"""`copydesk batch`."""

import json
import time
from collections.abc import Iterable
from pathlib import Path

from copydesk.api import Result
from copydesk.core.text import one_line
from copydesk.reports.night import Entry, entry_line, night_line, reasons_text, unchecked_line
from copydesk.reports.summary import SCHEMA, passed_over_json, results_json
from copydesk.reports.terminal import Line
from copydesk_cli.console import complain, say, tell
from copydesk_cli.options import DEFAULTS, Flags
from copydesk_cli.output import exit_code, show_lines, show_printout
from copydesk_flows.sync import connect

_QUIET_SECONDS = 3.0


def command(
    folder: Path | None = None, /, *, estimate: bool = False, flags: Flags = DEFAULTS
) -> int:
    """Run the nightly batch once: revise every article that is new or has changed.

    Args:
        folder: The folder of articles. By default, the policy's nightly.folder.
        estimate: Price the articles that are due, without running them.
    """
    with flags.open(folder).using(progress=tell) as desk:
        if estimate:
            tools = desk.using(progress=complain).tools
            prices = tools.estimate(desk.due(folder), lambda ref: desk.read(ref).draft)
            return show_printout(prices, flags.format)
        night, summary = desk.night(folder), None
        for remark in night.remarks:
            complain(remark)
        night.on_entry = _Reporter(len(night.listing.articles), flags.format)
        if connect(desk.workspace):
            from copydesk_flows.nightly import run_night

            summary = run_night(desk, night, folder)
        elif desk.workspace.policy.nightly.notify:
            complain("no notice will be sent: nightly.notify needs a Prefect server")
        summary = summary or night.run(tell)
        if summary.stopped:
            complain(f"model calls stopped early: {summary.stopped}")
        if flags.format == "json":
            _stream_json(night.results(summary), passed_over_json(night.listing.passed_over))
        else:
            show_lines([Line(f"{night_line(summary)} (engine: {summary.engine})", "bold")])
            if unchecked := unchecked_line(summary):
                say(unchecked)
            if any(entry.outcome == "halted" for entry in summary.entries):
                say("`copydesk queue` lists the drafts that are waiting for you.")
        if pruned := desk.apply_retention():
            tell(pruned)
    return exit_code(summary.entries)


class _Reporter:
    """A line for each article as it ends; under JSON, a count every few seconds."""

    def __init__(self, total: int, format: str) -> None:
        self._total, self._format = total, format
        self._done, self._last_line = 0, time.monotonic()

    def __call__(self, entry: Entry) -> None:
        self._done += 1
        if entry.outcome == "error":
            if entry.state != "left_out":  # those are reported together, at the end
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
        (article,) = results_json([result])["articles"]
        print("," if index else "", json.dumps(article), sep="\n", end="")
    print("\n]", *(f', "{key}": {json.dumps(value)}' for key, value in more.items()), "}", sep="")
