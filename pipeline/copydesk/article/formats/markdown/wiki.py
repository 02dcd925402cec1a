"""Links that name a heading by its words: `[[#Heading]]`, and pandoc's `[Heading]`."""

import re
from collections.abc import Iterator

from copydesk.article.formats.layout import Link
from copydesk.article.prose import Prose

_WIKI_LINK = re.compile(r"\[\[([^\[\]|\n]{1,300})[^\[\]\n]{0,300}\]\]")
_BRACKETS = re.compile(r"(?<!\[)\[([^\[\]\n]{1,300})\](?![(:])")


def heading_links(text: str, prose: Prose) -> Iterator[Link]:
    """Each as a link to `#Heading`. Rewording the heading would break it."""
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
