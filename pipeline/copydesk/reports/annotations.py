"""What the GitHub and SARIF formats both say about a finding: where, how grave, and in words."""

from typing import Literal, NamedTuple

from copydesk.article.draft import LINE_END
from copydesk.core.result import Finding, Result
from copydesk.core.text import one_line
from copydesk.reports.summary import price_of, suggestion_of

_LONGEST_QUOTE = 240


class Region(NamedTuple):
    """Lines, and columns in code points, from 1. The end column is just past the last character."""

    line: int
    column: int
    end_line: int
    end_column: int


def region_of(finding: Finding) -> Region | None:
    """Where the quote is, if there is one and the file has lines."""
    if finding.line is None or finding.column is None or finding.place:
        return None
    *earlier, last = LINE_END.split(finding.quote or "")
    end_column = len(last) + (1 if earlier else finding.column)
    return Region(finding.line, finding.column, finding.line + len(earlier), end_column)


def level_of(finding: Finding, result: Result) -> Literal["error", "warning"]:
    """A finding is an error if it helps to fail the article, unless it is only not confirmed."""
    if finding.not_confirmed:
        return "warning"  # so that the few errors stand out
    # The judge also charges for what is listed under tells.
    charging = (finding.gate, "judge") if finding.gate == "tells" else (finding.gate,)
    failed = any(name in charging and g.status == "failed" for name, g in result.gates.items())
    return "error" if (failed and result.outcome != "approved") or finding.hard_fail else "warning"


def message_of(finding: Finding) -> str:
    """The quote, the reason, the evidence and the fix, a line each."""
    lines = [] if finding.quote is None else [_quoted(finding.quote)]
    lines += [f"In {finding.place}."] if finding.place else []
    lines.append(f"{finding.why} ({price_of(finding)})")
    lines += [f"Source: {_quoted(one.quote)} ({one.source})" for one in finding.evidence]
    if finding.replacement is None:
        lines.append(f"Fix: {finding.fix}")
    else:
        safe = f"Write {_quoted(finding.replacement)}" if finding.replacement else "Cut it"
        lines.append(f"Fix: {safe}.")
    if suggestion := suggestion_of(finding):
        lines.append(f"Suggestion: {suggestion}")
    return "\n".join(map(one_line, lines))


def failures_of(result: Result) -> list[str]:
    """Why an article did not pass, where no finding says so."""
    untold = ("gate_error", "bad_input", "limit", "nothing_fixable")
    return [one_line(reason.message) for reason in result.reasons if reason.code in untold]


def gaps_of(result: Result) -> list[str]:
    """What was not checked."""
    gaps = []
    for name, gate in result.gates.items():
        if gate.status == "skipped":
            why = gate.detail.split("not checked: ", 1)[-1]
            gaps.append(f"{name} was skipped: {why}".rstrip(": "))
        gaps += [f"{name} did not check {what}" for what in gate.unchecked]
    return list(map(one_line, gaps))


def _quoted(text: str) -> str:
    return f"“{one_line(text.strip(), _LONGEST_QUOTE)}”"
