"""The keyless verifier: it confirms what a source has word for word, and lists everything else.

The same words can mean something else in another setting: after a pronoun's owner, under a
lead-in, in a quoted reply, beside a correction. Code does not judge that. It confirms such a
sentence only if the article reproduces the setting too, and otherwise shows it to a person.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta
from functools import lru_cache

from copydesk.core.spans import Span
from copydesk.english.dates import find_dates
from copydesk.english.lexicon import NEGATIONS
from copydesk.english.lists import word_list
from copydesk.english.quotes import straighten
from copydesk.evidence.documents import Document
from copydesk.evidence.readers.sheets import is_amount
from copydesk.evidence.sentences import without_markup
from copydesk.gates.facts.compare import Comparison, Difference, cautions_near
from copydesk.gates.facts.details import compare_cells, find_details, quoted_words
from copydesk.gates.facts.passages import Index, Passage, index_of, terms
from copydesk.gates.facts.verdict import Cell, Claim, ClaimVerdict

Words = tuple[str, ...]
_Match = tuple[Passage, Difference | None]
"""A source's line with a claim's words, and any reason not to confirm the claim by it."""

_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|\w+|\S")
_THOUSANDS = re.compile(r"(?<=\d)(?<!\b0),(?=\d{3}(?!\d))")
_COMMENTS = re.compile(r"\(|(?:That|This) (?:is|was|has|had|turned|proved)\b|That['’]s|Or so\b")
"""How a sentence opens that comments on the one before it."""
_DASHES = str.maketrans("‐‒–—−\u00b5", "-----\u03bc")
_PRONOUN, _NOW, _CAUTION, _NOTICE, _FRAMING, _HEDGE = (
    word_list(f"claims.{name}").pattern
    for name in ("pronouns", "now", "cautions", "notices", "framing", "hedges")
)
_FRESH = timedelta(days=90)
_MOST_MATCHES = 20
"""No more of a source's sentences with the same words are looked at."""
_LABEL_WORDS = 2
_OTHER_CELL, _DISAGREE, _IN_DOUBT, _NEEDS_CONTEXT, _SAME_VALUE = 0.8, 0.48, 0.46, 0.27, 0.1


class RulesVerifier:
    """Needs no model and no network."""

    name = "rules"
    cache_key = None

    def verify(
        self, claims: Sequence[Claim], documents: Sequence[Document], article: Sequence[Claim]
    ) -> list[ClaimVerdict]:
        """Return `supported` for each exact copy, and the nearest lines for any other claim."""
        index = index_of(documents)
        copies = Copies(index, article)
        verdicts = []
        for claim in claims:
            verdict = copies.confirmed(claim)
            if verdict is None:
                comparison = Comparison(claim, index)
                verdict = comparison.verdict(copies.objections(claim) or comparison.differences())
            verdicts.append(copies.refuted(claim, verdict) or verdict)
        return verdicts


class Copies:
    """Which of an article's claims its sources have word for word, and in the same setting."""

    def __init__(self, index: Index, article: Sequence[Claim]) -> None:
        self._index, self._lookup = index, _lookup(index)
        self._in_article = {_words(claim.text) for claim in article}
        self._rows = {_row_key(claim.cell.row) for claim in article if claim.cell}
        self._notices = {
            notice.document: notice
            for notice in reversed(self._lookup.notices)
            if _words(notice.sentence.text) not in self._in_article
        }
        self._matches: dict[Claim, _Match] = {}
        previous: Claim | None = None
        for claim in article:
            cell = claim.cell
            match = self._match_row(claim, cell) if cell else self._match(claim, previous)
            if match:
                self._matches[claim] = match
            previous = previous if claim.form == "headline" else claim

    def confirmed(self, claim: Claim) -> ClaimVerdict | None:
        """Return the `supported` verdict, if the claim is an exact copy and nothing objects."""
        passage, objection = self._matches.get(claim, (None, None))
        if passage is None or objection:
            return None
        why = "A source has this word for word."
        return ClaimVerdict(label="supported", why=why, evidence=[passage.evidence])

    def refuted(self, claim: Claim, verdict: ClaimVerdict) -> ClaimVerdict | None:
        """Return `refuted` if the claim would be an exact copy, but for one amount."""
        amounts = [detail.span for detail in find_details(claim) if detail.kind == "figure"]
        if not verdict.mend or verdict.fault not in amounts or _PRONOUN.search(claim.text):
            return None
        start, end = verdict.fault
        mended = replace(claim, text=claim.text[:start] + verdict.mend + claim.text[end:])
        _, objection = self._match(mended, None) or (None, True)
        return None if objection else verdict.model_copy(update={"label": "refuted"})

    def objections(self, claim: Claim) -> list[Difference]:
        """Return why a claim is not confirmed though a source has its words, if one does."""
        _, objection = self._matches.get(claim, (None, None))
        return [objection] if objection else []

    def doubtful_setting(self, claim: Claim, passage: Passage) -> Difference | None:
        """Return what stands round a passage that may take it back, and that the article lacks."""
        sentence = passage.sentence
        if sentence.label and not (sentence.label == "quoted" and claim.quotations):
            return Difference(_IN_DOUBT, f"The source's line is {sentence.label} text.", passage)
        under = _words(claim.heading)
        is_a_section = (passage.document, under) in self._lookup.headings
        if is_a_section and under != _words(sentence.heading) and claim.form != "headline":
            why = f"The source's line is not under its heading “{claim.heading}”."
            return Difference(_IN_DOUBT, why, passage)
        ours = f"{claim.topic}\n{claim.heading}\n{claim.lead_in}\n{claim.text}"
        for frame in (sentence.heading, sentence.lead_in):
            cue = _FRAMING.search(frame)
            if cue and cue[0].lower() not in ours.lower():
                return Difference(_IN_DOUBT, f"The source's line stands under “{frame}”.", passage)
        cautions = cautions_near(passage)
        for other in filter(None, (*cautions, self._notices.get(passage.document))):
            if _words(other.sentence.text) not in self._in_article and other != passage:
                why = f"The source also says “{other.sentence.text}”"
                return Difference(_IN_DOUBT if other in cautions else _NEEDS_CONTEXT, why, passage)
        if _NOW.search(claim.text) and _is_old(passage.document, claim):
            why = f"The source is over {_FRESH.days} days older than the article."
            return Difference(_IN_DOUBT, why, passage, cause="may_be_outdated")
        return None

    def _match(self, claim: Claim, previous: Claim | None) -> _Match | None:
        words = _words(claim.text)
        matches = self._lookup.sentences.get(words, [])[:_MOST_MATCHES]
        if not matches and claim.form == "headline":
            matches = self._labelled_by(claim)
            return (matches[0], None) if matches else None
        tried = [(passage, self._objection(claim, passage, previous)) for passage in matches]
        return min(tried, key=lambda pair: pair[1] is not None, default=None)

    def _labelled_by(self, heading: Claim) -> list[Passage]:
        """Return the lines that have a heading such as "The quay", which only names a subject."""
        words = " ".join(quoted_words(heading.text))
        if len(terms(heading.text)) > _LABEL_WORDS or re.search(r"\d", words):
            return []
        return [
            passage
            for passage in self._index.best(Claim(heading.text), 3)
            if f" {words} " in f" {' '.join(quoted_words(passage.sentence.text))} "
            and _words(passage.sentence.text) in self._in_article
            and NEGATIONS.isdisjoint(quoted_words(passage.sentence.text))
            and not (_HEDGE.search(passage.sentence.text) or _CAUTION.search(passage.sentence.text))
        ]

    def _objection(
        self, claim: Claim, passage: Passage, previous: Claim | None
    ) -> Difference | None:
        if doubtful := self.doubtful_setting(claim, passage):
            return doubtful
        sentence = passage.sentence
        is_quotation = claim.quotations == ((0, len(claim.text)),)
        if sentence.in_speech and not claim.quotations:
            return Difference(_IN_DOUBT, "The source has this inside a quotation.", passage)
        leans = _PRONOUN.search(claim.text) or sentence.in_speech or is_quotation
        if leans and not self._follows_the_same(passage, previous):
            why = "A source has these words, but not after the same sentence."
            return Difference(_NEEDS_CONTEXT, why, passage)
        has_lead_in = _words(sentence.lead_in) in (_words(claim.lead_in), _words(claim.heading))
        is_introduced = has_lead_in or (previous and self._follows_the_same(passage, previous))
        if sentence.lead_in and not is_introduced:
            why = f"A source has these words, but under “{sentence.lead_in}”."
            return Difference(_NEEDS_CONTEXT, why, passage)
        after = passage.around(0, 1)[-1].sentence
        if (
            after != sentence
            and _COMMENTS.match(after.text)
            and _words(after.text) not in self._in_article
        ):
            return Difference(_NEEDS_CONTEXT, f"The source goes on: “{after.text}”", passage)
        words = _words(claim.text)
        for rival in self._lookup.shapes.get(_shape(words), [])[:_MOST_MATCHES]:
            theirs = _words(rival.sentence.text)
            is_rival = sum(a != b for a, b in zip(words, theirs, strict=True)) == 1
            is_in_article = theirs in self._in_article
            if is_rival and (found := self._disagreement(claim, passage, rival, is_in_article)):
                return found
        return None

    def _follows_the_same(self, passage: Passage, previous: Claim | None) -> bool:
        """Whether the claim before is confirmed by the line before, or both texts begin here."""
        before = [p for p in passage.around(3)[:-1] if p.sentence.text != p.sentence.heading]
        if previous is None or not before:
            return previous is None and not before
        is_same = previous.cell or _words(previous.text) == _words(before[-1].sentence.text)
        return bool(is_same) and self._matches.get(previous, (None, True))[1] is None

    def _disagreement(
        self, claim: Claim, passage: Passage, rival: Passage, is_in_article: bool
    ) -> Difference | None:
        """Return an objection if a line that differs only in a figure could be the right one."""
        heading = passage.sentence.heading
        if heading == rival.sentence.heading or claim.form == "headline":
            is_told_apart = is_in_article
        else:
            is_told_apart = bool(heading) and _words(heading) == _words(claim.heading)
        if is_told_apart or rival.sentence.label in ("struck", "hidden"):
            return None
        why = f"A source has this, but {rival.evidence.source} has “{rival.sentence.text}”"
        return Difference(_DISAGREE, why, rival, cause="sources_disagree")

    def _match_row(self, claim: Claim, cell: Cell) -> _Match | None:
        """Match a cell by the columns that a source has too. With fewer, it is never confirmed."""
        known = self._lookup.columns
        shared = [at for at, header in enumerate(_row_key(cell.headers)) if header in known]
        if 0 not in shared or cell.column not in shared:
            return None
        headers, row = (tuple(cells[at] for at in shared) for cells in (cell.headers, cell.row))
        match = self._match_cell(claim, Cell(headers, row, shared.index(cell.column)))
        if match and not match[1] and len(shared) < len(cell.headers):
            why = "A source's table has this, but not all of the row's columns."
            return match[0], Difference(_SAME_VALUE, why, match[0])
        return match

    def _match_cell(self, claim: Claim, cell: Cell) -> _Match | None:
        """Compare a cell with the one source row that is most like the cell's whole row."""
        ours = _row_key(cell.row)
        exact, alike = self._lookup.rows(_row_key(cell.headers))
        rivals = alike.get(_row_labels(ours), [])[:_MOST_MATCHES]
        rows = exact.get(ours, [])[:_MOST_MATCHES] or rivals
        if not rows:
            return None
        heading = _words(claim.heading)
        passage, theirs = max(
            rows,
            key=lambda row: (
                sum(a == b for a, b in zip(ours, row[1], strict=True)),
                _words(row[0].sentence.heading) == heading,
            ),
        )
        if ours[cell.column] != theirs[cell.column]:
            other = _other_cell(claim, cell, passage)
            is_one_row = len(rivals) == 1 or other.doubt < _IN_DOUBT
            return passage, other if is_one_row else other._replace(doubt=_IN_DOUBT, mend=None)
        sentence = passage.sentence
        kept = _row_key(cell.headers)
        for header, text in zip(sentence.headers, sentence.cells, strict=True):
            if text and not is_amount(text) and _row_key((header,))[0] not in kept:
                why = f"The source's row also has “{header}: {text}”."
                return passage, Difference(_NEEDS_CONTEXT, why, passage)
        for rival, others in rivals:
            if others[cell.column] != ours[cell.column]:
                is_in_article = others in self._rows
                if disagreement := self._disagreement(claim, passage, rival, is_in_article):
                    return passage, disagreement
        return passage, self.doubtful_setting(claim, passage)


def _other_cell(claim: Claim, cell: Cell, passage: Passage) -> Difference:
    """Return the difference for a cell whose row and column hold something else in the source."""
    headers = _row_key(passage.sentence.headers)
    given = passage.sentence.cells[headers.index(_row_key(cell.headers)[cell.column])]
    written = cell.row[cell.column]
    why = f"The source's row has “{given}” where this has “{written}”."
    fault = Span(len(claim.text) - len(written), len(claim.text))
    relation, mend = compare_cells(written, given)
    doubt = {"conflicts": _OTHER_CELL, "open": _IN_DOUBT, "agrees": _SAME_VALUE}[relation]
    return Difference(doubt, why, passage, fault, mend)


class _Lookup:
    """A set of sources' sentences and rows, by their exact words."""

    def __init__(self, index: Index) -> None:
        self.sentences: dict[Words, list[Passage]] = {}
        self.shapes: dict[Words, list[Passage]] = {}
        self.notices = [p for p in index.passages if _NOTICE.search(p.sentence.text)]
        self.headings = {
            (p.document, _words(p.sentence.heading))
            for p in index.passages
            if p.sentence.heading not in ("", p.sentence.text)
        }
        self._tables: dict[Words, list[Passage]] = {}
        for passage in index.passages:
            if passage.sentence.in_table:
                self._tables.setdefault(_row_key(passage.sentence.headers), []).append(passage)
            else:
                words = _words(passage.sentence.text)
                self.sentences.setdefault(words, []).append(passage)
                self.shapes.setdefault(_shape(words), []).append(passage)
        self.columns = {header for headers in self._tables for header in headers}
        self.rows = lru_cache(maxsize=None)(self._rows)

    def _rows(self, headers: Words) -> tuple[dict[Words, list[tuple[Passage, Words]]], ...]:
        """Return the rows that have these columns, cut to them: by all cells, and by labels."""
        exact: dict[Words, list[tuple[Passage, Words]]] = {}
        alike: dict[Words, list[tuple[Passage, Words]]] = {}
        for theirs, passages in self._tables.items():
            has_each_once = all(theirs.count(header) == 1 for header in headers)
            if theirs != headers and not has_each_once:
                continue
            columns = range(len(headers)) if theirs == headers else list(map(theirs.index, headers))
            for passage in passages:
                cells = _row_key(tuple(passage.sentence.cells[at] for at in columns))
                exact.setdefault(cells, []).append((passage, cells))
                alike.setdefault(_row_labels(cells), []).append((passage, cells))
        return exact, alike


_lookup = lru_cache(maxsize=16)(_Lookup)


@lru_cache(maxsize=1024)
def _words(text: str) -> Words:
    """Return what must be the same in a copy: all but spacing, quote styles and a final stop.

    Capitals count, as in "Mb" and "MB", except for the first letter. 6,188 is 6188.
    """
    text = straighten(without_markup(text)).translate(_DASHES).removesuffix(".").replace('"', "'")
    return tuple(_TOKEN.findall(_THOUSANDS.sub("", text[:1].lower() + text[1:])))


def _shape(words: Words) -> Words:
    """Return a sentence's words with every number blanked out."""
    return tuple("" if word[0].isdigit() else word for word in words)


def _row_key(cells: tuple[str, ...]) -> Words:
    return tuple(" ".join(_words(cell)) for cell in cells)


def _row_labels(cells: Words) -> Words:
    """Return a row with its amounts blanked out, which leaves what says which row it is."""
    return tuple("" if at and is_amount(cell) else cell for at, cell in enumerate(cells))


def _is_old(source: Document, claim: Claim) -> bool:
    """Whether a source's date, or one in its name, is well before the article's, or else today."""
    today = _last_day(claim.date) or date.today()
    name = re.sub(r"\A\w+://[^/]*|_", " ", source.name)
    days = map(_last_day, (source.date or "", name))
    return any(day and today - day > _FRESH for day in days)


def _last_day(text: str) -> date | None:
    """Return the last day that a text's dates could mean."""
    latest = int(max((day.high for day in find_dates(text)), default=0))
    year, month, day = latest // 10_000, latest // 100 % 100, latest % 100
    return date(year, month, 1) + timedelta(days=day - 1) if year else None
