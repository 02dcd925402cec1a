"""A night's summary page, drawn again whenever one of its drafts is decided or reopened."""

from datetime import timedelta
from pathlib import Path
from uuid import UUID

from pydantic import AliasChoices, BaseModel, Field, ValidationError

from copydesk.api import Copydesk
from copydesk.core.clock import now
from copydesk.core.errors import BadInput
from copydesk.core.files import write_atomically
from copydesk.core.result import Engine
from copydesk.reports.night import Summary, night_line, summary_page
from copydesk_flows.artifacts import publish, rewrite, run_page, ui_link
from copydesk_flows.pages import Reviews
from copydesk_flows.settings import desk_url, home

_FOLLOWED_FOR = timedelta(days=30)


class _Page(BaseModel):
    """A published summary, saved in a file that is named for its night."""

    page: UUID
    engine: Engine
    stopped: str | None
    remarks: list[str] = Field(validation_alias=AliasChoices("remarks", "passed_over"))
    new_proposals: int = 0
    waiting: set[str] = set()
    """The runs that it shows as waiting."""
    settled: set[str] = set()
    """The runs that it once showed as waiting."""


def publish_summary(desk: Copydesk, summary: Summary, flow_run_id: UUID, reviews: Reviews) -> UUID:
    """Publish the night's page, and return its id."""
    summary = summary.model_copy(update={"entries": desk.night_entries(summary.night_id)})
    id = publish(
        "nightly-summary", _markdown(desk, summary, reviews), flow_run_id, night_line(summary)
    )
    if any(entry.outcome == "halted" for entry in summary.entries):
        _save(desk, summary, _Page(page=id, **summary.model_dump(exclude={"entries"})))
    return id


def update_summaries(desk: Copydesk, reviews: Reviews) -> None:
    """Rewrite each summary in which a draft has since been decided or reopened."""
    for file in _folder(desk).glob("*.json"):
        try:
            page = _Page.model_validate_json(file.read_bytes())
            if file.stat().st_mtime < (now() - _FOLLOWED_FOR).timestamp():
                file.unlink()
            elif page.waiting != (page.waiting | page.settled) & reviews.keys():
                entries = desk.night_entries(file.stem)
                summary = Summary(night_id=file.stem, entries=entries, **page.model_dump())
                if entries:  # the store drops those of old nights
                    rewrite(page.page, _markdown(desk, summary, reviews), night_line(summary))
                _save(desk, summary, page)
        except (ValidationError, BadInput):  # its record is damaged, or its runs are gone
            file.unlink()


def _save(desk: Copydesk, summary: Summary, page: _Page) -> None:
    waiting = {e.run_id for e in summary.entries if e.run_id and e.outcome == "halted"}
    page.waiting, page.settled = waiting, (page.waiting | page.settled) - waiting
    write_atomically(_folder(desk) / f"{summary.night_id}.json", page.model_dump_json().encode())


def _markdown(desk: Copydesk, summary: Summary, reviews: Reviews) -> str:
    links = {run_id: ui_link(run_page(review)) for run_id, review in reviews.items()}
    markdown, url = summary_page(desk.workspace, summary, links), desk_url(desk.workspace)
    return f"**[Open the desk]({url})**\n\n{markdown}" if url else markdown


def _folder(desk: Copydesk) -> Path:
    return home(desk.workspace) / "summaries"
