"""Markdown, MDX and plain text. Edits are spliced into the source, which is never re-rendered."""

import re
from collections.abc import Iterator

from copydesk.article.edits import MARKDOWN_WRAP, OffsetMap, Splice, apply_splices, keep_wraps
from copydesk.article.formats.base import Format
from copydesk.article.formats.front_matter import read_front_matter
from copydesk.article.formats.layout import Element, FrontMatter, Layout, Leaf, Part
from copydesk.article.formats.markdown.parse import body_of, fill, parse, read_events
from copydesk.article.prose import OBJECT, Block, Prose
from copydesk.core.spans import Spans

_MARKS = re.compile(r"[*_`~\[\]<>{}\\|]")
_PLAIN = r"[A-Za-z ,'’‑-]"
_EMPHASIS = re.compile(
    rf"(?:{_PLAIN}+ (?P<opens>[*_]{{1,3}})(?=\w))?{_PLAIN}+"
    rf"(?:(?<! )(?P<closes>[*_]{{1,3}})[ ,]{_PLAIN}+)?"
)
_NOT_WORDS = re.compile(
    r"\](?:\([^()]*\)|\[[^\[\]]*\])|</?[A-Za-z][^<>]*>|[*_`\[\]\\]|~~|(?m:^[ \t]*(?:>|#+ ))"
)
_NOT_A_WEB_LINK = re.compile(r"\][(:](?!\s*(?:https?://|#))|\[\[|<(?!https?:)\w|\{")
_BLANK_LINE = re.compile(r"(?>\r\n?|\n)[ \t>]*(?>\r\n?|\n)")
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


class Markdown(Format):
    """Markdown and its dialects. The file's suffix says whether an indent can mean code."""

    name = "Markdown"
    opening = r"[*_~\[]"
    closing = r"[*_~]"
    wrap = MARKDOWN_WRAP
    reserved = re.compile(r"[|<>{}\[\]*`]|&#?\w+;")

    def __init__(self, suffix: str) -> None:
        self.suffix = suffix

    def front_matter(self, text: str) -> FrontMatter:
        return read_front_matter(text)

    def layout(self, text: str, front: FrontMatter) -> Layout:
        return parse(text, front, indented_prose=self.suffix in (".txt", ".mdx"))

    def parts(self, text: str, body_start: int, layout: Layout) -> Iterator[Part]:
        # The layout has targets as written, with any template tag, but none in an `off` region.
        targets = {item[0]: item[2] for item in (*layout.links, *layout.images)}
        alts = {image.start: image.alt for image in layout.images}
        in_images = 0
        # Front matter and raw markup are blanked out at the same length, so that offsets stay.
        body = body_of(fill(text, Spans(layout.raw)), body_start)
        if self.suffix == ".txt":
            body = re.sub(r"(?m)^[ \t]+(?=\S)", lambda indent: "\xa0" * len(indent[0]), body)
        for kind, value, start, end, opens in read_events(body):
            if kind in ("Link", "Image"):
                value = targets.get(start, value["dest_url"])
            if in_images or kind == "Image":
                if not in_images:
                    yield Part("image", start, end, (value, alts.get(start, "")))
                in_images += (kind == "Image") - ((kind, value) == ("End", "Image"))
            elif opens:
                value = int(value["level"][1]) if kind == "Heading" else value
                yield Part(_ELEMENTS[kind], start, end, value)
            elif kind == "End":
                yield Part("close", start, end)
            elif kind in ("Text", "Html") and len(value) == end - start:
                yield Part("source", start, end)
            elif kind == "TaskListMarker":
                yield Part("text", start, end, "☑ " if value else "☐ ")
            else:
                value = " " if kind == "SoftBreak" else value
                yield Part(_LEAVES.get(kind, "text"), start, end, value)

    def may_name_files(self, body: str) -> bool:
        return _NOT_A_WEB_LINK.search(body) is not None

    def plain(self, source: str) -> str:
        return _NOT_WORDS.sub("", source)

    def fit(self, source: str, was: str, wording: str) -> str | None:
        removed, added = self.wrap.sub(" ", source), keep_wraps(self.wrap, source, wording)
        if _MARKS.findall(removed) == _MARKS.findall(was):
            return added
        emphasis = _EMPHASIS.fullmatch(removed)
        if not emphasis or not added or added != added.strip():
            return None
        if emphasis["opens"] and emphasis["closes"] and not was[0].isupper():
            return None  # in mid-sentence the stress would land on a word that never had it
        return (emphasis["opens"] or "") + added + (emphasis["closes"] or "")

    def paragraph_breaks(self, source: str) -> int:
        return len(_BLANK_LINE.findall(source))


_INLINE_MARK = re.compile(r"[*_`<\[\\]")


def as_markdown(prose: Prose) -> tuple[str, OffsetMap]:
    """Any format's prose as Markdown for Vale, and the map from the prose's offsets to its own."""
    marks = [Splice(block.start, block.start, _mark(block)) for block in prose.blocks]
    marks += (Splice(block.end, block.end + 1, "\n\n") for block in prose.blocks)
    # Masked and not escaped, so that every character keeps its place.
    return apply_splices(_INLINE_MARK.sub(OBJECT, prose.written), marks), OffsetMap(marks)


def _mark(block: Block) -> str:
    if block.kind == "heading":
        return "#" * min(6, block.level or 1) + " "
    return "> " if block.quoted else "- " if block.kind == "item" else ""
