"""The changes between a document and a plain text that a person made of it."""

from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import accumulate

from copydesk.article.edits import Splice
from copydesk.article.formats.word.changes import word_by_word
from copydesk.article.formats.word.document import Document

_SAME_WORDS = 0.8
"""Lines this alike were only split or joined, and perhaps touched up."""
_MOST_PAIRS = 10_000


def lines_of(text: str) -> list[str]:
    """The lines that are not blank. A Word document needs none between its paragraphs."""
    return [line for line in text.split("\n") if line.strip()]


def changes_to(document: Document, text: str) -> list[Splice]:
    """What makes the document read as `text`, keeping every word that it can in its place."""
    lines = document.text.split("\n")
    starts = accumulate((len(line) + 1 for line in lines), initial=0)
    placed = [(at, line) for at, line in zip(starts, lines, strict=False) if line.strip()]
    old, new = [line for _, line in placed], lines_of(text)
    changes = []
    for start, end, typed in _groups(old, new):
        words = "\n".join(typed)
        if start == end:
            changes.append(_addition(document, placed, start, words))
            continue
        first, last = placed[start][0], placed[end - 1][0] + len(old[end - 1])
        if typed:
            changes += word_by_word(document, Splice(first, last, words))
        elif end < len(placed):
            changes.append(Splice(first, placed[end][0], ""))
        else:
            changes.append(Splice(first, last, ""))
    return changes


def _groups(old: list[str], new: list[str]) -> Iterator[tuple[int, int, list[str]]]:
    """Each range of old lines that changed, with the lines that stand for it."""
    for operation, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        if operation != "equal":
            yield from _paired(old, start, end, new[new_start:new_end])


def _paired(
    old: list[str], start: int, end: int, typed: list[str]
) -> Iterator[tuple[int, int, list[str]]]:
    """Match each line with the one most like it, so that a heading stays a heading."""
    gone = old[start:end]
    if len(gone) == len(typed) and len(gone) ** 2 > _MOST_PAIRS:
        yield from ((at, at + 1, [line]) for at, line in enumerate(typed, start))
    elif not gone or not typed or len(gone) * len(typed) > _MOST_PAIRS or _is_recut(gone, typed):
        yield from [(start, end, typed)] if gone or typed else ()
    else:
        pairs = ((a, b) for a in range(len(gone)) for b in range(len(typed)))
        a, b = max(pairs, key=lambda pair: _likeness(gone[pair[0]], typed[pair[1]]))
        yield from _paired(old, start, start + a, typed[:b])
        yield start + a, start + a + 1, [typed[b]]
        yield from _paired(old, start + a + 1, end, typed[b + 1 :])


def _is_recut(gone: list[str], typed: list[str]) -> bool:
    if len(gone) == len(typed):
        return False
    whole = _likeness(" ".join(gone), " ".join(typed))
    return whole > max(_SAME_WORDS, *(_likeness(a, b) for a in gone for b in typed))


def _likeness(first: str, second: str) -> float:
    a, b = Counter(first.casefold().split()), Counter(second.casefold().split())
    return 2 * (a & b).total() / (a + b).total()


def _addition(document: Document, placed: list[tuple[int, str]], at: int, words: str) -> Splice:
    """New paragraphs take the style of a neighbour: the body's, if either is body text."""
    places = [Splice(start + len(line), 0, f"\n{words}") for start, line in placed[:at][-1:]]
    places += [Splice(start, 0, f"{words}\n") for start, _ in placed[at : at + 1]]

    def oddness(place: Splice) -> tuple[bool, ...]:
        paragraph = document.paragraphs_over(place.start, place.start)[0]
        kind, opens_note = paragraph.role.kind, paragraph.note and place.start == paragraph.start
        is_closed = bool(opens_note or paragraph.locked_by)
        return is_closed, bool(paragraph.cell), kind == "heading", kind != "paragraph"

    best = min(places, key=oddness)
    return best._replace(end=best.start)
