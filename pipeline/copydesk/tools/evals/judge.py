"""Measure how much a judge's score varies when it grades the same drafts repeatedly."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import mean, variance
from typing import Any

from pydantic import BaseModel, ValidationError

from copydesk.article import Draft
from copydesk.core.errors import AccessDenied, BadInput
from copydesk.core.result import Usage
from copydesk.core.text import count, score_text
from copydesk.gates.judge.panel import draw_panel
from copydesk.policy import Policy
from copydesk.policy.load import describe
from copydesk.policy.workspace import Workspace
from copydesk.providers.budget import dollars
from copydesk.providers.gateway import Gateway
from copydesk.runs.options import RunOptions
from copydesk.scoring.gate import Context
from copydesk.tools.estimate import Estimate, estimate_panels
from copydesk.tools.evals import run_each, share
from copydesk.tools.printout import Printout, Section, figure

_HEADER = (
    ["", "spread", "spread", "flips", "flips", "not found", "not found", "", ""],
    ["model", *["of runs", "of medians"] * 2, "at first", "at last", "calls", "cost"],
)
_KEY = (
    "spread     the standard deviation of scores for the same draft",
    "flips      the share of verdicts that differ from the usual one for their draft",
    "not found  the share of quotes that are not in the draft, at first and after one correction",
)


class Graded(BaseModel):
    """One draft's panels from one model."""

    path: str
    runs: list[list[float]] = []
    """Each panel's scores."""
    medians: list[float] = []
    quotes: int = 0
    quotes_not_found: int = 0
    """Before the model was asked to correct them."""
    unquoted: int = 0
    """Still not found after the request to correct them."""
    usage: Usage = Usage()
    error: str | None = None
    """Why the draft has fewer panels than were asked for."""


def evaluate_judge(
    options: RunOptions, drafts: list[Draft], models: Sequence[str], repeats: int, estimate: bool
) -> Printout:
    """How steady each model is, or the policy's judges are. `estimate` only gives the price."""
    workspace, policy = options.workspace, options.workspace.policy
    if not (models or estimate or policy.engine == "models"):
        raise BadInput(
            "the `rules` judge gives the same score every time; to measure a model, add"
            " --engine models or --model PROVIDER/MODEL (--estimate prices it first)"
        )
    models = list(dict.fromkeys(models or policy.models.of("judge")))
    pairs = [(d, judged_by(workspace.for_article(d.path), m)) for m in models for d in drafts]
    price = Estimate.total([estimate_panels(*pair, repeats, repeats) for pair in pairs])
    runs = count(policy.judge.runs, "run")
    work = f"{count(len(drafts), 'draft')}, {repeats} panels of {runs} each"
    priced = f"Estimate for {work}: {price.describe()}."
    data: dict[str, Any] = {"bar": policy.judge.bar, "runs": policy.judge.runs, "repeats": repeats}
    data |= {"estimate": price, "models": []}
    if price.limit:
        options.progress(f"not every panel would be drawn, as {price.limit}")
    if estimate:
        return Printout(data, [Section(lines=[priced])])
    options.progress(priced)
    for model in models:  # before anything is spent
        Gateway(judged_by(workspace, model).policy).check_keys(["judge"])
    table, medians, errors = [*_HEADER], [], []
    for model in models:
        graded = _draw_panels(options, model, drafts, repeats)
        figures, usage = (
            steadiness(graded, policy.judge.bar),
            sum((g.usage for g in graded), Usage()),
        )
        data["models"].append({"model": model, **figures, "usage": usage, "drafts": graded})
        cells = (figure(v, ".3f" if "spread" in name else ".1%") for name, v in figures.items())
        table.append([model, *cells, f"{usage.calls:,}", dollars(usage.cost_usd)])
        medians += [[g.path, model, " ".join(map(score_text, g.medians)) or "-"] for g in graded]
        errors += [f"{g.path}: {model}: {g.error}" for g in graded if g.error]
    sections = [
        Section(lines=[f"{work}, against a bar of {score_text(policy.judge.bar)}"]),
        Section(table=table),
        Section(table=[["draft", "model", "medians"], *sorted(medians)]),
        Section(lines=_KEY),
    ]
    return Printout(data, sections, errors)


def judged_by(workspace: Workspace, model: str | None) -> Workspace:
    """The workspace with this one model for every run of the judge. None changes nothing."""
    if model is None:
        return workspace
    settings = workspace.policy.model_dump() | {"engine": "models", "models": {"judge": model}}
    try:
        return replace(workspace, policy=Policy.model_validate(settings))
    except ValidationError as error:
        raise BadInput(f"--model {describe(error, Policy).partition(': ')[2]}") from None


def _draw_panels(
    options: RunOptions, model: str, drafts: list[Draft], repeats: int
) -> list[Graded]:
    """Draw `repeats` fresh panels for each draft. What was paid for is kept if a call fails."""
    graded = {draft: Graded(path=str(draft.path)) for draft in drafts}

    def grade(draft: Draft) -> None:
        options.progress(f"{draft.path}: grading with {model}")
        own = judged_by(options.workspace.for_article(draft.path), model)
        one, models = graded[draft], Gateway(own.policy)
        try:
            for number in range(1, repeats + 1):
                panel = draw_panel(draft, Context(own, models), number)
                one.runs.append(panel.scores)
                one.medians.append(panel.median)
                one.quotes += sum(run.quotes for run in panel.runs)
                one.quotes_not_found += sum(run.misquotes for run in panel.runs)
                one.unquoted += sum(len(run.unquoted) for run in panel.runs)
        finally:
            one.usage = models.usage

    for draft, error in zip(drafts, run_each(drafts, grade, AccessDenied), strict=True):
        graded[draft].error = str(error) if error else None
    return list(graded.values())


def steadiness(drafts: list[Graded], bar: float) -> dict[str, float | None]:
    """Return how much each draft's scores and verdicts vary, and how often quotes are not found."""
    runs = [[score for panel in draft.runs for score in panel] for draft in drafts]
    medians = [draft.medians for draft in drafts]
    quotes = sum(draft.quotes for draft in drafts)
    return {
        "run_spread": _spread(runs),
        "median_spread": _spread(medians),
        "run_flips": _flips(runs, bar),
        "median_flips": _flips(medians, bar),
        "quotes_not_found": share(sum(draft.quotes_not_found for draft in drafts), quotes),
        "unquoted": share(sum(draft.unquoted for draft in drafts), quotes),
    }


def _spread(groups: list[list[float]]) -> float | None:
    variances = [variance(scores) for scores in groups if scores[1:]]
    return round(mean(variances) ** 0.5, 4) if variances else None


def _flips(groups: list[list[float]], bar: float) -> float | None:
    verdicts = [[score >= bar for score in scores] for scores in groups if scores[1:]]
    minority = sum(min(passes.count(True), passes.count(False)) for passes in verdicts)
    return share(minority, sum(map(len, verdicts)))
