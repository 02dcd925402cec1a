"""`copydesk learn`."""

from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter

from copydesk.api import editor_name
from copydesk_cli.console import tell
from copydesk_cli.options import DEFAULTS, Flags, Repeated
from copydesk_cli.output import show_printout

command = App(
    name="learn",
    help="Learn the house's voice from articles, style from art, or taste from reviews.",
)


@command.command
def voice(*paths: Path, flags: Flags = DEFAULTS) -> int:
    """Learn the house voice from a publication's own articles, and start using it.

    Args:
        paths: Folders or files of articles that sound right. Ten or more work best.
    """
    return show_printout(flags.open().using(progress=tell).tools.learn_voice(paths), flags.format)


@command.command
def art(
    *paths: Path,
    only: Annotated[Path | None, Parameter(name="--for")] = None,
    flags: Flags = DEFAULTS,
) -> int:
    """Learn the house style from reference art, and start using it.

    Args:
        paths: Folders or files of images in one style. Ten or more work best.
        only: Apply this style only to the images under this folder.
    """
    return show_printout(
        flags.open().using(progress=tell).tools.learn_art(paths, only), flags.format
    )


@command.command
def house(
    *,
    apply: bool = False,
    accept: Repeated = (),
    dismiss: Repeated = (),
    undo: Repeated = (),
    by: str | None = None,
    flags: Flags = DEFAULTS,
) -> int:
    """Propose changes of policy from your editors' decisions. Nothing changes until you accept.

    Args:
        apply: Accept every proposal, and write it to the policy file.
        accept: ID: accept this proposal.
        dismiss: ID: turn this proposal down for good.
        undo: ID: take back something that was learned or dismissed.
        by: The name to record. By default, COPYDESK_EDITOR or your account's.
    """
    chosen = None if apply else accept
    printout = flags.open().tools.learn_house(editor_name(by), chosen, dismiss, undo)
    return show_printout(printout, flags.format)
