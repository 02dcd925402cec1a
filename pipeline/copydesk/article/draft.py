"""One version of an article's text, and what can be read from it."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, cast
from unicodedata import normalize
from urllib.parse import unquote

from copydesk.article.edits import replay
from copydesk.article.formats import format_of
from copydesk.article.formats.base import Format
from copydesk.article.formats.front_matter import cover_images, read_sidecar, sidecar_of
from copydesk.article.formats.layout import Aside, FrontMatter, ImageUse, Layout, Part, field_name
from copydesk.article.prose import Prose, is_foreign
from copydesk.article.protected import Protected, find_speech, find_verbatim
from copydesk.article.source import Encoding, read_bytes
from copydesk.core.errors import BadInput
from copydesk.core.result import Edit, Finding
from copydesk.core.spans import Span, Spans
from copydesk.english.names import capitalised

if TYPE_CHECKING:
    from copydesk.article.formats.word import Word

LINE_END = re.compile(r"\r\n?|\n")


@dataclass(frozen=True, eq=False)
class Draft:
    """An article's text, with line endings as they are and no BOM. It never changes."""

    text: str
    path: Path = Path("draft.md")
    encoding: Encoding = field(default_factory=Encoding)
    original: bytes = b""
    """The file that the first version was read from."""
    edits: tuple[Edit, ...] = ()
    """The edits that led to this version, as far as they are known."""
    sidecar: FrontMatter = field(default_factory=FrontMatter)
    """The settings from the YAML file beside an article that has no front matter."""
    extra_sources: tuple[str, ...] = ()
    """Sources that were named on the command line, written as the article would list them."""
    attachments: Mapping[str, Path | bytes] | None = None
    """The only files that pasted or uploaded text may cite, by name. None for a file on disk."""
    downloads: Mapping[str, Path] = field(default_factory=dict)
    """Local copies of remote images, by address."""

    @classmethod
    def read(cls, path: Path) -> Self:
        """Read an article, or raise a `BadInput` that names the file and the cause."""
        return cls.from_bytes(read_bytes(path), path).with_sidecar()

    @classmethod
    def from_bytes(cls, data: bytes, path: Path) -> Self:
        """Decode an article whose links and sources are relative to `path`."""
        if re.search(r"[\ud800-\udfff]", str(path)):
            raise BadInput(f"{path}: its name is not valid UTF-8; rename it")
        text, encoding = format_of(path).read(data, str(path))
        if not text.strip():
            raise BadInput(f"{path}: is empty")
        return cls(text, path, encoding, data)

    def to_bytes(self, findings: Sequence[Finding] | None = None) -> bytes:
        """This version as a file. Word's shows the edits, and the open findings as comments."""
        if self.container and findings is None and not self.edits:
            return self.original  # with whatever comments of ours it came back with
        return self.format.write(self.text, self.encoding, findings or ())

    def with_sidecar(self) -> Self:
        """The draft with the settings from its sidecar file, unless it has front matter."""
        file = sidecar_of(self.path)
        if not file or self.format.front_matter(self.text).end:
            return self
        return replace(self, sidecar=read_sidecar(file, self.path))

    def with_sources(self, sources: Sequence[str]) -> Self:
        """The draft with these sources, beside those that it lists."""
        return replace(self, extra_sources=tuple(sources))

    def with_file(self, data: bytes) -> Self:
        """Return this article with new file contents, such as those that its writer sent back."""
        other = self.from_bytes(data, self.path)
        return replace(self, text=other.text, encoding=other.encoding, original=data, edits=())

    def attachment(self, reference: str) -> Path | bytes | None:
        """The attached file that a link, image or source names, matched by its file name alone."""
        files = {_folded(name): file for name, file in (self.attachments or {}).items()}
        spellings = reference, unquote(re.split(r"[?#]", reference)[0])
        names = (_folded(re.split(r"[/\\]", spelling)[-1]) for spelling in spellings)
        return next((files[name] for name in names if name in files), None)

    def with_text(self, text: str) -> Self:
        """Another version of the same article, such as one that a person typed.

        For Word, the changes are tracked in a new file, which becomes the new draft's original.
        """
        if self.container and (self.edits or text != self.text):
            return self.with_file(self.container.retyped(text))
        return replace(self, text=text, edits=())

    def with_edits(self, edits: Sequence[Edit]) -> Self:
        """Return a new draft with these edits applied. They may come from several rounds."""
        return replace(self, text=replay(self.text, edits), edits=(*self.edits, *edits))

    @cached_property
    def format(self) -> Format:
        """The reader and writer for this file: Markdown, HTML or Word."""
        return format_of(self.path, self.original, self.edits)

    @property
    def container(self) -> "Word | None":
        """The draft's `Word` format object if it is a Word document, or else None."""
        return cast("Word", self.format) if self.format.name == "Word" else None

    @cached_property
    def front_matter(self) -> FrontMatter:
        """The article's title, sources and settings."""
        own = self.format.front_matter(self.text)
        found = own if own.end else self.sidecar
        if not self.extra_sources:
            return found
        listed = found.data.get("sources", found.data.get("Sources"))
        sources = [*(listed if isinstance(listed, list) else filter(None, [listed]))]
        return replace(found, data=found.data | {"sources": [*sources, *self.extra_sources]})

    @cached_property
    def layout(self) -> Layout:
        """The parsed article: its prose, fields, links, images and footnotes."""
        layout = self.format.layout(self.text, self.front_matter)
        if self.front_matter.data and not self.front_matter.end:
            shown = [key for key in self.sidecar.data if field_name(key)]
            layout.unread += (f"the {key} in the settings file" for key in shown)
            layout.captions += (Aside(0, 0, str(self.sidecar.data[key])) for key in shown)
        return layout

    @cached_property
    def parts(self) -> list[Part]:
        """The body's elements and text in reading order, for a page that shows it."""
        return list(self.format.parts(self.text, self.front_matter.end, self.layout))

    @property
    def prose(self) -> Prose:
        """The words as a reader sees them."""
        return self.layout.prose

    @property
    def images(self) -> list[ImageUse]:
        """Every image that the article shows, its cover too, in reading order."""
        return sorted([*cover_images(self.text, self.front_matter), *self.layout.images])

    @property
    def title(self) -> str:
        """The title from the front matter, or else the top heading."""
        if isinstance(title := self.front_matter.data.get("title"), str):
            return title
        blocks = self.prose.blocks
        titles = [b for b in blocks if b.level == 1] or [b for b in blocks if b.field == "title"]
        return self.prose.text[titles[0].start : titles[0].end] if titles else ""

    @cached_property
    def speech(self) -> Spans:
        """Quoted speech and block quotes, at prose offsets."""
        return find_speech(self.prose)

    @cached_property
    def verbatim(self) -> Spans:
        """Speech, titles, identifiers and words marked as foreign, at prose offsets."""
        marked = [] if self.is_marked_foreign else self.prose.unproofed
        return Spans([*find_verbatim(self.prose, self.speech), *marked])

    @cached_property
    def protected(self) -> Protected:
        """Speech, names, titles and linked headings, at prose offsets."""
        return Protected(self.prose, self.verbatim, self.layout.links)

    @cached_property
    def is_marked_foreign(self) -> bool:
        """Whether the front matter or the markup says that the whole article is not English."""
        data, marked = self.front_matter.data, self.prose.unproofed
        is_named = is_foreign(str(data.get("lang") or data.get("language") or ""))
        return is_named or sum(end - start for start, end in marked) > 0.9 * len(self.prose.text)

    @cached_property
    def names(self) -> frozenset[str]:
        """The words that are capitalised in mid-sentence, and so may be names. Skips headings."""
        text, blocks = self.prose.text, self.prose.blocks
        return capitalised("\n".join(text[b.start : b.end] for b in blocks if b.kind != "heading"))

    @cached_property
    def newline(self) -> str:
        """The line ending that the file mostly uses."""
        endings: Counter[str] = Counter(LINE_END.findall(self.text) or ["\n"])
        return endings.most_common(1)[0][0]

    @cached_property
    def curly(self) -> bool:
        """Whether the prose mostly uses curly quote marks and apostrophes."""
        curly = sum(map(self.text.count, "’“”"))
        return curly * 2 > self.prose.text.count("'") + self.prose.text.count('"')

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in LINE_END.finditer(self.text))]

    def cites_in(self, span: Span) -> bool:
        """Whether this span of source holds a link or a citation mark, or is followed by one."""
        return self._citations.overlaps(span.start, span.end + 2)

    @cached_property
    def _citations(self) -> Spans:
        return Spans(item[:2] for item in (*self.layout.links, *self.layout.references))

    def place(self, start: int, end: int) -> dict[str, Any]:
        """Return a finding's location fields (quote, offsets, line, column) for a source span."""
        line = bisect_right(self._line_starts, start)
        return {
            "quote": self.text[start:end],
            "start": start,
            "end": end,
            "line": line,
            "column": start - self._line_starts[line - 1] + 1,
            **({"place": self.container.place_of(start)} if self.container else {}),
        }

    def finding(self, start: int, end: int, **fields: Any) -> Finding:
        """A finding that quotes this stretch of source."""
        return Finding(**self.place(start, end), **fields)


def _folded(name: str) -> str:
    return normalize("NFC", name.casefold())
