"""`copydesk review`."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

from copydesk.api import (
    AlreadyDecided,
    BadInput,
    Copydesk,
    CopydeskError,
    Destination,
    Lesson,
    Review,
    editor_name,
    parse_numbers,
)
from copydesk.core.result import TYPED_PICKS, Choice, Decision, Pick, Result
from copydesk.core.text import count, short_path
from copydesk.reports.terminal import Line, result_lines
from copydesk_cli.console import Progress, tell
from copydesk_cli.options import DEFAULTS, Flags, Repeated
from copydesk_cli.output import conclude, show_lines, show_result
from copydesk_cli.stepping import Interview, may_leave_out_unsent_work
from copydesk_flows.sync import sync_reviews

_PAST = {"undo": "undone", "reword": "reworded", "waive": "waived", "fix": "fixed"}
_PAST |= {"rewrite": "rewritten", "accept": "accepted", "confirm": "confirmed"}


def command(
    run_id: str,
    /,
    *,
    approve: bool = False,
    reject: bool = False,
    resubmit: Annotated[Path | None, Parameter(allow_leading_hyphen=True)] = None,
    reopen: bool = False,
    write: bool = False,
    note: str = "",
    by: str | None = None,
    undo: Repeated = (),
    reword: Repeated = (),
    waive: Repeated = (),
    fix: Repeated = (),
    rewrite: Repeated = (),
    accept: Repeated = (),
    confirm: bool = False,
    confirm_claim: Repeated = (),
    always: bool = False,
    clear_waivers: bool = False,
    flags: Flags = DEFAULTS,
) -> int:
    """Decide on a run. With no flag, step through its edits and open findings.

    Args:
        run_id: The run's id, or enough of its start or end.
        approve: Deliver the kept text to revised/, as your decision and not as a pass.
        reject: Close the review and deliver nothing.
        resubmit: Run this file (or - for standard input) in the draft's place.
        reopen: Take the decision back, and withdraw the file that it delivered.
        write: Deliver into the source itself, and not to revised/.
        note: Save a remark with the decision.
        by: The name to record. By default, COPYDESK_EDITOR or your account's.
        undo: N: put back the words of edit N, and keep them. `copydesk show` gives the numbers.
        reword: N=TEXT: use these words for edit N.
        waive: N: stop raising finding N in this article.
        fix: N=TEXT: replace the quote of finding N.
        rewrite: N=TEXT: replace the whole sentence of finding N. No text cuts it.
        accept: N: apply the suggestion of finding N.
        confirm: Vouch for the claims that are listed as not confirmed, except those with a
            figure, date, name or quotation that is in no source.
        confirm_claim: N: vouch for the claim of finding N, until its sources say something new.
        always: Make these choices hold in every article: allow the phrases that are waived or
            undone, and keep short rewordings as terms.
        clear_waivers: Forget all that was undone or waived in the run's article.
    """
    if approve + reject + (resubmit is not None) > 1:
        raise BadInput("give only one of --approve, --reject and --resubmit")
    picks: dict[Pick, Sequence[str]] = {"undo": undo, "reword": reword, "waive": waive}
    picks |= {"fix": fix, "rewrite": rewrite, "accept": accept, "confirm": confirm_claim}
    has_choices = confirm or any(picks.values())
    asked = approve or reject or resubmit or has_choices
    if ((asked or write) and (reopen or clear_waivers)) or (reopen and clear_waivers):
        raise BadInput(f"--{'reopen' if reopen else 'clear-waivers'} takes no decision with it")
    if reject and (has_choices or write):
        raise BadInput("a draft that is rejected is not written, and has nothing undone or waived")
    if always and not any(picks.values()):
        raise BadInput("--always goes with a choice, such as --waive 1 or --fix '1=new words'")
    with flags.open().using(destination=Destination(write=write)) as desk:
        if clear_waivers:
            said = "its waivers are forgotten; the next run or batch does without them"
            said = said if desk.clear_waivers(run_id) else "nothing was waived"
            tell(f"{desk.find(run_id).article}: {said}.")
            return 0
        try:
            if reopen:
                return _reopen(desk, run_id, by, flags.format)
            review = desk.review(run_id)
            decision = Decision(note=note, by=editor_name(by), via="terminal")
            if not asked:
                return _ask(desk, review, decision, flags.format)
            decision.verb = "approve" if approve else "reject" if reject else "resubmit"
            decision.choices = _choices(review, picks, confirm=confirm)
            if resubmit:
                own = desk.read(resubmit).draft
                decision.text, decision.file = own.text, own.original if own.container else None
            lessons = _lessons(desk, review, decision) if always else []
            if not _add_restored_work(review, decision) and not may_leave_out_unsent_work(review):
                return 1
            return _report(desk, _decide(desk, review, decision, lessons), flags.format)
        finally:  # a refusal, too, may have closed a stale review
            sync_reviews(desk)


def _reopen(desk: Copydesk, run_id: str, by: str | None, format: str) -> int:
    result = desk.reopen(run_id, by)
    if format == "text":
        show_lines([Line(f"{result.path}: reopened as run {result.run_id}", "bold")])
    tell(result.notes[-1])
    review = desk.review(result.run_id or "")
    if review.work.has_changes:
        tell("Your choices are restored at the desk, and `copydesk review` starts from them.")
    conclude([review.result], format)
    return 0


def _ask(desk: Copydesk, review: Review, signed: Decision, format: str) -> int:
    if review.closed_because:
        raise AlreadyDecided(review.closed_because)
    interview = Interview(review, desk.tools.house)
    if (answers := interview.decision()) is None:
        tell("Nothing was changed. To decide by flag, see `copydesk review --help`.")
        return conclude([review.result], format)
    who = {"note": signed.note or answers.note, "by": signed.by, "via": signed.via}
    applied = False
    try:
        result = _decide(desk, review, answers.model_copy(update=who), interview.lessons)
        applied = result.outcome != "error"
        return _report(desk, result, format)
    finally:
        if answers.choices and not applied:  # or every answer would have to be typed again
            flags = shlex.join(_as_flags(review, answers))
            tell(f"Your choices were: copydesk review {review.run_id} {flags}")


def _add_restored_work(review: Review, decision: Decision) -> bool:
    """Merge the choices of a reopened decision into `decision`, whose own choices win.

    Returns False if the saved work is not all from a reopened decision, or cannot be merged.
    """
    work = review.work
    if not review.is_restored or decision.text is not None:
        return False
    if decision.rejects or not work.has_changes:
        return True
    if work.text is not None and decision.choices:  # a whole text takes no further choices
        return False
    tell("Starting from the choices that were restored. Without flags, `review` can drop them.")
    kept = {id: choice for id, choice in work.choices.items() if id not in decision.choices}
    decision.choices, decision.text = kept | decision.choices, work.text
    return True


def _lessons(desk: Copydesk, review: Review, decision: Decision) -> list[Lesson]:
    """Return the house rules that --always makes of the choices. Raises `BadInput` if it can't."""
    house, lessons = desk.tools.house, []
    for item in review.items:
        if choice := decision.choices.get(item.id):
            if not (lesson := house.always(item, choice)):
                raise BadInput(
                    f"{'edit' if item.kind == 'edit' else 'finding'} {item.number} cannot be"
                    " settled for every article: --always takes a short phrase that is a matter"
                    " of taste, or a short rewording of one"
                )
            lessons.append(lesson)
    return lessons


def _decide(desk: Copydesk, review: Review, decision: Decision, lessons: list[Lesson]) -> Result:
    is_slow = "models" in (review.result.engine, desk.workspace.policy.engine)
    progress = Progress(1, slow=is_slow)
    with progress.on(review.article):
        result = desk.using(progress=progress).decide(review.run_id, decision)
    for lesson in lessons if result.outcome != "error" else ():
        try:
            desk.tools.house.learn(lesson, editor_name(decision.by))
            tell(f"Learned: {lesson.title}. `copydesk learn house --undo {lesson.id}` undoes it.")
        except CopydeskError as error:  # the decision stands all the same
            tell(f"Not learned: {error}")
    return result


def _report(desk: Copydesk, result: Result, format: str) -> int:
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
        if warning := desk.warning(result):
            tell(warning)
    conclude([result], format)
    return 0


def _choices(
    review: Review, picks: Mapping[Pick, Sequence[str]], *, confirm: bool
) -> dict[str, Choice]:
    """The choices that the flags make, with their numbers turned into ids."""
    choices: dict[str, Choice] = {}
    for pick, values in picks.items():
        noun: Literal["edit", "finding"] = "edit" if pick in ("undo", "reword") else "finding"
        for number, words in _numbered(pick, values):
            choice = Choice(pick=pick, words=words)
            if (other := choices.get(id := review.by_number(noun, number), choice)).pick != pick:
                raise BadInput(
                    f"{noun} {number} cannot be both {_PAST[pick]} and {_PAST[other.pick]}"
                )
            choices[id] = choice
    if not confirm:
        return choices
    claims = [item for item in review.findings if item.kind == "unconfirmed"]
    if not claims:
        raise BadInput(f"run {review.run_id} lists no claim as not confirmed")
    choices = review.confirm_all() | choices
    if left := [str(item.number) for item in claims if item.id not in choices]:
        what = "a figure, date, name or quotation that is in no source"
        message = f"--confirm leaves out {count(len(left), 'claim')} with {what}"
        if not choices:
            raise BadInput(f"{message}; check each, then give --confirm-claim {','.join(left)}")
        tell(f"{message}. Check each, then confirm it with --confirm-claim.")
    return choices


def _numbered(pick: Pick, values: Sequence[str]) -> Iterator[tuple[int, str | None]]:
    flag = _flag(pick)
    for value in values:
        if pick in TYPED_PICKS:
            number, equals, words = value.partition("=")
            if not equals or not number.strip().isdecimal():
                raise BadInput(f"{flag} takes a number and its words, as in {flag} '2=new words'")
            yield int(number), words
        else:
            yield from ((number, None) for number in parse_numbers(value, flag))


def _flag(pick: Pick) -> str:
    return "--confirm-claim" if pick == "confirm" else f"--{pick}"


def _as_flags(review: Review, decision: Decision) -> Iterator[str]:
    yield from ["--approve"] * (decision.verb == "approve")
    for item in review.items:
        if (choice := decision.choices.get(item.id)) and choice.pick != "keep":
            words = f"={choice.words}" if choice.pick in TYPED_PICKS else ""
            yield from (_flag(choice.pick), f"{item.number}{words}")
