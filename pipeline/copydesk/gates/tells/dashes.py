"""Dashes inside sentences: pairs that hold an aside, and lone ones."""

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
_FOLLOWS_A_COMMA = re.compile(
    r" ?(?:and|but|yet|which|though|although|especially|particularly|including|such as|even if)"
    r" (?![^.!?\n]{0,200}[?])"
)
_EMPHATIC = re.compile(r"(?:and|but|or|not|no|yet|really|even|never|actual|real)\b|.*[()!?]")
_CARRIES_ON = re.compile(
    r"is|are|was|were|has|have|had|can|could|will|would|may|might|must|should|do|does|did|"
    r"and|but|to|into|with|from|still|also|often|[a-z]{2,}[^e]ed"
)
_VERB_OR_PLURAL = re.compile(r"[a-z]{2,}(?<![iu])s")
_OPENS_A_CLAUSE = re.compile(
    r"\b(?:[Aa]s|[Ww]hen|[Ww]hile|[Ii]f|[Aa]lthough|[Bb]ecause|[Ss]ince)\b"
    r"|\A(?:Despite|With|In|On|For|After|Before|By|Once|Though|At|From|Given|To|\w+ing)\b"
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
            lead = _STOP.split(text[max(0, dashes[0] - _REACH) : dashes[0]])[-1]
            safe = _is_an_aside(aside, before[0].strip()) and _carries_on(lead, after[0].strip())
            wording = _without_dashes(before[0].strip(), aside, after[0].strip()) if safe else None
            yield Place(before.start(), after.end(), wording)


def lone_dashes(draft: Draft) -> Iterator[Place]:
    """Dashes that are not one of a pair, with the word on each side."""
    text = draft.prose.text
    for dashes in _by_sentence(draft):
        for at in dashes if len(dashes) != 2 else ():
            before, after = _word_before(text, at), _WORD_AFTER.match(text, at + 1)
            if before and after:
                safe = _FOLLOWS_A_COMMA.match(text, at + 1) and _has_no_partner(text, at)
                wording = f"{before[0].strip()}, {after[0].strip()}" if safe else None
                yield Place(before.start(), after.end(), wording)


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


def _has_no_partner(text: str, at: int) -> bool:
    """Whether no other dash is near, which this one might pair with across a colon or a quote."""
    before = text[max(0, at - _REACH) : at].rpartition("\n")[2]
    after = text[at + 1 : at + _REACH].partition("\n")[0]
    sentence = before.rpartition(". ")[2] + after.partition(". ")[0]
    return not re.search(r"—| – | --? ", sentence)


def _is_an_aside(words: str, before: str) -> bool:
    """Brackets would play down what is there for emphasis, as in "someone—anyone—"."""
    echoes = before.lower() in words.split()
    return " " in words and not echoes and not _EMPHATIC.match(words) and before[-1] != ")"


def _carries_on(lead: str, after: str) -> bool:
    """Whether the sentence resumes after the second dash, which may instead start a new clause."""
    if _CARRIES_ON.fullmatch(after):
        return True
    # In "When it rains—as it will—farmers wait", that dash does a comma's work too.
    return bool(_VERB_OR_PLURAL.fullmatch(after)) and not _OPENS_A_CLAUSE.search(lead)


def _without_dashes(before: str, aside: str, after: str) -> str:
    if _TAKES_COMMAS.match(aside) and "," not in aside and after != "and":
        return f"{before}, {aside}, {after}"
    return f"{before} ({aside}){',' if after == 'but' else ''} {after}"
