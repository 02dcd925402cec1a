"""Dashes inside sentences: pairs, which can be fixed, and lone ones, which need a writer."""

import re
from collections.abc import Iterator

from copydesk.article import Draft
from copydesk.gates.tells.place import Place

# A spaced en dash is British typography, but between figures it is a range.
_DASH = re.compile(r"[—–](?:(?<=—)|(?<=\D –)(?= \D))")
_STOP = re.compile(r"[.!?][\"')]* |[;:\n]")
_WORD_BEFORE = re.compile(r"[\w'-]+[\"')%]? ?\Z")
_WORD_AFTER = re.compile(r" ?\w[\w'-]*")
_REACH = 250
# These keep their link to the sentence between commas; any other aside needs brackets.
_TAKES_COMMAS = re.compile(
    r"(?:who|whose|which|such as|including|especially|particularly|whether|though|although|"
    r"once|often|along with|an?|\w{3,}(?<!e)ed|built|known|born|made) (?!.*\b(?:is|was|are|were)\b)"
)
# What follows a real aside carries on the sentence; these would start a new one.
_NEW_CLAUSE = re.compile(
    r"(?:i|he|she|it|we|they|you|there|this|these|those|the|an?|his|her|their|my|its|our|no|not|"
    r"just|only|each|every|all|one|then|yet|so|now|\w+ing)\b"
)
_CLOSES_A_PAIR = re.compile(
    r"(?:is|are|was|were|has|have|had|can|could|will|would|may|might|must|should|do|does|did|"
    r"and|but|to|that|into|in|with|for|from|as|still|also|often|\w{3,}(?:ed|s))\b"
)


def paired_dashes(draft: Draft) -> Iterator[Place]:
    """Asides between two dashes, with the word on each side."""
    text = draft.prose.text
    for dashes in _by_sentence(draft):
        if len(dashes) != 2:
            continue
        before, after = _word_before(text, dashes[0]), _WORD_AFTER.match(text, dashes[1] + 1)
        if before and after:
            aside = text[dashes[0] + 1 : dashes[1]].strip()
            wording = _without_dashes(before[0].rstrip(), aside, after[0].lstrip())
            yield Place(before.start(), after.end(), wording)


def lone_dashes(draft: Draft) -> Iterator[Place]:
    """Dashes that are not one of a pair, with the word on each side."""
    text = draft.prose.text
    for dashes in _by_sentence(draft):
        for at in dashes if len(dashes) != 2 else ():
            before, after = _word_before(text, at), _WORD_AFTER.match(text, at + 1)
            if before and after:
                yield Place(before.start(), after.end())


def _by_sentence(draft: Draft) -> Iterator[list[int]]:
    """The dashes of running text, in groups that no full stop or colon divides."""
    text = draft.prose.text
    group: list[int] = []
    for dash in _DASH.finditer(text):
        at = dash.start()
        block = draft.prose.block_at(at)
        is_label = block.kind != "paragraph" and at - block.start < 40 and text[at - 1] == " "
        if (
            is_label
            or draft.speech.overlaps(at, at + 1)
            or (text[at - 1].isdigit() and text[at + 1].isdigit())
        ):
            continue
        if group and (at - group[-1] > _REACH or _STOP.search(text, group[-1], at)):
            yield group
            group = []
        group.append(at)
    if group:
        yield group


def _word_before(text: str, at: int) -> re.Match[str] | None:
    return _WORD_BEFORE.search(text, max(0, at - 30), at)


def _without_dashes(before: str, aside: str, after: str) -> str | None:
    # Brackets would play down an aside that is there for emphasis, as in "—and only then—".
    emphatic = re.match(r"(?:and|but|or|not|no|yet|really|even|never)\b", aside)
    if emphatic or not aside or re.search(r"[()!?]", aside) or before.endswith(")"):
        return None
    if _NEW_CLAUSE.match(after) or not _CLOSES_A_PAIR.match(after):
        return None
    if _TAKES_COMMAS.match(aside) and "," not in aside and after != "and":
        return f"{before}, {aside}, {after}"
    return f"{before} ({aside}){',' if after == 'but' else ''} {after}"
