"""Quote marks and brackets that have no partner."""

import re
from collections.abc import Iterator
from itertools import pairwise

from copydesk.article import Block, Draft
from copydesk.rules.fitting import Place

_BRACKET = re.compile(r"[()\[\]]")
_SMILEY = re.compile(r"(?<![\w)])[:;=]-?\Z")
_LIST_LABEL = re.compile(r"(?:\A|\s)(?:\d{1,2}|[A-Za-z]|[ivx]{1,4})\.?\Z")
_OPEN_SINGLE = re.compile(r"'(?<![^\s(].)(?!T(?:is|was|il)\b)[A-Z](?:[^'\n]|'\w)*+(?!\n?')")
_SHE_SAID = re.compile(
    r", (?:(?:[\w.]+ ){1,3}(?:said|says|added|told(?: \w+){1,3})"
    r"|(?:said|says|added)(?: [A-Z][\w.]+| the \w+){1,3})\.\Z"
)
"""A closing attribution such as ", she said." Speech does not continue into the next paragraph
after one."""
_LONGEST_SPEECH = 5  # in paragraphs after its first
_NEXT_WORDS = re.compile(r"(?: ?[^\s\ufffc]{1,30}){0,3}")
_LAST_WORDS = re.compile(r"(?:[^\s\ufffc]{1,30} ?){0,3}\Z")


def unclosed_marks(draft: Draft) -> Iterator[Place]:
    """Each mark with no partner, with the words beside it. A pair may span paragraphs."""
    prose = draft.prose
    # A single mark may be an apostrophe, unless it opens before a capital.
    singles = (mark.start() for mark in _OPEN_SINGLE.finditer(prose.text))
    unclosed = ((at, True) for at in singles if not draft.speech.overlaps(at, at + 1))
    for at, opens in (*_brackets(draft), *_quote_marks(draft), *unclosed):
        block = prose.block_at(at)
        after = _NEXT_WORDS.match(prose.text, at + 1, block.end)
        before = _LAST_WORDS.search(prose.text, max(block.start, at - 100), at)
        assert after and before
        start, end = (at, after.end()) if opens else (before.start(), at + 1)
        why = f"This {prose.written[at]} is never {'closed' if opens else 'opened'}."
        yield Place(start, end, source=prose.to_source(start, end), why=why)


def _brackets(draft: Draft) -> Iterator[tuple[int, bool]]:
    """The offset of each lone bracket, and whether it opens. Kinds may mix, as in "[0, 1)"."""
    text = draft.prose.text
    opened: list[int] = []
    strays: list[int] = []
    for at in (bracket.start() for bracket in _BRACKET.finditer(text)):
        lead = text[max(0, at - 6) : at]
        if text[at] in "([":
            opened += [] if _SMILEY.search(lead) else [at]
            continue
        is_no_bracket = _SMILEY.search(lead) or _LIST_LABEL.search(lead)
        if opened and not (is_no_bracket and text.find("\n", opened[-1], at) >= 0):
            opened.pop()
        elif not is_no_bracket:
            strays.append(at)
    for at in (*opened, *strays):
        if not draft.verbatim.overlaps(at, at + 1):
            yield at, text[at] in "(["


def _quote_marks(draft: Draft) -> Iterator[tuple[int, bool]]:
    """The offset of each lone double quote mark, and whether it opens."""
    text = draft.prose.text
    if '"' not in text:
        return
    odd = [b for b in draft.prose.blocks if text.count('"', b.start, b.end) % 2 and not b.quoted]
    lone = [mark for block in odd if (mark := _lone(draft, block))]
    # Speech that runs on closes only in its last paragraph, or opens each one anew.
    paired = set()
    for (first, opens), (last, opens_again) in pairwise(lone):
        if opens and not opens_again and text.count("\n", first, last) <= _LONGEST_SPEECH:
            paired |= {first, last}
    for at, opens in lone:
        end = draft.prose.block_at(at).end
        runs_on = text.startswith('\n"', end) and not _SHE_SAID.search(
            text, max(at, end - 120), end
        )
        if at not in paired and not (opens and runs_on):
            yield at, opens


def _lone(draft: Draft, block: Block) -> tuple[int, bool] | None:
    """The first mark that has no partner in its paragraph, and whether it opens."""
    text, opened = draft.prose.text, None
    for mark in re.compile('"').finditer(text, block.start, block.end):
        at = mark.start()
        before, after = text[at - 1 : at], text[at + 1 : at + 2]
        opens = before in ("", " ", "\n", "(", "[", "—") and bool(after.strip())
        if opened is not None:
            if not (opens and after.isalnum()):
                opened = None
            # Speech that runs over several lines may open each anew.
            elif draft.text[draft.prose.to_source(at, at + 1).start - 1] not in "\r\n":
                return opened, True
        elif opens:
            opened = at
        elif before.isalpha() or before in (".", ",", "!", "?"):  # not inches, nor a ditto mark
            return at, False
    return None if opened is None else (opened, True)
