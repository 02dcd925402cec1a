"""A night's summary page, kept up to date until the last of its drafts is decided."""

from pathlib import Path
from uuid import UUID

from pydantic import BaseModel, ValidationError

from copydesk.batch import Entry, Night, Summary
from copydesk.batch.report import as_it_stands, night_line, summary_page
from copydesk.core.errors import BadInput
from copydesk.core.files import write_atomically
from copydesk.core.result import Engine
from copydesk.policy.workspace import Workspace
from copydesk.store import Store, nights
from copydesk_flows.artifacts import publish, rewrite, run_page, ui_link
from copydesk_flows.discovery import desk_url
from copydesk_flows.endings import Reviews
from copydesk_flows.home import home


class _Followed(BaseModel):
    """A published summary that lists drafts as waiting."""

    page: UUID
    engine: Engine
    stopped: str | None
    passed_over: list[str]
    waiting: set[str] = set()


def publish_summary(night: Night, flow_run_id: UUID, reviews: Reviews) -> UUID:
    """Publish the night's page, and follow the drafts that it lists as waiting."""
    store, engine = night.store, night.job.workspace.policy.engine
    summary = as_it_stands(store, night.summary())
    passed_over = [*night.selection.remarks(), *night.selection.ignored_policy]
    markdown = summary_page(store.workspace, summary, engine, _links(reviews), passed_over)
    page = publish("nightly-summary", _with_desk(store, markdown), flow_run_id, night_line(summary))
    followed = _Followed(page=page, engine=engine, stopped=summary.stopped, passed_over=passed_over)
    _follow(store.workspace, summary, followed)
    return page


def update_summaries(store: Store, reviews: Reviews) -> None:
    """Draw each summary again that lists a draft as waiting which is no longer in `reviews`."""
    for file in sorted(_folder(store.workspace).glob("*.json"), reverse=True):
        try:
            _update(store, file, reviews)
        except (ValidationError, BadInput):  # its record is damaged, or its runs are gone
            file.unlink()


def _update(store: Store, file: Path, reviews: Reviews) -> None:
    followed = _Followed.model_validate_json(file.read_bytes())
    if followed.waiting <= reviews.keys():
        return
    entries = [Entry(**entry) for entry in nights.entries(store, file.stem)]
    entries.sort(key=lambda entry: entry.article)
    summary = as_it_stands(
        store, Summary(night_id=file.stem, entries=entries, stopped=followed.stopped)
    )
    if entries:  # the store drops those of old nights
        markdown = summary_page(
            store.workspace, summary, followed.engine, _links(reviews), followed.passed_over
        )
        rewrite(followed.page, _with_desk(store, markdown), night_line(summary))
    _follow(store.workspace, summary, followed)


def _follow(workspace: Workspace, summary: Summary, followed: _Followed) -> None:
    file = _folder(workspace) / f"{summary.night_id}.json"
    followed.waiting = {e.run_id for e in summary.entries if e.run_id and e.outcome == "halted"}
    if followed.waiting:
        write_atomically(file, followed.model_dump_json().encode())
    else:
        file.unlink(missing_ok=True)


def _with_desk(store: Store, markdown: str) -> str:
    desk = desk_url(store.workspace)
    return f"**[Open the desk]({desk})**\n\n{markdown}" if desk else markdown


def _links(reviews: Reviews) -> dict[str, str]:
    return {run_id: ui_link(run_page(review)) for run_id, review in reviews.items()}


def _folder(workspace: Workspace) -> Path:
    return home(workspace) / "summaries"
