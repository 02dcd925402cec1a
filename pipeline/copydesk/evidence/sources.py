"""What an article lists under `sources:` in its front matter. Nothing here opens a source."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from copydesk.article import Draft
from copydesk.policy.workspace import Workspace

_PLACE_KEYS = ("url", "path", "file", "href", "link")
_FILE_NAME = re.compile(r"[^\0\n]*\.[A-Za-z]\w{0,7}|[^\s\0]+")


def listed(draft: Draft) -> list[str]:
    """Every entry, once. An entry may also be a mapping with a `url` or a `path`."""
    data = draft.front_matter.data
    entries = (entry.strip() for entry in _entries(data.get("sources", data.get("Sources"))))
    return [entry for entry in dict.fromkeys(entries) if entry not in ("", "~", "null")]


def listed_files(draft: Draft) -> list[Path]:
    """The files among them, as absolute paths, whether or not they exist. Never the article."""
    paths = (path_of(entry, draft) for entry in listed(draft) if is_file_name(entry))
    return [path for path in paths if path != draft.path.resolve()]


def path_of(entry: str, draft: Draft) -> Path:
    """Where an entry leads from the article's folder, with symbolic links followed."""
    return Path(os.path.realpath(draft.path.parent / entry.replace("\\", "/")))


def is_url(entry: str) -> bool:
    """Whether this is the address of a web page."""
    return entry.lower().startswith(("http://", "https://"))


def is_file_name(entry: str) -> bool:
    """Whether this names a file, and not a page or something like "Interview, 3 May"."""
    return not is_url(entry) and _FILE_NAME.fullmatch(entry) is not None


def _entries(value: Any, depth: int = 0) -> Iterator[str]:
    if isinstance(value, dict):
        places = [value[key] for key in _PLACE_KEYS if key in value]
        value = places[:1] or list(value.values())
    if not isinstance(value, list):
        yield "" if value is None else str(value)
    elif depth < 3:  # YAML aliases can nest without end
        for item in value:
            yield from _entries(item, depth + 1)


def usable_files(draft: Draft, workspace: Workspace) -> list[Path]:
    """The listed files that lie in the workspace, and so may be read."""
    return [path for path in listed_files(draft) if path.is_relative_to(workspace.root.resolve())]
