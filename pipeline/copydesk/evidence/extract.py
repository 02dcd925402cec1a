"""Turn the bytes of a text, Markdown, HTML or PDF file or page into a `Document`."""

import io
import logging
import re
import warnings
from pathlib import PurePosixPath

from copydesk.article.formats.markdown.front_matter import read_front_matter
from copydesk.article.source import decode
from copydesk.core.errors import BadInput
from copydesk.evidence.documents import Document, tidy

MAX_BYTES = 20_000_000
MAX_CHARACTERS = 2_000_000
_HTML = re.compile(rb"\s*(?:<!doctype html|<html|<head|<body)", re.IGNORECASE)
_TITLE = re.compile(r"(?:# )?(\w.{0,120}[^.\"”])")


def extract(data: bytes, name: str, content_type: str = "") -> Document:
    """The readable text, or a `BadInput` that names the source and says why there is none."""
    suffix = PurePosixPath(name).suffix.lower()
    if data.startswith(b"%PDF-"):
        document = _from_pdf(data, name)
    elif "html" in (content_type or suffix.replace(".htm", ".html")) or _HTML.match(data):
        document = _from_html(decode(data, name, _declared(data, content_type))[0], name)
    else:
        document = _from_text(
            tidy(decode(data, name, _declared(data, content_type))[0]), name, not content_type
        )
    if not document.text.strip():
        raise BadInput(f"{name}: has no text that can be read")
    if len(document.text) > MAX_CHARACTERS:
        raise BadInput(f"{name}: has more than {MAX_CHARACTERS:,} characters of text")
    return document


def _declared(data: bytes, content_type: str) -> str | None:
    """The encoding that a web page says it has. One that says Latin-1 seldom means it."""
    declared = f"{content_type} {data[:1024].decode('ascii', 'ignore')}"
    charset = re.search(r"charset=[\"']?(?!utf|iso-8859-1\b)([\w-]+)", declared, re.IGNORECASE)
    return charset[1] if content_type and charset else None


def _from_text(text: str, name: str, is_file: bool) -> Document:
    about = read_front_matter(text).data
    first_line = text.lstrip().partition("\n")[0].rstrip()
    heading = _TITLE.fullmatch(first_line)
    title = about.get("title") or (heading[1] if heading else "")
    date = about.get("date")
    return Document(name, text, str(title), str(date) if date else None, numbered=is_file)


def _from_html(html: str, name: str) -> Document:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "SOCKS support")  # for a downloader that is never used
        import trafilatura

    logging.getLogger("trafilatura").setLevel(logging.CRITICAL)
    page = html if re.search("<html", html[:2000], re.IGNORECASE) else f"<html><body>{html}"
    text = trafilatura.extract(page, include_comments=False, favor_recall=True) or ""
    # Without the extensive search, a date that the story mentions is not taken for the page's.
    about = trafilatura.extract_metadata(page, extensive=False)
    text = re.sub(r"(?<!\|)\n|\n(?!\|)", "\n\n", text)  # each of its lines is a paragraph
    return Document(name, tidy(text), about.title or "", about.date)


def _from_pdf(data: bytes, name: str) -> Document:
    import pypdf

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        reader = pypdf.PdfReader(io.BytesIO(data))
        text = "".join(f"{page.extract_text()}\f" for page in reader.pages)
        title = reader.metadata.title if reader.metadata else None
        made = reader.metadata.creation_date_raw if reader.metadata else None
    except Exception as error:  # a damaged file can fail anywhere in the parser
        raise BadInput(f"{name}: is a PDF that cannot be read: {error}") from None
    ligatures = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
    day = re.match(r"D:(\d{4})(\d\d)(\d\d)", str(made))
    date = "-".join(day.groups()) if day else None
    return Document(name, tidy(text).translate(ligatures), str(title or ""), date)
