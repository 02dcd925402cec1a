"""What styles and numbering say that a paragraph or a run is."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from copydesk.article.formats.word.document import PLAIN, Role, RunStyle
from copydesk.article.formats.word.package import (
    Element,
    Package,
    number,
)
from copydesk.article.prose import is_foreign

# A style's id is in the writer's language, but a built-in style's name is always English.
_HEADING = re.compile(r"heading ?([1-9])")
_CODE = re.compile(r"\bcode\b|sourcecode|verbatim|preformatted|source text|html (?:keyb|typew)")
_ROLES = [
    (re.compile(r"\Atitle\Z"), Role("heading", 1)),
    (re.compile(r"\Atoc\b|\Atable of figures|\Acontents \w"), Role("toc")),
    (re.compile(r"quot(?:e|ation)|block ?text"), Role("quotation")),
    (_CODE, Role("code")),
    (re.compile(r"caption\Z"), Role("caption")),
    (re.compile(r"\A(?:author|date)\Z"), Role("byline")),
]
_LOOKS = {
    "b": "strong", "i": "emphasis", "strike": "struck", "dstrike": "struck", "vanish": "hidden",
    "noProof": "no_proof",
}  # fmt: skip
_SCRIPTS = {"superscript": "sup", "subscript": "sub"}
_HALF_INCH = 720


class Styles:
    """One document's styles and list definitions."""

    def __init__(self, package: Package) -> None:
        styles, numbering = (package.related(package.main, k) for k in ("styles", "numbering"))
        defined = package.tree(styles).iterchildren("{*}style") if styles else ()
        self._styles = {style.value("styleId"): style for style in defined}
        self._bullets = set(_bulleted_levels(package.tree(numbering))) if numbering else set()
        self._role_of_style = cache(self._find_role)
        self._look_of_style = cache(self._find_look)

    def role(self, paragraph: Element) -> Role:
        """A paragraph's role, by its own properties or else by its style."""
        role = self._role_of_style(paragraph.setting("pPr", "pStyle"))
        if role.kind not in ("paragraph", "item") or not (properties := paragraph.child("pPr")):
            return role
        if own := self._role_in(properties):
            return own
        if (indent := properties.child("ind")) and not number(indent.value("hanging")):
            left = number(indent.value("left") or indent.value("start"))
            return role._replace(indented=left >= _HALF_INCH)
        return role

    def look(self, run: Element) -> RunStyle:
        """A run's formatting. Its paragraph's style adds nothing."""
        return RunStyle(**self._switches(found)) if (found := run.child("rPr")) else PLAIN

    def _switches(self, properties: Element, styled: bool = True) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for entry in properties:
            name = entry.name
            if name in _LOOKS:
                found[_LOOKS[name]] = entry.is_on
            elif name == "vertAlign":
                found["script"] = _SCRIPTS.get(entry.value())
            elif name == "lang" and entry.value():
                found["foreign"] = is_foreign(entry.value())
            elif name == "rFonts" and entry.value("ascii"):
                found["symbol_font"] = entry.value("ascii") == "Symbol"
            elif name == "rStyle" and styled:
                found = self._look_of_style(entry.value()) | found
        return found

    def _find_look(self, style: str) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for name, definition in self._lineage(style):
            if properties := definition and definition.child("rPr"):
                found = self._switches(properties, styled=False) | found
            look = "code" if _CODE.search(name) else name
            if look in ("code", "strong", "emphasis"):
                found.setdefault(look, True)
        return found

    def _find_role(self, style: str) -> Role:
        for name, definition in self._lineage(style):
            if heading := _HEADING.fullmatch(name):
                return Role("heading", min(int(heading[1]), 6))
            if name == "subtitle":  # it is often based on the title
                break
            named = next((role for pattern, role in _ROLES if pattern.search(name)), None)
            properties = definition and definition.child("pPr")
            if role := named or (properties and self._role_in(properties)):
                return role
        return Role("paragraph")

    def _role_in(self, properties: Element) -> Role | None:
        if (outline := properties.setting("outlineLvl")) and number(outline) < 9:
            return Role("heading", min(number(outline) + 1, 6))
        if not (listed := properties.setting("numPr", "numId")):
            return None
        if listed == "0":  # takes the numbering of a style away again
            return Role("paragraph")
        level = min(number(properties.setting("numPr", "ilvl")), 8)
        return Role("item", level, numbered=(listed, level) not in self._bullets)

    def _lineage(self, style: str) -> Iterator[tuple[str, Element | None]]:
        """A style and those that it is based on, each with its name in lower case."""
        seen = {""}
        while style not in seen:
            seen.add(style)
            definition = self._styles.get(style)
            yield ((definition and definition.setting("name")) or style).lower(), definition
            style = definition.setting("basedOn") if definition else ""


def _bulleted_levels(numbering: Element) -> Iterator[tuple[str, int]]:
    schemes = {s.value("abstractNumId"): s for s in numbering.iterchildren("{*}abstractNum")}
    for listed in numbering.iterchildren("{*}num"):
        scheme = schemes.get(listed.setting("abstractNumId"))
        for level in scheme.iterchildren("{*}lvl") if scheme else ():
            if level.setting("numFmt") in ("bullet", "none"):
                yield listed.value("numId"), number(level.value("ilvl"))
