"""Lay a claim beside its nearest source lines, and say how they differ and how much that matters.

A claim is called probably wrong only if a figure, date, name or quotation differs where the rest
matches closely. Every other sign only ranks it among the claims that a person has to read, and
every reason is a statement about words, which code can stand behind.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from copydesk.article.edits import shared_words
from copydesk.core.result import PROBABLY_WRONG
from copydesk.core.spans import Span
from copydesk.english.lexicon import NEGATIONS, stem
from copydesk.english.lists import load, word_list
from copydesk.gates.facts.details import (
    Detail,
    agrees,
    clashes,
    find_details,
    in_notation,
    is_mistyping,
    is_speech,
    may_be_its_reverse,
    measures_the_same,
    passage_details,
)
from copydesk.gates.facts.inventory import Inventory, Sources
from copydesk.gates.facts.passages import TERM, Passage, term, terms
from copydesk.gates.facts.verdict import Cause, Claim, ClaimVerdict

_NOT_WORD_FOR_WORD = "No source has this word for word."
_NOTHING_SHARED = "No line of the sources is near this."
_IN_PLACE_OF = "The nearest line has “{}” where this has “{}”."

_CLAUSE_BREAK = re.compile(r"(?<!\d),|,(?!\d)|[;()—–]\s|\s[-(—]|\b(?:and|but|while|which|after)\b")
_JOINED = re.compile(r";|, (?:and|but|while)\b")
_NEGATION = re.compile(rf"\b(?:{'|'.join(sorted(NEGATIONS))})\b|\w+n['’]t\b", re.IGNORECASE)
_MODAL = re.compile(r"\b(?:may|might|could|would)\b")
_HEDGE, _CAUTION, _FRAMING, _PRONOUN = (
    word_list(f"claims.{name}").pattern for name in ("hedges", "cautions", "framing", "pronouns")
)
_MARKABLE = re.compile(r"[<>≤≥$£€¥₹−]*\w+(?:[.,'’/]\w+)*%?")
_UNMARKED = frozenset("a an the and of that is are was were has have had".split())
_CANDIDATES = 5
_SHOWN = 3
_SHARED_TERMS = 2
_ASIDE_WORDS = 20
_LONGEST_SPEECH = 9
_CLOSE, _RELATED = 0.6, 0.4
"""The share of a clause's words that a source line needs to be a close match, or a related one."""
_AS_CLOSE = 0.2
"""A source line whose closeness is within this of the best is an equally likely match."""

# Doubts. From PROBABLY_WRONG up, a detail differs in a close match.
_OTHER_FIGURE, _REPLACED, _OTHER_QUOTATION, _OTHER_NAME = 0.8, 0.75, 0.7, 0.6
_OPPOSITE, _MISPLACED, _NEGATED, _UNSOURCED = 0.47, 0.45, 0.44, 0.42
_HEDGED, _CUT, _UNSOURCED_NAME = 0.41, 0.4, 0.38
_LIMITED, _ELSEWHERE, _SMALL_NUMBER = 0.32, 0.3, 0.28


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

    def __init__(self, claim: Claim, sources: Sources) -> None:
        self.claim, self._sources = claim, sources
        self._details = find_details(claim)
        self._clauses = _clauses(claim.text)
        self.nearest = sources.covering(claim, _SHOWN)
        self._candidates = list(dict.fromkeys([*self.nearest, *sources.best(claim, _CANDIDATES)]))

    def differences(self) -> list[Difference]:
        """Return every difference that was found, the gravest first."""
        found: list[Difference] = []
        for detail in self._details:
            if detail.kind == "quotation":
                found += self._quotation_differences(detail)
            elif difference := self._detail_difference(detail):
                found.append(difference)
        found += [found for clause in self._clauses for found in self._wording_differences(clause)]
        if missing := self._sources.lacking(self.claim):
            found += filter(None, (self._replaced(detail) for detail in missing if detail.figure))
            doubt = max(map(_unsourced_doubt, missing))
            listed = in_quotes(as_phrases(self.claim, missing))
            cause: Cause | None = "misquotation" if any(map(is_speech, missing)) else None
            found.append(Difference(doubt, f"No source gives {listed}.", cause=cause))
        return sorted(found, key=lambda difference: -difference.doubt)

    def verdict(self, differences: list[Difference]) -> ClaimVerdict:
        """Return an `unsupported` verdict for the first difference, which is the most serious.

        Other probable errors go in its `others`, if they have a correction and do not overlap.
        """
        why = _NOT_WORD_FOR_WORD if self.nearest else _NOTHING_SHARED
        first, *rest = [*differences, Difference(self._baseline_doubt(), why)]
        verdict = self._verdict(first)
        faults = [first.fault]
        for other in rest:
            is_apart = other.fault and not any(f and f.overlaps(other.fault) for f in faults)
            if other.mend is not None and other.doubt >= PROBABLY_WRONG and is_apart:
                verdict.others.append(self._verdict(other))
                faults.append(other.fault)
        return verdict

    def _closeness(self, passage: Passage, part: Span, without: Span) -> float:
        """Return the share of `part`'s terms that the passage has. Rare terms count more.

        The words in `without` are ignored.
        """
        text = self.claim.text
        wanted = terms(f"{text[part.start : without.start]} {text[without.end : part.end]}")
        held = wanted & terms(passage.sentence.text)
        implied = (wanted - held) & terms(passage.context)
        if len(held) < (1 if part == (0, len(text)) else 2):
            return 0
        return self._sources.weight(held | implied) / self._sources.weight(wanted)

    def _verdict(self, difference: Difference) -> ClaimVerdict:
        doubt, why, passage, fault, mend, cause, _ = difference
        passages = list(dict.fromkeys(filter(None, (passage, *self.nearest))))
        shared = terms(self.claim.text)
        passages[1:] = [p for p in passages[1:] if len(shared & terms(p.sentence.text)) > 1]
        evidence = [passage.evidence for passage in passages[: 1 if mend else _SHOWN]]
        return ClaimVerdict(
            doubt=doubt, why=why, evidence=evidence, fault=fault, mend=mend, cause=cause
        )

    def _baseline_doubt(self) -> float:
        """Return the doubt for a claim in which no specific difference was found.

        It is highest for one that draws on a source and adds words of its own, lower for a close
        copy, and lowest for one that shares little with any source, which is often opinion.
        """
        wanted = terms(self.claim.text)
        held = wanted & frozenset().union(*(terms(p.sentence.text) for p in self.nearest))
        if not held or self.claim.text.endswith(("?", ":")):
            return 0.05
        share = self._sources.weight(held) / self._sources.weight(wanted)
        added = min(len(wanted - held), 3) / 3
        return round(0.05 + 0.05 * bool(self._details) + 0.16 * min(1, 2 * share) * added, 3)

    def _clause_around(self, detail: Detail) -> Span:
        """Return the detail's clause or, if that has few words, the whole claim."""
        touched = [detail.span, *filter(detail.span.overlaps, self._clauses)]
        start, end = min(span.start for span in touched), max(span.end for span in touched)
        is_enough = len(terms(self.claim.text[start:end]) - terms(detail.text)) > 1
        return Span(start, end) if is_enough else Span(0, len(self.claim.text))

    def _detail_difference(self, detail: Detail) -> Difference | None:
        """Return a difference if the closest source line has another figure, date or name here."""
        clause = self._clause_around(detail)
        rated = [(self._closeness(p, clause, detail.span), p) for p in self._candidates]
        closeness, passage = max(rated, key=lambda pair: pair[0], default=(0, None))
        if not (passage and closeness >= _CLOSE and (given := self._counterpart(detail, passage))):
            return None
        as_close = [other for rating, other in rated if rating >= closeness - _AS_CLOSE]
        if not detail.figure and Inventory([*passage.around(1, 1), *as_close]).has(detail):
            return None  # a name in the next sentence may well be meant
        why = _IN_PLACE_OF.format(given.text, detail.text)
        if Inventory([passage]).has(detail):
            why = f"The nearest line has “{detail.text}”, but beside other words."
        elif Inventory(self.nearest).has(detail):
            why = f"One line has “{detail.text}”, but a nearer one has “{given.text}”."
        difference = Difference(_MISPLACED, why, passage, detail.span, is_veto=bool(detail.figure))
        is_given = Inventory([*as_close, *self.nearest[:1]]).has(detail)
        if is_given or not self._is_all_that_differs(detail, given, passage):
            return difference
        if detail.figure:
            return difference._replace(doubt=_OTHER_FIGURE, mend=self._mend(detail, given, passage))
        beside = _neighbours(self.claim.text, detail.span)
        is_in_its_place = len(beside & _neighbours(passage.sentence.text, given.span)) > 1
        # Before the same surname, "Robert" may be the source's "Bob".
        is_a_first_name = re.match(r" [A-Z]", self.claim.text[detail.span.end :])
        is_sure = detail.kind == "date" or (is_in_its_place and not is_a_first_name)
        return difference._replace(doubt=_OTHER_NAME) if is_sure else difference

    def _replaced(self, detail: Detail) -> Difference | None:
        """Return a difference if an unsourced figure looks like a miscopy of a source's figure.

        The source's figure must have nearly the same digits, or be the only one in the nearest line
        that measures the same thing.
        """
        clause = self.claim.text[slice(*self._clause_around(detail))]
        subject, whole = (terms(text) - terms(detail.text) for text in (clause, self.claim.text))
        for passage in (*self._sources.best(Claim(clause), _SHOWN), *self._candidates):
            line = terms(passage.sentence.text)
            unused = [given for given in passage_details(passage) if not self._has(given)]
            likely = [given for given in unused if subject & line and is_mistyping(detail, given)]
            is_nearest = passage in self.nearest[:1] and len(whole & line) >= _SHARED_TERMS
            if not likely and is_nearest and not _opposites(clause, passage.sentence.text):
                likely = [given for given in unused if measures_the_same(detail, given)]
            if len(likely) == 1 and not (passage.sentence.label or cautions_near(passage)):
                why = _IN_PLACE_OF.format(likely[0].text, detail.text)
                mend = self._mend(detail, likely[0], passage)
                return Difference(_REPLACED, why, passage, detail.span, mend)
        return None

    def _counterpart(self, detail: Detail, passage: Passage) -> Detail | None:
        """Return the passage's detail that conflicts with this one in a similar context, if any."""
        beside, line = _neighbours(self.claim.text, detail.span), passage.sentence.text
        clause = terms(_clause_at(self.claim.text, detail)) - terms(detail.text)

        def likeness(given: Detail) -> int:
            shared = clause & terms(_clause_at(line, given))
            return len(beside & _neighbours(line, given.span)) + max(0, len(shared) - 1)

        alike = [d for d in passage_details(passage) if d.kind == detail.kind]
        alike = [given for given in alike if bool(given.figure) == bool(detail.figure)]
        rivals = [given for given in alike if clashes(detail, given)]
        unused = [given for given in rivals if not self._has(given)]
        rivals = rivals if detail.figure or self._sources.has(detail) else []
        best = max([*unused, *rivals], key=likeness, default=None)
        if best is None or not (likeness(best) or len(unused) == 1):
            return None
        agreeing = [likeness(given) for given in alike if agrees(detail, given)]
        is_agreed = agreeing and (likeness(best) <= 2 * max(agreeing) or detail.kind == "date")
        return None if is_agreed else best

    def _has(self, given: Detail) -> bool:
        """Whether any detail of the claim agrees with this detail of a source."""
        return any(agrees(detail, given) for detail in self._details)

    def _is_all_that_differs(self, detail: Detail, given: Detail, passage: Passage) -> bool:
        """Whether the claim and the passage seem to state the same fact, apart from this detail."""
        sentence, clause = passage.sentence, self._clause_around(detail)
        ours, theirs = self.claim.text[clause.start : clause.end], _clause_at(sentence.text, given)
        others = [d for d in self._details if d.kind != "quotation" and d.span.overlaps(clause)]
        line, near = Inventory([passage]), Inventory(passage.around(1, 1))
        our_dates, their_dates = (
            [d for d in found if d.kind == "date" and d.figure and d not in (detail, given)]
            for found in (others, passage_details(passage))
        )
        pairs = list(product(our_dates, their_dates))
        is_reworded = _other_words(ours, detail) != _other_words(theirs, given)
        return (
            not (sentence.label or self._has(given) or cautions_near(passage))
            and not _opposites(ours, theirs)
            and not (is_reworded and may_be_its_reverse(detail, given))
            and all((near if d.kind == "name" else line).has(d) for d in others if d != detail)
            and (not pairs or any(agrees(a, b) and agrees(b, a) for a, b in pairs))
            and all(bool(p.search(ours)) == bool(p.search(theirs)) for p in (_NEGATION, _MODAL))
            and (sentence.in_table or not _FRAMING.search(f"{sentence.heading} {sentence.lead_in}"))
            and (len(terms(ours) - terms(detail.text)) > 1 or not self._extra_terms(given, passage))
        )

    def _extra_terms(self, given: Detail, passage: Passage) -> frozenset[str]:
        """Return the words of a source's clause, besides its detail, that the claim lacks."""
        known = terms(f"{self.claim.text} {self.claim.heading} {self.claim.topic} {given.text}")
        return terms(_clause_at(passage.sentence.text, given)) - known

    def _mend(self, claimed: Detail, given: Detail, passage: Passage) -> str | None:
        """Return the correction: the source's figure, written in the claim's notation.

        Returns None if that is unsafe, as inside a quotation or if the source qualifies the figure.
        """
        is_quoted = any(map(claimed.span.overlaps, self.claim.quotations))
        leans = _PRONOUN.match(passage.sentence.text) and not _PRONOUN.match(self.claim.text)
        dates = (d for d in self._details if d.kind == "date" and d != claimed)
        is_same_time = all(map(Inventory([passage]).has, dates))
        if is_quoted or leans or not is_same_time or self._extra_terms(given, passage):
            return None
        return in_notation(claimed, given)

    def _quotation_differences(self, quotation: Detail) -> Iterator[Difference]:
        if found := self._sources.find_quotation(quotation.text):
            if not found.is_whole and re.search(r"…|\.\s?\.\s?\.", quotation.text):
                why = "The quotation leaves out some of the source's words."
                yield Difference(_CUT, why, found.passage, quotation.span, cause="misquotation")
            if is_speech(quotation):
                yield from self._speaker_differences(found.passage)
            return
        for passage in self._sources.best(Claim(quotation.text), 1):
            wanted = terms(quotation.text)
            line = passage.sentence.text
            is_close = len(wanted & terms(line)) >= _CLOSE * len(wanted)
            is_negated = bool(_NEGATION.search(quotation.text)) != bool(_NEGATION.search(line))
            # Transcribers tidy away an "and" or a "the", so a word that tells more must differ.
            lines = terms(" ".join(other.sentence.text for other in passage.around(1, 1)))
            is_altered = len(wanted) > 2 and (wanted - lines or is_negated)
            if is_speech(quotation) and is_close and is_altered:
                why, span = "The quoted words are not as the nearest line has them.", quotation.span
                yield Difference(_OTHER_QUOTATION, why, passage, span, cause="misquotation")

    def _speaker_differences(self, passage: Passage) -> Iterator[Difference]:
        """Yield a difference if the source has the quotation, but not the claim's names by it."""
        names = [d for d in self._details if d.kind == "name"]
        names = [d for d in names if not any(map(d.span.overlaps, self.claim.quotations))]
        near = passage.around(_LONGEST_SPEECH, _LONGEST_SPEECH)
        line = [p for p in near if p == passage or (p.sentence.in_speech and p.adjoins(passage))]
        if names and not any(map(Inventory(line).has, names)):
            named = ((d, p.sentence.text) for p in line for d in passage_details(p))
            has_others = any(d.kind == "name" and _is_speaker(d, text) for d, text in named)
            is_near = not has_others and any(map(Inventory(passage.around(2, 1)).has, names))
            # The claim gives the words to someone whom the sources name, but not in this line.
            speakers = [name for name in names if _is_speaker(name, self.claim.text)]
            is_another = has_others and any(map(self._sources.has, speakers))
            name = (speakers or names)[-1]
            why = f"The source's line with these words does not have “{name.text}”."
            doubt = _OTHER_NAME if is_another else _ELSEWHERE if is_near else _OPPOSITE
            yield Difference(doubt, why, passage, name.span)

    def _wording_differences(self, clause: Span) -> Iterator[Difference]:
        """Yield an opposite, a negation, a hedge or a limit that only one side has."""
        ours = self.claim.text[clause.start : clause.end]
        wanted = terms(ours)
        lines = ((passage, passage.sentence.text) for passage in self._candidates)
        pairs = ((passage, line[a:b]) for passage, line in lines for a, b in _clauses(line))
        weigh = self._sources.weight
        passage, theirs = max(pairs, key=lambda p: weigh(wanted & terms(p[1])), default=(None, ""))
        shared = wanted & terms(theirs)
        if passage is None or not shared:
            return
        closeness = max(len(shared) / len(wanted), len(shared) / max(2, len(terms(theirs))))
        if closeness < _RELATED:
            return
        whole, line = self.claim.text, passage.sentence.text
        if pair := _opposites(ours, theirs):
            yield Difference(_OPPOSITE, _IN_PLACE_OF.format(*pair), passage, is_veto=False)
        for one, other, why in (
            (ours, line, "This has “{}”, and the nearest line does not."),
            (theirs, whole, "The nearest line has “{}”, and this does not."),
        ):
            negation = _NEGATION.search(one) if len(shared) > 1 or shared == terms(theirs) else None
            is_of_these = negation and not shared.isdisjoint(_in_order(one[negation.end() :])[:2])
            if negation and is_of_these and not _NEGATION.search(other):
                yield Difference(_NEGATED, why.format(negation[0]), passage, is_veto=False)
        if len(shared) < 2:
            return
        hedge = _HEDGE.search(theirs) or (closeness >= _CLOSE and _HEDGE.search(line))
        if hedge and not _HEDGE.search(whole):
            why = f"The nearest line has “{hedge[0]}”, and this does not."
            in_clause = bool(_HEDGE.search(theirs))
            # In a long line or a loose match, it may belong to other words.
            is_veto = len(line.split()) <= _ASIDE_WORDS or (in_clause and closeness >= _CLOSE)
            doubt = _HEDGED if in_clause else _LIMITED
            yield Difference(doubt, why, passage, is_veto=is_veto)


def cautions_near(passage: Passage) -> list[Passage]:
    """Return the short neighbouring lines that have a word such as "correction" or "untrue"."""
    near = (p for p in passage.around(2, 2) if p != passage and not p.sentence.in_table)
    short = (other for other in near if len(other.sentence.text.split()) <= _ASIDE_WORDS)
    return [other for other in short if _CAUTION.search(other.sentence.text)]


def differing_words(text: str, other: str) -> list[Span]:
    """Return the runs of `text` that do not line up with `other`, for a reader to look at."""
    ours = list(_MARKABLE.finditer(text))
    words, others = (
        [w.casefold().replace("’", "'") for w in _MARKABLE.findall(t)] for t in (text, other)
    )
    same = {at for at, _ in shared_words(words, others)}
    # A plain word that has only moved is no difference. A figure or a name that has moved may be.
    moved = {stem(word) for word in others}
    spans = []
    for at, word in enumerate(ours):
        is_kept = stem(words[at]) in moved or words[at] in _UNMARKED
        is_plain = is_kept and (word[0].islower() or not at)
        has_other_capitals = any(map(str.isupper, word[0][1:])) and word[0] not in other
        if has_other_capitals or not (at in same or is_plain):
            spans.append(Span(*word.span()))
    return _joined(spans, text)


def as_phrases(claim: Claim, details: list[Detail]) -> list[str]:
    """Return the details' words, with neighbours such as a first name and a surname joined."""
    spans = _joined(sorted(detail.span for detail in details), claim.text)
    return list(dict.fromkeys(claim.text[start:end] for start, end in spans))


def in_quotes(phrases: Iterable[str]) -> str:
    """Return the phrases as a list for a message, each in quote marks."""
    return ", ".join(f"“{phrase}”" for phrase in phrases)


def _joined(spans: list[Span], text: str) -> list[Span]:
    """Return ordered spans, merged where they overlap or only a space parts them."""
    runs: list[Span] = []
    for span in spans:
        if runs and not text[runs[-1].end : span.start].strip():
            runs[-1] = Span(runs[-1].start, max(span.end, runs[-1].end))
        else:
            runs.append(span)
    return runs


def _is_speaker(name: Detail, text: str) -> bool:
    """Whether a name stands next to "said", or opens a line such as `Ana Ruiz, mayor: "Yes."`"""
    before = re.search(
        r"\bsa(?:id|ys) (?:(?!(?:in|at|on|to|of) )[\w-]+ ){0,3}\Z", text[: name.span.start]
    )
    opens = name.span.start == 0 and not name.text.isupper() and re.match(r'[^"“]+: ["“]', text)
    return bool(before or opens or re.match(r" sa(?:id|ys)\b", text[name.span.end :]))


def _unsourced_doubt(detail: Detail) -> float:
    """Return the doubt for a detail that no source has. A "three" is often the writer's own."""
    if is_speech(detail) or any(map(str.isdigit, detail.text)):
        return _UNSOURCED
    is_small = detail.figure and detail.kind == "figure" and detail.figure.low <= 10
    return _SMALL_NUMBER if is_small else _UNSOURCED_NAME


@lru_cache(maxsize=4096)
def _clauses(text: str) -> list[Span]:
    """Return the stretches between commas and conjunctions."""
    edges = [0, *(at for mark in _CLAUSE_BREAK.finditer(text) for at in mark.span()), len(text)]
    return [Span(*pair) for pair in zip(edges[::2], edges[1::2], strict=True) if pair[0] < pair[1]]


def _clause_at(text: str, detail: Detail) -> str:
    """Return the clauses of a text that a detail stands in."""
    return " ".join(text[slice(*span)] for span in _clauses(text) if span.overlaps(detail.span))


def _other_words(clause: str, detail: Detail) -> list[str]:
    """Return the clause's words in lower case, without the detail."""
    return TERM.findall(clause.replace(detail.text, "").lower())


def _neighbours(text: str, span: Span) -> frozenset[str]:
    """Return the two terms on each side of a span, for comparing contexts.

    The adjacent terms are included again as "<before" and ">after", so they count double.
    """
    before = _in_order(_JOINED.split(text[max(0, span.start - 60) : span.start])[-1])
    after = _in_order(_JOINED.split(text[span.end : span.end + 60])[0])
    adjacent = [*(f"<{word}" for word in before[-1:]), *(f">{word}" for word in after[:1])]
    return frozenset([*before[-2:], *after[:2], *adjacent])


def _in_order(text: str) -> list[str]:
    """Return a text's terms in the order in which it has them."""
    return list(filter(None, map(term, TERM.findall(text))))


def _opposites(ours: str, theirs: str) -> tuple[str, str] | None:
    """Return a word of the source's clause and its opposite in the claim's, if neither has both."""
    sides = _opposite_sides()
    in_claim, in_line = (set(map(stem, TERM.findall(text))) for text in (ours, theirs))
    ours_only = [word for word in TERM.findall(ours) if stem(word) not in in_line]
    theirs_only = [word for word in TERM.findall(theirs) if stem(word) not in in_claim]
    for word in ours_only:
        for other in theirs_only:
            mine, yours = sides.get(stem(word), set()), sides.get(stem(other), set())
            is_prefixed = f"un{min(word, other, key=len)}".lower() in (word.lower(), other.lower())
            if is_prefixed or ({g for g, _ in mine} & {g for g, _ in yours} and not mine & yours):
                return other, word
    return None


@cache
def _opposite_sides() -> dict[str, set[tuple[int, int]]]:
    """Map each stem in the opposites file to its (line number, side of the "/") pairs."""
    sides: dict[str, set[tuple[int, int]]] = {}
    for group, line in enumerate(load("opposites")["opposites"]):
        for side, words in enumerate(line.split("/")):
            for word in words.split():
                sides.setdefault(stem(word), set()).add((group, side))
    return sides
