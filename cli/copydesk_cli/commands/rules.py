"""`copydesk rules`."""

from pathlib import Path

from copydesk.api import Copydesk
from copydesk.tools.printout import Printout, Section
from copydesk_cli.options import Format
from copydesk_cli.output import show_printout


def command(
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
