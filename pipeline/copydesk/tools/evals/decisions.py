"""Grade the drafts that editors decided, with nothing waived, and compare the judge with them."""

import random
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from math import sqrt
from pathlib import Path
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
from copydesk.runs.options import RunOptions
from copydesk.scoring.gate import SCORING_GATES, Context
from copydesk.store import Store
from copydesk.store.decisions import recorded_choices
from copydesk.store.runs import finished_runs, kept_version
from copydesk.tools.estimate import Estimate, estimate_panels
from copydesk.tools.evals import run_each, share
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
    options: RunOptions, paths: Sequence[Path], models: Sequence[str], estimate: bool
) -> Printout:
    """How each model, or else the policy's judge, agrees with editors. `estimate` only prices it.

    Any `paths` narrow it to those articles and folders.
    """
    workspace, decided, choices = options.workspace, [], []
    if store := Store.existing(workspace):
        with store:
            runs = finished_runs(store, [workspace.name_of(path) for path in paths])
            decided, ids = _decided(store, runs), {run.id for run in runs}
            choices = [c for c in recorded_choices(store, kept=True) if c.run_id in ids]
    named: list[str | None] = [*models] or [None]
    judges = {model: judged_by(workspace, model).policy for model in named}
    paid = [model for model, policy in judges.items() if policy.engine == "models" and decided]
    drafts = [one.draft for one in decided]
    pairs = [(d, judged_by(workspace.for_article(d.path), m)) for m in paid for d in drafts]
    price = Estimate.total([estimate_panels(*pair, fewest=1, most=2) for pair in pairs])
    approved = sum(one.approved for one in decided)
    lines = [
        f"{count(len(decided), 'decided draft')}: {approved:,} approved,"
        f" and {len(decided) - approved:,} rejected or sent back."
    ]
    if too_few := _is_too_few([one.approved for one in decided]):
        lines.append(f"Too few decisions to tell: it takes {_FEWEST_OF_EACH} of each.")
    priced = [*lines, f"Estimate: {price.describe()}."]
    waived, bar = _waived(workspace, choices), workspace.policy.judge.bar
    data: dict[str, Any] = {"decisions": len(decided), "too_few": too_few, "bar": bar}
    data |= {"estimate": price, "categories": waived}
    if estimate:
        return Printout(data | {"models": []}, [Section(lines=priced)])
    for model in paid:  # before anything is spent
        Gateway(judges[model]).check_keys(["judge"])
    if paid:
        options.progress(" ".join(priced))
    results = [_replay(options, model, decided) for model in judges if decided]
    sections = [Section(lines=lines), *map(_section, results)]
    if waived:
        rows = [[w["category"], w["waived"], w["mended"], figure(w["share"])] for w in waived]
        sections.append(Section(table=[["category", "waived", "mended", "share waived"], *rows]))
    if results:
        sections.append(Section(lines=[_CAVEAT]))
    errors = [f"{d['article']}: {d['error']}" for r in results for d in r["drafts"] if d["error"]]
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
    """Return True if a person approved this text, False if they rejected it, or else None.

    Bulk and agent decisions give None, as does a rejection that may be over facts or images.
    """
    decision = result.decision or result.approval
    if decision is None or decision.bulk or decision.via == "agent":
        return None
    if result.outcome == "rejected":
        is_not_for_the_judge = any(f.probably_wrong or f.gate == "images" for f in result.findings)
        return None if is_not_for_the_judge else False
    return (decision.verb == "approve" and result.outcome in ("approved", "passed")) or None


def _replay(options: RunOptions, model: str | None, decided: list[Decided]) -> dict[str, Any]:
    """One judge's figures. Each draft is held to the bar that the policy gives its article."""
    policy, used = judged_by(options.workspace, model).policy, []
    name = "rules" if policy.engine == "rules" else " and ".join(policy.models.of("judge"))

    def grade(one: Decided) -> dict[str, Any]:
        own = judged_by(options.workspace.for_article(one.draft.path), model)
        models = Gateway(own.policy) if own.policy.engine == "models" else None
        if models:
            options.progress(f"{one.run.article}: grading with {name}")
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
        "agreement": share(agreed, len(scored)),
        "agreement_interval": _wilson(agreed, len(scored)) if scored else None,
        "failed_but_approved": wrong[True],
        "passed_but_rejected": wrong[False],
        "best_bar": best_bar([(d["score"], d["approved"]) for d in scored], policy.judge.bar),
        "usage": sum(used, Usage()),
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
        "agreement": share(agreed, len(scores)),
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
    """Count each category's waived (or undone) and fixed findings, the most waived first."""
    rules = all_rules(workspace.policy.every_rule())
    waived, mended = Counter[str](), Counter[str]()
    for choice in by_people(choices):
        if choice.gate in SCORING_GATES and choice.pick in (*WAIVING, *MENDING):
            rule = rules.get(choice.rule or "")
            category = choice.category or (rule.category if rule else "a model's edits")
            (waived if choice.pick in WAIVING else mended)[category] += 1
    return [
        {"category": name, "waived": waived[name], "mended": mended[name]}
        | {"share": share(waived[name], total)}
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
    if calls := result["usage"].calls:
        lines.append(f"{count(calls, 'model call')}: {dollars(result['usage'].cost_usd)}.")
    return Section(f"The judge: {result['model']}", lines=lines)
