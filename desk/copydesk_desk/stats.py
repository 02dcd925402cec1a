"""The Stats tab."""

from datetime import date

from starlette.responses import Response

from copydesk.reports import html
from copydesk_desk.web import Visit, attachment, link, redirect, route

_DEFAULT, _EVER = "30d", "all"
_RANGES = {"7d": "7 days", _DEFAULT: "30 days", "90d": "90 days", "1y": "A year", _EVER: "All time"}


def _page(visit: Visit) -> Response:
    query, api = _query(visit), visit.api.reloaded()  # this page may just have changed the policy
    stats, policy = api.tools.stats(*_scope(visit)), api.workspace.policy
    bar, periods = min(policy.tells.bar, policy.judge.bar), stats.over_time
    label = "{0:%b %Y}" if stats.period == "month" else "{0.day} {0:%b}"
    stacked, shares = html.charts.stacked, html.charts.shares
    plots = periods and {
        "outcomes": stacked([{str(o): n for o, n in p.outcomes.items()} for p in periods]),
        "scores": shares([{"first": p.first_score, "kept": p.score} for p in periods], bar),
        "spend": stacked([{"spend": p.known_cost_usd} for p in periods], least_step=0.01),
        "asked": stacked([{"halted": week.per_article or 0} for week in stats.weeks] or [{}]),
    }
    return visit.page(
        "stats",
        tab="stats",
        stats=stats,
        query=query,
        since=query["since"] or _DEFAULT,
        ranges=_RANGES,
        address=lambda path="/stats", **changes: link(path, **query | changes),
        names=[label.format(date.fromisoformat(group.name)) for group in periods],
        weeks=["{0.day} {0:%b}".format(date.fromisoformat(week.name)) for week in stats.weeks],
        plots=plots,
        bar=bar,
        slices=html.charts.slices,
        turned_off=next((r for r in stats.rules if r.rule == visit.field("off")), None),
    )


def _csv(visit: Visit) -> Response:
    """The same figures as CSV, with the byte order mark by which a spreadsheet knows UTF-8."""
    sheet = visit.api.tools.stats(*_scope(visit)).csv()
    return attachment("copydesk-stats.csv", sheet.encode("utf-8-sig"))


def _turn_off(visit: Visit) -> Response:
    visit.api.tools.house.turn_off(rule := visit.field("rule"))
    return redirect(f"{link('/stats', **_query(visit), off=rule)}#rules")


def _query(visit: Visit) -> dict[str, str]:
    return {name: visit.field(name) for name in ("since", "author", "folder")}


def _scope(visit: Visit) -> tuple[str | None, str, str]:
    since, author, folder = _query(visit).values()
    return None if since == _EVER else since or _DEFAULT, author, folder


ROUTES = [
    route("/stats", _page),
    route("/stats.csv", _csv),
    route("/stats/turn-off", _turn_off, "POST"),
]
