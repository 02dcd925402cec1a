"""The `nli` verifier: the keyless rules first, then a local entailment model on what they leave."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from copydesk.article import Span
from copydesk.core.result import PROBABLY_WRONG
from copydesk.english.statement import read
from copydesk.evidence.documents import Document
from copydesk.gates.facts.kinds import asserts, is_checkable
from copydesk.gates.facts.passages import Index, Passage, index_of, terms
from copydesk.gates.facts.retelling import is_a_retelling, with_stray
from copydesk.gates.facts.verdict import Claim, ClaimVerdict
from copydesk.gates.facts.verifiers.entailment import Entailer, Scores, load_entailer
from copydesk.gates.facts.verifiers.rules import weigh
from copydesk.gates.facts.verifiers.rules.speakers import is_speech
from copydesk.gates.facts.wording import wording_of

_SENTENCES = 4
_PREMISE_WORDS, _WIDER_WORDS = 130, 260
_ENTAILED = 0.9
_CONTRADICTED = 0.95
_ON_THE_SUBJECT = 0.6
"""The model calls any two different events a contradiction. So this share of the claim's words
must be in the source's sentence before one is believed."""
_STRAY = 0.1
"""In a retelling, a claim strays if its entailment is under this, on a wider premise too."""
_OPPOSED, _OUTVOTED = 0.7, 0.4


class NliVerifier:
    """Understands paraphrase. Code still checks figures and names, which the model is bad at."""

    def __init__(self, model: str, entailer: Entailer | None = None) -> None:
        self.name = f"nli {model}"
        self._model, self._given = model, entailer

    @cached_property
    def _entailer(self) -> Entailer:
        return self._given or load_entailer(self._model)

    @property
    def cache_key(self) -> str:
        """The model's weights, so that new ones under an old name are not taken for the old."""
        return f"nli {self._entailer.fingerprint}"

    def verify(
        self, claims: Sequence[Claim], documents: Sequence[Document], article: Sequence[Claim]
    ) -> list[ClaimVerdict]:
        """The rules' verdicts where they reach one, and the model's, in one batch, for the rest."""
        index = index_of(documents)
        doubts = {claim: weigh(claim, documents) for claim in claims}
        verdicts = {claim: doubts[claim][0] for claim in claims}
        left = (claim for claim in claims if _is_worth_asking(claim, verdicts[claim]))
        premises = {claim: passages for claim in left if (passages := _premise(claim, index))}
        scores = self._scores(premises)
        strays = [claim for claim in scores if scores[claim].entailment < _STRAY]
        if strays and is_a_retelling(article, index):
            wider = {claim: _wider_premise(claim, index) for claim in strays}
            wider = {c: more for c, more in wider.items() if set(more) != set(premises[c])}
            for claim, again in self._scores(wider).items():
                if again.entailment > scores[claim].entailment:
                    scores[claim], premises[claim] = again, wider[claim]
        for claim, premise in premises.items():
            verdicts[claim] = _verdict(claim, scores[claim], premise, doubts[claim], index)
        return [verdicts[claim] for claim in claims]

    def _scores(self, premises: Mapping[Claim, list[Passage]]) -> dict[Claim, Scores]:
        pairs = [(_written(passages), _hypothesis(claim)) for claim, passages in premises.items()]
        return dict(zip(premises, self._entailer(pairs), strict=True)) if pairs else {}


def _is_worth_asking(claim: Claim, by_rules: ClaimVerdict) -> bool:
    if by_rules.label != "unsupported" or is_speech(claim) or claim.text.endswith(":"):
        return False
    is_substantial = claim.form == "sentence" and len(terms(claim.text)) > 3
    return by_rules.is_claim or (is_substantial and asserts(claim.text))


def _premise(claim: Claim, index: Index) -> list[Passage]:
    """The sentences that between them have the claim's words, and the one before the best."""
    passages = index.covering(claim, _SENTENCES)
    if not passages or (claim.is_plain and len(terms(claim.text) & terms(_written(passages))) < 2):
        return []
    document, number = passages[0]
    if number and not passages[0].sentence.in_table:
        passages.append(Passage(document, number - 1))
    return _fitting(passages, _PREMISE_WORDS)


def _wider_premise(claim: Claim, index: Index) -> list[Passage]:
    """Those sentences, the runners-up, their neighbours, and the opening, which names people."""
    passages = index.covering(claim, _SENTENCES)
    near = [
        Passage(document, other)
        for document, number in passages
        for other in (number - 1, number + 1)
        if 0 <= other < len(document.sentences)
    ]
    rest = [*index.best(claim, _SENTENCES), Passage(passages[0].document, 0), *near]
    return _fitting([*passages, *near[:2], *rest], _WIDER_WORDS)


def _fitting(passages: Iterable[Passage], room: int) -> list[Passage]:
    """The first, and each later one that still fits into so many words."""
    chosen: list[Passage] = []
    for passage in dict.fromkeys(passages):
        length = len(passage.sentence.text.split())
        if length <= room or not chosen:
            chosen.append(passage)
            room -= length
    return chosen


def _written(passages: list[Passage]) -> str:
    """The sentences in their sources' order, after the title or heading of the best."""
    ordered = sorted(passages, key=lambda passage: (passage.document.name, passage.number))
    texts = (passage.sentence.text for passage in ordered)
    premise = " ".join(text if text[-1:] in '.!?"”' else f"{text}." for text in texts)
    title = passages[0].document.title or passages[0].sentence.heading
    return f"{title}: {premise}" if title else premise


def _hypothesis(claim: Claim) -> str:
    """The claim, with its opening pronoun replaced by what it stands for."""
    first, _, rest = claim.text.partition(" ")
    subject = read(claim.before).subject
    if subject and first in ("It", "He", "She", "They"):
        return f"{claim.before[subject[0].start : subject[-1].end]} {rest}"
    return claim.text


def _verdict(
    claim: Claim, scores: Scores, premise: list[Passage], doubts: list[ClaimVerdict], index: Index
) -> ClaimVerdict:
    by_rules = doubts[0]
    firm = [doubt for doubt in doubts if _is_firm(claim, doubt, index)]
    if scores.entailment >= _ENTAILED:
        if firm or _rests_on_arithmetic(claim, premise):
            return (firm or doubts)[0]
        if by_rules.doubt >= PROBABLY_WRONG:
            return by_rules.model_copy(update={"doubt": _OUTVOTED})
        drawn_on = [p for p in premise if terms(p.sentence.text) & terms(claim.text)]
        quotes = (passage.evidence for passage in drawn_on[: _SENTENCES + 1])
        evidence = list({(e.source, e.quote): e for e in quotes}.values())
        why = "A source says the same in other words."
        return ClaimVerdict(label="supported", why=why, evidence=evidence)
    if scores.contradiction >= _CONTRADICTED and by_rules.doubt < PROBABLY_WRONG and not firm:
        wanted, nearest = terms(claim.text), premise[0]
        known = terms(f"{nearest.sentence.text} {nearest.document.title}")
        if len(wanted & known) >= _ON_THE_SUBJECT * len(wanted):
            why = f"A source says otherwise. {by_rules.why if by_rules.fault else ''}".strip()
            evidence = by_rules.evidence or [nearest.evidence]
            return ClaimVerdict(why=why, evidence=evidence, doubt=_OPPOSED, fault=by_rules.fault)
    return with_stray(claim, by_rules, _STRAY / max(scores.entailment, 1e-6))


def _rests_on_arithmetic(claim: Claim, premise: list[Passage]) -> bool:
    """Whether it has a figure rise or fall where the sources give only the figures."""
    said, given = read(claim.text), read(premise[0].sentence.text)
    has_an_amount = len(said.figures) > len(said.dates)
    return has_an_amount and said.speaks_of_change and not given.speaks_of_change


def _is_firm(claim: Claim, doubt: ClaimVerdict, index: Index) -> bool:
    """Whether it is about a figure, a name or a qualification, where code knows better."""
    said, is_grave = wording_of(claim).asserted, doubt.doubt >= PROBABLY_WRONG
    if doubt.cause == "overstated":  # a hedge may belong to other words of a long sentence
        return doubt.doubt >= _OUTVOTED or any(figure not in said.dates for figure in said.figures)
    if doubt.cause or not doubt.fault:
        return doubt.cause is not None
    fault = Span(*doubt.fault)
    names = [
        word for word in read(claim.text).content if word.is_name and fault.overlaps(word[2:4])
    ]
    return (
        any(figure.span == fault and is_checkable(figure, said) for figure in said.figures)
        or any(not word.opens and not index.has_kin(word.stem) for word in names)
        or (is_grave and bool(names))
    )
