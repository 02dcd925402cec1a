"""A run's report, and the page that goes back to a writer."""

import shlex
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from pathlib import Path
from textwrap import shorten
from typing import Any, NamedTuple
from urllib.parse import quote

from copydesk.article import OBJECT, Draft, Span, Spans
from copydesk.core.files import write_atomically
from copydesk.core.result import Decision, Evidence, Finding, Result
from copydesk.core.text import one_line
from copydesk.policy.workspace import Workspace
from copydesk.reports.html import charts
from copydesk.reports.html.article import is_in, marked_blocks
from copydesk.reports.html.marks import Note
from copydesk.reports.html.pages import render_page
from copydesk.reports.html.pictures import galleries, image_data
from copydesk.reports.redline import Piece, redline
from copydesk.reports.summary import as_read, is_closed, left_behind, rewritten, unconfirmed


class Neighbours(NamedTuple):
    """The ids of the article's previous and next runs, which a report links to."""

    before: str | None = None
    after: str | None = None
    reviewed: Draft | None = None
    """The version that a person changed, if they sent in this run's text."""
    page: str | None = None
    """The last part of a report's address, if the desk serves it. None for a file."""


def write_report(
    result: Result, original: Draft, workspace: Workspace, neighbours: Neighbours
) -> Path:
    """Write the report into the run's folder. `original` is the text that the edits start from."""
    assert result.run_id is not None
    file = workspace.run_folder(result.run_id) / _file_name(original)
    page = report_page(result, original, workspace, neighbours)
    write_atomically(file, page.encode(), as_private_as=original.path, sync=False)
    return file


def report_page(
    result: Result, original: Draft, workspace: Workspace, neighbours: Neighbours
) -> str:
    """The report as HTML. `original` is the text that the edits start from."""
    kept = original.with_edits(result.edits) if result.edits else original
    shown = as_read(result)
    findings = dict(enumerate(result.findings, 1))
    dismissed = {
        number: Span(dismissal.start, dismissal.end)
        for number, dismissal in enumerate(result.dismissed, 1)
        if dismissal.start is not None and dismissal.end is not None and not dismissal.confirms
    }
    pictures = image_data(result, kept)
    claims, pieces = unconfirmed(shown), redline(original, result.edits)
    body = marked_blocks(kept, pieces, findings, pictures, dismissed=dismissed, listed=claims)
    noted = {note for passage in body for note in passage.notes}
    edits = (Note("edit", number) for number in range(1, len(result.edits) + 1))
    typed = result.decision and result.decision.sent_back and result.decision.text
    kept_file = workspace.kept_file(result.run_id or "", original.path)
    return render_page(
        "report",
        result=shown,
        name=workspace.name_of(original.path),
        title=display_title(original),
        shell_path=shlex.quote(result.path),
        closed=is_closed(result),
        warnings=list(filter(None, [left_behind(result), rewritten(result)])),
        delivered=result.output and workspace.name_of(Path(result.output)),
        kept_file=None if kept.container else workspace.name_of(kept_file),
        neighbours=neighbours,
        report_link=lambda run_id: f"../{quote(run_id)}/{neighbours.page or _file_name(original)}",
        own_changes=_changes(neighbours.reviewed, original) if neighbours.reviewed else [],
        sent_back_changes=_changes(kept, kept.with_text(typed)) if typed else [],
        passages=body,
        traceless=[note for note in edits if note not in noted],
        placed={number for number, finding in findings.items() if is_in(kept, finding)},
        unconfirmed=claims,
        settled_claims=list(_settled_claims(result)),
        **_score_chart(result),
        pictures=pictures,
        off_style=galleries(result, off_style=True),
        other_images=galleries(result, off_style=False),
    )


def letter(
    result: Result,
    decision: Decision,
    draft: Draft,
    pieces: Sequence[Piece],
    findings: Sequence[Finding],
) -> str:
    """The writer's page, with no score, command or path in it. `findings` become its queries."""
    in_order = sorted(findings, key=lambda finding: (is_in(draft, finding) and finding.end) or 0)
    numbered = dict(enumerate(in_order, 1))
    unnumbered = [piece._replace(edits=()) for piece in pieces]
    return render_page(
        "letter",
        "report",
        title=display_title(draft),
        decision=decision,
        passages=marked_blocks(draft, unnumbered, numbered, image_data(result, draft)),
        is_edited=any(piece.kind != "kept" for piece in pieces),
        queries=as_read(result.model_copy(update={"findings": in_order})).findings,
        general=[number for number, finding in numbered.items() if not is_in(draft, finding)],
    )


def _score_chart(result: Result) -> dict[str, Any]:
    """Return the chart of each round's score and the best so far, and the pass mark (`bar`).

    `bar` is None unless the gates share one.
    """
    bars = {gate.metrics["bar"] for gate in result.gates.values() if "bar" in gate.metrics}
    columns, best = [], None
    for played in result.rounds:
        best = played.score if played.kept else best
        columns.append({"graded": played.score, "kept": best})
    plot = None if result.score is None else charts.shares(columns, min(bars, default=1))
    return {"chart": plot if columns else None, "bar": bars.pop() if len(bars) == 1 else None}


def _settled_claims(result: Result) -> Iterator[dict[str, Any]]:
    """The facts gate's rows for the claims that have no open finding."""
    open_spans = Spans(f.span for f in result.findings if f.gate == "facts" and f.span)
    vouched = Spans((d.start or 0, d.end or 0) for d in result.dismissed if d.confirms)
    for claim in result.gates["facts"].metrics.get("claims", []) if "facts" in result.gates else []:
        if not open_spans.overlaps(claim["start"], claim["end"]):
            lines = [Evidence(**line) for line in claim["evidence"]]
            is_vouched = vouched.overlaps(claim["start"], claim["end"])
            yield {**claim, "evidence": lines, "vouched": is_vouched}


def _file_name(article: Draft) -> str:
    """The report's file name, which must differ from the kept version's in the same folder."""
    return "redline.html" if article.path.name.casefold() == "report.html" else "report.html"


def _changes(old: Draft, new: Draft) -> list[dict[str, str]]:
    """Each stretch of paragraphs that reads differently, before and after."""
    was, now = (
        [d.prose.text[b.start : b.end].replace(OBJECT, "…") for b in d.prose.blocks]
        for d in (old, new)
    )
    return [
        {"before": "\n".join(was[a:b]), "after": "\n".join(now[c:d])}
        for kind, a, b, c, d in SequenceMatcher(None, was, now, autojunk=False).get_opcodes()
        if kind != "equal"
    ]


def display_title(draft: Draft) -> str:
    """What a page calls the article: its title, or else its first words, or its file's name."""
    first = next((draft.prose.written[b.start : b.end] for b in draft.prose.body), "")
    if draft.path.suffix.lower() == ".txt":  # where a headline is only a line of its own
        first = draft.text[draft.front_matter.end :].strip().partition("\n")[0]
    title = draft.title.strip() or shorten(first, 70, placeholder="…").removeprefix("…")
    return one_line(title.replace(OBJECT, "…") or draft.path.name, 200)
