"""A result's quotes and changes in words, where the source would show tags and entities."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

from copydesk.article import Draft
from copydesk.article.formats import format_of
from copydesk.article.formats.base import Tagged
from copydesk.article.reading import readable
from copydesk.core.result import Edit, Finding, Result
from copydesk.reports.redline import Piece, redline

AnEdit = TypeVar("AnEdit", bound=Edit)


def as_read(result: Result) -> Result:
    """A copy that is only for showing: its quotes are not the text at their offsets."""
    form = format_of(Path(result.path))
    if not isinstance(form, Tagged):
        return result

    def words(source: str | None) -> str | None:
        # A quote with no words, such as an image's tag, makes sense only as it is written.
        return source and (form.plain(source).strip("\n") or source)

    def edit(old: AnEdit) -> AnEdit:
        after = form.plain(old.after).strip("\n")
        return old.model_copy(update={"before": words(old.before), "after": after})

    def finding(old: Finding) -> Finding:
        new = {
            "quote": words(old.quote),
            "replacement": old.replacement and form.plain(old.replacement),
            # A model's suggestion, which has a note, is in words already.
            "suggestion": old.suggestion if old.fixer_note else words(old.suggestion),
        }
        return old.model_copy(update=new)

    rounds = [
        round.model_copy(
            update={
                "edits": list(map(edit, round.edits)),
                "refused": list(map(edit, round.refused)),
            }
        )
        for round in result.rounds
    ]
    shown = {
        "findings": list(map(finding, result.findings)),
        "edits": list(map(edit, result.edits)),
        "dismissed": [
            d.model_copy(update={"quote": words(d.quote), "undone": words(d.undone)})
            for d in result.dismissed
        ],
    }
    return result.model_copy(update={**shown, "rounds": rounds})


def redline_as_read(original: Draft, edits: Sequence[Edit]) -> list[Piece]:
    """The redline, with what was deleted in words. The rest is the kept version's source."""
    one_line_each = original.format.paragraph_breaks("a\nb")

    def in_words(source: str) -> str:
        words = readable(original, source)
        return words.replace("\n", "\n\n") if one_line_each else words

    return [
        piece._replace(text=in_words(piece.text)) if piece.kind == "deleted" else piece
        for piece in redline(original.text, edits, markup_of(original))
    ]


def markup_of(draft: Draft) -> str | None:
    """A pattern for what a diff of the draft must not split."""
    return draft.format.markup if isinstance(draft.format, Tagged) else None
