"""Words such as "in mice", which narrow a source's figure, and which a claim leaves out."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from copydesk.english import lexicon
from copydesk.english.figures import CLOCK, COUNT, DATE, LABEL, ORDINAL, Figure
from copydesk.english.lists import word_list
from copydesk.english.statement import Statement, Word, has_any, stems_of
from copydesk.gates.facts.verifiers.rules.alignment import Alignment, Clause, agrees_with, extent
from copydesk.gates.facts.verifiers.rules.pairs import Pair

_ENDS_A_PHRASE = (lexicon.PREPOSITIONS | lexicon.LIMITING) - {"of"}
_REST = re.compile(r" and a (?:half|quarter)| \d+ ?(?:minutes|seconds|in(?:ches)?|oz|ounces)\b")
"""The rest of a measure, as in "2 hours 40 minutes"."""


def dropped_limit(match: Pair, pairs: list[Pair], both: Alignment) -> str:
    """The source's own words for it, or nothing if the claim keeps every limit.

    `pairs` are the other figures that the sources give, among which a later one may be.
    """
    given, said = match.given, match.line.said
    if given.kind in (DATE, CLOCK, ORDINAL) or given.kind.startswith(LABEL):
        return ""
    if (rest := _REST.match(said.text, given.span.end)) and rest[0] not in both.said.text:
        return rest[0].strip()
    is_share = given.kind in ("percent", "points")
    if match.line.passage.sentence.in_table:  # every label of a cell says what its figure is of
        labels = both.extra(w for w in said.words if w.clause in (0, said.clause_of(given)))
        rivals = [pair for pair in pairs if pair.relation != "agrees" and pair.tie >= match.tie]
        if labels and rivals:
            return said.text[slice(*extent(labels[:1]))]
    # What is true of a part gives a floor for the whole, but not for a rate.
    elif is_share or not (match.claimed.bound in ("over", "at_least") or _is_an_event(given, said)):
        # An amount "at Aldwick", in notes about Aldwick, is the whole amount. A rate is not.
        names = stems_of(said.names)
        setting = frozenset() if is_share else match.line.setting & names
        if limit := narrowing(said, said.clause_of(given), both, setting, is_share=is_share):
            return limit
    return _dropped_date(match, pairs, both)


def narrowing(
    said: Statement, clause: int, both: Alignment, setting: frozenset[str], *, is_share: bool
) -> str:
    """A phrase or a modifier that narrows this clause of a source, and that the claim lacks."""
    ignored = lexicon.NO_LIMIT | lexicon.SAYING | setting
    for phrase in _phrases(said, clause, is_share):
        start, end = extent(phrase)
        figures = [f for f in said.figures if start < f.span.start <= end + 1]
        new = [
            w
            for w in both.extra(phrase[1:])
            if w.stem not in ignored and w.text not in lexicon.WEEKDAYS
        ]
        if new and not any(agrees_with(figure, both.said.figures) for figure in figures):
            return said.text[start:end]
    words = [word for word in said.words if word.clause == clause]
    for modifier, noun in pairwise(words):
        if modifier.stem in lexicon.NARROWS and both.extra([modifier]) and noun.stem in both.stems:
            return said.text[said.text.rfind(" ", 0, modifier.start) + 1 : noun.end]
    for figure in (f for f in said.figures if said.clause_of(f) == clause and is_share):
        is_an_age = figure.kind == COUNT and figure.bound in ("under", "over")  # "adults under 35"
        if is_an_age and not agrees_with(figure, both.said.figures):
            return said.text[slice(*figure.span)]
    return ""


def dropped_words(clause: Clause, both: Alignment) -> str:
    """Words such as "one of the", "used to" or "each", which its line has and the claim lacks."""
    said = clause.line.said
    each = "" if each_in(both.said, both.said.figures) else each_in(said, clause.figures)
    return _dropped_lead_in(clause, both) or _dropped_scope_of_rank(clause, both) or each


def _dropped_lead_in(clause: Clause, both: Alignment) -> str:
    """Words such as "six of the" or "co-", straight before a word or figure that the claim has."""
    said, confining = clause.line.said, word_list("meaning.confining").pattern
    kept = {word.start for word in said.words if word.stem in clause.shared}
    kept |= {given.span.start for given in said.figures if agrees_with(given, clause.figures)}
    found = [match[0] for match in confining.finditer(said.text) if match.end() + 1 in kept]
    return found[0] if found and not confining.search(both.said.text) else ""


def _dropped_scope_of_rank(clause: Clause, both: Alignment) -> str:
    """Where or since when "the first" or "the wettest" holds."""
    said, records = clause.line.said, word_list("meaning.records").pattern
    if not (records.search(both.said.text) and records.search(said.text) and clause.counterpart):
        return ""
    number = clause.counterpart[0].clause
    since = (d for d in said.dates if d.lead == "from" and said.clause_of(d) == number)
    if start := next((d for d in since if not agrees_with(d, both.said.figures)), None):
        return f"since {said.text[slice(*start.span)]}"
    return narrowing(said, number, both, frozenset(), is_share=True)


def added_each(clause: Clause, both: Alignment) -> str:
    """The claim's "each", if its line gives the same amount without one."""
    said = clause.line.said
    has_the_amount = any(agrees_with(given, clause.figures) for given in said.figures)
    lacks_each = has_the_amount and not each_in(said, clause.figures)
    return each_in(both.said, clause.figures) if lacks_each else ""


def each_in(said: Statement, claimed: Sequence[Figure]) -> str:
    """An "each" or a "per person" in the clause of one of these amounts."""
    amounts = [f for f in said.figures if f.kind != DATE and agrees_with(f, claimed)]
    clauses = set(map(said.clause_of, amounts))
    starts = {word.start for word in said.words if word.clause in clauses}
    found = word_list("meaning.distributing").pattern.finditer(said.text)
    return next((match[0] for match in found if match.start() in starts), "")


def _is_an_event(figure: Figure, said: Statement) -> bool:
    """Whether it is like "two people were treated at the scene", true without the "at"."""
    clause = [word for word in said.words if word.clause == said.clause_of(figure)]
    happened = any(w.is_verb and w.is_content and not w.text.endswith("s") for w in clause)
    is_standing = has_any(clause, lexicon.PRESENT) or stems_of(clause) & lexicon.PERIODS
    return figure.kind == COUNT and happened and not is_standing


def _phrases(said: Statement, clause: int, is_share: bool) -> Iterator[list[Word]]:
    """The limiting phrases that open the sentence, stand in the clause or trail after it."""
    opening = [word for word in said.words if word.clause == 0]
    if clause and opening and opening[0].text in lexicon.LIMITING | {"of"}:
        yield opening
    trailing = [w for w in said.words if w.clause > clause and w.text not in ("but", "only")]
    trails = trailing and trailing[0].text in lexicon.LIMITING - {"with", "against"}
    words = [
        w for w in said.words if w.clause == clause or (trails and w.clause == trailing[0].clause)
    ]
    for at, word in enumerate(words):
        opens = word.text in lexicon.LIMITING or (is_share and word.text == "of")
        is_a_cause = at and words[at - 1].text == "because"
        if opens and not is_a_cause and not said.text.startswith("-", word.end):
            yield _phrase(word, words[at + 1 :])


def _phrase(first: Word, rest: list[Word]) -> list[Word]:
    def continues(word: Word) -> bool:
        ends = word.text in _ENDS_A_PHRASE or (word.is_verb and first.text not in ("when", "if"))
        return word.clause == first.clause and not ends

    return [first, *takewhile(continues, rest)]


def _dropped_date(match: Pair, pairs: list[Pair], both: Alignment) -> str:
    """The figure's date, if the claim gives none and speaks of now, or a later figure is there."""
    dates = _dates_of(match)
    if both.said.dates or not dates:
        return ""
    latest = max(dates, key=lambda date: date.high)
    rivals = (
        pair for pair in pairs if pair.relation == "conflicts" and pair.shared >= match.shared
    )
    is_superseded = any(date.low > latest.high for pair in rivals for date in _dates_of(pair))
    was = has_any(match.line.said.words, lexicon.PAST) and has_any(both.said.words, lexicon.PRESENT)
    return match.line.said.text[slice(*latest.span)] if is_superseded or was else ""


def _dates_of(pair: Pair) -> list[Figure]:
    said = pair.line.said
    clauses = said.bearing_on(pair.given)
    return [date for date in said.dates if said.clause_of(date) in clauses and not date.lead]
