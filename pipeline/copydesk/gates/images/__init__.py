"""The images gate: each image is there, opens, has alt text and follows the house style."""

import os
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from fnmatch import fnmatch
from pathlib import Path
from typing import Literal

from copydesk.article import Draft
from copydesk.article.formats.layout import IMAGE_SUFFIX, ImageUse
from copydesk.core.errors import PolicyError
from copydesk.core.result import Finding, Status
from copydesk.core.text import count, one_line
from copydesk.gates.images.house_art import HouseArt, house_art_for, profile_files
from copydesk.gates.images.inspection import Inspection, NotChecked, inspect, locate
from copydesk.policy.workspace import Workspace
from copydesk.providers.base import side_by_side
from copydesk.scoring.gate import Context, GateResult

_AT_ONCE = 4
_SAYS_NOTHING = re.compile(
    rf"""(?:(?:an?|the|my)\ )?
        (?: image|img|picture|pic|photo(?:graph)?|graphic|illustration|figure|fig|screen\ ?shot
          | thumbnail|banner|chart|graph|diagram|untitled|placeholder|alt(?:[ _-]?te?xt)?|dscn?|pxl
          | (?:enter\ )?(?:image\ )?description(?:\ here)? )
        (?:[\d\W_]|at\b|[ap]m\b)*
      | .*{IMAGE_SUFFIX}""",
    re.IGNORECASE | re.VERBOSE,
)
"""Alt text that only says that there is an image, or gives its file's name."""
_FIXES = {
    "missing-image": "Add the file, or correct the path.",
    "corrupt-image": "Export the image again, as PNG, JPEG, GIF, WebP or AVIF.",
    "huge-image": "Export a smaller copy.",
    "off-style": "Replace the image, or list it under images.any_style in the policy.",
    "missing-alt": "Say what the image shows, for readers who cannot see it.",
    "vague-alt": "Say what the image shows, for readers who cannot see it.",
}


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
        """The image's outcome. It is `passed` only if its style was compared too."""
        if self.inspection.rule:
            return "failed"
        if self.file is None:
            return "unchecked"
        return "style_unchecked" if self.inspection.match is None else "passed"


def grade(draft: Draft, context: Context) -> GateResult:
    """Review every image. No rewrite can mend one, so each finding goes to a person."""
    uses = draft.images
    if not uses:
        return GateResult(status="skipped", detail="no images")
    first = {use.path: use for use in reversed(uses)}
    distinct = [use for use in uses if use is first[use.path]]
    at_once = _AT_ONCE if context.models else 1
    seen = side_by_side(lambda use: _review(use, draft, context), distinct, at_once)
    reviews = {image.path: image for image in seen}
    findings = []
    for use in uses:
        inspection = reviews[use.path].inspection
        if inspection.rule and use is first[use.path]:
            findings.append(_finding(draft, use, inspection.rule, inspection.cause))
        if use.lacks_alt:
            findings.append(_finding(draft, use, "missing-alt", "has no alt text"))
        elif _SAYS_NOTHING.fullmatch(use.alt):
            cause = f"has the alt text “{one_line(use.alt, 80)}”, which does not say what it shows"
            findings.append(_finding(draft, use, "vague-alt", cause))
    findings = [finding for finding in findings if not context.waived(draft, finding)]
    return _result(list(reviews.values()), findings)


def inputs(draft: Draft, workspace: Workspace) -> list[Path]:
    """The image files, their reference art, and every path where a profile for them may be."""
    files: list[Path] = []
    for use in draft.images:
        with suppress(NotChecked, PolicyError):
            image = locate(use, draft, workspace)
            files += [image, *profile_files(image, workspace)]
            if art := house_art_for(image, workspace):
                files += art.references
    return list(dict.fromkeys(files))


def _finding(draft: Draft, use: ImageUse, rule: str, cause: str) -> Finding:
    return draft.finding(
        use.start,
        use.end,
        gate="images",
        rule=rule,
        category="images",
        why=f"{_name(use.path)} {cause.strip().removesuffix('.')}.",
        fix=_FIXES[rule],
        needs_person="image",
    )


def _name(path: str) -> str:
    return one_line(path, 120) or "The image"


def _result(reviews: list[Review], findings: list[Finding]) -> GateResult:
    read = [seen for seen in reviews if seen.status != "unchecked"]
    status: Status = "failed" if findings else "passed" if read else "skipped"
    matches = {seen.path: seen.inspection.match for seen in reviews}
    references = (file for seen in reviews if seen.art for file in seen.art.references)
    return GateResult(
        status=status,
        detail=_detail(reviews, findings),
        findings=findings,
        unchecked=[f"{_name(seen.path)}: {gap}" for seen in reviews for gap in seen.gaps],
        metrics={
            "style_match": {path: match for path, match in matches.items() if match is not None},
            "images": [
                {
                    "path": seen.path,
                    "file": seen.file and str(seen.file),
                    "profile": seen.art and str(seen.art.file),
                    "match": seen.inspection.match,
                    "differs": seen.inspection.differs,
                    "status": seen.status,
                }
                for seen in reviews
            ],
            "references": list(dict.fromkeys(map(str, references))),
        },
    )


def _detail(reviews: list[Review], findings: list[Finding]) -> str:
    statuses = Counter(seen.status for seen in reviews)
    parts = [count(len(reviews), "image")]
    if findings:
        parts.append(count(len(findings), "problem"))
    if statuses["unchecked"]:
        parts.append(f"{statuses['unchecked']} not checked")
    if statuses["style_unchecked"]:
        parts.append(f"style was not checked for {statuses['style_unchecked']}")
    return ", ".join(parts)


def _review(use: ImageUse, draft: Draft, context: Context) -> Review:
    """Review the image that one mention names."""
    path, data = use.path, use.data
    try:
        file = locate(use, draft, context.workspace)
        if data is None and not os.path.isfile(file):  # noqa: PTH113, as a long name makes it raise
            return Review(path, inspection=Inspection(rule="missing-image", cause="does not exist"))
        exempt = _is_exempt(file, context)
        art = None if exempt else house_art_for(file, context.workspace)
        inspection = inspect(file, art, context, data)
    except NotChecked as reason:
        return Review(path, gaps=[str(reason)])
    if inspection.rule not in (None, "off-style"):
        return Review(path, inspection=inspection)
    references, style = art.references if art else [], context.policy.images.style.strip()
    if context.models and not exempt and (references or style):
        from copydesk.gates.images.vision import ask_vision_panel, prompt_for

        inspection = ask_vision_panel(
            prompt_for(file, references, style, data), inspection, context
        )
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
    patterns = (glob.removeprefix("./").strip("/") for glob in context.policy.images.any_style)
    return any(fnmatch(place, f"*/{p}") or fnmatch(place, f"*/{p}/*") for p in patterns)
