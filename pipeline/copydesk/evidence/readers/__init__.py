"""Turn the bytes of a source file or a web page into a `Document`.

Each reader is imported when it is needed, since some take a large share of a run to load.
"""

import io
import re
import zipfile
from dataclasses import replace
from pathlib import Path, PurePosixPath

from copydesk.article.formats import format_of
from copydesk.article.source import decode
from copydesk.core.errors import BadInput
from copydesk.evidence.documents import MAX_CHARACTERS, Document, refuse_above
from copydesk.evidence.readers.text import read_text, without_typesetting

_MAX_UNZIPPED_BYTES = 100_000_000
_HTML = re.compile(rb"\s*(?:<!doctype html|<html|<head|<body)", re.IGNORECASE)
_DELIMITED = re.compile(r"\.(?:csv|tsv|tab)\Z|text/(?:csv|tab-separated-values)")
_CHARSET = re.compile(r"charset=[\"']?([\w-]+)", re.IGNORECASE)
_SAVE_AS = "save it as .docx, .xlsx, CSV or PDF"


def extract(data: bytes, name: str, content_type: str = "", *, spelling: str = "") -> Document:
    """Return the source's text, or raise a `BadInput` that names it and says why there is none.

    A file has no `content_type`. `spelling` is text that shows how the source's words are spelled.
    """
    document = _read(data, name, content_type)
    if not document.text.strip():
        raise BadInput(f"{name}: has no text that can be read")
    refuse_above(MAX_CHARACTERS, len(document.text), "characters of text", name)
    return replace(document, text=without_typesetting(document.text, spelling))


def _read(data: bytes, name: str, content_type: str) -> Document:
    suffix = PurePosixPath(name).suffix.lower()
    if data.startswith(b"%PDF-"):
        from copydesk.evidence.readers.pdf import read_pdf

        return read_pdf(data, name)
    if data.startswith(b"PK\x03\x04"):
        return _read_office(data, name)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadInput(f"{name}: is an old or password-protected Office file; {_SAVE_AS}")
    is_html = "html" in (content_type or suffix.replace(".htm", ".html")) or _HTML.match(data)
    text = _decoded(data, name, content_type, is_html=bool(is_html))
    if is_html:
        from copydesk.evidence.readers.html import read_html

        return read_html(text, name)
    refuse_above(MAX_CHARACTERS, len(text), "characters of text", name)
    if _DELIMITED.match(suffix) or _DELIMITED.match(content_type):
        from copydesk.evidence.readers.sheets import read_delimited

        return read_delimited(text, name)
    return read_text(text, name, is_file=not content_type)


def _decoded(data: bytes, name: str, content_type: str, *, is_html: bool) -> str:
    """Return a file's text as an article's is read, and a page's in the encoding it declares."""
    if content_type and (charset := _CHARSET.search(f"{content_type} {data[:1024]!r}")):
        try:
            return data.decode(charset[1], "replace").removeprefix("\ufeff")
        except (LookupError, UnicodeError):
            raise BadInput(f"{name}: is in an unknown encoding, {charset[1]}") from None
    return (format_of(Path("page.html")).read if is_html else decode)(data, name)[0]


def _read_office(data: bytes, name: str) -> Document:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except zipfile.BadZipFile:
        raise BadInput(f"{name}: is a damaged or incomplete zip file") from None
    parts, size = archive.namelist(), sum(part.file_size for part in archive.infolist())
    refuse_above(_MAX_UNZIPPED_BYTES, size, "bytes when unzipped", name)
    if "xl/workbook.xml" in parts:
        from copydesk.evidence.readers.sheets import read_workbook

        return read_workbook(data, name)
    if any(part.startswith("word/") for part in parts):
        from copydesk.evidence.readers.word import read_word

        return read_word(data, name)
    raise BadInput(f"{name}: is a zip file, but not from Word or Excel; {_SAVE_AS}")
