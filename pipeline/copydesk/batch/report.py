"""A night in brief, for the terminal, the summary page and the notice; and its HTML index."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from copydesk.batch import Entry, Night, Summary
from copydesk.core.result import Engine
from copydesk.core.text import count, score_text
from copydesk.policy.workspace import Workspace
from copydesk.reports.html import write_index
from copydesk.reports.markdown import escape, section, table
from copydesk.reports.summary import usage_text
from copydesk.runs.outputs import displaced_by
from copydesk.store import Store
from copydesk.store.runs import find_run

_MOST_ROWS = 300
_SECTIONS = {
    "Halted, waiting for you": ("halted",),
    "Could not check": ("error",),
    "Passed": ("passed",),
    "Decided by a person": ("approved", "rejected"),
    "Superseded by a change to the article, or by a later run": ("superseded",),
}
_LABELS = {"error": "could not be checked"}


def write_night_index(night: Night) -> Path:
    """Write the page that links to each article's report, and return where it is."""
    return write_index(night.results(), night.job.workspace.state / "batches" / f"{night.id}.html")


def night_line(summary: Summary) -> str:
    """How the articles came out, how many were not run again, and the cost."""
    if not summary.entries:
        return "no articles"
    outcomes = Counter(entry.outcome for entry in summary.entries)
    parts = [", ".join(f"{n} {_LABELS.get(name, name)}" for name, n in outcomes.most_common())]
    if unchanged := sum(entry.state == "unchanged" for entry in summary.entries):
        parts.append(f"{unchanged} unchanged and not run again")
    if displaced := sum(entry.displaced is not None for entry in summary.entries):
        parts.append(f"{displaced} replaced a person's changes")
    parts.append(usage_text(summary.usage) if summary.usage.calls else "no model calls")
    return f"{count(len(summary.entries), 'article')}: {'; '.join(parts)}"


def unchecked_line(summary: Summary) -> str:
    """How many of the passed articles had no fact-check, if any."""
    skipped = sum(entry.facts_skipped for entry in summary.entries if entry.outcome == "passed")
    return f"Facts were not checked in {count(skipped, 'passed article')}." if skipped else ""


def entry_line(entry: Entry) -> str:
    """One article's outcome and score, and why it halted."""
    unchanged = " (unchanged)" if entry.state == "unchanged" else ""
    why = f": {reasons_text(entry)}" if entry.outcome == "halted" else ""
    score = score_text(entry.score)
    return f"{entry.article}: {entry.outcome}, {score}{unchanged}{why}{displaced_text(entry)}"


def displaced_text(entry: Entry) -> str:
    """What to add to an article's line if it replaced a person's version."""
    return f"; it replaced a person's changes, saved in {entry.displaced}" * bool(entry.displaced)


def reasons_text(entry: Entry) -> str:
    """Why an article did not pass, without the path that an error's message starts with."""
    messages = [reason.message.removeprefix(f"{entry.path}: ") for reason in entry.reasons]
    messages[:0] = [entry.shortfall] if entry.shortfall else []
    return "; ".join(message.removesuffix(".") for message in messages)


def as_it_stands(store: Store, summary: Summary) -> Summary:
    """The summary, with each draft that halted followed through its reviews."""

    def followed(entry: Entry) -> Entry:
        result = find_run(store, entry.run_id or "").result
        while result.decision and result.decision.next_run:
            result = find_run(store, result.decision.next_run).result
        own = {"usage": entry.usage, "displaced": displaced_by(store.workspace, result)}
        return Entry.of(entry.article, entry.state, result).model_copy(update=own)

    entries = [followed(e) if e.outcome == "halted" else e for e in summary.entries]
    return summary.model_copy(update={"entries": entries})


def summary_page(
    workspace: Workspace,
    summary: Summary,
    engine: Engine,
    reviews: Mapping[str, str],
    passed_over: Sequence[str] = (),
) -> str:
    """A night's articles by outcome. `reviews` holds the link to each halted run's review."""
    parts = [f"## {night_line(summary)}", f"Engine: {engine}. {unchecked_line(summary)}"]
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
    remarks = "\n".join(f"- {escape(line)}" for line in passed_over)
    return "\n\n".join([*parts, *section("Not taken for articles", remarks)]) + "\n"


def _row(entry: Entry, workspace: Workspace, reviews: Mapping[str, str]) -> Sequence[str]:
    name = escape(entry.article)
    if link := reviews.get(entry.run_id or ""):
        name = f"[{name}]({link})"
    cost = "unknown" if entry.usage.cost_usd is None else f"${entry.usage.cost_usd:.2f}"
    if entry.outcome in ("passed", "approved"):
        file = workspace.name_of(Path(entry.output or ""))
        details = f"{entry.decided or entry.outcome}, in {file}"
    elif entry.outcome in ("halted", "error"):
        details = reasons_text(entry)
        if entry.output and any(reason.message.startswith("line ") for reason in entry.reasons):
            details += f" (lines count in {workspace.name_of(Path(entry.output))})"
    else:
        details = entry.decided or entry.outcome
    cost = "unchanged" if entry.state == "unchanged" else cost
    return name, score_text(entry.score), cost, escape(details + displaced_text(entry))
