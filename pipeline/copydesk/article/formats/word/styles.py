"""What styles and numbering say that a paragraph or a run is."""

import re
from collections.abc import Iterator

from copydesk.article.formats.word.document import PLAIN, Role, RunStyle
from copydesk.article.formats.word.package import (
    Element,
    Package,
    child,
    is_on,
    local_name,
    number,
    value,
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
_HALF_INCH = 720


class Styles:
    """One document's styles and list definitions."""

    def __init__(self, package: Package) -> None:
        styles, numbering = (package.related(package.main, k) for k in ("styles", "numbering"))
        defined = package.tree(styles).iterchildren("{*}style") if styles else ()
        self._styles = {value(style, "styleId"): style for style in defined}
        self._bullets = set(_bulleted_levels(package.tree(numbering))) if numbering else set()
        self._roles: dict[str, Role] = {}
        self._looks: dict[str, dict[str, bool]] = {}

    def role(self, properties: Element | None) -> Role:
        """The role of a paragraph with these properties."""
        style = value(child(properties, "pStyle"))
        if style not in self._roles:
            self._roles[style] = self._role_of_style(style)
        role = self._roles[style]
        if properties is None or role.kind not in ("paragraph", "item"):
            return role
        if own := self._role_in(properties):
            return own
        indent = child(properties, "ind")
        left = number(value(indent, "left") or value(indent, "start"))
        return role._replace(indented=left >= _HALF_INCH and not number(value(indent, "hanging")))

    def look(self, properties: Element | None) -> RunStyle:
        """The formatting of a run with these properties. A paragraph's own style adds nothing."""
        if properties is None:
            return PLAIN
        found = self._switches(properties)
        return RunStyle(**found) if found else PLAIN

    def _switches(self, properties: Element, styled: bool = True) -> dict[str, bool]:
        found: dict[str, bool] = {}
        for entry in properties:
            name = local_name(entry)
            if name in _LOOKS:
                found[_LOOKS[name]] = is_on(entry)
            elif name == "vertAlign":
                found["raised"] = value(entry) != "baseline"
                found["lowered"] = value(entry) == "subscript"
            elif name == "lang" and value(entry):
                found["foreign"] = is_foreign(value(entry))
            elif name == "rFonts" and value(entry, "ascii"):
                found["symbol_font"] = value(entry, "ascii") == "Symbol"
            elif name == "rStyle" and styled:
                found = self._look_of_style(value(entry)) | found
        return found

    def _look_of_style(self, style: str) -> dict[str, bool]:
        if style not in self._looks:
            found: dict[str, bool] = {}
            for name, definition in self._lineage(style):
                if (properties := child(definition, "rPr")) is not None:
                    found = self._switches(properties, styled=False) | found
                look = "code" if _CODE.search(name) else name
                if look in ("code", "strong", "emphasis"):
                    found.setdefault(look, True)
            self._looks[style] = found
        return self._looks[style]

    def _role_of_style(self, style: str) -> Role:
        for name, definition in self._lineage(style):
            if heading := _HEADING.fullmatch(name):
                return Role("heading", min(int(heading[1]), 6))
            if name == "subtitle":  # it is often based on the title
                break
            named = next((role for pattern, role in _ROLES if pattern.search(name)), None)
            if role := named or self._role_in(child(definition, "pPr")):
                return role
        return Role("paragraph")

    def _role_in(self, properties: Element | None) -> Role | None:
        if (outline := value(child(properties, "outlineLvl"))) and number(outline) < 9:
            return Role("heading", min(number(outline) + 1, 6))
        if not (listed := value(child(properties, "numPr", "numId"))):
            return None
        if listed == "0":  # takes the numbering of a style away again
            return Role("paragraph")
        level = min(number(value(child(properties, "numPr", "ilvl"))), 8)
        return Role("item", level, numbered=(listed, level) not in self._bullets)

    def _lineage(self, style: str) -> Iterator[tuple[str, Element | None]]:
        """A style and those that it is based on, each with its name in lower case."""
        seen = {""}
        while style not in seen:
            seen.add(style)
            definition = self._styles.get(style)
            yield (value(child(definition, "name")) or style).lower(), definition
            style = value(child(definition, "basedOn"))


def _bulleted_levels(numbering: Element) -> Iterator[tuple[str, int]]:
    schemes = {value(s, "abstractNumId"): s for s in numbering.iterchildren("{*}abstractNum")}
    for listed in numbering.iterchildren("{*}num"):
        scheme = schemes.get(value(child(listed, "abstractNumId")))
        for level in () if scheme is None else scheme.iterchildren("{*}lvl"):
            if value(child(level, "numFmt")) in ("bullet", "none"):
                yield value(listed, "numId"), number(value(level, "ilvl"))
