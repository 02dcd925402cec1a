"""File formats. `base.Format` says what each must do."""

from pathlib import Path

from copydesk.article.formats.base import Format
from copydesk.article.formats.html import HTML_SUFFIXES, Html
from copydesk.article.formats.markdown import Markdown


def format_of(path: Path) -> Format:
    """The format that a file's name calls for."""
    suffix = path.suffix.lower()
    return Html() if suffix in HTML_SUFFIXES else Markdown(suffix)
