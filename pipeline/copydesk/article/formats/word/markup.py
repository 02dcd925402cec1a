"""WordprocessingML elements, by their local names, since Strict files have other namespaces."""

from functools import lru_cache
from typing import TypeAlias

from lxml import etree

Element: TypeAlias = etree._Element

MAX_XML_BYTES = 40_000_000
AUTHOR = "copydesk"
"""Whose name is on every tracked change and comment."""

_KEEP_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


class Unreadable(Exception):
    """The file cannot be read. The message follows its name."""


def parse(data: bytes, name: str) -> Element:
    """A part's XML. No entity is expanded, and nothing outside the part is opened."""
    if len(data) > MAX_XML_BYTES:
        raise Unreadable(f"its {name} unpacks to more than {MAX_XML_BYTES // 10**6} MB, the limit")
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise Unreadable(f"is damaged: its {name} is not valid XML ({error.msg})") from None
    if root.getroottree().docinfo.internalDTD is not None:
        raise Unreadable(f"its {name} declares a document type or entities, which Word never does")
    return root


def serialise(root: Element) -> bytes:
    """A part's bytes."""
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8", standalone=True)


@lru_cache(maxsize=1024)
def _split(tag: str) -> tuple[str, str]:
    namespace, brace, name = tag.rpartition("}")
    return namespace + brace, name


def name_of(element: Element) -> str:
    """The element's name without its namespace."""
    return _split(element.tag)[1]


def qualified(element: Element, name: str) -> str:
    """The name, in the element's own namespace."""
    return _split(element.tag)[0] + name


def child(element: Element | None, *path: str) -> Element | None:
    """The first element at this path of names, if there is one."""
    for name in path:
        if element is not None:
            element = next(element.iterchildren(qualified(element, name)), None)
    return element


def value(element: Element | None, attribute: str = "val") -> str:
    """An attribute in the element's own namespace, or "" if either is absent."""
    return "" if element is None else element.get(qualified(element, attribute), "")


def any_value(element: Element, attribute: str) -> str:
    """An attribute in whichever namespace, such as `r:id`."""
    return next((str(v) for k, v in element.items() if _split(str(k))[1] == attribute), "")


def number(text: str) -> int:
    """An attribute's whole number, or 0."""
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 10 else 0


def is_on(switch: Element | None) -> bool:
    """Whether a property such as `<w:b/>` is there, and not turned off."""
    return switch is not None and value(switch) not in ("0", "false", "off")


def is_ours(element: Element) -> bool:
    """Whether copydesk made this tracked change or comment."""
    return value(element, "author") == AUTHOR


def parent_of(element: Element) -> Element:
    """The parent of an element that is not a root."""
    parent = element.getparent()
    assert parent is not None
    return parent


def new(like: Element, tag: str, **attributes: str) -> Element:
    """A new element in the namespace of another."""
    named = {qualified(like, key): text for key, text in attributes.items()}
    return like.makeelement(qualified(like, tag), named)


def set_text(element: Element, text: str) -> Element:
    """Give a `<w:t>` its text. Word would drop the outer spaces unless told to keep them."""
    element.text = text
    element.set(_KEEP_SPACE, "preserve")
    return element


def remove(element: Element) -> None:
    """Take an element out of its tree."""
    parent_of(element).remove(element)


def ancestor(element: Element, name: str) -> Element | None:
    """The nearest element of this name that holds this one."""
    return next(element.iterancestors(f"{{*}}{name}"), None)
