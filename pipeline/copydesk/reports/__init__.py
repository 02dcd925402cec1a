"""Every way of showing a result.

This module gives the terminal's lines, the JSON and the phrases that all reports share. The heavier
renderers are `reports.html`, `reports.markdown` and `reports.annotations` (GitHub and SARIF).
"""

from copydesk.reports.redline import as_read
from copydesk.reports.summary import (
    SCHEMA,
    cost_text,
    decided,
    headline,
    left_behind,
    no_model_text,
    passed_over_json,
    results_json,
    rewritten,
    shortfall,
    stop_reasons,
    suggestion_text,
    tally,
    usage_text,
)
from copydesk.reports.terminal import (
    Line,
    diff_lines,
    edit_lines,
    finding_lines,
    queue_lines,
    result_lines,
    total_line,
    unconfirmed_lines,
)

__all__ = [
    "SCHEMA",
    "Line",
    "as_read",
    "cost_text",
    "decided",
    "diff_lines",
    "edit_lines",
    "finding_lines",
    "headline",
    "left_behind",
    "no_model_text",
    "passed_over_json",
    "queue_lines",
    "result_lines",
    "results_json",
    "rewritten",
    "shortfall",
    "stop_reasons",
    "suggestion_text",
    "tally",
    "total_line",
    "unconfirmed_lines",
    "usage_text",
]
