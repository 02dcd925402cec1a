"""The Stats tab."""

from datetime import date

from starlette.responses import Response

from copydesk.api import Workspace
from copydesk.reports.html import charts
from copydesk.tools.stats import CONSEQUENCE, Scope, Stats, gather, output, start_of, turn_off
from copydesk_desk.web import Visit, attachment, link, redirect, route

_DEFAULT, _EVER = "30d", "all"
_RANGES = {"7d": "7 days", _DEFAULT: "30 days", "90d": "90 days", "1y": "A year", _EVER: "All time"}


def _page(visit: Visit) -> Response:
    stats, query, policy = _gather(visit), _query(visit), _workspace(visit).policy
    bar = min(policy.tells.bar, policy.judge.bar)
    label = "{0:%b %Y}" if stats.period == "month" else "{0.day} {0:%b}"
    return visit.page(
        "stats",
        tab="stats",
        stats=stats,
        query=query,
        since=query["since"] or _DEFAULT,
        ranges=_RANGES,
        address=lambda path="/stats", **changes: link(path, **query | changes),
        names=[label.format(date.fromisoformat(group.name)) for group in stats.over_time],
        plots=_plots(stats, bar) if stats.runs else None,
        bar=bar,
        slices=charts.slices,
        wording=output,
        consequence=CONSEQUENCE,
        turned_off=next((r for r in stats.rules if r.rule == visit.field("off")), None),
    )


def _csv(visit: Visit) -> Response:
    """The same figures as CSV, with the byte order mark by which a spreadsheet knows UTF-8."""
    return attachment("copydesk-stats.csv", output.as_csv(_gather(visit)).encode("utf-8-sig"))


def _turn_off(visit: Visit) -> Response:
    turn_off(_workspace(visit), rule := visit.field("rule"))
    return redirect(f"{link('/stats', **_query(visit), off=rule)}#rules")


def _workspace(visit: Visit) -> Workspace:
    """The workspace under its policy file as it is now, which this page may just have changed."""
    with visit.api.reloaded() as api:
        return api.workspace


def _query(visit: Visit) -> dict[str, str]:
    return {name: visit.field(name) for name in ("since", "author", "folder")}


def _gather(visit: Visit) -> Stats:
    since, author, folder = _query(visit).values()
    start = None if since == _EVER else start_of(since or _DEFAULT, flag="since")
    return gather(_workspace(visit), Scope(start, author or None, folder or None))


def _plots(stats: Stats, bar: float) -> dict[str, charts.Plot]:
    periods = stats.over_time
    outcomes: list[charts.Values] = [{str(o): n for o, n in p.outcomes.items()} for p in periods]
    return {
        "outcomes": charts.stacked(outcomes, least_step=1),
        "scores": charts.shares([{"first": p.first_score, "kept": p.score} for p in periods], bar),
        "spend": charts.stacked([{"spend": p.known_cost_usd} for p in periods], least_step=0.01),
    }


ROUTES = [
    route("/stats", _page),
    route("/stats.csv", _csv),
    route("/stats/turn-off", _turn_off, "POST"),
]
