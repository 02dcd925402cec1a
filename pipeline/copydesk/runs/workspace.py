"""Open a workspace, with the checks on its policy that need the rules."""

from pathlib import Path

from copydesk.core.errors import PolicyError
from copydesk.policy.load import line_of
from copydesk.policy.workspace import Workspace
from copydesk.rules.catalogue import all_rules, no_such_rule


def open_workspace(policy_file: Path | None = None, near: Path | None = None) -> Workspace:
    """`Workspace.find`, refusing a policy that turns off a rule which does not exist."""
    workspace = Workspace.find(policy_file, near)
    tells, file = workspace.policy.tells, policy_file or workspace.policy_file
    for name in tells.disable:
        if file and name not in (known := all_rules(tells.rules)):
            line = line_of(file, ("tells", "disable"))
            raise PolicyError(f"{file}:{line}: tells.disable: {no_such_rule(name, known)}")
    return workspace
