"""The month in figures."""

from dataclasses import replace
from datetime import date

from starlette.responses import Response

from copydesk.core.errors import BadInput
from copydesk.policy.workspace import Workspace
from copydesk.reports.html import charts
from copydesk.tools.stats import CONSEQUENCE, Scope, Stats, gather, output, start_of, turn_off
from copydesk_desk.visit import Visit, download, go_to, link, route

_USUAL, _EVER = "30d", "all"
_RANGES = {"7d": "7 days", _USUAL: "30 days", "90d": "90 days", "1y": "A year", _EVER: "All time"}


def month(visit: Visit) -> Response:
    """The charts, each with its table."""
    workspace, query = visit.background.today().workspace, _query(visit)
    stats = _gather(visit, workspace)
    bar = min(workspace.policy.tells.bar, workspace.policy.judge.bar)
    label = "{0:%b %Y}" if stats.period == "month" else "{0.day} {0:%b}"
    return visit.page(
        "stats",
        tab="stats",
        stats=stats,
        query=query,
        since=query["since"] or _USUAL,
        ranges=_RANGES,
        address=lambda path="/stats", **changes: link(path, **query | changes),
        names=[label.format(date.fromisoformat(group.name)) for group in stats.over_time],
        plots=_plots(stats, bar) if stats.runs else None,
        bar=bar,
        slices=charts.slices,
        wording=output,
        consequence=CONSEQUENCE,
        turned_off=next((r for r in stats.rules if r.rule == visit.asked("off")), None),
    )


def sheet(visit: Visit) -> Response:
    """The same figures as CSV, with the mark by which a spreadsheet knows UTF-8."""
    stats = _gather(visit, visit.background.today().workspace)
    return download("copydesk-stats.csv", output.as_csv(stats).encode("utf-8-sig"))


def turn_rule_off(visit: Visit) -> Response:
    """Add a rule to the policy's `tells.disable`."""
    turn_off(visit.background.today().workspace, rule := visit.asked("rule"))
    return go_to(f"{link('/stats', **_query(visit), off=rule)}#rules")


def _query(visit: Visit) -> dict[str, str]:
    return {name: visit.asked(name) for name in ("since", "author", "folder")}


def _gather(visit: Visit, workspace: Workspace) -> Stats:
    query = _query(visit)
    scope = Scope(author=query["author"] or None, folder=query["folder"] or None)
    if (since := query["since"] or _USUAL) != _EVER:
        try:
            scope = replace(scope, since=start_of(since))
        except BadInput as error:
            raise BadInput(str(error).removeprefix("--")) from None
    return gather(workspace, scope)


def _plots(stats: Stats, bar: float) -> dict[str, charts.Plot]:
    periods = stats.over_time
    outcomes: list[charts.Values] = [{str(o): n for o, n in p.outcomes.items()} for p in periods]
    return {
        "outcomes": charts.stacked(outcomes, least_step=1),
        "scores": charts.shares([{"first": p.first_score, "kept": p.score} for p in periods], bar),
        "spend": charts.stacked([{"spend": p.known_cost_usd} for p in periods], least_step=0.01),
    }


ROUTES = [
    route("/stats", month),
    route("/stats.csv", sheet),
    route("/stats/turn-off", turn_rule_off, "POST"),
]
