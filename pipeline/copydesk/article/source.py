"""Bytes to text and back, so that whatever was not edited keeps its exact bytes."""

import codecs
import re
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from copydesk.core.errors import BadInput

MAX_BYTES = 2_000_000
"""Some 300,000 words: far above any article."""

_BOMS = (
    ("utf-32-le", codecs.BOM_UTF32_LE),
    ("utf-32-be", codecs.BOM_UTF32_BE),
    ("utf-8", codecs.BOM_UTF8),
    ("utf-16-le", codecs.BOM_UTF16_LE),
    ("utf-16-be", codecs.BOM_UTF16_BE),
)
_CONVERT_FIRST = (
    (b"%PDF-", "a PDF; convert it first, as with `pdftotext FILE.pdf`"),
    (
        b"PK\x03\x04",
        "a .docx or another zipped document; convert it first,"
        " as with `pandoc FILE.docx -o FILE.md`",
    ),
    (b"\xd0\xcf\x11\xe0", "a Word .doc; save it as .docx, then `pandoc FILE.docx -o FILE.md`"),
    (b"{\\rtf", "an RTF document; convert it first, as with `pandoc FILE.rtf -o FILE.md`"),
)
_CONTROL = re.compile(r"[\x01-\x06\x0e-\x19\x1c-\x1f]")


@dataclass(frozen=True)
class Encoding:
    """How a file spells its text."""

    codec: str = "utf-8"
    bom: bool = False

    def encode(self, text: str) -> bytes:
        """The file's bytes for this text."""
        return (("\ufeff" if self.bom else "") + text).encode(self.codec)

    def can_spell(self, text: str) -> bool:
        """Whether every character exists in this encoding."""
        try:
            text.encode(self.codec)
        except UnicodeEncodeError:
            return False
        return True


def read_bytes(path: Path) -> bytes:
    """The file's bytes, or a `BadInput` that says why not."""
    try:
        with path.open("rb") as file:
            return read_stream(file, str(path))
    except FileNotFoundError:
        raise BadInput(f"{path}: no such file") from None
    except IsADirectoryError:
        raise BadInput(f"{path}: is a folder, not a file") from None
    except OSError as error:
        raise BadInput(f"{path}: cannot be read: {error.strerror}") from None


def read_stream(stream: BinaryIO, name: str) -> bytes:
    """Read no further than the size limit."""
    data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        _refuse_documents(data, name)
        raise BadInput(f"{name}: is larger than the size limit of {MAX_BYTES // 1_000_000} MB")
    return data


def read_text(path: Path) -> str:
    """The text of any file that a person saved, in whichever encoding they used."""
    return decode(read_bytes(path), str(path))[0]


def decode(data: bytes, name: str) -> tuple[str, Encoding]:
    """The text without its BOM, and the encoding that gives the same bytes back."""
    _refuse_documents(data, name)
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding.codec)
        except UnicodeDecodeError:
            continue
        if "\0" in text or len(_CONTROL.findall(text)) > 5 + len(text) // 50:
            raise BadInput(f"{name}: is binary: it holds NUL or other control bytes")
        return (text[1:] if encoding.bom else text), encoding
    raise BadInput(f"{name}: is binary, or not text in UTF-8, UTF-16 or Windows-1252")


def _refuse_documents(data: bytes, name: str) -> None:
    for magic, advice in _CONVERT_FIRST:
        if data.startswith(magic):
            raise BadInput(f"{name}: is {advice}")


def _likely_encodings(data: bytes) -> list[Encoding]:
    for codec, bom in _BOMS:
        if data.startswith(bom):
            return [Encoding(codec, bom=True)]
    # Without a BOM, Latin text in UTF-16 shows as a zero in every other byte.
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if max(even, odd) > len(data) / 4 > min(even, odd) * 5:
        return [Encoding("utf-16-le" if odd > even else "utf-16-be")]
    return [Encoding("utf-8"), Encoding("cp1252")]
