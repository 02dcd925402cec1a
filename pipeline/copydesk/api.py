"""The two functions that Python programs call."""

import os
from pathlib import Path

from copydesk.core.result import Result
from copydesk.runs.job import Job, check_article
from copydesk.runs.workspace import open_workspace

StrPath = str | os.PathLike[str]


def check(path: StrPath, policy: StrPath | None = None) -> Result:
    """Grade an article, changing and storing nothing.

    `policy` is the path of a policy file; by default the nearest `policy.yaml` applies. An article
    that cannot be read or graded gives the outcome `error`; a bad policy raises `CopydeskError`.
    """
    return check_article(_job(path, policy), Path(path))


def revise(path: StrPath, policy: StrPath | None = None) -> Result:
    """Run an article through the revision loop, as `copydesk run` does. See `check`."""
    from copydesk.runs.runner import run_article  # the store is slow to import
    from copydesk.store import Store

    job = _job(path, policy)
    with Store(job.workspace) as store:
        return run_article(job, store, Path(path))


def _job(path: StrPath, policy: StrPath | None) -> Job:
    return Job(open_workspace(None if policy is None else Path(policy), near=Path(path)))
