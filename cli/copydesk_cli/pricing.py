"""`--estimate`, for `copydesk run` and `copydesk batch`."""

from collections.abc import Sequence
from pathlib import Path

from copydesk.core.errors import CopydeskError
from copydesk.core.text import one_line
from copydesk.reports.as_json import SCHEMA
from copydesk.runs.job import Job
from copydesk.tools.estimate import Estimate, estimate, past_runs
from copydesk_cli.articles import read_article
from copydesk_cli.console import complain, say, say_json


def show_estimates(job: Job, paths: Sequence[Path], format: str) -> int:
    """Print what running each article would cost, and return the exit code."""
    estimates: dict[Path, Estimate] = {}
    past = past_runs(job.workspace, job.gates)
    for path in paths:
        try:
            estimates[path] = estimate(read_article(path), job.workspace, job.gates, past)
        except CopydeskError as error:
            complain(str(error))
            continue
        if limit := estimates[path].limit:
            complain(f"{path}: would halt before it was graded, as {limit}")
    total = sum(estimates.values(), Estimate())
    engine = job.workspace.policy.engine
    if format == "json":
        rows = [{"path": str(path), **one.model_dump()} for path, one in estimates.items()]
        say_json(
            {"schema": SCHEMA, "engine": engine, "estimates": rows, "total": total.model_dump()}
        )
    elif estimates:
        for path, one in estimates.items():
            say(one_line(f"{path}: {one.describe()}"))
        say(f"Estimate: {total.describe()} (engine: {engine}). Nothing was run.")
        for line in filter(None, (total.describe_basis(), total.describe_batches())):
            say(line)
    elif not paths:
        say("No article is due, so there is no cost.")
    return 0 if len(estimates) == len(paths) else 2
