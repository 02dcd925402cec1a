"""Open and measure one image file, once for as long as it and the house art stay the same."""

import hashlib
import io
from pathlib import Path

from pydantic import BaseModel

from copydesk.gates.images.house_art import HouseArt
from copydesk.gates.images.locate import NotChecked
from copydesk.scoring.gate import Context

_NOT_READ = frozenset({".svg", ".svgz", ".pdf", ".eps", ".ico", ".heic", ".jxl", ".mp4", ".webm"})
_NOT_READ |= {".emf", ".wmf", ".emz", ".wmz", ".wdp"}  # which Word documents may hold
_LFS_POINTER = b"version https://git-lfs"
_METHOD = 2
"""Raise it when measuring changes, so that saved answers are not used."""


class Inspection(BaseModel):
    """What became of one image. `rule` names its flaw, if it has one."""

    rule: str | None = None
    cause: str = ""
    animated: bool = False
    match: float | None = None
    differs: list[str] = []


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
    inspection = _measure(file, art, context, data)
    context.cache.put(key, inspection.model_dump_json())
    return inspection


def _measure(file: Path, art: HouseArt | None, context: Context, data: bytes | None) -> Inspection:
    from copydesk.evidence.pictures import Unusable, open_picture

    try:
        picture = open_picture(file, context.policy.images, data)
    except Unusable as error:
        return Inspection(rule=error.rule, cause=error.cause)
    if art is None:
        return Inspection(animated=picture.animated)

    from copydesk.gates.images.features import measure
    from copydesk.gates.images.style import compare

    match, off_style, differs = compare(measure(picture.image), art.profile)
    inspection = Inspection(animated=picture.animated, match=match, differs=differs)
    if off_style:
        inspection.rule = "off-style"
        inspection.cause = f"differs from the house art: {'; '.join(differs)}"
    return inspection
