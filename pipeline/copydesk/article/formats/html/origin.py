"""Tell a site's templates and built pages from an article, by what the file holds."""

import re
from collections.abc import Callable

from copydesk.article.formats.html.roles import CODE
from copydesk.article.formats.html.tree import parse_tree

_GENERATORS = (
    "antora|asciidoctor|astro|bookdown|bridgetown|docutils|docusaurus|doxygen|eleventy|gatsby"
    "|gitbook|hexo|hugo|javadoc|jekyll|mdbook|mkdocs|nikola|pdoc|pelican|pkgdown|quarto|rustdoc"
    "|sphinx|starlight|vitepress|vuepress|zensical|zola"
)
_BUILT = re.compile(
    rf"""<meta\b(?=[^<>]*\bname=["']?generator)[^<>]*\bcontent=["']?[^<>"']*\b(?:{_GENERATORS})
       | <meta\b(?=[^<>]*\bhttp-equiv=["']?refresh)[^<>]*\burl=
       | <!--\s*(?:saved\ from\ url=|(?:book\ )?generated\ (?:by|using)\ (?:{_GENERATORS}))
       | <(?:script|link)\b[^<>]*(?:/_next/|/_nuxt/|/_astro/|_static/documentation_options)""",
    re.IGNORECASE | re.VERBOSE,
)
_WHOLE_PAGE = re.compile(r"<(?:!doctype html|html[\s>])", re.IGNORECASE)
# Not a Hugo shortcode, nor one of the Liquid tags that posts themselves use.
_LOGIC = re.compile(
    r"""\{%-?\s*(?:assign|block|extends|for|from|if|import|load|macro|set|unless)\b
      | \{\{-?\s*(?:[.$#>!{]|(?:block|define|if|partial|range|template|with)\b)
      | \{\{-?\s*(?:body|content|page\.content)\b | <\?(?:php|=) | <%[=\-\s]""",
    re.VERBOSE,
)
_SLOT = re.compile(r"\{\{(?![<%])|\{%")
_WORDS_IN_AN_ARTICLE = 150


def is_built(data: bytes, *, in_site: bool) -> bool:
    """Whether a site generator wrote the page, a browser saved it, or it only redirects.

    A theme need not name its generator. But a site's own articles leave `<html>` to its layouts.
    """
    head = data.decode("latin-1").replace("\0", "")
    return bool(_BUILT.search(head) or (in_site and _WHOLE_PAGE.search(head)))


def is_template(text: str, words: Callable[[], int]) -> bool:
    """Whether the file has template logic, or has slots to fill among few `words` of its own."""
    if not re.search(r"\{[{%]|<[?%]", text):
        return False
    pieces, at = [], 0
    for node in parse_tree(text, 0).descendants():
        if node.start >= at and (node.name in CODE or node.name in ("script", "style")):
            pieces.append(text[at : node.start])
            at = node.end
    outside_code = "".join([*pieces, text[at:]])
    has_slots = _SLOT.search(outside_code) and words() < _WORDS_IN_AN_ARTICLE
    return bool(has_slots or _LOGIC.search(outside_code))
