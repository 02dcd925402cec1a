"""The `nli` verifier: a local entailment model reads each claim, and code can only veto it."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from pydantic import TypeAdapter

from copydesk.evidence.documents import Document
from copydesk.evidence.resources import Resources
from copydesk.evidence.saved import keep, recall
from copydesk.gates.facts.compare import Comparison, Difference, as_phrases
from copydesk.gates.facts.details import Inventory, find_details
from copydesk.gates.facts.passages import Index, Passage, index_of, terms
from copydesk.gates.facts.verdict import Claim, ClaimVerdict
from copydesk.gates.facts.verifiers.entailment import Entailer, Scores, load_entailer
from copydesk.gates.facts.verifiers.rules import Copies

_SCORES = TypeAdapter(Scores)
_SENTENCES = 4
_PREMISE_WORDS, _WIDER_WORDS = 110, 220
_ENTAILED = 0.9
_CONTRADICTED = 0.95
_ON_THE_SUBJECT = 0.6
"""The model calls any two different events a contradiction. So this share of the claim's words
must be in the passage before one is believed."""
_OPPOSED, _LACKING = 0.7, 0.25
_VETO = 0.32


class NliVerifier:
    """Confirms a paraphrase, unless code finds a detail that the model's passage lacks."""

    cache_key = None  # the model's scores are saved, and the rest is quick

    def __init__(
        self, model: str, entailer: Entailer | None = None, resources: Resources | None = None
    ) -> None:
        self.name = f"nli {model}"
        self._model, self._given, self._resources = model, entailer, resources

    @cached_property
    def _entailer(self) -> Entailer:
        return self._given or load_entailer(self._model)

    def verify(
        self, claims: Sequence[Claim], documents: Sequence[Document], article: Sequence[Claim]
    ) -> list[ClaimVerdict]:
        """Return the model's verdict on each claim that is not an exact copy of a source."""
        index = index_of(documents)
        copies = Copies(index, article)
        verdicts = {claim: found for claim in claims if (found := copies.confirmed(claim))}
        rest = [claim for claim in claims if claim not in verdicts]
        premises = {claim: passages for claim in rest if (passages := _premise(claim, index))}
        scores = self._scores(premises)
        doubted = (claim for claim in scores if scores[claim].entailment < _ENTAILED)
        wider = {claim: _wider_premise(claim, index) for claim in doubted}
        for claim, again in self._scores(wider).items():
            premises[claim] = wider[claim] if again > scores[claim] else premises[claim]
            scores[claim] = Scores(
                max(again.entailment, scores[claim].entailment),
                min(again.contradiction, scores[claim].contradiction),
            )
        for claim in rest:
            comparison = Comparison(claim, index)
            verdict = _verdict(comparison, copies, premises.get(claim, []), scores.get(claim))
            verdicts[claim] = copies.refuted(claim, verdict) or verdict
        return [verdicts[claim] for claim in claims]

    def _scores(self, premises: Mapping[Claim, list[Passage]]) -> dict[Claim, Scores]:
        """Return each claim's scores. The model is run only on pairs that are not saved."""
        pairs = {claim: (_written(passages), claim.text) for claim, passages in premises.items()}
        keys = {pair: ("nli", self._entailer.fingerprint, pair) for pair in pairs.values()}
        resources = self._resources
        known = {p: s for p in keys if resources and (s := recall(resources, keys[p], _SCORES))}
        if fresh := [pair for pair in keys if pair not in known]:
            known.update(zip(fresh, self._entailer(fresh), strict=True))
        for pair in fresh if resources else ():
            assert resources
            keep(resources, keys[pair], _SCORES, known[pair], lasting=True)
        return {claim: known[pair] for claim, pair in pairs.items()}


def _premise(claim: Claim, index: Index) -> list[Passage]:
    """Return the sentences that have the claim's words, and the one before the best of them."""
    passages = index.covering(claim, _SENTENCES)
    if not passages or passages[0].sentence.in_table:
        return _fitting(passages, _PREMISE_WORDS)
    return _fitting([*passages, *passages[0].around(1)], _PREMISE_WORDS)


def _wider_premise(claim: Claim, index: Index) -> list[Passage]:
    """Return those sentences, their neighbours, the runners-up, and the source's opening."""
    passages = index.covering(claim, _SENTENCES)
    near = [other for passage in passages for other in passage.around(1, 1) if other != passage]
    rest = [*index.best(claim, _SENTENCES), Passage(passages[0].document, 0), *near]
    return _fitting([*passages, *near[:2], *rest], _WIDER_WORDS)


def _fitting(passages: Iterable[Passage], room: int) -> list[Passage]:
    """Return the first passage that still stands, and each later one that fits in so many words."""
    chosen: list[Passage] = []
    for passage in dict.fromkeys(passages):
        length = len(passage.sentence.text.split())
        if (length <= room or not chosen) and passage.sentence.label not in ("struck", "hidden"):
            chosen.append(passage)
            room -= length
    return chosen


def _written(passages: list[Passage]) -> str:
    """Return the sentences in their sources' order, after the best one's heading and lead-in."""
    ordered = sorted(passages, key=lambda passage: (passage.document.name, passage.number))
    texts = dict.fromkeys([*passages[0].context.splitlines(), *(p.sentence.text for p in ordered)])
    return " ".join(text if text[-1:] in '.!?:"”' else f"{text}." for text in texts)


def _verdict(
    comparison: Comparison, copies: Copies, premise: list[Passage], scores: Scores | None
) -> ClaimVerdict:
    claim = comparison.claim
    differences = copies.objections(claim) or comparison.differences()
    if scores is None:
        return comparison.verdict(differences)
    wanted = terms(claim.text)
    if scores.entailment >= _ENTAILED:
        vetoes = copies.objections(claim) or [d for d in differences if d.doubt >= _VETO]
        vetoes = vetoes or _lacking(claim, premise)
        vetoes = vetoes or list(filter(None, [copies.doubtful_setting(claim, premise[0])]))
        if vetoes:
            return comparison.verdict(vetoes)
        drawn_on = [p for p in premise if wanted & terms(p.sentence.text)][:_SENTENCES]
        evidence = [passage.evidence for passage in drawn_on or premise[:1]]
        why = "The entailment model finds the same in a source."
        return ClaimVerdict(label="supported", why=why, evidence=evidence)
    held = wanted & terms(_written(premise))
    if scores.contradiction >= _CONTRADICTED and len(held) >= _ON_THE_SUBJECT * len(wanted):
        why = "The entailment model finds that the nearest lines say otherwise."
        differences = sorted([*differences, Difference(_OPPOSED, why)], key=lambda d: -d.doubt)
    return comparison.verdict(differences)


def _lacking(claim: Claim, premise: list[Passage]) -> list[Difference]:
    """Return a veto if the claim has a figure, date or name that the model's passage lacks."""
    inventory = Inventory(premise)
    missing = [d for d in find_details(claim) if d.kind != "quotation" and not inventory.has(d)]
    listed = ", ".join(f"“{words}”" for words in as_phrases(claim, missing))
    return [Difference(_LACKING, f"The nearest lines do not give {listed}.")] if missing else []
