"""House checks on citations: how many there are, what they point at, and which figures lack one."""

import math
import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple
from urllib.parse import unquote

from copydesk.article import WORD, Block, Draft, Span, Spans
from copydesk.article.formats.layout import Aside
from copydesk.article.quotes import is_prose
from copydesk.core.text import count
from copydesk.evidence.sources import is_file_name, is_url, listed
from copydesk.gates.judge.house.check import HouseCheck, for_a_person
from copydesk.gates.judge.house.figures import figures_in
from copydesk.gates.judge.house.shape import find_sections
from copydesk.policy.checks import ChecksPolicy

_LIST_HEADINGS = ("Sources", "References", "Bibliography", "Works cited")
_NUMBERS = re.compile(r"\[(\d{1,3}(?: ?[,–-] ?\d{1,3})*)\]")
_OWN_NUMBER = re.compile(r"\[(\d{1,3})\] (?=\S)")
_TRACKING = re.compile(r"(?<=[?&])(?:utm_\w+|fbclid|gclid)=[^&]*&?")


class Citation(NamedTuple):
    """A link, a footnote mark or a number in brackets, at source offsets."""

    start: int
    end: int
    source: str | None
    """What it points at; None if it leads nowhere."""
    is_link: bool = False


class Citations:
    """What a draft cites and lists. A source goes by a key that its other spellings share."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._lists = [
            section
            for section in find_sections(draft)
            if any(section.is_named(name) for name in _LIST_HEADINGS)
        ]
        self._notes = draft.layout.footnotes
        notes = (note[:2] for note in self._notes.values())
        self.apparatus = Spans([*(section.body for section in self._lists), *notes])
        """The list of sources and the footnotes, at source offsets. Neither cites anything."""

    @cached_property
    def listed(self) -> set[str]:
        """The sources in the front matter and under a heading; failing both, the footnotes."""
        entries = {*self._in_front_matter, *self._in_text.values()}
        return entries or {self._source_in(note) for note in self._notes.values()}

    @cached_property
    def found(self) -> list[Citation]:
        """Every citation in the body."""
        citations = (*self._links(), *self._marks())
        return [c for c in citations if not self.apparatus.overlaps(c.start, c.end)]

    @cached_property
    def _in_front_matter(self) -> list[str]:
        return [_key(entry) for entry in listed(self._draft)]

    @cached_property
    def _in_text(self) -> dict[int, str]:
        """The entries under a heading, by their own numbers or else in order."""
        entries: dict[int, str] = {}
        for section in self._lists:
            blocks = [block for block in section.blocks if block.kind != "footnote"]
            for block in [block for block in blocks if block.kind == "item"] or blocks:
                for number, entry in self._entries(block):
                    text = self._draft.text[entry.start : entry.end]
                    entries[number or len(entries) + 1] = self._source_in(Aside(*entry, text))
        return entries

    def _entries(self, block: Block) -> Iterator[tuple[int | None, Span]]:
        """One entry, or several where lines that start `[1]`, `[2]` run together as a paragraph."""
        prose = self._draft.prose
        text = prose.text[block.start : block.end]
        numbers = list(_OWN_NUMBER.finditer(text)) if _OWN_NUMBER.match(text) else []
        if not numbers:
            yield None, prose.to_source(block.start, block.end)
        for number, following in zip(numbers, [*numbers[1:], None], strict=False):
            end = block.start + following.start() if following else block.end
            yield int(number[1]), prose.to_source(block.start + number.end(), end)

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
        numbered = self._in_text or dict(enumerate(self._in_front_matter, start=1))
        for start, end, label in draft.layout.references:
            if label:
                note = self._notes.get(label.casefold())
                yield Citation(start, end, self._source_in(note) if note else None)
        for mark in _NUMBERS.finditer(draft.text, draft.front_matter.end):
            if not links.overlaps(*mark.span()) and _is_read(draft, Span(*mark.span())):
                yield from (Citation(*mark.span(), numbered.get(n)) for n in _numbers(mark[1]))


def _is_read(draft: Draft, mark: Span) -> bool:
    """Whether a reader sees the mark as one: not so in code or a comment."""
    is_reference = any(mark == reference[:2] for reference in draft.layout.references)
    return is_reference or is_prose(draft, mark)


def _numbers(text: str) -> Iterator[int]:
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


_PER_WORDS = 120
_NO_WORDS = re.compile(r"(?:\[[\d, –-]+\]|\W)*")
_WHERE_TO_LIST = "under `sources:` in the front matter, or under a Sources heading"


def checks(draft: Draft, settings: ChecksPolicy) -> Iterator[HouseCheck]:
    """Run the checks for citation rate, uncited figures and number of sources."""
    rate, fewest = settings.citations_per_120_words, settings.min_sources
    if rate is None and fewest is None and not settings.cite_figures:
        return
    citations = Citations(draft)
    if rate is not None:
        yield _rate(draft, citations, rate)
    if settings.cite_figures:
        yield _figures(draft, citations)
    if fewest is not None:
        yield _sources(citations, fewest)


def _rate(draft: Draft, citations: Citations, target: float) -> HouseCheck:
    stray = [c for c in citations.found if c.source not in citations.listed]
    findings = [
        for_a_person(
            "unlisted-citation",
            "This citation points at no listed source.",
            f"Correct it, or list its source {_WHERE_TO_LIST}.",
            **draft.place(*span),
        )
        for span in dict.fromkeys(Span(c.start, c.end) for c in stray)
    ]
    sound = len(citations.found) - len(stray)
    words = sum(len(WORD.findall(draft.prose.text, *s)) for s in _body(draft, citations)) or 1
    if sound < (needed := math.ceil(round(target * words / _PER_WORDS, 6))):
        why = f"The article cites too seldom: the house asks for {target:g} in {_PER_WORDS} words."
        fix = (
            f"It has {count(sound, 'citation')} of listed sources in {count(words, 'word')}."
            f" Add {needed - sound}, as links, footnotes or marks such as [1]."
        )
        findings.append(for_a_person("too-few-citations", why, fix))
    return HouseCheck(
        "citations_per_120_words", round(sound * _PER_WORDS / words, 2), target, findings
    )


def _figures(draft: Draft, citations: Citations) -> HouseCheck:
    prose = draft.prose
    cited = Spans(span for c in citations.found if c.source for span in _vouched_for(draft, c))
    findings = []
    for sentence in _body(draft, citations):
        if cited.overlaps(*sentence):
            continue
        # A figure in quoted speech has its source: the speaker.
        figures = (f for f in figures_in(prose.text, *sentence) if not draft.speech.overlaps(*f))
        if figure := next(figures, None):
            findings.append(
                for_a_person(
                    "uncited-figure",
                    f"The figure “{prose.text[figure.start : figure.end]}” has no citation.",
                    "Cite its source in the same sentence, or cut the figure.",
                    **draft.place(*prose.to_source(*figure)),
                )
            )
    return HouseCheck("cite_figures", len(findings), 0, findings)


def _sources(citations: Citations, fewest: int) -> HouseCheck:
    distinct = len(citations.listed | {c.source for c in citations.found if c.is_link})
    why = f"The article has too few distinct sources: the house asks for {fewest}."
    few = for_a_person("too-few-sources", why, f"It has {distinct}. List each {_WHERE_TO_LIST}.")
    return HouseCheck("min_sources", distinct, fewest, [few] if distinct < fewest else [])


def _body(draft: Draft, citations: Citations) -> Iterator[Span]:
    """The sentences outside headings, footnotes and the list of sources."""
    prose = draft.prose
    for sentence in prose.sentences:
        in_apparatus = citations.apparatus.overlaps(*prose.to_source(*sentence))
        if not in_apparatus and prose.block_at(sentence.start).kind not in (
            "heading",
            "footnote",
            "caption",
        ):
            yield sentence


@lru_cache(maxsize=4)
def _rows(draft: Draft) -> Spans:
    parts = draft.format.parts(draft.text, draft.front_matter.end, draft.layout)
    return Spans((part.start, part.end) for part in parts if part.kind in ("row", "table_head"))


def _vouched_for(draft: Draft, citation: Citation) -> list[Span]:
    """The prose that a citation covers: its sentence, or in a table its row."""
    prose = draft.prose
    start, end = prose.from_source(citation.start, citation.end)
    if start == end:  # a footnote mark is not prose, so it goes with the character before it
        start, end = start - 1 - (prose.text[start - 1] == "\n"), start
    if prose.block_at(start).kind == "cell":
        rows = _rows(draft).overlapping(citation.start, citation.end)
        return [prose.from_source(*row) for row in rows]
    block = prose.block_at(start)
    *earlier, own = prose.sentences_over(block.start, start + 1) or [Span(start, end)]
    opens = _NO_WORDS.fullmatch(prose.text, own.start, start)
    alone = opens and _NO_WORDS.fullmatch(prose.text, min(end, own.end), own.end)
    # After a full stop, a mark or a link that stands alone belongs to the sentence before.
    return earlier[-1:] if earlier and (alone or (opens and not citation.is_link)) else [own]
