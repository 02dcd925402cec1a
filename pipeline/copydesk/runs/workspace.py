"""Open a workspace, with the checks on its policy that need the rules."""

from pathlib import Path

from copydesk.core.errors import PolicyError
from copydesk.policy.load import line_of
from copydesk.policy.workspace import Workspace
from copydesk.rules.catalogue import all_rules, no_such_rule


def open_workspace(policy_file: Path | None = None, near: Path | None = None) -> Workspace:
    """`Workspace.find`, refusing a policy that turns off a rule which does not exist."""
    workspace = Workspace.find(policy_file, near)
    policy, file = workspace.policy, policy_file or workspace.policy_file
    lists: dict[tuple[str | int, ...], list[str]] = {("tells", "disable"): policy.tells.disable}
    for number, entry in enumerate(policy.overrides):
        lists["overrides", number, "tells", "disable"] = entry.tells.get("disable") or []
    for place, names in lists.items():
        for name in names:
            if file and name not in (known := all_rules(policy.every_rule())):
                where = f"{file}:{line_of(file, place)}: {'.'.join(map(str, place))}"
                raise PolicyError(f"{where}: {no_such_rule(name, known)}")
    return workspace
