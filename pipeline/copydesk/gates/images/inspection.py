"""Find an image's file within the workspace, then open and measure it, caching the answer."""

import hashlib
import io
import os
import re
from pathlib import Path
from typing import Literal
from urllib.parse import unquote

from pydantic import BaseModel

from copydesk.article import Draft
from copydesk.article.formats.layout import ImageUse
from copydesk.gates.images.house_art import HouseArt
from copydesk.policy.workspace import Workspace
from copydesk.scoring.gate import Context

_REMOTE = re.compile(r"//|[a-z][a-z0-9+.-]+:", re.IGNORECASE)
_SITE_PREFIX = re.compile(r"\A(?:\{\{\s*site\.(?:base)?url\s*\}\})+/?")
_SITE_FILTER = re.compile(
    r"""\A\{\{\s*["']/?([^"']+)["']\s*\|\s*(?:relative|absolute)_url\s*\}\}"""
)
_BUILT_BY_THE_SITE = re.compile(r"[{}]|\A[@~]|\A\$")
_NOT_READ = frozenset({".svg", ".svgz", ".pdf", ".eps", ".ico", ".heic", ".jxl", ".mp4", ".webm"})
_NOT_READ |= {".emf", ".wmf", ".emz", ".wmz", ".wdp"}  # which Word documents may hold
_LFS_POINTER = b"version https://git-lfs"
_METHOD = 2
"""Raise it when measuring changes, so that saved answers are not used."""


class Inspection(BaseModel):
    """What is known of one image. `rule` names its flaw, if it has one."""

    rule: str | None = None
    cause: str = ""
    animated: bool = False
    match: float | None = None
    differs: list[str] = []
    file: Path | None = None
    """Set only if the file can be opened."""
    profile: Path | None = None
    references: list[Path] = []
    gaps: list[str] = []
    """What was not checked, and why."""

    @property
    def status(self) -> Literal["passed", "failed", "style_unchecked", "unchecked"]:
        """The image's outcome. It is `passed` only if its style was compared too."""
        if self.rule:
            return "failed"
        if self.file is None:
            return "unchecked"
        return "style_unchecked" if self.match is None else "passed"


class NotChecked(Exception):
    """The image may well exist, but cannot be inspected here. The message says why."""


def locate(use: ImageUse, draft: Draft, workspace: Workspace) -> Path:
    """The file that the path names, which may not exist. Raises `NotChecked` if that is unknown."""
    if use.data is not None:  # it is in the article's file, and under the same house art
        return _real(draft.path) / use.path
    if use.path in draft.downloads:
        return draft.downloads[use.path]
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


def inspect(file: Path, art: HouseArt | None, context: Context, data: bytes | None) -> Inspection:
    """Decode the file or its `data`, and compare it with the house art if there is any."""
    if file.suffix.lower() in _NOT_READ:
        raise NotChecked(f"{file.suffix[1:].upper()} files are not read")
    try:
        with file.open("rb") if data is None else io.BytesIO(data) as stream:
            if stream.read(len(_LFS_POINTER)) == _LFS_POINTER:
                raise NotChecked("it is a Git LFS pointer; run `git lfs pull`")
            stream.seek(0)
            digest = hashlib.file_digest(stream, "sha256")
    except OSError as error:
        return Inspection(rule="corrupt-image", cause=f"cannot be read: {error.strerror}")
    limits = context.policy.images
    digest.update(repr((limits.max_megabytes, limits.max_megapixels, art and art.profile)).encode())
    key = f"images/measured-{_METHOD}/{digest.hexdigest()}"
    if saved := context.cache.get(key):
        return Inspection.model_validate_json(saved)
    seen = _measure(file, art, context, data)
    context.cache.put(key, seen.model_dump_json(exclude_defaults=True))
    return seen


def _measure(file: Path, art: HouseArt | None, context: Context, data: bytes | None) -> Inspection:
    from copydesk.evidence.pictures import Unusable, open_picture

    try:
        picture = open_picture(file, context.policy.images, data)
    except Unusable as error:
        return Inspection(rule=error.rule, cause=error.cause)
    seen = Inspection(animated=picture.animated)
    if art:
        from copydesk.gates.images.features import measure
        from copydesk.gates.images.style import compare

        seen.match, off_style, seen.differs = compare(measure(picture.image), art.profile)
        if off_style:
            seen.rule = "off-style"
            seen.cause = f"differs from the house art: {'; '.join(seen.differs)}"
    return seen
