"""The turns of a transcript, which are speech although they have no quote marks."""

import re
from collections import Counter
from collections.abc import Iterator

from copydesk.article.prose import Block, Prose
from copydesk.core.spans import Span
from copydesk.english.words import is_ordinary

_TIME = r"(?: ?[\[(]?\d\d?:\d\d(?::\d\d)?[\])]? ?)?"
_LABEL = re.compile(
    rf"(?:^|(?<=[.?!] )){_TIME}(?P<who>[A-ZÀ-Þ][\w.'-]*?(?: [A-ZÀ-Þ\d][\w.'-]*){{0,3}})"
    rf"(?: \([\w ,-]{{1,40}}\))?{_TIME}(?::|(?<=^[QA])\.) ",
    re.MULTILINE,
)
_CLOCK = re.compile(r"[\[(]\d\d?:\d\d|\d:\d\d:\d\d")
_ROLE = re.compile(r"interviewer|interviewee|host|guest|moderator|caller|speaker \w+", re.I)
_LETTER = re.compile(r"q|a|question|answer", re.I)
_NO_PERSON = re.compile(
    r"\b(?:pros?|cons?|tips?|notes?|price|verdict|best|why|step|example|myth|fact|reality|problem"
    r"|solution|before|after|warning|update|source|key|ask|try|prompt|goal|result|day|week)\b",
    re.I,
)
_SPOKEN = re.compile(
    r"\b(?:interview|transcript|conversation|spoke|talked|sat down|we asked)", re.I
)


def turns(prose: Prose) -> Iterator[Span]:
    """What each speaker says, up to the next speaker. The last turn is one paragraph."""
    text = prose.text
    opened = (b for b in prose.blocks if b.kind != "heading" and _LABEL.match(text, *b[:2]))
    found = (label for block in opened for label in _LABEL.finditer(text, *block[:2]))
    labels = [label for label in found if not _NO_PERSON.search(label["who"])]
    ends = [label.start() - 1 for label in labels[1:]]
    ends += [prose.block_at(label.start()).end for label in labels[-1:]]
    spoken = [
        (
            label["who"],
            Span(label.end(), _until_a_heading(prose, prose.block_at(label.start()), end)),
        )
        for label, end in zip(labels, ends, strict=True)
    ]
    timed = {label["who"] for label in labels if _CLOCK.search(label[0])}
    if len(timed) > 1 or _is_a_conversation(text, spoken):
        yield from (turn for _, turn in spoken)


def _is_a_conversation(text: str, spoken: list[tuple[str, Span]]) -> bool:
    """Whether the labels are people. "Q" and "A" are not in an FAQ, where the author is both."""
    speakers = Counter(who for who, _ in spoken)
    if len(speakers) < 2:
        return False
    if any(map(_ROLE.fullmatch, speakers)):
        return True
    if all(map(_LETTER.fullmatch, speakers)):
        return bool(_SPOKEN.search(text))
    asking = {who for who, turn in spoken if text[turn.end - 1] == "?"}
    recurring = [who for who, times in speakers.items() if times > 1]
    if any(who in recurring or _LETTER.fullmatch(who) for who in asking):
        return True
    names = [who for who in recurring if not all(map(is_ordinary, who.split()))]
    return len(names) > 1 and bool(_SPOKEN.search(text, 0, spoken[0][1].start))


def _until_a_heading(prose: Prose, block: Block, end: int) -> int:
    while block.end < end and (following := prose.block_at(block.end + 1)) != block:
        if following.kind == "heading":
            break
        block = following
    return min(block.end, end)
