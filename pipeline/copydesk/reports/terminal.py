"""Results for the terminal. Findings read like a compiler's: place, quote, points, why, fix."""

import difflib
import itertools
import re
import shlex
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from copydesk.article.draft import LINE_END
from copydesk.core.result import Edit, Finding, Result
from copydesk.core.text import count, one_line, score_text, short_path
from copydesk.reports.summary import (
    advice,
    as_read,
    cost_text,
    decision_text,
    earlier_decisions,
    gate_detail,
    gate_status,
    headline,
    is_closed,
    left_behind,
    quoted,
    rewritten,
    round_text,
    stop_reasons,
    unconfirmed,
    usage_text,
)

_OUTCOME_STYLES = {"passed": "green", "approved": "green", "error": "red", "rejected": "red"}
_ADVICE_STYLES = {"suggestion": "green", "note": "dim"}
_LONGEST_CLAIM = 160
_CLAIMS_SHOWN = 5
_AROUND = 40
_PARAGRAPH = re.compile(r"\n\s*\n")


class Line(NamedTuple):
    """One line of output, with a Rich style for terminals that show colour."""

    text: str
    style: str = ""


def result_lines(result: Result, *, rounds: bool = False) -> Iterator[Line]:
    """Open findings, edits and a summary. With `rounds`, every claim and discarded edit too."""
    where, result = short_path(result.output or result.path), as_read(result)
    closed = bool(result.run_id) and is_closed(result)
    for number, finding in enumerate(result.findings, 1):
        if not finding.not_confirmed:
            yield from finding_lines(finding, where, number if result.run_id else None, closed)
    yield from unconfirmed_lines(result, where, None if rounds else _CLAIMS_SHOWN)
    style = _OUTCOME_STYLES.get(result.outcome, "yellow")
    yield Line(one_line(f"{result.path}: {headline(result)}"), f"bold {style}")
    if rounds:
        yield from _round_lines(result)
    else:
        yield from (_field(f"edit {n}", _change(edit)) for n, edit in enumerate(result.edits, 1))
    for name, gate in result.gates.items():
        status = f"{gate_status(result, name)}: {gate_detail(result, name)}"
        yield _field(name, status.rstrip(": "), "dim")
        yield from (_field("", f"not checked: {what}", "dim") for what in gate.unchecked)
    if capped := _capped(result):
        yield _field("caps", capped, "dim")
    yield from (_field("reason", reason, style) for reason in stop_reasons(result))
    yield from (_field("note", note, "dim") for note in result.notes)
    yield from _review_lines(result)
    if result.usage.calls:
        yield _field("usage", usage_text(result.usage), "dim")
    for label, path in (("output", result.output), ("report", result.report)):
        if path:
            yield _field(label, short_path(path))
    if result.outcome == "halted":
        if result.engine == "rules" and any(not f.needs_person for f in result.findings):
            yield _field("next", f"copydesk run --engine models {shlex.quote(result.path)}")
        yield _field("review", f"copydesk review {result.run_id}")


def finding_lines(
    finding: Finding, path: str, number: int | None = None, closed: bool = False
) -> Iterator[Line]:
    """One finding. In a run it has a number for `review`, and in a closed one, no advice."""
    place = f"{path}:{finding.line}:{finding.column}" if finding.line else path
    place = f"{path}, {finding.place}" if finding.place else place
    label = f"{finding.gate}/{finding.rule}, {finding.category}"
    numbered = f" (finding {number})" if number else ""
    yield Line(
        one_line(f"{place}: {cost_text(finding, closed)} [{label}]{numbered}"),
        "bold red" if finding.hard_fail else "bold",
    )
    if finding.quote is not None:
        yield _field("quote", quoted(finding.quote), "cyan")
    yield _field("why", finding.why)
    is_safe = finding.replacement is not None and not number
    for label, text in advice(finding, closed=closed, tried=bool(number)):
        by_run = " `copydesk run` does this." * (label == "fix" and is_safe)
        yield _field(label[:7], text + by_run, _ADVICE_STYLES.get(label, ""))
    yield Line("")


def unconfirmed_lines(result: Result, path: str, limit: int | None = None) -> Iterator[Line]:
    """The claims that are not confirmed, greatest doubt first, each with its nearest source."""
    if not (claims := unconfirmed(result)):
        return
    yield Line(one_line(f"{path}: {count(len(claims), 'claim')} not confirmed"), "bold")
    shown = list(claims.items())[:limit]
    for number, finding in shown:
        numbered = f" (finding {number})" if result.run_id else ""
        quote = quoted(finding.sentence or finding.quote or "", _LONGEST_CLAIM)
        yield Line("  " + one_line(f"{finding.where}: {quote}{numbered}"), "cyan")
        nearest = (f"{quoted(e.quote, _LONGEST_CLAIM)} ({e.source})" for e in finding.evidence)
        yield Line("    " + one_line(f"{finding.why} {next(nearest, '')}".rstrip()), "dim")
    if more := len(claims) - len(shown):
        listing = f"`copydesk show {result.run_id}`" if result.run_id else "`--format json`"
        yield Line(f"  and {more:,} more, less in doubt; {listing} lists them all")
    if result.outcome == "halted":
        yield _field("confirm", f"in `copydesk desk`, or with `copydesk review {result.run_id}`")
    yield Line("")


def edit_lines(edit: Edit, title: str, lead: str, tail: str) -> Iterator[Line]:
    """One edit in context. `lead` and `tail` are the text before and after it."""
    lead = LINE_END.sub(" ", _PARAGRAPH.split(lead)[-1])
    tail = LINE_END.sub(" ", _PARAGRAPH.split(tail, 1)[0])
    lead = f"…{lead[-_AROUND:]}" if len(lead) > _AROUND else lead
    tail = f"{tail[:_AROUND]}…" if len(tail) > _AROUND else tail
    yield Line(one_line(f"{title}: {_change(edit)}"), "bold")
    yield _field("was", lead + edit.before + tail)
    yield _field("now", lead + edit.after + tail)
    yield _field("why", edit.why)


def queue_lines(result: Result) -> Iterator[Line]:
    """A halted draft, and why it stopped."""
    yield Line(one_line(f"{result.run_id}  {short_path(result.path)}: {headline(result)}"), "bold")
    yield from (_field("reason", reason) for reason in stop_reasons(result))
    yield from (_field("earlier", text, "yellow") for text in earlier_decisions(result))
    if result.output and any(reason.message.startswith("line ") for reason in result.reasons):
        yield _field("text", short_path(result.output), "dim")


def total_line(results: Sequence[Result]) -> Line:
    """The count of each outcome among several articles, and their total cost."""
    outcomes = ", ".join(f"{n} {name}" for name, n in Counter(r.outcome for r in results).items())
    usage = sum((result.usage for result in results[1:]), results[0].usage)
    spent = f"; {usage_text(usage)}" if usage.calls else ""
    return Line(f"{count(len(results), 'article')}: {outcomes}{spent}", "bold")


def diff_lines(before: str, after: str, old_name: str, new_name: str) -> Iterator[Line]:
    """A unified diff."""
    old, new = (LINE_END.split(text.rstrip("\r\n")) for text in (before, after))
    for line in difflib.unified_diff(old, new, old_name, new_name, lineterm="", n=1):
        yield Line(line, {"+": "green", "-": "red", "@": "cyan"}.get(line[0], ""))


def _round_lines(result: Result) -> Iterator[Line]:
    numbers = itertools.count(1)
    for round in result.rounds:
        score = f"{score_text(round.score)}, " if round.edits or not round.round else ""
        yield _field(f"round {round.round}", score + round_text(round))
        for edit in round.edits:
            label = f"edit {next(numbers)}" if round.kept else ""
            yield _field(label, f"{_change(edit)}: {edit.why}")
        for edit in round.refused:
            yield _field("", f"refused {_change(edit)}: it {edit.refusal}", "dim")


def _review_lines(result: Result) -> Iterator[Line]:
    if result.parent:
        yield _field("from", f"the review of run {result.parent}; this is run {result.run_id}")
    if decision := result.decision or result.approval:
        yield _field("person", decision_text(decision))
    yield from (_field("earlier", text, "yellow") for text in earlier_decisions(result))
    for warning in filter(None, [rewritten(result), left_behind(result)]):
        yield _field("note", warning, "yellow")


def _capped(result: Result) -> str:
    """The categories whose findings add up to more than they were charged."""
    points, capped = defaultdict[tuple[str, str], float](float), {}
    for finding in result.findings:
        points[finding.gate, finding.category] += finding.points
    for name, gate in result.gates.items():
        for category, charged in gate.metrics.get("points", {}).items():
            if (shown := points[name, category]) > charged + 0.01:
                capped[category] = f"{category} is capped at {charged:g} of its {shown:g} points"
    return "; ".join(capped.values())


def _change(edit: Edit) -> str:
    before = quoted(edit.before)
    change = f"{before} → {quoted(edit.after)}" if edit.after else f"cut {before}"
    return change + " (a person's wording)" * (edit.by == "person")


def _field(label: str, text: str, style: str = "") -> Line:
    return Line(f"  {label:<7} {one_line(text)}", style)
