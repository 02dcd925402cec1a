"""Which files under a folder are articles."""

import os
import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from copydesk.article.draft import Draft

SUFFIXES = (".md", ".markdown", ".mdx", ".qmd", ".txt", ".html", ".htm", ".docx")
_OPENING_WORDS = re.compile(
    r"\s*?^(?:(?:> )?[A-Z][a-z]*\b[^:]|(?:#+ |(?:> )?[*_]{1,2})[A-Z\d]|\[[A-Z][a-z][^\]\n]*\]\()",
    re.MULTILINE,
)
_UNREAD_IMAGE = re.compile(r"\A(?:https?:)?//|\.svg\b", re.IGNORECASE)
_NEVER_ARTICLES = frozenset({"license", "licence", "copying", "robots", "requirements"})


def find_articles(
    paths: Iterable[Path], *, skip: Collection[Path] = (), suffixes: Collection[str] = SUFFIXES
) -> list[Path]:
    """Return the files in `paths` and the articles under its folders, in order and once each.

    Hidden entries and the folders in `skip` are left out, unless they are in `paths` themselves.
    """
    skipped = {folder.resolve() for folder in skip}
    found: dict[Path, Path] = {}
    for path in paths:
        for file in _walk(path, skipped, suffixes) if os.path.isdir(path) else [path]:  # noqa: PTH112
            found.setdefault(Path(os.path.realpath(file)), file)
    return list(found.values())


def has_content(draft: Draft) -> bool:
    """Whether there is prose or a picture to check. A redirect stub or a bare index has neither."""
    start = draft.front_matter.end
    # A shortcut that saves parsing every unchanged article in a nightly batch.
    opens_with_words = _OPENING_WORDS.match(draft.text, start)
    if opens_with_words or draft.prose.word_count:
        return True
    return any(not _UNREAD_IMAGE.search(image.path) for image in draft.layout.images)


def _walk(top: Path, skipped: set[Path], suffixes: Collection[str]) -> Iterator[Path]:
    unreadable: list[OSError] = []
    for folder, folders, files in os.walk(top, onerror=unreadable.append, followlinks=True):
        skipped.add(Path(folder).resolve())  # or a link could lead round in a circle
        folders[:] = sorted(
            name
            for name in folders
            if not name.startswith(".")
            and name != "node_modules"
            and Path(folder, name).resolve() not in skipped
        )
        for path in sorted(Path(folder, name) for name in files):
            boilerplate = path.stem.lower() in _NEVER_ARTICLES and path.suffix == ".txt"
            hidden = path.name.startswith(".")
            if path.suffix.lower() in suffixes and not hidden and not boilerplate:
                yield path
    # Each gets its own error when it is read, and stops no other article.
    yield from (Path(error.filename) for error in unreadable)
