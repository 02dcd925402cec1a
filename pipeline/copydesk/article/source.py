"""Bytes to text and back, so that whatever was not edited keeps its exact bytes."""

import codecs
import html
import os
import re
import select
from dataclasses import dataclass
from functools import lru_cache
from html.entities import codepoint2name
from pathlib import Path
from typing import BinaryIO

import charset_normalizer

from copydesk.core.errors import BadInput

MAX_BYTES = 2_000_000
"""Some 300,000 words: far above any article."""

MAX_WORD_BYTES = 50_000_000
"""Higher, because a .docx holds its pictures too."""

ENTITY = re.compile(r"&(?:#\d{1,8}|#[xX][\da-fA-F]{1,8}|[A-Za-z][A-Za-z\d]{1,31});?")

_PIPE_SECONDS = 2
"""How long a named pipe is given to find its writer."""
_PRECEDENCE = {"utf_32": -3, "utf_16": -2, "utf_8": -1, "cp1252": 1}
"""Encodings by rank: the lowest that can decode a file is used. UTF-32 and UTF-16 need a BOM, and
an encoding that the file declares ranks 0."""
_SAMPLE_BYTES = 32
"""How much charset-normalizer scores. It decodes everything, and its score is not used."""
_CONVERT_FIRST = (
    (b"%PDF-", "a PDF; convert it first, as with `pdftotext FILE.pdf`"),
    (b"PK\x03\x04", "a zipped document; copydesk reads Word's, from a file named .docx"),
    (b"\xd0\xcf\x11\xe0", "a Word .doc; save it as .docx"),
    (b"{\\rtf", "an RTF document; save it as .docx"),
)
_CONTROL = re.compile(r"[\x01-\x06\x0e-\x19\x1c-\x1f]")


@dataclass(frozen=True)
class Encoding:
    """A file's codec, and whether it starts with a byte order mark."""

    codec: str = "utf-8"
    bom: bool = False

    @property
    def name(self) -> str:
        """What people call it, such as Windows-1252."""
        return self.codec.upper().replace("CP", "Windows-")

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
        with open(path, "rb", opener=_without_waiting) as file:
            return read_stream(file, str(path))
    except FileNotFoundError:
        raise BadInput(f"{path}: no such file") from None
    except IsADirectoryError:
        raise BadInput(f"{path}: is a folder, not a file") from None
    except OSError as error:
        raise BadInput(f"{path}: cannot be read: {error.strerror}") from None


def _without_waiting(path: str, flags: int) -> int:
    """Open a file. A named pipe with no writer reads as empty, instead of blocking for ever."""
    if not Path(path).is_fifo():
        return os.open(path, flags)
    descriptor = os.open(path, flags | os.O_NONBLOCK)
    os.set_blocking(descriptor, True)
    select.select([descriptor], [], [], _PIPE_SECONDS)
    return descriptor


def read_stream(stream: BinaryIO, name: str) -> bytes:
    """The stream's bytes. Raises `BadInput` as soon as they pass the size limit."""
    limit = MAX_WORD_BYTES if name.lower().endswith(".docx") else MAX_BYTES
    data = stream.read(limit + 1)
    if len(data) > limit:
        if limit == MAX_BYTES:
            _refuse_documents(data, name)
        raise BadInput(f"{name}: is larger than the size limit of {limit // 1_000_000} MB")
    return data


def read_text(path: Path) -> str:
    """The text of any file that a person saved, in whichever encoding they used."""
    return decode(read_bytes(path), str(path))[0]


def decode(data: bytes, name: str, declared: str | None = None) -> tuple[str, Encoding]:
    """The text without its BOM, and the encoding that gives the same bytes back."""
    _refuse_documents(data, name)
    offered = [*_PRECEDENCE, *filter(None, [declared])]
    if data.count(0) > len(data) / 4:  # else UTF-16 would read any bytes as Chinese
        # A Latin letter's high byte is zero, which shows the byte order better than a score does.
        is_big_endian = data[::2].count(0) > data[1::2].count(0)
        offered = ["utf_32", "utf_16", "utf_16_be" if is_big_endian else "utf_16_le"]
    matches = charset_normalizer.from_bytes(
        data, 1, _SAMPLE_BYTES, threshold=99, cp_isolation=offered, preemptive_behaviour=False
    )
    match = min(matches, key=lambda match: _PRECEDENCE.get(match.encoding, 0), default=None)
    if match is None:
        raise BadInput(f"{name}: is binary, or not text in UTF-8, UTF-16 or Windows-1252")
    text, codec = str(match), codecs.lookup(match.encoding).name
    if "\0" in text or len(_CONTROL.findall(text)) > 5 + len(text) // 50:
        raise BadInput(f"{name}: is binary: it holds NUL or other control bytes")
    if codec in ("utf-16", "utf-32"):  # the BOM's byte order must be written back too
        codec += "-le" if data.startswith(codecs.BOM_UTF16_LE) else "-be"
    return text, Encoding(codec, match.bom)


def _refuse_documents(data: bytes, name: str) -> None:
    for magic, advice in _CONVERT_FIRST:
        if data.startswith(magic):
            raise BadInput(f"{name}: is {advice}")


def html_escaped(words: str, text: str, encoding: Encoding) -> str:
    """Words as HTML, with each accent, dash and curly quote spelled as it is in `text`."""

    def spelled(match: re.Match[str]) -> str:
        character = match[0]
        if character in text:
            return character
        if entity := _entities_in(text).get(character):
            return entity
        # A file that is all ASCII may be served in any encoding.
        if not text.isascii() and encoding.can_spell(character):
            return character
        name = codepoint2name.get(ord(character))
        return f"&{name};" if name else f"&#{ord(character)};"

    return re.sub(r"[^\0-\xa0\ud800-\udfff\ufffc]|\xa0", spelled, html.escape(words, quote=False))


@lru_cache(maxsize=4)
def _entities_in(text: str) -> dict[str, str]:
    return {html.unescape(entity): entity for entity in ENTITY.findall(text) if entity[-1] == ";"}
