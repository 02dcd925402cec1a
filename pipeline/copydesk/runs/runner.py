"""The ways to run an article: from its source, or from what a person sent in from a review.

All but `run_article` need the article's lease, and raise if no run can be begun or saved.
"""

import math
from functools import partial
from pathlib import Path

from copydesk.article import Draft
from copydesk.article.discover import has_content
from copydesk.core.errors import CopydeskError
from copydesk.core.result import Decision, Result
from copydesk.engine.loop import grade_choices
from copydesk.files.delivery import TO_REVISED, Destination
from copydesk.policy.workspace import STDIN
from copydesk.runs.active import ActiveRun
from copydesk.runs.fingerprint import source_hash
from copydesk.runs.job import Job
from copydesk.runs.submission import Choices, Submission
from copydesk.store import Store
from copydesk.store.leases import Lease, hold


def run_article(
    job: Job, store: Store, article: Path | Draft, destination: Destination = TO_REVISED
) -> Result:
    """Revise one article. Whatever goes wrong with it comes back as the outcome `error`."""
    path = article.path if isinstance(article, Draft) else article
    waiting = partial(job.progress, "waiting for another process that is working on it")
    try:
        draft = article if isinstance(article, Draft) else Draft.read(article)
        if not has_content(draft):
            return job.passed_over(draft)
        name = f"-{source_hash(draft.original)}" if path == STDIN else job.workspace.name_of(path)
        with hold(store, name, patience=math.inf, on_wait=waiting) as lease:
            return run_source(job, lease, draft, destination)
    except CopydeskError as error:
        return job.failure(path, error)


def run_source(job: Job, lease: Lease, source: Draft, to: Destination = TO_REVISED) -> Result:
    """Revise the article as its file has it."""
    run = ActiveRun(job, lease, source, destination=to)
    return run.finish(run.revise())


def run_text(job: Job, lease: Lease, source: Draft, text: Submission, by: Decision) -> Result:
    """Revise a person's own text, which answers the review that it came from."""
    run = ActiveRun(job, lease, source, text)
    return run.finish(run.revise(), answering=by)


def run_choices(job: Job, lease: Lease, source: Draft, choices: Choices, by: Decision) -> Result:
    """Grade the draft with the edits that a person chose, which answers their review."""
    run = ActiveRun(job, lease, source, choices, replay_parents=True)
    return run.finish(grade_choices(run.draft, choices.edits, run.steps), answering=by)


def run_again(job: Job, lease: Lease, source: Draft, text: Submission) -> Result:
    """Revise a text that a person sent in earlier. This answers no review."""
    run = ActiveRun(job, lease, source, text)
    return run.finish(run.revise())
