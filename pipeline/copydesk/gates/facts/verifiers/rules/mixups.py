"""Sentences that have a claim's words and figures, but put together to say something else."""

import re
from itertools import pairwise, takewhile

from copydesk.english.figures import DATE, Figure
from copydesk.english.lexicon import AUXILIARIES, NARROWING, SAYING
from copydesk.english.statement import Statement, Word, has_any, stems_of
from copydesk.gates.facts.verifiers.rules.comparison import Comparison

_PERIOD = re.compile(r"\b(?:this|last|next) (?:year|quarter|month|week|season)\b")
_ENDED = re.compile(r"\b(?:was|were) [^,;]* until \d")
_OPPOSED = (("from", "to"), ("for", "against"))
_PART_OF = re.compile(r" (?:to|of|for|on|at|in|near|under) (?:the )?")
_PERFECT, _ARTICLES = {"has", "have", "had"}, ("a", "an", "the")
_OWNS = re.compile(r"'s? ")


def is_mixed_up(both: Comparison) -> bool:
    """Whether the source gives the figure, the deed or the time to something else."""
    ours, theirs = both.claim.said, both.source.said
    periods = [set(_PERIOD.findall(said.text.lower())) for said in (ours, theirs)]
    return (
        any(_belongs_to_another(p.claimed, ours, p.given, theirs) for p in both.pairs if p.given)
        or _takes_another_date(both)
        or (has_any(ours.words, {"is", "are"}) and _ENDED.search(theirs.text) is not None)
        or (all(periods) and periods[0].isdisjoint(periods[1]))
        or any(_turns(a, b, ours, theirs) or _turns(b, a, ours, theirs) for a, b in _OPPOSED)
        or _reverses_voice(ours, theirs)
        or _reverses_voice(theirs, ours)
        or _narrows_the_subject(both)
        or _reverses_names(both)
        or _recasts(both)
    )


def _belongs_to_another(
    claimed: Figure, claim: Statement, given: Figure, source: Statement
) -> bool:
    """As £12 does for "child tickets" in "adult tickets cost £12 and child tickets £5"."""
    ours, here = _beside(claimed, claim), _beside(given, source)
    ours -= stems_of(claim.counted(claimed))  # "9 runners started and 7 finished" says it once
    rivals = [other for other in source.figures if other.kind == given.kind]
    label = _next_word(claimed, claim)
    if label and label not in here and any(label == _next_word(r, source) for r in rivals):
        return bool(_next_word(given, source))  # "5% in York and 9% in Leeds"
    return any(
        here - there and ours & (there - here) and not ours & (here - there)
        for there in (_beside(other, source) for other in rivals)
    )


def _next_word(figure: Figure, said: Statement) -> str:
    later = (word for word in said.content if word.start >= figure.span.end)
    return next((word.stem for word in later if word.clause == said.clause_of(figure)), "")


def _takes_another_date(both: Comparison) -> bool:
    """As "9 in 2023" does from "9 in 2024, up from 7 in 2023"."""
    said = both.source.said
    meant = {said.clause_of(p.given) for p in both.pairs if p.given and p.given.kind == DATE}
    others = {said.clause_of(date) for date in said.dates} - meant
    return bool(meant) and any(said.clause_of(amount) in others for amount in both.amounts)


def _beside(figure: Figure, said: Statement) -> set[str | float]:
    """The stems and the dates in a figure's clause."""
    clause = said.clause_of(figure)
    dates = [] if figure.kind == DATE else [d for d in said.dates if said.clause_of(d) == clause]
    return {*stems_of(w for w in said.content if w.clause == clause), *(d.low for d in dates)}


def _after(preposition: str, said: Statement) -> frozenset[str]:
    words = [word for word in said.words if word.is_content or word.text == preposition]
    return stems_of(b for a, b in pairwise(words) if a.text == preposition and b.start < a.end + 6)


def _turns(one: str, other: str, ours: Statement, theirs: Statement) -> bool:
    """Whether "from Leeds" has become "to Leeds"."""
    return bool(_after(one, ours) & _after(other, theirs) - _after(one, theirs))


def _reverses_voice(passive: Statement, active: Statement) -> bool:
    """Whether this is "A was bought by B" beside "A bought B"."""
    subject = stems_of(active.subject)
    if subject.isdisjoint(stems_of(passive.subject)) or _after("by", active):
        return False
    verbs = stems_of(a for a, b in pairwise(passive.words) if a.is_verb and b.text == "by")
    objects = stems_of(b for a, b in pairwise(active.content) if a.stem in verbs)
    return bool(objects & _after("by", passive) - subject)


def _reverses_names(both: Comparison) -> bool:
    """Whether "A beat B" rests on a sentence that has B before A, and another verb or none."""
    ours, order = both.claim.said, [word.stem for word in both.source.said.content]
    return any(
        verb.is_verb
        and verb in both.missing
        and all(name.capital and name.stem in order for name in (left, right))
        and order.index(right.stem) < order.index(left.stem)
        for left, verb, right in zip(ours.words, ours.words[1:], ours.words[2:], strict=False)
    )


def _recasts(both: Comparison) -> bool:
    """Whether "A bought B" rests on "it bought B from A", or on "A bought C from B"."""
    ours, theirs = both.claim.said, both.source.said
    at = ours.subject[-1].end if ours.subject else len(ours.text)
    verb = next((w for w in ours.content if w.start > at and w.stem in both.shared), None)
    if verb is None or verb.stem in SAYING or not (done_to := _object(verb, ours)):
        return False
    same = [word for word in theirs.content if word.stem == verb.stem]
    if len(same) > 1 or not same[0].is_verb or not (other := _object(same[0], theirs)):
        return False
    doer = stems_of(ours.subject) & theirs.stems
    later = {w.stem for w in theirs.content if w.start > same[0].start}
    earlier = stems_of(w for w in theirs.content if w.start < same[0].start)
    if doer and doer <= later - earlier and doer.isdisjoint(stems_of(both.source.subject)):
        return True
    names, others = (stems_of(w for w in words if w.capital) for words in (done_to, other))
    governed = {stem for word in ("from", "to", "for", "with") for stem in _after(word, theirs)}
    return bool(others and names & governed) and names.isdisjoint(others)


def _object(verb: Word, said: Statement) -> list[Word]:
    """The words straight after an active verb, up to a preposition or the clause's end."""
    if any(a.text in AUXILIARIES - _PERFECT and b == verb for a, b in pairwise(said.words)):
        return []
    rest = (w for w in said.words if w.start > verb.start and w.clause == verb.clause)
    return list(takewhile(lambda w: w.is_content, (w for w in rest if w.text not in _ARTICLES)))


def _narrows_the_subject(both: Comparison) -> bool:
    """Whether "the bridge" is there only in "the old bridge", "the bridge shop" and the like."""
    said, ours = both.source.said, stems_of(both.claim.subject)
    if ours & both.shared - stems_of(said.subject):
        return False  # the claim's subject is in another clause
    extra = [word for word in both.extra(said.subject) if word.stem not in SAYING]
    if has_any(said.words[:1], {"his", "her", "its", "their"}) and extra == said.subject != []:
        return True  # "her son joined" is not "she joined"
    for left, right in pairwise(said.subject):
        between = said.text[left.end : right.start]
        narrows = left.stem in NARROWING or _PART_OF.fullmatch(between)
        if left in extra and right.stem in ours and narrows:
            return True
        ends_compound = between == " " and _is_before_the_verb(right, said)
        if left.stem in ours and right in extra and (ends_compound or _OWNS.fullmatch(between)):
            return both.claim.subject[-1].stem == left.stem
    return False


def _is_before_the_verb(noun: Word, said: Statement) -> bool:
    following = (word for word in said.words if word.start == noun.end + 1)
    return not noun.capital and noun.text != "project" and any(word.is_verb for word in following)
