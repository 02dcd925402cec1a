"""Work out which file an image path means, without ever leaving the workspace."""

import os
import re
from pathlib import Path
from urllib.parse import unquote

from copydesk.article import Draft
from copydesk.article.formats.layout import ImageUse
from copydesk.policy.workspace import Workspace

_REMOTE = re.compile(r"//|[a-z][a-z0-9+.-]+:", re.IGNORECASE)
_SITE_PREFIX = re.compile(r"\A(?:\{\{\s*site\.(?:base)?url\s*\}\})+/?")
_SITE_FILTER = re.compile(
    r"""\A\{\{\s*["']/?([^"']+)["']\s*\|\s*(?:relative|absolute)_url\s*\}\}"""
)
_BUILT_BY_THE_SITE = re.compile(r"[{}]|\A[@~]|\A\$")


class NotChecked(Exception):
    """The image is there for all anyone knows, but cannot be looked at. The message says why."""


def locate(use: ImageUse, draft: Draft, workspace: Workspace) -> Path:
    """The file that the path names, which may not exist. Raises `NotChecked` if that is unknown."""
    if use.data is not None:  # it is in the article's file, and under the same house art
        return _real(draft.path) / use.path
    if draft.container and not _REMOTE.match(use.path):
        raise NotChecked("the document links to it, and does not hold it")
    path = _SITE_FILTER.sub(r"/\1", _SITE_PREFIX.sub("/", use.path))
    if path.lower().startswith("data:"):
        raise NotChecked("it is embedded in the article")
    if _REMOTE.match(path):
        raise NotChecked("remote images are not fetched")
    if _BUILT_BY_THE_SITE.search(path):
        raise NotChecked("a template builds its path")
    if draft.attachments is not None:
        if isinstance(file := draft.attachment(path), Path):
            return _real(file)
        raise NotChecked("it did not come with the article")
    folder = _real(draft.path.parent)
    candidates = [_real(file) for file in _candidates(path, folder, draft.path.stem, workspace)]
    roots = [workspace.root] if folder.is_relative_to(workspace.root) else [workspace.root, folder]
    allowed = [file for file in candidates if any(map(file.is_relative_to, roots))]
    if found := next(filter(os.path.isfile, allowed), None):
        return found
    if path.startswith("/") and workspace.policy.images.site_root is None:
        raise NotChecked("set images.site_root to say where site paths start")
    if candidates[0] not in allowed:
        raise NotChecked("it is outside the workspace")
    if not use.literal:
        raise NotChecked("a template decides where its path starts")
    return candidates[0]


def _candidates(path: str, folder: Path, stem: str, workspace: Workspace) -> list[Path]:
    as_url = unquote(re.split(r"[?#]", path)[0]).replace("\\", "/")
    names = [name.replace("\0", "") for name in (as_url, path)]
    if not path.startswith("/"):
        # Site generators serve `post.md` as `post/`, so its images may be kept there.
        return [base / name for base in (folder, folder / stem) for name in names]
    site = workspace.root / (workspace.policy.images.site_root or "")
    return [*(site / name.lstrip("/") for name in names), Path(names[0])]


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # unlike `resolve`, never raises on a loop of links
