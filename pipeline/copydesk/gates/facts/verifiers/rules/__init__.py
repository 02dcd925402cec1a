"""The keyless verifier. It lays each clause of a claim beside the source's nearest sentence.

Each check gives a reason for doubt, or none. A claim is supported if no check gives one, and its
verdict is otherwise the gravest of them.
"""

import re
from collections.abc import Iterator, Sequence

from copydesk.core.result import PROBABLY_WRONG
from copydesk.english import lexicon
from copydesk.evidence.documents import Document
from copydesk.gates.facts.kinds import asserts
from copydesk.gates.facts.passages import index_of, terms
from copydesk.gates.facts.retelling import absent_words, with_stray
from copydesk.gates.facts.verdict import NO_CLAIM, Claim, ClaimVerdict
from copydesk.gates.facts.verifiers.rules.alignment import Alignment, Line
from copydesk.gates.facts.verifiers.rules.clashes import clashes
from copydesk.gates.facts.verifiers.rules.coverage import gaps, wrong_credit
from copydesk.gates.facts.verifiers.rules.figures import figure_doubt
from copydesk.gates.facts.verifiers.rules.limits import (
    added_each,
    dropped_limit,
    dropped_words,
    narrowing,
)
from copydesk.gates.facts.verifiers.rules.pairs import agreeing, pairs_for
from copydesk.gates.facts.verifiers.rules.refutation import (
    is_queried,
    plainly_negates,
    refuted_figure,
)
from copydesk.gates.facts.verifiers.rules.speakers import is_speech, verify_speech, wrong_speaker
from copydesk.gates.facts.verifiers.rules.swaps import swaps

_LONGEST_CLAIM = 800
_DROPS_A_LIMIT, _OVERSTATED = 0.45, 0.55
_STRAY_WORDS = 3
"""With this many words that no source has, a sentence may be the writer's invention."""
_LOOSE = 0.22
"""That counts only in a text of which this share of the words is in no source."""
_SPELLING = re.compile(r"[^\s.\"']+|\.\d")


class RulesVerifier:
    """Compares figures, names, negation and wording. It needs no model and no network."""

    name = "rules"
    cache_key = None

    def verify(
        self, claims: Sequence[Claim], documents: Sequence[Document], article: Sequence[Claim]
    ) -> list[ClaimVerdict]:
        """See `Verifier`."""
        verdicts = [weigh(claim, documents)[0] for claim in claims]
        index = index_of(documents)
        absent = sum(len(absent_words(claim, index)) for claim in article)
        if absent < _LOOSE * sum(len(terms(claim.text)) for claim in article):
            return verdicts
        return [
            with_stray(claim, verdict, len(absent_words(claim, index)) / _STRAY_WORDS)
            for claim, verdict in zip(claims, verdicts, strict=True)
        ]


def weigh(claim: Claim, documents: Sequence[Document]) -> list[ClaimVerdict]:
    """The verdict on a claim, followed by any lesser doubts."""
    if claim.is_plain and not asserts(claim.text):
        return [NO_CLAIM]
    if is_speech(claim):
        return [verify_speech(claim, documents)]
    if len(claim.text) > _LONGEST_CLAIM:
        return [ClaimVerdict(why="The sentence is too long to compare with the sources.")]
    both = Alignment(claim, index_of(documents))
    if not both.clauses or not max(map(both.overlap, both.lines)):
        return [NO_CLAIM if claim.is_plain else ClaimVerdict()]
    doubts = [*_doubts(both), *filter(None, [wrong_speaker(claim, documents)])]
    doubts.sort(key=lambda verdict: (verdict.label != "refuted", -verdict.doubt))
    if refuted := [verdict for verdict in doubts if verdict.label == "refuted"]:
        corrections = [correction for verdict in refuted for correction in verdict.corrections]
        why = " ".join(dict.fromkeys(verdict.why for verdict in refuted))
        return [refuted[0].model_copy(update={"corrections": corrections, "why": why})]
    if claim.is_plain and not _is_drawn_from_a_source(both, doubts):
        return [NO_CLAIM]
    passages = dict.fromkeys(
        line.passage for c in both.clauses if c.shared or c.figures for line in (c.line, *c.others)
    )
    evidence = list({(e.source, e.quote): e for e in (p.evidence for p in passages)}.values())
    return doubts or [
        ClaimVerdict(label="supported", why="A source says the same.", evidence=evidence)
    ]


def _doubts(both: Alignment) -> Iterator[ClaimVerdict]:
    spelling = _SPELLING.findall(both.said.text)
    is_verbatim = _SPELLING.findall(both.lines[0].said.text) == spelling
    pairs = {figure: pairs_for(figure, both) for figure in both.said.figures}
    yield from filter(None, (refuted_figure(options, both) for options in pairs.values()))
    for line in (pair.line for pair in map(agreeing, pairs.values()) if pair):
        if is_queried(line, both):
            why = "The source itself puts that in doubt, or gives it only as a plan."
            yield both.doubt(_DROPS_A_LIMIT, why, line, None, cause="drops_a_limit")
    if is_verbatim and not both.said.refers_back and both.said.subject:
        yield from wrong_credit(both.lines[0], both)
        return
    for figure, options in pairs.items():
        matches = [pair for pair in options if pair.relation == "agrees"]
        if doubt := figure_doubt(figure, options, both):
            yield doubt
        elif (match := agreeing(options)) is not None:
            limits = [dropped_limit(p, options, both) for p in matches if p.tie * 1.5 >= match.tie]
            if all(limits):
                yield _drops(limits[0], both, match.line)
    for clause in both.clauses:
        line = clause.line
        if plainly_negates(line, both) and not any(
            o.said.text == both.said.text for o in both.lines
        ):
            why = "A source says the opposite."
            yield ClaimVerdict(label="refuted", why=why, evidence=[line.passage.evidence])
        yield from clashes(clause, both)
        yield from swaps(clause, both)
        if limit := dropped_words(clause, both):
            yield _drops(limit, both, line)
        if each := added_each(clause, both):
            why = f"The nearest sentence does not say “{each}”."
            yield both.doubt(_DROPS_A_LIMIT, why, line, None, cause="drops_a_limit")
        for word in (
            w for w in clause.counterpart if w.stem in lexicon.MULTIPLYING & clause.shared
        ):
            if limit := narrowing(line.said, word.clause, both, frozenset(), is_share=True):
                yield _drops(limit, both, line)
    yield from gaps(both)


def _drops(limit: str, both: Alignment, line: Line) -> ClaimVerdict:
    why = f"It leaves out a qualification: “{limit}”."
    # "Among smokers" can hardly be colour.
    is_plain = limit.lower().startswith("among") and both.stems <= line.stems
    return both.doubt(
        _OVERSTATED if is_plain else _DROPS_A_LIMIT, why, line, None, cause="drops_a_limit"
    )


def _is_drawn_from_a_source(both: Alignment, doubts: list[ClaimVerdict]) -> bool:
    """Whether a plain sentence retells a source, and so is a claim and not the writer's opinion."""
    if doubts and doubts[0].doubt >= PROBABLY_WRONG:
        return True
    overlap = max(map(both.overlap, both.lines))
    names = len(both.said.names)
    is_like_a_line = overlap - names >= 2 and overlap * 3 >= len(both.stems) * 2
    return both.claim.form == "sentence" and (is_like_a_line or overlap >= 4)
