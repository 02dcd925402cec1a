"""An article's citations, and the listed source that each one points at."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple
from urllib.parse import unquote

from copydesk.article import OBJECT, Block, Draft, Span, Spans
from copydesk.article.draft import LINE_END
from copydesk.evidence.sources import is_file_name, is_url, listed
from copydesk.gates.judge.house.outline import sections_of

_LIST_HEADINGS = ("Sources", "References", "Bibliography", "Works cited")
_MARK = re.compile(r"\[(?:\^(?P<note>[^\[\]\s]+)|(?P<numbers>\d{1,3}(?: ?[,–-] ?\d{1,3})*))\]")
_NOTE = re.compile(
    r"(?<![^\r\n]) {0,3}\[\^([^\[\]\s]+)\]:[^\r\n]*(?:(?:\r\n?|\n)[ \t]+\S[^\r\n]*)*"
)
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
            for section in sections_of(draft)
            if any(section.is_named(name) for name in _LIST_HEADINGS)
        ]
        self._notes = {
            note[1].casefold(): Span(*note.span()) for note in _NOTE.finditer(draft.text)
        }
        self.apparatus = Spans([*(section.body for section in self._lists), *self._notes.values()])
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
                    entries[number or len(entries) + 1] = self._source_in(entry)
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

    def _source_in(self, entry: Span) -> str:
        """What an entry or a footnote stands for: a listed source, its link, or its words."""
        text = self._draft.text[entry.start : entry.end]
        words = _key(text.partition("]:")[2] if text.lstrip().startswith("[^") else text)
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
        for mark in _MARK.finditer(draft.text, draft.front_matter.end):
            if links.overlaps(*mark.span()) or not _stands_in_prose(draft, Span(*mark.span())):
                continue
            if mark["note"]:
                note = self._notes.get(mark["note"].casefold())
                yield Citation(*mark.span(), self._source_in(note) if note else None)
            else:
                for number in _numbers(mark["numbers"]):
                    yield Citation(*mark.span(), numbered.get(number))


def _stands_in_prose(draft: Draft, mark: Span) -> bool:
    """A footnote mark is no part of the prose, but it follows some on its line. Code does not."""
    start, end = draft.prose.from_source(*mark)
    if start < end:
        return OBJECT not in draft.prose.text[start:end]
    before = len(draft.prose.text[:start].rstrip("\n"))
    if not before:
        return False
    gap = draft.text[draft.prose.to_source(before - 1, before).end : mark.start]
    return not LINE_END.search(gap) and "<!--" not in gap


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
