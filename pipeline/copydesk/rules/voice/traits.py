"""Ways of writing that a reader notices in one sentence, and that a house may never use."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from copydesk.article import Draft
from copydesk.article.prose import WORD
from copydesk.core.spans import Span


class Trait(NamedTuple):
    """`does` completes "This sentence ..."."""

    pattern: str
    does: str
    fix: str


TRAITS = {
    "first-person": Trait(
        r"\b(?:I(?:'(?:m|ve|d|ll))?(?= [a-z])|[Mm]y|me|myself)\b"
        r"(?![^.!?]{0,200}\?)",  # in a question, as in a FAQ, it is the reader who speaks
        "is in the first person",
        "Take the writer out of it.",
    ),
    "we": Trait(r"\b(?:[Ww]e|[Oo]urs?|us|[Ll]et's)\b", "speaks for a group", "Name who is meant."),
    "you": Trait(
        r"\b[Yy]ou(?:rs?|rself)?\b", "addresses the reader", "Put it in the third person."
    ),
    "contraction": Trait(
        r"(?i)\b(?:\w+n't|\w+'(?:re|ve|ll|m)|(?:it|that|there|here|what)'s)\b",
        "uses a contraction",
        "Spell the contraction out.",
    ),
    "question": Trait(r"\?(?!\w)", "asks a question", "State the point."),
    "exclamation": Trait(r"!(?!\w)", "exclaims", "End with a full stop."),
    "semicolon": Trait(r"; ", "uses a semicolon", "Make two sentences."),
    "dash": Trait(
        r"(?<!\d)(?<!\d )(?:—|--(?![a-z])|(?<=\w)--| [–-] )",
        "uses a dash",
        "Use a comma or a full stop.",
    ),
    "emoji": Trait("[\U0001f300-\U0001faff\u2728\u2705\u2764]", "uses an emoji", "Cut the emoji."),
    "casual": Trait(
        r"(?i)\b(?:gonna|wanna|gotta|kinda|sorta|yeah|yep|nope|okay|wow|hey|omg|lol|guys|folks"
        r"|stuff|awesome|super(?!-)|totally|honestly|basically|literally|crazy)\b",
        "uses a chatty word",
        "Use a neutral word, or none.",
    ),
    "formal": Trait(
        r"(?i)\b(?:moreover|furthermore|consequently|(?<!s )hence|thus(?! far)|thereby|therein"
        r"|thereof|whereby|wherein|herein|hereby|heretofore|notwithstanding"
        r"|aforementioned|pursuant|insofar)\b",
        "uses a formal connective",
        "Use a plain word, or none.",
    ),
    "intensifier": Trait(
        r"(?i)\b(?:really|truly|incredibly|absolutely|utterly|amazingly|insanely|profoundly)\b",
        "leans on an intensifier",
        "Cut the intensifier.",
    ),
    "long-words": Trait(
        r"\b[a-z]{11,}(?:\W{1,3}(?:\w{1,10}\W{1,3}){0,3}[a-z]{11,}){3}",
        "piles up long words",
        "Use shorter words.",
    ),
}
_ENDS_A_SENTENCE = re.compile(r"[.!?:…][^\w]*\Z")
# The splitter keeps sentences together between brackets.
_MISSED_STOP = re.compile(r"(?<=[a-z]{3})[.!?] (?=[A-Z])")
_PATTERNS = {name: re.compile(trait.pattern) for name, trait in TRAITS.items()}


class OwnSentence(NamedTuple):
    """One of the author's own sentences, with the words that show each of its traits."""

    span: Span
    words: int
    traits: dict[str, str]


def own_sentences(draft: Draft) -> Iterator[OwnSentence]:
    """The sentences of running text that hold nobody else's speech."""
    prose = draft.prose
    for span in prose.sentences:
        text, kind = prose.text[span.start : span.end], prose.block_at(span.start).kind
        is_a_label = kind in ("heading", "cell") or (
            kind == "item" and not _ENDS_A_SENTENCE.search(text[-8:])
        )
        # After a quote that was never closed, only the marks themselves show speech.
        if is_a_label or '"' in text or draft.speech.overlaps(*span):
            continue
        traits = {}
        for name, pattern in _PATTERNS.items():
            for match in pattern.finditer(prose.text, *span):
                if not draft.protected.overlaps(*match.span()):
                    traits[name] = match[0].strip()
                    break
        yield OwnSentence(span, max(len(WORD.findall(s)) for s in _MISSED_STOP.split(text)), traits)
