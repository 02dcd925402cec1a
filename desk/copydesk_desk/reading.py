"""A run, laid out for an editor: the marked article, and a card for each edit and finding."""

from collections.abc import Mapping
from dataclasses import dataclass

from copydesk.article import Draft
from copydesk.core.errors import BadInput
from copydesk.core.result import Edit, Finding
from copydesk.reports.as_read import as_read
from copydesk.reports.html.article import ShownBlock, passages
from copydesk.reports.html.marks import Note
from copydesk.reports.html.pictures import pictures_of
from copydesk.reports.html.report import is_in
from copydesk.review.lists import kind_of
from copydesk.review.preview import preview_of
from copydesk.review.work import WORDS, answer_of, opening_words, options_for
from copydesk.store import Run


@dataclass(frozen=True)
class Card:
    """An edit or a finding, and what has been chosen for it."""

    note: Note
    item: Edit | Finding
    kind: str
    """`edit`, or what the finding asks of an editor."""
    options: list[str]
    choice: str
    words: str


@dataclass(frozen=True)
class Reading:
    """Every card stands once: beside a passage, among the claims, or in `unplaced`."""

    draft: Draft
    passages: list[ShownBlock]
    cards: dict[Note, Card]
    claims: list[Card]
    """Those that are not confirmed, which are gathered in one list."""
    unplaced: list[Card]
    overtaken: list[int]
    """The findings with no choice of their own, whose words another choice has changed."""
    problem: str | None
    """Why the choices cannot all be made, in which case the article is shown without them."""


def reading_of(run: Run, original: Draft, values: Mapping[str, str]) -> Reading:
    """The run with the choices in these fields made."""
    result, problem = run.result, None
    try:
        preview = preview_of(run, original, answer_of(result, values))
    except BadInput as error:
        preview, problem = preview_of(run, original, answer_of(result, {})), str(error)
    shown = as_read(result)
    items: dict[Note, Edit | Finding] = {Note("edit", n): e for n, e in enumerate(shown.edits, 1)}
    items |= {Note("finding", n): finding for n, finding in enumerate(shown.findings, 1)}
    openings = opening_words(result, original.with_edits(result.edits))
    cards = {note: _card(note, item, values, openings[item.id]) for note, item in items.items()}
    claims = {note: card for note, card in cards.items() if card.kind == "unconfirmed"}

    spans = {n: f.span for n, f in preview.findings.items() if f.span and is_in(preview.draft, f)}
    # Whole sentences that are merely not confirmed would drown the marks that matter.
    pins = {note: spans.pop(note.number).end for note in claims if note.number in spans}
    pins |= preview.settled
    blocks = passages(
        preview.draft, preview.pieces, spans, pictures_of(result, preview.draft), pins
    )
    placed = {*claims, *(note for block in blocks for note in block.notes)}
    findings = (n for (kind, n), card in cards.items() if kind == "finding" and not card.choice)
    return Reading(
        preview.draft,
        [block._replace(notes=[n for n in block.notes if n not in claims]) for block in blocks],
        cards,
        list(claims.values()),
        [card for note, card in cards.items() if note not in placed],
        [n for n in findings if n not in preview.findings],
        problem,
    )


def _card(note: Note, item: Edit | Finding, values: Mapping[str, str], opening: str) -> Card:
    kind = "edit" if isinstance(item, Edit) else kind_of(item)
    words = values.get(item.id + WORDS, opening)
    return Card(note, item, kind, options_for(item), values.get(item.id, ""), words)
