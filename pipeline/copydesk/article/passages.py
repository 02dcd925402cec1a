"""Find the whole sentences that a reviewer retypes, and turn the new words into splices."""

import re
from collections.abc import Iterable

from copydesk.article.draft import LINE_END, Draft
from copydesk.article.edits import Splice, diff, joined
from copydesk.article.formats.html.wordpress import with_alt_text, with_block_attributes
from copydesk.article.quotes import is_prose
from copydesk.article.reading import as_words, in_source, reading_of, shown
from copydesk.core.spans import Span

_MARKERS = re.compile(r"(?:[ \t>]|#+(?= )|(?:[-*+]|\d+[.)])(?=\s)|\[[ xX]\])*")
_LINE_TAIL = re.compile(
    r"[ \t#]*(?:\{[^{}\r\n]*\}[ \t]*)?(?:\r\n?|\n|\Z)(?P<underline>(?:=+|-+)[ \t]*(?:\r\n?|\n|\Z))?"
)
_SHORT = 50
_SHORT_LINE = re.compile(rf"(?<![^\r\n])(?P<words>[^\r\n]{{1,{_SHORT}}})(?:\r\n?|\n)(?=[A-Z\d\"“])")
_BLANK_LINES = re.compile(r"(?:[ \t>]*(?:\r\n?|\n))*")


def passage(draft: Draft, span: Span) -> Span:
    """The whole sentences around a stretch of source, with every link and emphasis left whole.

    A stretch that holds no prose, such as a link's address, is its own passage.
    """
    if not is_prose(draft, span):
        return span
    prose, grown = draft.prose, None
    while grown != span:
        grown = span
        if sentences := prose.sentences_over(*prose.from_source(*span)):
            whole = prose.to_source(sentences[0].start, sentences[-1].end)
            whole = _within_short_lines(draft, whole, span)
            span = whole if reading_of(draft, span.start) else _widened(draft, whole, span)
    return span


def _within_short_lines(draft: Draft, sentences: Span, quote: Span) -> Span:
    """In a .txt file, trim the sentences so that they do not cross the end of a short line.

    Such a line, like a headline, was ended on purpose and not by wrapping.
    """
    start, end = sentences
    if draft.path.suffix.lower() == ".txt":
        earliest = max(0, min(start, quote.start) - _SHORT)  # no line before this can reach them
        for line in _SHORT_LINE.finditer(draft.text, earliest, end):
            if line.end() <= quote.start:
                start = max(start, line.end())
            elif line.end("words") >= quote.end:
                return Span(start, line.end("words"))
    return Span(start, end)


def _widened(draft: Draft, sentences: Span, quote: Span) -> Span:
    """The sentences with the whole quote, any markup that they cut through, and their footnotes."""
    quoted = draft.text[quote.start : quote.end]
    start = min(sentences.start, quote.end - len(quoted.lstrip()))
    end = max(sentences.end, quote.start + len(quoted.rstrip()))
    for pair in draft.layout.pairs:
        crosses = pair.start < start < pair.end <= end or start <= pair.start < end < pair.end
        # In `[label]` the words are also what finds the address, so the brackets must show.
        is_label = pair.start == start - 1 and draft.text[end : pair.end] in ("]", "][]")
        if crosses or is_label:
            start, end = min(start, pair.start), max(end, pair.end)
    for mark in () if draft.container else draft.layout.references:
        if mark.start == end and draft.text[end] == "[":  # a footnote goes with its sentence
            end = mark.end
    return Span(start, end)


def passage_text(draft: Draft, span: Span) -> str:
    """A passage as a person edits it: Markdown as it is written, and HTML or a field as words."""
    return shown(draft, *span) if is_prose(draft, span) else draft.text[span.start : span.end]


def retype(draft: Draft, span: Span, words: str) -> list[Splice]:
    """The splices that make a passage read as a person's words.

    With no words, a space goes too, and so does a bullet, heading or element that is left empty.
    """
    words = words.strip()
    if reading_of(draft, span.start):
        # A picture's tag is shown as source, so it is retyped as source. A block needs its tag.
        is_tag = draft.text.startswith("<", span.start) and not is_prose(draft, span)
        has_blocks = "<!-- wp:" in draft.text
        if has_blocks and words and "<" not in words and draft.text.startswith("<img", span.start):
            words = with_alt_text(draft.text, draft.encoding, span, words)
        as_source = is_tag and (words or not has_blocks)
        change = Splice(*span, words) if as_source else _in_markup(draft, span, words)
        if change.text == draft.text[change.start : change.end]:
            return []
        return with_block_attributes(draft.text, change)
    if not words:
        return [_cut(draft, span)]
    old, new = draft.text[span.start : span.end], LINE_END.sub(draft.newline, words)
    links = (Span(link.start, link.end) for link in draft.layout.links if draft.container)
    return joined(draft.text, diff(old, new, at=span.start, markup=draft.format.markup, keep=links))


def with_neighbours(draft: Draft, span: Span, others: Iterable[Span]) -> Span:
    """Extend `span` over the adjacent spans of `others` in its block, so they are cut together."""
    prose = draft.prose
    runs: list[Span] = []
    for other in sorted({span, *others}):
        start = prose.from_source(*other).start
        if runs and prose.text[prose.from_source(*runs[-1]).end : start] in ("", " "):
            other = Span(runs[-1].start, max(runs.pop().end, other.end))
        runs.append(other)
    return next(run for run in runs if run.start <= span.start and span.end <= run.end)


def accept(draft: Draft, span: Span, suggestion: str) -> list[Splice]:
    """The splices for a finding's suggestion, which is already source text.

    There is a second one where a WordPress block repeats the words in its settings.
    """
    change = Splice(*span, suggestion)
    return with_block_attributes(draft.text, change) if reading_of(draft) else [change]


def _in_markup(draft: Draft, span: Span, words: str) -> Splice:
    text, (start, end) = draft.prose.text, draft.prose.from_source(*span)
    if not (was := text[start:end]).strip():  # an address, say
        return Splice(*span, draft.format.fit("", "", words) or "")
    start, end = end - len(was.lstrip()), start + len(was.rstrip())
    if words:
        return in_source(draft, start, end, as_words(draft, *span, words))
    if text[end] == " ":
        return in_source(draft, start, end + 1, "")
    return in_source(draft, start - (text[start - 1] == " "), end, "")


def _cut(draft: Draft, span: Span) -> Splice:
    text, prose = draft.text, draft.prose
    words = prose.from_source(*span)
    for pair in draft.layout.pairs:  # emphasis or a link with nothing left in it
        if pair.overlaps(span) and prose.from_source(*pair) == words:
            span = Span(min(span.start, pair.start), max(span.end, pair.end))
    start, end = span
    opens, closes = prose.at_block_edges(*words)
    if opens and closes and (lines := _whole_lines(draft, span)):
        return Splice(*lines)
    if not closes:
        gap = re.compile(rf"{draft.format.wrap.pattern}| *").match(text, end)
        if gap and gap[0]:
            return Splice(start, gap.end())
    wrap = re.compile(rf"(?:{draft.format.wrap.pattern})\Z").search(text, max(0, start - 80), start)
    return Splice(start if opens else wrap.start() if wrap else len(text[:start].rstrip(" ")), end)


def _whole_lines(draft: Draft, span: Span) -> Span | None:
    """Return the lines to delete when a cut empties a block, with its marker and blank lines.

    Returns None for a table cell, or if the lines hold anything else.
    """
    text = draft.text
    start = max(text.rfind("\n", 0, span.start), text.rfind("\r", 0, span.start)) + 1
    tail = _LINE_TAIL.match(text, span.end)
    block = draft.prose.block_at(draft.prose.from_source(*span).start)
    if not tail or block.kind == "cell" or not _MARKERS.fullmatch(text, start, span.start):
        return None
    is_underlined = block.kind == "heading" and "#" not in text[start : span.start]
    end = tail.start("underline") if tail["underline"] and not is_underlined else tail.end()
    after = _BLANK_LINES.match(text, end)
    before = re.compile(rf"(?<=[\r\n])(?<!\r(?=\n)){_BLANK_LINES.pattern}\Z").search(
        text, max(0, start - 200), start
    )
    assert after
    if after.end() == len(text) and before:
        return Span(before.start() - (not tail[0]) * len(draft.newline), end)
    # One gap stays, so that the blocks on either side do not run together.
    if before and before[0] and ">" in before[0] and ">" not in after[0]:
        return Span(before.start(), end)
    return Span(
        start, after.end() if not before or before[0] or start == draft.front_matter.end else end
    )
