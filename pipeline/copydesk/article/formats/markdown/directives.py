"""Fences that hold prose, such as MyST's `{note}`, and MyST's other marks."""

import re
from collections.abc import Iterator

from copydesk.article.formats.masks import Mask, MaskKind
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
    """Ordinary code, which the parser finds for itself, comes as `off`."""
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
