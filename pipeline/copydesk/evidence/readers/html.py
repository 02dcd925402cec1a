"""Web pages, fetched or saved."""

import logging
import re
import warnings

from lxml.html import HtmlElement

from copydesk.evidence.documents import Document, tidy
from copydesk.evidence.notation import raised
from copydesk.evidence.readers.limits import MAX_CHARACTERS, refuse_above

with warnings.catch_warnings():
    warnings.filterwarnings("ignore", "SOCKS support")  # for a downloader that is never used
    import trafilatura

_STRUCK = "//del | //s | //strike | //*[contains(@style, 'line-through')] | //body//*[@hidden]"
_STRUCK_CLASS = re.compile(r"\.([\w-]+)\s*\{[^{}]*line-through")
_WORDS = "//body//text()[not(ancestor::script or ancestor::style)]"


def read_html(html: str, name: str) -> Document:
    """The page's main text, without its menus and comments, or struck or hidden words."""
    logging.getLogger("trafilatura").setLevel(logging.CRITICAL)
    whole = html if re.search("<html", html[:2000], re.IGNORECASE) else f"<html><body>{html}"
    page = trafilatura.load_html(whole)
    if page is None:
        return Document(name, "")
    size = sum(len(words.strip()) for words in page.xpath(_WORDS))
    refuse_above(MAX_CHARACTERS, size, "characters of text", name)
    struck = _struck(page)
    for element in struck:
        element.drop_tree()
    for element in page.xpath("//sup[not(contains(., '['))]"):
        element.tail = raised(element.text_content()) + (element.tail or "")
        element.drop_tree()
    # Without the extensive search, a date that the story mentions is not taken for the page's.
    about = trafilatura.extract_metadata(page, extensive=False)
    text = trafilatura.extract(page, include_comments=False, favor_recall=True) or ""
    text = re.sub(r" +\n", "\n", text)
    text = re.sub(r"(?<!\|)\n|\n(?!\|)", "\n\n", text)  # each of its lines is a paragraph
    withdrawn = ("all of it",) if struck and not text.strip() else ()
    return Document(name, tidy(text), about.title or "", about.date, withdrawn=withdrawn)


def _struck(page: HtmlElement) -> list[HtmlElement]:
    """Google Docs and others strike through a class that the page's own style sheet defines."""
    classes = set(_STRUCK_CLASS.findall(" ".join(page.xpath("//style/text()"))))
    by_class = (element for name in classes for element in page.find_class(name))
    return [e for e in dict.fromkeys([*page.xpath(_STRUCK), *by_class]) if e is not page]
