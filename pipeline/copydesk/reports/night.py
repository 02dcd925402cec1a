"""A night's results, and their wording for the terminal, the index, Prefect and the notice."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal, Self
from urllib.parse import quote

from pydantic import BaseModel

from copydesk.core.files import write_atomically
from copydesk.core.result import Engine, GateName, Outcome, Reason, Result, Status, Usage
from copydesk.core.text import count, score_text, short_path
from copydesk.files.origins import origin_for
from copydesk.policy.workspace import Workspace
from copydesk.reports.html.pages import OUTCOMES, render_page
from copydesk.reports.markdown import escape, section, table
from copydesk.reports.summary import (
    NO_MODEL,
    decided,
    facts_skipped,
    gate_status,
    gate_tone,
    left_behind,
    no_model_text,
    stop_reasons,
    tally,
    usage_text,
)

State = Literal["ran", "unchanged", "left_out"]

_FROM_THE_RESULT = ("path", "run_id", "outcome", "score", "reasons", "output", "report", "usage")
_MOST_ROWS = 300
_SECTIONS = {
    "Halted, waiting for you": ("halted",),
    "Could not check": ("error",),
    "Passed": ("passed",),
    "Decided by a person": ("approved", "rejected"),
    "Superseded by a change to the article, or by a later run": ("superseded",),
}
_LABELS = {"error": "could not be checked"}


class Entry(BaseModel):
    """One article's line in a night. The rest of its result stays in the store."""

    article: str
    state: State
    """`left_out` if the budget was spent or a key refused before the article's turn."""
    path: str
    run_id: str | None
    outcome: Outcome
    score: float | None
    reasons: list[Reason]
    output: str | None
    report: str | None
    usage: Usage
    """Zero for an article that was not run again."""
    displaced: str | None = None
    """Where a person's version is saved, if this night replaced one in `revised/`."""
    decided: str | None = None
    """A person's decision on it, in words."""
    facts_skipped: bool = False
    model_read: bool | None = None
    """None if it was not graded, or an earlier release did not record this."""
    scores: list[float | None] = []
    """This and the fields below let the night's index be written without reading any result."""
    tally: str = ""
    gates: dict[GateName, tuple[Status, str]] = {}
    """Each gate's colour, and its status in words."""
    stop_reasons: list[str] = []

    @classmethod
    def of(cls, article: str, state: State, result: Result) -> Self:
        """The entry for a result."""
        entry = cls(
            article=article,
            state=state,
            facts_skipped=facts_skipped(result),
            model_read=result.model_read if result.score is not None else None,
            scores=result.scores,
            tally="; ".join(filter(None, [no_model_text(result), tally(result)])),
            gates={g: (gate_tone(result, g), gate_status(result, g)) for g in result.gates},
            stop_reasons=stop_reasons(result),
            **{name: getattr(result, name) for name in _FROM_THE_RESULT},
        )
        if result.decision:
            entry.decided = ". ".join(filter(None, [decided(result.decision), left_behind(result)]))
        return entry

    def as_result(self, engine: Engine) -> Result:
        """The whole result of an article that had no run, such as one that could not be read."""
        return Result(engine=engine, **{name: getattr(self, name) for name in _FROM_THE_RESULT})


class Summary(BaseModel):
    """A whole night, across all of its workers."""

    night_id: str
    engine: Engine
    entries: list[Entry]
    stopped: str | None = None
    """Why model calls stopped early, if they did."""
    remarks: list[str] = []
    new_proposals: int = 0
    """How many `copydesk learn house` proposals no earlier night has announced."""

    @property
    def usage(self) -> Usage:
        """What the night's runs used."""
        return sum((entry.usage for entry in self.entries), Usage())


def night_line(summary: Summary) -> str:
    """One line with the outcomes, how many articles were unchanged or unread, and the cost."""
    if not summary.entries:
        return "no articles"
    outcomes = Counter(entry.outcome for entry in summary.entries)
    parts = [", ".join(f"{n} {_LABELS.get(name, name)}" for name, n in outcomes.most_common())]
    if unchanged := sum(entry.state == "unchanged" for entry in summary.entries):
        parts.append(f"{unchanged} unchanged and not run again")
    if displaced := sum(entry.displaced is not None for entry in summary.entries):
        parts.append(f"{displaced} replaced a person's changes")
    read = [entry.model_read for entry in summary.entries if entry.model_read is not None]
    if not all(read):
        which = "it" if len(summary.entries) == 1 else "them"
        parts.append(f"no model read {f'{read.count(False):,} of them' if any(read) else which}")
    if summary.usage.calls or all(read):
        parts.append(usage_text(summary.usage) if summary.usage.calls else "no model calls")
    if summary.new_proposals:
        parts.append(f"{count(summary.new_proposals, 'new proposal')} in `copydesk learn house`")
    return f"{count(len(summary.entries), 'article')}: {'; '.join(parts)}"


def unchecked_line(summary: Summary) -> str:
    """How many of the passed articles had no fact-check, if any."""
    skipped = sum(entry.facts_skipped for entry in summary.entries if entry.outcome == "passed")
    return f"Facts were not checked in {count(skipped, 'passed article')}." if skipped else ""


def entry_line(entry: Entry) -> str:
    """One article's outcome and score, and why it halted."""
    unchanged = " (unchanged)" if entry.state == "unchanged" else ""
    why = f": {reasons_text(entry)}" if entry.outcome == "halted" else ""
    score = score_text(entry.score) + unchanged + f"; {NO_MODEL}" * (entry.model_read is False)
    return f"{entry.article}: {entry.outcome}, {score}{why}{_displaced_text(entry)}"


def _displaced_text(entry: Entry) -> str:
    """What to add to an article's line if it replaced a person's version."""
    return f"; it replaced a person's changes, saved in {entry.displaced}" * bool(entry.displaced)


def reasons_text(entry: Entry) -> str:
    """Why an article did not pass, without the path that an error's message starts with."""
    messages = entry.stop_reasons or [reason.message for reason in entry.reasons]
    return "; ".join(one.removeprefix(f"{entry.path}: ").removesuffix(".") for one in messages)


def write_index(night: Summary, path: Path) -> Path:
    """Write a batch's index. Its links are relative, so it can be moved along with the reports."""

    def link(report: str) -> str:
        return quote(os.fsencode(os.path.relpath(report, path.parent).replace(os.sep, "/")))

    named = sorted(((short_path(e.path), e) for e in night.entries), key=lambda pair: pair[0])
    by_outcome = {kind: [row for row in named if row[1].outcome == kind] for kind in OUTCOMES}
    groups = {outcome: rows for outcome, rows in by_outcome.items() if rows}
    write_atomically(path, render_page("index", night=night, groups=groups, link=link).encode())
    return path


def summary_page(workspace: Workspace, summary: Summary, reviews: Mapping[str, str]) -> str:
    """A night's articles by outcome, in Markdown. `reviews` links each halted run's review."""
    parts = [f"## {night_line(summary)}", f"Engine: {summary.engine}. {unchecked_line(summary)}"]
    if summary.stopped:
        parts.append(f"**Model calls stopped early:** {escape(summary.stopped)}")
    for title, outcomes in _SECTIONS.items():
        entries = [entry for entry in summary.entries if entry.outcome in outcomes]
        entries.sort(key=lambda entry: (entry.state == "unchanged", not entry.displaced))
        rows = (_row(entry, workspace, reviews) for entry in entries[:_MOST_ROWS])
        listing = table(("Article", "Score", "Cost", "Details"), rows)
        parts += section(f"{title} ({len(entries):,})", listing)
        if more := entries[_MOST_ROWS:]:
            parts.append(f"And {len(more):,} more; `copydesk history` lists them.")
    remarks = "\n".join(f"- {escape(line)}" for line in summary.remarks)
    return "\n\n".join([*parts, *section("Notes", remarks)]) + "\n"


def _row(entry: Entry, workspace: Workspace, reviews: Mapping[str, str]) -> Sequence[str]:
    name = escape(entry.article)
    if link := reviews.get(entry.run_id or ""):
        name = f"[{name}]({link})"
    cost = "unknown" if entry.usage.cost_usd is None else f"${entry.usage.cost_usd:.2f}"
    if post := origin_for(workspace, entry.article).link(entry.article):
        name += f" ([the post]({post}))"
    if entry.outcome in ("passed", "approved"):
        file = "WordPress" if post else workspace.name_of(Path(entry.output or ""))
        details = f"{entry.decided or entry.outcome}, in {file}"
    elif entry.outcome in ("halted", "error"):
        details = reasons_text(entry)
        if entry.output and any(reason.message.startswith("line ") for reason in entry.reasons):
            details += f" (lines count in {workspace.name_of(Path(entry.output))})"
    else:
        details = entry.decided or entry.outcome
    cost = "unchanged" if entry.state == "unchanged" else cost
    return name, score_text(entry.score), cost, escape(details + _displaced_text(entry))
