"""What stands in HTML's text without being prose: shortcodes, templates, addresses and formulas."""

import re
from collections.abc import Iterator

from copydesk.article.formats.html.characters import ENTITY
from copydesk.article.formats.html.roles import CODE
from copydesk.article.formats.html.tree import COMMENT, TEXT, Node
from copydesk.article.formats.masks import Mask, find_masks

_SHORTCODE = re.compile(
    r"\[(?P<closes>/)?(?P<name>[a-z][\w-]*+)(?P<settings>[\s/][^\[\]]{0,2000}+)?\]"
)
_BUILT_IN = frozenset("audio caption embed gallery playlist video wp_caption".split())
_HOLD_CODE = frozenset("code css embed html javascript js latex php python sourcecode".split())
_UNREAD = CODE | {"script", "style", "textarea"}


def masks_in(text: str, root: Node) -> list[Mask]:
    """Those that Markdown has too, and WordPress's shortcodes, in order."""
    pieces, at = [], 0
    for node in _texts(text, root):
        pieces += ["\n" * (node.start - at), text[node.start : node.end]]
        at = node.end
    # An address ends at a quote mark or a space, however that is spelled.
    words = ENTITY.sub(
        lambda entity: " " * len(entity[0]) if _parts_words(entity[0]) else entity[0],
        "".join(pieces).replace("\r", " "),
    )
    found = [*find_masks(words, root.start), *_shortcodes(words)]
    masks: list[Mask] = []
    for mask in sorted(found):
        is_markdowns = mask.kind in ("directive", "code") and not mask.name
        if not is_markdowns and (not masks or mask.start >= masks[-1].end):
            masks.append(mask)
    return masks


def _parts_words(entity: str) -> bool:
    return entity.endswith(";") and entity not in ("&amp;", "&#038;", "&#38;")


def _texts(text: str, parent: Node) -> Iterator[Node]:
    for node in parent.children:
        is_switch = node.name == COMMENT and "copydesk" in text[node.start : node.end]
        if node.name == TEXT or is_switch:
            yield node
        elif node.name not in _UNREAD:
            yield from _texts(text, node)


def _shortcodes(words: str) -> Iterator[Mask]:
    """`[sic]` and `[insert date]` are words: a shortcode has settings, an end or a known name."""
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
