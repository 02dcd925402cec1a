"""Changes to a text: apply them, find them by comparing two texts, and move a span through them."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

from copydesk.article.prose import OBJECT, WORD
from copydesk.core.result import Edit
from copydesk.core.spans import Span

WRAP = re.compile(r"[ \t]*(?:\r\n?|\n)[ \t]*")
"""A line break inside a paragraph, with the next line's indent."""
MARKDOWN_WRAP = re.compile(rf"{WRAP.pattern}[ \t>]*")
"""The same, with the next line's block quote marks."""
# A figure such as 2.4 or 1,200 is one token, since half of it struck out would be misread.
_TOKEN = rf"\d+(?:[.,:]\d+)+|{WORD.pattern}|[^\S\t]+|."
_SPACE = re.compile(r" *(?:\r\n?|\n)? *")
_ANCHOR = re.compile(rf"[\w\t\r\n{OBJECT}]")


class Splice(NamedTuple):
    """New text for the characters from `start` up to `end`."""

    start: int
    end: int
    text: str = ""

    @property
    def span(self) -> Span:
        """The stretch that is replaced."""
        return Span(self.start, self.end)


def apply_splices(text: str, splices: Iterable[Splice]) -> str:
    """The text with every splice made. Raises `ValueError` if two overlap."""
    pieces, at = [], 0
    for start, end, new in sorted(splices, key=lambda change: change.span):
        if start < at:
            raise ValueError(f"two changes overlap at offset {start}")
        pieces += [text[at:start], new]
        at = end
    return "".join([*pieces, text[at:]])


def as_one(text: str, splices: Iterable[Splice], start: int, end: int) -> Splice:
    """Merge splices that lie inside `text[start:end]` into one that replaces that whole range."""
    inside = (Splice(one.start - start, one.end - start, one.text) for one in splices)
    return Splice(start, end, apply_splices(text[start:end], inside))


def splice(text: str, edits: Iterable[Edit]) -> str:
    """The text with one round's edits made. Raises `ValueError` if one does not match its place."""
    edits = list(edits)
    for edit in edits:
        if text[edit.start : edit.end] != edit.before:
            raise ValueError(f"the edit of {edit.before!r} does not fit at offset {edit.start}")
    return apply_splices(text, map(as_splice, edits))


def replay(text: str, edits: Iterable[Edit]) -> str:
    """The text after a whole edit log, round by round."""
    for _, of_one_round in groupby(sorted(edits, key=lambda e: e.round), key=lambda e: e.round):
        text = splice(text, of_one_round)
    return text


def as_splice(change: Edit | Splice) -> Splice:
    """An edit's place and new text, without its reasons."""
    return Splice(change.start, change.end, change.after) if isinstance(change, Edit) else change


class OffsetMap:
    """Moves spans between a text and the text that one round of changes makes of it."""

    def __init__(self, changes: Iterable[Edit | Splice]) -> None:
        self.old: list[Span] = []
        """What each change replaces, in the order of the text."""
        self.new: list[Span] = []
        """Where each change's new text stands, in the same order."""
        shift = 0
        for start, end, text in sorted(map(as_splice, changes), key=lambda change: change.span):
            self.old.append(Span(start, end))
            self.new.append(Span(start + shift, start + shift + len(text)))
            shift += len(text) - (end - start)

    def forward(self, span: Span) -> Span:
        """Where a span of the old text stands in the new, grown to hold any change it overlaps."""
        return _moved(span, self.old, self.new)

    def back(self, span: Span) -> Span:
        """Where a span of the new text stood in the old, grown to hold any change it overlaps."""
        return _moved(span, self.new, self.old)

    def forward_intact(self, span: Span) -> Span | None:
        """Where a span of the old text stands in the new, or None if a change overlaps it."""
        return None if any(map(span.overlaps, self.old)) else self.forward(span)

    def back_intact(self, span: Span) -> Span | None:
        """Where a span of the new text stood in the old, or None if a change overlaps it."""
        return None if any(map(span.overlaps, self.new)) else self.back(span)


def _moved(span: Span, origins: Sequence[Span], targets: Sequence[Span]) -> Span:
    start, end = span
    if (at := bisect_right(origins, span.start, key=lambda origin: origin.start) - 1) >= 0:
        beyond = span.start - origins[at].end
        start = targets[at].start if beyond < 0 else targets[at].end + beyond
    if (at := bisect_left(origins, span.end, key=lambda origin: origin.start) - 1) >= 0:
        end = targets[at].end + max(0, span.end - origins[at].end)
    return Span(start, max(start, end))


def diff(
    old: str, new: str, *, at: int = 0, markup: str | None = None, keep: Iterable[Span] = ()
) -> list[Splice]:
    """The smallest whole-word splices that turn `old`, which starts at offset `at`, into `new`.

    A word that only changes its case, and a space that becomes a line break, each get a splice of
    their own. Whatever the pattern `markup` matches is never split. The spans in `keep`, such as
    links, are matched first if their words occur once in each text; earlier ones take priority.
    """
    spans = [span for span in keep if at <= span.start < span.end <= at + len(old)]
    for start, end in spans:
        words = re.escape(old[start - at : end - at].strip())
        pattern = re.compile(rf"(?<![\w-]){words}(?![\w-])", re.IGNORECASE)
        if words and len(pattern.findall(old)) == len(pattern.findall(new)) == 1:
            (a, b), (c, d) = (next(pattern.finditer(text)).span() for text in (old, new))
            return [
                *diff(old[:a], new[:c], at=at, markup=markup, keep=spans),
                *diff(old[a:b], new[c:d], at=at + a, markup=markup),
                *diff(old[b:], new[d:], at=at + b, markup=markup, keep=spans),
            ]
    was, now = tokens(old, markup), tokens(new, markup)
    offsets = list(accumulate(map(len, was), initial=at))
    splices, i, j = [], 0, 0
    for a, b in (*_aligned([*map(_key, was)], [*map(_key, now)]), (len(was), len(now))):
        if (i, j) != (a, b):
            splices.append(Splice(offsets[i], offsets[a], "".join(now[j:b])))
        if was[a : a + 1] != now[b : b + 1]:
            splices.append(Splice(offsets[a], offsets[a + 1], now[b]))
        i, j = a + 1, b + 1
    return splices


def trimmed(old: str, new: str, *, at: int = 0, markup: str | None = None) -> Splice:
    """Return one splice that turns `old` into `new`, leaving out their common start and end."""
    was, now = tokens(old, markup), tokens(new, markup)
    head, tail = _shared_ends(was, now)
    start, end = sum(map(len, was[:head])), sum(map(len, was[: len(was) - tail]))
    return Splice(at + start, at + end, "".join(now[head : len(now) - tail]))


def joined(
    text: str, splices: Iterable[Splice], can_join: Callable[[str, Splice], bool] | None = None
) -> list[Splice]:
    """The splices in `text`, with neighbours merged so that one rewrite reads as one change.

    `can_join` is given the text between two, and the splice that they would make. By default
    they are merged across a space or a word of up to three letters, within one line.
    """
    merged: list[Splice] = []
    for change in splices:
        if merged:
            gap = text[merged[-1].end : change.start]
            both = Splice(merged[-1].start, change.end, merged[-1].text + gap + change.text)
            if can_join(gap, both) if can_join else len(gap.strip()) <= 3 and "\n" not in gap:
                merged[-1] = both
                continue
        merged.append(change)
    return merged


def tokens(text: str, markup: str | None = None) -> list[str]:
    """The text cut into words, figures, spaces and marks, and the matches of `markup`."""
    return re.findall(f"{markup}|{_TOKEN}" if markup else _TOKEN, text)


def keep_wraps(pattern: re.Pattern[str], removed: str, added: str) -> str:
    """Break the new words about where the old ones broke, so that lines keep their length."""
    for wrap in reversed(list(pattern.finditer(removed))):
        # A line that began with a dash or a number could become a list item.
        spaces = [space.start() for space in re.finditer(r"(?<=\S) (?=[^\W\d]|\Z)", added)]
        if spaces:
            at = min(spaces, key=lambda space: abs(space - wrap.start()))
            added = added[:at] + wrap[0] + added[at + 1 :]
    return added


def words_changed(before: str, after: str) -> int:
    """How many words an edit removes or adds, whichever is more. A new capital is no change."""
    old, new = (Counter(WORD.findall(text.casefold())) for text in (before, after))
    return max((old - new).total(), (new - old).total())


def _key(token: str) -> str:
    """A token as it is compared: case, "a" or "an", and line wraps make no difference."""
    return " " if _SPACE.fullmatch(token) else "a" if token in ("an", "An") else token.casefold()


def _aligned(old: list[str], new: list[str]) -> Iterator[tuple[int, int]]:
    """The indexes of the tokens that both lists share, in order."""
    i = j = 0
    for a, b in (*shared_words(old, new), (len(old), len(new))):
        head, tail = _shared_ends(old[i:a], new[j:b])
        yield from ((i + n, j + n) for n in range(head))
        yield from ((a - n, b - n) for n in range(tail, 0, -1))
        if a < len(old):
            yield a, b
        i, j = a + 1, b + 1


def shared_words(old: list[str], new: list[str]) -> Iterator[tuple[int, int]]:
    """Yield (index in `old`, index in `new`) for each word that both lists share, in order.

    Spaces and punctuation are not matched, since that would chop a rewrite up.
    """
    from diff_match_patch import diff_match_patch

    letters: dict[str, str] = {}  # the library compares strings, so each word becomes a letter
    was, now = ([n for n, key in enumerate(keys) if _ANCHOR.search(key)] for keys in (old, new))
    spelled = (
        "".join(letters.setdefault(keys[n], chr(len(letters))) for n in indexes)
        for keys, indexes in ((old, was), (new, now))
    )
    i = j = 0
    for operation, run in diff_match_patch().diff_main(*spelled, False):
        if not operation:
            yield from zip(was[i : i + len(run)], now[j : j + len(run)], strict=True)
        i, j = i + len(run) * (operation <= 0), j + len(run) * (operation >= 0)


def _shared_ends(old: Sequence[str], new: Sequence[str]) -> tuple[int, int]:
    """How many tokens two lists share at their start, and how many more at their end."""
    head = tail = 0
    most = min(len(old), len(new))
    while head < most and old[head] == new[head]:
        head += 1
    while head + tail < most and old[-1 - tail] == new[-1 - tail]:
        tail += 1
    return head, tail
