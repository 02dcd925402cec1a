"""Read a draft's sections, citations and figures, for the house checks."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple
from urllib.parse import unquote

from copydesk.article import WORD, Block, Draft, Span, Spans
from copydesk.article.formats.layout import Aside
from copydesk.article.quotes import is_prose
from copydesk.english.figures import CLOCK, DATE, LABEL, ORDINAL, Figure
from copydesk.english.lists import word_list
from copydesk.english.quotes import Folded
from copydesk.evidence.sources import is_file_name, is_url, listed

_NUMBERING = re.compile(r"\A\W*(?:\d+(?:\.\d+)*[.):]?|[IVX]+[.)]|[A-Z][.)]) ")
_SUBTITLE = re.compile(r"[:(–—]| - ")
_LIST_HEADINGS = ("Sources", "References", "Bibliography", "Works cited")
_NUMBERS = re.compile(r"\[(\d{1,3}(?: ?[,–-] ?\d{1,3})*)\]")
_ENTRY = re.compile(r"\[(\d{1,3})\] (\S.*?)(?=\[\d{1,3}\] \S|\Z)")
_TRACKING = re.compile(r"(?<=[?&])(?:utm_\w+|fbclid|gclid)=[^&]*&?")
_SHARES = ("percent", "points")
_WITH_UNKNOWN_UNIT = re.compile(r"(?<![\w.,])\d[\d.,]*(?!(?:s|st|nd|rd|th)\b)[A-Z]*[a-z]+\b")
_NO_WORDS = re.compile(r"(?:\[[\d, –-]+\]|\W)*")


class HeadedSection(NamedTuple):
    """A heading, and what follows it up to the next heading of its level or above."""

    title: str
    body: Span
    """At source offsets."""
    blocks: list[Block]
    """The body's prose, without its subheadings."""

    def is_named(self, name: str) -> bool:
        """Whether the title is this name, give or take a number before it or a subtitle after."""
        bare = _NUMBERING.sub("", self.title)
        return _words(name) in map(_words, (self.title, bare, _SUBTITLE.split(bare)[0]))


def find_sections(draft: Draft) -> Iterator[HeadedSection]:
    """Every section, in order."""
    prose = draft.prose
    levels = [0 if block.quoted else block.level for block in prose.body]
    for at, (block, level) in enumerate(zip(prose.body, levels, strict=True)):
        if not level:
            continue
        after = range(at + 1, len(levels))
        stop = next((n for n in after if 0 < levels[n] <= level), len(levels))
        heading = prose.to_source(block.start, block.end)
        end = prose.to_source(*prose.body[stop][:2]).start if stop in after else len(draft.text)
        blocks = [prose.body[n] for n in range(at + 1, stop) if not levels[n]]
        title = prose.text[block.start : block.end]
        yield HeadedSection(title, Span(heading.end, end), blocks)


def _words(title: str) -> list[str]:
    return WORD.findall(Folded(title, loose=True).text.casefold())


class Citation(NamedTuple):
    """A link, a footnote mark or a number in brackets, at source offsets."""

    start: int
    end: int
    source: str | None
    """What it points at; None if it leads nowhere."""
    is_link: bool = False


class Citations:
    """What a draft cites and lists. A source goes by a key that its other spellings share."""

    def __init__(self, draft: Draft, sections: list[HeadedSection]) -> None:
        self._draft = draft
        lists = [s for s in sections if any(map(s.is_named, _LIST_HEADINGS))]
        notes = draft.layout.footnotes.values()
        self._in_front_matter = [_key(entry) for entry in listed(draft)]
        self._in_text = self._listed_under(lists)
        entries = {*self._in_front_matter, *self._in_text.values()}
        self.listed = entries or set(map(self._source_in, notes))
        """The sources in the front matter and under a heading; failing both, the footnotes."""
        self._apparatus = Spans([*(s.body for s in lists), *(note[:2] for note in notes)])
        """The list of sources and the footnotes, at source offsets. Neither cites anything."""
        cited = (*self._links(), *self._marks())
        self.found = [c for c in cited if not self._apparatus.overlaps(c.start, c.end)]
        """Every citation in the body."""

    @cached_property
    def sentences(self) -> list[Span]:
        """The sentences outside headings, captions, footnotes and the list of sources."""
        prose = self._draft.prose
        return [
            sentence
            for sentence in prose.sentences
            if prose.block_at(sentence.start).kind not in ("heading", "footnote", "caption")
            and not self._apparatus.overlaps(*prose.to_source(*sentence))
        ]

    def covered_by(self, citation: Citation) -> list[Span]:
        """The prose that a citation covers: its sentence, or in a table its row."""
        prose = self._draft.prose
        start, end = prose.from_source(citation.start, citation.end)
        if start == end:  # a footnote mark is not prose, so it goes with the character before it
            start, end = start - 1 - (prose.text[start - 1] == "\n"), start
        if prose.block_at(start).kind == "cell":
            rows = self._rows.overlapping(citation.start, citation.end)
            return [prose.from_source(*row) for row in rows]
        block = prose.block_at(start)
        *earlier, own = prose.sentences_over(block.start, start + 1) or [Span(start, end)]
        opens = _NO_WORDS.fullmatch(prose.text, own.start, start)
        alone = opens and _NO_WORDS.fullmatch(prose.text, min(end, own.end), own.end)
        # After a full stop, a mark or a link that stands alone belongs to the sentence before.
        return earlier[-1:] if earlier and (alone or (opens and not citation.is_link)) else [own]

    @cached_property
    def _rows(self) -> Spans:
        parts = self._draft.parts
        return Spans((part.start, part.end) for part in parts if part.kind in ("row", "table_head"))

    def _listed_under(self, sections: list[HeadedSection]) -> dict[int, str]:
        """The entries in these sections, by their own numbers or else in order."""
        entries: dict[int, str] = {}
        for section in sections:
            blocks = [block for block in section.blocks if block.kind != "footnote"]
            for block in [block for block in blocks if block.kind == "item"] or blocks:
                for number, entry in self._entries(block):
                    text = self._draft.text[entry.start : entry.end]
                    entries[number or len(entries) + 1] = self._source_in(Aside(*entry, text))
        return entries

    def _entries(self, block: Block) -> list[tuple[int, Span]]:
        """One entry, or several where lines that start `[1]`, `[2]` run together as a paragraph."""
        prose = self._draft.prose
        if not _ENTRY.match(prose.text, block.start, block.end):
            return [(0, prose.to_source(block.start, block.end))]
        entries = _ENTRY.finditer(prose.text, block.start, block.end)
        return [(int(entry[1]), prose.to_source(*entry.span(2))) for entry in entries]

    def _source_in(self, entry: Aside) -> str:
        """What an entry or a footnote stands for: a listed source, its link, or its words."""
        words = _key(entry.text)
        links = self._draft.layout.links
        targets = [_key(k.target) for k in links if k.start < entry.end and entry.start < k.end]
        named = (key for key in self._in_front_matter if key in targets or _names(words, key))
        return next(named, targets[0] if targets else words)

    def _links(self) -> Iterator[Citation]:
        for link in self._draft.layout.links:
            source = _key(link.target)
            # A link within the site is navigation, unless it leads to a listed file.
            if is_url(link.target) or link.target.startswith("www.") or source in self.listed:
                yield Citation(link.start, link.end, source, is_link=True)

    def _marks(self) -> Iterator[Citation]:
        draft = self._draft
        links = Spans((link.start, link.end) for link in draft.layout.links)
        references = {reference[:2] for reference in draft.layout.references}
        numbered = self._in_text or dict(enumerate(self._in_front_matter, start=1))
        for start, end, label in draft.layout.references:
            if label:
                note = draft.layout.footnotes.get(label.casefold())
                yield Citation(start, end, self._source_in(note) if note else None)
        for mark in _NUMBERS.finditer(draft.text, draft.front_matter.end):
            span = Span(*mark.span())
            if not links.overlaps(*span) and (span in references or is_prose(draft, span)):
                yield from (Citation(*span, numbered.get(n)) for n in _numbers(mark[1]))


def _numbers(text: str) -> Iterator[int]:
    """The numbers that a mark such as "1, 3-5" stands for."""
    for part in text.split(","):
        ends = [int(number) for number in re.findall(r"\d+", part)]
        yield from range(min(ends), max(ends) + 1)


def _names(words: str, source: str) -> bool:
    return re.search(rf"(?<![\w/-]){re.escape(source)}(?![\w/-])", words) is not None


def _key(entry: str) -> str:
    """One spelling of a source: no scheme, `www`, fragment, tracking or closing slash."""
    key = " ".join(unquote(entry).casefold().split())
    if is_url(key) or is_file_name(key.partition("#")[0]):
        key = _TRACKING.sub("", key.partition("#")[0]).rstrip("?&")
    return re.sub(r"\A(?:https?://)?(?:www\.)?(?:\./)?", "", key).rstrip("/.")


def figures_in(text: str, start: int, end: int) -> list[Span]:
    """Each amount in this stretch of prose. Dates, times and labels need no source."""
    from copydesk.english.numbers import find_figures  # over 0.1 s to load, and seldom needed

    text = text[start:end]
    figures = find_figures(text)
    labels = Spans(match.span() for match, _ in word_list("figures.not-amounts").find(text))
    read = Spans(figure.span for figure in figures)
    found = [f.amount for f in figures if _is_amount(f, text[f.numeral.start : f.numeral.end])]
    found += [
        Span(*m.span()) for m in _WITH_UNKNOWN_UNIT.finditer(text) if not read.covers(*m.span())
    ]
    return sorted(Span(start + a, start + b) for a, b in found if not labels.overlaps(a, b))


def _is_amount(figure: Figure, numeral: str) -> bool:
    if figure.kind == DATE:
        return numeral.isdigit() and int(numeral) < 1500  # "seats 1200" is seldom a year
    if figure.kind.startswith(LABEL):
        return numeral.isdigit()  # "Yesterday 300 came" looks like a name with a number
    is_small_word = not numeral[0].isdigit() and figure.low <= 10 * figure.factor
    return figure.kind not in (CLOCK, ORDINAL) and (not is_small_word or figure.kind in _SHARES)
