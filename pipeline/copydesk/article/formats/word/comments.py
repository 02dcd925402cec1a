"""Write open findings as Word comments, without repeating those that the file already has."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

from copydesk.article.formats.word.document import Document, Piece
from copydesk.article.formats.word.package import (
    AUTHOR,
    Element,
    Package,
    new_part,
)
from copydesk.article.formats.word.reading import read
from copydesk.article.formats.word.tracking import COMMENT_MARKS, Splitter
from copydesk.core.result import Finding
from copydesk.core.spans import Span
from copydesk.core.text import one_line

_MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml"
_RULE_LINE = re.compile(r"\[(?:tells|facts|images|judge)/[^\[\]]+\]")
_ABOUT_COMMENTS = ("commentsExtended", "commentsIds", "commentsExtensible")
"""The parts in which Word keeps replies and other details, by a comment's last paragraph."""


class Comment(NamedTuple):
    """A finding as a Word comment. The first line is its reason, and the last names its rule."""

    span: Span | None
    lines: tuple[str, ...]

    @classmethod
    def of(cls, finding: Finding) -> Self:
        """The comment for a finding."""
        lines = (re.sub("[\ufffe\uffff]", "", one_line(line)) for line in _lines(finding))
        return cls(finding.span, tuple(lines))


def _lines(finding: Finding) -> Iterator[str]:
    doubt = "Probably wrong. " * finding.probably_wrong + "Not confirmed. " * finding.not_confirmed
    yield doubt + finding.why if finding.span else f"The whole article: {finding.why}"
    wording = finding.replacement if finding.suggestion is None else finding.suggestion
    if wording is None:
        yield from filter(None, [finding.fix])
    else:
        yield f"Suggestion: “{wording.strip()}”" if wording.strip() else "Suggestion: cut this."
    for evidence in finding.evidence:
        where = ", ".join(filter(None, [evidence.source, evidence.date]))
        yield f"Evidence: “{evidence.quote}” ({where})"
    yield from filter(None, [finding.fixer_note])
    yield f"[{finding.gate}/{finding.rule}]"


def our_comments(package: Package) -> set[str]:
    """The ids of copydesk's comments."""
    part = package.related(package.main, "comments")
    entries = filter(_is_our_comment, package.tree(part)) if part else ()
    return {entry.value("id") for entry in entries}


def _is_our_comment(comment: Element) -> bool:
    """Whether it has our name or ends in a rule's id. Word may change all names to "Author"."""
    return comment.is_ours or any(map(_RULE_LINE.fullmatch, _lines_in(comment)[-1:]))


def _lines_in(comment: Element) -> list[str]:
    return ["".join(t.text or "" for t in p.iter("{*}t")) for p in comment.iter("{*}p")]


def with_comments(package: Package, comments: Sequence[Comment]) -> Package:
    """Return the package with our comments replaced by `comments`. Answered ones are kept."""
    if not comments and not our_comments(package):
        return package
    editor = _Editor(read(package))
    editor.add(editor.remove_stale(comments))
    if not editor.changed:
        return package
    package = package.with_trees(editor.changed)
    if editor.part:
        return package.with_trees({editor.part: editor.root})
    name = posixpath.join(posixpath.dirname(package.main), "comments.xml")
    return package.with_part(name, editor.root, package.main, "comments", _MEDIA_TYPE)


class _Editor(Splitter):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        package, main = document.package, document.package.main
        self.part = package.related(main, "comments")
        empty = new_part("w", document.trees[main].qualified("")[1:-1], "comments")
        self.root = package.tree(self.part) if self.part else empty
        about = (name for kind in _ABOUT_COMMENTS for name in package.all_related(main, kind))
        self.details = {name: package.tree(name) for name in about}
        body_pieces = (piece for p in document.paragraphs if not p.note for piece in p.pieces)
        self.note_marks = {p.detail: (p.start, p.end) for p in body_pieces if p.kind == "note"}
        self.changed: dict[str, Element] = {}

    def remove_stale(self, comments: Sequence[Comment]) -> list[Comment]:
        """Remove our unanswered comments that are not in `comments`, and return those to add."""
        missing, stale, answered = list(comments), [], self._answered()
        ends: dict[str, list[int]] = {}
        for piece in self.document.pieces_over(-1, len(self.document.text) + 1):
            if piece.kind == "comment":
                ends.setdefault(piece.detail, []).append(piece.start)
        for old in filter(_is_our_comment, self.root):
            lines = _lines_in(old)
            at = ends.get(old.value("id"), [])
            is_answered = not answered.isdisjoint(_paragraph_ids(old))
            same = (c for c in missing if at and c.lines[-1] in lines and self._is_at(c, at))
            if match := next((c for c in same if is_answered or c.lines[0] in lines), None):
                missing.remove(match)
            elif not is_answered:
                stale.append(old)
        self._remove(stale)
        return missing

    def _is_at(self, comment: Comment, ends: list[int]) -> bool:
        pieces, span = self._place(comment)
        return bool(_text_box(pieces[0])) or (span.start <= max(ends) and min(ends) <= span.end)

    def _answered(self) -> set[str]:
        """The last paragraphs of the comments that have a reply, or that were marked as done."""
        entries = [entry for tree in self.details.values() for entry in tree]
        done = (e for e in entries if e.any_value("done") in ("1", "true"))
        parents = (entry.any_value("paraIdParent") for entry in entries)
        return {*parents, *(entry.any_value("paraId") for entry in done)} - {""}

    def _remove(self, comments: list[Element]) -> None:
        ids = {comment.value("id") for comment in comments}
        keys = {key for comment in comments for key in _paragraph_ids(comment)} - {""}
        for comment in comments:
            comment.detach()
        for name, tree in self.document.trees.items():
            for mark in list(tree.iter(*(f"{{*}}{kind}" for kind in COMMENT_MARKS))):
                if mark.value("id") in ids:
                    run, self.changed[name] = mark.parent, tree
                    is_alone = run.name == "r" and sum(e.name != "rPr" for e in run) == 1
                    (run if is_alone else mark).detach()
        for name, tree in self.details.items():
            for entry in list(tree):
                if keys & (own := {entry.any_value("paraId"), entry.any_value("durableId")}):
                    keys, self.changed[name] = keys | own - {""}, tree
                    entry.detach()

    def add(self, comments: list[Comment]) -> None:
        main, ends = self.document.package.main, []
        for comment in comments:
            id, (pieces, span), lines = self.next_id(), self._place(comment), comment.lines
            if comment.span and (_text_box(pieces[0]) or not span.overlaps(comment.span)):
                lines = (f"On “{one_line(self.document.text[slice(*comment.span)])}”:", *lines)
            self.root.append(_element(self.root, id, lines))
            ends += [(span.start, True, id, pieces[0]), (span.end, False, id, pieces[-1])]
        for offset, opens, id, piece in sorted(ends, key=lambda end: end[:2], reverse=True):
            self.changed[main] = tree = self.document.trees[main]
            mark = tree.new("commentRangeStart" if opens else "commentRangeEnd", id=id)
            self.put(mark, self._anchor(piece, offset, opens), after=not opens)
            if not opens:
                mark.addnext(run := tree.new("r"))
                run.append(tree.new("commentReference", id=id))

    def _place(self, comment: Comment) -> tuple[list[Piece], Span]:
        """Return where to attach a comment: its quote, a note's mark, or the nearest paragraph."""
        document = self.document
        start, end = comment.span or (0, 0)
        if note := next((p.note for p in document.paragraphs_over(start, start)), None):
            # LibreOffice cannot open a file that has a comment inside a note.
            start, end = self.note_marks.get(note, (0, 0))
        free = (p for p in document.paragraphs_over(start, end) if not p.locked_by)
        held = (piece for paragraph in free for piece in paragraph.pieces if piece.text)
        pieces = [piece for piece in held if piece.start < end and start < piece.end]
        if not pieces:
            nearest = min(
                document.paragraphs,
                key=lambda p: (bool(p.note or p.locked_by), abs(p.start - start)),
            )
            pieces = [piece for piece in nearest.pieces if piece.text]
            start, end = nearest.start, nearest.end
        pieces = [piece for piece in pieces if _story(piece) is _story(pieces[0])]
        return pieces, Span(max(start, pieces[0].start), min(end, pieces[-1].end))

    def _anchor(self, piece: Piece, offset: int, opens: bool) -> Element:
        """The element beside which a comment's start or end mark is put."""
        if _text_box(piece):  # Word allows no comment in a text box, so it goes on the box
            return list(piece.node.iterancestors("{*}r"))[-1]
        for zone in piece.zones:  # nor would one outlast the next update of a field
            edge = zone.first if opens else zone.last
            if zone.locked and edge.ancestor("p") is piece.node.ancestor("p"):
                return self.alone(edge)
        run = self.run_within(piece, start=offset) if opens else self.run_within(piece, end=offset)
        while (holder := run.parent).name in ("hyperlink", "ins", "smartTag"):
            is_inner = run.getprevious() if opens else run.getnext()
            if is_inner and not holder.is_ours:  # a change of ours is not cut in two
                break
            run = holder
        return run


def _story(piece: Piece) -> Element | None:
    return next(piece.node.iterancestors("{*}txbxContent", "{*}body"), None)


def _text_box(piece: Piece) -> Element | None:
    return piece.node.ancestor("txbxContent")


def _paragraph_ids(comment: Element) -> Iterator[str]:
    return (paragraph.any_value("paraId") for paragraph in comment.iter("{*}p"))


def _element(like: Element, id: str, lines: Sequence[str]) -> Element:
    comment = like.new("comment", id=id, author=AUTHOR, initials="cd")
    for line in lines:
        comment.append(paragraph := like.new("p"))
        paragraph.append(run := like.new("r"))
        run.append(like.new("t").with_text(line))
    return comment
