"""PDF files."""

import io
import logging
import re
from typing import Any

import pypdf

from copydesk.core.errors import BadInput
from copydesk.evidence.documents import MAX_CHARACTERS, Document, refuse_above, tidy
from copydesk.evidence.sentences import marked

_MAX_PAGES = 1_000


def read_pdf(data: bytes, name: str) -> Document:
    """Return the text of each page, followed by a form feed."""
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        reader = pypdf.PdfReader(io.BytesIO(data))
        refuse_above(_MAX_PAGES, len(reader.pages), "pages", name)
        text = ""
        for page in reader.pages:
            text += f"{_page_text(page)}\f"
            refuse_above(MAX_CHARACTERS, len(text), "characters of text", name)
        title = reader.metadata.title if reader.metadata else None
        made = reader.metadata.creation_date_raw if reader.metadata else None
    except BadInput:
        raise
    except Exception as error:  # a damaged file can fail anywhere in the parser
        raise BadInput(f"{name}: is a PDF that cannot be read: {error}") from None
    day = re.match(r"D:(\d{4})(\d\d)(\d\d)", str(made))
    return Document(name, tidy(text), str(title or ""), "-".join(day.groups()) if day else None)


def _page_text(page: pypdf.PageObject) -> str:
    """Return a page's text, with every line that a strike-out annotation touches marked."""
    notes = (note.get_object() for note in page.annotations or ())
    boxes = [note["/Rect"] for note in notes if note.get("/Subtype") == "/StrikeOut"]
    if not boxes:
        return page.extract_text()
    heights = [sorted((float(box[1]), float(box[3]))) for box in boxes]
    pieces = []

    def keep(words: str, user: Any, text: Any, *_: Any) -> None:
        baseline = pypdf.mult(text, user)[5]
        is_struck = any(bottom - 1 <= baseline < top for bottom, top in heights)
        pieces.append(marked("struck", words) if is_struck else words)

    page.extract_text(visitor_text=keep)
    return "".join(pieces)
