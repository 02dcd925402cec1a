"""The keyless verifier: it confirms what a source has word for word, and lists everything else.

The same words can mean something else in another context: a pronoun may refer to someone else, or
the line may be under a lead-in, in a quoted reply or beside a correction. Code does not judge that.
It confirms a sentence only if the article copies that context too, and otherwise shows it to a
person.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from functools import lru_cache
from operator import eq

from copydesk.core.spans import Span
from copydesk.english.dates import find_dates, year_month_day
from copydesk.english.lists import word_list
from copydesk.english.quotes import straighten
from copydesk.evidence.documents import Document
from copydesk.evidence.readers.sheets import is_amount
from copydesk.evidence.sentences import without_markup
from copydesk.gates.facts.compare import Comparison, Difference, as_phrases, cautions_near
from copydesk.gates.facts.details import compare_cells, find_details, passage_details
from copydesk.gates.facts.inventory import Inventory, sources_in
from copydesk.gates.facts.passages import TERM, Index, Passage, term, terms
from copydesk.gates.facts.verdict import Cell, Claim, ClaimVerdict

Words = tuple[str, ...]
_Match = tuple[Passage, Difference | None]
"""A source's line with a claim's words, and any reason not to confirm the claim by it."""

_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|\w+|\S")
_THOUSANDS = re.compile(r"(?<=\d)(?<!\b0),(?=\d{3}(?!\d))")
_FOOTNOTE = re.compile(r"\[(?:\^\w+|\d+)\]|[⁰¹²³⁴-⁹]+")
_SPECIFIC = re.compile(r"\d|\w [A-Z][a-z]")
_STOP = re.compile(r"[.!?:]\W*\Z")
_DASHES = str.maketrans("‐‒–—−\u00b5", "-----\u03bc")
_PRONOUN, _NOW, _CAUTION, _NOTICE, _FRAMING, _COMMENT, _KIND = (
    word_list(f"claims.{name}").pattern
    for name in ("pronouns", "now", "cautions", "notices", "framing", "comments", "kinds")
)
_FRESH = timedelta(days=90)
_MOST_MATCHES = 20
"""No more of a source's sentences with the same words are looked at."""
_RIVALS = 6
_OTHER_CELL, _DISAGREE, _IN_DOUBT, _NEEDS_CONTEXT, _SAME_VALUE = 0.8, 0.48, 0.46, 0.22, 0.1


class RulesVerifier:
    """Needs no model and no network."""

    name = "rules"

    def verify(
        self, claims: Sequence[Claim], documents: Sequence[Document], article: Sequence[Claim]
    ) -> list[ClaimVerdict]:
        """Return `supported` for each exact copy, and the nearest lines for any other claim."""
        sources = sources_in(*documents)
        copies = Copies(sources, article)
        verdicts = []
        for claim in claims:
            verdict = copies.confirmed(claim)
            if verdict is None:
                comparison = Comparison(claim, sources)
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
        """Return an objection if a label, heading, note or date may change what a passage says."""
        sentence = passage.sentence
        if sentence.label and not (sentence.label == "quoted" and claim.quotations):
            return Difference(_IN_DOUBT, f"The source's line is {sentence.label} text.", passage)
        under = _words(claim.heading)
        is_a_section = (passage.document, under) in self._lookup.headings
        if is_a_section and under not in map(_words, sentence.outline):
            why = f"The source's line is not under its heading “{claim.heading}”."
            return Difference(_IN_DOUBT, why, passage)
        ours = f"{claim.topic}\n{claim.heading}\n{claim.lead_in}\n{claim.text}"
        for frame in (*sentence.outline, sentence.lead_in):
            cue = _FRAMING.search(frame)
            if cue and cue[0].lower() not in ours.lower():
                return Difference(_IN_DOUBT, f"The source's line stands under “{frame}”.", passage)
        cautions = cautions_near(passage)
        for other in filter(None, (*cautions, self._notices.get(passage.document))):
            if _words(other.sentence.text) not in self._in_article and other != passage:
                why = f"The source also says “{other.sentence.text}”"
                return Difference(_IN_DOUBT if other in cautions else _NEEDS_CONTEXT, why, passage)
        if _has_a_note(passage):
            why = "The source's line has a footnote or an empty tick box."
            return Difference(_NEEDS_CONTEXT, why, passage)
        if _NOW.search(claim.text) and _is_old(passage.document, claim):
            why = f"The source is over {_FRESH.days} days older than the article."
            return Difference(_IN_DOUBT, why, passage, cause="may_be_outdated")
        return None

    def _match(self, claim: Claim, previous: Claim | None) -> _Match | None:
        """Return a line with the claim's words: one that nothing objects to, if there is one."""
        if claim.form == "headline" and (named := self._naming(claim)):
            return named, None
        tried = [
            (passage, next(self._objections(claim, passage, previous), None))
            for passage in self._lookup.sentences.get(_words(claim.text), [])[:_MOST_MATCHES]
        ]
        return min(tried, key=lambda pair: pair[1] is not None, default=None)

    def _naming(self, heading: Claim) -> Passage | None:
        """For a heading that is just a noun, return a copied source line that mentions the noun.

        "The quay" may stand anywhere in the line. A bare "Murderer" could be an accusation, so
        the line must open with it.
        """
        if not (noun := re.fullmatch(r"(The )?([^\W\d]+)", heading.text)):
            return None
        phrase = re.compile(rf"(?i){'' if noun[1] else '^'}\bthe {noun[2]}\b")
        nearest = self._index.best(Claim(heading.text), _RIVALS)
        copied = (p for p in nearest if _words(p.sentence.text) in self._in_article)
        return next((p for p in copied if phrase.search(p.sentence.text)), None)

    def _objections(
        self, claim: Claim, passage: Passage, previous: Claim | None
    ) -> Iterator[Difference]:
        """Yield the reasons why a line with the claim's very words may not mean the same."""
        if doubtful := self.doubtful_setting(claim, passage):
            yield doubtful
        sentence = passage.sentence
        if sentence.in_speech and not claim.quotations:
            yield Difference(_IN_DOUBT, "The source has this inside a quotation.", passage)
        for other in self._index.best(Claim(claim.text), _RIVALS):
            theirs = _words(other.sentence.text)
            if theirs == _words(claim.text) or theirs in self._in_article:
                continue
            if _CAUTION.search(other.sentence.text) and not other.sentence.label:
                why = f"A source also says “{other.sentence.text}”"
                yield Difference(_NEEDS_CONTEXT, why, passage)
            if _is_a_rival(claim, other) and (found := _disagreement(claim, passage, other)):
                yield found
        for why in self._missing_context(claim, passage, previous):
            yield Difference(_NEEDS_CONTEXT, f"A source has these words, but {why}", passage)

    def _missing_context(
        self, claim: Claim, passage: Passage, previous: Claim | None
    ) -> Iterator[str]:
        """Yield, as the end of a message, each piece of a line's context that the article lacks."""
        sentence = passage.sentence
        is_quotation = claim.quotations == ((0, len(claim.text)),)
        leans = _PRONOUN.search(claim.text) or sentence.in_speech or is_quotation
        copied = self._matches.get(previous) if previous else None
        is_moved = copied and _is_moved(passage, copied[0])
        if (leans or is_moved) and not self._follows_the_same(passage, previous):
            yield "not after the same sentence."
        theirs, ours = sentence.lead_in, claim.lead_in
        is_introduced = _words(theirs) in (_words(ours), _words(claim.heading))
        if not (previous and self._follows_the_same(passage, previous)):
            if theirs and not is_introduced:
                yield f"under “{theirs}”."
            if ours.endswith(":") and _words(ours) != _words(theirs):
                yield f"not under “{ours}”."
        if not self._follows_the_same(passage, previous, with_headings=True):
            yield from (f"under “{heading}”." for heading in self._other_sections(claim, passage))
        for other in passage.around(1, 1):
            if _words(other.sentence.text) not in self._in_article and _leans_on(passage, other):
                yield f"beside “{other.sentence.text}”"

    def _other_sections(self, claim: Claim, passage: Passage) -> Iterator[str]:
        """Yield each heading over a source's line that is not over the claim.

        A plain title, or any title of a table, need not be repeated. It counts only if the claim's
        heading is the same but for one word, as "Ward B" is beside "Ward A".
        """
        ours = {_words(text.lower()) for text in (*claim.outline, claim.topic, claim.lead_in)}
        beside = _words(claim.heading.lower())
        for heading in passage.sentence.outline if claim.form != "headline" else ():
            words = _words(heading.lower())
            other = set(beside) - {*words, *_words(claim.text.lower())}
            is_twin = len(words) == len(beside) and len(other) == 1 and not _KIND.search(heading)
            titles = self._lookup.titles[passage.document]
            is_a_title = heading in titles and (titles[heading] or claim.cell)
            if words not in ours and (is_twin or not is_a_title):
                yield heading

    def _follows_the_same(
        self, passage: Passage, previous: Claim | None, *, with_headings: bool = False
    ) -> bool:
        """Whether the claim and its source line follow the same, confirmed, sentence.

        Also true if each is the first of its text.
        """
        lines = passage.around(3)[:-1]
        before = [p for p in lines if with_headings or p.sentence.text != p.sentence.heading]
        if previous is None or not before:
            return previous is None and not before
        is_same = previous.cell or _words(previous.text) == _words(before[-1].sentence.text)
        return bool(is_same) and self._matches.get(previous, (None, True))[1] is None

    def _match_row(self, claim: Claim, cell: Cell) -> _Match | None:
        """Match a table cell to a source's row, using the columns that both tables have.

        If the source lacks some of the row's columns, the match comes with an objection.
        """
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

        def likeness(row: tuple[Passage, Words]) -> tuple[int, bool]:
            has_its_heading = _words(row[0].sentence.heading) == _words(claim.heading)
            return sum(map(eq, ours, row[1])), has_its_heading

        passage, theirs = max(rows, key=likeness)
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
            is_a_rival = others[cell.column] != ours[cell.column] and others not in self._rows
            if is_a_rival and (disagreement := _disagreement(claim, passage, rival)):
                return passage, disagreement
        for section in self._other_sections(claim, passage):
            why = f"The source's row stands under “{section}”."
            return passage, Difference(_NEEDS_CONTEXT, why, passage)
        return passage, self.doubtful_setting(claim, passage)


def _has_a_note(passage: Passage) -> bool:
    """Whether a line is marked with "*", "†", "[ ]", or a footnote that its source spells out."""
    text, (start, end) = passage.document.text, passage.sentence.span
    written = text[start:end] + re.split(r"\s", text[end : end + 20])[0]
    has_a_footnote = any(f"\n{mark}" in text for mark in _FOOTNOTE.findall(written))
    is_marked = re.search(r"\[ \]|[†‡]", written) or written.replace("**", "").count("*") % 2
    return has_a_footnote or bool(is_marked)


def _leans_on(passage: Passage, neighbour: Passage) -> bool:
    """Whether a source line may need its neighbour to keep its meaning.

    Two sentences of one paragraph are assumed to, if neither has a digit or a name.
    """
    line, other = passage.sentence, neighbour.sentence
    if other.label or other.text == other.heading:
        return False
    is_specific = any(_SPECIFIC.search(sentence.text) for sentence in (line, other))
    if passage.adjoins(neighbour) and not is_specific:
        return True
    is_the_rest = other.lead_in == line.text or other.text[:1].islower()
    goes_on = (is_the_rest and not _STOP.search(line.text)) or _COMMENT.search(other.text)
    return neighbour.number > passage.number and bool(goes_on)


def _is_moved(passage: Passage, previous: Passage) -> bool:
    """Whether a copied line may have changed its subject by being moved.

    `previous` is the source line that the article puts before it.
    """
    before = passage.around(1)[0]
    if before == previous:
        return False
    keeps_order = previous.number < passage.number and passage.adjoins(previous)
    if before != passage and passage.adjoins(before) and not keeps_order:
        return True
    names = (d for d in passage_details(before) if d.kind == "name")
    has_another_name = not all(map(Inventory([previous, passage]).has, names))
    return has_another_name or not _SPECIFIC.search(passage.sentence.text)


def _is_a_rival(claim: Claim, other: Passage) -> bool:
    """Whether another source line could be a competing version of the claim.

    It must have all of the claim's terms, or lack only one detail, or one term but not the first.
    """
    ours, theirs = terms(claim.text), terms(other.sentence.text)
    if claim.form == "headline" or other.sentence.text == other.sentence.heading:
        return False
    if not (missing := ours - theirs):
        return True
    details = [d for d in find_details(claim) if d.kind != "quotation" and missing & terms(d.text)]
    if phrases := as_phrases(claim, details):
        has_another = any(given.kind == details[0].kind for given in passage_details(other))
        is_another = has_another and not Inventory([other]).has(details[0])
        return is_another and missing <= terms(phrases[0]) and missing != ours
    subject = next(filter(None, map(term, TERM.findall(claim.text))))
    is_alike = len(ours) > 2 or len(ours) == len(theirs)
    return len(missing) == 1 and subject not in missing and is_alike


def _disagreement(claim: Claim, passage: Passage, rival: Passage) -> Difference | None:
    """Return an objection because two source lines compete, or None if it is clear which counts.

    It is clear if the rival is struck or hidden, or if the article's heading picks out `passage`.
    """
    heading = passage.sentence.heading
    is_told_apart = heading not in ("", rival.sentence.heading)
    if is_told_apart and _words(heading) == _words(claim.heading):
        return None
    if rival.sentence.label in ("struck", "hidden"):
        return None
    why = f"A source has this, but {rival.evidence.source} has “{rival.sentence.text}”"
    shapes = (_shape(line.sentence.text) for line in (passage, rival))
    if len(set(shapes)) > 1:
        return Difference(_NEEDS_CONTEXT, why, rival)
    return Difference(_DISAGREE, why, rival, cause="sources_disagree")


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
        self.notices = [p for p in index.passages if _NOTICE.search(p.sentence.text)]
        self.headings = {
            (p.document, _words(p.sentence.heading))
            for p in index.passages
            if p.sentence.heading not in ("", p.sentence.text)
        }
        self.titles = {document: _titles(document) for document in index.documents}
        self._tables: dict[Words, list[Passage]] = {}
        for passage in index.passages:
            if passage.sentence.in_table:
                self._tables.setdefault(_row_key(passage.sentence.headers), []).append(passage)
            else:
                self.sentences.setdefault(_words(passage.sentence.text), []).append(passage)
        self.columns = {header for headers in self._tables for header in headers}
        self.rows = lru_cache(maxsize=None)(self._rows)

    def _rows(self, headers: Words) -> tuple[dict[Words, list[tuple[Passage, Words]]], ...]:
        """Index the source rows that have these columns: once by all cells, and once by labels.

        Only the cells in these columns are kept.
        """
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


def _titles(document: Document) -> dict[str, bool]:
    """Map each heading that covers the whole source to whether it is an ordinary title.

    An ordinary title names the document's kind or subject. Any other, such as "April Fools", may
    change what a sentence means.
    """
    body = [s for s in document.sentences if s.text != s.heading]
    common = set.intersection(*map(set, {s.outline for s in body if s.outline} or [()]))
    subjects = frozenset().union(*(terms(sentence.text) for sentence in body))
    return {title: bool(_KIND.search(title) or terms(title) & subjects) for title in common}


@lru_cache(maxsize=1024)
def _words(text: str) -> Words:
    """Return what must be the same in a copy: all but spacing, quote styles and a final stop.

    Capitals count, as in "mW" and "MW", except for a sentence's first. 6,188 is 6188.
    """
    text = straighten(without_markup(text)).translate(_DASHES).removesuffix(".").replace('"', "'")
    text = text if text[1:2].isupper() else text[:1].lower() + text[1:]
    return tuple(_TOKEN.findall(_THOUSANDS.sub("", text)))


def _shape(text: str) -> Words:
    """Return a sentence's words with every number blanked out."""
    return tuple("" if word[0].isdigit() else word for word in _words(text))


def _row_key(cells: tuple[str, ...]) -> Words:
    return tuple(" ".join(_words(cell)) for cell in cells)


def _row_labels(cells: Words) -> Words:
    """Return a row with its amounts blanked out, which leaves what says which row it is."""
    return tuple("" if at and is_amount(cell) else cell for at, cell in enumerate(cells))


def _is_old(source: Document, claim: Claim) -> bool:
    """Whether a source's date, or one in its title or name, is well before the article's."""
    today = _last_day(claim.date) or date.today()
    name = re.sub(r"\A\w+://[^/]*|_", " ", source.name)
    days = map(_last_day, (source.date or "", source.title, name))
    return any(day and today - day > _FRESH for day in days)


def _last_day(text: str) -> date | None:
    """Return the last day that a text's dates could mean."""
    year, month, day = year_month_day(max((found.high for found in find_dates(text)), default=0))
    return date(year, month, 1) + timedelta(days=day - 1) if year else None
