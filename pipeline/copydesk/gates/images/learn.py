"""Turn reference art into a profile and reduced copies, so that the originals may go."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from copydesk.errors import PolicyError
from copydesk.files import write_atomically
from copydesk.gates.images.features import Look, measure
from copydesk.gates.images.house_art import COPIES_FOLDER, PROFILE_FILE, ArtProfile, HouseArt
from copydesk.gates.images.pictures import encode, media_type, open_picture
from copydesk.gates.images.style import fit
from copydesk.policy.images import ImagesPolicy
from copydesk.policy.load import load_yaml
from copydesk.policy.save import commented_yaml

SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".bmp", ".tif", ".tiff")
MOST_REFERENCES = 30
"""Beyond this, the pooled palette would hold nearly any colour."""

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


def read_reference(file: Path) -> Reference:
    """Measure and reduce one file, or raise `BadInput`. Originals may be larger than articles'."""
    image = open_picture(file, ImagesPolicy(max_megabytes=200, max_megapixels=150)).image
    copy = encode(image, _COPY_SIDE)
    suffix = media_type(copy).removeprefix("image/")
    return Reference(f"{hashlib.sha256(copy).hexdigest()[:10]}.{suffix}", copy, measure(image))


def learn_art(references: Sequence[Reference], folder: Path) -> HouseArt:
    """Write the profile and the copies into `folder`, in place of any learned before."""
    unique = {reference.name: reference for reference in references}
    profile = fit([reference.look for reference in unique.values()], list(unique))
    file, earlier = folder / PROFILE_FILE, []
    with suppress(PolicyError):
        earlier = HouseArt(file, load_yaml(file, ArtProfile)).references
    for name, reference in unique.items():
        write_atomically(folder / COPIES_FOLDER / name, reference.copy)
    write_atomically(file, commented_yaml(profile, _COMMENTS).encode())
    for copy in earlier:
        if copy.name not in unique:
            copy.unlink()
    return HouseArt(file, profile)
