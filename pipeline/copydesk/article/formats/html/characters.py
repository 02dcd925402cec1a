"""From HTML's entities and tags to plain characters, and back."""

import html
import re
from functools import lru_cache
from html.entities import codepoint2name

from copydesk.article.formats.html.tree import BLOCKS, MARKUP
from copydesk.article.source import Encoding
from copydesk.english.quotes import INVISIBLE

ENTITY = re.compile(r"&(?:#\d{1,8}|#[xX][\da-fA-F]{1,8}|[A-Za-z][A-Za-z\d]{1,31});?")
_TAG_OR_ENTITY = re.compile(rf"</?[A-Za-z][^<>]*>|{ENTITY.pattern}")
_UNSEEN = dict.fromkeys(map(ord, INVISIBLE))


def plain(source: str) -> str:
    """The words in a stretch of source. A block ends in a blank line."""

    def as_space(tag: re.Match[str]) -> str:
        name = (tag["name"] or "").lower()
        return "\n" * (1 + bool(tag["closes"])) if name in BLOCKS else " " * (name == "br")

    return ENTITY.sub(decoded, MARKUP.sub(as_space, source)).translate(_UNSEEN)


def decoded(entity: re.Match[str]) -> str:
    """What a match of `ENTITY` stands for."""
    return html.unescape(entity[0])


def without_echoes(wording: str, source: str) -> str:
    """Read the tags and entities that a wording repeats from the source. Any others are text."""
    known = set(_TAG_OR_ENTITY.findall(source))
    return _TAG_OR_ENTITY.sub(lambda m: plain(m[0]) if m[0] in known else m[0], wording)


def escaped(words: str, text: str, encoding: Encoding) -> str:
    """Words as source, with each accent, dash and curly quote spelled the way `text` spells it."""

    def spelled(match: re.Match[str]) -> str:
        character = match[0]
        if character in text:
            return character
        if entity := _entities_in(text).get(character):
            return entity
        # A file that is all ASCII may be served in any encoding.
        if not text.isascii() and encoding.can_spell(character):
            return character
        name = codepoint2name.get(ord(character))
        return f"&{name};" if name else f"&#{ord(character)};"

    return re.sub(r"[^\0-\xa0\ud800-\udfff\ufffc]|\xa0", spelled, html.escape(words, quote=False))


@lru_cache(maxsize=4)
def _entities_in(text: str) -> dict[str, str]:
    return {decoded(entity): entity[0] for entity in ENTITY.finditer(text) if entity[0][-1] == ";"}
