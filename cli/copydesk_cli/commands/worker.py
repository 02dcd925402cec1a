"""`copydesk worker`."""

import signal
import time
from contextlib import suppress
from pathlib import Path

from copydesk.api import Copydesk, CopydeskError
from copydesk.core.text import count
from copydesk_cli.console import announce, complain

_POLL_SECONDS = 1.0


def command(*, policy: Path | None = None) -> int:
    """Take a share of each batch, from any machine that has the workspace and its store.

    Args:
        policy: The policy file. By default, the nearest policy.yaml.
    """
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with Copydesk.open(policy) as desk, suppress(KeyboardInterrupt):
        desk.open_nights()  # a store that cannot be reached is better known now than at night
        announce(f"Joined the workspace at {desk.workspace.root}; waiting for a batch")
        last_error = None
        while True:
            try:
                for night in desk.open_nights():
                    if taken := night.help():
                        announce(f"batch {night.id}: took {count(taken, 'article')}")
                last_error = None
            except CopydeskError as error:  # the policy or the store may be mended meanwhile
                if str(error) != last_error:
                    complain(last_error := str(error))
            time.sleep(_POLL_SECONDS)
    return 0
