"""Whether the article's own sources bear out a change to a fact.

Each change is weighed alone, so correcting a figure never excuses another change beside it. The
readers are imported where they are used, as in `facts`.
"""

from dataclasses import replace

from copydesk.core.result import Finding
from copydesk.fixer.facts import FactChange, facts_in

_MAY_BE_DROPPED = ("negation", "hedge", "qualifier")


def own_evidence(finding: Finding) -> str:
    """The verified quotes that may correct a fact: only a facts finding's, from listed sources."""
    from copydesk.evidence.sentences import without_markup

    quotes = (e.reading or e.quote for e in finding.evidence if e.own and finding.gate == "facts")
    return without_markup(" … ".join(quotes))


def is_borne_out(change: FactChange, before: str, source: str) -> bool:
    """Whether the source states what the change adds, and not what it takes out of `before`."""
    stated = facts_in(source)
    # The article keeps its own "£" where the source gives a bare number.
    bare = [fact for fact in stated if not fact.currency]
    stated |= {replace(fact, currency=old.currency) for fact in bare for old in change.before}
    if not stated.issuperset(change.added) or not (change.added or change.lost):
        return False
    if change.kind in _MAY_BE_DROPPED:
        return stated.isdisjoint(change.lost) and _speaks_of_it(before, source)
    if change.kind == "claim" and stated.intersection(change.lost):
        return False  # a source that says both "rose" and "fell" does not show which is meant
    return len(change.before) == len(change.after)


def only_corrects(before: str, after: str, source: str) -> bool:
    """Whether every other word that changed was swapped for one of the source's."""
    old, new, given = map(_content, (before, after, source))
    lost, gained = old - new, new - old
    return gained <= given and lost.isdisjoint(given) and len(lost) <= len(gained)


def _speaks_of_it(sentence: str, source: str) -> bool:
    """A source that lacks a "not" or a "may" shows nothing, unless it has the rest of the words."""
    return _content(sentence) <= _content(source)


def _content(text: str) -> frozenset[str]:
    """The stems of a passage, less its figures, negations and hedges."""
    from copydesk.english.facts import find_facts
    from copydesk.english.statement import read

    facts = find_facts(text)
    spans = [fact.span for kind in _MAY_BE_DROPPED for fact in facts[kind]]
    words = read(text).content
    return frozenset(w.stem for w in words if not any(s.overlaps((w.start, w.end)) for s in spans))
