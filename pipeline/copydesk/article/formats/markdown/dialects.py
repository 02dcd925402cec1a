"""What MyST, MkDocs, MDX and wikis add to Markdown: directives, indented prose, links by title."""

import re
from collections.abc import Iterator

from copydesk.article.formats.layout import Link
from copydesk.article.formats.masks import Mask, MaskKind
from copydesk.article.prose import Prose
from copydesk.core.spans import Spans

_FENCE = re.compile(r"^[ \t>]*(?P<marks>`{3,}|~{3,}|:{3,})[ \t]*(?P<info>[^`\n]*)$", re.MULTILINE)
# What follows the name of one of these on its line is already its text, and not a title or path.
_NOTES = "attention|caution|danger|error|hint|important|note|seealso|tip|warning"
_OTHERS = (
    "admonition|card|container|deprecated|div|dropdown|exercise|figure|grid(?:-item(?:-card)?)?"
    r"|margin|prf:\w+|sidebar|solution|tab(?:-set|-item)?|toggle|topic|version(?:added|changed)"
)
_HOLDS_PROSE = re.compile(rf"\{{(?:{_NOTES})\}}|(?:\{{(?:{_OTHERS})\}}|ad-\w+|admonish\b).*", re.I)
_HOLDS_CODE = re.compile(r"\{(?:code[\w-]*|sourcecode|eval-rst|math|mermaid|raw|toctree)\}")
_MYST = re.compile(r"\{[a-z][\w:-]+\}")
_OPTIONS = re.compile(
    r"(?:\n[ \t>]*(?::[\w-]+|title|collapse|icon|color):.*)+"
    r"|\n[ \t]*---\s*\n(?:[ \t]*[\w-]+:.*\n)+[ \t]*---"
)
_LABEL_OR_COMMENT = re.compile(r"^(?:\([\w:.-]+\)=\s*?|%(?:[ \t].*)?)$", re.MULTILINE)


def find_directives(text: str) -> list[Mask]:
    """The fences around prose, with their options, and the colon fences that hold code."""
    if not re.search(r"(?:```|~~~|:::)[ \t]*(?:\{|ad-|admonish)", text):
        return []
    text = text.replace("\r", " ")
    found = list(_fences(text))
    fenced = [mask for mask in found if mask.kind != "off"]
    if any(_MYST.search(text, mask.start, mask.end) for mask in fenced):
        taken = Spans(mask[:2] for mask in found)
        lines = (line.span() for line in _LABEL_OR_COMMENT.finditer(text))
        fenced += [Mask(*line, "directive") for line in lines if not taken.overlaps(*line)]
    return sorted(fenced)


def _fences(text: str) -> Iterator[Mask]:
    """A mask for each fence. Ordinary code, which the parser handles, has the kind `off`."""
    around_prose: list[str] = []
    code: re.Match[str] | None = None
    for fence in _FENCE.finditer(text):
        marks, info, start = fence["marks"], fence["info"].strip(), fence.start("marks")
        if code:
            if marks.startswith(code["marks"]) and not info:
                kind: MaskKind = "code" if marks[0] == ":" else "off"
                yield Mask(code.start("marks"), fence.end("marks"), kind)
                code = None
        elif around_prose and marks.startswith(around_prose[-1]) and not info:
            around_prose.pop()
            yield Mask(start, fence.end("marks"), "directive")
        elif name := _HOLDS_PROSE.match(fence["info"]):
            around_prose.append(marks)
            end = fence.start("info") + len(name[0].rstrip())
            options = _OPTIONS.match(text, fence.end())
            yield Mask(start, options.end() if options else end, "directive")
        elif marks[0] != ":" or _HOLDS_CODE.match(info):
            code = fence


_INDENT = re.compile(r"(\r?\n|\A)([ \t]+)")
_CONTAINER = re.compile(
    r"^(?P<margin>[ \t]*)(?:<(?P<component>[A-Z][\w.]*)[\s>]|(?:!!! *|\?\?\?\+? +|=== +)[\w\"])",
    re.MULTILINE,
)


def unindented(text: str) -> str:
    """Move each indent to the end of the line before, so that no word's offset changes."""
    return _INDENT.sub(
        lambda indent: indent[2] + indent[1] if indent[1] else "\n" * len(indent[2]), text
    )


def with_containers_unindented(text: str) -> str:
    """Hide the indents inside MDX components and MkDocs admonitions, which do not mean code."""
    pieces, at = [], 0
    while opener := _CONTAINER.search(text, at):
        margin = opener["margin"]
        lines = re.compile(rf".*(?:\n(?:{margin}[ \t].*|[ \t]*\r?$))*", re.MULTILINE)
        body = lines.match(text, opener.start())
        assert body is not None
        closed = not opener["component"] or text.startswith(f"\n{margin}</", body.end())
        moved = re.sub(rf"(\r?\n{margin})([ \t]+)", r"\2\1", body[0]) if closed else body[0]
        pieces += [text[at : opener.start()], moved]
        at = body.end()
    return "".join([*pieces, text[at:]])


_WIKI_LINK = re.compile(r"\[\[([^\[\]|\n]{1,300})[^\[\]\n]{0,300}\]\]")
_BRACKETS = re.compile(r"\[(?<!\[\[)([^\[\]\n]{1,300})\](?![(:])")


def heading_links(text: str, prose: Prose) -> Iterator[Link]:
    """Each `[[#Heading]]` or `[Heading]` as a link, since rewording the heading would break it."""
    headings = {prose.text[b.start : b.end].casefold() for b in prose.blocks if b.kind == "heading"}
    for link in _WIKI_LINK.finditer(prose.text):
        page, *names = link[1].split("#")
        for name in names or [page] * (page.casefold() in headings):
            yield Link(*prose.to_source(*link.span()), f"#{name}")
    for label in _BRACKETS.finditer(text):
        start, _ = prose.from_source(*label.span())
        is_bare = prose.text[start : start + 1] == "[" or text[label.start() - 1] == "]"
        if is_bare and label[1].replace("’", "'").casefold() in headings:
            yield Link(*label.span(), f"#{label[1]}")
