"""Whether a source gives reason to check a sentence that has no figure, name or quotation."""

from collections.abc import Sequence

from copydesk.english.figures import LABEL
from copydesk.english.lexicon import are_opposites
from copydesk.english.statement import stems_of
from copydesk.evidence.documents import Document
from copydesk.gates.facts.passages import best_passages
from copydesk.gates.facts.verdict import Claim
from copydesk.gates.facts.verifiers.rules.comparison import Comparison
from copydesk.gates.facts.verifiers.rules.sides import source_side, whole_claim

_PASSAGES = 4
_SPARE_WORDS = 4
"""With more words of its own than this, a clause's "not" may well be about something else."""


def is_at_odds(claim: Claim, documents: Sequence[Document]) -> bool:
    """Whether a source has its words but for a "not", an opposite or one swap, and none agrees."""
    passages = best_passages(claim, documents, _PASSAGES)
    comparisons = [Comparison(whole_claim(claim), source_side(passage)) for passage in passages]
    return any(map(_clashes, comparisons)) and not any(map(_repeats, comparisons))


def _stems(both: Comparison) -> tuple[frozenset[str], frozenset[str]]:
    """Each side's stems, with those that its pronoun stands for."""
    ours, theirs = (side.said.stems | stems_of(side.subject) for side in (both.claim, both.source))
    return ours, theirs


def _repeats(both: Comparison) -> bool:
    ours, theirs = _stems(both)
    same_words = both.claim.said.text == both.source.said.text
    return same_words or (ours <= theirs and both.figures_agree and not both.differs_in_negation)


def _clashes(both: Comparison) -> bool:
    ours, theirs = _stems(both)
    opposed = {
        word
        for one in ours - theirs
        for other in theirs - ours
        if are_opposites(one, other)
        for word in (one, other)
    }
    if len(ours & (theirs | opposed)) < 2 or both.source.said.is_question:
        return False
    missing = ours - theirs - opposed
    extra = stems_of(both.extra([*both.source.subject, *both.stretch])) - opposed
    if both.differs_in_negation != bool(opposed):
        return len(extra) <= _SPARE_WORDS if not missing else not extra
    if both.conflicts:
        return not extra and any(both.claim.said.clause_of(p.claimed) for p in both.conflicts)
    if any(pair.claimed.kind.startswith(LABEL) and not pair.given for pair in both.pairs):
        # "Needs Python 3.9" beside "needs Python 3.11"
        return not (missing or extra) and any(f.kind.startswith(LABEL) for f in both.unpaired)
    return not opposed and (_renames(both) or _swaps_one_word(both))


def _renames(both: Comparison) -> bool:
    ours, theirs = both.claim.said, both.source.said
    names = stems_of(ours.names)
    return (
        len(ours.stems - names) >= 2
        and ours.stems - names <= theirs.stems
        and bool(names - theirs.stems and stems_of(theirs.names) - names)
        and len(theirs.stems) <= len(ours.stems) + 1
    )


def _swaps_one_word(both: Comparison) -> bool:
    """Whether this is "made of copper" to the source's "made of slate"."""
    ours, theirs = both.claim.said, both.source.said
    if len(ours.words) != len(theirs.words) or theirs.figures:
        return False
    pairs = zip(ours.words, theirs.words, strict=True)
    changed = [(a, b) for a, b in pairs if a.stem != b.stem]
    return len(changed) == 1 and all(w.is_content and not w.is_verb for w in changed[0])
