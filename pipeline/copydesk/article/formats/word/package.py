"""The zip file that a .docx is: its parts, and the relationships that say which is which."""

import io
import posixpath
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, Self
from urllib.parse import unquote

from lxml import etree

from copydesk.article.formats.word.markup import Element, Unreadable, parse, serialise

MAX_UNPACKED_BYTES = 200_000_000
MAX_PARTS = 10_000

_CONTENT_TYPES = "[Content_Types].xml"
_RELATIONSHIPS = "http://schemas.openxmlformats.org/package/2006/relationships"
_NO_RELATIONSHIPS = f'<Relationships xmlns="{_RELATIONSHIPS}"/>'.encode()
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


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
                raise Unreadable("is encrypted; save a copy without its password")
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
        """The first of `all_related`."""
        return next(iter(self.all_related(source, kind)), None)

    def with_trees(self, trees: Mapping[str, Element]) -> Self:
        """The package with these parts replaced or added."""
        return type(self)({**self.parts, **{name: serialise(t) for name, t in trees.items()}})

    def with_part(self, name: str, tree: Element, source: str, kind: str, media_type: str) -> Self:
        """The package with a new part, to which `source` refers."""
        relationships, types = self._relationship_tree(source), self.tree(_CONTENT_TYPES)
        taken = {entry.get("Id") for entry in relationships}
        free = next(f"rId{n}" for n in range(1, len(taken) + 2) if f"rId{n}" not in taken)
        main = next(r for r in self.relationships("").values() if r.kind == "officeDocument")
        etree.SubElement(
            relationships,
            f"{{{_RELATIONSHIPS}}}Relationship",
            Id=free,
            Type=main.type.removesuffix(main.kind) + kind,
            Target=posixpath.relpath(f"/{name}", f"/{posixpath.dirname(source)}"),
        )
        if all(entry.get("PartName") != f"/{name}" for entry in types):
            override = f"{{{etree.QName(types).namespace}}}Override"
            etree.SubElement(types, override, PartName=f"/{name}", ContentType=media_type)
        changed = {name: tree, _relationships_of(source): relationships, _CONTENT_TYPES: types}
        return self.with_trees(changed)

    def _relationship_tree(self, source: str) -> Element:
        name = _relationships_of(source)
        return parse(self.parts.get(name, _NO_RELATIONSHIPS), name)


def _relationships_of(source: str) -> str:
    folder, name = posixpath.split(source)
    return posixpath.join(folder, "_rels", f"{name}.rels")


def _check_entries(entries: list[zipfile.ZipInfo]) -> None:
    if len(entries) > MAX_PARTS:
        raise Unreadable(f"has more parts than the limit of {MAX_PARTS:,}")
    if sum(entry.file_size for entry in entries) > MAX_UNPACKED_BYTES:
        raise Unreadable(f"unpacks to more than the limit of {MAX_UNPACKED_BYTES // 10**6} MB")
    if any(entry.flag_bits & 1 for entry in entries):
        raise Unreadable("is encrypted; save a copy without its password")
    if any(e.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for e in entries):
        raise Unreadable("is zipped in a way that Word cannot open")
    if _CONTENT_TYPES not in {entry.filename for entry in entries}:
        raise Unreadable("is a zip file, but not a Word document")
