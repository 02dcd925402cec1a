"""The `nightly` flow: a folder's articles, each a task, then the reviews, summary and notice."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from uuid import UUID

from prefect import State, flow
from prefect.context import FlowRunContext
from prefect.runtime import flow_run
from prefect.states import Completed

from copydesk.batch import Entry, Hooks, Night, Summary
from copydesk.batch.report import night_line, write_night_index
from copydesk.core.clock import now
from copydesk.core.result import Engine, GateName
from copydesk.policy.nightly import NightlyPolicy
from copydesk.runs.job import Job
from copydesk.store import Store
from copydesk.tools.prune import apply_retention
from copydesk_flows.artifacts import artifact_page, ui_url
from copydesk_flows.deployments import night_after
from copydesk_flows.discovery import desk_url
from copydesk_flows.failures import attempt
from copydesk_flows.notices import notify
from copydesk_flows.pool import share_out
from copydesk_flows.reconcile import try_to_reconcile
from copydesk_flows.running import FlowRunner, deployed, in_workspace, log, run_name, warn
from copydesk_flows.settings import served_workspace
from copydesk_flows.share import night_of_tasks
from copydesk_flows.steps import as_task
from copydesk_flows.summaries import publish_summary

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
        if _is_overtaken(job.workspace.policy.nightly):
            return Completed(name="Skipped", message="A later night takes this one's articles.")
        night = Night(job, store)
        top = in_workspace(job, folder or job.workspace.policy.nightly.folder)
        paths = night.articles(top, remark=log)
        night, state = _night(night, folder, paths, lambda entry: None, lambda line: None)
        log(f"the reports are listed in {write_night_index(night)}")
        if pruned := apply_retention(store):
            log(pruned)
        return state

    state = deployed(body, engine, gates)
    if state.is_failed():  # silence would be taken for a quiet night
        failed = f"The batch could not run: {state.message}"
        attempt("send the notice", lambda: notify(served_workspace(), failed), warn)
    return state


def _is_overtaken(policy: NightlyPolicy) -> bool:
    """Whether the next night fell due before this one began.

    After a crash or a long sleep, Prefect starts every missed night at once, each with a budget.
    """
    run = (context := FlowRunContext.get()) and context.flow_run
    if not (run and run.auto_scheduled and run.expected_start_time):
        return False
    return night_after(policy, run.expected_start_time) <= now()


def run_night(
    night: Night, folder: Path, paths: Sequence[Path], report: Report, tell: Say
) -> Night:
    """For `copydesk batch`: work through the night as a run of the flow, and return it done."""

    def directly() -> Night:
        for entry in night.run(paths, Hooks(say=tell)):
            report(entry)
        return night

    name = night.job.workspace.name_of(folder)
    in_flow = partial(_night, night, name, paths, report, tell)
    return FlowRunner(night.job.workspace).run(nightly, f"batch {night.id}", in_flow, directly)


def _night(
    plain: Night, folder: str | None, paths: Sequence[Path], report: Report, tell: Say
) -> tuple[Night, State]:
    job = plain.job

    def say(message: str) -> None:
        log(message)
        tell(message)

    share = {"night_id": plain.id, "folder": folder, "gates": list(job.gates)}
    share["engine"] = job.workspace.policy.engine
    hooks = Hooks(
        say=say,
        wrap_wait=lambda batches, wait: as_task("wait", run_name(batches), wait)(),
        before_turn=lambda: attempt(
            "share the night", lambda: share_out(job.workspace, share, say), warn
        ),
    )
    # What the workers did is only read back here. What they left undone is done.
    night = night_of_tasks(job, plain.store, plain.id, claimed=[])
    night.selection = plain.selection
    for entry in night.run(paths, hooks):
        report(entry)
    summary = night.summary()
    _publish_and_notify(night, summary, say)
    return night, Completed(message=night_line(summary))


def _publish_and_notify(night: Night, summary: Summary, say: Say) -> None:
    workspace, this_run = night.job.workspace, UUID(flow_run.id)
    reviews = try_to_reconcile(night.store)
    lines = [night_line(summary), *([summary.stopped] if summary.stopped else [])]

    def publish() -> None:
        page = publish_summary(night, this_run, reviews)
        lines.append(ui_url(artifact_page(page)))
        say(f"the summary is at {lines[-1]}")

    if desk := desk_url(workspace):
        log(f"the desk is at {desk}")
    attempt("publish the summary", publish, warn)
    attempt("send the notice", lambda: notify(workspace, "\n".join(lines)), warn)
