"""Word documents. A draft's text is the document's plain text, and edits are tracked changes.

Each version is made by writing its edits as tracked changes and reading the result back. So the
gates grade what the file will say, and an edit that does not come out right is known at once.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, lru_cache
from itertools import groupby
from pathlib import Path

from copydesk.article.edits import Splice, apply_splices, as_splice
from copydesk.article.formats.base import Format
from copydesk.article.formats.layout import FrontMatter, Layout, Part
from copydesk.article.formats.word.changes import (
    STAND_IN,
    barrier,
    changes_for,
    changes_to,
    filled_lines,
    hazard,
)
from copydesk.article.formats.word.comments import Comment, our_comments, with_comments
from copydesk.article.formats.word.document import Document
from copydesk.article.formats.word.layout import WordReader, page_parts, paragraph_names
from copydesk.article.formats.word.package import Package, Unreadable
from copydesk.article.formats.word.reading import read
from copydesk.article.formats.word.sent_edits import SentEdit, SentEdits
from copydesk.article.formats.word.tracking import restores, settle, track
from copydesk.article.source import Encoding
from copydesk.core.errors import BadInput, DoesNotFit
from copydesk.core.result import Edit, Finding
from copydesk.core.spans import Span
from copydesk.core.text import one_line

Rounds = tuple[tuple[Splice, ...], ...]
_IN_WORD = "make that change in Word, and resubmit the .docx"


class Word(Format):
    """One version of one document: the file that came in, and the edits since.

    Its methods raise `DoesNotFit` if those edits cannot be made in the file.
    """

    name = "Word"
    markup = STAND_IN
    # A model might write these for formatting, and Word would show them as they are.
    reserved = re.compile(rf"{STAND_IN}|[*`\t]|\]\(|</?[A-Za-z][^<>]*>|&#?\w+;")

    def __init__(self, path: Path, original: bytes, edits: Sequence[Edit] = ()) -> None:
        self._path, self._original = path, original
        rounds = groupby(sorted(edits, key=lambda e: (e.round, e.start)), lambda e: e.round)
        self._rounds = tuple(tuple(map(as_splice, held)) for _, held in rounds)

    @cached_property
    def _document(self) -> Document:
        with self._named():
            return version(self._original, self._rounds)

    @contextmanager
    def _named(self) -> Iterator[None]:
        try:
            yield
        except Unreadable as cause:
            raise BadInput(f"{self._path}: {cause}") from None
        except DoesNotFit as cause:
            raise DoesNotFit(f"{self._path}: {cause}") from None

    def read(self, data: bytes, name: str) -> tuple[str, Encoding]:
        return Word(Path(name), data)._document.text, Encoding()

    def write(self, text: str, encoding: Encoding, findings: Sequence[Finding]) -> bytes:
        comments = tuple(map(Comment.of, findings))
        with self._named():
            return write_file(self._original, self._rounds, comments, False)

    def clean_copy(self) -> bytes:
        """The file with the edits made, and no sign of them or of any finding."""
        with self._named():
            return write_file(self._original, self._rounds, (), True)

    def retyped(self, text: str) -> bytes:
        """The file with the changes that a person typed in its plain text, also tracked."""
        with self._named():
            earlier = self._document
            later = _changed(earlier, changes_to(earlier, text))
            wanted, got = ([line.split() for line in filled_lines(t)] for t in (text, later.text))
            if wanted != got:
                line = next((a for a, b in zip(wanted, got, strict=False) if a != b), wanted[-1])
                raise _alters(one_line(" ".join(line), 60), "a table, a note or a link")
            _check_reversible(later.package, version(self._original, ()))
            return _with_record(later.package, self._original, self._rounds).zip()

    def obstacle(self, edit: Edit) -> str | None:
        """Why the edit cannot be placed safely, such as "takes in a line break"; or None."""
        document = self._document
        changes = changes_for(document, as_splice(edit))
        if any(self.was_rejected(Span(change.start, change.end)) for change in changes):
            return "changes words whose edit the writer rejected"
        return next(filter(None, (hazard(document, change) for change in changes)), None)

    def place_of(self, offset: int) -> str:
        """Name the paragraph that holds an offset, since the file has no line numbers."""
        following = bisect_right(self._document.paragraphs, offset, key=lambda p: p.start)
        return self._places[following - 1]

    @cached_property
    def _places(self) -> list[str]:
        return list(paragraph_names(self._document))

    def was_rejected(self, span: Span) -> bool:
        """Whether the file went out with an edit to these words, and came back without it."""
        return self._sent_edits.still_stand_in(self._document.text, span)

    @cached_property
    def _sent_edits(self) -> SentEdits:
        with self._named():
            return SentEdits(self._document.package)

    def layout(self, text: str, front: FrontMatter) -> Layout:
        return WordReader(self._document).read()

    def parts(self, text: str, body_start: int, layout: Layout) -> Iterator[Part]:
        return page_parts(self._document)

    def plain(self, source: str) -> str:
        return re.sub(STAND_IN, "", source)

    def fit(self, source: str, was: str, wording: str) -> str | None:
        return None if re.search(STAND_IN, source) else wording


@lru_cache(maxsize=6)
def version(original: bytes, rounds: Rounds) -> Document:
    """The document after these rounds of edits. Its trees are shared, and must not be changed."""
    if not rounds:
        return read(Package.unzip(original))
    earlier = version(original, rounds[:-1])
    later = _changed(
        earlier, [change for edit in rounds[-1] for change in changes_for(earlier, edit)]
    )
    if later.text != apply_splices(earlier.text, rounds[-1]):
        raise DoesNotFit(f"an edit alters the document's paragraphs or tables; {_IN_WORD}")
    return later


@lru_cache(maxsize=4)
def write_file(
    original: bytes, rounds: Rounds, comments: tuple[Comment, ...], clean: bool
) -> bytes:
    """Return the .docx with these rounds of edits as tracked changes.

    Checks that rejecting the changes restores the original, and that accepting them gives the
    edited text. With `clean`, our changes are accepted and our comments left out.
    """
    first, last = version(original, ()), version(original, rounds)
    package = with_comments(last.package, () if clean else comments)
    _check_reversible(package, first)
    if clean:
        trees = {name: package.tree(name) for name in last.trees}
        package = package.with_trees({n: t for n, t in trees.items() if settle(t, accept=True)})
    else:
        package = _with_record(package, original, rounds)
    if package.parts == first.package.parts:
        return original
    data = package.zip()
    if read(Package.unzip(data)).text != last.text:
        raise DoesNotFit("accepting the tracked changes would not give the kept text")
    return data


def _alters(near: str, what: str) -> DoesNotFit:
    return DoesNotFit(f"the change near “{near}” alters {what}; {_IN_WORD}")


def _changed(document: Document, changes: list[Splice]) -> Document:
    for change in changes:
        if found := barrier(document, change):
            near = one_line(document.text[max(0, change.start - 20) : change.end + 20], 80)
            raise _alters(near, found)
    try:
        return read(track(document.package, changes)) if changes else document
    except Unreadable as cause:
        raise DoesNotFit(f"with these changes it {cause}") from None
    except ValueError:  # lxml refuses what XML cannot hold
        raise DoesNotFit("Word cannot store a control character in the new words") from None


def _check_reversible(package: Package, first: Document) -> None:
    ours = our_comments(package) | our_comments(first.package)
    if not restores(package, first.package, first.trees, ours):
        raise DoesNotFit("rejecting the tracked changes would not give the writer's document back")


def _with_record(package: Package, original: bytes, rounds: Rounds) -> Package:
    """The package with a record of these edits, by which to tell later that one was rejected."""
    sent: list[SentEdit] = []
    for done, edits in enumerate(rounds):
        text = version(original, rounds[:done]).text
        sent += (SentEdit.of(text, *edit.span) for edit in edits)
    return SentEdits(package).recorded(sent)
