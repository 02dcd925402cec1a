"""The `nli` verifier: a local entailment model reads each claim, and code can only veto it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from pydantic import TypeAdapter

from copydesk.core.result import PROBABLY_WRONG
from copydesk.evidence.documents import Document
from copydesk.evidence.readers.sheets import is_amount
from copydesk.evidence.resources import Resources
from copydesk.gates.facts.compare import Comparison, Difference, as_phrases, in_quotes
from copydesk.gates.facts.details import find_details, may_restate, passage_details
from copydesk.gates.facts.inventory import Inventory, sources_in
from copydesk.gates.facts.passages import TERM, Index, Passage, term, terms
from copydesk.gates.facts.verdict import Claim, ClaimVerdict
from copydesk.gates.facts.verifiers.entailment import Scores, load_entailer
from copydesk.gates.facts.verifiers.rules import Copies

_SCORES = TypeAdapter(Scores)
_SENTENCES = 4
_PREMISE_WORDS, _WIDER_WORDS = 110, 220
_ENTAILED = _CONTRADICTED = 0.9
_ON_THE_SUBJECT = 0.5
"""The model calls any two different events a contradiction. So this share of the claim's words
must be in the passage before one is believed."""
_NOT_ENTAILED = 0.1
_SUMMARY_LENGTH, _SUMMARY_ON_THE_SUBJECT = 0.6, 0.8
"""What makes an article a summary.

The first is its greatest length as a share of its sources' length. The second is the least share of
its sentences that must draw on them.
"""
_FEW_WORDS, _SHORT_CLAIM = 5, 8
_OPPOSED, _SHORTENED, _LACKING = 0.7, 0.26, 0.25


class _Reading(NamedTuple):
    """What the model made of a claim."""

    premise: list[Passage]
    scores: Scores
    share: float
    """The share of the claim's words that the premise has."""


class NliVerifier:
    """Confirms a paraphrase, unless code finds a detail that the model's passage lacks."""

    def __init__(self, model: str, resources: Resources) -> None:
        self.name = f"nli {model}"
        self._model, self._resources = model, resources

    def verify(
        self, claims: Sequence[Claim], documents: Sequence[Document], article: Sequence[Claim]
    ) -> list[ClaimVerdict]:
        """Return the model's verdict on each claim that is not an exact copy of a source."""
        index = sources_in(*documents)
        copies = Copies(index, article)
        verdicts = {claim: found for claim in claims if (found := copies.confirmed(claim))}
        rest = [claim for claim in claims if claim not in verdicts]
        readings = self._read(rest, index)
        for claim in rest:
            verdict = _verdict(Comparison(claim, index), copies, readings.get(claim))
            verdicts[claim] = copies.refuted(claim, verdict) or verdict
        if len(claims) == len(article) and (stray := _stray_claim(verdicts, readings, index)):
            why = "The text sums up its sources, and the entailment model finds this in none."
            changes = {"doubt": PROBABLY_WRONG, "why": why, "fault": None}
            verdicts[stray] = verdicts[stray].model_copy(update=changes)
        return [verdicts[claim] for claim in claims]

    def _read(self, claims: list[Claim], index: Index) -> dict[Claim, _Reading]:
        """Score each claim against its nearest lines and, if they fall short, against more."""
        premises = {claim: passages for claim in claims if (passages := _premise(claim, index))}
        scores = self._scores(premises)
        doubted = (claim for claim in scores if scores[claim].entailment < _ENTAILED)
        wider = {claim: _wider_premise(claim, index) for claim in doubted}
        for claim, again in self._scores(wider).items():
            entailment, contradiction = scores[claim]
            if again.entailment > entailment:
                premises[claim], entailment = wider[claim], again.entailment
            scores[claim] = Scores(entailment, min(again.contradiction, contradiction))
        readings = {}
        for claim, premise in premises.items():
            wanted = terms(claim.text)
            share = len(wanted & terms(_as_premise(premise))) / len(wanted)
            readings[claim] = _Reading(premise, scores[claim], share)
        return readings

    def _scores(self, premises: Mapping[Claim, list[Passage]]) -> dict[Claim, Scores]:
        """Return each claim's scores. The model is run only on pairs that are not saved."""
        if not premises:
            return {}
        entailer, saved = load_entailer(self._model), self._resources
        pairs = {claim: (_as_premise(passages), claim.text) for claim, passages in premises.items()}
        keys = {pair: ("nli", entailer.fingerprint, pair) for pair in pairs.values()}
        known = {pair: scores for pair in keys if (scores := saved.recall(keys[pair], _SCORES))}
        if fresh := [pair for pair in keys if pair not in known]:
            known.update(zip(fresh, entailer(fresh), strict=True))
            for pair in fresh:
                saved.keep(keys[pair], _SCORES, known[pair], lasting=True)
        return {claim: known[pair] for claim, pair in pairs.items()}


def _premise(claim: Claim, index: Index) -> list[Passage]:
    """Return the sentences that have the claim's words, and the one before the best of them."""
    passages = index.covering(claim, _SENTENCES)
    if passages and not passages[0].sentence.in_table:
        passages += passages[0].around(1)
    return _fitting(passages, _PREMISE_WORDS)


def _wider_premise(claim: Claim, index: Index) -> list[Passage]:
    """Return those sentences, their neighbours, the runners-up, and the source's opening."""
    passages = index.covering(claim, _SENTENCES)
    near = [other for passage in passages for other in passage.around(1, 1) if other != passage]
    rest = [*index.best(claim, _SENTENCES), Passage(passages[0].document, 0), *near]
    return _fitting([*passages, *near[:2], *rest], _WIDER_WORDS)


def _fitting(passages: Iterable[Passage], room: int) -> list[Passage]:
    """Return the passages that fit in `room` words, skipping struck and hidden ones.

    The first usable passage is kept even if it is too long.
    """
    chosen: list[Passage] = []
    for passage in dict.fromkeys(passages):
        length = len(passage.sentence.text.split())
        if (length <= room or not chosen) and passage.sentence.label not in ("struck", "hidden"):
            chosen.append(passage)
            room -= length
    return chosen


def _as_premise(passages: list[Passage]) -> str:
    """Join passages into one premise: the best one's heading and lead-in, then all in order."""
    ordered = sorted(passages, key=lambda passage: (passage.document.name, passage.number))
    texts = dict.fromkeys([*passages[0].context.splitlines(), *(p.sentence.text for p in ordered)])
    return " ".join(text if text[-1:] in '.!?:"”' else f"{text}." for text in texts)


def _verdict(comparison: Comparison, copies: Copies, reading: _Reading | None) -> ClaimVerdict:
    """Return `supported` if the model finds the claim entailed and code has no veto."""
    claim = comparison.claim
    differences = copies.objections(claim) or comparison.differences()
    if reading is None:
        return comparison.verdict(differences)
    premise, (entailment, contradiction), share = reading
    if claim.form == "headline" and claim.is_plain:  # it often only names a subject
        share = min(share, _ON_THE_SUBJECT / 2)
    setting = copies.doubtful_setting(claim, premise[0])
    if entailment >= _ENTAILED:
        found = (setting, _lacking(claim, premise), _shortened(claim, premise[0]))
        if vetoes := [d for d in differences if d.is_veto] or list(filter(None, found)):
            return comparison.verdict(vetoes)
        drawn_on = [p for p in premise if terms(claim.text) & terms(p.sentence.text)]
        evidence = [passage.evidence for passage in drawn_on[:_SENTENCES] or premise[:1]]
        why = "The entailment model finds the same in a source."
        return ClaimVerdict(label="supported", why=why, evidence=evidence)
    is_misread = setting or _has_a_restated_figure(claim, premise)
    if contradiction >= _CONTRADICTED and share >= _ON_THE_SUBJECT and not is_misread:
        if differences and differences[0].fault and differences[0].doubt < PROBABLY_WRONG:
            differences[0] = differences[0]._replace(doubt=_OPPOSED)
        own = Difference(_OPPOSED, "The entailment model finds that a source says otherwise.")
    else:
        # A claim that shares few words with any source is often opinion, whatever its scores.
        weight = min(1, share / _ON_THE_SUBJECT)
        doubt = 0.05 + weight * (0.25 * (1 - entailment) + 0.19 * contradiction)
        own = Difference(doubt, "The entailment model does not find this in the nearest lines.")
    if differences and differences[0].doubt >= PROBABLY_WRONG:
        return comparison.verdict(differences)
    return comparison.verdict(sorted([*differences, own], key=lambda found: -found.doubt))


def _has_a_restated_figure(claim: Claim, premise: list[Passage]) -> bool:
    """Whether a figure in the claim may be one of the premise's, rounded or converted.

    The entailment model takes such a figure for a different one.
    """
    theirs = [given for passage in premise for given in passage_details(passage) if given.figure]
    ours = (d for d in find_details(claim) if d.figure and d.text not in _as_premise(premise))
    return any(may_restate(detail, given) for detail, given in product(ours, theirs))


def _lacking(claim: Claim, premise: list[Passage]) -> Difference | None:
    """Return a veto if the model's passage lacks a figure, date or name as the claim gives it."""
    details, has = find_details(claim), Inventory(premise).has
    missing = as_phrases(claim, [d for d in details if d.kind != "quotation" and not has(d)])
    # The model takes the claim's "he" for the source's, whoever that is.
    lines = premise[0].around(1)
    ours = [d for d in find_details(Claim(claim.before)) if d.kind == "name"][:1]
    names_somebody = any(d.kind == "name" for line in lines for d in passage_details(line))
    if re.match(r"(?:He|She|His|Her)\b", claim.text) and names_somebody:
        missing += [name.text for name in ours if not Inventory(lines).has(name)]
    if missing:
        return Difference(_LACKING, f"The nearest lines do not give {in_quotes(missing)}.")
    # It does not keep a row's figures with their columns.
    plain = Inventory(p for p in premise if sum(map(is_amount, p.sentence.cells)) < 2)
    if not all(plain.has(detail) for detail in details if detail.kind == "figure"):
        return Difference(_LACKING, "A figure is from a table, whose columns a person must read.")
    return None


def _shortened(claim: Claim, passage: Passage) -> Difference | None:
    """Return a veto if the claim is a source's line less a few words, such as "in mice".

    The model finds any such claim entailed, whether or not the words mattered. They are most
    likely to in a short claim, or beside a figure.
    """
    ours, theirs = terms(claim.text), terms(passage.sentence.text)
    left_out = theirs - ours - terms(f"{claim.heading} {claim.topic} {claim.before}")
    has_a_figure = any(detail.kind == "figure" for detail in find_details(claim))
    added = len(ours - theirs)
    is_near_copy = added <= 1 if len(ours) <= _SHORT_CLAIM else has_a_figure and not added
    if not is_near_copy or passage.sentence.in_table or not 0 < len(left_out) <= _FEW_WORDS:
        return None
    words = (word for word in TERM.findall(passage.sentence.text) if term(word) in left_out)
    return Difference(_SHORTENED, f"The nearest line also has {in_quotes(words)}.", passage)


def _stray_claim(
    verdicts: Mapping[Claim, ClaimVerdict], readings: Mapping[Claim, _Reading], index: Index
) -> Claim | None:
    """If the article is a summary, return its least entailed claim, if that one scores low.

    In other articles, such a sentence is as likely to be the writer's own comment.
    """
    sentences = [c for c in verdicts if c.form == "sentence" and not c.text.endswith((":", "?"))]
    read = {claim: readings[claim] for claim in sentences if claim in readings}
    drawn = {claim for claim in read if read[claim].share >= _ON_THE_SUBJECT / 2}
    drawn |= {claim for claim in sentences if verdicts[claim].label == "supported"}
    length = sum(len(claim.text) for claim in verdicts)
    is_short = length <= _SUMMARY_LENGTH * sum(len(d.text) for d in index.documents)
    is_summary = is_short and len(drawn) >= _SUMMARY_ON_THE_SUBJECT * len(sentences) > 2
    if not is_summary or any(verdict.doubt >= PROBABLY_WRONG for verdict in verdicts.values()):
        return None
    rated = {claim: read[claim].scores.entailment for claim in read if len(terms(claim.text)) > 3}
    return min((c for c in rated if rated[c] < _NOT_ENTAILED), key=rated.__getitem__, default=None)
