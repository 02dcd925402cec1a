"""How long to wait before a failed call is tried again."""

import random

from copydesk.providers.failures import Busy, Transient

ATTEMPTS = 4
FIRST_WAIT = 0.5
ATTEMPTS_WHEN_BUSY = 6
FIRST_WAIT_WHEN_BUSY = 2.0
"""With those attempts, it outlasts a minute of overload or one window of a rate limit."""
LONGEST_WAIT = 300.0
"""For all of one call's waits together."""


def next_wait(failure: Transient, waits: list[float]) -> float | None:
    """Seconds to wait after the `waits` already made, or None when it is time to give up.

    It is never less than the provider asked for, as an earlier try would only be refused.
    """
    busy = isinstance(failure, Busy)
    if len(waits) + 1 >= (ATTEMPTS_WHEN_BUSY if busy else ATTEMPTS):
        return None
    first = FIRST_WAIT_WHEN_BUSY if busy and failure.retry_after is None else FIRST_WAIT
    # Jitter keeps a panel's runs from all coming back at the same instant.
    backoff = first * 2.0 ** len(waits) * random.uniform(1, 1.25)
    wait = max(backoff, failure.retry_after or 0)
    return wait if sum(waits) + wait <= LONGEST_WAIT else None


def given_up(failure: Transient, waits: list[float]) -> Transient:
    """The failure to report once the tries are over."""
    tries = f"tried {len(waits) + 1} times" if waits else "tried once"
    if (failure.retry_after or 0) + sum(waits) > LONGEST_WAIT:
        tries += f", and it asks for a wait of {failure.retry_after:,.0f} seconds"
    return type(failure)(f"{failure}; {tries}")
