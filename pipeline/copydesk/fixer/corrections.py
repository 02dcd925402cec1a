"""Whether the article's own sources bear out a change to a fact.

Each change is weighed alone, so correcting a figure never excuses another change beside it. The
readers are imported where they are used, as in `facts`.
"""

import re
from dataclasses import replace
from itertools import takewhile
from operator import eq

from copydesk.core.result import Finding
from copydesk.english.words import WORD
from copydesk.fixer.facts import FactChange, facts_in

_MAY_BE_DROPPED = ("negation", "hedge", "qualifier")
_CLAUSE = re.compile(r"(?:(?!, |[;…]|\. | (?:and|but|while|whereas|although) ).)+")


def own_evidence(finding: Finding) -> str:
    """The verified quotes that may correct a fact: only a facts finding's, from listed sources."""
    from copydesk.evidence.sentences import without_markup

    quotes = (e.reading or e.quote for e in finding.evidence if e.own and finding.gate == "facts")
    return without_markup(" … ".join(quotes))


def is_borne_out(change: FactChange, before: str, after: str, source: str) -> bool:
    """Whether the source states what the change adds, and not what it takes out."""
    if not (change.added or change.lost):
        return False
    if change.kind in _MAY_BE_DROPPED or change.kind == "claim":
        # A source has many a "not" and a "rose". Only the clause about the same thing counts.
        clause = _same_clause(before, after, source)
        if change.kind == "claim":
            return _points_the_same_way(change, clause)
        stated = facts_in(clause)
        return bool(clause) and stated.issuperset(change.added) and stated.isdisjoint(change.lost)
    stated = facts_in(source)
    # The article keeps its own "£" where the source gives a bare number.
    bare = [fact for fact in stated if not fact.currency]
    stated |= {replace(fact, currency=old.currency) for fact in bare for old in change.before}
    return stated.issuperset(change.added) and len(change.before) == len(change.after)


def only_corrects(before: str, after: str, source: str) -> bool:
    """Whether every other word that changed was swapped for one of the source's."""
    old, new, given = map(_content, (before, after, source))
    lost, gained = old - new, new - old
    return gained <= given and lost.isdisjoint(given) and len(lost) <= len(gained)


def _same_clause(before: str, after: str, source: str) -> str:
    """The source's clause that has most of the words and figures round the change, if any has.

    Nothing if two have as many, or if the best lacks half of them.
    """
    start = sum(takewhile(bool, map(eq, before, after)))
    end = len(after) - sum(takewhile(bool, map(eq, before[start:][::-1], after[start:][::-1])))
    changed = (m[0] for m in _CLAUSE.finditer(after) if m.start() <= end and start <= m.end())
    wanted = _particulars(" ".join(changed)) & _particulars(before)
    clauses = {match[0].strip() for match in _CLAUSE.finditer(source)}
    ranked = sorted(((len(wanted & _particulars(c)), c) for c in clauses), reverse=True)
    (most, best), (next_most, _), *_ = [*ranked, (0, ""), (0, "")]
    is_alike = 2 * most >= len(wanted) or (most > 1 and _particulars(best) <= wanted)
    return best if most > next_most and is_alike else ""


def _particulars(text: str) -> frozenset[str]:
    return _content(text) | set(re.findall(r"\d[\d,.]*\d|\d", text))


def _points_the_same_way(change: FactChange, clause: str) -> bool:
    """Whether the clause has the new word, or one on its side: "fell" bears out "down"."""
    from copydesk.english.lexicon import reverses

    stated = facts_in(clause)
    if not (change.lost and change.added):
        return stated.issuperset(change.added)
    was, now = change.lost[0].words, change.added[0].words
    if " " in now:  # "by 5" has become "to 5"
        return now in clause.casefold() and was not in clause.casefold()
    words = WORD.findall(clause.casefold())
    return any(reverses(was, w) for w in words) and not any(reverses(now, w) for w in words)


def _content(text: str) -> frozenset[str]:
    """The stems of a passage, less its figures, negations and hedges."""
    from copydesk.english.facts import find_facts
    from copydesk.english.statement import read

    facts = find_facts(text)
    spans = [fact.span for kind in _MAY_BE_DROPPED for fact in facts[kind]]
    words = read(text).content
    return frozenset(w.stem for w in words if not any(s.overlaps((w.start, w.end)) for s in spans))
