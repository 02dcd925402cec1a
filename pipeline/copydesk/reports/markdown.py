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
from copydesk.reports import summary
from copydesk.reports.html.article import marked_blocks
from copydesk.reports.redline import redline

# An underscore inside a word is never markup.
_MARKUP = re.compile(r"[&<>\[\]\\*~|`$]|(?<![^\W_])_|_(?![^\W_])")
_LONGEST_UNCHANGED = 4
_WITHOUT_STYLES = {
    r'<a class="number [^>]* data-number="(\d+)"[^>]*></a>': r"<sup>\1</sup>",
    r"</sup><sup>": ",",
    r"</?a\b[^>]*>": "",
    r'<span class="field" data-name="([^"]*)">': r" <br><span><em>\1:</em> ",
    r"(?<=</del>)(?=<ins>)|\n": " ",
}
"""Stand-ins for what the report's style sheet draws, since Prefect shows the HTML without it."""


def escape(text: str) -> str:
    """One line that shows as written, in Markdown or HTML."""
    return _MARKUP.sub(lambda match: f"&#{ord(match[0])};", one_line(text))


def review_page(result: Result, article: str, original: Draft, status: str, file: str = "") -> str:
    """Why a draft stopped, its open findings, its redline and its scores.

    `status` is Markdown, and `file` is the one that the findings' line numbers count in.
    """
    text, result = _redline(original, result.edits), summary.as_read(result)
    spent = f"; {summary.usage_text(result.usage)}" if result.usage.calls else ""
    closed, claims = summary.is_closed(result), summary.unconfirmed(result)
    others = ((n, finding) for n, finding in enumerate(result.findings, 1) if n not in claims)
    findings = "".join(_finding(number, finding, closed) for number, finding in others)
    if file and any(finding.line and not finding.place for finding in result.findings):
        findings += f"\n\nLine numbers count in the text with its edits, {escape(file)}."
    rounds = ((str(r.round), score_text(r.score), summary.round_text(r)) for r in result.rounds)
    parts = [
        f"## {escape(article)}",
        status,
        f"Run `{result.run_id}`: {summary.headline(result)}{spent}.",
        *section("Earlier versions", _list("ul", map(escape, summary.earlier_decisions(result)))),
        *section("Why it stopped", _list("ul", map(escape, summary.stop_reasons(result)))),
        *section("Findings left open" if closed else "Open findings", findings),
        *section("Not confirmed", _unconfirmed(claims)),
        "### Redline",
        text if result.edits else f"Nothing was changed. This is the draft as it came.\n\n{text}",
        *section("Edits", _list("ol", map(_edit, result.edits))),
        *section("Score by round", table(("Round", "Score", "Version"), rounds)),
        *section("Gates", table(("Gate", "Status", "Detail"), _gates(result))),
        *section("Notes", _list("ul", map(escape, result.notes))),
    ]
    if result.report:
        parts.append(f"The full report opens with `copydesk show {result.run_id} --open`.")
    # Prefect strips colours, so an insertion is bold as well as underlined.
    return "\n\n".join(parts).replace("<ins>", "<ins><b>").replace("</ins>", "</b></ins>") + "\n"


def _unconfirmed(claims: dict[int, Finding]) -> str:
    rows = []
    for number, finding in claims.items():
        nearest = "".join(escape(f"“{e.quote}” ({e.source})") for e in finding.evidence[:1])
        sentence = escape(f"“{finding.quote}” ({finding.where})")
        cells = (str(number), sentence, f"{nearest} <em>{escape(finding.why)}</em>")
        rows.append(f"<tr><td>{'</td><td>'.join(cells)}</td></tr>")
    head = "<tr><th>Finding</th><th>The article</th><th>The nearest source</th></tr>"
    return f"<table>{head}{''.join(rows)}</table>" if rows else ""


def _finding(number: int, finding: Finding, closed: bool) -> str:
    label = ", ".join(filter(None, [finding.where, summary.cost_text(finding, closed)]))
    lines = [f"<b>{number}. {escape(label)}</b> ({escape(f'{finding.gate}/{finding.rule}')})"]
    lines += [] if finding.quote is None else [f"“{escape(finding.quote)}”"]
    for name, text in (("why", finding.why), *summary.advice(finding, closed=closed, tried=True)):
        lines.append(f"<em>{name.title()}:</em> {escape(text)}")
    return f"<p>{'<br>'.join(lines)}</p>"


def _edit(edit: Edit) -> str:
    sides = {"del": edit.before.strip(), "ins": edit.after.strip()}
    change = " ".join(f"<{tag}>{escape(text)}</{tag}>" for tag, text in sides.items() if text)
    own = " (a person's wording)" if edit.by == "person" else ""
    return f"{change}{own}<br>{escape(edit.why)}"


def _gates(result: Result) -> Iterator[Sequence[str]]:
    for name, gate in result.gates.items():
        unchecked = (f"not checked: {what}" for what in gate.unchecked)
        details = filter(None, [summary.gate_detail(result, name), *unchecked])
        yield name, summary.gate_status(result, name), "<br>".join(map(escape, details))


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


def _redline(original: Draft, edits: Sequence[Edit]) -> str:
    """The article as one line of HTML, which Markdown leaves alone. Long unchanged runs fold."""
    blocks = marked_blocks(original.with_edits(edits), redline(original, edits), {}, {})
    html = "".join(_folded([str(block.html) for block in blocks]))
    html = re.sub(r"(?s)<pre.*?</pre>", lambda pre: pre[0].replace("\n", "<br>"), html)
    for pattern, plain in _WITHOUT_STYLES.items():
        html = re.sub(pattern, plain, html)
    return f"<div>{html}</div>"


def _folded(blocks: list[str]) -> Iterator[str]:
    for changed, group in groupby(blocks, key=lambda block: "<del>" in block or "<ins>" in block):
        stretch = list(group)
        if changed or len(stretch) <= _LONGEST_UNCHANGED or len(stretch) == len(blocks):
            yield from stretch
        else:
            label = count(len(stretch), "unchanged paragraph")
            yield f"<details><summary>{label}</summary>{''.join(stretch)}</details>"
