"""The zip file that a .docx is: its parts, the relationships between them, and their XML."""

import html
import io
import posixpath
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, Self, cast
from urllib.parse import unquote

from lxml import etree

MAX_XML_BYTES = 40_000_000
MAX_UNPACKED_BYTES = 200_000_000
MAX_PARTS = 10_000
AUTHOR = "copydesk"
"""Whose name is on every tracked change and comment."""

_KEEP_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_CONTENT_TYPES = "[Content_Types].xml"
_RELATIONSHIPS = "http://schemas.openxmlformats.org/package/2006/relationships"
_NO_RELATIONSHIPS = f'<Relationships xmlns="{_RELATIONSHIPS}"/>'.encode()
_ENCRYPTED = "is encrypted; save a copy without its password"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


class Unreadable(Exception):
    """The file cannot be read. The message follows its name."""


class Element(etree.ElementBase):
    """An XML element whose names need no namespace, since Strict files have other ones."""

    def __bool__(self) -> bool:
        return True  # lxml's own elements are false while they have no children

    @property
    def name(self) -> str:
        """Its name without its namespace."""
        return _split(str(self.tag))[1]

    @property
    def parent(self) -> "Element":
        """The parent of an element that is not a root."""
        parent = self.getparent()
        assert parent is not None
        return parent

    @property
    def is_on(self) -> bool:
        """Whether a property such as `<w:b/>` is not turned off."""
        return self.value() not in ("0", "false", "off")

    @property
    def is_ours(self) -> bool:
        """Whether copydesk made this tracked change or comment."""
        return self.value("author") == AUTHOR

    def qualified(self, name: str) -> str:
        """The name, in this element's namespace."""
        return _split(str(self.tag))[0] + name

    def value(self, attribute: str = "val") -> str:
        """An attribute in the element's own namespace, or else ""."""
        return self.get(self.qualified(attribute), "")

    def any_value(self, attribute: str) -> str:
        """An attribute in whichever namespace, such as `r:id`, or else ""."""
        return next((text for key, text in self.items() if _split(key)[1] == attribute), "")

    def child(self, name: str, *deeper: str) -> "Element | None":
        """The first element at this path of names, if there is one."""
        found = next(self.iterchildren(self.qualified(name)), None)
        return found.child(*deeper) if deeper and found else found

    def setting(self, *path: str, attribute: str = "val") -> str:
        """An attribute of the element at this path, or "" if either is absent."""
        return found.value(attribute) if (found := self.child(*path)) else ""

    def ancestor(self, name: str) -> "Element | None":
        """The nearest element of this name that holds this one."""
        return next(self.iterancestors(f"{{*}}{name}"), None)

    def new(self, name: str, **attributes: str) -> "Element":
        """A new element in the namespace of this one."""
        named = {self.qualified(key): text for key, text in attributes.items()}
        return self.makeelement(self.qualified(name), named)

    def with_text(self, text: str) -> Self:
        """Give a `<w:t>` its text. Word would drop the outer spaces unless told to keep them."""
        self.text = text
        self.set(_KEEP_SPACE, "preserve")
        return self

    def detach(self) -> None:
        """Take the element out of its tree."""
        self.parent.remove(self)


@lru_cache(maxsize=1024)
def _split(tag: str) -> tuple[str, str]:
    namespace, brace, name = tag.rpartition("}")
    return namespace + brace, name


def parse(data: bytes, name: str) -> Element:
    """A part's XML. No entity is expanded, and nothing outside the part is opened."""
    if len(data) > MAX_XML_BYTES:
        raise Unreadable(f"its {name} unpacks to more than {MAX_XML_BYTES // 10**6} MB, the limit")
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    parser.set_element_class_lookup(etree.ElementDefaultClassLookup(element=Element))
    try:
        root = cast(Element, etree.fromstring(data, parser))
    except etree.XMLSyntaxError as error:
        raise Unreadable(f"is damaged: its {name} is not valid XML ({error.msg})") from None
    if root.getroottree().docinfo.internalDTD is not None:
        raise Unreadable(f"its {name} declares a document type or entities, which Word never does")
    return root


def new_part(prefix: str, namespace: str, name: str) -> Element:
    """The empty root of a new part."""
    return parse(f'<{prefix}:{name} xmlns:{prefix}="{html.escape(namespace)}"/>'.encode(), name)


def number(text: str) -> int:
    """An attribute's whole number, or 0."""
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 10 else 0


class Relationship(NamedTuple):
    """What one part refers to."""

    type: str
    target: str
    """A part's name, or an address outside the file, which is never opened."""
    external: bool

    @property
    def kind(self) -> str:
        """The end of the type, which the Strict and the usual namespaces share."""
        return self.type.rpartition("/")[2]


@dataclass(frozen=True, eq=False)
class Package:
    """Every part's bytes, by name and in the file's order. It never changes."""

    parts: Mapping[str, bytes]

    @classmethod
    def unzip(cls, data: bytes) -> Self:
        """Open a .docx, or raise `Unreadable`."""
        if data.startswith(_COMPOUND_FILE):
            if "EncryptedPackage".encode("utf-16-le") in data:
                raise Unreadable(_ENCRYPTED)
            raise Unreadable("is a Word .doc under another name; save it as .docx")
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                entries = archive.infolist()
                _check_entries(entries)
                # An entry may lie about its size, so no more is read than it declares.
                return cls({e.filename: archive.open(e).read(e.file_size + 1) for e in entries})
        except (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError):
            cause = "is damaged" if data.startswith(b"PK") else "is not a Word document"
            raise Unreadable(f"{cause}; open it in Word, and save it as .docx") from None

    def zip(self) -> bytes:
        """The file. The same parts always give the same bytes."""
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w") as archive:
            for name, data in self.parts.items():
                is_packed = name.lower().endswith((".png", ".jpg", ".jpeg", ".gif", "/"))
                method = zipfile.ZIP_STORED if is_packed else zipfile.ZIP_DEFLATED
                archive.writestr(zipfile.ZipInfo(name), data, method)
        return file.getvalue()

    def tree(self, name: str) -> Element:
        """A part's XML, newly parsed, so that it may be changed."""
        if name not in self.parts:
            raise Unreadable(f"is damaged: it has no {name}")
        return parse(self.parts[name], name)

    @property
    def main(self) -> str:
        """The name of the part that holds the body."""
        if name := self.related("", "officeDocument"):
            return name
        raise Unreadable("is not a Word document, or its text is missing")

    def relationships(self, source: str) -> dict[str, Relationship]:
        """What a part refers to, by id. The package's own are those of the part named ""."""
        found, names = {}, {name.lower(): name for name in self.parts}
        for entry in self._relationship_tree(source):
            target, external = entry.get("Target", ""), entry.get("TargetMode") == "External"
            if not external:
                path = posixpath.join("/", posixpath.dirname(source), target.replace("\\", "/"))
                name = posixpath.normpath(path).lstrip("/")
                target = names.get(name.lower()) or names.get(unquote(name).lower(), name)
            found[entry.get("Id", "")] = Relationship(entry.get("Type", ""), target, external)
        return found

    def all_related(self, source: str, kind: str) -> list[str]:
        """The parts of one kind, such as `header`, that a part refers to."""
        named = (r for r in self.relationships(source).values() if r.kind == kind)
        return [r.target for r in named if not r.external and r.target in self.parts]

    def related(self, source: str, kind: str) -> str | None:
        """The first part of one kind that a part refers to, if there is one."""
        return next(iter(self.all_related(source, kind)), None)

    def with_trees(self, trees: Mapping[str, Element]) -> Self:
        """The package with these parts replaced or added."""
        parts = dict(self.parts)
        for name, root in trees.items():
            parts[name] = etree.tostring(root, encoding="UTF-8", standalone=True)
        return type(self)(parts)

    def with_part(self, name: str, tree: Element, source: str, kind: str, media_type: str) -> Self:
        """The package with a new part, to which `source` refers."""
        relationships, types = self._relationship_tree(source), self.tree(_CONTENT_TYPES)
        taken = {entry.get("Id") for entry in relationships}
        free = next(f"rId{n}" for n in range(1, len(taken) + 2) if f"rId{n}" not in taken)
        main = next(r for r in self.relationships("").values() if r.kind == "officeDocument")
        entry = etree.SubElement(relationships, relationships.qualified("Relationship"), Id=free)
        entry.set("Type", main.type.removesuffix(main.kind) + kind)
        entry.set("Target", posixpath.relpath(f"/{name}", f"/{posixpath.dirname(source)}"))
        if all(entry.get("PartName") != f"/{name}" for entry in types):
            override = types.qualified("Override")
            etree.SubElement(types, override, PartName=f"/{name}", ContentType=media_type)
        changed = {name: tree, _relationships_part(source): relationships, _CONTENT_TYPES: types}
        return self.with_trees(changed)

    def _relationship_tree(self, source: str) -> Element:
        name = _relationships_part(source)
        return parse(self.parts.get(name, _NO_RELATIONSHIPS), name)


def _relationships_part(source: str) -> str:
    folder, name = posixpath.split(source)
    return posixpath.join(folder, "_rels", f"{name}.rels")


def _check_entries(entries: list[zipfile.ZipInfo]) -> None:
    if len(entries) > MAX_PARTS:
        raise Unreadable(f"has more parts than the limit of {MAX_PARTS:,}")
    if sum(entry.file_size for entry in entries) > MAX_UNPACKED_BYTES:
        raise Unreadable(f"unpacks to more than the limit of {MAX_UNPACKED_BYTES // 10**6} MB")
    if any(entry.flag_bits & 1 for entry in entries):
        raise Unreadable(_ENCRYPTED)
    if any(e.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for e in entries):
        raise Unreadable("is zipped in a way that Word cannot open")
    if _CONTENT_TYPES not in {entry.filename for entry in entries}:
        raise Unreadable("is a zip file, but not a Word document")
