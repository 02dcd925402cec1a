"""The kept version as it reads, a block at a time. No tag in the article becomes a tag here."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from markupsafe import Markup

from copydesk.article import Draft
from copydesk.article.markdown import Event, read_events, tag_of
from copydesk.reports.html.marks import Marks, Note, as_html
from copydesk.reports.html.pages import is_web_address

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


class Passage(NamedTuple):
    """One top-level block, and the notes that belong beside it."""

    html: Markup
    notes: list[Note]


def passages(draft: Draft, marks: Marks, pictures: Mapping[str, str]) -> list[Passage]:
    """The whole text. `pictures` holds the data for each image that may be shown, by its path."""
    return _Renderer(draft, marks, pictures).render()


class _Renderer:
    def __init__(self, draft: Draft, marks: Marks, pictures: Mapping[str, str]) -> None:
        self.draft, self.marks, self.pictures = draft, marks, pictures
        self.passages: list[Passage] = []
        self.html: list[str] = []
        self.open: list[tuple[str, str]] = []
        """Each open block's name and closing tags."""
        self.alignments: tuple[str, ...] = ()
        self.cells = 0
        self.image_depth = 0
        self.alt = ""
        self.source: str | None = None

    def render(self) -> list[Passage]:
        self.front_matter()
        for event in read_events(_body(self.draft)):
            if not self.open:
                self.cut_paragraphs(event.start)
            if self.image_depth or tag_of(event) == "Image":
                self.image(event)
            elif tag := tag_of(event):
                opening, closing = self.element(tag, event.value)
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
        self.passages.append(Passage(Markup(html), self.marks.take_notes()))
        self.html = []

    def element(self, tag: str, value: Any) -> tuple[str, str]:
        details: Any = value[tag] if isinstance(value, dict) else None
        match tag:
            case "Heading":  # below the report's own two levels
                level = int(details["level"][1])
                name = f"h{min(level + 2, 6)}"
                return f'<{name} class="level-{level}">', f"</{name}>"
            case "List" if details is None:
                return "<ul>", "</ul>"
            case "List":
                return f'<ol start="{details}">', "</ol>"
            case "Link":
                return self.link(details["dest_url"])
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

    def leave(self, event: Event) -> None:
        tag, closing = self.open.pop()
        if tag in _HOLD_WORDS:
            source = self.draft.text[event.start : event.end]
            self.html.append(self.marks.up_to(event.start + len(source.rstrip())))
        self.html.append(closing)
        if tag == "Link":
            self.html.append(self.marks.release_numbers())

    def leaf(self, event: Event) -> str:
        kind, value, start, end = event
        match kind:
            case "Rule":
                return "<hr>"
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

    def image(self, event: Event) -> None:
        """Gather the alt text, and draw the image at its end."""
        if event.kind == "Start":
            if not self.image_depth:
                self.source = self.pictures.get(event.value["Image"]["dest_url"])
                self.alt = ""
            self.image_depth += 1
        elif event.kind == "End":
            self.image_depth -= 1
        else:
            self.alt += event.value if isinstance(event.value, str) else " "
        if not self.image_depth:
            alt = as_html(self.alt)
            html = f'<img src="{self.source}" alt="{alt}">'
            if self.source is None:
                html = f'<span class="no-image">Image not shown{alt and ": "}{alt}</span>'
            self.html.append(self.marks.whole(html, event.start, event.end))


def _body(draft: Draft) -> str:
    """The text after the front matter, at the same offsets, as the parser should see it."""
    start = draft.front_matter.end
    body = "\n" * start + re.sub(r"\r(?!\n)", "\n", draft.text[start:])
    if draft.path.suffix.lower() != ".txt":
        return body
    return re.sub(r"(?m)^[ \t]+(?=\S)", lambda indent: "\xa0" * len(indent[0]), body)  # not code
