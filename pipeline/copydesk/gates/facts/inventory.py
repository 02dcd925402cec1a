"""Look up whether the sources have a figure, date, name or quotation, in any notation."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from operator import itemgetter
from typing import NamedTuple

from copydesk.article import OBJECT
from copydesk.english.dates import MONTHS, year_month_day
from copydesk.english.figures import COUNT, DATE, MONTH
from copydesk.evidence.documents import Document
from copydesk.gates.facts.details import (
    Detail,
    details_in,
    find_details,
    is_given,
    passage_details,
    split_years,
)
from copydesk.gates.facts.passages import Index, Passage, terms
from copydesk.gates.facts.verdict import Claim

_QUOTED_WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W_]+(?:['’][^\W_]+)*|[$£€¥₹%]")
_OMISSION = re.compile(rf"\.\s?\.\s?\.|…|\w*\[[^\]]*\]\w*|{OBJECT}")
"""What an honest quotation may leave out or put in: an ellipsis, or words in square brackets."""
_LONGEST_OMISSION = 120
_NATIONALITY_ENDINGS = ("n", "an", "ian", "ish", "es", "i")
_NEAREST_FIGURES = 6


class Inventory:
    """The figures, dates and words of some passages, so that a claim's can be looked up."""

    def __init__(self, passages: Iterable[Passage]) -> None:
        self._terms: set[str] = set()
        self._dates: set[str] = set()
        self._bare: set[str] = set()
        figures: dict[tuple[object, ...], Detail] = {}
        for passage in passages:
            about = f"{passage.document.title} {passage.document.date or ''}"
            self._terms.update(*map(terms, (passage.sentence.text, passage.context, about)))
            for detail in (*passage_details(passage), *details_in(passage.context)):
                self._bare.add(_year_or_count(detail))
                if detail.figure and detail.kind == "date":
                    self._dates |= _date_parts(detail)
                elif figure := detail.figure:
                    figures[figure.kind, detail.text, figure.bound, detail.scales] = detail
        entries = ((key, detail) for detail in figures.values() for key in _sort_keys(detail))
        self._figures = sorted(entries, key=itemgetter(0))

    def has(self, detail: Detail) -> bool:
        """Whether the passages have this figure, date or name, in any notation."""
        figure, bare = detail.figure, _year_or_count(detail)
        if figure is None:
            return all(map(self._has_word, terms(detail.text)))
        if bare and bare in self._bare:
            return True
        if figure.kind == DATE:
            missing = _date_parts(detail) - self._dates
            return all(part in MONTHS and terms(part) <= self._terms for part in missing)
        for key in ((figure.kind, figure.low), ("digits", figure.low / figure.factor)):
            at = bisect_left(self._figures, key, key=itemgetter(0))
            nearest = self._figures[max(0, at - _NEAREST_FIGURES) : at + _NEAREST_FIGURES]
            if any(is_given(detail, given) for _, given in nearest):
                return True
        return False

    def _has_word(self, term: str) -> bool:
        """Whether it is there in some form, as "Europe" is in "European"."""
        forms = [term, *(term + ending for ending in _NATIONALITY_ENDINGS)]
        forms += [term.removesuffix(ending) for ending in _NATIONALITY_ENDINGS if len(term) > 5]
        return not self._terms.isdisjoint(forms)


def _year_or_count(detail: Detail) -> str:
    """Return the digits of a number such as 1637, which may be a year or a count, or else ""."""
    digits = detail.text.replace(",", "")
    is_either = detail.figure and detail.figure.kind in (COUNT, DATE)
    return digits if is_either and re.fullmatch(r"\d{4}", digits) else ""


def _sort_keys(detail: Detail) -> Iterator[tuple[str, float]]:
    """Yield the (kind, value) keys under which a source's figure is indexed."""
    assert detail.figure
    for value in {detail.figure.low, detail.figure.high}:
        yield detail.figure.kind, value
        yield from (("digits", value / detail.figure.factor * n) for n in detail.scales or [1])


def _date_parts(date: Detail) -> set[str]:
    """Return a date's year, month, and day with its month, as far as it gives them."""
    assert date.figure
    low, high = date.figure.low, date.figure.high
    (year, month, day), (last_year, _, _) = year_month_day(low), year_month_day(high)
    parts = {f"{year}-{last_year} {split_years(date)}"} if year else set()
    if high - low < MONTH:
        parts.add(MONTHS[month - 1])
    if high == low:
        parts.add(f"{day} {MONTHS[month - 1]}")
    return parts


class Quoted(NamedTuple):
    """Where a source has a quotation."""

    passage: Passage
    is_whole: bool
    """False if the quotation leaves out some of the source's words."""


class Sources(Index):
    """An index that can also look up a claim's details. `sources_in` builds each only once."""

    def has(self, detail: Detail) -> bool:
        """Whether any source has this figure, date, name or quotation."""
        if detail.kind == "quotation":
            return self.find_quotation(detail.text) is not None
        return self._inventory.has(detail)

    def lacking(self, claim: Claim) -> list[Detail]:
        """Return the claim's figures, dates, names and quotations that no source has."""
        return [detail for detail in find_details(claim) if not self.has(detail)]

    def find_quotation(self, quotation: str) -> Quoted | None:
        """Return where a source has these words in order, whatever their case or punctuation."""
        pieces = list(filter(None, map(_quoted_words, _OMISSION.split(quotation))))
        words, passages, places = self._words
        if not pieces:
            return Quoted(passages[0], is_whole=False) if passages else None
        rarest = min(range(len(pieces[0])), key=lambda at: len(places.get(pieces[0][at], ())))
        found = None
        for start in (at - rarest for at in places.get(pieces[0][rarest], ()) if at >= rarest):
            end: int | None = start
            for number, piece in enumerate(pieces):
                reach = _LONGEST_OMISSION if number else 0
                end = None if end is None else _end_of(piece, words, end, reach)
            if end is not None:
                found = Quoted(passages[start], end - start == sum(map(len, pieces)))
                if not found.passage.sentence.label:
                    break
        return found

    @cached_property
    def _inventory(self) -> Inventory:
        return Inventory(self.passages)

    @cached_property
    def _words(self) -> tuple[list[str], list[Passage], dict[str, list[int]]]:
        """All the sources' words in order, the passage of each, and where each word occurs."""
        words: list[str] = []
        passages: list[Passage] = []
        places: dict[str, list[int]] = {}
        for passage in self.passages:
            for word in _quoted_words(passage.sentence.text):
                places.setdefault(word, []).append(len(words))
                words.append(word)
                passages.append(passage)
        return words, passages, places


@lru_cache(maxsize=16)
def sources_in(*documents: Document) -> Sources:
    """Return the index of these documents."""
    return Sources(documents)


def _quoted_words(text: str) -> list[str]:
    """Return the words by which quotations are compared."""
    return _QUOTED_WORD.findall(text.casefold().replace("’", "'"))


def _end_of(piece: list[str], words: Sequence[str], start: int, reach: int) -> int | None:
    """Return where `piece` ends in `words`, if it begins within `reach` words of `start`."""
    starts = range(start, start + reach + 1)
    return next((at + len(piece) for at in starts if words[at : at + len(piece)] == piece), None)
