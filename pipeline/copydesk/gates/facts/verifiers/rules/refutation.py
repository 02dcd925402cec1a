"""Whether a sentence says the same as a claim, of the same thing, but for a figure or a "not".

A refutation is a hard fail and may rewrite the article, so it asks far more than support does.
"""

import math

from copydesk.english.figures import DATE, ORDINAL, Figure
from copydesk.english.lexicon import HEDGES, NEGATIONS, ONE_OFF, PAST, PRESENT
from copydesk.english.statement import has_any, stems_of
from copydesk.gates.facts.verifiers.rules.comparison import Comparison
from copydesk.gates.facts.verifiers.rules.limits import dropped_limit

_OTHER_SCALE = 100
"""A table's figure that is out by this factor is probably in thousands or millions."""


def refutes(both: Comparison) -> bool:
    """True only if nothing in either sentence hints at another subject, time or measure."""
    if any(pair.relation == "open" for pair in both.pairs):
        return False
    if bool(both.conflicts) == both.differs_in_negation:
        return False
    return (
        both.is_relevant
        and _has_the_very_subject(both)
        and _is_of_the_same_time(both)
        and not has_any(both.claim.said.words, HEDGES - {w.text for w in both.source.said.words})
        and (_figures_clash(both) if both.conflicts else _plainly_negates(both))
        and not dropped_limit(both)
    )


def contests(both: Comparison) -> bool:
    """Whether it may be giving another figure for the same thing, though in other words."""
    about_it = stems_of(both.claim.subject) <= both.shared | stems_of(both.source.subject)
    return len(both.conflicts) == 1 and about_it and not both.missing


def _has_the_very_subject(both: Comparison) -> bool:
    claim, source = both.claim, both.source
    ours, theirs = stems_of(claim.subject), stems_of(source.subject)
    around = theirs | source.topic | both.shared
    if ours & source.topic and not claim.said.refers_back and not claim.name <= around:
        return False  # the article's "the bridge" has a name, and the source's has another
    if not ours:
        is_complete = not claim.said.refers_back and len(both.shared) >= 2
        return is_complete and theirs <= claim.said.stems and all(map(source.has, claim.name))
    if theirs.isdisjoint(ours):
        # A note such as "Cost: £4m" is about whatever its heading names.
        return theirs <= claim.said.stems and ours <= around
    return ours <= around and not both.extra(list(source.subject))


def _is_of_the_same_time(both: Comparison) -> bool:
    ours, theirs = both.claim.said, both.source.said
    clauses = {near for word in both.stretch for near in theirs.bearing_on(word)}
    if any(theirs.clause_of(date) in clauses for date in both.unpaired if date.kind == DATE):
        return False
    then_and_now = any(
        has_any(now, PRESENT) and has_any(then, PAST) and not has_any(then, PRESENT)
        for now, then in ((ours.words, both.stretch), (both.stretch, ours.words))
    )
    return bool(ours.dates) or not (both.source.is_dated or then_and_now)


def _figures_clash(both: Comparison) -> bool:
    if has_any(both.claim.said.words, NEGATIONS):
        return False  # "not in 2018" and "not in 2019" can both be true
    (claimed, given, *_), *others = both.conflicts
    if others or given is None:
        return False  # two differences are more likely another fact than two slips
    return len(both.missing) <= len(both.shared) and _is_the_same_measure(claimed, given, both)


def _is_the_same_measure(claimed: Figure, given: Figure, both: Comparison) -> bool:
    ours, theirs = both.claim.said, both.source.said
    if claimed.kind == ORDINAL or claimed.lead != given.lead:
        return False  # a second album is no less real than the first
    smaller, larger = sorted((abs(claimed.low), abs(given.low)))
    if both.source.in_table and larger >= smaller * _OTHER_SCALE:
        return False
    clauses = ours.bearing_on(claimed)
    described = [word for word in ours.content if word.clause in clauses]
    if not described or any(word in both.missing for word in described):
        return False
    clauses = theirs.bearing_on(given)
    beside = [word for word in theirs.content if word.clause in clauses]
    if claimed.kind == DATE:
        # "Opened in 2019 after delays" adds colour, but "closed in 2019 for repairs" narrows.
        later = (word for word in theirs.words if word.start > given.span.start)
        colour = next((w.start for w in later if w.text in ("after", "at", "with")), math.inf)
        beside = [word for word in beside if word.start < colour]
        is_only_one = bool(stems_of(both.stretch) & both.shared & ONE_OFF)
    else:
        is_only_one = not any(theirs.clause_of(other) in clauses for other in both.unpaired)
    return is_only_one and not both.extra(beside) and bool(stems_of(beside) & both.shared)


def _plainly_negates(both: Comparison) -> bool:
    one_clause = len({word.clause for word in both.stretch}) == 1 and not both.claim.said.breaks
    same_words = not (both.missing or both.extra(both.stretch) or both.unpaired)
    return one_clause and same_words and not has_any(both.source.said.words, {"yet", "still"})
