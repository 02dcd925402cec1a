"""WordPress's shortcodes and blocks. A block is invalid if its HTML differs from its settings."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from copydesk.article.edits import Splice, trimmed
from copydesk.article.formats.tags import ATTRIBUTE, Mask
from copydesk.article.source import Encoding, html_escaped
from copydesk.core.spans import Span

_COMMENT = re.compile(r"<!--\s+(?P<closes>/)?wp:(?P<name>[\w/-]+)\s.*?(?P<void>/)?-->", re.DOTALL)
_STRING = re.compile(r'"(?:[^"\\\0-\x1f]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*"(?P<is_key>\s*:)?')


class Copy(NamedTuple):
    """Words that a block keeps twice: in a setting, and in its HTML."""

    setting: Span
    """The JSON string, with its quote marks."""
    html: Span


def block_name(text: str, start: int, end: int) -> str | None:
    """`paragraph` or `/paragraph`, if this stretch is one of the two comments around a block."""
    found = _COMMENT.fullmatch(text, start, end)
    return (found["closes"] or "") + found["name"] if found and not found["void"] else None


@lru_cache(maxsize=4)
def copies(text: str) -> list[Copy]:
    """Every setting whose words stand in its block's HTML too, as an FAQ's answers do."""
    found: list[Copy] = []
    opened: list[re.Match[str]] = []
    for comment in _COMMENT.finditer(text):
        if comment["closes"] and opened:
            found += _copies_in(text, opened.pop(), comment.start())
        elif not comment["void"]:
            opened.append(comment)
    return found


def _copies_in(text: str, comment: re.Match[str], end: int) -> Iterator[Copy]:
    for string in _STRING.finditer(text, *comment.span()):
        if not string["is_key"] and re.search(r"[^\W\d]", value := json.loads(string[0])):
            whole = re.compile(rf'(?:(?<=>)|(?<=alt="))\s*({re.escape(value)})\s*["<]')
            if words := whole.search(text, comment.end(), end):
                yield Copy(Span(*string.span()), Span(*words.span(1)))


def with_block_attributes(text: str, change: Splice) -> list[Splice]:
    """A change to a post's HTML, with the same change to each setting that repeats those words."""
    start, end, new = trimmed(text[change.start : change.end], change.text, at=change.start)
    splices = [change]
    for setting, html in copies(text):
        if html.start <= start and end <= html.end and not setting.overlaps(change.span):
            words = text[html.start : start] + new + text[end : html.end]
            value = json.dumps(words, ensure_ascii=False)
            # As WordPress writes them, so that nothing can end the comment.
            value = re.sub(r'\\\\|\\"|--|[<>&]', _as_code_points, value)
            splices.append(Splice(*setting, value))
    return sorted(splices)


def _as_code_points(found: re.Match[str]) -> str:
    characters = found[0][1] if found[0][0] == "\\" else found[0]
    return "".join(f"\\u{ord(character):04x}" for character in characters)


_SHORTCODE = re.compile(
    r"\[(?P<closes>/)?(?P<name>[a-z][\w-]*+)(?P<settings>[\s/][^\[\]]{0,2000}+)?\]"
)
_BUILT_IN = frozenset("audio caption embed gallery playlist video wp_caption".split())
_HOLD_CODE = frozenset("code css embed html javascript js latex php python sourcecode".split())


def shortcodes(words: str) -> Iterator[Mask]:
    """The shortcodes in some text. Unlike `[sic]`, each has settings, an end or a known name."""
    found = list(_SHORTCODE.finditer(words))
    names = _BUILT_IN | {code["name"] for code in found if code["closes"]}
    opened: dict[str, int] = {}
    for code in found:
        name = code["name"]
        if name in _HOLD_CODE and name in names and not code["closes"]:
            opened.setdefault(name, code.start())
        elif name in opened:
            yield Mask(opened.pop(name), code.end(), "code", name)
        elif name in names or re.search(r"\w=|/\Z", code["settings"] or ""):
            yield Mask(*code.span(), "template", (code["closes"] or "") + name)


def with_alt_text(text: str, encoding: Encoding, tag: Span, words: str) -> str:
    """Return the `<img>` tag with `words` as its alt text.

    The tag is kept because replacing it with the words would break its WordPress block.
    """
    alt = html_escaped(" ".join(words.split()), text, encoding).replace('"', "&quot;")
    rest = text[tag.start + len("<img") : tag.end]
    for found in reversed(list(ATTRIBUTE.finditer(rest))):
        if found["name"].lower() == "alt":
            rest = rest[: found.start()].rstrip() + rest[found.end() :]
    return f'<img alt="{alt}"{rest}'
