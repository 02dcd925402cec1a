"""The judge under `models`: panels of runs that cannot see each other, and their verdict."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from statistics import median_low

from copydesk.article import Draft
from copydesk.core.result import Finding
from copydesk.evidence.sources import listed
from copydesk.gates.judge.own_rubric import load_rubric, standard_categories
from copydesk.providers.base import Prompt, Started, staggered
from copydesk.rules.house_brief import held_to_the_house, house_brief
from copydesk.scoring.deductions import Run, ask_for_deductions, deduction_prompt
from copydesk.scoring.gate import Context, GateResult, scored_result
from copydesk.scoring.rubric import (
    CONTRADICTION,
    Category,
    Rubric,
    in_reading_order,
    without_overlaps,
)

_BRIEF = (
    "You are a demanding but fair copy editor, reading an article before it is published."
    " Find the flaws that a careful reader would hold against it, under the categories below."
    " Judge the writing, and never who or what may have written it."
)
_SLIPS = (
    " Under voice, charge also for a slip of grammar or spelling, a wrong word, and a sentence"
    " that makes no sense."
)
_CONTRADICTION = Category(
    10,
    "Two of the writer's own statements of fact that cannot both be true, such as two figures for"
    " one thing, or a count that its list does not match. Quote the later one, and give the earlier"
    " in `why`. Sources or speakers who disagree, and things that changed, are no contradiction.",
)
_HAS_SOURCES = (
    " This article comes with its sources, so under sourcing charge only for an authority that it"
    " leans on and does not name, and not for a figure."
)
# On the usual scale of 1 to 10, an article that ignored half of a checklist would still pass.
_OWN_ITEMS = (
    " Where a category sets a requirement, the scale of points given later does not apply: charge"
    " all of its points if the article does not meet it, and a share if it partly does. For"
    " something that is missing, quote the sentence nearest to where it belongs, and a different"
    " one for each deduction."
)
_SOURCE_CHARACTERS = 40_000


@dataclass(frozen=True)
class Panel:
    """Several blind runs on one text."""

    runs: Sequence[Run]
    rubric: Rubric

    @cached_property
    def scores(self) -> list[float]:
        """Each run's score, before hard fails."""
        return [self.rubric.score(run.findings) for run in self.runs]

    @property
    def median(self) -> float:
        """The middle score; of an even number, the lower, so that a real run explains it."""
        return median_low(self.scores)

    @cached_property
    def median_run(self) -> Run:
        """The run with the median score that the others agree with most."""
        tied = [run for run, s in zip(self.runs, self.scores, strict=True) if s == self.median]
        return max(tied, key=lambda run: (self._agreement(run), -len(run.unquoted)))

    def _agreement(self, run: Run) -> float:
        return sum(_likeness(run, other) for other in self.runs if other is not run)

    @cached_property
    def upheld(self) -> list[Finding]:
        """The hard fails and self-contradictions of each kind that most runs flag.

        These fail the article whatever its score. Only a person can settle a contradiction.
        """
        flags = Counter(kind for run in self.runs for kind in set(map(_kind, run.findings)) if kind)
        upheld = []
        for kind in sorted(kind for kind, runs in flags.items() if runs * 2 > len(self.runs)):
            flagged = [f for f in self._all if _kind(f) == kind]
            shared = [f for f in flagged if sum(map(f.overlaps, flagged)) > 1]
            for_a_person = {"hard_fail": None, "needs_person": "unverified_claim"}
            marks = for_a_person if kind == CONTRADICTION else {}
            upheld += [finding.model_copy(update=marks) for finding in shared or flagged]
        return without_overlaps(upheld)

    @property
    def agreed(self) -> list[Finding]:
        """The findings that two or more runs share."""
        votes = ((f, sum(any(map(f.overlaps, r.findings)) for r in self.runs)) for f in self._all)
        return without_overlaps(_ordinary(finding) for finding, runs in votes if runs > 1)

    def halting(self, halt_on: str) -> list[Finding]:
        """Return the unquoted deductions that halt the article, if any.

        The median run's always do. Otherwise those of the first run that has any do, if most runs
        have some or `halt_on` is "any".
        """
        holders = [run.unquoted for run in self.runs if run.unquoted]
        halts = holders and (halt_on == "any" or len(holders) * 2 > len(self.runs))
        return self.median_run.unquoted or (holders[0] if halts else [])

    @property
    def _all(self) -> list[Finding]:
        """Every run's findings, the median run's first so that its wording wins a tie."""
        others = (run for run in self.runs if run is not self.median_run)
        return [finding for run in (self.median_run, *others) for finding in run.findings]


def grade_by_panels(draft: Draft, context: Context, house: list[Finding]) -> GateResult:
    """Grade the draft with a panel of runs.

    If the panel passes it but one run does not, a second panel grades it and the lower one counts.
    """
    policy = context.policy.judge
    panels = [first := draw_panel(draft, context, 1)]
    method = f"median of {policy.runs} runs"
    is_settled = first.upheld or first.halting(policy.halt_on_unquoted)
    if not is_settled and min(first.scores) < policy.bar <= first.median:
        panels.append(draw_panel(draft, context, 2))
        method += ", lower of two panels"
    counted = min(panels, key=lambda panel: panel.median)
    upheld = without_overlaps(finding for panel in panels for finding in panel.upheld)
    halting = panels[-1].halting(policy.halt_on_unquoted)
    findings = _with_upheld(counted.median_run.findings, upheld) + halting
    result = scored_result(
        findings, counted.rubric, policy.bar, grader="judge", method=method, house_findings=house
    )
    if result.status == "passed" and upheld:
        result.status, result.detail = "failed", f"{result.detail}, but it contradicts itself"
    result.agreed = _with_upheld(counted.agreed, upheld)
    result.metrics["panels"] = [{"runs": p.scores, "median": p.median} for p in panels]
    if not halting:
        unquoted = (f.why for panel in panels for run in panel.runs for f in run.unquoted)
        result.notes = [f"One judge run could not quote this: {why}" for why in unquoted]
    return result


def draw_panel(draft: Draft, context: Context, number: int) -> Panel:
    """A full panel of fresh runs, or a `ProviderError`."""
    rubric = load_rubric(context.workspace)
    if "voice" in standard_categories(rubric):  # a judge that reads for sense
        rubric = replace(rubric, categories={**rubric.categories, CONTRADICTION: _CONTRADICTION})
    prompt = _prompt(draft, context, rubric)
    key = f"judge/round-{context.round}/panel-{number}"
    ask = partial(ask_for_deductions, draft, context, prompt, rubric, gate="judge")

    def one_run(index: int, started: Started) -> Run:
        run = ask(key=f"{key}/run-{index + 1}", run_index=index, started=started)
        return held_to_the_house(run, draft, context, standard_categories(rubric))

    return Panel(staggered([partial(one_run, n) for n in range(context.policy.judge.runs)]), rubric)


def _kind(finding: Finding) -> str | None:
    """The kind of flaw that fails the article if most runs flag it, or None for any other."""
    return finding.hard_fail or (CONTRADICTION if finding.category == CONTRADICTION else None)


def _with_upheld(deductions: list[Finding], upheld: list[Finding]) -> list[Finding]:
    """Merge the upheld findings in: each replaces a deduction it overlaps, or costs no points."""
    marked = list(map(_ordinary, deductions))
    for hard in upheld:
        same = next((i for i, finding in enumerate(marked) if finding.overlaps(hard)), None)
        if same is None or marked[same].hard_fail:
            marked.append(hard.model_copy(update={"points": 0.0}))
        else:
            category = (marked[same] if hard.hard_fail else hard).category
            charge = {"points": marked[same].points, "category": category}
            marked[same] = hard.model_copy(update=charge)
    return in_reading_order(marked)


def _ordinary(finding: Finding) -> Finding:
    return finding.model_copy(update={"hard_fail": None})


def _likeness(first: Run, second: Run) -> float:
    """The share of two runs' deductions that the other run also makes."""
    total = sum(len(run.findings) + len(run.unquoted) for run in (first, second))
    shared = sum(
        any(map(finding.overlaps, other.findings))
        for run, other in ((first, second), (second, first))
        for finding in run.findings
    )
    return shared / total if total else 1.0


def _prompt(draft: Draft, context: Context, rubric: Rubric) -> Prompt:
    """The prompt for every run. With a custom rubric it includes the article's sources."""
    sources = ""
    if context.policy.judge.has_own_rubric:
        from copydesk.evidence.gather import source_texts  # over 0.1 s to load

        sources = "\n\n".join(
            f"Source: {name}\n{text[:_SOURCE_CHARACTERS]}"
            + ("\n[The rest of this source is not shown.]" if text[_SOURCE_CHARACTERS:] else "")
            for name, text in source_texts(draft, context)
        )
    standard = standard_categories(rubric)
    brief = _BRIEF
    if "voice" in standard:
        brief += _SLIPS
    if "sourcing" in standard and listed(draft):
        brief += _HAS_SOURCES
    if rubric.categories.keys() - standard - {CONTRADICTION}:
        brief += _OWN_ITEMS
    return deduction_prompt(draft, brief, rubric, house_brief(context.workspace, draft), sources)
