"""Ways of writing that a reader notices in one sentence, and that a house may never use."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from copydesk.article import Draft
from copydesk.article.prose import WORD
from copydesk.core.spans import Span
from copydesk.english.lists import load


class Trait(NamedTuple):
    """`does` completes "This sentence ..."."""

    pattern: str
    does: str
    fix: str


TRAITS = {name: Trait(t["pattern"], t["does"], t["fix"]) for name, t in load("traits").items()}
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
        is_a_label = kind in ("heading", "cell", "caption") or (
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
