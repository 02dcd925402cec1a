"""Render the kept version as HTML, block by block. The article's own tags are escaped."""

from collections import deque
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from markupsafe import Markup

from copydesk.article import Draft, Span, Spans
from copydesk.article.draft import LINE_END
from copydesk.article.formats.layout import ELEMENTS, Part
from copydesk.article.reading import shown
from copydesk.core.result import Finding
from copydesk.reports.html.marks import Marks, Note, as_html
from copydesk.reports.html.pages import is_web_address
from copydesk.reports.redline import Piece

_ELEMENTS = {
    "paragraph": ("<p>", "</p>"),
    "emphasis": ("<em>", "</em>"),
    "strong": ("<strong>", "</strong>"),
    "struck": ("<s>", "</s>"),
    "item": ("<li>", "</li>"),
    "quotation": ("<blockquote>", "</blockquote>"),
    "code_block": ("<pre>", "</pre>"),
    "raw_block": ('<pre class="raw">', "</pre>"),
    "table": ('<div class="wide" tabindex="0"><table>', "</table></div>"),
    "table_head": ("<thead><tr>", "</tr></thead>"),
    "row": ("<tr>", "</tr>"),
}
_FIELD_NAMES = {"title": "Title", "description": "Description", "alt": "Alt text"}
_HOLD_WORDS = frozenset({"paragraph", "heading", "item", "cell", "raw_block", "code_block"})


class ShownBlock(NamedTuple):
    """One top-level block, and the notes that belong beside it."""

    html: Markup
    notes: list[Note]


def marked_blocks(
    draft: Draft,
    pieces: Sequence[Piece],
    findings: Mapping[int, Finding],
    pictures: Mapping[str, str],
    *,
    pins: Mapping[Note, int] | None = None,
    dismissed: Mapping[int, Span] | None = None,
    listed: Collection[int] = (),
) -> list[ShownBlock]:
    """The whole text with its redline, and with `findings`, given by number, highlighted.

    `pins` are offsets at which to put a note's number without marking any words. The `listed`
    findings are shown elsewhere, so they get a number but no highlight and no note.
    """
    spans = {Note("finding", n): f.span for n, f in findings.items() if f.span and is_in(draft, f)}
    spans |= {Note("dismissal", number): span for number, span in (dismissed or {}).items()}
    elsewhere = [Note("finding", number) for number in listed]
    ends = {note: spans.pop(note).end for note in elsewhere if note in spans}
    marks = Marks(pieces, spans, Spans(draft.layout.raw), {**ends, **(pins or {})})
    blocks, hidden = _Renderer(draft, marks, pictures).render(), set(elsewhere)
    return [ShownBlock(html, [n for n in notes if n not in hidden]) for html, notes in blocks]


def is_in(draft: Draft, finding: Finding) -> bool:
    """Whether the finding's quote stands in the draft at its offsets."""
    return finding.span is not None and draft.text[slice(*finding.span)] == finding.quote


class _Renderer:
    """Turns a draft's parts into HTML, under `marks`. `pictures` has image data by path."""

    def __init__(self, draft: Draft, marks: Marks, pictures: Mapping[str, str]) -> None:
        self.draft, self.marks, self.pictures = draft, marks, pictures
        self.blocks: list[ShownBlock] = []
        self.html: list[str] = []
        self.open: list[tuple[str, str]] = []
        """Each open block's name and closing tags."""
        self.fields = deque(sorted(draft.layout.fields))
        """The titles, descriptions and alt texts that are still to be drawn."""
        self.alignments: tuple[str, ...] = ()
        self.column = 0
        self.keeps_lines = draft.path.suffix.lower() == ".txt"
        """Plain text has no markup for a paragraph, so its lines are shown as they were typed."""

    def render(self) -> list[ShownBlock]:
        draft = self.draft
        self.front_matter()
        parts = draft.parts
        for index, part in enumerate(parts):
            if not self.open:
                for field in self.fields_before(part.start):
                    self.end_block(field)
                inner = (parts[n] for n in range(index, len(parts)))
                first = next((one for one in inner if one.kind not in ELEMENTS), part)
                self.cut_paragraphs(part.start, first.start)
            elif part.kind == "item" and (cut := self.marks.before_item(part.start)):
                self.html.append(f'<li class="cut">{cut}</li>')
            if part.kind in ELEMENTS:
                opening, closing = self.element(part)
                self.html.append(opening)
                self.open.append((part.kind, closing))
            elif part.kind == "close":
                self.leave(part)
            else:
                self.html += self.fields_before(part.start)
                self.html.append(self.leaf(part))
            if not self.open:
                self.end_block()
        self.html += self.fields_before(len(draft.text))
        if self.html:
            self.end_block()
        self.cut_paragraphs(len(draft.text) + 1, len(draft.text) + 1)
        return self.blocks

    def front_matter(self) -> None:
        """Draw the title and description, and any other front matter line with a mark on it."""
        at, end = 0, self.draft.front_matter.end
        for stop in [*(field.start for field in self.fields if field.start < end), end]:
            lines = self.marks.text(self.source, at, stop - 1).split("\n") if at < stop else []
            if marked := [n for n, line in enumerate(lines) if "<" in line]:
                self.end_block("<pre>{}</pre>".format("\n".join(lines[marked[0] : marked[-1] + 1])))
            if stop < end:
                at = self.fields[0].end
                self.end_block(self.field())

    def field(self) -> str:
        """The next title, description or alt text, as a labelled line."""
        field = self.fields.popleft()
        words = self.marks.text(self.field_words, field.start, field.end)
        # The style sheet draws the label, so that it is not copied along with the text.
        return f'<span class="field" data-name="{_FIELD_NAMES[field.name]}">{words}</span>'

    def fields_before(self, offset: int) -> Iterator[str]:
        while self.fields and self.fields[0].start < offset:
            yield self.field()

    def field_words(self, start: int, end: int) -> str:
        return shown(self.draft, start, end).strip("\n") if start < end else ""

    def source(self, start: int, end: int) -> str:
        return self.draft.text[start:end]

    def cut_paragraphs(self, start: int, first_word: int) -> None:
        if html := self.marks.before_block(start, first_word):
            self.end_block(f"<p>{html}</p>")

    def end_block(self, last: str = "") -> None:
        html = "".join([*self.html, last]).replace("</mark><mark>", "").replace("</ins><ins>", "")
        self.blocks.append(ShownBlock(Markup(html), self.marks.take_notes()))
        self.html = []

    def element(self, part: Part) -> tuple[str, str]:
        tag, details = part.kind, part.value
        match tag:
            case "heading":  # below the report's own two levels
                name = f"h{min(details + 2, 6)}"
                return f'<{name} class="level-{details}">', f"</{name}>"
            case "list" if details is None:
                return "<ul>", "</ul>"
            case "list":
                return f'<ol start="{details}">', "</ol>"
            case "link":  # the live link follows its words, which may hold a note's own link
                live = f'<a class="visit" href="{as_html(details)}" aria-label="Open the link"></a>'
                closing = "</span>" + live * is_web_address(details)
                return f'<span class="link" title="{as_html(details)}">', closing
            case "footnote":
                return f'<div class="footnote"><sup>{as_html(details)}</sup>', "</div>"
            case "table":
                self.alignments = details or ()
            case "table_head" | "row":
                self.column = 0
            case "cell":
                alignment = next(iter(self.alignments[self.column :]), "none").lower()
                self.column += 1
                name = "th" if self.open and self.open[-1][0] == "table_head" else "td"
                return f'<{name} class="align-{alignment}">', f"</{name}>"
        return _ELEMENTS[tag]

    def leave(self, part: Part) -> None:
        tag, closing = self.open.pop()
        if tag in _HOLD_WORDS:
            self.html += self.fields_before(part.end)
            source = self.source(part.start, part.end)
            self.html.append(self.marks.up_to(part.start + len(source.rstrip())))
        self.html.append(closing)

    def leaf(self, part: Part) -> str:
        kind, start, end, value = part
        while kind in ("raw", "source") and self.fields and self.fields[0].start < end:
            self.fields.popleft()  # it shows among the tags, as it is written
        match kind:
            case "rule":
                return "<hr>"
            case "raw":
                return f'<span class="raw">{self.marks.text(self.source, start, end)}</span>'
            case "source":
                return self.marks.text(self.source, start, end)
            case "image":
                has_field = bool(self.fields) and self.fields[0].start < end
                html = self.marks.whole(self.image(value[0], value[1], has_field), start, start)
                return html + "".join(self.fields_before(end)) + self.marks.up_to(end)
            case "break":
                html = "<br>"
            case "code":
                html = f"<code>{as_html(value)}</code>"
            case "note":
                html = f"<sup>{as_html(value)}</sup>"
            case _ if self.keeps_lines and LINE_END.match(self.draft.text, start):
                html = "<br>"
            case _:
                html = as_html(value)
        return self.marks.whole(html, start, end)

    def image(self, path: str, alt: str, alt_follows: bool) -> str:
        if source := self.pictures.get(path):
            return f'<img src="{source}" alt="{as_html(alt)}">'
        alt = "" if alt_follows else alt
        return f'<span class="no-image">Image not shown{alt and ": "}{as_html(alt)}</span>'
