"""Apply edits, replay them, and follow an offset back through them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from copydesk.article.prose import WORD
from copydesk.core.result import Edit
from copydesk.core.spans import Span


def splice(text: str, edits: Iterable[Edit]) -> str:
    """The text with one round's edits applied. Each must match its place, and none may overlap."""
    pieces, at = [], 0
    for edit in sorted(edits, key=lambda edit: edit.start):
        if edit.start < at or text[edit.start : edit.end] != edit.before:
            raise ValueError(f"the edit of {edit.before!r} does not fit at offset {edit.start}")
        pieces += [text[at : edit.start], edit.after]
        at = edit.end
    return "".join([*pieces, text[at:]])


def replay(text: str, edits: Iterable[Edit]) -> str:
    """The text after a whole edit log, round by round."""
    for _, of_one_round in groupby(sorted(edits, key=lambda e: e.round), key=lambda e: e.round):
        text = splice(text, of_one_round)
    return text


def with_new_spans(edits: Sequence[Edit]) -> Iterator[tuple[Edit, Span]]:
    """Each of one round's edits, with where its new words stand after the splice."""
    shift = 0
    for edit in sorted(edits, key=lambda edit: edit.start):
        yield edit, Span(edit.start + shift, edit.start + shift + len(edit.after))
        shift += len(edit.after) - len(edit.before)


def before_edits(span: Span, edits: Sequence[Edit]) -> Span | None:
    """Where a stretch of the new text stood in the old, or None if an edit touched it."""
    shift = 0
    for edit, landed in with_new_spans(edits):
        if landed.end <= span.start:
            shift = edit.end - landed.end
        elif landed.start < span.end:
            return None
    return Span(span.start + shift, span.end + shift)


def after_edits(span: Span, edits: Sequence[Edit]) -> Span | None:
    """Where a stretch of the old text stands in the new, or None if an edit touched it."""
    if any(span.overlaps((edit.start, edit.end)) for edit in edits):
        return None
    shift = sum(len(edit.after) - len(edit.before) for edit in edits if edit.end <= span.start)
    return Span(span.start + shift, span.end + shift)


def shared_ends(old: Sequence[str], new: Sequence[str]) -> tuple[int, int]:
    """How many tokens two wordings share at their start, and how many more at their end."""
    head = _shared(old, new)
    return head, _shared(old[head:][::-1], new[head:][::-1])


def _shared(first: Sequence[str], second: Sequence[str]) -> int:
    pairs = zip(first, second, strict=False)
    return next((i for i, (a, b) in enumerate(pairs) if a != b), min(len(first), len(second)))


def words_changed(before: str, after: str) -> int:
    """How many words an edit removes or adds, whichever is more. A new capital is no change."""
    old, new = (Counter(WORD.findall(text.casefold())) for text in (before, after))
    return max((old - new).total(), (new - old).total())
