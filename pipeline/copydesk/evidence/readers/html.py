"""Web pages, fetched or saved."""

import logging
import re
import warnings

from lxml.html import HtmlElement

from copydesk.article.prose import in_script
from copydesk.evidence.documents import MAX_CHARACTERS, Document, refuse_above, tidy
from copydesk.evidence.sentences import Label, marked

with warnings.catch_warnings():
    warnings.filterwarnings("ignore", "SOCKS support")  # for a downloader that is never used
    import trafilatura

_STRUCK = "//del | //s | //strike | //*[contains(@style, 'line-through')]"
_HIDDEN = "//body//*[@hidden or contains(translate(@style, ' ', ''), 'display:none')]"
_STRUCK_CLASS = re.compile(r"\.([\w-]+)\s*\{[^{}]*line-through")
_TEXT = "//text()[not(ancestor::script or ancestor::style)]"


def read_html(html: str, name: str) -> Document:
    """Return the page's main text, without its menus, and with struck and hidden words marked."""
    logging.getLogger("trafilatura").setLevel(logging.CRITICAL)
    whole = html if re.search("<html", html[:2000], re.IGNORECASE) else f"<html><body>{html}"
    page = trafilatura.load_html(whole)
    if page is None:
        return Document(name, "")
    size = sum(len(words.strip()) for words in page.xpath(f"//body{_TEXT}"))
    refuse_above(MAX_CHARACTERS, size, "characters of text", name)
    for element in page.xpath("//sup[not(contains(., '['))]"):
        _replace(element, in_script(element.text_content(), "sup"))
    for element in _struck(page):
        _set_aside(element, "struck")
    for element in page.xpath(_HIDDEN):
        _set_aside(element, "hidden")
    for caption in page.xpath("//table/caption"):  # a caption would be dropped from its table
        caption.tag = "p"
        caption.getparent().addprevious(caption)
    for element in page.xpath("//blockquote | //blockquote//p | //blockquote//div"):
        if len(element) == 0 or (element.text or "").strip() or element.tag == "p":
            element.text = f"> {element.text or ''}"
    # Without the extensive search, a date that the story mentions is not taken for the page's.
    about = trafilatura.extract_metadata(page, extensive=False)
    text = trafilatura.extract(page, include_comments=False, favor_recall=True) or ""
    text = re.sub(r" +\n", "\n", text)
    text = re.sub(r"(?<!\|)\n|\n(?!\|)", "\n\n", text)  # each of its lines is a paragraph
    return Document(name, tidy(text), about.title or "", about.date)


def _set_aside(element: HtmlElement, label: Label) -> None:
    """Replace an element by its words, marked as struck or hidden."""
    words = marked(label, " ".join(" ".join(element.xpath(f".{_TEXT}")).split()))
    if element.tag in ("del", "s", "strike", "span"):
        _replace(element, words)
    else:
        element.clear(keep_tail=True)
        element.text = words


def _replace(element: HtmlElement, text: str) -> None:
    if element.getparent() is not None:
        element.tail = text + (element.tail or "")
        element.drop_tree()


def _struck(page: HtmlElement) -> list[HtmlElement]:
    """Return the struck-through elements, including those struck by a CSS class in the page."""
    classes = set(_STRUCK_CLASS.findall(" ".join(page.xpath("//style/text()"))))
    by_class = (element for name in classes for element in page.find_class(name))
    return [e for e in dict.fromkeys([*page.xpath(_STRUCK), *by_class]) if e is not page]
