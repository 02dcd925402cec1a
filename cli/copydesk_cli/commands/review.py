"""`copydesk review`."""

import shlex
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from copydesk.core.errors import BadInput
from copydesk.core.result import Action, Result
from copydesk.core.text import short_path
from copydesk.policy.workspace import Workspace
from copydesk.reports.summary import left_behind
from copydesk.reports.terminal import Line, result_lines
from copydesk.review import Answer, check_open, decide, job_of
from copydesk.review.editors import editor_name
from copydesk.runs.displaced import displaced_by
from copydesk.store import Run, Store
from copydesk.store.decisions import forget_waivers
from copydesk.store.history import opened_run, version_of
from copydesk_cli.articles import read_article
from copydesk_cli.console import tell
from copydesk_cli.options import DEFAULTS, Format, Shared
from copydesk_cli.output import conclude, show_lines, show_result
from copydesk_cli.progress import Progress
from copydesk_cli.stepping import step_through
from copydesk_flows.sync import sync_reviews

Repeated = Annotated[tuple[str, ...], Parameter(show_default=False)]


def command(
    run_id: str,
    /,
    *,
    approve: bool = False,
    reject: bool = False,
    resubmit: Annotated[Path | None, Parameter(allow_leading_hyphen=True)] = None,
    note: str = "",
    by: str | None = None,
    undo: Repeated = (),
    reword: Repeated = (),
    waive: Repeated = (),
    fix: Repeated = (),
    accept: Repeated = (),
    confirm: bool = False,
    clear_waivers: bool = False,
    format: Format = "text",
    shared: Shared = DEFAULTS,
) -> int:
    """Decide on a run. With no flag, step through its edits and open findings.

    Args:
        run_id: The run's id, or enough of its start or end.
        approve: Deliver the kept text to revised/, as your decision and not as a pass.
        reject: Close the review and deliver nothing.
        resubmit: Run this file (or - for standard input) in the draft's place.
        note: Save a remark with the decision.
        by: The name to record. By default, COPYDESK_EDITOR or your account's.
        undo: N: put back the words of edit N, and keep them. `copydesk show` gives the numbers.
        reword: N=TEXT: use these words for edit N.
        waive: N: stop raising finding N in this article.
        fix: N=TEXT: replace the quote of finding N.
        accept: N: apply the suggestion of finding N.
        confirm: Vouch for all the claims that are listed as not confirmed.
        clear_waivers: Forget all that was undone or waived in the run's article.
    """
    if approve + reject + (resubmit is not None) > 1:
        raise BadInput("give only one of --approve, --reject and --resubmit")
    action: Action = "approve" if approve else "reject" if reject else "resubmit"
    own = None if resubmit is None else read_article(resubmit)
    flags = Answer(
        action,
        note,
        text=own.text if own else None,
        file=own.original if own and own.container else None,
        undo=_numbers("--undo", undo),
        reword=_wordings("--reword", reword),
        waive=_numbers("--waive", waive),
        fix=_wordings("--fix", fix),
        accept=_numbers("--accept", accept),
        confirm=confirm,
        by=editor_name(by),
        via="terminal",
    )
    asked = approve or reject or resubmit or flags.has_choices
    if asked and clear_waivers:
        raise BadInput("--clear-waivers takes no decision with it")
    workspace = shared.workspace()
    with opened_run(workspace, run_id) as (store, run):
        if clear_waivers:
            return _clear_waivers(store, run)
        try:
            result = (_apply if asked else _ask)(store, run, flags, shared)
        finally:  # a refusal, too, may have closed a stale review
            sync_reviews(workspace)
    return _report(workspace, result, format)


def _clear_waivers(store: Store, run: Run) -> int:
    if forget_waivers(store, run.article):
        tell(f"{run.article}: its waivers are forgotten; the next run or batch does without them.")
    else:
        tell(f"{run.article}: nothing was waived.")
    return 0


def _ask(store: Store, run: Run, flags: Answer, shared: Shared) -> Result:
    check_open(store, run)
    answer = step_through(run.result, version_of(store, run))
    if answer is None:
        tell("Nothing was changed. To decide by flag, see `copydesk review --help`.")
        return run.result
    signed, applied = replace(answer, note=flags.note, by=flags.by, via=flags.via), False
    try:
        result = _apply(store, run, signed, shared)
        applied = result.outcome != "error"
        return result
    finally:
        if answer.has_choices and not applied:  # or every answer would have to be typed again
            tell(f"Your choices were: copydesk review {run.id} {_as_flags(answer)}")


def _as_flags(answer: Answer) -> str:
    words = ["--approve"] if answer.action == "approve" else []
    words += ["--confirm"] * answer.confirm
    listed = {"--undo": answer.undo, "--waive": answer.waive, "--accept": answer.accept}
    for flag, numbers in listed.items():
        words += [flag, ",".join(map(str, numbers))] if numbers else []
    for flag, wordings in (("--reword", answer.reword), ("--fix", answer.fix)):
        for number, text in wordings.items():
            words += [flag, f"{number}={text}"]
    return shlex.join(words)


def _apply(store: Store, run: Run, answer: Answer, shared: Shared) -> Result:
    job = job_of(store, run)
    gates = job.gates if shared.gates is None else shared.gate_names()
    job = replace(job, workspace=job.workspace.with_engine(shared.engine), gates=gates)
    progress = Progress(1, slow=job.workspace.policy.engine == "models")
    with progress.on(run.article):
        return decide(store, run.id, answer, replace(job, progress=progress))


def _report(workspace: Workspace, result: Result, format: str) -> int:
    if result.decision is None:
        show_result(result, format)
        if result.outcome == "error" and result.parent:
            tell(f"The review of run {result.parent} is still open.")
        return conclude([result], format)
    if format == "text":
        approved = result.outcome == "approved"
        where = f"; it is in {short_path(result.output or '')}" if approved else ""
        if result.parent and approved:  # it was graded again, and may have been edited
            show_lines(result_lines(result))
        show_lines([Line(f"{result.path}: {result.outcome}{where}", "bold")])
        if warning := left_behind(result):
            tell(warning)
        if copy := displaced_by(workspace, result):
            tell(f"The version that it replaced had a person's changes, and is in {copy}.")
    conclude([result], format)
    return 0


def _numbers(flag: str, values: Sequence[str]) -> list[int]:
    try:
        return [int(number) for value in values for number in value.split(",")]
    except ValueError:
        raise BadInput(f"{flag} takes numbers, as in {flag} 2 or {flag} 1,3") from None


def _wordings(flag: str, values: Sequence[str]) -> dict[int, str]:
    wordings = {}
    for value in values:
        number, equals, words = value.partition("=")
        if not equals or not number.strip().isdecimal():
            raise BadInput(f"{flag} takes a number and its words, as in {flag} '2=new words'")
        wordings[int(number)] = words
    return wordings
