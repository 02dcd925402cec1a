"""File formats. `base.Format` says what each must do."""

import re
from collections.abc import Sequence
from pathlib import Path

from copydesk.article.formats.base import Format
from copydesk.article.formats.html import HTML_SUFFIXES, Html
from copydesk.article.formats.markdown import Markdown
from copydesk.core.result import Edit

POST = re.compile(r"wp:\d+")
"""The name of a WordPress post, which is also the path that its drafts carry."""


def format_of(path: Path, original: bytes = b"", edits: Sequence[Edit] = ()) -> Format:
    """The format that a file's name calls for. Word needs the file and its edits too."""
    suffix = path.suffix.lower()
    if suffix == ".docx":
        from copydesk.article.formats.word import Word  # only Word needs an XML parser loaded

        return Word(path, original, edits)
    return Html() if suffix in HTML_SUFFIXES or POST.fullmatch(path.name) else Markdown(suffix)
