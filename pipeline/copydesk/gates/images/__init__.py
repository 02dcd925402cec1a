"""The images gate: each image is there, opens, has alt text and follows the house style."""

import os
import re
from collections import Counter
from contextlib import suppress
from fnmatch import fnmatch
from pathlib import Path

from copydesk.article import Draft
from copydesk.article.formats.layout import IMAGE_SUFFIX, ImageUse
from copydesk.core.errors import PolicyError
from copydesk.core.result import Finding
from copydesk.core.text import count, one_line
from copydesk.gates.images.house_art import house_art_for, profile_files
from copydesk.gates.images.inspection import Inspection, NotChecked, inspect, locate
from copydesk.policy.workspace import Workspace
from copydesk.providers.base import side_by_side
from copydesk.scoring.gate import Context, GateResult

_AT_ONCE = 4
_REPORTED = {"file", "profile", "match", "differs"}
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


def grade(draft: Draft, context: Context) -> GateResult:
    """Review every image. No rewrite can mend one, so each finding goes to a person."""
    if not (uses := draft.images):
        return GateResult(status="skipped", detail="no images")
    first = {use.path: use for use in reversed(uses)}
    distinct = [use for use in uses if use is first[use.path]]
    at_once = _AT_ONCE if context.models else 1
    reviewed = side_by_side(lambda use: _review(use, draft, context), distinct, at_once)
    images = {use.path: seen for use, seen in zip(distinct, reviewed, strict=True)}
    findings = []
    for use in uses:
        if (seen := images[use.path]).rule and use is first[use.path]:
            findings.append(_finding(draft, use, seen.rule, seen.cause))
        if use.lacks_alt:
            findings.append(_finding(draft, use, "missing-alt", "has no alt text"))
        elif _SAYS_NOTHING.fullmatch(use.alt):
            cause = f"has the alt text “{one_line(use.alt, 80)}”, which does not say what it shows"
            findings.append(_finding(draft, use, "vague-alt", cause))
    return _result(images, [finding for finding in findings if not context.waived(draft, finding)])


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
    why = f"{_name(use.path)} {cause.strip().removesuffix('.')}."
    kind = {"gate": "images", "category": "images", "needs_person": "image"}
    return draft.finding(use.start, use.end, rule=rule, why=why, fix=_FIXES[rule], **kind)


def _name(path: str) -> str:
    return one_line(path, 120) or "The image"


def _result(images: dict[str, Inspection], findings: list[Finding]) -> GateResult:
    statuses = Counter(seen.status for seen in images.values())
    detail = count(len(images), "image")
    if findings:
        detail += f", {count(len(findings), 'problem')}"
    if unchecked := statuses["unchecked"]:
        detail += f", {unchecked} not checked"
    if statuses["style_unchecked"]:
        detail += f", style was not checked for {statuses['style_unchecked']}"
    rows = [
        {"path": path, **seen.model_dump(mode="json", include=_REPORTED), "status": seen.status}
        for path, seen in images.items()
    ]
    matches = {path: seen.match for path, seen in images.items() if seen.match is not None}
    references = dict.fromkeys(str(file) for seen in images.values() for file in seen.references)
    return GateResult(
        status="failed" if findings else "passed" if unchecked < len(images) else "skipped",
        detail=detail,
        findings=findings,
        unchecked=[f"{_name(path)}: {gap}" for path, seen in images.items() for gap in seen.gaps],
        metrics={"style_match": matches, "images": rows, "references": list(references)},
    )


def _review(use: ImageUse, draft: Draft, context: Context) -> Inspection:
    """Find, open and measure one of the draft's images. Under `models`, ask a panel too."""
    try:
        file = locate(use, draft, context.workspace)
        if use.data is None and not os.path.isfile(file):  # noqa: PTH113, as a long name raises
            return Inspection(rule="missing-image", cause="does not exist")
        exempt = _is_exempt(file, context)
        art = None if exempt else house_art_for(file, context.workspace)
        seen = inspect(file, art, context, use.data)
    except NotChecked as reason:
        return Inspection(gaps=[str(reason)])
    if seen.rule not in (None, "off-style"):
        return seen
    seen.file, style = file, context.policy.images.style.strip()
    if exempt:
        seen.gaps.append("its style, as it is listed under images.any_style")
        return seen
    if art:
        seen.profile, seen.references = art.file, art.references
    if context.models and (seen.references or style):
        from copydesk.gates.images.vision import ask_vision_panel, prompt_for

        ask_vision_panel(prompt_for(file, seen.references, style, use.data), seen, context)
    if seen.match is None:
        seen.gaps.append("its style; `copydesk learn art DIR` takes reference art")
    elif seen.animated:
        seen.gaps.append("the frames after the first")
    if style and not context.models:
        seen.gaps.append("the written style, which needs the models engine")
    return seen


def _is_exempt(file: Path, context: Context) -> bool:
    # `screenshots/*` should match that folder wherever it is, as it would in .gitignore.
    root = context.workspace.root
    place = "/" + (file.relative_to(root) if file.is_relative_to(root) else file).as_posix()
    patterns = (glob.removeprefix("./").strip("/") for glob in context.policy.images.any_style)
    return any(fnmatch(place, f"*/{p}") or fnmatch(place, f"*/{p}/*") for p in patterns)
