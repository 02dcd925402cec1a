"""`copydesk eval judge`: grade the same drafts repeatedly, to see how steady each model is."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators

from copydesk.article import Draft
from copydesk.core.errors import BadInput
from copydesk.core.text import count, score_text
from copydesk.providers.budget import dollars
from copydesk.providers.gateway import Gateway
from copydesk.tools.estimate import Estimate, estimate_panels
from copydesk.tools.evals.judge import Steadiness, judged_by, measure
from copydesk.tools.evals.table import aligned, figure
from copydesk_cli.articles import plan, read_article, read_each
from copydesk_cli.console import complain, say, say_json, tell
from copydesk_cli.options import DEFAULTS, Format, Paths, Shared

_KEY = """\
spread     the standard deviation of scores for the same draft
flips      the share of verdicts that differ from the usual one for their draft
not found  the share of quotes that are not in the draft, at first and after one correction"""


def command(
    *paths: Paths,
    model: list[str] | None = None,
    repeats: Annotated[int, Parameter(validator=validators.Number(gte=2, lte=100))] = 5,
    estimate: bool = False,
    format: Format = "text",
    shared: Shared = DEFAULTS,
) -> int:
    """Grade the same drafts repeatedly, and report how steady each model's judge is.

    Args:
        model: A provider/model to try; give it again to compare several. By default, the judges
            in the policy.
        repeats: How many panels to draw for each draft and model.
        estimate: Only say what it would cost.
    """
    job, selection = plan(paths, shared)
    policy, articles = job.workspace.policy, selection.articles
    if not (model or estimate or policy.engine == "models"):
        raise BadInput(
            "the `rules` judge gives the same score every time; to measure a model, add"
            " --engine models or --model PROVIDER/MODEL (--estimate prices it first)"
        )
    names = dict.fromkeys(model or policy.models.of("judge"))
    workspaces = [judged_by(job.workspace, name) for name in names]
    drafts = _readable(articles)
    if not drafts:
        return 2
    price = sum((estimate_panels(d, w, repeats) for w in workspaces for d in drafts), Estimate())
    work = (
        f"{count(len(drafts), 'draft')}, {repeats} panels of {count(policy.judge.runs, 'run')} each"
    )
    (say if estimate and format == "text" else tell)(f"Estimate for {work}: {price.describe()}.")
    if price.limit:
        complain(f"not every panel would be drawn, as {price.limit}")

    results: list[Steadiness] = []
    if not estimate:
        for workspace in workspaces:  # before anything is spent
            Gateway(workspace.policy).check_keys(["judge"])
        results = [measure(drafts, workspace, repeats, tell) for workspace in workspaces]
    errors = {f"{d.path}: {r.model}: {d.error}": None for r in results for d in r.drafts if d.error}
    for error in errors:
        complain(error)
    if format == "json":
        settings = {"bar": policy.judge.bar, "runs": policy.judge.runs, "repeats": repeats}
        models = [result.model_dump() for result in results]
        say_json({"schema": 1, **settings, "estimate": price.model_dump(), "models": models})
    elif results:
        _print(results, f"{work}, against a bar of {score_text(policy.judge.bar)}")
    return 2 if errors or len(drafts) < len(articles) else 0


def _readable(articles: Sequence[Path]) -> list[Draft]:
    drafts = []
    for draft in read_each(articles, read_article):
        if draft.prose.word_count:
            drafts.append(draft)
        else:
            complain(f"{draft.path}: has no prose to grade")
    return drafts


def _print(results: Sequence[Steadiness], title: str) -> None:
    head = [
        ["", "spread", "spread", "flips", "flips", "not found", "not found", "", ""],
        ["model", *["of runs", "of medians"] * 2, "at first", "at last", "calls", "cost"],
    ]
    rows = [
        [
            result.model,
            *(figure(spread, ".3f") for spread in (result.run_spread, result.median_spread)),
            *(figure(share, ".1%") for share in (result.run_flips, result.median_flips)),
            *(figure(share, ".1%") for share in (result.quotes_not_found, result.unquoted)),
            f"{result.usage.calls:,}",
            dollars(result.usage.cost_usd),
        ]
        for result in results
    ]
    medians = [
        [draft.path, result.model, " ".join(map(score_text, draft.medians)) or "-"]
        for result in results
        for draft in result.drafts
    ]
    tables = aligned([*head, *rows]), aligned([["draft", "model", "medians"], *sorted(medians)])
    say("\n\n".join([title, *map("\n".join, tables), _KEY]))
