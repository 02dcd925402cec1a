"""Turn reference art into a profile and reduced copies, so that the originals may go."""

import hashlib
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from copydesk.article.source import read_bytes
from copydesk.core.errors import PolicyError
from copydesk.core.files import write_atomically
from copydesk.evidence.pictures import encode, media_type, open_picture
from copydesk.gates.images.features import Look, measure
from copydesk.gates.images.house_art import COPIES_FOLDER, PROFILE_FILE, ArtProfile, HouseArt
from copydesk.gates.images.style import fit, stray
from copydesk.policy.images import ImagesPolicy
from copydesk.policy.load import load_yaml
from copydesk.policy.save import commented_yaml

SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".bmp", ".tif", ".tiff")
MOST_REFERENCES = 30
"""Beyond this, the pooled palette would hold nearly any colour."""

PREVIOUS_FOLDER = "art.previous"

_COPY_SIDE = 384
_COMMENTS = {
    "version": "The house style for images in this folder and below, from `copydesk learn art`.\n"
    f"Delete this file and {COPIES_FOLDER}/ to stop using it.",
    "limit": "How far an image may be from the references. Raise it to pass more.",
    "references": f"Reduced copies in {COPIES_FOLDER}/, for reports and the vision model.",
    "measures": "Delete a line to ignore that measure.",
    "palette": "The references' main colours, and how often they reuse each other's.",
}


class Reference(NamedTuple):
    """One piece of reference art. Its name comes from its content, so copies count once."""

    name: str
    copy: bytes
    look: Look
    original: Path


def read_reference(file: Path) -> Reference:
    """Measure and reduce one file, or raise `BadInput`. Originals may be larger than articles'."""
    image = open_picture(file, ImagesPolicy(max_megabytes=200, max_megapixels=150)).image
    copy = encode(image, _COPY_SIDE)
    suffix = media_type(copy).removeprefix("image/")
    name = f"{hashlib.sha256(copy).hexdigest()[:10]}.{suffix}"
    return Reference(name, copy, measure(image), file)


def learn_art(
    references: Sequence[Reference], folder: Path, log: Callable[[str], None]
) -> HouseArt:
    """Write the profile and the copies into `folder`, in place of any learned before."""
    unique = list({reference.name: reference for reference in references}.values())
    looks = [reference.look for reference in unique]
    art = HouseArt(folder / PROFILE_FILE, fit(looks, [reference.name for reference in unique]))
    written = commented_yaml(art.profile, _COMMENTS).encode()
    earlier = []
    if art.file.is_file() and read_bytes(art.file) != written:
        earlier.append(art.file)
        with suppress(PolicyError):
            earlier += HouseArt(art.file, load_yaml(art.file, ArtProfile)).references
    for file in earlier:  # the profile may have been edited, and the originals may have gone
        write_atomically(folder / PREVIOUS_FOLDER / file.relative_to(folder), read_bytes(file))
    for reference in unique:
        write_atomically(folder / COPIES_FOLDER / reference.name, reference.copy)
    write_atomically(art.file, written)
    for file in set(earlier) - {art.file, *art.references}:
        file.unlink()
    if (odd := stray(looks)) is not None:
        log(
            f"{unique[odd].original} is unlike the other references, so much more will pass."
            " If it is not in the house style, learn again without it."
        )
    if earlier:
        kept_in = os.path.relpath(folder / PREVIOUS_FOLDER)
        log(f"The style that it replaces, with any edits, is in {kept_in}.")
    return art
