"""Quote marks and brackets that have no partner."""

import re
from collections.abc import Iterator

from copydesk.article import Draft
from copydesk.article.prose import Block
from copydesk.rules.fitting import Place

_BRACKET = re.compile(r"[()\[\]]")
_SMILEY = re.compile(r"(?<![\w)])[:;=]-?\Z")
_LIST_LABEL = re.compile(r"(?:\A|\s)(?:\d{1,2}|[A-Za-z]|[ivx]{1,4})\.?\Z")
_OPEN_SINGLE = re.compile(r"'(?<![^\s(].)(?!T(?:is|was|il)\b)[A-Z](?:[^'\n]|'\w)*+(?!\n?')")
_TAG = re.compile(
    r", (?:(?:[\w.]+ ){1,3}(?:said|says|added|told(?: \w+){1,3})"
    r"|(?:said|says|added)(?: [A-Z][\w.]+| the \w+){1,3})\.\Z"
)
"""Who said it. Speech cannot run on from a paragraph that ends so."""
_NEXT_WORDS = re.compile(r"(?: ?[^\s\ufffc]{1,30}){0,3}")
_LAST_WORDS = re.compile(r"(?:[^\s\ufffc]{1,30} ?){0,3}\Z")


def unclosed_marks(draft: Draft) -> Iterator[Place]:
    """Each mark with no partner, with the words beside it. A pair may span paragraphs."""
    prose = draft.prose
    for at, opens in (*_brackets(draft), *_quote_marks(draft), *_single_marks(draft)):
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
    for bracket in _BRACKET.finditer(text):
        at = bracket.start()
        lead = text[max(0, at - 6) : at]
        if bracket[0] in "([":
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
    blocks = draft.prose.blocks
    odd = [n for n, block in enumerate(blocks) if text.count('"', block.start, block.end) % 2]
    lone = {n: mark for n in odd if not blocks[n].quoted and (mark := _lone(draft, blocks[n]))}
    for number, (at, opens) in lone.items():
        # Speech that runs on opens each paragraph anew, or closes only in its last.
        if opens:
            end = blocks[number].end
            runs_on = text.startswith('\n"', end) and not _TAG.search(text, max(at, end - 120), end)
            later = next((lone[n] for n in range(number + 1, number + 6) if n in lone), None)
            is_paired = runs_on or (later is not None and not later[1])
        else:
            earlier = next((lone[n] for n in range(number - 1, number - 6, -1) if n in lone), None)
            is_paired = earlier is not None and earlier[1]
        if not is_paired:
            yield at, opens


def _single_marks(draft: Draft) -> Iterator[tuple[int, bool]]:
    """Lone single marks that open before a capital. Any other may be an apostrophe."""
    for mark in _OPEN_SINGLE.finditer(draft.prose.text):
        if not draft.speech.overlaps(mark.start(), mark.start() + 1):
            yield mark.start(), True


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
