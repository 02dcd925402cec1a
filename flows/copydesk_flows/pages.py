"""Publish a run's page and a night's summary as artifacts, and keep the summary up to date."""

import json
from collections.abc import Mapping
from datetime import timedelta
from pathlib import Path
from uuid import UUID

from pydantic import AliasChoices, Field

from copydesk.api import Copydesk
from copydesk.core.clock import now
from copydesk.core.errors import BadInput
from copydesk.core.files import write_atomically
from copydesk.core.result import Result
from copydesk.reports.markdown import escape, review_page
from copydesk.reports.night import Summary, night_line, summary_page
from copydesk_flows.server import publish, rewrite, ui_link
from copydesk_flows.settings import desk_url, home

Reviews = Mapping[str, str]
"""The path in the UI of each halted run's review, by the run's id."""

DELIVERED = ("passed", "approved")
_FOLLOWED_FOR = timedelta(days=30)


def publish_run(desk: Copydesk, result: Result, flow_run_id: UUID, status: str, about: str) -> UUID:
    """Publish a run's findings and redline under `status`. `about` is the page's line in a list."""
    run = desk.find(result.run_id or "")
    original = desk.files(run.id).version(0)
    file = desk.workspace.name_of(desk.workspace.kept_file(run.id, original.path))
    page = review_page(result, run.article, original, links(desk, result) + status, file)
    return publish(f"review-{run.id}", page, flow_run_id, escape(about))


def links(desk: Copydesk, result: Result) -> str:
    """Markdown links to the run at the desk and, for a WordPress post, to its editor."""
    verb = "Review" if result.outcome == "halted" else "See"
    urls = {
        f"{verb} it at the desk": desk_url(desk.workspace, f"/runs/{result.run_id}"),
        "Open the post": desk.link(result.path),
    }
    return "".join(f"**[{words}]({url})**\n\n" for words, url in urls.items() if url)


def whereabouts(desk: Copydesk, result: Result) -> str:
    """A sentence on where a run's text went, with a warning if it replaced a person's changes."""
    if result.outcome == "skipped" or (result.outcome in DELIVERED and desk.link(result.path)):
        return " ".join(result.notes)  # the notes say why it was skipped, or where it went
    output = (result.output or "").removeprefix(f"{desk.workspace.root}/")
    return f"The text is in {output}. {desk.warning(result) or ''}".strip()


class _Published(Summary):
    """A published summary, saved so that its page can be updated when a draft is decided.

    It is saved as `NIGHT_ID.json`, without its entries.
    """

    page: UUID
    remarks: list[str] = Field(validation_alias=AliasChoices("remarks", "passed_over"))
    waiting: set[str] = set()
    """The runs that it shows as waiting."""
    settled: set[str] = set()
    """The runs that it once showed as waiting."""

    def save(self, folder: Path) -> None:
        waiting = {e.run_id for e in self.entries if e.run_id and e.outcome == "halted"}
        self.waiting, self.settled = waiting, (self.waiting | self.settled) - waiting
        data = self.model_dump_json(exclude={"night_id", "entries"})
        write_atomically(folder / f"{self.night_id}.json", data.encode())


def publish_summary(desk: Copydesk, summary: Summary, flow_run_id: UUID, reviews: Reviews) -> UUID:
    """Publish the night's page, and return its id."""
    summary = summary.model_copy(update={"entries": desk.night_entries(summary.night_id)})
    markdown = _markdown(desk, summary, reviews)
    page = publish("nightly-summary", markdown, flow_run_id, night_line(summary))
    if any(entry.outcome == "halted" for entry in summary.entries):
        _Published(page=page, **dict(summary)).save(home(desk.workspace) / "summaries")
    return page


def update_summaries(desk: Copydesk, reviews: Reviews) -> None:
    """Rewrite each summary in which a draft has since been decided or reopened."""
    for file in home(desk.workspace).glob("summaries/*.json"):
        try:
            night = _Published(night_id=file.stem, entries=[], **json.loads(file.read_bytes()))
            if file.stat().st_mtime < (now() - _FOLLOWED_FOR).timestamp():
                file.unlink()
            elif night.waiting != (night.waiting | night.settled) & reviews.keys():
                night.entries = desk.night_entries(night.night_id)
                if night.entries:  # the store drops those of old nights
                    rewrite(night.page, _markdown(desk, night, reviews), night_line(night))
                night.save(file.parent)
        except (ValueError, TypeError, BadInput):  # the file is damaged, or its runs are gone
            file.unlink()


def _markdown(desk: Copydesk, summary: Summary, reviews: Reviews) -> str:
    urls = {run_id: ui_link(path) for run_id, path in reviews.items()}
    markdown, url = summary_page(desk.workspace, summary, urls), desk_url(desk.workspace)
    return f"**[Open the desk]({url})**\n\n{markdown}" if url else markdown
