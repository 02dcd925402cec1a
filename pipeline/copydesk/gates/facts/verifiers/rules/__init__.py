"""The keyless verifier. It decides only when a source says nearly the same thing in its words."""

from collections.abc import Sequence
from typing import NamedTuple

from copydesk.english.figures import Figure, relate
from copydesk.english.lexicon import REVISING, SAYING
from copydesk.english.statement import read
from copydesk.evidence.documents import Document
from copydesk.gates.facts.passages import Passage, best_passages, mentions
from copydesk.gates.facts.verdict import NOT_ADDRESSED, Claim, ClaimVerdict
from copydesk.gates.facts.verifiers.rules.comparison import Comparison
from copydesk.gates.facts.verifiers.rules.corrections import correct
from copydesk.gates.facts.verifiers.rules.limits import dropped_limit
from copydesk.gates.facts.verifiers.rules.refutation import contests, refutes
from copydesk.gates.facts.verifiers.rules.sides import (
    Side,
    attribution,
    parts_of,
    source_side,
    whole_claim,
)
from copydesk.gates.facts.verifiers.rules.speakers import is_speech, verify_speech
from copydesk.gates.facts.verifiers.rules.support import supports

_PASSAGES = 16
_LONGEST_CLAIM = 800


class _Reading(NamedTuple):
    passage: Passage
    comparison: Comparison


class RulesVerifier:
    """Compares figures, names, negation and wording. It needs no model and no network."""

    name = "rules"

    def verify(self, claim: Claim, documents: Sequence[Document]) -> ClaimVerdict:
        """The claim as a whole or, failing that, clause by clause."""
        if is_speech(claim):
            return verify_speech(claim, documents)
        if len(claim.text) > _LONGEST_CLAIM:
            return ClaimVerdict(why="The sentence is too long to compare with the sources.")
        sources = [(p, source_side(p)) for p in best_passages(claim, documents, _PASSAGES)]
        whole = whole_claim(claim)
        verdict = _weigh(whole, sources)
        if verdict.label == "unsupported" and not verdict.doubt and (parts := parts_of(whole)):
            verdict = _join([_weigh(part, sources) for part in parts])
        if verdict.label != "unsupported" and not _knows_who_says(claim, verdict, documents):
            why = "The sources speak of this, but do not name whom the article credits it to."
            return ClaimVerdict(why=why, evidence=verdict.evidence)
        return verdict


def _weigh(claim: Side, sources: Sequence[tuple[Passage, Side]]) -> ClaimVerdict:
    readings = [_Reading(passage, Comparison(claim, source)) for passage, source in sources]
    supporting = [reading for reading in readings if supports(reading.comparison)]
    refuting = [reading for reading in readings if refutes(reading.comparison)]
    # A sentence too loosely worded to confirm the claim still stands in the way of refuting it.
    agreeing = supporting or [reading for reading in readings if _has_the_figures(reading)]
    against = refuting or [reading for reading in readings if _corrects(reading.comparison)]
    if against and agreeing:
        evidence = [agreeing[0].passage.evidence, against[0].passage.evidence]
        return ClaimVerdict(
            why="The sources disagree.", evidence=evidence, doubt="sources_disagree"
        )
    if supporting:
        return _support(supporting, readings)
    if refuting:
        return _refutation(sorted(refuting, key=lambda r: not r.passage.document.own), readings)
    return _silence(claim, readings)


def _support(supporting: list[_Reading], readings: list[_Reading]) -> ClaimVerdict:
    """Supported, unless every such source narrows its figure in a way that the claim does not."""
    limits = [dropped_limit(r.comparison) or _earlier_date(r, readings) for r in supporting]
    if all(limits):
        why = f"{NOT_ADDRESSED[:-1]} as it stands. It leaves out a qualification: “{limits[0]}”."
        return ClaimVerdict(
            why=why, evidence=[supporting[0].passage.evidence], doubt="drops_a_limit"
        )
    evidence = [supporting[limits.index("")].passage.evidence]
    return ClaimVerdict(label="supported", why="A source says the same.", evidence=evidence)


def _earlier_date(reading: _Reading, readings: list[_Reading]) -> str:
    """The source's date, if the claim has none and another sentence gives a later figure."""
    said = reading.comparison.source.said
    clauses = {c for amount in reading.comparison.amounts for c in said.bearing_on(amount)}
    dates = [date for date in said.dates if said.clause_of(date) in clauses]
    if reading.comparison.claim.said.dates or not dates:
        return ""
    latest = max(dates, key=lambda date: date.high)
    rivals = (r.comparison.source.said for r in readings if contests(r.comparison))
    is_superseded = any(date.low > latest.high for rival in rivals for date in rival.dates)
    return said.text[slice(*latest.span)] if is_superseded else ""


def _corrects(comparison: Comparison) -> bool:
    return contests(comparison) and not comparison.source.said.stems.isdisjoint(REVISING)


def _has_the_figures(reading: _Reading) -> bool:
    comparison = reading.comparison
    agree = bool(comparison.pairs) and comparison.figures_agree
    if comparison.source.in_table and any(word.capital for word in comparison.missing):
        return False  # another row
    revises = not comparison.source.said.stems.isdisjoint(REVISING)
    return agree and (revises or (comparison.is_relevant and not comparison.differs_in_negation))


def _refutation(refuting: list[_Reading], readings: list[_Reading]) -> ClaimVerdict:
    passage, comparison = refuting[0]
    evidence = passage.evidence
    why = f"A source gives {_difference(comparison) or 'the opposite'}."
    given = {pair.claimed: pair.given for pair in comparison.conflicts if pair.given}
    for other in (r for r in readings if r in refuting or contests(r.comparison)):
        for claimed, figure, *_ in other.comparison.conflicts:
            if figure and claimed in given and not _same(figure, given[claimed]):
                return ClaimVerdict(
                    label="refuted",
                    why=f"{why} Another gives a different figure again.",
                    evidence=[evidence, other.passage.evidence],
                    doubt="sources_disagree",
                )
    claim, source = comparison.claim.said.text, comparison.source.said.text
    corrections = filter(None, (correct(p, claim, source, evidence) for p in comparison.conflicts))
    return ClaimVerdict(
        label="refuted", why=why, evidence=[evidence], corrections=list(corrections)
    )


def _difference(comparison: Comparison) -> str:
    claim, source = comparison.claim.said.text, comparison.source.said.text
    return "; ".join(
        f"{source[slice(*given.span)]}, not {claim[slice(*claimed.span)]}"
        for claimed, given, *_ in comparison.conflicts
        if given
    )


def _same(one: Figure, other: Figure) -> bool:
    return "agrees" in (relate(one, other), relate(other, one))


def _join(verdicts: list[ClaimVerdict]) -> ClaimVerdict:
    """One wrong clause refutes a claim, and it takes every clause to support it."""
    label = next(
        label
        for label in ("refuted", "unsupported", "supported")
        if any(verdict.label == label for verdict in verdicts)
    )
    deciding = [verdict for verdict in verdicts if verdict.label == label]
    evidence = {(e.source, e.quote): e for verdict in deciding for e in verdict.evidence}
    return ClaimVerdict(
        label=deciding[0].label,
        why=" ".join(dict.fromkeys(verdict.why for verdict in deciding))
        if label == "refuted"
        else deciding[0].why,
        evidence=list(evidence.values()),
        corrections=[c for verdict in deciding for c in verdict.corrections],
        doubt=next((verdict.doubt for verdict in deciding if verdict.doubt), None),
    )


def _silence(claim: Side, readings: list[_Reading]) -> ClaimVerdict:
    """Unsupported, with the passage that a person should read first if any is near enough."""
    for passage, comparison in readings[:3]:
        if len(comparison.shared) * 2 >= len(claim.said.stems) > 0:
            difference = _difference(comparison)
            nearest = (
                f"gives {difference}, but may mean something else" if difference else "is shown"
            )
            why = f"{NOT_ADDRESSED[:-1]} in so many words. The nearest passage {nearest}."
            return ClaimVerdict(why=why, evidence=[passage.evidence])
    return ClaimVerdict()


def _knows_who_says(claim: Claim, verdict: ClaimVerdict, documents: Sequence[Document]) -> bool:
    said = read(attribution(claim.text))
    credited = [read(attribution(evidence.quote)) for evidence in verdict.evidence]
    if said.names and any(
        other.names and not other.stems & said.stems - SAYING for other in credited
    ):
        return False
    words = [word for word in said.content if word.stem not in SAYING]
    found = [any(mentions(d, word.stem) for d in documents) for word in said.names or words]
    return all(found) if said.names else any(found) or not words
