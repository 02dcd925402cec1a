"""Tell whether the English rules apply to a draft."""

import re

import pycld2

from copydesk.article import Draft
from copydesk.article.prose import Block

_FULL_PARAGRAPH = 150
_NOT_WORDS = re.compile(r"[\W\d_]+")
_OTHER_SCRIPT = re.compile(r"[^\W\d_A-Za-zÀ-\u024f\u1e00-\u1eff]")
# A list item, a label or a name is at home in any language: "crème fraîche", "La Paz".
_NO_EVIDENCE = re.compile(r"^.{0,60}(?<![.!?])$|\b[A-ZÀ-ÖØ-Þ]\w*", re.MULTILINE)


def is_english(draft: Draft) -> bool:
    """False only on evidence of another language, so short notes and lists count as English."""
    return not _is_foreign(draft.prose.text)


def foreign_passages(draft: Draft) -> list[Block]:
    """The author's own full paragraphs that are in another language."""
    prose = draft.prose
    full = (b for b in prose.blocks if b.end - b.start > _FULL_PARAGRAPH and not b.quoted)
    return [block for block in full if _is_foreign(prose.text[block.start : block.end])]


def _is_foreign(text: str) -> bool:
    if sum(map(text.count, (" the ", " and ", " that ", " with "))) * 200 > len(text):
        return False  # plainly English, and this count is far quicker than the detector
    if not text.isascii() and len(_OTHER_SCRIPT.findall(text)) > len(text) / 4:
        return True
    return _language(text) != "en" and _language(_NO_EVIDENCE.sub("", text)) not in ("en", "un")


def _language(text: str) -> str:
    """The code of the text's main language, or "un" if that is unknown."""
    try:
        _, _, languages = pycld2.detect(text, isPlainText=True)
    except (pycld2.error, UnicodeError):  # it refuses control characters
        _, _, languages = pycld2.detect(_NOT_WORDS.sub(" ", text), isPlainText=True)
    return str(languages[0][1])
