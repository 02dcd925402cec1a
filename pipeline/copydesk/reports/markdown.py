"""Markdown for Prefect's artifacts: a halted draft's page, and a night's summary.

Words from an article or a model are escaped, and where they may hold a URL they sit in HTML
blocks, which Markdown leaves alone. So they stay text, and load nothing.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from copydesk.article import Draft
from copydesk.core.result import Edit, Finding, Result
from copydesk.core.text import count, one_line, score_text
from copydesk.reports.html.article import Renderer
from copydesk.reports.html.marks import Marks, Note
from copydesk.reports.redline import as_read, redline
from copydesk.reports.summary import (
    cost_text,
    gate_detail,
    gate_status,
    headline,
    is_closed,
    stop_reasons,
    suggestion_text,
    unconfirmed,
    usage_text,
)

# An underscore inside a word is never markup.
_MARKUP = re.compile(r"[&<>\[\]\\*~|`$]|(?<![^\W_])_|_(?![^\W_])")
# Prefect strips colours, so an insertion is bold as well as underlined.
_MARKS = {"deleted": "<del>{}</del>", "inserted": "<ins><b>{}</b></ins>"}


def escape(text: str) -> str:
    """One line that shows as written, in Markdown or HTML."""
    return _MARKUP.sub(lambda match: f"&#{ord(match[0])};", one_line(text))


def review_page(result: Result, article: str, original: Draft, status: str, file: str = "") -> str:
    """Why a draft stopped, its open findings, its redline and its scores.

    `status` is Markdown, and `file` is the one that the findings' line numbers count in.
    """
    redline, result = _redline(original, result.edits), as_read(result)
    spent = f"; {usage_text(result.usage)}" if result.usage.calls else ""
    closed = is_closed(result)
    findings = _open_findings(result, closed)
    if file and any(finding.line and not finding.place for finding in result.findings):
        findings += f"\n\nLine numbers count in the text with its edits, {escape(file)}."
    parts = [
        f"## {escape(article)}",
        status,
        f"Run `{result.run_id}`: {headline(result)}{spent}.",
        *section("Why it stopped", _list("ul", map(escape, stop_reasons(result)))),
        *section("Findings left open" if closed else "Open findings", findings),
        *section("Not confirmed", _unconfirmed(result)),
        "### Redline",
        *([] if result.edits else ["Nothing was changed. This is the draft as it came."]),
        redline,
        *section("Edits", _list("ol", map(_edit, result.edits))),
        *section("Score by round", table(("Round", "Score", "Version"), _rounds(result))),
        *section("Gates", table(("Gate", "Status", "Detail"), _gates(result))),
        *section("Notes", _list("ul", map(escape, result.notes))),
    ]
    if result.report:
        parts.append(f"The full report opens with `copydesk show {result.run_id} --open`.")
    return "\n\n".join(parts) + "\n"


def _open_findings(result: Result, closed: bool) -> str:
    """A numbered list. An older run may have its unconfirmed claims in among the rest."""
    last = max((n for n, f in enumerate(result.findings, 1) if not f.not_confirmed), default=0)
    listed = result.findings[:last]
    return _list(
        "ol",
        ("Not confirmed; see below." if f.not_confirmed else _finding(f, closed) for f in listed),
    )


def _unconfirmed(result: Result) -> str:
    rows = [
        (
            str(number),
            f"“{escape(finding.quote or '')}” ({escape(finding.where or '')})",
            "".join(f"“{escape(e.quote)}” ({escape(e.source)})<br>" for e in finding.evidence[:1])
            + f"<em>{escape(finding.why)}</em>",
        )
        for number, finding in unconfirmed(result).items()
    ]
    body = "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in rows)
    head = "<tr><th>Finding</th><th>The article</th><th>The nearest source</th></tr>"
    return body and f"<table>{head}{body}</table>"


def _finding(finding: Finding, closed: bool) -> str:
    place = finding.where and f"{finding.where[0].upper()}{finding.where[1:]}, "
    label = escape(f"{place}{cost_text(finding, closed)}")
    lines = [f"<strong>{label}</strong> ({escape(finding.gate)}/{escape(finding.rule)})"]
    if finding.quote is not None:
        lines.append(f"“{escape(finding.quote)}”")
    lines.append(f"<em>Why:</em> {escape(finding.why)}")
    for evidence in finding.evidence:
        source = ", ".join(filter(None, [evidence.source, evidence.date]))
        lines.append(f"<em>Evidence:</em> “{escape(evidence.quote)}” ({escape(source)})")
    lines.append(f"<em>Fix:</em> {escape(finding.fix)}")
    if suggestion := suggestion_text(finding):
        lines.append(f"<em>Suggestion:</em> {escape(suggestion)}")
    return "<br>".join(filter(None, [*lines, escape(finding.fixer_note or "")]))


def _edit(edit: Edit) -> str:
    sides = {"deleted": edit.before.strip(), "inserted": edit.after.strip()}
    change = " ".join(_MARKS[kind].format(escape(text)) for kind, text in sides.items() if text)
    own = " (a person's wording)" if edit.by == "person" else ""
    return f"{change}{own}<br>{escape(edit.why)}"


def _rounds(result: Result) -> Iterator[Sequence[str]]:
    for round in result.rounds:
        fate = f"{count(len(round.edits), 'edit')}, {'kept' if round.kept else 'discarded'}"
        version = "the draft" if not round.round else fate if round.edits else "no edit"
        yield str(round.round), score_text(round.score), version


def _gates(result: Result) -> Iterator[Sequence[str]]:
    for name, gate in result.gates.items():
        unchecked = (f"not checked: {what}" for what in gate.unchecked)
        details = filter(None, [gate_detail(result, name), *unchecked])
        yield name, gate_status(result, name), "<br>".join(map(escape, details))


def section(title: str, body: str) -> list[str]:
    """A heading and its body, or nothing if the body is empty."""
    return [f"### {title}", body] if body else []


def _list(tag: str, items: Iterable[str]) -> str:
    inner = "".join(f"<li>{item}</li>" for item in items)
    return inner and f"<{tag}>{inner}</{tag}>"


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A table, or nothing if it has no rows."""
    body = list(rows)
    lines = (f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *body))
    return "\n".join(lines) if body else ""


_LONGEST_UNCHANGED = 4


class _Marks(Marks):
    def numbers(self, notes: Sequence[Note]) -> str:
        return f"<sup>{','.join(str(note.number) for note in notes)}</sup>" if notes else ""


class _Renderer(Renderer):
    def link(self, target: str) -> tuple[str, str]:
        return "<span>", "</span>"

    def labelled(self, label: str, html: str) -> str:
        return f" <em>{label}:</em> {html}<br>"


def _redline(original: Draft, edits: Sequence[Edit]) -> str:
    """The article as one line of HTML, which Markdown leaves alone. Long unchanged runs fold."""
    kept = original.with_edits(edits) if edits else original
    marks = _Marks(redline(original, edits), {}, [])
    blocks = [_on_one_line(block.html) for block in _Renderer(kept, marks, {}).render()]
    html = "".join(_folded(blocks)).replace("</del><ins>", "</del> <ins>")
    # Prefect strips colours, so an insertion is bold as well as underlined.
    return f"<div>{html}</div>".replace("<ins>", "<ins><b>").replace("</ins>", "</b></ins>")


def _on_one_line(html: str) -> str:
    lines = re.sub(r"(?s)<pre.*?</pre>", lambda pre: pre[0].replace("\n", "<br>"), str(html))
    return lines.replace("\n", " ")


def _folded(blocks: list[str]) -> Iterator[str]:
    for changed, group in groupby(blocks, key=lambda block: "<del>" in block or "<ins>" in block):
        stretch = list(group)
        if changed or len(stretch) <= _LONGEST_UNCHANGED or len(stretch) == len(blocks):
            yield from stretch
        else:
            summary = f"<summary>{count(len(stretch), 'unchanged paragraph')}</summary>"
            yield f"<details>{summary}{''.join(stretch)}</details>"
