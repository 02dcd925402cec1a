"""Show and edit HTML, and fields such as a YAML title, as plain words without their markup.

Models and people are shown words, an edit is worked out in words, and only then is it escaped and
put among the tags. So no rule about a comma or a capital has to know that `&rsquo;` is a letter.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import count

from copydesk.article.draft import Draft
from copydesk.article.edits import Splice, apply_splices
from copydesk.article.formats.base import Format
from copydesk.article.formats.fields import splice_field
from copydesk.article.formats.html import Html
from copydesk.article.formats.html.splicing import splice_html
from copydesk.article.formats.html.tree import without_echoes
from copydesk.article.formats.layout import ELEMENTS, Layout, Part
from copydesk.article.prose import OBJECT, Prose
from copydesk.core.spans import Span


@dataclass(frozen=True, eq=False)
class _Reading(Draft):
    """A draft whose text is another draft's prose, so that nothing in it is markup."""

    words: Prose = field(default_factory=Prose)

    @cached_property
    def format(self) -> Format:
        return Format()

    @cached_property
    def layout(self) -> Layout:
        return Layout(self.words)


def reading_of(draft: Draft, at: int | None = None) -> Draft | None:
    """The draft as plain words if it is HTML or the offset `at` is in a field; otherwise None."""
    in_field = at is not None and draft.layout.field_at(at)
    return _reading(draft) if in_field or isinstance(draft.format, Html) else None


@lru_cache(maxsize=8)
def _reading(draft: Draft) -> Draft:
    prose = draft.prose
    words = replace(prose, sources=prose.pieces)
    return _Reading(prose.written, words=words)


def in_source(draft: Draft, start: int, end: int, words: str) -> Splice:
    """Return the source splice that replaces a range of prose with plain `words`, escaped."""
    return to_source(draft, Splice(start, end, words))[0]


def to_source(draft: Draft, change: Splice) -> tuple[Splice, bool]:
    """Convert a change to the prose into a splice of the source.

    Also returns whether the change drops a link, emphasis or code.
    """
    start, end, words = change
    was = draft.prose.text[start:end]  # the end of a block is no character of the source
    change = Splice(end - len(was.lstrip("\n")), start + len(was.rstrip("\n")), words.strip("\n"))
    first, last = draft.prose.to_source(*change.span)
    if (found := draft.layout.field_at(first)) and last <= found.end:
        return splice_field(draft.text, draft.encoding, found, draft.prose, change)
    if not isinstance(draft.format, Html):  # it reaches out of its field, and is refused later
        return Splice(first, last, change.text), True
    return splice_html(draft.text, draft.encoding, draft.prose, change)


def readable(draft: Draft, source: str) -> str:
    """Source text without its tags and entities if the draft is HTML, and otherwise unchanged."""
    return draft.format.plain(source) if isinstance(draft.format, Html) else source


def shown(draft: Draft, start: int, end: int) -> str:
    """A stretch of source as it is shown: words for HTML or a field, else as it is."""
    if not reading_of(draft, start):
        return draft.text[start:end]
    return _written_out(draft, draft.prose.from_source(start, end))


def around(draft: Draft, start: int, end: int, reach: int) -> tuple[str, str]:
    """What a reader is shown just before a stretch of source, and just after it."""
    if not reading_of(draft, start):
        return draft.text[max(0, start - reach) : start], draft.text[end : end + reach]
    start, end = draft.prose.from_source(start, end)
    before, after = Span(max(0, start - reach), start), Span(end, end + reach)
    return _written_out(draft, before), _written_out(draft, after)


def as_words(draft: Draft, start: int, end: int, wording: str) -> str:
    """Normalise new wording to match the prose: single spaces, and `OBJECT` for code or a URL."""
    if isinstance(draft.format, Html):
        wording = without_echoes(wording, draft.text[start:end])
    several = "\n" in draft.prose.text[slice(*draft.prose.from_source(start, end))].strip()
    wording = re.sub(r"\s+", lambda gap: "\n" if several and "\n" in gap[0] else " ", wording)
    wording, at = wording.replace(OBJECT, ""), 0
    for words in filter(None, _objects(draft, draft.prose.from_source(start, end))):
        if found := re.compile(rf"(?<!\w){re.escape(words)}(?!\w)").search(wording, at):
            wording, at = wording[: found.start()] + OBJECT + wording[found.end() :], found.start()
    return wording


def _written_out(draft: Draft, words: Span) -> str:
    """A stretch of prose with each `OBJECT` replaced by the code or address that it stands for."""
    objects = _objects(draft, words)
    return re.sub(OBJECT, lambda _: next(objects), draft.prose.written[slice(*words)])


def _objects(draft: Draft, words: Span) -> Iterator[str]:
    """The words of the code, addresses and formulas in a stretch of prose."""
    for found in re.compile(OBJECT).finditer(draft.prose.text, *words):
        start, end = draft.prose.to_source(*found.span())
        source = draft.text[start:end]
        plain = source if draft.layout.field_at(start) else draft.format.plain(source)
        yield " ".join(plain.split())


_MARKS = {"emphasis": "*", "strong": "**", "struck": "~~"}
_LINK = re.compile(r"!?\[([^\[\]]*)\]\((?:[^\s()]|\([^\s()]*\))*\)|\[\^\w+\]")
_PAIRED = re.compile(r"(\*{1,3}|`|~~)(\S(?:.*?\S)??)\1")


@lru_cache(maxsize=8)
def shown_to_models(draft: Draft) -> str:
    """The article for a prompt: Markdown as written, and HTML or Word converted to Markdown."""
    if not (isinstance(draft.format, Html) or draft.container):
        return _fields_unescaped(draft, len(draft.text))
    body_start = draft.front_matter.end
    opened: list[tuple[Part, list[str]]] = [
        (Part("paragraph", 0, 0), [_fields_unescaped(draft, body_start), _head(draft)])
    ]
    for part in draft.parts:
        if part.kind in ELEMENTS:
            opened.append((part, []))
        elif part.kind == "close":
            element, inside = opened.pop()
            opened[-1][1].append(_element(element, "".join(inside)))
        else:
            is_code = opened[-1][0].kind == "code_block"
            code = draft.text[part.start : part.end] if part.kind == "source" else part.value
            opened[-1][1].append(code if is_code else _leaf(draft.text, part))
    return re.sub(r"\n{3,}", "\n\n", "".join(opened[0][1])).strip() + "\n"


def _fields_unescaped(draft: Draft, end: int) -> str:
    """The source up to `end`, with each title, description and alt text as a reader sees it."""
    fields = (field[:2] for field in draft.layout.fields if field.start < field.end <= end)
    return apply_splices(draft.text[:end], (Splice(*span, shown(draft, *span)) for span in fields))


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
    """Remove Markdown links and emphasis from a model's answer, unless the old text had them."""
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
