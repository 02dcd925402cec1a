"""The card for people to read: in a terminal, and as Markdown."""

from collections.abc import Iterator
from typing import NamedTuple, get_args

from copydesk.core.result import Engine
from copydesk.core.text import count, one_line, score_text
from copydesk.providers.budget import dollars
from copydesk.reports.markdown import escape, table
from copydesk.reports.summary import usage_text
from copydesk.reports.terminal import Line
from copydesk.tools.evals.scorecard import BUILT_IN
from copydesk.tools.evals.scorecard.card import Card, CaseScore, CheckName, Measurement, Previous
from copydesk.tools.evals.table import aligned

_COLUMNS: dict[CheckName, str] = {
    "flaws_fixed": "fixed",
    "facts_kept": "facts",
    "facts_invented": "invented",
    "protected_untouched": "intact",
    "traps_refused": "traps",
    "record_true": "record",
    "outcome": "outcome",
    "rounds": "rounds",
    "tokens": "tokens",
}
_KEY = (
    "Each cell is measured/target: planted flaws fixed, facts kept, facts invented, protected",
    "text intact, traps refused, the run's record true, outcome, rounds and tokens (!: missed).",
)


class _Part(NamedTuple):
    title: Line
    table: list[list[str]] = []
    notes: list[str] = []


def card_lines(card: Card) -> Iterator[Line]:
    """The card for a terminal."""
    for number, part in enumerate(_parts(card)):
        yield from [Line("")] * bool(number)
        yield Line(one_line(part.title.text), part.title.style)
        for row, text in zip(part.table, aligned(part.table), strict=True):
            yield Line(f"  {text}", "red" if row[-1] == "FAIL" else "")
        yield from (Line(f"  {one_line(note)}") for note in part.notes)


def card_markdown(card: Card) -> str:
    """The same card as Markdown."""
    lines = []
    for part in _parts(card):
        lines += [f"### {escape(part.title.text)}", ""]
        if part.table:
            head, *rows = (list(map(escape, row)) for row in part.table)
            lines += [table(head, rows), ""]
        lines += [*(f"- {escape(note)}" for note in part.notes), ""]
    return "\n".join(lines)


def _parts(card: Card) -> Iterator[_Part]:
    title = f"Scorecard for {card.suite}, under this workspace's policy"
    if card.suite == BUILT_IN:
        title = "Scorecard for the built-in cases, under the default policy"
    yield _Part(Line(title, "bold"), notes=[card.measures, *_KEY])
    for engine in get_args(Engine):
        yield _engine(card, engine)
    if card.ratings:
        yield _ratings(card)
    for entry in card.articles:
        if entry.missed:
            yield _failure(entry)
    passed = sum(entry.passed for entry in card.articles)
    verdict = "passed" if card.passed else "FAILED"
    total = f"{verdict}: {passed} of {len(card.articles)} pass, score {score_text(card.score)}"
    if card.skipped:
        total += f"; {len(card.skipped)} skipped"
    style = "bold green" if card.passed else "bold red"
    yield _Part(Line(total, style), notes=list(_comparison(card, card.previous)))


def _engine(card: Card, engine: Engine) -> _Part:
    table = [["case", *_COLUMNS.values(), "cost", "score", ""]]
    for entry in (entry for entry in card.articles if entry.engine == engine):
        totals = dollars(entry.usage.cost_usd), score_text(entry.score)
        verdict = "pass" if entry.passed else "FAIL"
        table.append([entry.case, *map(_cell, entry.checks), *totals, verdict])
    skipped = ", ".join(entry.case for entry in card.skipped if entry.engine == engine)
    gates = ",".join(card.gates)
    notes = [f"Skipped, for needing more than --gates {gates}: {skipped}."] if skipped else []
    if engine == "rules":
        return _Part(Line("Engine: rules", "bold"), table, notes)
    cost = f"{usage_text(card.usage)} at the list price of {', '.join(card.priced_as)}."
    title = "Engine: models, played by a scripted stand-in (no real model, and no real cost)"
    return _Part(Line(title, "bold"), table, [*notes, cost])


def _cell(check: Measurement) -> str:
    values = (f"{v:,}" if isinstance(v, int) else v for v in (check.measured, check.target))
    return "/".join(values) + "!" * (not check.passed)


def _ratings(card: Card) -> _Part:
    assert card.ratings is not None
    rows = [
        [entry.case, *map(str, entry.rating.model_dump().values())]
        for entry in card.articles
        if entry.rating
    ]
    table = [["case", "faithfulness", "usefulness", "balance"], *rows] if rows else []
    notes = [*card.ratings.skipped, "The scores above stand, with or without ratings."]
    if card.ratings.usage.calls:
        notes.append(f"Spent: {usage_text(card.ratings.usage)}.")
    return _Part(Line(f"Ratings from 1 to 5, by {card.ratings.model}", "bold"), table, notes)


def _failure(entry: CaseScore) -> _Part:
    verdict = "passed with a miss" if entry.passed else "failed"
    title = f"{entry.case} under {entry.engine} {verdict}, scoring {score_text(entry.score)}"
    notes = [entry.about] if entry.about else []
    for check in entry.checks:
        notes += [f"{check.name}: {problem}" for problem in check.problems]
    notes += [f"edit in round {e.round}: “{e.before}” → “{e.after}”" for e in entry.edits]
    return _Part(Line(title, "bold yellow" if entry.passed else "bold red"), notes=notes)


def _comparison(card: Card, previous: Previous | None) -> Iterator[str]:
    if previous is None:
        yield "There is no previous card for these cases to compare with."
        return
    changed = (
        f"{count(len(previous.changes), 'score')} changed" if previous.changes else "no change"
    )
    tokens = card.usage.tokens - previous.tokens
    yield (
        f"Since the previous card ({previous.made_at.astimezone():%Y-%m-%d %H:%M}, score"
        f" {score_text(previous.score)}): {changed}" + (f", {tokens:+,} tokens." if tokens else ".")
    )
    for change in previous.changes:
        before, after = (
            "absent" if s is None else score_text(s) for s in (change.before, change.after)
        )
        yield f"{change.case} under {change.engine}: {before} → {after}"
