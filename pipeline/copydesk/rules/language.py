"""Tell whether the English rules apply to a draft."""

import re
from functools import cache
from pathlib import Path

from copydesk.article import Draft
from copydesk.article.prose import Block

_FOREIGN_WORDS = """
    el los las del que una por para con como pero más está se su es la le les des du une et un en
    est dans pour qui sur pas avec ce cette sont au aux il nous vous der die das den und ist nicht
    ein eine hat mit zu auf für sich dem auch wird von im de het heeft maar een van niet op voor
    zijn dat ook di che della gli sono è nel não uma em são da dos mas muito com och att det är
    som på inte og ikke er til av að się nie jest że na je ve bir bu için ile ja ei että oli yang
    dan untuk dengan ini az egy hogy és și în este cu pe của và là có không ng mga ang ya wa kwa
"""
_FOREIGN = frozenset(_FOREIGN_WORDS.split())
_COMMONEST = (" the ", " and ", " that ", " with ", " from ")
_PLAINLY_ENGLISH = re.compile("|".join(_COMMONEST))
_WORD = re.compile(r"[^\W\d_]{2,}")
_OTHER_SCRIPT = re.compile(r"[^\W\d_A-Za-zÀ-\u024f\u1e00-\u1eff]")
_SENTENCE_END = re.compile(r"[^\W\d] [^\W\dA-Z]{2,30}[.!?](?:\s|\Z)")
_SAMPLE = 2400


def is_english(draft: Draft) -> bool:
    """False only on evidence of another language, so short notes and lists count as English."""
    text = draft.prose.text
    if sum(map(text.count, _COMMONEST)) * 130 > len(text):
        return True
    if len(text) > _SAMPLE:
        step = len(text) // 6
        text = " ".join(text[at : at + _SAMPLE // 6] for at in range(0, step * 6, step))
    return not _is_foreign(text)


def foreign_passages(draft: Draft) -> list[Block]:
    """The author's own full paragraphs that are in another language."""
    text = draft.prose.text
    return [
        block
        for block in draft.prose.blocks
        if block.end - block.start > 150
        and not block.quoted
        and not _PLAINLY_ENGLISH.search(text, block.start, block.end)
        and _is_foreign(text[block.start : block.end])
    ]


def _is_foreign(text: str) -> bool:
    if not text.isascii() and len(_OTHER_SCRIPT.findall(text)) > len(text) * 0.25:
        return True
    # Capitalised words are no evidence: "Los Angeles" and "La Paz" are at home in English.
    words = [word for word in _WORD.findall(text) if word.islower()]
    foreign = [word for word in words if word in _FOREIGN]
    english = sum(word not in _FOREIGN and word in _english_words() for word in words)
    kinds = len(set(foreign))
    if kinds >= 3 and len(foreign) > len(words) * 0.08 and english < len(words) * 0.6:
        return True
    if len(foreign) > english and english < len(words) * 0.25 and _SENTENCE_END.search(text):
        return True
    # A language with no words on the list still shows as sentences that hold no English.
    return english < len(words) * 0.2 and len(words) >= 8 and len(_SENTENCE_END.findall(text)) > 1


@cache
def _english_words() -> frozenset[str]:
    path = Path(__file__).parents[1] / "data" / "common-words.txt"
    return frozenset(path.read_text("utf-8").split())
