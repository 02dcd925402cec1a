"""Take one image as far as it can go: found, opened, measured, shown to a vision model."""

import os
from dataclasses import dataclass, field
from fnmatch import fnmatch
from pathlib import Path
from typing import Literal

from copydesk.article import Draft
from copydesk.article.formats.layout import ImageUse
from copydesk.gates.images.house_art import HouseArt, house_art_for
from copydesk.gates.images.inspection import Inspection, inspect
from copydesk.gates.images.locate import NotChecked, locate
from copydesk.scoring.gate import Context


@dataclass
class Review:
    """What is known of one image."""

    path: str
    file: Path | None = None
    """Set only if the file can be opened."""
    inspection: Inspection = field(default_factory=Inspection)
    art: HouseArt | None = None
    gaps: list[str] = field(default_factory=list)
    """What was not checked, and why."""

    @property
    def status(self) -> Literal["passed", "failed", "style_unchecked", "unchecked"]:
        """`passed` is kept for an image whose style was compared."""
        if self.inspection.rule:
            return "failed"
        if self.file is None:
            return "unchecked"
        return "style_unchecked" if self.inspection.match is None else "passed"


def review(use: ImageUse, draft: Draft, context: Context) -> Review:
    """Review the image that one mention names."""
    try:
        return _review(use, locate(use, draft, context.workspace), context)
    except NotChecked as reason:
        return Review(use.path, gaps=[str(reason)])


def _review(use: ImageUse, file: Path, context: Context) -> Review:
    path, data = use.path, use.data
    if data is None and not os.path.isfile(file):  # noqa: PTH113, as a long name makes it raise
        return Review(path, inspection=Inspection(rule="missing-image", cause="does not exist"))
    exempt = _is_exempt(file, context)
    art = None if exempt else house_art_for(file, context.workspace)
    inspection = inspect(file, art, context, data)
    if inspection.rule not in (None, "off-style"):
        return Review(path, inspection=inspection)
    references, style = art.references if art else [], context.policy.images.style.strip()
    if context.models and not exempt and (references or style):
        from copydesk.gates.images.vision import second_look

        inspection = second_look(file, inspection, references, context.models, context, data)
    gaps = []
    if exempt:
        gaps.append("its style, as it is listed under images.any_style")
    elif inspection.match is None:
        gaps.append("its style; `copydesk learn art DIR` takes reference art")
    elif inspection.animated:
        gaps.append("the frames after the first")
    if style and not exempt and not context.models:
        gaps.append("the written style, which needs the models engine")
    return Review(path, file, inspection, art, gaps)


def _is_exempt(file: Path, context: Context) -> bool:
    # `screenshots/*` should match that folder wherever it is, as it would in .gitignore.
    root = context.workspace.root
    place = "/" + (file.relative_to(root) if file.is_relative_to(root) else file).as_posix()
    patterns = (
        pattern.removeprefix("./").strip("/") for pattern in context.policy.images.any_style
    )
    return any(fnmatch(place, f"*/{p}") or fnmatch(place, f"*/{p}/*") for p in patterns)
