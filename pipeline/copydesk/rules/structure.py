"""Faults in an article's shape that code can see."""

import re
from collections.abc import Iterator
from itertools import pairwise

from copydesk.article import OBJECT, Draft
from copydesk.article.reading import readable
from copydesk.core.result import Finding
from copydesk.rules.rule import JudgeRule

REPEATED_SENTENCE = JudgeRule(
    "repeated-sentence",
    "structure",
    3,
    why="The article has already said this, word for word.",
    fix="Cut one of the two, or add what is new here.",
)
EMPTY_SECTION = JudgeRule(
    "empty-section",
    "structure",
    3,
    why="Nothing stands under this heading.",
    fix="Write the section, or remove its heading.",
)
CUT_OFF = JudgeRule(
    "cut-off",
    "structure",
    6,
    why="The article stops in the middle of a sentence.",
    fix="Finish the sentence, and check that nothing after it was lost.",
)

_UNFINISHED = re.compile(r" (?:an?|and|because|but|of|or|the|their|which)\Z")
_WORDS_IN_A_REPEAT = 12


def structure_findings(draft: Draft) -> Iterator[Finding]:
    """Repeated sentences, empty sections and a missing ending."""
    yield from _repeated_sentences(draft)
    yield from _empty_sections(draft)
    yield from _cut_off(draft)


def _repeated_sentences(draft: Draft) -> Iterator[Finding]:
    prose, seen = draft.prose, set()
    for start, end in prose.sentences:
        sentence = prose.text[start:end]
        if sentence.count(" ") + 1 < _WORDS_IN_A_REPEAT or OBJECT in sentence:
            continue
        if prose.block_at(start).kind == "paragraph" and not draft.speech.overlaps(start, end):
            if sentence in seen:
                yield REPEATED_SENTENCE.at(draft, start, end)
            seen.add(sentence)


def _empty_sections(draft: Draft) -> Iterator[Finding]:
    prose = draft.prose
    # A title followed by a subtitle is not an empty section.
    for heading, following in pairwise(prose.blocks[1:]):
        if heading.kind == following.kind == "heading" and following.level <= heading.level:
            end = prose.to_source(heading.start, heading.end).end
            start = prose.to_source(following.start, following.end).start
            if not re.search(r"[^\W_]", readable(draft, draft.text[end:start])) and not any(
                embed.overlaps((end, start)) for embed in draft.layout.embeds
            ):
                yield EMPTY_SECTION.at(draft, heading.start, heading.end)


def _cut_off(draft: Draft) -> Iterator[Finding]:
    prose = draft.prose
    if prose.sentences and prose.blocks[-1].kind == "paragraph":
        start, end = prose.sentences[-1]
        at_the_end = not readable(draft, draft.text[prose.to_source(start, end).end :]).strip()
        if at_the_end and _UNFINISHED.search(prose.text, start, end):
            yield CUT_OFF.at(draft, start, end).model_copy(
                update={"needs_person": "nothing_fixable"}
            )
