"""The commands that start, explain and check a workspace: `init`, `rules` and `doctor`."""

from importlib.metadata import version
from pathlib import Path

from copydesk.api import Copydesk, Preset, Workspace, start_workspace
from copydesk.core.errors import PolicyError
from copydesk.tools.printout import Diagnosis, Printout, Section, diagnoses
from copydesk_cli.console import say, tell
from copydesk_cli.options import DEFAULTS, Format, Shared
from copydesk_cli.output import show_printout
from copydesk_flows.settings import answers, find_server, without_password


def init(folder: Path = Path(), /, *, preset: Preset | None = None) -> int:
    """Start a workspace: a commented policy.yaml and sample articles. No file is overwritten.

    Args:
        folder: Where to start it.
        preset: Turn on a set of house checks.
    """
    for line in start_workspace(folder, preset):
        say(line)
    return 0


def rules(
    *ids: str,
    test: bool = False,
    brief: bool = False,
    format: Format = "text",
    policy: Path | None = None,
) -> int:
    """List the rules, explain some of them, or test your own.

    Args:
        ids: Rules to explain or test.
        test: Run the examples of the named rules, or else of the policy's own.
        brief: Print a short brief for writers: the voice, terms, sections and common flaws.
        policy: The policy file. By default, the nearest policy.yaml.
    """
    tools = Copydesk.open(policy).tools
    if brief:
        text = tools.brief()
        return show_printout(Printout({"brief": text}, [Section(lines=text.splitlines())]), format)
    return show_printout(tools.rules(ids, test=test), format)


def doctor(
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
        desk = shared.open(near=path).using(progress=tell)
    except PolicyError as error:
        if format == "json":
            failure = Diagnosis(topic="policy", status="failed", detail=str(error))
            show_printout(diagnoses([failure]), format)
        raise
    return show_printout(
        desk.tools.doctor(path, live=live, also=[_prefect(desk.workspace)]), format
    )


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
