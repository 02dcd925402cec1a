"""The commands that start, explain and check a workspace: `init`, `rules` and `doctor`."""

from importlib.metadata import version
from pathlib import Path
from typing import Literal

from copydesk.api import Copydesk, Preset, Workspace, start_workspace
from copydesk.core.errors import PolicyError
from copydesk.tools.printout import Printout, Section
from copydesk_cli.console import say, tell
from copydesk_cli.options import DEFAULTS, Flags, Format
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


def doctor(path: Path | None = None, /, *, live: bool = False, flags: Flags = DEFAULTS) -> int:
    """Check the policy, keys, models, search, store and Prefect. Only --live spends anything.

    Args:
        path: An article. Show the policy that applies to it, and check that.
        live: Also make one real request for each role and for search, for a few cents.
    """
    try:
        desk = flags.open(path).using(progress=tell)
    except PolicyError as error:
        failure = {"topic": "policy", "status": "failed", "detail": str(error)}
        show_printout(Printout({"checks": [failure]}, []), flags.format)
        raise
    checks = desk.tools.doctor(path, live=live, prefect=_prefect(desk.workspace))
    return show_printout(checks, flags.format)


def _prefect(workspace: Workspace) -> tuple[Literal["ok", "failed", "skipped"], str]:
    installed = f"Prefect {version('prefect')}"
    if (url := find_server(workspace)) is None:
        detail = f"{installed} has no server, so `run` works without one; `serve` starts one"
        return "skipped", detail
    server = f"{installed}: the server at {without_password(url)}"
    return ("ok", f"{server} answers") if answers(url) else ("failed", f"{server} does not answer")
