"""Words such as "in mice", which narrow a source's figure, and which a claim leaves out."""

from collections.abc import Iterator
from itertools import pairwise, takewhile

from copydesk.english import lexicon
from copydesk.english.figures import CLOCK, COUNT, DATE, LABEL, ORDINAL, Figure
from copydesk.english.statement import Statement, Word, has_any, stems_of
from copydesk.gates.facts.verifiers.rules.comparison import Comparison

_ENDS_A_PHRASE = (lexicon.PREPOSITIONS | lexicon.LIMITING) - {"of"}


def dropped_limit(both: Comparison) -> str:
    """The source's own words for it, or nothing if the claim keeps every limit."""
    said = both.source.said
    if both.is_verbatim:
        return ""
    for clause, is_share in _measures(both):
        if both.source.in_table:  # every label of a cell says what its figure is of
            if labels := _new([w for w in said.words if w.clause in (0, clause)], both):
                return said.text[labels[0].start : labels[0].end]
            continue
        for phrase in _phrases(said, clause, is_share):
            if _is_dropped(phrase, both, is_share):
                return said.text[phrase[0].start : _end_of(phrase, said)]
        if dropped := _dropped_modifier(both, clause, is_share) or _dropped_age(both, clause):
            return dropped
    return _dropped_date(both)


def _measures(both: Comparison) -> Iterator[tuple[int, bool]]:
    """The source's clauses that measure something, and whether as a proportion."""
    said = both.source.said
    for claimed, given, *_ in both.pairs:
        if given is None or given.kind in (DATE, CLOCK, ORDINAL) or given.kind.startswith(LABEL):
            continue
        is_share = given.kind in ("percent", "points")
        # What is true of a part gives a floor for the whole.
        if is_share or not (claimed.bound in ("over", "at_least") or _counts_an_event(given, said)):
            yield said.clause_of(given), is_share
    for word in said.content:
        if word.stem in lexicon.MULTIPLYING & both.shared:
            yield word.clause, True


def _counts_an_event(figure: Figure, said: Statement) -> bool:
    """Whether it is like "two people were treated at the scene", true without the "at"."""
    clause = [word for word in said.words if word.clause == said.clause_of(figure)]
    happened = any(w.is_verb and w.is_content and not w.text.endswith("s") for w in clause)
    is_standing = has_any(clause, lexicon.PRESENT) or stems_of(clause) & lexicon.PERIODS
    return figure.kind == COUNT and happened and not is_standing


def _phrases(said: Statement, clause: int, is_share: bool) -> Iterator[list[Word]]:
    """The limiting phrases that open the sentence, stand in the clause or trail after it."""
    comma = said.text.find(", ")
    opening = [word for word in said.words if word.start < comma]
    if opening and opening[-1].clause < clause and opening[0].text in lexicon.LIMITING | {"of"}:
        yield opening
    trailing = [w for w in said.words if w.clause > clause and w.text not in ("but", "only")]
    trails = trailing and trailing[0].text in lexicon.LIMITING - {"with", "against"}
    clauses = {clause, trailing[0].clause} if trails else {clause}
    words = [word for word in said.words if word.clause in clauses]
    for at, word in enumerate(words):
        opens = word.text in lexicon.LIMITING or (is_share and word.text == "of")
        if opens and not said.text.startswith("-", word.end):
            yield _phrase(word, words[at + 1 :])


def _phrase(first: Word, rest: list[Word]) -> list[Word]:
    def continues(word: Word) -> bool:
        ends = word.text in _ENDS_A_PHRASE or (word.is_verb and first.text not in ("when", "if"))
        return word.clause == first.clause and not ends

    return [first, *takewhile(continues, rest)]


def _is_dropped(phrase: list[Word], both: Comparison, is_share: bool) -> bool:
    paired = [pair.given for pair in both.pairs]
    first, last = phrase[0].start, phrase[-1].end
    if any(figure and first < figure.span.start <= last + 1 for figure in paired):
        return False  # the phrase is the measure itself, as in "at a cost of £4m"
    # An amount "at Aldwick", in notes about Aldwick, is the whole amount. A rate "in mice" is not.
    setting = frozenset() if is_share else both.source.topic
    words = [w for w in phrase[1:] if w.is_content and w.text not in lexicon.WEEKDAYS]
    words = [word for word in words if not (word.capital and word.stem in setting)]
    new = _new(words, both)
    return bool(new) and (new == words or not all(word.capital for word in new))


def _dropped_modifier(both: Comparison, clause: int, is_share: bool) -> str:
    """As "adjusted" is in "adjusted profit". After "the", a subject may stand for a longer one."""
    ours, theirs = both.claim.said, both.source.said
    definite = ours.content[:1] if not is_share and has_any(ours.words[:1], {"the", "its"}) else []
    for left, right in pairwise(word for word in theirs.words if word.clause == clause):
        before = next((word.text for word in theirs.words if word.end + 1 == left.start), "")
        acts = before == "to" or (left.is_verb and before not in ("a", "an", "the", "its", "s"))
        if (
            theirs.text[left.end : right.start] in (" ", "-")
            and right.stem in both.shared - stems_of(definite)
            and not (acts or right.is_verb or right in theirs.names)
            and left.stem not in both.source.topic
            and _new([left], both)
        ):
            return theirs.text[theirs.text.rfind(" ", 0, left.start) + 1 : right.end]
    return ""


def _dropped_age(both: Comparison, clause: int) -> str:
    """As "under 35" is in "41% of people under 35", where the limit is itself a figure."""
    said = both.source.said
    for figure in both.unpaired:
        is_bound = figure.kind in (COUNT, "time") and figure.bound in ("over", "under")
        if is_bound and said.clause_of(figure) == clause:
            return said.text[slice(*figure.span)]
    return ""


def _dropped_date(both: Comparison) -> str:
    """A figure that was so at some date is not thereby so now, or so of another occasion."""
    ours, theirs = both.claim.said, both.source.said
    if ours.dates or not both.amounts:
        return ""
    is_now = has_any(ours.words, lexicon.PRESENT) and not has_any(both.stretch, lexicon.PRESENT)
    verb = next((word for word in theirs.words if word.is_verb), None)
    for date in theirs.dates:
        bears = any(theirs.clause_of(date) in theirs.bearing_on(a) for a in both.amounts)
        names_subject = verb and theirs.words[0].text == "a" and date.span.end < verb.start
        if bears and (is_now or names_subject):
            return theirs.text[slice(*date.span)]
    return ""


def _new(words: list[Word], both: Comparison) -> list[Word]:
    known = both.claim.topic | both.claim.earlier | both.claim.rest | lexicon.NO_LIMIT
    return [word for word in both.extra(words) if word.stem not in known]


def _end_of(phrase: list[Word], said: Statement) -> int:
    end = phrase[-1].end
    return next((f.span.end for f in said.figures if f.span.start == end + 1), end)
