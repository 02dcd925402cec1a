"""Tell whether the English rules apply to a draft."""

import re
from collections import Counter

from copydesk.article import Draft
from copydesk.article.prose import Block

# Only words that are common in English and rare in its neighbours, and the other way round.
_ENGLISH = frozenset(
    [
        "the",
        "and",
        "that",
        "with",
        "this",
        "from",
        "have",
        "has",
        "had",
        "are",
        "were",
        "which",
        "their",
        "they",
        "you",
        "your",
        "it",
        "its",
        "not",
        "but",
        "been",
        "would",
        "will",
        "can",
        "what",
        "when",
        "there",
        "she",
        "his",
        "our",
        "of",
        "to",
        "is",
        "for",
        "be",
        "by",
        "we",
        "at",
        "or",
        "if",
        "how",
    ]
)
_FOREIGN = frozenset(
    [
        "el",
        "los",
        "las",
        "del",
        "que",
        "una",
        "por",
        "para",
        "con",
        "como",
        "pero",
        "más",
        "está",
        "se",
        "su",
        "es",
        "y",
        "la",
        "le",
        "les",
        "des",
        "du",
        "une",
        "et",
        "est",
        "dans",
        "pour",
        "qui",
        "sur",
        "pas",
        "avec",
        "ce",
        "cette",
        "sont",
        "au",
        "aux",
        "il",
        "nous",
        "vous",
        "der",
        "das",
        "und",
        "ist",
        "nicht",
        "ein",
        "eine",
        "mit",
        "zu",
        "auf",
        "für",
        "sich",
        "dem",
        "auch",
        "wird",
        "von",
        "im",
        "de",
        "het",
        "een",
        "van",
        "niet",
        "op",
        "voor",
        "zijn",
        "dat",
        "ook",
        "di",
        "che",
        "della",
        "gli",
        "sono",
        "è",
        "nel",
        "não",
        "uma",
        "em",
        "são",
        "da",
        "os",
        "com",
        "och",
        "att",
        "det",
        "är",
        "som",
        "på",
        "inte",
        "og",
        "ikke",
        "er",
        "til",
        "av",
        "að",
        "się",
        "nie",
        "jest",
        "że",
        "na",
        "w",
        "z",
        "je",
        "ve",
        "bir",
        "bu",
        "için",
        "ile",
        "ja",
        "ei",
        "että",
        "oli",
        "yang",
        "dan",
        "untuk",
        "dengan",
        "ini",
        "az",
        "egy",
        "hogy",
        "és",
        "și",
        "în",
        "este",
        "cu",
        "pe",
        "của",
        "và",
        "là",
        "có",
        "không",
        "ng",
        "mga",
        "ang",
        "ya",
        "wa",
        "kwa",
    ]
)
_WORD = re.compile(r"[^\W\d_]+")
_OTHER_SCRIPT = re.compile(r"[^\W\d_a-zà-\u024f\u1e00-\u1eff]")
_FULL_SENTENCE = re.compile(r"(?: [^\W\dA-Z_]{1,30}){5}[.!?]")
_SAMPLE = 2400


def is_english(draft: Draft) -> bool:
    """False only on evidence of another language, so short notes and lists count as English."""
    text = draft.prose.text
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
        and text.find(" the ", block.start, block.end) < 0
        and _is_foreign(text[block.start : block.end])
    ]


def _is_foreign(text: str) -> bool:
    # Capitalised words are no evidence: "Los Angeles" and "La Paz" are at home in English.
    counts = Counter(_WORD.findall(text))
    words = counts.total()
    english = sum(n for word, n in counts.items() if word.lower() in _ENGLISH)
    foreign = [counts[word] for word in _FOREIGN.intersection(counts)]
    if unusual := [word for word in counts.elements() if not word.isascii()]:
        other_letters = len(_OTHER_SCRIPT.findall("".join(unusual).lower()))
        if other_letters > max(len(text) * 0.25, english * 12):
            return True
        foreign += [1] * (sum(map(str.islower, unusual)) // 2)
    if len(foreign) >= 2 and sum(foreign) > max(english, words * 0.04):
        return True
    # A language with no words on the list still shows as sentences with no English in them.
    sentences = len(_FULL_SENTENCE.findall(text)) if english < words * 0.02 else 0
    return sentences >= 4
