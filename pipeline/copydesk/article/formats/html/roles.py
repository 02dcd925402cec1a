"""Classify HTML elements: article or site navigation, code, emphasis or footnote."""

import re
from typing import Literal

from copydesk.article.formats.html.tree import COMMENT, TEXT, Node

CODE = frozenset("code kbd math pre samp tt var xmp".split())
STRUCK = frozenset({"del", "s", "strike"})
MEDIA = frozenset("audio canvas embed iframe object picture svg video".split())
_UNSEEN = frozenset(
    "button datalist dialog head input label link meta nav noembed noframes noscript rp rt script"
    " select style template textarea title".split()
)
_SITE_ROLES = frozenset("banner contentinfo dialog doc-backlink doc-toc navigation search".split())
_SITE_NAMES = re.compile(
    r"(?:site-|main-|post-)?nav(?:bar|igation)?|breadcrumbs?|toc|table-of-contents|skip-link"
    r"|comments(?:-area)?|comment-list|cookie-(?:banner|consent|notice)|site-(?:header|footer)"
    r"|screen-reader-text|sr-only|visually-?hidden|footnote-back(?:ref)?|reversefootnote",
    re.IGNORECASE,
)
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden")
_BOLD = re.compile(r"font-weight\s*:\s*(?:(bold|[6-9]00)|\w+)")
_ITALIC = re.compile(r"font-style\s*:\s*italic")
_LINE_THROUGH = re.compile(r"text-decoration[\w-]*\s*:[^;]*line-through")
_BACK_LINK = re.compile(r"#(?:fnref|ftnt_ref|_ftnref|footnote-ref)|#[\da-f-]{36}-link\Z")


def is_unseen(node: Node) -> bool:
    """Whether it is hidden, or is navigation or another part of the site and not of the article."""
    if node.name in _UNSEEN:
        return True
    attributes = node.attributes
    if not attributes or node.name in ("html", "body", "main", "article"):
        return False
    # A heading's id is made from its words, as in "Comments" or "Navigation".
    is_named = node.name in ("div", "ul", "ol") and "level" not in attributes.get("class", "")
    names = [*node.classes, attributes.get("id", "") if is_named else ""]
    return (
        "hidden" in attributes
        or (attributes.get("aria-hidden") == "true" and node.name != "figcaption")
        or attributes.get("role") in _SITE_ROLES
        or any(map(_SITE_NAMES.fullmatch, names))
        or bool(_HIDDEN.search(attributes.get("style", "")))
        or bool(_BACK_LINK.match(attributes.get("href", "")))
    )


def around_the_article(root: Node) -> set[Node]:
    """A whole page's header, sidebars and footer, or all that is outside its `main`."""
    nodes = root.descendants()
    if not any(node.name in ("html", "body", "main") for node in nodes):
        return set()
    marked = [n for n in nodes if n.name == "main" or n.attributes.get("role") == "main"]
    articles = [node for node in nodes if node.name == "article"]
    headlines = [node for node in nodes if node.name == "h1"]

    def holds(node: Node, *inner: Node | None) -> bool:
        return any(one and node.start <= one.start < node.end for one in inner)

    # A headline may stand in the banner, unless the content has one: then that is the site's name.
    inside = any(holds(content, *headlines[:2]) for content in marked + articles)
    headline = None if inside else next(iter(headlines), None)
    found, waiting = set(), list(root.children)
    while waiting:
        node = waiting.pop()
        if node.name in ("article", "head", "title", "meta", COMMENT) or node in marked:
            continue
        is_site = bool(marked) or node.name in ("header", "footer", "aside")
        if not is_site or holds(node, *marked, *articles[:1]):
            waiting += node.children
        elif not holds(node, headline):
            found.add(node)
    return found


def is_verbatim(node: Node) -> bool:
    """Whether it is code, a formula, or words that the page says must stay as they are."""
    if node.name in CODE:
        return True
    if not node.attributes or node.name in ("html", "body"):  # there it only stops browsers
        return False
    stays = node.attributes.get("translate", "").lower() == "no"
    return stays or not {"notranslate", "math", "katex"}.isdisjoint(node.classes)


def is_struck(node: Node) -> bool:
    """Whether its words are shown crossed out."""
    return node.name in STRUCK or bool(_LINE_THROUGH.search(node.attributes.get("style", "")))


def emphasis_kind(node: Node) -> Literal["strong", "emphasis"] | None:
    """Return "strong" for bold, "emphasis" for italics, or None.

    The style overrides the tag, because Google Docs wraps copied text in a `<b>` of normal weight.
    """
    style = node.attributes.get("style", "")
    weight = _BOLD.search(style)
    if weight[1] if weight else node.name in ("b", "strong"):
        return "strong"
    return "emphasis" if node.name in ("em", "i") or _ITALIC.search(style) else None


def footnote_cited(node: Node) -> str | None:
    """The id that a footnote's mark points at, if this is such a mark."""
    if node.name not in ("a", "sup"):
        return None
    inner = node.children[0] if len(node.children) == 1 else node
    link = node if node.name == "a" else inner
    target = link.attributes.get("href", "")
    is_raised = "sup" in (node.name, inner.name) or link.attributes.get("role") == "doc-noteref"
    return target[1:] if is_raised and target.startswith("#") else None


def is_blank(text: str, node: Node) -> bool:
    """Whether it is only the white space between tags."""
    return node.name == TEXT and text[node.start : node.end].isspace()
