"""Lay a claim beside its nearest source lines, and say how they differ and how much that matters.

A claim is called probably wrong only if a figure, date, name or quotation differs where the rest
matches closely. Every other sign only ranks it among the claims that a person has to read, and
every reason is a statement about words, which code can stand behind.
"""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from copydesk.core.result import PROBABLY_WRONG
from copydesk.core.spans import Span
from copydesk.english.dates import restate
from copydesk.english.figures import CLOCK, COUNT, DATE, ORDINAL, Relation
from copydesk.english.lexicon import NEGATIONS, stem
from copydesk.english.lists import load, word_list
from copydesk.gates.facts.details import (
    Detail,
    Inventory,
    compare_figures,
    find_details,
    in_common_terms,
    is_speech,
    passage_details,
    sources_in,
)
from copydesk.gates.facts.passages import TERM, Index, Passage, term, terms
from copydesk.gates.facts.verdict import Cause, Claim, ClaimVerdict

NOT_WORD_FOR_WORD = "No source has this word for word."
_NOTHING_SHARED = "No source shares a word with this."

_CLAUSE_BREAK = re.compile(r"(?<!\d),|,(?!\d)|[;()—–]\s|\s[-(—]|\b(?:and|but|while|which|after)\b")
_JOINED = re.compile(r";|, (?:and|but|while)\b")
_NEGATION = re.compile(rf"\b(?:{'|'.join(sorted(NEGATIONS))})\b|\w+n['’]t\b", re.IGNORECASE)
_MODAL = re.compile(r"\b(?:may|might|could|would)\b")
_HEDGE, _LIMIT, _CAUTION, _FRAMING, _PRONOUN = (
    word_list(f"claims.{name}").pattern
    for name in ("hedges", "limits", "cautions", "framing", "pronouns")
)
_NUMBER_WORDS = word_list("figures.small").words.split()
_MARKABLE = re.compile(r"[<>≤≥$£€¥₹−]*\w+(?:[.,'’/]\w+)*%?")
_UNMARKED = frozenset("a an the and of that is are was were has have had".split())
_CANDIDATES = 5
_SHOWN = 3
_ASIDE_WORDS = 20
_CLOSE = 0.6
"""The share of a clause's other words that a source's line must have to match it closely."""
_AS_CLOSE = 0.2
"""A line that is within this of the closest could as well be the one that is meant."""

# Doubts. From PROBABLY_WRONG up, a detail differs in a close match.
_OTHER_FIGURE, _OTHER_QUOTATION, _OTHER_NAME = 0.8, 0.7, 0.6
_OPPOSITE, _MISPLACED, _NEGATED, _UNSOURCED = 0.47, 0.45, 0.44, 0.42
_HEDGED, _CUT, _SWAPPED, _UNSOURCED_NAME = 0.41, 0.4, 0.39, 0.38
_LIMITED, _ELSEWHERE, _REWORDED = 0.32, 0.3, 0.28


class Difference(NamedTuple):
    """One way in which a claim differs from the sources."""

    doubt: float
    why: str
    passage: Passage | None = None
    fault: Span | None = None
    mend: str | None = None
    cause: Cause | None = None
    is_veto: bool = True
    """False for a sign that an entailment model reads better than code does."""


class Comparison:
    """A claim beside the source lines that share most of its words."""

    def __init__(self, claim: Claim, index: Index) -> None:
        self.claim, self._index, self._sources = claim, index, sources_in(index)
        self._details = find_details(claim)
        self._clauses = _clauses(claim.text)
        self.nearest = index.covering(claim, _SHOWN)
        self._candidates = list(dict.fromkeys([*self.nearest, *index.best(claim, _CANDIDATES)]))

    def differences(self) -> list[Difference]:
        """Return every difference that was found, the gravest first."""
        found: list[Difference] = []
        for detail in self._details:
            is_quoted = detail.kind == "quotation"
            found += (self._quotation_differences if is_quoted else self._detail_differences)(
                detail
            )
        found += [found for clause in self._clauses for found in self._wording_differences(clause)]
        if missing := unsourced(self.claim, self._index):
            doubt = max(map(_unsourced_doubt, missing))
            listed = ", ".join(f"“{words}”" for words in as_phrases(self.claim, missing))
            cause: Cause | None = "misquotation" if any(map(is_speech, missing)) else None
            found.append(Difference(doubt, f"No source gives {listed}.", cause=cause))
        return sorted(found, key=lambda difference: -difference.doubt)

    def verdict(self, differences: list[Difference]) -> ClaimVerdict:
        """Return the `unsupported` verdict for the gravest difference, and any as grave."""
        why = NOT_WORD_FOR_WORD if self.nearest else _NOTHING_SHARED
        first, *rest = [*differences, Difference(self._resting_doubt(), why)]
        verdict = self._verdict(first)
        faults = [first.fault]
        for other in rest:
            is_apart = other.fault and not any(f and f.overlaps(other.fault) for f in faults)
            if other.mend is not None and other.doubt >= PROBABLY_WRONG and is_apart:
                verdict.others.append(self._verdict(other))
                faults.append(other.fault)
        return verdict

    def _closeness(self, passage: Passage, part: Span, without: Span | None = None) -> float:
        """Return the share of a part's words, by weight, that a passage or its context has."""
        text = self.claim.text
        gap = without or Span(part.end, part.end)
        wanted = terms(f"{text[part.start : gap.start]} {text[gap.end : part.end]}")
        held = wanted & terms(passage.sentence.text)
        implied = (wanted - held) & terms(passage.context)
        is_enough = len(held) > 1 or (held and part == (0, len(text)))
        return self._index.weight(held | implied) / self._index.weight(wanted) if is_enough else 0

    def _verdict(self, difference: Difference) -> ClaimVerdict:
        doubt, why, passage, fault, mend, cause, _ = difference
        passages = list(dict.fromkeys(filter(None, (passage, *self.nearest))))
        shared = terms(self.claim.text)
        passages[1:] = [p for p in passages[1:] if len(shared & terms(p.sentence.text)) > 1]
        evidence = [passage.evidence for passage in passages[: 1 if mend else _SHOWN]]
        return ClaimVerdict(
            doubt=doubt, why=why, evidence=evidence, fault=fault, mend=mend, cause=cause
        )

    def _resting_doubt(self) -> float:
        """Return the doubt of a claim with no difference in particular.

        It is highest for one that draws on a source and adds words of its own, lower for a close
        copy, and lowest for one that shares little with any source, which is often opinion.
        """
        wanted = terms(self.claim.text)
        held = wanted & frozenset().union(*(terms(p.sentence.text) for p in self.nearest))
        if not held or self.claim.text.endswith(("?", ":")):
            return 0.05
        share = self._index.weight(held) / self._index.weight(wanted)
        added = min(len(wanted - held), 3) / 3
        return round(0.05 + 0.05 * bool(self._details) + 0.16 * min(1, 2 * share) * added, 3)

    def _clause_around(self, detail: Detail) -> Span:
        """Return the detail's clause or, if that has few words, the whole claim."""
        touched = [clause for clause in self._clauses if clause.overlaps(detail.span)] or [
            detail.span
        ]
        start, end = min(touched[0].start, detail.span.start), max(touched[-1].end, detail.span.end)
        is_enough = len(terms(self.claim.text[start:end]) - terms(detail.text)) > 1
        return Span(start, end) if is_enough else Span(0, len(self.claim.text))

    def _detail_differences(self, detail: Detail) -> Iterator[Difference]:
        """Yield a difference if the line most like the detail's clause has another in its place."""
        clause = self._clause_around(detail)
        rated = [(self._closeness(p, clause, detail.span), p) for p in self._candidates]
        closeness, passage = max(rated, key=lambda pair: pair[0], default=(0, None))
        if passage is None or closeness < _CLOSE / 2:
            return
        as_close = [other for rating, other in rated if rating >= closeness - _AS_CLOSE]
        given, tie = self._counterpart(detail, passage)
        if given is None:
            is_missing = closeness >= _CLOSE and not Inventory(self.nearest).has(detail)
            if is_missing and detail.figure and self._sources.has(detail):
                why = f"The nearest line does not give “{detail.text}”."
                yield Difference(_ELSEWHERE, why, passage, detail.span, is_veto=False)
            return
        if not detail.figure and Inventory([*passage.around(1, 1), *as_close]).has(detail):
            return  # a name in the next sentence may well be meant
        why = f"The nearest line has “{given.text}” where this has “{detail.text}”."
        difference = Difference(_ELSEWHERE, why, passage, detail.span, is_veto=bool(detail.figure))
        if closeness < _CLOSE:
            yield difference._replace(is_veto=False)
        elif Inventory([*as_close, *self.nearest[:1]]).has(detail) or not self._is_all_that_differs(
            detail, given, passage
        ):
            yield difference._replace(doubt=_MISPLACED if tie else _ELSEWHERE)
        elif detail.figure:
            yield difference._replace(doubt=_OTHER_FIGURE, mend=self._mend(detail, given, passage))
        else:
            yield difference._replace(
                doubt=_OTHER_NAME if detail.kind == "date" or tie > 1 else _MISPLACED
            )

    def _counterpart(self, detail: Detail, passage: Passage) -> tuple[Detail | None, int]:
        """Return the passage's detail that clashes with this one, and how many neighbours match."""
        beside = _neighbours(self.claim.text, detail.span)
        line = passage.sentence.text
        clause = terms(_clause_at(self.claim.text, detail)) - terms(detail.text)
        alike = [
            (given, len(beside & _neighbours(line, given.span)))
            for given in passage_details(passage)
            if given.kind == detail.kind and bool(given.figure) == bool(detail.figure)
        ]
        rivals = [pair for pair in alike if _clashes(detail, pair[0])]
        unused = [pair for pair in rivals if not self._has(pair[0])]
        given, tie = max(
            [*unused, *rivals],
            key=lambda pair: pair[1] + len(clause & terms(_clause_at(line, pair[0]))),
            default=(None, 0),
        )
        agreeing = [other_tie for other, other_tie in alike if _agrees(detail, other)]
        if agreeing and (tie <= max(agreeing) or detail.kind == "date"):
            return None, 0
        return (given, tie) if tie or len(unused) == 1 else (None, 0)

    def _has(self, given: Detail) -> bool:
        """Whether the claim has a source's detail anywhere."""
        return any(_agrees(detail, given) for detail in self._details)

    def _is_all_that_differs(self, detail: Detail, given: Detail, passage: Passage) -> bool:
        """Whether nothing else in or near the passage suggests that it is about something else."""
        sentence, clause = passage.sentence, self._clause_around(detail)
        ours, theirs = self.claim.text[clause.start : clause.end], _clause_at(sentence.text, given)
        others = [d for d in self._details if d.kind != "quotation" and d.span.overlaps(clause)]
        has_the_rest = Inventory(passage.around(1, 1)).has
        dates = (
            [d for d in found if d.kind == "date" and d.figure and d not in (detail, given)]
            for found in (others, passage_details(passage))
        )
        pairs = list(product(*dates))
        return (
            not (sentence.label or self._has(given) or cautions_near(passage))
            and all(has_the_rest(other) for other in others if other != detail)
            and (not pairs or any(_agrees(a, b) and _agrees(b, a) for a, b in pairs))
            and all(bool(p.search(ours)) == bool(p.search(theirs)) for p in (_NEGATION, _MODAL))
            and (sentence.in_table or not _FRAMING.search(f"{sentence.heading} {sentence.lead_in}"))
            and (len(terms(ours) - terms(detail.text)) > 1 or not self._extra_terms(given, passage))
        )

    def _extra_terms(self, given: Detail, passage: Passage) -> frozenset[str]:
        """Return the words of a source's clause, besides its detail, that the claim lacks."""
        known = terms(f"{self.claim.text} {self.claim.heading} {self.claim.topic} {given.text}")
        return terms(_clause_at(passage.sentence.text, given)) - known

    def _mend(self, claimed: Detail, given: Detail, passage: Passage) -> str | None:
        """Return the source's figure in the claim's notation, if the source says no more of it."""
        is_quoted = any(map(claimed.span.overlaps, self.claim.quotations))
        leans = _PRONOUN.match(passage.sentence.text) and not _PRONOUN.match(self.claim.text)
        if is_quoted or leans or self._extra_terms(given, passage):
            return None
        return _in_notation(claimed, given)

    def _quotation_differences(self, quotation: Detail) -> Iterator[Difference]:
        if found := self._sources.find_quotation(quotation.text):
            if not found.is_whole and re.search(r"…|\.\s?\.\s?\.", quotation.text):
                why = "The quotation leaves out some of the source's words."
                yield Difference(_CUT, why, found.passage, quotation.span, cause="misquotation")
            if is_speech(quotation):
                yield from self._speaker_differences(found.passage)
            return
        for passage in self._index.best(Claim(quotation.text), 1):
            wanted = terms(quotation.text)
            line = passage.sentence.text
            is_close = len(wanted & terms(line)) >= _CLOSE * len(wanted)
            is_negated = bool(_NEGATION.search(quotation.text)) != bool(_NEGATION.search(line))
            # Transcribers tidy away an "and" or a "the", so a word that tells more must differ.
            lines = terms(" ".join(other.sentence.text for other in passage.around(1, 1)))
            if (
                is_speech(quotation)
                and is_close
                and len(wanted) > 2
                and (wanted - lines or is_negated)
            ):
                why = "The quoted words are not as the nearest line has them."
                yield Difference(
                    _OTHER_QUOTATION, why, passage, quotation.span, None, "misquotation"
                )

    def _speaker_differences(self, passage: Passage) -> Iterator[Difference]:
        """Yield a difference if none of the names beside a quotation stands by it in the source."""
        names = [d for d in self._details if d.kind == "name"]
        names = [d for d in names if not any(map(d.span.overlaps, self.claim.quotations))]
        first = passage
        while first.number and first.sentence.in_speech and passage.number - first.number < 9:
            first = Passage(first.document, first.number - 1)
        line = passage.around(passage.number - first.number, 3 * passage.sentence.in_speech)
        if names and not any(map(Inventory(line).has, names)):
            has_others = any(given.kind == "name" for given in passage_details(passage))
            is_near = not has_others and any(map(Inventory(passage.around(2, 1)).has, names))
            why = f"The source's line with these words does not have “{names[-1].text}”."
            yield Difference(_ELSEWHERE if is_near else _OPPOSITE, why, passage, names[-1].span)

    def _wording_differences(self, clause: Span) -> Iterator[Difference]:
        """Yield an opposite, a negation, a hedge or a limit that only one side has."""
        ours = self.claim.text[clause.start : clause.end]
        wanted = terms(ours)
        pairs = (
            (p, p.sentence.text[a:b])
            for p in self._candidates
            for a, b in _clauses(p.sentence.text)
        )
        passage, theirs = max(
            pairs, key=lambda pair: self._index.weight(wanted & terms(pair[1])), default=(None, "")
        )
        shared = wanted & terms(theirs)
        if passage is None or not shared:
            return
        closeness = max(len(shared) / len(wanted), len(shared) / max(2, len(terms(theirs))))
        if closeness < 0.4:
            return
        whole, line = self.claim.text, passage.sentence.text
        if pair := _opposites(ours, theirs):
            why = f"The nearest line has “{pair[1]}” where this has “{pair[0]}”."
            yield Difference(_OPPOSITE, why, passage, is_veto=False)
        for one, other, why in (
            (ours, line, "This has “{}”, and the nearest line does not."),
            (theirs, whole, "The nearest line has “{}”, and this does not."),
        ):
            negation = _NEGATION.search(one) if len(shared) > 1 or shared == terms(theirs) else None
            is_of_these = negation and not shared.isdisjoint(_in_order(one[negation.end() :])[:2])
            if negation and is_of_these and not _NEGATION.search(other):
                doubt = _NEGATED if closeness >= 0.5 else _ELSEWHERE
                yield Difference(doubt, why.format(negation[0]), passage, is_veto=False)
        if len(shared) < 2:
            return
        if _has_swapped_words(ours, theirs):
            why = "The nearest line has these words in another order."
            yield Difference(_SWAPPED, why, passage, is_veto=False)
        elif any(not self._index.has(word) for word in _replaced_words(ours, theirs)):
            yield Difference(_REWORDED, NOT_WORD_FOR_WORD, passage, is_veto=False)
        hedge = _HEDGE.search(theirs) or (closeness >= _CLOSE and _HEDGE.search(line))
        if hedge and not _HEDGE.search(whole):
            why = f"The nearest line has “{hedge[0]}”, and this does not."
            if _HEDGE.search(theirs):
                yield Difference(_HEDGED, why, passage)
            else:  # in a long line, it may belong to other words
                yield Difference(_LIMITED, why, passage, is_veto=len(line.split()) <= _ASIDE_WORDS)
        elif closeness >= _CLOSE and (limit := _dropped_limit(ours, theirs, whole)):
            yield Difference(_LIMITED, f"The nearest line goes on: “{limit}”.", passage)


def unsourced(claim: Claim, index: Index) -> list[Detail]:
    """Return the claim's figures, dates, names and quotations that no source has."""
    return [detail for detail in find_details(claim) if not sources_in(index).has(detail)]


def cautions_near(passage: Passage) -> list[Passage]:
    """Return the short neighbouring lines that have a word such as "correction" or "untrue"."""
    near = (p for p in passage.around(1, 2) if p != passage and not p.sentence.in_table)
    short = (other for other in near if len(other.sentence.text.split()) <= _ASIDE_WORDS)
    return [other for other in short if _CAUTION.search(other.sentence.text)]


def compare_cells(written: str, given: str) -> tuple[Relation, str | None]:
    """Return how a source's cell bears on the article's, and its figure in the same notation."""
    ours, theirs = (find_details(Claim(cell)) for cell in (written, given))
    if len(ours) != 1 or len(theirs) != 1 or not (ours[0].figure and theirs[0].figure):
        return "open", None
    claimed, source = ours[0], theirs[0]._replace(scales=(1,))
    relation = compare_figures(claimed, source)
    mend = _in_notation(claimed, source) if relation == "conflicts" else None
    return relation, mend and written.replace(claimed.text, mend)


def differing_words(text: str, other: str) -> list[Span]:
    """Return the runs of `text` that do not line up with `other`, for a reader to look at."""
    ours = list(_MARKABLE.finditer(text))
    words, others = (
        [w.casefold().replace("’", "'") for w in _MARKABLE.findall(t)] for t in (text, other)
    )
    same = {
        at
        for first, _, size in SequenceMatcher(
            None, words, others, autojunk=False
        ).get_matching_blocks()
        for at in range(first, first + size)
    }
    # A plain word that has only moved is no difference. A figure or a name that has moved may be.
    moved = {stem(word) for word in others}
    spans: list[Span] = []
    for at, word in enumerate(ours):
        is_exact = not word[0].islower() and at > 0
        if at in same and not (word[0][1:] != word[0][1:].lower() and word[0] not in other):
            continue
        if not is_exact and (stem(words[at]) in moved or words[at] in _UNMARKED):
            continue
        if spans and not text[spans[-1].end : word.start()].strip():
            spans[-1] = Span(spans[-1].start, word.end())
        else:
            spans.append(Span(*word.span()))
    return spans


def as_phrases(claim: Claim, details: list[Detail]) -> list[str]:
    """Return the details' words, with neighbours such as a first name and a surname joined."""
    spans: list[Span] = []
    for start, end in sorted(detail.span for detail in details):
        if spans and start <= spans[-1].end + 1:
            spans[-1] = Span(spans[-1].start, max(end, spans[-1].end))
        else:
            spans.append(Span(start, end))
    return list(dict.fromkeys(claim.text[start:end] for start, end in spans))


def _unsourced_doubt(detail: Detail) -> float:
    """Return the doubt for a detail that no source has. A "three" is often the writer's own."""
    if is_speech(detail) or any(map(str.isdigit, detail.text)):
        return _UNSOURCED
    is_small = detail.figure and detail.kind == "figure" and detail.figure.low <= 10
    return _REWORDED if is_small else _UNSOURCED_NAME


def _agrees(claimed: Detail, given: Detail) -> bool:
    if claimed.figure and given.figure:
        return compare_figures(claimed, given) == "agrees"
    return terms(claimed.text) == terms(given.text)


def _clashes(claimed: Detail, given: Detail) -> bool:
    """Whether two details of one kind cannot both be right in the same place."""
    if not (claimed.figure and given.figure):
        short, long = sorted((claimed.text.lower(), given.text.lower()), key=len)
        is_abbreviation = len(short) + 1 < len(long) and re.match(
            ".*".join(map(re.escape, short[:9])), long
        )
        return not (is_abbreviation or _agrees(claimed, given))
    ours, theirs = in_common_terms(claimed, given)
    if ours.kind == theirs.kind == CLOCK:
        return ours.low != theirs.low
    digits = (re.sub(r"[^\d.]", "", detail.text) for detail in (claimed, given))
    has_units = all(d.unit or (d.figure and d.figure.kind != COUNT) for d in (claimed, given))
    is_other_unit = has_units and ours.kind != DATE and len(set(digits)) == 1
    if is_other_unit and (ours.kind, claimed.unit) != (theirs.kind, given.unit):
        return any(map(str.isdigit, claimed.text))
    return compare_figures(claimed, given) == "conflicts"


def _in_notation(claimed: Detail, given: Detail) -> str | None:
    """Return "£4.2 million" for a claim's "£2.4 million" and a source's "£4,200,000"."""
    if claimed.kind == "date":
        return restate(claimed.text, given.text)
    ours, theirs = in_common_terms(claimed, given)
    shapes = {(f.kind, f.factor, f.bound, f.low == f.high, f.low > 0) for f in (ours, theirs)}
    if len(shapes) > 1 or ours.low != ours.high or ours.kind in (CLOCK, ORDINAL):
        return None
    if (claimed.unit, claimed.suffix) != (given.unit, given.suffix) or len(given.scales) > 1:
        return None
    start, end = (at - claimed.span.start for at in ours.numeral)
    numeral = claimed.text[start:end]
    if numeral.lower() in _NUMBER_WORDS[1:]:
        written = float(_NUMBER_WORDS.index(numeral.lower()))
    elif not re.fullmatch(r"\d+(?:,\d{3})*(?:\.\d+)?", numeral) or not ours.low:
        return None
    else:
        written = float(numeral.replace(",", ""))
    value = round(abs(theirs.low / ours.low) * written, 9)
    if value != round(value, 3) or (ours.scale and not 0.1 <= value < 1000):
        return None
    is_grouped = "," in numeral or value >= 10_000 or (written < 1000 and "," in given.text)
    new = f"{value:{',' * is_grouped}.3f}".rstrip("0").rstrip(".")
    if re.search(r"\.\d\d\Z", numeral) and value == round(value, 2) and not ours.scale:
        new = f"{value:{',' * is_grouped}.2f}"
    if numeral.isalpha() and value in range(len(_NUMBER_WORDS)):
        new = _NUMBER_WORDS[int(value)]
        new = new.capitalize() if numeral.istitle() else new
    return claimed.text[:start] + new + claimed.text[end:]


@lru_cache(maxsize=4096)
def _clauses(text: str) -> list[Span]:
    """Return the stretches between commas and conjunctions."""
    edges = [0, *(at for mark in _CLAUSE_BREAK.finditer(text) for at in mark.span()), len(text)]
    return [Span(*pair) for pair in zip(edges[::2], edges[1::2], strict=True) if pair[0] < pair[1]]


def _clause_at(text: str, detail: Detail) -> str:
    """Return the clauses of a text that a detail stands in."""
    return " ".join(text[slice(*span)] for span in _clauses(text) if span.overlaps(detail.span))


def _neighbours(text: str, span: Span) -> frozenset[str]:
    """Return the two terms on each side of a span. The nearest count again, with their side."""
    before = _in_order(_JOINED.split(text[max(0, span.start - 60) : span.start])[-1])
    after = _in_order(_JOINED.split(text[span.end : span.end + 60])[0])
    adjacent = [*(f"<{word}" for word in before[-1:]), *(f">{word}" for word in after[:1])]
    return frozenset([*before[-2:], *after[:2], *adjacent])


def _in_order(text: str) -> list[str]:
    """Return a text's terms in the order in which it has them."""
    return list(filter(None, map(term, TERM.findall(text))))


def _has_swapped_words(ours: str, theirs: str) -> bool:
    """Whether the words on either side of another have changed places, as in "A owes B"."""
    mine, yours = _in_order(ours), _in_order(theirs)
    if " by " in f"{ours} {theirs}" and (" by " in ours) != (" by " in theirs):
        return False  # the passive voice
    for at, pivot in enumerate(mine):
        if yours.count(pivot) == 1 and mine.count(pivot) == 1:
            there = yours.index(pivot)
            moved_right = set(mine[max(0, at - 2) : at]) & set(yours[there + 1 : there + 3])
            moved_left = set(mine[at + 1 : at + 3]) & set(yours[max(0, there - 2) : there])
            if moved_right and moved_left:
                return True
    return False


def _replaced_words(ours: str, theirs: str) -> list[str]:
    """Return each term of a clause that is all that differs between two that the source has."""
    mine, yours = (["", *_in_order(text), ""] for text in (ours, theirs))
    gaps = {(a, c) for a, b, c in zip(yours, yours[1:], yours[2:], strict=False) if b not in mine}
    return [b for a, b, c in zip(mine, mine[1:], mine[2:], strict=False) if (a, c) in gaps]


def _opposites(ours: str, theirs: str) -> tuple[str, str] | None:
    """Return a word of the claim's clause and its opposite in the source's, if neither has both."""
    sides = _opposite_sides()
    in_claim, in_line = (set(map(stem, TERM.findall(text))) for text in (ours, theirs))
    ours_only = [word for word in TERM.findall(ours) if stem(word) not in in_line]
    theirs_only = [word for word in TERM.findall(theirs) if stem(word) not in in_claim]
    for word in ours_only:
        for other in theirs_only:
            mine, yours = sides.get(stem(word), set()), sides.get(stem(other), set())
            is_prefixed = (
                f"un{word}".lower() == other.lower() or f"un{other}".lower() == word.lower()
            )
            if is_prefixed or ({g for g, _ in mine} & {g for g, _ in yours} and not mine & yours):
                return word, other
    return None


@cache
def _opposite_sides() -> dict[str, set[tuple[int, int]]]:
    """Return, for each stem in the list of opposites, the numbers of its lines and its sides."""
    sides: dict[str, set[tuple[int, int]]] = {}
    for group, line in enumerate(load("opposites")["opposites"]):
        for side, words in enumerate(line.split("/")):
            for word in words.split():
                sides.setdefault(stem(word), set()).add((group, side))
    return sides


def _dropped_limit(ours: str, theirs: str, claim: str) -> str:
    """Return words such as "for members" that follow where the claim's clause ends."""
    last = _in_order(ours)[-1]
    for word in TERM.finditer(theirs):
        rest = theirs[word.end() :].strip(" %.")
        if term(word[0]) == last and _LIMIT.match(rest) and terms(rest).isdisjoint(terms(claim)):
            return rest
    return ""
