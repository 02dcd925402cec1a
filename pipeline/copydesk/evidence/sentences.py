"""Split a source's text into sentences and table rows, each with the context around it.

Nothing here interprets that context. It is kept so that a reader can be shown it.
"""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from statistics import median
from typing import Literal, NamedTuple, cast

from copydesk.core.spans import Span, Spans
from copydesk.english.lexicon import FILLER
from copydesk.english.sentences import split_sentences

Label = Literal["quoted", "struck", "hidden"]
_Kind = Literal["paragraph", "heading", "item", "row"]
_QUOTED: Label = "quoted"

_LINK_TARGET = r"(?<=\])(?:\([^()\s]*\)|\[[\w -]*\])"
_WORD_END = r"(?<=[a-z]{4})(?<!met[er][er]s)(?<!miles)(?<!feet)"
_NOTE_NUMBER = rf"(?:(?<=[%.,])|{_WORD_END})[⁰¹²³⁴-⁹]+"  # but not in "km²" or "10⁶"
_EMPHASIS = r"[`\[\]]|(?<!\d)\*|\*(?!\d)|(?<!\w)_+|_+(?!\w)"
MARKUP = re.compile(rf"\[\^?\d+\]|{_LINK_TARGET}|{_NOTE_NUMBER}|{_EMPHASIS}")
"""Emphasis, link targets and footnote marks."""

LIST_NUMBER = re.compile(r"\d{1,2}\.")
_MARKED = re.compile(r"\[(?P<label>struck|hidden): (?P<words>[^\[\]]*)\]")
_LINE_START = re.compile(
    r"[ \t>]*(?:(?P<heading>#{1,6} )|(?P<item>[-*+•] |\d{1,2}[.)] )|(?=(?P<row>\|)))?"
)
_BETWEEN_CELLS = re.compile(r"(?<!\\)\||\t")
_PASTED_ROW = re.compile(r"\S *\t| \| ")
_TABLE_RULE = re.compile(r"[|: ]*-[|: -]*")
_NUMBER = re.compile(r"\W*(?!(?:19|20)\d\d\b)\d")
"""A number other than a year. A row with one is not a table's header."""
_UNDERLINE = re.compile(r"[=~_*-][=~_* -]+")
_INTRODUCES = re.compile(
    r"(?::|\b(?:that|if|whether))\Z|\b(?:the following|as follows)\b(?! (?:day|week|month|year))"
    r"|\AHere(?: is| are|['’]s)\b|\bbelow\.\Z"
)
_SPEAKER = re.compile(r"(?:[A-Z]|\[[\d:]+\] )[\w .]{0,30}: ")
_EARLIER_MESSAGE = re.compile(
    r"(?im)^[-_ ]*(?:original|begin forwarded|forwarded) message\b|\nfrom: .*\nsent: "
)
_CODE = re.compile(r"(?ms)^```.*?(?:^```|\Z)")
_NO_ABBREVIATION = re.compile(r"(?:\b(?:May|no|etc|art|ill)|\d ?(?:m|min|sec))\. (?=[A-Z][a-z])")
"""Ends of sentences that the splitter takes for abbreviations."""
_QUOTATION = re.compile(r'“[^“”]*”?|(?<!\w)"(?=\S)[^"]*"?')
_ENDS_A_SENTENCE = re.compile(r"[.!?:][\"”’')]*\Z")
_OPEN_QUOTATION = re.compile(r'(?:“|(?<!\S)"(?=\w))[^"“”]*\Z')
_SCALE_WORD = re.compile(r"(?:thousand|[mb]illion|trillion|per ?cent)\b")
_WRAPPED_LINE = re.compile(r"(?m)^(.{20,}[a-z,]) *\n *[a-z]")
_WRAPPED_WIDTH = 55
_LABEL_WORDS, _HEADING_WORDS, _TITLE_WORDS = 3, 8, 16
_UNMARKED_HEADING = 7
"""The level of a heading in plain text, which is below any marked one."""
_PIECE = re.compile(r"\S.{0,1200}(?!\S)|\S+", re.DOTALL)
"""Text without full stops is cut into pieces no longer than a long sentence."""


class Sentence(NamedTuple):
    """A sentence, heading, list item or table row of a source."""

    span: Span
    text: str
    """Its words on one line, without markup. In a row, each cell follows its column's header."""
    heading: str = ""
    lead_in: str = ""
    """The line that introduces its list, table or quoted reply, or its speaker's label."""
    label: Label | None = None
    """Set if it is not the source's own running text."""
    in_speech: bool = False
    """Whether it starts or ends inside quotation marks that run on into another sentence."""
    headers: tuple[str, ...] = ()
    cells: tuple[str, ...] = ()
    outline: tuple[str, ...] = ()
    """Every heading that it stands under, the outermost first."""
    paragraph: int = -1
    """The offset at which its paragraph, list item or row starts."""

    @property
    def in_table(self) -> bool:
        """Whether it is a table's row."""
        return bool(self.cells)


class _Block(NamedTuple):
    span: Span
    kind: _Kind
    quoted: bool
    after_gap: bool
    depth: int
    """A heading's level, or how far a list item is indented."""


def marked(label: Label, text: str) -> str:
    """Wrap text that a source strikes or hides, as in `[struck: £3m]`. Line breaks are kept."""
    words = text.translate(str.maketrans("[]|", "()/"))
    return f"[{label}: {words}]" if words.strip() else text


def without_markup(text: str) -> str:
    """Return a source's words on one line, without emphasis, link targets or footnote marks."""
    return " ".join(MARKUP.sub("", re.sub(r"\n[ \t]*>", " ", text)).split())


def split_source(text: str) -> list[Sentence]:
    """Return every sentence and row in order. Struck or hidden text forms separate sentences."""
    standing = _MARKED.sub(lambda match: re.sub(r"[^\n\f]", " ", match[0]), text)
    asides = [
        Sentence(span, without_markup(text[slice(*span)]), label=cast(Label, match["label"]))
        for match in _MARKED.finditer(text)
        for span in _split(match["words"], match.start("words"))
    ]
    found = (sentence for sentence in (*_standing_sentences(standing), *asides) if sentence.text)
    return sorted(found, key=lambda sentence: sentence.span)


def _standing_sentences(text: str) -> Iterator[Sentence]:
    """Yield each heading, sentence and row, with the headings, lead-in and headers above it."""
    blocks = _blocks(text)
    headings: dict[int, str] = {}
    items: dict[int, str] = {}
    lead_in = last = ""
    headers: tuple[str, ...] = ()
    was_inset = is_open_ended = False
    after_title = True
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        written = text[block.span.start : block.span.end]
        is_inset = block.kind in ("item", "row") or block.quoted
        opens_inset = is_inset and not (was_inset or after_title or _SPEAKER.match(last))
        goes_on_quoting = _OPEN_QUOTATION.search(last) and written[:1] not in '"“'
        if _INTRODUCES.search(last) or opens_inset or goes_on_quoting:
            # Nothing but a heading shows where the paragraphs that a line introduces end.
            lead_in, is_open_ended = last, block.after_gap and not is_inset
        elif not (is_inset or is_open_ended) and (block.after_gap or was_inset):
            lead_in = ""
        was_inset, label = is_inset, _QUOTED if block.quoted else None
        is_unmarked = not lead_in and _is_unmarked_heading(block, following, text)
        after_title = block.kind == "heading" or is_unmarked
        if after_title:
            level = block.depth if block.kind == "heading" else _UNMARKED_HEADING
            last, lead_in = without_markup(written), ""
            headings = {n: words for n, words in headings.items() if n < level} | {level: last}
            yield Sentence(block.span, last, last, label=label, outline=tuple(headings.values()))
            continue
        items = {n: words for n, words in items.items() if block.kind == "item" and n < block.depth}
        parent, outline = [lead_in, *items.values()][-1], tuple(headings.values())
        context = Sentence(block.span, "", "".join(outline[-1:]), parent, label)
        context = context._replace(outline=outline, paragraph=block.span.start)
        if block.kind == "item":
            items[block.depth] = without_markup(written)
        if block.kind != "row":
            headers = ()
            for sentence in _in_paragraph(written, context):
                last = sentence.text
                yield sentence
        elif not _TABLE_RULE.fullmatch(written):
            cells, last = _cells(written), ""
            is_over_a_rule = following and _TABLE_RULE.fullmatch(text[slice(*following.span)])
            if is_over_a_rule:
                headers = cells
            elif len(cells) != len(headers):
                headers = ("",) * len(cells) if any(map(_NUMBER.match, cells)) else cells
            if cells != headers and any(cells):
                pairs = (f"{h}: {c}" if h else c for h, c in zip(headers, cells, strict=True) if c)
                yield context._replace(text="; ".join(pairs), headers=headers, cells=cells)


def _is_unmarked_heading(block: _Block, following: _Block | None, text: str) -> bool:
    """Whether it is a short line with no stop, which stands alone or directly over a sentence."""
    words = without_markup(text[slice(*block.span)])
    is_a_field = block.span.start > 0 and _SPEAKER.match(words)  # "Embargo: 10am"
    if block.kind != "paragraph" or not following or is_a_field or _ENDS_A_SENTENCE.search(words):
        return False
    if block.after_gap and following.after_gap:
        return len(words.split()) <= (_HEADING_WORDS if block.span.start else _TITLE_WORDS)
    is_over_a_sentence = _ENDS_A_SENTENCE.search(text, *following.span) and not following.after_gap
    return bool(is_over_a_sentence) and (len(words.split()) <= _LABEL_WORDS or words.isupper())


def _in_paragraph(written: str, context: Sentence) -> Iterator[Sentence]:
    offset = context.span.start
    speech = Spans(match.span() for match in _QUOTATION.finditer(written))
    speaker, lead_in = _SPEAKER.match(written), context.lead_in
    for span in _split(written, offset):
        start, end = span.start - offset, span.end - offset
        words = without_markup(written[start:end])
        if not start and end < len(written) and LIST_NUMBER.fullmatch(words):
            continue
        in_speech = speech.covers(start - 1, start + 1) or speech.covers(end - 1, end + 1)
        yield context._replace(span=span, text=words, lead_in=lead_in, in_speech=in_speech)
        if _INTRODUCES.search(words):
            lead_in = words
        elif speaker and not start:
            lead_in = speaker[0].strip()


def _cells(row: str) -> tuple[str, ...]:
    cells = _BETWEEN_CELLS.split(row.removeprefix("|").removesuffix("|"))
    return tuple(without_markup(cell) for cell in cells)


def _blocks(text: str) -> list[_Block]:
    """Group lines into paragraphs, headings, list items and rows."""
    blocks: list[_Block] = []
    previous, width, pasted = "", _wrapped_width(text), _pasted_rows(text)
    earlier_message = _EARLIER_MESSAGE.search(text)
    code = Spans(match.span() for match in _CODE.finditer(text))
    after_gap = True
    for line in re.finditer(r"[^\n\f]*[\n\f]?", text):
        opening = _LINE_START.match(line[0])
        assert opening  # every part of the pattern is optional
        words = line[0][opening.end() :].rstrip()
        if _UNDERLINE.fullmatch(words):
            is_alone = blocks and blocks[-1].after_gap and text[slice(*blocks[-1].span)] == previous
            if is_alone and blocks[-1].kind == "paragraph" and ": " not in previous:
                blocks[-1] = blocks[-1]._replace(kind="heading", depth=1 + ("-" in words))
            words = ""
        if not words:
            previous, after_gap = "", True
            continue
        start = line.start() + opening.end()
        kind = cast(_Kind, opening.lastgroup or "paragraph")
        if line.start() in pasted and kind == "paragraph":
            kind, start, words = "row", line.start(), line[0].rstrip("\n\f ")
        quoted = ">" in opening[0] and not re.match(r"\s*>\d", line[0])
        start -= ">" in opening[0] and not quoted  # ">400 pupils"
        quoted = quoted or bool(earlier_message and start > earlier_message.start())
        quoted = quoted or code.covers(*line.span())
        end = line.start() + len(line[0].rstrip("\n\f ") if kind == "row" else line[0].rstrip())
        last = blocks[-1] if blocks and blocks[-1].kind in ("paragraph", "item") else None
        if last and not previous:
            # A sentence carries on over a page break, whatever space is left round it.
            tail = text[max(last.span.start, last.span.end - 200) : last.span.end]
            in_speech = words[0].islower() and _OPEN_QUOTATION.search(tail)
            is_cut = "\f" in text[last.span.end : start] or _SCALE_WORD.match(words) or in_speech
            if is_cut and not _ENDS_A_SENTENCE.search(tail):
                previous = tail.rpartition("\n")[2]
        may_go_on = kind == "paragraph" and _runs_on(previous, words, width)
        if last and may_go_on and last.quoted >= quoted:
            blocks[-1] = last._replace(span=Span(last.span.start, end))
        else:
            depth = opening[0].count("#") or len(line[0]) - len(line[0].lstrip())
            blocks.append(_Block(Span(start, end), kind, quoted, after_gap, depth))
        previous, after_gap = words, False
    return blocks


def _pasted_rows(text: str) -> set[int]:
    """Return the offsets of lines in a run with tabs or bars between the same number of cells."""

    def width(line: re.Match[str]) -> int:
        is_row = _PASTED_ROW.search(line[0]) or ("|" in line[0] and _TABLE_RULE.fullmatch(line[0]))
        return len(_BETWEEN_CELLS.split(line[0])) if is_row else 0

    runs = (list(run) for cells, run in groupby(re.finditer(r"(?m)^.*", text), width) if cells)
    return {line.start() for run in runs if len(run) > 1 for line in run}


def _wrapped_width(text: str) -> float:
    """Return how long a line must be to have been wrapped. A PDF's columns can be narrow."""
    widths = [len(line) for line in _WRAPPED_LINE.findall(text)]
    return min(_WRAPPED_WIDTH, 0.8 * median(widths)) if len(widths) > 1 else _WRAPPED_WIDTH


def _runs_on(previous: str, line: str, width: float) -> bool:
    """Tell a hard wrap from notes that put one fact on each line."""
    if not previous or _SPEAKER.match(line):
        return False
    if _OPEN_QUOTATION.search(previous):
        return True
    first, last = line.partition(" ")[0], previous.rpartition(" ")[2]
    if first.istitle() and first.lower() in FILLER and not last.endswith(","):
        return False
    if line[0].islower() or last in FILLER or last.endswith(","):
        return True
    is_long = len(previous) >= width and not last.endswith(":")
    is_prose = _ENDS_A_SENTENCE.search(line) or ". " in line or ". " in previous
    return is_long or (last[-1].islower() and bool(is_prose or not line[0].isupper()))


def each_sentence(text: str) -> Iterator[Span]:
    """Yield a paragraph's sentences, also those that stand together inside one quotation."""
    for start, end in split_sentences(text):
        stops = _NO_ABBREVIATION.finditer(text, start, end)
        gaps = {(stop.end() - 1, stop.end()) for stop in stops}
        for speech in _QUOTATION.finditer(text, start, end):
            at, inside = speech.start() + 1, split_sentences(speech[0][1:].rstrip('"”'))
            gaps |= {(at + before.end, at + after.start) for before, after in pairwise(inside)}
        edges = [start, *(edge for gap in sorted(gaps) for edge in gap), end]
        yield from map(Span, edges[::2], edges[1::2])


def _split(block: str, offset: int) -> Iterator[Span]:
    for sentence in each_sentence(block):
        for piece in _PIECE.finditer(block, *sentence):
            yield Span(offset + piece.start(), offset + piece.end())
