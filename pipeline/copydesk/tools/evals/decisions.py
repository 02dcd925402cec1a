"""How often the judge agrees with the house: decided drafts, graded again with nothing waived."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from itertools import accumulate
from math import sqrt
from typing import Any, NamedTuple

from copydesk.article import Draft
from copydesk.core.errors import AccessDenied, CopydeskError
from copydesk.core.records import RecordedChoice, Run
from copydesk.core.result import Result, Usage
from copydesk.core.text import count
from copydesk.gates import judge
from copydesk.learning.proposals import MENDING, WAIVING, by_people
from copydesk.policy.workspace import Workspace
from copydesk.providers.budget import dollars
from copydesk.providers.gateway import Gateway
from copydesk.rules.catalogue import all_rules
from copydesk.scoring.gate import SCORING_GATES, Context
from copydesk.store import Store
from copydesk.store.decisions import recorded_choices
from copydesk.store.runs import finished_runs, kept_version
from copydesk.tools.estimate import Estimate, estimate_panels
from copydesk.tools.evals import run_each
from copydesk.tools.evals.judge import judged_by
from copydesk.tools.printout import Printout, Section, figure

_FEWEST_OF_EACH, _LATEST, _RESAMPLES = 5, 200, 1000
_CAVEAT = (
    "Editors mostly decide drafts that halted, and what the house has learned came from these same"
    " decisions, so the figures may differ on new drafts."
)


class Decided(NamedTuple):
    """A text that a person approved, or else rejected or sent back."""

    run: Run
    draft: Draft
    approved: bool


def evaluate_decisions(
    workspace: Workspace,
    articles: Sequence[str],
    models: Sequence[str],
    *,
    estimate: bool,
    progress: Callable[[str], None],
) -> Printout:
    """How each model, or else the policy's judge, agrees with editors. `estimate` only prices it.

    `articles` narrows it to these articles and folders, by name.
    """
    with Store.existing(workspace) or nullcontext() as store:
        runs = finished_runs(store, articles) if store else []
        decided = _decided(store, runs) if store else []
        ids = {run.id for run in runs}
        choices = (
            [c for c in recorded_choices(store, kept=True) if c.run_id in ids] if store else []
        )
    named: dict[str | None, Workspace] = {model: judged_by(workspace, model) for model in models}
    judges = named or {None: workspace}
    paid = [one for one in judges.values() if one.policy.engine == "models"]
    price = Estimate.total([_price(one.draft, w) for w in paid for one in decided])
    approved = sum(one.approved for one in decided)
    lines = [
        f"{count(len(decided), 'decided draft')}: {approved:,} approved,"
        f" and {len(decided) - approved:,} rejected or sent back."
    ]
    if too_few := _is_too_few([one.approved for one in decided]):
        lines.append(f"Too few decisions to tell: it takes {_FEWEST_OF_EACH} of each.")
    priced = f"Estimate: {price.describe()}."
    data: dict[str, Any] = {"decisions": len(decided), "too_few": too_few}
    waived, bar = _waived(workspace, choices), workspace.policy.judge.bar
    data |= {"bar": bar, "estimate": price.model_dump(), "categories": waived}
    if estimate:
        return Printout(data | {"models": []}, [Section(lines=[*lines, priced])])
    for one in paid if decided else ():  # before anything is spent
        Gateway(one.policy).check_keys(["judge"])
    if paid and decided:
        progress(" ".join([*lines, priced]))
    results = [_replay(name, decided, one, progress) for name, one in judges.items() if decided]
    rows = [
        [w["category"], *(f"{w[k]:,}" for k in ("waived", "mended")), figure(w["share"])]
        for w in waived
    ]
    sections = [Section(lines=lines), *map(_section, results)]
    if rows:
        sections.append(Section(table=[["category", "waived", "mended", "share waived"], *rows]))
    errors = [f"{d['article']}: {d['error']}" for r in results for d in r["drafts"] if d["error"]]
    sections += [Section(lines=[_CAVEAT])] * bool(results)
    return Printout(data | {"models": results}, sections, errors)


def _decided(store: Store, runs: Sequence[Run]) -> list[Decided]:
    """The latest texts that a person ruled on, each with the last ruling."""
    texts: dict[str, Decided] = {}
    for run in runs:
        if len(texts) < _LATEST and (approved := _ruling(run.result)) is not None:
            draft = kept_version(store, run)
            texts.setdefault(draft.text, Decided(run, draft, approved))
    return list(texts.values())


def _ruling(result: Result) -> bool | None:
    """Whether a person approved this text. None if none ruled on its writing, by reading it."""
    decision = result.decision or result.approval
    if decision is None or decision.bulk or decision.via == "agent":
        return None
    if result.outcome == "rejected":
        is_not_for_the_judge = any(f.probably_wrong or f.gate == "images" for f in result.findings)
        return None if is_not_for_the_judge else False
    return (decision.verb == "approve" and result.outcome in ("approved", "passed")) or None


def _price(draft: Draft, workspace: Workspace) -> Estimate:
    """One panel at least. A close verdict draws a second."""
    least, most = (estimate_panels(draft, workspace.for_article(draft.path), n) for n in (1, 2))
    return Estimate(least=least.least, most=most.most, limit=least.limit)


def _replay(
    model: str | None,
    decided: Sequence[Decided],
    workspace: Workspace,
    progress: Callable[[str], None],
) -> dict[str, Any]:
    """One judge's figures. Each draft is held to the bar that the policy gives its article."""
    policy, used = workspace.policy, [Usage()]
    name = "rules" if policy.engine == "rules" else " and ".join(policy.models.of("judge"))

    def grade(one: Decided) -> dict[str, Any]:
        own = workspace.for_article(one.draft.path)
        own = judged_by(own, model) if model else own
        models = Gateway(own.policy) if own.policy.engine == "models" else None
        if models:
            progress(f"{one.run.article}: grading with {name}")
        try:
            score = judge.grade(one.draft, Context(own, models)).metrics.get("score")
        finally:
            used.append(models.usage if models else Usage())
        return {"score": score, "passed": None if score is None else score >= own.policy.judge.bar}

    drafts: list[dict[str, Any]] = [
        {"article": one.run.article, "run_id": one.run.id, "approved": one.approved}
        | {"score": None, "passed": None, "error": None}
        | ({"error": str(graded)} if isinstance(graded, CopydeskError) else graded)
        for one, graded in zip(decided, run_each(decided, grade, AccessDenied), strict=True)
    ]
    scored = [draft for draft in drafts if draft["score"] is not None]
    wrong = Counter(d["approved"] for d in scored if d["passed"] != d["approved"])
    agreed = len(scored) - wrong.total()
    return {
        "model": name,
        "graded": len(scored),
        "agreement": round(agreed / len(scored), 4) if scored else None,
        "agreement_interval": _wilson(agreed, len(scored)) if scored else None,
        "failed_but_approved": wrong[True],
        "passed_but_rejected": wrong[False],
        "best_bar": best_bar([(d["score"], d["approved"]) for d in scored], policy.judge.bar),
        "usage": sum(used, Usage()).model_dump(),
        "drafts": drafts,
    }


def best_bar(scores: Sequence[tuple[float, bool]], now: float) -> dict[str, Any] | None:
    """The bar that agrees with most (score, approved) pairs, or None if they are too few.

    Of equally good bars it is the nearest to `now`. The interval is from resampling the pairs,
    and takes in the equally good bars of each sample.
    """
    if _is_too_few([approved for _, approved in scores]):
        return None
    bars, agreed = _best_bars(scores)
    chance = random.Random(0)
    samples = [_best_bars(chance.choices(scores, k=len(scores)))[0] for _ in range(_RESAMPLES)]
    tail = _RESAMPLES // 40
    return {
        "bar": min(bars, key=lambda bar: abs(bar - now)),
        "agreement": round(agreed / len(scores), 4),
        "interval": [sorted(map(min, samples))[tail], sorted(map(max, samples))[-tail - 1]],
    }


def _best_bars(scores: Sequence[tuple[float, bool]]) -> tuple[list[float], int]:
    """The bars, in hundredths, that agree with most rulings, and how many that is."""
    gain = [0] * 101  # from raising the bar just past each hundredth
    for score, approved in scores:
        gain[int(score * 100 + 1e-6)] += -1 if approved else 1
    agreed = list(accumulate(gain[:100], initial=sum(approved for _, approved in scores)))
    most = max(agreed)
    return [bar / 100 for bar, number in enumerate(agreed) if number == most], most


def _is_too_few(rulings: Sequence[bool]) -> bool:
    return min(rulings.count(True), rulings.count(False)) < _FEWEST_OF_EACH


def _wilson(part: int, whole: int, z: float = 1.96) -> list[float]:
    """The 95% Wilson interval of a share."""
    middle, half = part + z * z / 2, z * sqrt(part * (whole - part) / whole + z * z / 4)
    return [round(max(0, middle + side * half) / (whole + z * z), 4) for side in (-1, 1)]


def _waived(workspace: Workspace, choices: Sequence[RecordedChoice]) -> list[dict[str, Any]]:
    """Each category's findings that people waived or undid, and mended. The most waived first."""
    rules = all_rules(workspace.policy.every_rule())
    waived, mended = Counter[str](), Counter[str]()
    for choice in by_people(choices):
        if choice.gate in SCORING_GATES and choice.pick in (*WAIVING, *MENDING):
            rule = rules.get(choice.rule or "")
            category = choice.category or (rule.category if rule else "a model's edits")
            (waived if choice.pick in WAIVING else mended)[category] += 1
    return [
        {"category": name, "waived": waived[name], "mended": mended[name]}
        | {"share": round(waived[name] / total, 4)}
        for name, total in sorted((waived + mended).items(), key=lambda pair: -waived[pair[0]])
    ]


def _section(result: dict[str, Any]) -> Section:
    lines = ["No draft could be graded."]
    if interval := result["agreement_interval"]:
        lines = [
            f"It agreed with the editor on {result['agreement']:.0%} of"
            f" {count(result['graded'], 'draft')} (95% interval: {interval[0]:.0%} to"
            f" {interval[1]:.0%}).",
            f"It failed {result['failed_but_approved']:,} that were approved, and passed"
            f" {result['passed_but_rejected']:,} that were not.",
        ]
    if best := result["best_bar"]:
        lines.append(
            f"A bar of {best['bar']:.2f} would have agreed best, on {best['agreement']:.0%}"
            " (95% interval for the bar: {:.2f} to {:.2f}).".format(*best["interval"])
        )
    if calls := result["usage"]["calls"]:
        lines.append(f"{count(calls, 'model call')}: {dollars(result['usage']['cost_usd'])}.")
    return Section(f"The judge: {result['model']}", lines=lines)
