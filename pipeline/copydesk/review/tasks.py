"""Ask for a decision or a run now, and carry it out later, once, whatever happens in between."""

import logging
from contextlib import suppress
from dataclasses import replace

from copydesk.article import Draft
from copydesk.core.errors import BadInput, CopydeskError, StoreError
from copydesk.core.result import Action, Result
from copydesk.core.text import one_line
from copydesk.reports.summary import left_behind
from copydesk.review.answer import Answer
from copydesk.review.decide import AlreadyDecided, check_open, decide, job_of
from copydesk.review.lists import heading_of
from copydesk.review.submission import choices_of
from copydesk.review.uploads import with_companions
from copydesk.review.work import NOTE, WORDS, answer_of, settle, work_on
from copydesk.runs.displaced import displaced_by
from copydesk.runs.job import Job
from copydesk.runs.runner import run_article
from copydesk.store import Run, Store
from copydesk.store.history import find_run, kept_version, last_verdict, version_of
from copydesk.store.leases import Held, hold
from copydesk.store.tasks import Asked, Task, Verb, add_task, change_task, tasks_by_id

MOST_ATTEMPTS = 3
_ACTIONS: dict[Verb, Action] = {
    "approve": "approve",
    "reject": "reject",
    "send-back": "reject",
    "grade": "resubmit",
}


def ask_to_decide(store: Store, run: Run, asked: Asked, editor: str) -> Task:
    """Save a decision to be carried out. What would plainly fail is refused now."""
    check_open(store, run)
    if asked.verb != "grade" and run.result.outcome != "halted":
        raise AlreadyDecided(f"run {run.id} is {run.result.outcome}, and waits for nobody")
    if asked.verb == "send-back" and not asked.fields.get(NOTE, "").strip():
        raise BadInput("write a note for the writer first")
    if asked.verb != "reject":
        choices_of(run, version_of(store, run), answer_of(run.result, asked.fields))
    return _add(store, _task(store, run, asked, editor))


def ask_unseen(store: Store, run: Run, verb: Verb, note: str, editor: str) -> Task:
    """The same from a list, where the draft is not open. A refusal comes back as a failed task."""
    asked = Asked(verb=verb, fields={NOTE: note} if note else {})
    try:
        if begun := [one for one in work_on(store, run).saved.values() if one.state == "open"]:
            raise BadInput(f"{begun[-1].editor} has begun to work on it, so open it to decide")
        return ask_to_decide(store, run, asked, editor)
    except BadInput as error:
        refusal = {"state": "failed", "message": str(error)}
        return _add(store, _task(store, run, asked, editor).model_copy(update=refusal))


def ask_to_run(store: Store, article: str, title: str, editor: str) -> Task:
    """Save a request to run an article as its file has it."""
    return _add(store, Task(article=article, title=one_line(title, 200), editor=editor))


def needs_grading(task: Task) -> bool:
    """Whether the task could take minutes, where the others take a moment."""
    if task.answer is None or task.answer.verb == "grade":
        return True
    changes = (name for name in task.answer.fields if name != NOTE and not name.endswith(WORDS))
    return task.answer.verb == "approve" and any(changes)


def carry_out(job: Job, store: Store, task_id: str) -> bool:
    """Do a pending task and save how it ended. False if another process has it, or had."""
    with suppress(Held), hold(store, f"task/{task_id}"):
        [task] = tasks_by_id(store, [task_id])
        if task.state != "pending":
            return False
        change_task(store, task, attempts=task.attempts + 1, message="grading")
        try:
            result = _attempt(job, store, task)
        except Exception as error:  # whatever it is, the editor must hear, and others' tasks go on
            if not isinstance(error, CopydeskError):
                logging.getLogger(__name__).exception("task %s failed", task.id)
            change_task(store, task, state="failed", message=one_line(str(error) or repr(error)))
            return True
        if task.answer and task.run_id:
            run, back = find_run(store, task.run_id), task.answer.verb == "send-back"
            settle(store, run, task.answer.fields, task.asked_at, back=back)
        change_task(store, task, state="done", message=result.outcome, next_run=result.run_id)
        return True
    return False


def warning_of(store: Store, result: Result) -> str | None:
    """What an editor must be told about the files that a result left in `revised/`."""
    if copy := displaced_by(store.workspace, result):
        return f"It replaced a version with a person's changes, which is saved in {copy}."
    return left_behind(result)


def _attempt(job: Job, store: Store, task: Task) -> Result:
    def progress(step: str) -> None:
        with suppress(StoreError):
            change_task(store, task, message=step)

    if task.attempts >= MOST_ATTEMPTS:
        raise BadInput(f"the desk stopped {MOST_ATTEMPTS} times while it was at this; ask again")
    if task.answer and task.run_id:
        run = find_run(store, task.run_id)
        result = _answer(replace(job_of(store, run), progress=progress), store, run, task)
    else:
        result = _run(replace(job, progress=progress), store, task)
    if result.outcome == "error":
        raise CopydeskError("; ".join(reason.message for reason in result.reasons))
    return result


def _run(job: Job, store: Store, task: Task) -> Result:
    latest = last_verdict(store, task.article) if task.attempts else None
    if latest and latest.started_at >= task.asked_at:  # it finished just as the desk stopped
        return latest.result
    draft = Draft.read(store.workspace.root / task.article)
    return run_article(job, store, with_companions(store.workspace, draft))


def _answer(job: Job, store: Store, run: Run, task: Task) -> Result:
    assert task.answer is not None
    verb, made = task.answer.verb, run.result.decision
    answer = answer_of(run.result, task.answer.fields, _ACTIONS[verb])
    answer = replace(answer, by=task.editor, via="desk", send_back=verb == "send-back")
    if task.attempts and made and (made.by, made.via) == (answer.by, answer.via):
        return _finish(job, store, find_run(store, made.next_run or run.id), answer)
    if verb == "grade" and answer.text is None and not answer.has_choices:
        answer = replace(answer, text=kept_version(store, run).text)  # a source may have changed
    return decide(store, run.id, answer, job)


def _finish(job: Job, store: Store, run: Run, answer: Answer) -> Result:
    """The desk stopped after the answer was saved. An approval may still have its second step."""
    if answer.action != "approve" or run.result.outcome != "halted":
        return run.result
    return decide(store, run.id, Answer("approve", answer.note, by=answer.by, via="desk"), job)


def _task(store: Store, run: Run, asked: Asked, editor: str) -> Task:
    title = heading_of(kept_version(store, run))
    return Task(article=run.article, title=title, run_id=run.id, answer=asked, editor=editor)


def _add(store: Store, task: Task) -> Task:
    if not add_task(store, task):
        raise AlreadyDecided(f"the desk is already at work on {task.article}")
    return task
