"""Small copies of the images that the images gate opened, to go inside the page."""

import base64
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from copydesk.article import Draft
from copydesk.core.errors import BadInput
from copydesk.core.result import Result

_IMAGE_SIZE, _REFERENCE_SIZE = 480, 160
_MOST_IMAGES, _MOST_REFERENCES = 40, 12


class Gallery(NamedTuple):
    """Images from the gate's metrics, and thumbnails of the art that they were compared to."""

    images: list[dict[str, Any]]
    references: list[str]


def image_data(result: Result, draft: Draft) -> dict[str, str]:
    """A `data:` address of each image's thumbnail, by its path as the article writes it."""
    opened = [image for image in _metric(result, "images") if image["file"]]
    shown = sorted(opened, key=_is_off_style, reverse=True)[:_MOST_IMAGES]
    held = {use.path: use.data for use in draft.layout.images}
    sources = {i["path"]: _source(i["file"], _IMAGE_SIZE, held.get(i["path"])) for i in shown}
    return {path: source for path, source in sources.items() if source}


def galleries(result: Result, *, off_style: bool) -> list[Gallery]:
    """Group images by style: with `off_style`, those flagged and not waived, or else the rest."""
    is_open = any(finding.rule == "off-style" for finding in result.findings)
    by_profile: dict[str | None, list[dict[str, Any]]] = {}
    for image in _metric(result, "images"):
        if (is_open and _is_off_style(image)) == off_style:
            by_profile.setdefault(image.get("profile"), []).append(image)
    return [Gallery(images, _references(result, profile)) for profile, images in by_profile.items()]


def _references(result: Result, profile: str | None) -> list[str]:
    files = _metric(result, "references")
    own = [file for file in files if profile and Path(file).parents[1] == Path(profile).parent]
    return list(filter(None, (_source(file, _REFERENCE_SIZE) for file in own[:_MOST_REFERENCES])))


def _metric(result: Result, name: str) -> list[Any]:
    return result.gates["images"].metrics.get(name, []) if "images" in result.gates else []


def _is_off_style(image: dict[str, Any]) -> bool:
    return bool(image["status"] == "failed" and image["file"])


def _source(file: str, size: int, data: bytes | None = None) -> str | None:
    try:
        return _data_address(file, size, 0 if data else Path(file).stat().st_mtime_ns, data)
    except (OSError, BadInput):  # it has gone or changed since it was graded
        return None


@lru_cache(maxsize=64)  # a batch shows the same references in every report
def _data_address(file: str, size: int, modified: int, embedded: bytes | None) -> str:
    from copydesk.evidence.pictures import media_type, thumbnail

    data = thumbnail(file, size, embedded)
    return f"data:{media_type(data)};base64,{base64.b64encode(data).decode()}"
