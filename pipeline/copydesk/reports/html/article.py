"""The kept version as it reads, a block at a time. No tag in the article becomes a tag here."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from markupsafe import Markup

from copydesk.article import Draft, Span, Spans
from copydesk.article.draft import LINE_END
from copydesk.article.formats.layout import ELEMENTS, Part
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
_HOLD_WORDS = frozenset({"paragraph", "heading", "item", "cell", "raw_block", "code_block"})


class ShownBlock(NamedTuple):
    """One top-level block, and the notes that belong beside it."""

    html: Markup
    notes: list[Note]


def passages(
    draft: Draft,
    pieces: Sequence[Piece],
    findings: dict[int, Span],
    pictures: Mapping[str, str],
    pins: Mapping[Note, int] | None = None,
    dismissed: Mapping[int, Span] | None = None,
) -> list[ShownBlock]:
    """The whole text. `pictures` holds the data for each image that may be shown, by its path.

    `pins` are offsets at which to put a note's number without marking any words.
    """
    marks = Marks(pieces, findings, list(Spans(draft.layout.raw)), pins, dismissed)
    return Renderer(draft, marks, pictures).render()


class Renderer:
    """Turns a draft's parts into HTML, with `marks` laid over them."""

    def __init__(self, draft: Draft, marks: Marks, pictures: Mapping[str, str]) -> None:
        self.draft, self.marks, self.pictures = draft, marks, pictures
        self.passages: list[ShownBlock] = []
        self.html: list[str] = []
        self.open: list[tuple[str, str]] = []
        """Each open block's name and closing tags."""
        self.alignments: tuple[str, ...] = ()
        self.column = 0
        self.keeps_lines = draft.path.suffix.lower() == ".txt"
        """Plain text has no markup for a paragraph, so its lines are shown as they were typed."""

    def render(self) -> list[ShownBlock]:
        draft = self.draft
        self.front_matter()
        parts = list(draft.format.parts(draft.text, draft.front_matter.end, draft.layout))
        for index, part in enumerate(parts):
            if not self.open:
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
                self.html.append(self.leaf(part))
            if not self.open:
                self.end_passage()
        self.cut_paragraphs(len(draft.text) + 1, len(draft.text) + 1)
        return self.passages

    def front_matter(self) -> None:
        if source := self.draft.text[: self.draft.front_matter.end].rstrip():
            html = self.marks.text(source, 0, len(source))
            state = " open" if "<mark>" in html else ""
            self.html.append(
                f"<details{state}><summary>Front matter</summary><pre>{html}</pre></details>"
            )
            self.end_passage()

    def cut_paragraphs(self, start: int, first_word: int) -> None:
        if html := self.marks.before_block(start, first_word):
            self.html.append(f"<p>{html}</p>")
            self.end_passage()

    def end_passage(self) -> None:
        html = "".join(self.html).replace("</mark><mark>", "").replace("</ins><ins>", "")
        self.passages.append(ShownBlock(Markup(html), self.marks.take_notes()))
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
            case "link" if self.in_link():  # an autolink may stand in a link's text
                return "", ""
            case "link":
                return self.link(details)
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

    def link(self, target: str) -> tuple[str, str]:
        self.marks.hold_numbers()
        if is_web_address(target):
            return f'<a href="{as_html(target)}">', "</a>"
        return f'<span class="link" title="{as_html(target)}">', "</span>"

    def in_link(self) -> bool:
        return any(tag == "link" for tag, _ in reversed(self.open))

    def leave(self, part: Part) -> None:
        tag, closing = self.open.pop()
        if tag in _HOLD_WORDS:
            source = self.draft.text[part.start : part.end]
            self.html.append(self.marks.up_to(part.start + len(source.rstrip())))
        self.html.append(closing)
        if tag == "link" and not self.in_link():
            self.html.append(self.marks.release_numbers())

    def leaf(self, part: Part) -> str:
        kind, start, end, value = part
        match kind:
            case "rule":
                return "<hr>"
            case "raw":
                return f'<span class="raw">{self.marks.text(self.draft.text, start, end)}</span>'
            case "source":
                return self.marks.text(self.draft.text, start, end)
            case "image":
                html = self.image(*value)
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

    def image(self, path: str, alt: str) -> str:
        if source := self.pictures.get(path):
            return f'<img src="{source}" alt="{as_html(alt)}">'
        return f'<span class="no-image">Image not shown{alt and ": "}{as_html(alt)}</span>'
