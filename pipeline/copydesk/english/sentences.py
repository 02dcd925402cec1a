"""Where sentences begin and end."""

import re

import sentencex

from copydesk.core.spans import Span

# A line's start; a stop, a colon or inline code and then a space; or a bracket, dash or emoji.
_BEFORE_A_SENTENCE = re.compile(r"(?:\A|\n|[.!?:…\ufffc][\"')\]]* |[^\w\s,;] ?)\Z")
_LINE_BREAK_OR_TAB = re.compile(r"[^\S ]")
_WINDOW = 10_000
"""How many characters are split at a time: sentencex takes quadratic time on many quote marks."""


def split_sentences(text: str) -> list[Span]:
    """Return a paragraph's sentences, without the space around them. A line break is a space."""
    line = _LINE_BREAK_OR_TAB.sub(" ", text)
    spans: list[Span] = []
    at = 0
    while at < len(line):
        found = [Span(at + start, at + end) for start, end in _split(line[at : at + _WINDOW])]
        at += _WINDOW
        if at < len(line) and len(found) > 1:  # the last may be cut short, so read it again
            at = found.pop().start
        spans += found
    return spans


def _split(line: str) -> list[Span]:
    spans, at = [], 0
    for sentence in sentencex.segment("en", line):
        if (words := sentence.strip()) and (start := line.find(words, at)) >= 0:
            at = start + len(words)
            spans.append(Span(start, at))
    return spans


def opens_sentence(text: str, at: int) -> bool:
    """Whether a word at this offset could have a capital only because of where it stands.

    That is so at the start of a sentence or a line, and after a colon, a quote mark, a bracket or
    a dash. Only the few characters before the offset are read, so "Dr. Lee" looks like two.
    """
    before = text[max(0, at - 4) : at]
    is_after_a_word = before[-1:] == " " and before[-2:-1].isalnum()  # quicker than the pattern
    return not is_after_a_word and _BEFORE_A_SENTENCE.search(before) is not None
