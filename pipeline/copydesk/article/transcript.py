"""The turns of a transcript, which are speech although they have no quote marks."""

import re
from collections import Counter
from collections.abc import Iterator

from copydesk.article.prose import Block, Prose
from copydesk.core.spans import Span
from copydesk.english.words import is_ordinary

_TIME = r"(?: ?[\[(]?\d\d?:\d\d(?::\d\d)?[\])]? ?)?"
_LABEL = re.compile(
    rf"(?:^|(?<=[.?!] )){_TIME}(?P<who>[A-ZÀ-Þ][\w.'-]*(?: [A-ZÀ-Þ\d][\w.'-]*){{0,3}})"
    rf"(?: \([\w ,-]{{1,40}}\))?{_TIME}: ",
    re.MULTILINE,
)
_ROLE = re.compile(r"interviewer|interviewee|host|guest|moderator|caller|chair|speaker \w+", re.I)
_SPOKEN = re.compile(
    r"\b(?:interview|transcript|conversation|spoke|talked|sat down|we asked)", re.I
)
_Q_AND_A = ("q", "a", "question", "answer")


def turns(prose: Prose) -> Iterator[Span]:
    """What each speaker says, up to the next speaker. The last turn is one paragraph."""
    text = prose.text
    blocks = (b for b in prose.blocks if b.kind != "heading" and ": " in text[b.start : b.end][:70])
    opened = [block for block in blocks if _LABEL.match(text, block.start, block.end)]
    labels = [label for block in opened for label in _LABEL.finditer(text, block.start, block.end)]
    speakers = _speakers(text, Counter(label["who"] for label in labels))
    labels = [label for label in labels if label["who"] in speakers]
    asks = "?" in text[labels[0].start() : labels[-1].start()] if labels else False
    if len(speakers) < 2 or not (asks or _SPOKEN.search(text) or any(map(_ROLE.match, speakers))):
        return
    for label, following in zip(labels, [*labels[1:], None], strict=True):
        block = prose.block_at(label.start())
        end = following.start() - 1 if following else block.end
        yield Span(label.end(), _until_a_heading(prose, block, end))


def _speakers(text: str, labels: Counter[str]) -> set[str]:
    """The labels that are people. "Pros" and "Tip" are not, nor are "Q" and "A" in an FAQ."""
    if len(labels) < 2:
        return set()
    lettered = {who for who in labels if who.lower() in _Q_AND_A}
    roles = {who for who in labels if _ROLE.fullmatch(who)}
    others = labels.keys() - lettered - roles
    names = {who for who in others if not all(map(is_ordinary, who.split()))}
    if lettered and (names or _SPOKEN.search(text)):
        roles |= lettered
    return roles | {who for who in names if roles or labels[who] > 1}


def _until_a_heading(prose: Prose, block: Block, end: int) -> int:
    while block.end < end and (following := prose.block_at(block.end + 1)) != block:
        if following.kind == "heading":
            break
        block = following
    return min(block.end, end)
