"""Turn off a rule that people keep overruling."""

from pathlib import Path

from copydesk.core.errors import BadInput
from copydesk.policy.disabling import disable_rule
from copydesk.policy.workspace import Workspace
from copydesk.rules.catalogue import all_rules, no_such_rule

CONSEQUENCE = "As after any change of policy, the next batch runs every article again."


def turn_off(workspace: Workspace, name: str) -> Path:
    """Add a rule, named with or without its gate, to the policy's `tells.disable`."""
    rule = name.strip().rpartition("/")[2]
    if rule not in (known := all_rules(workspace.policy.every_rule())):
        raise BadInput(no_such_rule(rule, known))
    return disable_rule(workspace, rule)
