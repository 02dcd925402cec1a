"""What an article lists under `sources:` in its front matter. Nothing here opens a source."""

import os
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from copydesk.article import Draft
from copydesk.policy.workspace import Workspace

_PLACE_KEYS = ("url", "path", "file", "href", "link", "src", "uri", "source")
_ABOUT_KEYS = ("title", "name", "author", "publisher", "date", "accessed", "note", "type")
_NOTHING = re.compile(r"|~|-|null|nil|none|n/a|false|no|true|tb[acd]|todo", re.IGNORECASE)
# Site generators use `sources` too, for the files that a page plays or shows.
_PLAYED = ("video/", "audio/", "image/")
_MEDIA = re.compile(
    r"\.(?:mp[34]|m4[av]|web[mp]|og[gv]|mov|wav|flac|m3u8|avif|png|jpe?g|gif|svg)(?:[?#].*)?\Z",
    re.I,
)
_FILE_NAME = re.compile(r"[^\0\n]*\.[A-Za-z]\w{0,7}|[^\s\0]+")
_CITATION = re.compile(
    r"(?:doi|isbn|arxiv|pmid|urn|mailto):|10\.\d{4,}/|www\.|@|\w+://"
    r"|[\w.-]+\.(?:com|net|gov|edu|io|uk)(?:/|\Z)",
    re.IGNORECASE,
)


def listed(draft: Draft) -> list[str]:
    """Return every entry, once. An entry may also be a mapping with a `url` or a `path`."""
    lists = [value for key, value in draft.front_matter.data.items() if key.lower() == "sources"]
    entries = (entry.strip() for value in lists for entry in _entries(value))
    return [entry for entry in dict.fromkeys(entries) if not _NOTHING.fullmatch(entry)]


def listed_files(draft: Draft) -> list[Path]:
    """Return the absolute path of each listed file, even a missing one, but never the article."""
    if draft.attachments is not None:
        return [file for file in map(draft.attachment, listed(draft)) if isinstance(file, Path)]
    paths = (path_of(entry, draft) for entry in listed(draft) if is_file_name(entry))
    return [path for path in paths if path != draft.path.resolve()]


def path_of(entry: str, draft: Draft) -> Path:
    """Return where an entry leads from the article's folder, with symbolic links followed."""
    return Path(os.path.realpath(draft.path.parent / entry.replace("\\", "/")))


def is_url(entry: str) -> bool:
    """Whether this is the address of a web page."""
    return entry.lower().startswith(("http://", "https://"))


def is_file_name(entry: str) -> bool:
    """Whether this names a file to read, and not a page, a recording or "Interview, 3 May"."""
    is_other = is_url(entry) or _MEDIA.search(entry) or _CITATION.match(entry)
    return not is_other and _FILE_NAME.fullmatch(entry) is not None


def is_a_reference(entry: str, draft: Draft) -> bool:
    """Whether an entry names no file. "Reuters" is a file only if one has that name."""
    if not is_file_name(entry):
        return True
    if not re.fullmatch(r"[\w-]+", entry):
        return False
    named = chain(draft.path.parent.glob(entry), draft.path.parent.glob(f"{entry}.*"))
    return draft.attachments is not None or not any(named)


def _entries(value: Any, depth: int = 0) -> Iterator[str]:
    if isinstance(value, dict):
        value = _places({str(key).lower(): item for key, item in value.items()})
    if not isinstance(value, list):
        yield "" if value is None else str(value)
    elif depth < 3:  # YAML aliases can nest without end
        for item in value:
            yield from _entries(item, depth + 1)


def _places(entry: dict[str, Any]) -> list[Any]:
    """Return the `url` or `path` of an entry that is a mapping, or else each of its values."""
    is_played = str(entry.get("type", "")).startswith(_PLAYED)
    if is_played or _MEDIA.search(str(entry.get("src"))) or "srcset" in entry:
        return []
    if places := [entry[key] for key in _PLACE_KEYS if entry.get(key)]:
        return places[:1]
    about = [str(entry[key]) for key in _ABOUT_KEYS if isinstance(entry.get(key), str)]
    rest = [value for key, value in entry.items() if key not in _ABOUT_KEYS]
    return [", ".join(about), *rest]


def usable_files(draft: Draft, workspace: Workspace) -> list[Path]:
    """Return the listed files that lie in the workspace, and so may be read."""
    return [path for path in listed_files(draft) if path.is_relative_to(workspace.root.resolve())]
