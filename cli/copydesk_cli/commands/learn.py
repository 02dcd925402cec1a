"""`copydesk learn`."""

from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter

from copydesk_cli.console import tell
from copydesk_cli.options import DEFAULTS, Format, Shared
from copydesk_cli.output import show_printout

command = App(help="Learn the house voice from articles, or the house style from art.")


@command.command
def voice(*paths: Path, shared: Shared = DEFAULTS, format: Format = "text") -> int:
    """Learn the house voice from a publication's own articles, and start using it.

    Args:
        paths: Folders or files of articles that sound right. Ten or more work best.
    """
    return show_printout(shared.open().using(progress=tell).tools.learn_voice(paths), format)


@command.command
def art(
    *paths: Path,
    only: Annotated[Path | None, Parameter(name="--for")] = None,
    shared: Shared = DEFAULTS,
    format: Format = "text",
) -> int:
    """Learn the house style from reference art, and start using it.

    Args:
        paths: Folders or files of images in one style. Ten or more work best.
        only: Apply this style only to the images under this folder.
    """
    return show_printout(shared.open().using(progress=tell).tools.learn_art(paths, only), format)
