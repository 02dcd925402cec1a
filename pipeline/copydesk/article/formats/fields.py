"""Read and edit a title, description or alt text where it stands, in YAML, TOML or an attribute."""

import html
import json
import re
from collections.abc import Iterator, Sequence

import yaml

from copydesk.article.edits import (
    MARKDOWN_WRAP,
    WRAP,
    Splice,
    apply_splices,
    as_one,
    diff,
    keep_wraps,
)
from copydesk.article.formats.front_matter import read_front_matter
from copydesk.article.formats.layout import WEB_ADDRESS, Field
from copydesk.article.prose import OBJECT, Prose, ProseBuilder
from copydesk.article.source import ENTITY, Encoding, html_escaped
from copydesk.core.spans import starting_in

_BACKSLASH = r"\\(?:x\w\w|u\w{4}|U\w{8}|(?:\r\n?|\n)[ \t]*|.)"
_ESCAPES = {
    "single": "''",
    "double": _BACKSLASH,
    "toml": rf"\\[ \t]*[\r\n]\s*|{_BACKSLASH}",
    "markdown": r"\\[!-/:-@\[-`{-~]|(?:\r\n?|\n)[ \t>]*",
    "shortcode": r'\\"',
}
"""How each style spells a character that would otherwise end the value."""
_NOT_WORDS = rf"{WEB_ADDRESS}|\{{\{{.*?\}}\}}|\{{%.*?%\}}|`[^`]+`|</?[A-Za-z][^<>]*>|\]\([^()\s]*\)"


def add_field(out: ProseBuilder, field: Field) -> None:
    """Add a field's words to the prose, as a block of their own."""
    out.end_block()
    outer = out.kind, out.level, out.field
    out.kind, out.level = "heading" if field.name == "title" else "caption", 0
    out.field, at = field.name, field.start
    escape = _ESCAPES.get(field.style, "(?!)")
    not_words = rf"(?:(?<=(?<!\\)\w)|(?<!\\))(?:{_NOT_WORDS})"
    pattern = re.compile(rf"(?P<escape>{escape})|(?P<entity>{ENTITY.pattern}(?<=;))|{not_words}")
    for found in pattern.finditer(out.source, field.start, field.end):
        out.add_words(at, found.start())
        at = found.end()
        if found["escape"]:
            out.add(_unescaped(found[0], field.style), found.start(), at)
        else:
            out.add(html.unescape(found[0]) if found["entity"] else OBJECT, found.start(), at)
    out.add_words(at, field.end)
    out.end_block()
    out.kind, out.level, out.field = outer


def without_fields(text: str, start: int, end: int, fields: Sequence[Field]) -> str:
    """A stretch of source less the fields in it: the part that an edit must leave alone."""
    kept = ""
    for field in starting_in(fields, start, end):
        kept, start = kept + text[start : field.outer.start], field.outer.end
    return kept + text[start:end]


def splice_field(
    text: str, encoding: Encoding, field: Field, prose: Prose, change: Splice
) -> tuple[Splice, bool]:
    """Convert a change to a field's prose into a splice of the source.

    Also returns whether the change drops code or a URL. Only the words that differ are touched. If
    the value's style cannot hold them, as when a plain YAML value gains a colon, the whole value is
    put in double quotes.
    """
    splices, objects = list(_in_source(prose, change)), []
    for start, end, _ in splices:
        within = re.compile(OBJECT).finditer(prose.text, *prose.from_source(start, end))
        objects += [text[slice(*prose.to_source(*found.span()))] for found in within]
    in_body = field.style in ("attribute", "text", "markdown", "shortcode")
    escaped, wrap = [], MARKDOWN_WRAP if in_body else WRAP
    for start, end, words in splices:
        new = keep_wraps(wrap, text[start:end], _escaped(words, field, text, encoding))
        for _ in range(words.count(OBJECT)):  # one that moved keeps its source
            new = new.replace(OBJECT, objects.pop(0) if objects else "", 1)
        escaped.append(Splice(start, end, new))
    start, end = prose.to_source(*change.span)
    placed = as_one(text, escaped, min([start, *(s.start for s in splices)]), end)
    whole = as_one(text, escaped, field.start, field.end).text
    if field.style == "attribute" and field.outer.start == field.start and splices:
        placed = Splice(*field.outer, f'"{whole}"')
    elif not in_body:
        value = _value(whole, field)
        if not _reads_as(text, placed, field, value):
            placed = Splice(*field.outer, f'"{_in_double_quotes(" ".join(value.split()))}"')
    return placed, bool(objects)


def _in_source(prose: Prose, change: Splice) -> Iterator[Splice]:
    old = prose.written[change.start : change.end]
    for start, end, words in diff(old, " ".join(f"|{change.text}|".split())[1:-1], at=change.start):
        if start < end:
            yield Splice(*prose.to_source(start, end), words)
        elif start == change.start:  # an insertion goes beside a word of the old text
            yield Splice(at := prose.to_source(start, start + 1).start, at, words)
        else:
            yield Splice(at := prose.to_source(start - 1, start).end, at, words)


def _reads_as(text: str, change: Splice, field: Field, value: str) -> bool:
    """Whether the changed field parses as the string `value` and nothing else differs."""
    new_text = apply_splices(text, [change])
    old, new = read_front_matter(text), read_front_matter(new_text)
    rest = without_fields(text, 0, old.end, old.fields)
    if rest != without_fields(new_text, 0, new.end, new.fields):
        return False
    found = next((f for f in new.fields if f.outer.start == field.outer.start), None)
    if found is None or found.style != field.style or found.value.split() != value.split():
        return False
    kind = yaml.resolver.Resolver().resolve(yaml.ScalarNode, found.value, (True, False))  # type: ignore[no-untyped-call]
    return field.style != "plain" or bool(kind.endswith(":str"))  # and not a number, date or `no`


def _value(source: str, field: Field) -> str:
    return re.sub(
        _ESCAPES.get(field.style, "(?!)"), lambda e: _unescaped(e[0], field.style), source
    )


def _unescaped(escape: str, style: str) -> str:
    if escape[0] in "\r\n":
        return " "
    if style not in ("double", "toml"):
        return escape[1]
    continues_line = "\n" in escape or "\r" in escape
    return "" if continues_line else str(yaml.safe_load(f'"{escape}"'))


def _escaped(words: str, field: Field, text: str, encoding: Encoding) -> str:
    match field.style:
        case "single":
            return words.replace("'", "''")
        case "double" | "toml":
            return _in_double_quotes(words)
        case "markdown":
            return re.sub(r"[\\\[\]*_`<|]|&(?=#?\w+;)", r"\\\g<0>", words)
        case "shortcode":
            return words.replace('"', '\\"')
        case "attribute" | "text":
            words = html_escaped(words, text, encoding)
            mark = "'" if text[field.outer.start] == "'" else '"'
            return words if field.style == "text" else words.replace(mark, html.escape(mark))
    return words


def _in_double_quotes(words: str) -> str:
    """The inside of a double-quoted string, which YAML and TOML both escape as JSON does."""
    escaped = json.dumps(words, ensure_ascii=False)[1:-1]
    return re.sub("[\x7f-\x9f\ufffe\uffff]", lambda control: f"\\u{ord(control[0]):04x}", escaped)
