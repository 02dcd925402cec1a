"""The `nightly` flow: a folder's articles, each a task, then the reviews, summary and notice."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from uuid import UUID

from prefect import flow
from prefect.runtime import flow_run
from prefect.states import Completed, State

from copydesk.batch import Entry, Night, Summary
from copydesk.job import Job
from copydesk.reports.markdown import night_page
from copydesk.reports.night import night_line
from copydesk.result import Engine, GateName
from copydesk.store import Store
from copydesk_flows.artifacts import publish, run_page, ui_link, ui_url
from copydesk_flows.notices import notify
from copydesk_flows.pool import share_out
from copydesk_flows.reconcile import keep_in_step
from copydesk_flows.running import Observed, deployed, log
from copydesk_flows.share import NightOfTasks
from copydesk_flows.sync import attempt

Report = Callable[[Entry], None]
Say = Callable[[str], None]


@flow(persist_result=False)
def nightly(
    folder: str | None = None, engine: Engine | None = None, gates: list[GateName] | None = None
) -> State:
    """Revise every article that is new or has changed, and open a review for each that halts.

    Args:
        folder: A folder in the workspace. By default, the policy's `nightly.folder`.
        engine: Overrides the policy's engine.
        gates: Run only these gates.
    """

    def body(job: Job, store: Store) -> State:
        night = Night(job, store)
        paths = night.articles(job.workspace.root / folder if folder else None, remark=log)
        return _night(night, folder, paths, lambda entry: None, lambda line: None)[1]

    return deployed(body, engine, gates)


def run_night(
    night: Night, folder: Path | None, paths: Sequence[Path], report: Report, tell: Say
) -> Night:
    """For `copydesk batch`: work through the night as a run of the flow, and return it done."""

    def directly() -> Night:
        for entry in night.run(paths):
            report(entry)
        return night

    name = night.job.workspace.name_of(folder) if folder else None
    in_flow = partial(_night, night, name, paths, report, tell)
    return Observed(night.job.workspace).run(nightly, f"batch {night.id}", in_flow, directly)


def _night(
    plain: Night, folder: str | None, paths: Sequence[Path], report: Report, tell: Say
) -> tuple[Night, State]:
    job = plain.job

    def say(message: str) -> None:
        log(message)
        tell(message)

    share = {"night_id": plain.id, "folder": folder, "gates": list(job.gates)}
    share["engine"] = job.workspace.policy.engine
    attempt("share the night", lambda: share_out(job.workspace, share, say))
    # What the workers did is only read back here. What they left undone is done.
    night = NightOfTasks(job, plain.store, plain.id)
    for entry in night.run(paths):
        report(entry)
    summary = night.summary()
    _tell_the_editor(night, summary, say)
    return night, Completed(message=night_line(summary))


def _tell_the_editor(night: Night, summary: Summary, say: Say) -> None:
    workspace, this_run = night.job.workspace, UUID(flow_run.id)
    reviews = {run: ui_link(run_page(id)) for run, id in keep_in_step(night.store).items()}
    page = night_page(summary, workspace, reviews)
    address = ui_url(run_page(this_run))
    if attempt("publish the summary", lambda: publish("nightly-summary", page, this_run)):
        say(f"the summary is at {address}")
    body = "\n".join(filter(None, [night_line(summary), summary.stopped, address]))
    attempt("send the notice", lambda: notify(workspace, f"copydesk: {workspace.root.name}", body))
