"""The night's notice, sent through the Prefect notification block that the policy names."""

from prefect.blocks.abstract import NotificationBlock
from prefect.blocks.core import Block

from copydesk.core.errors import PolicyError
from copydesk.policy.workspace import Workspace


def notification_block(workspace: Workspace) -> NotificationBlock | None:
    """The block under `nightly.notify`, if one is named."""
    name = workspace.policy.nightly.notify
    if name is None:
        return None
    try:
        block = Block.load(name)
    except (ValueError, KeyError):
        raise PolicyError(f"nightly.notify: Prefect has no block called {name}") from None
    if not isinstance(block, NotificationBlock):
        raise PolicyError(f"nightly.notify: {name} is not a notification block")
    return block


def notify(workspace: Workspace, body: str) -> None:
    """Send the notice, if the policy asks for one."""
    if block := notification_block(workspace):
        subject = f"copydesk: {workspace.root.name}"
        with block.raise_on_failure():
            block.notify(body, subject=subject)  # type: ignore[unused-coroutine]  # sync here
