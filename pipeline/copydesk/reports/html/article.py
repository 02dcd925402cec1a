"""The kept version as it reads, a block at a time. No tag in the article becomes a tag here."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from markupsafe import Markup

from copydesk.article import Draft, Span, Spans
from copydesk.article.formats.markdown.parse import Event, Link, read_events, tag_of
from copydesk.core.result import Finding
from copydesk.reports.html.marks import Marks, Note, as_html
from copydesk.reports.html.pages import is_web_address
from copydesk.reports.redline import Piece

_ELEMENTS = {
    "Paragraph": ("<p>", "</p>"),
    "Emphasis": ("<em>", "</em>"),
    "Strong": ("<strong>", "</strong>"),
    "Strikethrough": ("<s>", "</s>"),
    "Item": ("<li>", "</li>"),
    "BlockQuote": ("<blockquote>", "</blockquote>"),
    "CodeBlock": ("<pre>", "</pre>"),
    "HtmlBlock": ('<pre class="raw">', "</pre>"),
    "Table": ('<div class="wide" tabindex="0"><table>', "</table></div>"),
    "TableHead": ("<thead><tr>", "</tr></thead>"),
    "TableRow": ("<tr>", "</tr>"),
}
_HOLD_WORDS = frozenset({"Paragraph", "Heading", "Item", "TableCell", "HtmlBlock", "CodeBlock"})


class ShownBlock(NamedTuple):
    """One top-level block, and the notes that belong beside it."""

    html: Markup
    notes: list[Note]


def passages(
    draft: Draft, pieces: Sequence[Piece], findings: dict[int, Finding], pictures: Mapping[str, str]
) -> list[ShownBlock]:
    """The whole text. `pictures` holds the data for each image that may be shown, by its path."""
    raw = _raw_stretches(draft)
    events = _without_alt_text(read_events(_stand_in(draft, raw)))
    return _Renderer(draft, Marks(pieces, findings, raw), pictures).render(events)


class _Renderer:
    def __init__(self, draft: Draft, marks: Marks, pictures: Mapping[str, str]) -> None:
        self.draft, self.marks, self.pictures = draft, marks, pictures
        self.links = {link.start: link for link in (*draft.layout.links, *draft.layout.images)}
        self.passages: list[ShownBlock] = []
        self.html: list[str] = []
        self.open: list[tuple[str, str]] = []
        """Each open block's name and closing tags."""
        self.alignments: tuple[str, ...] = ()
        self.cells = 0

    def render(self, events: Iterable[Event]) -> list[ShownBlock]:
        self.front_matter()
        for event in events:
            if not self.open:
                self.cut_paragraphs(event.start)
            if tag := tag_of(event):
                opening, closing = self.element(tag, event)
                self.html.append(opening)
                self.open.append((tag, closing))
            elif event.kind == "End":
                self.leave(event)
            else:
                self.html.append(self.leaf(event))
            if not self.open:
                self.end_passage()
        self.cut_paragraphs(len(self.draft.text) + 1)
        return self.passages

    def front_matter(self) -> None:
        if source := self.draft.text[: self.draft.front_matter.end].rstrip():
            html = self.marks.text(source, 0, len(source))
            state = " open" if "<mark>" in html else ""
            self.html.append(
                f"<details{state}><summary>Front matter</summary><pre>{html}</pre></details>"
            )
            self.end_passage()

    def cut_paragraphs(self, start: int) -> None:
        if html := self.marks.before_block(start):
            self.html.append(f"<p>{html}</p>")
            self.end_passage()

    def end_passage(self) -> None:
        html = "".join(self.html).replace("</mark><mark>", "").replace("</ins><ins>", "")
        self.passages.append(ShownBlock(Markup(html), self.marks.take_notes()))
        self.html = []

    def element(self, tag: str, event: Event) -> tuple[str, str]:
        details: Any = event.value[tag] if isinstance(event.value, dict) else None
        match tag:
            case "Heading":  # below the report's own two levels
                level = int(details["level"][1])
                name = f"h{min(level + 2, 6)}"
                return f'<{name} class="level-{level}">', f"</{name}>"
            case "List" if details is None:
                return "<ul>", "</ul>"
            case "List":
                return f'<ol start="{details}">', "</ol>"
            case "Link" if self.in_link():  # an autolink may stand in a link's text
                return "", ""
            case "Link":
                return self.link(self.target_of(event).target)
            case "FootnoteDefinition":
                return f'<div class="footnote"><sup>{as_html(details)}</sup>', "</div>"
            case "Table":
                self.alignments, self.cells = details, 0
            case "TableCell":
                row, column = divmod(self.cells, len(self.alignments))
                self.cells += 1
                name = "td" if row else "th"
                return f'<{name} class="align-{self.alignments[column].lower()}">', f"</{name}>"
        return _ELEMENTS[tag]

    def link(self, target: str) -> tuple[str, str]:
        self.marks.hold_numbers()
        if is_web_address(target):
            return f'<a href="{as_html(target)}">', "</a>"
        return f'<span class="link" title="{as_html(target)}">', "</span>"

    def in_link(self) -> bool:
        return any(tag == "Link" for tag, _ in reversed(self.open))

    def target_of(self, event: Event) -> Link:
        """A link or an image as it was written, or else, in an `off` region, as it was parsed."""
        as_parsed = next(iter(event.value.values()))["dest_url"]
        return self.links.get(event.start, Link(event.start, event.end, as_parsed))

    def leave(self, event: Event) -> None:
        tag, closing = self.open.pop()
        if tag in _HOLD_WORDS:
            source = self.draft.text[event.start : event.end]
            self.html.append(self.marks.up_to(event.start + len(source.rstrip())))
        self.html.append(closing)
        if tag == "Link" and not self.in_link():
            self.html.append(self.marks.release_numbers())

    def leaf(self, event: Event) -> str:
        kind, value, start, end = event
        match kind:
            case "Rule":
                return "<hr>"
            case "Image":
                return self.image(event)
            case "InlineHtml":
                return f'<span class="raw">{self.marks.text(self.draft.text, start, end)}</span>'
            case "Text" | "Html" if len(value) == end - start:
                return self.marks.text(self.draft.text, start, end)
            case "SoftBreak":
                html = " "
            case "HardBreak":
                html = "<br>"
            case "Code":
                html = f"<code>{as_html(value)}</code>"
            case "FootnoteReference":
                html = f"<sup>{as_html(value)}</sup>"
            case "TaskListMarker":
                html = "☑ " if value else "☐ "
            case _:
                html = as_html(value)
        return self.marks.whole(html, start, end)

    def image(self, event: Event) -> str:
        image = self.target_of(event)
        alt = as_html(image.text)
        if source := self.pictures.get(image.target):
            html = f'<img src="{source}" alt="{alt}">'
        else:
            html = f'<span class="no-image">Image not shown{alt and ": "}{alt}</span>'
        return self.marks.whole(html, event.start, event.end)


def _stand_in(draft: Draft, raw: Sequence[Span]) -> str:
    """What the parser is given: as long as the text, without its front matter and raw stretches."""
    at = draft.front_matter.end
    pieces = ["\n" * at]
    for start, end in raw:
        pieces += [draft.text[at:start], "%" * (end - start)]
        at = end
    body = re.sub(r"\r(?!\n)", "\n", "".join([*pieces, draft.text[at:]]))
    if draft.path.suffix.lower() != ".txt":
        return body
    return re.sub(r"(?m)^[ \t]+(?=\S)", lambda indent: "\xa0" * len(indent[0]), body)  # not code


def _raw_stretches(draft: Draft) -> list[Span]:
    """The tags, templates and formulas, which are shown as they are written."""
    masks = (mask for mask in draft.layout.masks if mask.kind not in ("url", "off"))
    return list(
        Spans((m.start, m.start + len(draft.text[m.start : m.end].rstrip())) for m in masks)
    )


def _without_alt_text(events: Iterable[Event]) -> Iterator[Event]:
    """Each image as one event."""
    depth = 0
    for event in events:
        if not depth:
            yield event._replace(kind="Image") if tag_of(event) == "Image" else event
        depth += (tag_of(event) == "Image") - (event[:2] == ("End", "Image"))
