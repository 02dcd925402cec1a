"""A person's free typing, as the few words that it changed."""

from itertools import groupby

from copydesk.article import Draft, Span
from copydesk.article.draft import LINE_END
from copydesk.article.reading import reading_of
from copydesk.article.rewrite import Rewrite
from copydesk.core.result import Edit, Finding
from copydesk.reports.as_read import markup_of
from copydesk.reports.redline import word_diff


def typed_edits(old: Draft, new: str) -> list[Edit]:
    """The edits that turn a draft into a text that a person typed, as round 1."""
    why = "Typed into the whole text."
    return [
        Edit(round=1, start=a, end=b, before=old.text[a:b], after=words, why=why, by="person")
        for a, b, words, *_ in _changes(old, Span(0, len(old.text)), new)
    ]


def passage_of(draft: Draft, finding: Finding) -> Span:
    """What a person is given to rewrite: the quote's sentences, as grammar may need mending too.

    It is the quote alone where that is not prose, or where the source is thick with tags.
    """
    assert finding.span is not None
    words = draft.prose.from_source(*finding.span)
    sentences = draft.prose.sentences_over(*words) if words.start < words.end else []
    start, end = finding.span
    if sentences and not reading_of(draft):
        around = draft.prose.to_source(sentences[0].start, sentences[-1].end)
        start, end = min(start, around.start), max(end, around.end)
    source = draft.text[start:end]
    if not source.strip():
        return Span(start, end)
    return Span(end - len(source.lstrip()), start + len(source.rstrip()))


def rewritten(draft: Draft, passage: Span, words: str) -> list[Rewrite]:
    """The changes that make a passage read as these words. With none, a space goes with it."""
    if words.strip():
        return _changes(draft, passage, LINE_END.sub(draft.newline, words.strip()))
    start, end = passage
    head, tail = draft.text[:start], draft.text[end:]
    before, after = head[len(head.rstrip()) :], tail[: len(tail) - len(tail.lstrip())]
    # The larger break stays, so that no paragraphs are joined.
    if before and (not tail.strip() or before.count("\n") < after.count("\n")):
        return [Rewrite(start - len(before), end, "")]
    return [Rewrite(start, end + len(after), "")]


def _changes(draft: Draft, span: Span, new: str) -> list[Rewrite]:
    changes, at = [], span.start
    pieces = word_diff(draft.text[slice(*span)], new, markup_of(draft), exact=True)
    for is_kept, group in groupby(pieces, key=lambda piece: piece.kind == "kept"):
        parts = list(group)
        end = at + sum(len(piece.text) for piece in parts if piece.kind != "inserted")
        if not is_kept:
            changes.append(Rewrite(at, end, "".join(p.text for p in parts if p.kind == "inserted")))
        at = end
    return changes
