"""How steady a judge is: the same drafts, graded again and again."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from statistics import mean, variance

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
from copydesk.scoring.gate import Context
from copydesk.tools.estimate import Estimate, estimate_panels
from copydesk.tools.evals import run_each
from copydesk.tools.printout import Printout, Section, figure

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


class Steadiness(BaseModel):
    """One model's figures. Each is None where there was too little to measure."""

    model: str
    run_spread: float | None
    """The standard deviation of single runs on the same draft."""
    median_spread: float | None
    run_flips: float | None
    """The share of runs that fall on the other side of the bar from most runs on their draft."""
    median_flips: float | None
    quotes_not_found: float | None
    unquoted: float | None
    usage: Usage
    drafts: list[Graded]


def evaluate_judge(
    drafts: Sequence[Draft],
    workspace: Workspace,
    models: Sequence[str],
    repeats: int,
    *,
    estimate: bool,
    progress: Callable[[str], None],
) -> Printout:
    """How steady each model is, or the policy's judges are. `estimate` only gives the price."""
    policy = workspace.policy
    if not (models or estimate or policy.engine == "models"):
        raise BadInput(
            "the `rules` judge gives the same score every time; to measure a model, add"
            " --engine models or --model PROVIDER/MODEL (--estimate prices it first)"
        )
    judges = [judged_by(workspace, m) for m in dict.fromkeys(models or policy.models.of("judge"))]
    price = Estimate.total([estimate_panels(d, w, repeats) for w in judges for d in drafts])
    runs = count(policy.judge.runs, "run")
    work = f"{count(len(drafts), 'draft')}, {repeats} panels of {runs} each"
    priced = f"Estimate for {work}: {price.describe()}."
    settings = {"bar": policy.judge.bar, "runs": policy.judge.runs, "repeats": repeats}
    data = settings | {"estimate": price.model_dump()}
    if price.limit:
        progress(f"not every panel would be drawn, as {price.limit}")
    if estimate:
        return Printout(data | {"models": []}, [Section(lines=[priced])])
    progress(priced)
    for judge in judges:  # before anything is spent
        Gateway(judge.policy).check_keys(["judge"])
    results = [measure(drafts, judge, repeats, progress) for judge in judges]
    errors = {f"{d.path}: {r.model}: {d.error}": None for r in results for d in r.drafts if d.error}
    return Printout(
        data | {"models": [r.model_dump() for r in results]},
        _sections(results, f"{work}, against a bar of {score_text(policy.judge.bar)}"),
        list(errors),
    )


def _sections(results: Sequence[Steadiness], title: str) -> list[Section]:
    head = [
        ["", "spread", "spread", "flips", "flips", "not found", "not found", "", ""],
        ["model", *["of runs", "of medians"] * 2, "at first", "at last", "calls", "cost"],
    ]
    rows = [
        [
            result.model,
            *(figure(spread, ".3f") for spread in (result.run_spread, result.median_spread)),
            *map(figure, (result.run_flips, result.median_flips)),
            *map(figure, (result.quotes_not_found, result.unquoted)),
            f"{result.usage.calls:,}",
            dollars(result.usage.cost_usd),
        ]
        for result in results
    ]
    medians = sorted(
        [draft.path, result.model, " ".join(map(score_text, draft.medians)) or "-"]
        for result in results
        for draft in result.drafts
    )
    return [
        Section(lines=[title]),
        Section(table=[*head, *rows]),
        Section(table=[["draft", "model", "medians"], *medians]),
        Section(lines=_KEY),
    ]


def judged_by(workspace: Workspace, model: str) -> Workspace:
    """The workspace with this one model for every run of the judge."""
    settings = workspace.policy.model_dump() | {"engine": "models", "models": {"judge": model}}
    try:
        return replace(workspace, policy=Policy.model_validate(settings))
    except ValidationError as error:
        raise BadInput(f"--model {describe(error, Policy).partition(': ')[2]}") from None


def measure(
    drafts: Sequence[Draft], workspace: Workspace, repeats: int, progress: Callable[[str], None]
) -> Steadiness:
    """Draw `repeats` fresh panels for each draft. What was paid for is kept if a call fails."""
    model = workspace.policy.models.pick("judge")
    graded = [Graded(path=str(draft.path)) for draft in drafts]

    def grade(pair: tuple[Draft, Graded]) -> None:
        draft, one = pair
        progress(f"{draft.path}: grading with {model}")
        own = judged_by(workspace.for_article(draft.path), model)
        models = Gateway(own.policy)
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

    errors = run_each(zip(drafts, graded, strict=True), grade, AccessDenied)
    for one, error in zip(graded, errors, strict=True):
        one.error = str(error) if error else None
    return summarise(model, graded, workspace.policy.judge.bar)


def summarise(model: str, drafts: list[Graded], bar: float) -> Steadiness:
    """One model's figures over all drafts. A score is compared only within its own draft."""
    runs = [[score for panel in draft.runs for score in panel] for draft in drafts]
    medians = [draft.medians for draft in drafts]
    quotes = sum(draft.quotes for draft in drafts)
    return Steadiness(
        model=model,
        run_spread=_spread(runs),
        median_spread=_spread(medians),
        run_flips=_flips(runs, bar),
        median_flips=_flips(medians, bar),
        quotes_not_found=_share(sum(draft.quotes_not_found for draft in drafts), quotes),
        unquoted=_share(sum(draft.unquoted for draft in drafts), quotes),
        usage=sum((draft.usage for draft in drafts), Usage()),
        drafts=drafts,
    )


def _spread(groups: list[list[float]]) -> float | None:
    variances = [variance(scores) for scores in groups if scores[1:]]
    return round(mean(variances) ** 0.5, 4) if variances else None


def _flips(groups: list[list[float]], bar: float) -> float | None:
    verdicts = [[score >= bar for score in scores] for scores in groups if scores[1:]]
    minority = sum(min(passes.count(True), passes.count(False)) for passes in verdicts)
    return _share(minority, sum(map(len, verdicts)))


def _share(part: int, whole: int) -> float | None:
    return round(part / whole, 4) if whole else None
