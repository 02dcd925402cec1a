"""Ask a model for deductions, and charge only those whose quote is found in the draft."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, Field, create_model

from copydesk.article import Draft, Span
from copydesk.article.quotes import Miss, is_prose, locate
from copydesk.core.errors import BadReply, CutOff, ProviderError
from copydesk.core.result import Finding, GateName
from copydesk.english.quotes import Folded
from copydesk.providers.base import Prompt, Started, Text, fenced
from copydesk.scoring.gate import Context
from copydesk.scoring.rubric import STANDARD, Rubric, without_overlaps

MODEL_RULE = "deduction"
"""The `rule` of every finding that a model raised."""

_CORRECTION = """\
Code could not place the deductions below, which you made on this article. Send just these again, \
in the same order and otherwise unchanged, each with a short `quote` and its `context` copied \
exactly from the article. Where the whole sentence is repeated, take the sentence next to it into \
`context` too. If no words in the article show the flaw, make its `quote` null."""

_TRIES = 3
_NO_HARD_FAIL = frozenset({"", "none", "null", "false", "no", "n_a"})


def _not_negative(points: float) -> float:
    # A validator, since providers do not accept `minimum` in a reply's schema.
    if points < 0:
        raise ValueError("a deduction's points cannot be negative")
    return points


class Deduction(BaseModel):
    """One flaw that the article is charged for."""

    # A model writes the fields in this order, so it has given its reason when it sets the points.
    quote: str | None = None
    context: str | None = None
    why: str
    fix: str
    category: str
    points: Annotated[float, Field(allow_inf_nan=False), AfterValidator(_not_negative)]
    hard_fail: str | None = None
    evidence: str | None = None


class Deductions(BaseModel):
    """Every flaw found in the article."""

    deductions: list[Deduction]


@dataclass(frozen=True)
class Run:
    """One model's reading of a draft."""

    findings: list[Finding]
    unquoted: list[Finding] = field(default_factory=list)
    """Deductions with no place in the draft. They cost nothing."""


def ask_for_deductions(
    draft: Draft,
    context: Context,
    prompt: Prompt,
    rubric: Rubric,
    *,
    gate: GateName,
    key: str,
    run_index: int = 0,
    started: Started | None = None,
) -> Run:
    """One run: ask, locate each quote, and give the model one chance to correct those it missed."""
    assert context.models is not None
    shape = _shape(tuple(rubric.categories))
    ask = partial(
        context.models.ask, gate, prompt, shape, key=key, run_index=run_index, started=started
    )
    reply = _until_usable(ask)
    located = [(d, locate(draft, d.quote, d.context)) for d in reply.deductions]
    placed = [(d, place) for d, place in located if isinstance(place, Span)]
    missed = [(d, place) for d, place in located if isinstance(place, Miss)]
    if missed:
        request = replace(prompt, parts=(*prompt.parts, _correction_request(missed)))
        try:
            again = context.models.ask(
                gate, request, shape, key=f"{key}/correction", run_index=run_index
            )
        except BadReply:
            again = Deductions(deductions=[])
        missed = _correct(draft, missed, again.deductions, placed)
    findings = [draft.finding(*place, **_fields(d, rubric, gate, prompt)) for d, place in placed]
    chargeable = (f for f in findings if _chargeable(draft, f) and not context.waived(draft, f))
    return Run(without_overlaps(chargeable), [_unquoted(d, miss, gate) for d, miss in missed])


def _until_usable(ask: Callable[[], Deductions]) -> Deductions:
    """Ask again after a malformed reply. The gateway retries calls that get no reply at all."""
    for _ in range(_TRIES):
        try:
            return ask()
        except CutOff as error:
            raise ProviderError(f"no usable reply: {error}") from None
        except BadReply as error:
            last = error
    raise ProviderError(f"no usable reply in {_TRIES} tries: {last}")


@lru_cache
def _shape(categories: tuple[str, ...]) -> type[Deductions]:
    """The reply's schema. A category must be one of the rubric's, in any letter case."""
    by_slug = {_slug(name): name for name in categories}

    def known(name: str) -> str:
        if _slug(name) not in by_slug:
            raise ValueError("is not a category of the rubric")
        return by_slug[_slug(name)]

    listed = Field(json_schema_extra={"enum": list(categories)})
    category = Annotated[str, AfterValidator(known), listed]
    item: Any = create_model("Deduction", __base__=Deduction, category=category)
    return create_model("Deductions", __base__=Deductions, deductions=list[item])


def _slug(name: str) -> str:
    return re.sub(r"[\W_]+", "_", name.strip().casefold())


def _correction_request(missed: list[tuple[Deduction, Miss]]) -> Text:
    rows = [
        {**deduction.model_dump(), "problem": f"the quote {miss.value}"}
        for deduction, miss in missed
    ]
    listing = fenced("unplaced", json.dumps(rows, ensure_ascii=False, indent=1))
    return Text(f"{_CORRECTION}\n{listing}")


def _correct(
    draft: Draft,
    missed: list[tuple[Deduction, Miss]],
    answers: list[Deduction],
    placed: list[tuple[Deduction, Span]],
) -> list[tuple[Deduction, Miss]]:
    """Move corrected deductions to `placed`, with their original points, and return the others."""
    settled = {(deduction.quote, deduction.why) for deduction, _ in placed}
    answers = [answer for answer in answers if (answer.quote, answer.why) not in settled]
    in_order = len(answers) == len(missed)
    still_missed = []
    for deduction, miss in missed:
        answer = (
            answers[0] if in_order else next((a for a in answers if a.why == deduction.why), None)
        )
        if answer is not None:
            answers.remove(answer)
            found = locate(draft, answer.quote, answer.context)
            if isinstance(found, Span):
                placed.append((deduction, found))
                continue
        still_missed.append((deduction, miss))
    return still_missed


def _fields(deduction: Deduction, rubric: Rubric, gate: GateName, prompt: Prompt) -> dict[str, Any]:
    fields = {
        "gate": gate,
        "rule": MODEL_RULE,
        "category": deduction.category,
        "points": min(100.0, deduction.points),
        "why": deduction.why,
        "fix": deduction.fix,
        "hard_fail": _hard_fail(deduction.hard_fail, rubric),
    }
    if fields["hard_fail"] == "invented_citation" and _lacks_evidence(deduction, prompt):
        fields |= {
            "why": f"The judge doubts this citation, but has no evidence: {deduction.why}",
            "fix": "Check that the source exists.",
            "hard_fail": None,
            "needs_person": "unverified_claim",
        }
    return fields


def _lacks_evidence(deduction: Deduction, prompt: Prompt) -> bool:
    """Whether the evidence is null, is only the citation again, or is not in what the model saw.

    A reply in the first release's shape has no such field, and stands as it did.
    """
    if "evidence" not in deduction.model_fields_set:
        return False
    evidence = deduction.evidence or ""
    shown = "\n".join(part.text for part in prompt.parts if isinstance(part, Text))
    is_the_citation = any(Folded(evidence).find(deduction.quote or ""))
    return is_the_citation or not any(Folded(shown).find(evidence))


def _hard_fail(named: str | None, rubric: Rubric) -> str | None:
    """The rubric's name for the kind. One that it lacks still counts, unless it was turned off."""
    kind = _slug(named or "")
    if listed := next((name for name in rubric.hard_fails if _slug(name) == kind), None):
        return listed
    turned_off = kind in STANDARD.hard_fails or not rubric.hard_fails
    return None if turned_off or kind in _NO_HARD_FAIL else kind


def _chargeable(draft: Draft, finding: Finding) -> bool:
    """Style is charged only in the author's own prose. Other flaws count anywhere but in code."""
    span = finding.span
    assert span
    if finding.hard_fail or finding.category not in STANDARD.categories.keys() - {"sourcing"}:
        cited = any(span.overlaps((link.start, link.end)) for link in draft.layout.links)
        return cited or is_prose(draft, span) or span.end <= draft.front_matter.end
    start, end = draft.prose.from_source(*span)
    words = draft.prose.text[start:end]
    start, end = start + len(words) - len(words.lstrip()), start + len(words.rstrip(" .,"))
    return is_prose(draft, span) and not draft.protected.covers(start, end)


def _unquoted(deduction: Deduction, miss: Miss, gate: GateName) -> Finding:
    quote = (deduction.quote or "").strip()
    cause = f"Its quote, “{quote[:200]}”, {miss.value}." if quote else "It quotes nothing."
    return Finding(
        gate=gate,
        rule="unquoted",
        category=deduction.category,
        why=f"{deduction.why} ({cause})",
        fix=deduction.fix,
        needs_person="unquoted_deduction",
    )
