"""The article as a model is shown it: its source, or for HTML and Word, light Markdown."""

import re
from functools import lru_cache
from itertools import count

from copydesk.article.draft import Draft
from copydesk.article.formats.base import Tagged
from copydesk.article.formats.layout import ELEMENTS, Part
from copydesk.article.reading import shown

_MARKS = {"emphasis": "*", "strong": "**", "struck": "~~"}
_LINK = re.compile(r"!?\[([^\[\]]*)\]\((?:[^\s()]|\([^\s()]*\))*\)|\[\^\w+\]")
_PAIRED = re.compile(r"(\*{1,3}|`|~~)(\S(?:.*?\S)??)\1")


@lru_cache(maxsize=8)
def shown_to_models(draft: Draft) -> str:
    """Headings, lists, quotations, links and stress, without a page's scripts and navigation."""
    if not (isinstance(draft.format, Tagged) or draft.container):
        return draft.text
    body_start = draft.front_matter.end
    opened: list[tuple[Part, list[str]]] = [
        (Part("paragraph", 0, 0), [draft.text[:body_start], _head(draft)])
    ]
    for part in draft.format.parts(draft.text, body_start, draft.layout):
        if part.kind in ELEMENTS:
            opened.append((part, []))
        elif part.kind == "close":
            element, inside = opened.pop()
            opened[-1][1].append(_element(element, "".join(inside)))
        else:
            is_code = opened[-1][0].kind == "code_block"
            opened[-1][1].append(part.value if is_code else _leaf(draft.text, part))
    return re.sub(r"\n{3,}", "\n\n", "".join(opened[0][1])).strip() + "\n"


def _head(draft: Draft) -> str:
    """A page's title and description, each wording once."""
    fields = (f for f in draft.layout.fields if f.start >= draft.front_matter.end)
    lines = (
        f"{field.name.title()}: {shown(draft, field.start, field.end)}\n"
        for field in fields
        if field.name != "alt"
    )
    return "".join(dict.fromkeys(lines))


def without_marks(answer: str, was: str = "") -> str:
    """A model's words, less the marks that it copied from `shown_to_models` and `was` lacks."""
    answer = _LINK.sub(lambda link: link[0] if link[0] in was else link[1] or "", answer)
    return _PAIRED.sub(lambda marked: marked[0] if marked[1] in was else marked[2], answer)


def _leaf(text: str, part: Part) -> str:
    match part.kind:
        case "source" | "raw":
            return re.sub(r"\s+", " ", text[part.start : part.end])
        case "image":
            path, alt = part.value
            return f"![{alt}]({'' if path.startswith('data:') else path})"
        case "code":
            return f"`{part.value}`"
        case "note":
            return f"[^{part.value.strip('[]')}]"
        case "break":
            return "\n"
        case "rule":
            return "\n\n---\n\n"
    return re.sub(r"\s+", " ", part.value.replace("\u00ad", ""))


def _element(part: Part, inside: str) -> str:
    words = inside.strip()
    if mark := _MARKS.get(part.kind):
        return inside.replace(words, f"{mark}{words}{mark}") if words else inside
    match part.kind:
        case "link":
            return inside.replace(words, f"[{words}]({part.value})") if words else inside
        case "cell":
            return f" {' '.join(words.split())} |"
        case "row" | "table_head":
            return f"|{inside}\n"
        case "item":
            return "- " + re.sub(r"\n+", "\n  ", words) + "\n"
        case "list" if part.value is not None:
            numbers = count(part.value)
            words = re.sub(r"(?m)^-(?= )", lambda _: f"{next(numbers)}.", words)
        case "heading":
            words = f"{'#' * part.value} {words}"
        case "quotation":
            words = re.sub(r"(?m)^", "> ", re.sub(r"\n{3,}", "\n\n", words))
        case "code_block":
            words = f"```\n{inside}\n```"
        case "footnote":
            words = f"[^{part.value}]: {words}"
    return f"\n\n{words}\n\n"
