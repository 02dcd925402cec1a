"""Tell whether the English rules apply to a draft."""

import re
from functools import cache, lru_cache
from itertools import accumulate
from typing import Any

from copydesk.article import Draft, Span
from copydesk.english.words import is_common_word, is_ordinary

_FULL_PARAGRAPH = 150
_ENGLISH_SHARE = 0.6
"""The share of common English words from which a text needs no closer look."""
_SMALL_WORD = re.compile(r"(?<![^\s(\"])[a-zß-ÿ][^\W\d_]+(?![^\s,.;:!?)\"'])")
"""A word in lower case. Names say nothing about the language around them."""
_OTHER_SCRIPT = re.compile(r"[^\W\d_A-Za-zÀ-\u024f\u1e00-\u1eff]")
# A list item or a label is at home in any language: "crème fraîche".
_LABEL = re.compile(r"^.{0,60}(?<![.!?])$", re.MULTILINE)


def is_english(draft: Draft) -> bool:
    """False only on evidence of another language, so short notes and lists count as English."""
    text = draft.prose.text
    if draft.is_marked_foreign:  # templates often mark a page wrongly, so plain English wins
        return _reads_as_english(_SMALL_WORD.findall(text))
    return not _is_foreign(text, fewest_words=4)


@lru_cache(maxsize=2)
def foreign_passages(draft: Draft) -> list[Span]:
    """The author's own full paragraphs that are in another language, at prose offsets."""
    prose = draft.prose
    full = (b for b in prose.blocks if b.end - b.start > _FULL_PARAGRAPH and not b.quoted)
    return [Span(b.start, b.end) for b in full if _is_foreign(prose.text[b.start : b.end], 12)]


def _is_foreign(text: str, fewest_words: int) -> bool:
    """Whether the text is in another language. The detector is slow to load, so it comes last."""
    counts = accumulate(map(text.count, (" the ", " and ", " that ", " with ", " you ")))
    if any(count * 200 > len(text) for count in counts):
        return False
    if not text.isascii() and len(_OTHER_SCRIPT.findall(text)) > len(text) / 4:
        return True
    words = _SMALL_WORD.findall(_LABEL.sub("", text))
    if len(words) < fewest_words or _reads_as_english(words):
        return False
    language, _ = _detector().classify(" ".join(words))
    return language not in ("en", "und")


def _reads_as_english(words: list[str]) -> bool:
    known = sum(is_ordinary(word) or (len(word) > 5 and is_common_word(word)) for word in words)
    return known > _ENGLISH_SHARE * len(words) + 1


@cache
def _detector() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True, min_confidence=0.8)
