"""File formats. `base.Format` says what each must do."""

from collections.abc import Sequence
from pathlib import Path

from copydesk.article.formats.base import Format
from copydesk.article.formats.html import HTML_SUFFIXES, Html
from copydesk.article.formats.markdown import Markdown
from copydesk.core.result import Edit


def format_of(path: Path, original: bytes = b"", edits: Sequence[Edit] = ()) -> Format:
    """The format that a file's name calls for. A `Container` needs the file and its edits too."""
    suffix = path.suffix.lower()
    if suffix == ".docx":
        from copydesk.article.formats.word import Word  # only Word needs an XML parser loaded

        return Word(path, original, edits)
    return Html() if suffix in HTML_SUFFIXES else Markdown(suffix)
