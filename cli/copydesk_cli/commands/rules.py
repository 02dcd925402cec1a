"""`copydesk rules`."""

from pathlib import Path

from copydesk.api import Copydesk
from copydesk.tools.rules import describe_rules
from copydesk_cli.options import Format
from copydesk_cli.output import show_printout


def command(
    *ids: str, test: bool = False, format: Format = "text", policy: Path | None = None
) -> int:
    """List the rules, explain some of them, or test your own.

    Args:
        ids: Rules to explain or test.
        test: Run the examples of the named rules, or else of the policy's own.
        policy: The policy file. By default, the nearest policy.yaml.
    """
    return show_printout(
        describe_rules(Copydesk.open(policy).workspace.policy, ids, test=test), format
    )
