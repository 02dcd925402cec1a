"""Tells in the length and shape of neighbouring sentences."""

import re
from collections.abc import Iterator
from itertools import groupby

from copydesk.article import Draft, Span
from copydesk.rules.place import Place

_RUN = 7
"""How many sentences of one length make an even rhythm."""
_EVEN = 1.4
"""The most by which the longest of them may exceed the shortest."""

# Splitting every paragraph into sentences is slow, so these read stops and capitals.
_CLIPPED = r"[A-Z][a-z'-]*+(?:,? [a-z][a-z'-]*+){0,3}+\."
_FRAGMENTS = re.compile(rf"(?:\n|[.?!:] ){_CLIPPED}(?:[ \n]{_CLIPPED}){{2,8}}(?=\s)")
_WHOLE_SENTENCE = re.compile(
    r"\b(?:I|[Ii]t|[Ww]e|[Hh]e|[Ss]he|[Tt]hey|[Yy]ou|is|are|was|were|has|had|can|will|\w+n't)\b"
    r"|\w \w+ed\b|\A\s*(?:The|An?|Nobody) \w+ \w"
)
_SHORTENED = re.compile(r"\b(?:[A-Z]|Mr|Mrs|Ms|Dr|St|No|pp?|vol|etc|al|vs|ed)\.")
_OPENING = re.compile(r"(?:\n|[.?!] )(?=((?:[A-Z][a-z']*) [a-z']+) [^.?!\n]{2,70}[.?!])")
_NARRATES = re.compile(r"(?:I|He|She|The|If|In|For|To|A|An)\b")
_CONTENT_WORD = re.compile(r"[a-z]{4,}")
_TWO_HALVES = re.compile(
    r"(?:\n|[.?!] )(([A-Z][a-z' -]{8,45})(?:, and |, but |; |\. )([A-Za-z][a-z' -]{8,45})\.)(?=\n)"
)


def even_rhythm(draft: Draft) -> Iterator[Place]:
    """The first sentence of each run of full sentences that are all about as long."""
    text = draft.prose.text
    for block in draft.prose.blocks:
        if block.kind != "paragraph" or block.end - block.start < _RUN * 30:
            continue
        if sum(text.count(stop, block.start, block.end) for stop in ".!?") < _RUN:
            continue
        sentences = draft.prose.sentences_over(block.start, block.end)
        lengths = [len(text[start:end].split()) for start, end in sentences]
        at = 0
        while len(run := lengths[at : at + _RUN]) == _RUN:
            even = min(run) >= 6 and max(run) <= min(run) * _EVEN
            if even:
                reach = Span(sentences[at].start, sentences[at + _RUN - 1].end)
                yield Place(*sentences[at], reach=reach)
            at += _RUN if even else 1


def fragment_runs(draft: Draft) -> Iterator[Place]:
    """Three or more sentences in a row of at most four words, two of them with no verb."""
    prose = draft.prose
    for run in _FRAGMENTS.finditer("\n" + prose.text):
        start, end = run.start() + (0 if run[0][0] == "\n" else 1), run.end() - 1
        is_running_text = {prose.block_at(at).kind for at in (start, end - 1)} == {"paragraph"}
        clipped = prose.text[start:end].split(".")[:-1]
        verbless = sum(not _WHOLE_SENTENCE.search(sentence) for sentence in clipped)
        if is_running_text and verbless > 1 and not _SHORTENED.search(prose.text, start, end):
            yield Place(start, end)


def repeated_openings(draft: Draft) -> Iterator[Place]:
    """The third of three short sentences in a row that open with the same two words."""
    prose = draft.prose
    for words, group in groupby(_OPENING.finditer("\n" + prose.text), lambda match: match[1]):
        starts = [match.start(1) - 1 for match in group][:3]
        if len(starts) < 3 or _NARRATES.match(words) or starts[2] - starts[0] > 170:
            continue
        if prose.block_at(starts[2]).kind == "paragraph":
            end = starts[2] + len(words)
            yield Place(starts[2], end, reach=Span(starts[0], end))


def mirrored_closers(draft: Draft) -> Iterator[Place]:
    """A paragraph's last words, where their second half turns the first half's words about."""
    prose = draft.prose
    for closer in _TWO_HALVES.finditer("\n" + prose.text):
        first, second = (
            [word.rstrip("s") for word in _CONTENT_WORD.findall(half.lower())]
            for half in closer.group(2, 3)
        )
        shared = [word for word in dict.fromkeys(first) if word in second]
        start, end = closer.start(1) - 1, closer.end(1) - 1
        if shared != sorted(shared, key=second.index) and prose.block_at(start).kind == "paragraph":
            yield Place(start, end)
