"""Whether a sentence says what a claim says. Each test here is a reason to abstain."""

from copydesk.english.figures import LABEL
from copydesk.english.lexicon import DECISIVE
from copydesk.english.statement import Statement, Word, stems_of
from copydesk.gates.facts.verifiers.rules.comparison import Comparison
from copydesk.gates.facts.verifiers.rules.mixups import is_mixed_up

_FOUND = 0.6
"""The share of a claim that one sentence must hold, however much of the rest its page has."""
_SPARE = 0.34
"""The share that may be in other words, if the figures match or the page has those words."""
_LONG_MATCH = 4
"""With this many words and figures in common, another wording is likely to be only that."""
_WORDS_PER_STRAY = 12
"""A claim without figures may have one word that is not on the page for each so many."""


def supports(both: Comparison) -> bool:
    """True if it is the same sentence, or agrees in its figures, names, negation and wording."""
    if both.is_verbatim and not both.claim.is_implied:
        return True
    return (
        both.figures_agree
        and _covers(both)
        and both.is_relevant
        and not (both.differs_in_negation or _adds_a_clause(both) or is_mixed_up(both))
    )


def _adds_a_clause(both: Comparison) -> bool:
    """Whether the claim goes on to something, as in "and serves wine", that the source lacks."""
    said = both.claim.said
    for joint in (word for word in said.words if word.text in ("and", "but")):
        clause = [word for word in said.content if word.clause == joint.clause]
        if clause and clause[0].is_verb and stems_of(clause).isdisjoint(both.shared):
            return all(said.clause_of(figure) != joint.clause for figure in said.figures)
    return False


def _covers(both: Comparison) -> bool:
    missing, size = both.missing, len(both.claim.said.content) + len(both.pairs)
    found = size - len(missing)
    strays = [word for word in missing if not both.source.has(word.stem)]
    for word in missing:
        if word.stem in DECISIVE or (word.capital and not _is_left_unsaid(word, both)):
            return False
        if _is_replaced(word, both, loosely=found < _LONG_MATCH or word in strays):
            return False
    figures = [f for f in both.claim.said.figures if not f.kind.startswith(LABEL)]
    has_figures = any(figure.bound in ("exact", "about") for figure in figures)
    if figures and not has_figures and len(missing) > 1:
        return False  # a mere bound is met by too many other facts
    return len(missing) <= (_SPARE * size if has_figures else 0) or (
        found >= max(_LONG_MATCH, _FOUND * size)
        and sum(not word.capital for word in missing) <= _SPARE * size
        and len(strays) <= size // _WORDS_PER_STRAY
    )


def _is_left_unsaid(name: Word, both: Comparison) -> bool:
    """Whether the page has a name that the sentence lacks, and nobody else takes its place."""
    ours, source = both.claim.said, both.source
    rest_of_name = stems_of(w for w in ours.names if 1 in (name.start - w.end, w.start - name.end))
    strangers = stems_of(source.said.names) - ours.stems - source.topic
    return source.has(name.stem) and (not strangers or bool(rest_of_name & both.shared))


def _is_replaced(word: Word, both: Comparison, *, loosely: bool) -> bool:
    """Whether the source has another word in this one's place, which may mean the opposite."""
    ours, theirs = both.claim.said, both.source.said
    left, right = _neighbours(word, ours)
    for other in (other for other in theirs.content if other.stem not in ours.stems):
        other_left, other_right = _neighbours(other, theirs)
        one_side = (left and left == other_left) or (right and right == other_right)
        if one_side and (loosely or (left, right) == (other_left, other_right)):
            return True
    return False


def _neighbours(word: Word, said: Statement) -> tuple[str, str]:
    """The stems, or kinds of figure, on either side of a word in its clause."""
    items = [(w.start, w.stem) for w in said.content if w.clause == word.clause]
    items += [(f.span.start, f.kind) for f in said.figures if said.clause_of(f) == word.clause]
    left = max((item for item in items if item[0] < word.start), default=(0, ""))
    right = min((item for item in items if item[0] > word.start), default=(0, ""))
    return left[1], right[1]
