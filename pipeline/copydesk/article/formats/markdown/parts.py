"""Markdown as the parts that a page shows."""

import re
from collections.abc import Iterator
from typing import Any

from copydesk.article.formats.layout import Element, Layout, Leaf, Part
from copydesk.article.formats.markdown.parse import Event, read_events, tag_of
from copydesk.core.spans import Spans

_ELEMENTS: dict[str, Element] = {
    "Paragraph": "paragraph", "Heading": "heading", "Emphasis": "emphasis", "Strong": "strong",
    "Strikethrough": "struck", "Link": "link", "List": "list", "Item": "item",
    "BlockQuote": "quotation", "CodeBlock": "code_block", "HtmlBlock": "raw_block",
    "Table": "table", "TableHead": "table_head", "TableRow": "row", "TableCell": "cell",
    "FootnoteDefinition": "footnote",
}  # fmt: skip
_LEAVES: dict[str, Leaf] = {
    "Rule": "rule", "InlineHtml": "raw", "HardBreak": "break", "Code": "code",
    "FootnoteReference": "note",
}  # fmt: skip


def parts_of(text: str, body_start: int, layout: Layout, *, indented_prose: bool) -> Iterator[Part]:
    """See `Format.parts`."""
    # Targets as they were written, with any template tag. An `off` region has none in the layout.
    targets = {item[0]: item[2] for item in (*layout.links, *layout.images)}
    alts = {image.start: image.alt for image in layout.images}
    in_images = 0
    for event in read_events(_stand_in(text, body_start, layout, indented_prose)):
        tag, (kind, value, start, end) = tag_of(event), event
        details: Any = value[tag] if tag and isinstance(value, dict) else None
        if tag in ("Link", "Image"):
            details = targets.get(start, details["dest_url"])
        if in_images or tag == "Image":
            if not in_images:
                yield Part("image", start, end, (details, alts.get(start, "")))
            in_images += (tag == "Image") - ((kind, value) == ("End", "Image"))
        elif tag:
            value = int(details["level"][1]) if tag == "Heading" else details
            yield Part(_ELEMENTS[tag], start, end, value)
        else:
            yield Part("close", start, end) if kind == "End" else _leaf(event)


def _leaf(event: Event) -> Part:
    kind, value, start, end = event
    if kind in ("Text", "Html") and len(value) == end - start:
        return Part("source", start, end)
    if kind == "TaskListMarker":
        value = "☑ " if value else "☐ "
    return Part(_LEAVES.get(kind, "text"), start, end, " " if kind == "SoftBreak" else value)


def _stand_in(text: str, at: int, layout: Layout, indented_prose: bool) -> str:
    """What the parser is given: as long as the text, without its front matter and raw stretches."""
    pieces = ["\n" * at]
    for start, end in Spans(layout.raw):
        pieces += [text[at:start], "%" * (end - start)]
        at = end
    body = re.sub(r"\r(?!\n)", "\n", "".join([*pieces, text[at:]]))
    if not indented_prose:
        return body
    return re.sub(r"(?m)^[ \t]+(?=\S)", lambda indent: "\xa0" * len(indent[0]), body)  # not code
