"""Each version of a document, made from the original and the edit log, and its file.

A version is its edits really written as tracked changes, and read back. So what the gates grade
is what the file will say, and an edit that does not come out right is known at once.
"""

from functools import lru_cache

from copydesk.article.edits import Splice, apply_splices
from copydesk.article.formats.word.changes import barrier, changes_to, filled_lines, marked
from copydesk.article.formats.word.comments import Comment, our_comments, with_comments
from copydesk.article.formats.word.document import Document
from copydesk.article.formats.word.offers import SentEdit, SentEdits
from copydesk.article.formats.word.package import Package, Unreadable
from copydesk.article.formats.word.reading import read
from copydesk.article.formats.word.tracking import restores, settle, track
from copydesk.core.errors import DoesNotFit
from copydesk.core.text import one_line

Rounds = tuple[tuple[Splice, ...], ...]
_IN_WORD = "make that change in Word, and resubmit the .docx"


@lru_cache(maxsize=6)
def version(original: bytes, rounds: Rounds) -> Document:
    """The document after these rounds of edits. Its trees are shared, and must not be changed."""
    if not rounds:
        return read(Package.unzip(original))
    earlier = version(original, rounds[:-1])
    later = _changed(earlier, [change for edit in rounds[-1] for change in marked(earlier, edit)])
    if later.text != apply_splices(earlier.text, rounds[-1]):
        raise DoesNotFit(f"an edit alters the document's paragraphs or tables; {_IN_WORD}")
    return later


@lru_cache(maxsize=4)
def write_file(
    original: bytes, rounds: Rounds, comments: tuple[Comment, ...], clean: bool
) -> bytes:
    """The version's file, proven. A clean one has our changes accepted, and no comments of ours."""
    first, last = version(original, ()), version(original, rounds)
    package = with_comments(last.package, () if clean else comments)
    _prove(package, first)
    if clean:
        trees = {name: package.tree(name) for name in last.trees}
        package = package.with_trees({n: t for n, t in trees.items() if settle(t, accept=True)})
    else:
        package = SentEdits(package).recorded(_offers(original, rounds))
    if package.parts == first.package.parts:
        return original
    data = package.zip()
    if read(Package.unzip(data)).text != last.text:
        raise DoesNotFit("accepting the tracked changes would not give the kept text")
    return data


def retyped(original: bytes, rounds: Rounds, text: str) -> bytes:
    """The version's file, with what a person changed in its plain text tracked too."""
    earlier = version(original, rounds)
    later = _changed(earlier, changes_to(earlier, text))
    wanted, got = ([line.split() for line in filled_lines(t)] for t in (text, later.text))
    if wanted != got:
        line = next((a for a, b in zip(wanted, got, strict=False) if a != b), wanted[-1])
        near = one_line(" ".join(line), 60)
        raise DoesNotFit(f"the change near “{near}” alters a table, a note or a link; {_IN_WORD}")
    _prove(later.package, version(original, ()))
    return SentEdits(later.package).recorded(_offers(original, rounds)).zip()


def _changed(document: Document, changes: list[Splice]) -> Document:
    for change in changes:
        if found := barrier(document, change):
            near = one_line(document.text[max(0, change.start - 20) : change.end + 20], 80)
            raise DoesNotFit(f"the change near “{near}” alters {found}; {_IN_WORD}")
    try:
        return read(track(document.package, changes)) if changes else document
    except Unreadable as cause:
        raise DoesNotFit(f"with these changes it {cause}") from None
    except ValueError:  # lxml refuses what XML cannot hold
        raise DoesNotFit(
            "the new words hold a control character, which Word cannot store"
        ) from None


def _prove(package: Package, first: Document) -> None:
    ours = our_comments(package) | our_comments(first.package)
    if not restores(package, first.package, first.trees, ours):
        raise DoesNotFit("rejecting the tracked changes would not give the writer's document back")


def _offers(original: bytes, rounds: Rounds) -> list[SentEdit]:
    texts = (version(original, rounds[:done]).text for done in range(len(rounds)))
    edited = zip(texts, rounds, strict=True)
    return [SentEdit.of(text, edit.start, edit.end) for text, edits in edited for edit in edits]
