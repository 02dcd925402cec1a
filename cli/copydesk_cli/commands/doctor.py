"""`copydesk doctor`."""

from collections.abc import Collection
from importlib.metadata import version
from pathlib import Path

from copydesk.core.errors import PolicyError
from copydesk.core.result import GateName
from copydesk.core.text import count, one_line
from copydesk.policy.workspace import Workspace
from copydesk.providers.budget import dollars
from copydesk.reports.terminal import Line
from copydesk.tools.applying import what_applies
from copydesk.tools.doctor import Diagnosis, examine
from copydesk_cli.console import say_json, tell
from copydesk_cli.options import DEFAULTS, Format, Shared
from copydesk_cli.output import show_lines
from copydesk_flows.discovery import answers, find_server, without_password

_STYLES = {"ok": "green", "warning": "yellow", "failed": "red", "skipped": "dim"}


def command(
    path: Path | None = None,
    /,
    *,
    live: bool = False,
    format: Format = "text",
    shared: Shared = DEFAULTS,
) -> int:
    """Check the policy, keys, models, search, store and Prefect. Only --live spends anything.

    Args:
        path: An article. Show the policy that applies to it, and check that.
        live: Also make one real request for each role and for search, for a few cents.
    """
    try:
        workspace = shared.workspace(near=path)
    except PolicyError as error:
        if format == "json":
            _show([Diagnosis(topic="policy", status="failed", detail=str(error))], format)
        raise
    applying = list(what_applies(path, workspace)) if path else []
    workspace = workspace.for_article(path) if path else workspace
    checks = [*applying, *examine(workspace, shared.gate_names()), _prefect(workspace)]
    if live:
        checks += _live(workspace, shared.gate_names(), checks)
    _show(checks, format)
    return int(any(check.status == "failed" for check in checks))


def _live(
    workspace: Workspace, gates: Collection[GateName], checks: list[Diagnosis]
) -> list[Diagnosis]:
    from copydesk.tools.doctor.live import likely_cost, plan_trials, run_trials

    if workspace.policy.engine == "rules":
        detail = "`rules` asks no model; add --engine models"
        return [Diagnosis(topic="live", status="skipped", detail=detail)]
    if any(check.status == "failed" for check in checks):
        detail = "nothing was spent; first mend what failed above"
        return [Diagnosis(topic="live", status="skipped", detail=detail)]
    trials = plan_trials(workspace, gates)
    cost = likely_cost(workspace, trials)
    price = (
        "at a cost that is not known" if cost is None else f"which will cost about {dollars(cost)}"
    )
    tell(f"Making {count(len(trials), 'real request')}, {price}.")
    return list(run_trials(workspace, trials))


def _prefect(workspace: Workspace) -> Diagnosis:
    installed = f"Prefect {version('prefect')}"
    url = find_server(workspace)
    if url is None:
        detail = f"{installed} has no server, so `run` works without one; `serve` starts one"
        return Diagnosis(topic="prefect", status="skipped", detail=detail)
    server = f"{installed}: the server at {without_password(url)}"
    if answers(url):
        return Diagnosis(topic="prefect", status="ok", detail=f"{server} answers")
    return Diagnosis(topic="prefect", status="failed", detail=f"{server} does not answer")


def _show(checks: list[Diagnosis], format: Format) -> None:
    if format == "json":
        say_json({"schema": 1, "checks": [check.model_dump() for check in checks]})
        return
    show_lines(
        Line(one_line(f"{check.status:<8} {check.topic:<8} {check.detail}"), _STYLES[check.status])
        for check in checks
    )
