"""Turn the bytes of a source file or a web page into a `Document`.

Each reader is imported when it is needed, since some take a large share of a run to load.
"""

import io
import re
import zipfile
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePosixPath

from copydesk.article.source import decode
from copydesk.core.errors import BadInput
from copydesk.evidence.documents import Document
from copydesk.evidence.readers.delimited import read_delimited
from copydesk.evidence.readers.limits import MAX_CHARACTERS, MAX_UNZIPPED_BYTES, refuse_above
from copydesk.evidence.readers.text import read_text
from copydesk.evidence.readers.typeset import as_written
from copydesk.evidence.withdrawn import without_withdrawn

_HTML = re.compile(rb"\s*(?:<!doctype html|<html|<head|<body)", re.IGNORECASE)
_DELIMITED = re.compile(r"\.(?:csv|tsv|tab)\Z|text/(?:csv|tab-separated-values)")
_CHARSET = re.compile(r"charset=[\"']?([\w-]+)", re.IGNORECASE)
_SAVE_AS = "save it as .docx, .xlsx, CSV or PDF"


def extract(data: bytes, name: str, content_type: str = "", *, spelling: str = "") -> Document:
    """The text that stands, or a `BadInput` that names the source and says why there is none.

    A file has no `content_type`. `spelling` is text that shows how the source's words are spelled.
    """
    document = _read(data, name, content_type)
    if not (document.text.strip() or document.withdrawn):
        raise BadInput(f"{name}: has no text that can be read")
    refuse_above(MAX_CHARACTERS, len(document.text), "characters of text", name)
    return without_withdrawn(replace(document, text=as_written(document.text, spelling)))


def _read(data: bytes, name: str, content_type: str) -> Document:
    suffix = PurePosixPath(name).suffix.lower()
    if data.startswith(b"%PDF-"):
        from copydesk.evidence.readers.pdf import read_pdf

        return read_pdf(data, name)
    if data.startswith(b"PK\x03\x04"):
        return _read_office(data, name)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadInput(f"{name}: is an old or password-protected Office file; {_SAVE_AS}")
    if "html" in (content_type or suffix.replace(".htm", ".html")) or _HTML.match(data):
        from copydesk.evidence.readers.html import read_html

        return read_html(_text(data, name, f"{content_type} {data[:1024]!r}"), name)
    text = _text(data, name, content_type)
    if _DELIMITED.match(suffix) or _DELIMITED.match(content_type):
        return read_delimited(text, name)
    return read_text(text, name, is_file=not content_type)


def _read_office(data: bytes, name: str) -> Document:
    try:
        parts = {
            part.filename: part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).filelist
        }
    except zipfile.BadZipFile:
        raise BadInput(f"{name}: is a damaged or incomplete zip file") from None
    refuse_above(MAX_UNZIPPED_BYTES, sum(parts.values()), "bytes when unzipped", name)
    if "xl/workbook.xml" in parts:
        from copydesk.evidence.readers.workbook import read_workbook

        return read_workbook(data, name)
    if any(part.startswith("word/") for part in parts):
        from copydesk.evidence.readers.word import read_word

        return read_word(data, name)
    raise BadInput(f"{name}: is a zip file, but not from Word or Excel; {_SAVE_AS}")


def _text(data: bytes, name: str, declaration: str) -> str:
    """As in a browser, a declared encoding holds, and a stray byte costs one character."""
    charset = _CHARSET.search(declaration)
    # Servers say Latin-1 by default, and seldom mean it.
    if charset and charset[1].lower() != "iso-8859-1" and b"\0" not in data:
        with suppress(LookupError, UnicodeError):
            return data.decode(charset[1], "replace").removeprefix("\ufeff")
    return decode(data, name)[0]
