"""Tell whether the English rules apply to a draft."""

import re

import pycld2

from copydesk.article import Draft
from copydesk.article.prose import Block

_WORD = re.compile(r"[^\W\d_]+")
_FULL_PARAGRAPH = 150


def is_english(draft: Draft) -> bool:
    """False only on evidence of another language, so short notes and lists count as English."""
    return not _is_foreign(draft.prose.text)


def foreign_passages(draft: Draft) -> list[Block]:
    """The author's own full paragraphs that are in another language."""
    prose = draft.prose
    full = (b for b in prose.blocks if b.end - b.start > _FULL_PARAGRAPH and not b.quoted)
    return [block for block in full if _is_foreign(prose.text[block.start : block.end])]


def _is_foreign(text: str) -> bool:
    # The detector refuses control characters, so it is given words alone.
    words = (
        text
        if text.replace("\n", "").isprintable()
        else " ".join(filter(str.isprintable, text.split()))
    )
    reliable, _, languages = pycld2.detect(words, isPlainText=True)
    _, code, _, _ = languages[0]
    return reliable and code not in ("en", "un")
