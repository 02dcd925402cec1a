"""The name that goes on a decision."""

import getpass
import os

from copydesk.core.text import one_line

EDITOR_VARIABLE = "COPYDESK_EDITOR"
LONGEST_NAME = 80


def editor_name(given: str | None = None) -> str:
    """The name that a person gave, or else the one in the environment, or their account's."""
    try:
        return signed(given) or signed(os.environ.get(EDITOR_VARIABLE)) or getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return "an editor"


def signed(name: str | None) -> str | None:
    """A name as it was typed, made fit to print. None if it is blank."""
    return one_line(name or "").strip()[:LONGEST_NAME] or None
