"""The page that goes back to a writer: the editor's note, and the article with its marks."""

from collections.abc import Sequence

from copydesk.article import Draft
from copydesk.core.result import Decision, Finding, Result
from copydesk.reports.as_read import as_read
from copydesk.reports.html.article import passages
from copydesk.reports.html.pages import page_of
from copydesk.reports.html.pictures import pictures_of
from copydesk.reports.html.report import is_in, title_of
from copydesk.reports.redline import Piece


def letter(
    result: Result,
    decision: Decision,
    draft: Draft,
    pieces: Sequence[Piece],
    findings: Sequence[Finding],
) -> str:
    """One file, with no score, command or path in it. `findings` are those that the editor left."""
    findings = sorted(
        findings, key=lambda f: f.end or 0 if is_in(draft, f) else 0
    )  # as numbered on the page
    shown = as_read(result.model_copy(update={"findings": findings}))
    queries = dict(enumerate(shown.findings, 1))
    spans = {number: f.span for number, f in enumerate(findings, 1) if f.span and is_in(draft, f)}
    unnumbered = [piece._replace(edits=()) for piece in pieces]
    return page_of(
        "letter",
        "report",
        title=title_of(draft),
        decision=decision,
        passages=passages(draft, unnumbered, spans, pictures_of(result, draft)),
        is_edited=any(piece.kind != "kept" for piece in pieces),
        queries=queries,
        general=[number for number in queries if number not in spans],
    )
