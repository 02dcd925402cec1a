"""Open an image file as a reader would see it: upright, in RGB, on a white page."""

import io
import warnings
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageOps

from copydesk.core.errors import BadInput
from copydesk.policy.images import ImagesPolicy

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "AVIF", "BMP", "TIFF")
_LARGEST_SIDE = 1024
_FEW_COLOURS = 4096

# The policy sets the limit, and going over it is a finding and not a warning.
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)


class Unusable(BadInput):
    """An image that is corrupt or too large."""

    def __init__(self, file: Path, rule: str, cause: str) -> None:
        super().__init__(f"{file}: {cause}")
        self.rule, self.cause = rule, cause


class Picture(NamedTuple):
    """An image ready to be measured. Of an animation, it is the first frame."""

    image: Image.Image
    animated: bool


def open_picture(file: Path, limits: ImagesPolicy, data: bytes | None = None) -> Picture:
    """Decode the file, or its `data` if given, reduced to a working size. Raises `Unusable`."""
    try:
        megabytes = (file.stat().st_size if data is None else len(data)) / 1e6
        if megabytes > limits.max_megabytes:
            raise _huge(file, f"{megabytes:.1f} MB", limits.max_megabytes)
        with Image.open(file if data is None else io.BytesIO(data), formats=_FORMATS) as image:
            if (megapixels := image.width * image.height / 1e6) > limits.max_megapixels:
                raise _huge(file, f"{megapixels:.1f} megapixels", limits.max_megapixels)
            animated = image.format != "MPO" and getattr(image, "is_animated", False)
            image.draft(None, (_LARGEST_SIDE, _LARGEST_SIDE))
            upright = _on_white(_in_srgb(ImageOps.exif_transpose(image)))
    except Image.DecompressionBombError:
        raise _huge(file, "hundreds of megapixels", limits.max_megapixels) from None
    except Unusable:
        raise
    except Exception as error:  # Pillow's decoders raise many kinds on damaged data
        refused = getattr(error, "strerror", None)
        cause = f"cannot be read: {refused}" if refused else "is damaged, or is not an image"
        raise Unusable(file, "corrupt-image", cause) from None
    upright.thumbnail((_LARGEST_SIDE, _LARGEST_SIDE), Image.Resampling.HAMMING)
    return Picture(upright, animated)


def thumbnail(file: Path | str, size: int, data: bytes | None = None) -> bytes:
    """Return a PNG or JPEG of at most `size` pixels a side. Raises `BadInput` for a bad file."""
    generous = ImagesPolicy(max_megabytes=100, max_megapixels=100)
    return encode(open_picture(Path(file), generous, data).image, size)


def encode(image: Image.Image, size: int) -> bytes:
    """Return a reduced copy without metadata: PNG for a drawing, JPEG for a photograph."""
    small, out = image.copy(), io.BytesIO()
    small.info.clear()
    small.thumbnail((size, size), Image.Resampling.HAMMING)
    if small.getcolors(_FEW_COLOURS):
        small.save(out, "PNG")
    else:
        small.save(out, "JPEG", quality=88)
    return out.getvalue()


def media_type(data: bytes) -> str:
    """Return the media type of what `encode` or `thumbnail` returned."""
    return "image/png" if data.startswith(b"\x89PNG") else "image/jpeg"


def _huge(file: Path, size: str, limit: float) -> Unusable:
    return Unusable(file, "huge-image", f"is {size}, over the limit of {limit:g}")


def _in_srgb(image: Image.Image) -> Image.Image:
    """Apply the colour profile as a browser does. Without it, art made for print looks garish."""
    profile = image.info.get("icc_profile")
    if not profile or image.mode not in ("RGB", "RGBA", "CMYK") or "transparency" in image.info:
        return image
    from PIL import ImageCms

    with suppress(ImageCms.PyCMSError):  # a browser ignores a damaged profile too
        srgb, mode = ImageCms.createProfile("sRGB"), "RGBA" if image.mode == "RGBA" else "RGB"
        return ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode=mode) or image
    return image


def _on_white(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white
        image = image.convert("I").point(lambda level: level / 257).convert("L")
    if not image.has_transparency_data:
        return image.convert("RGB")
    page, layer = Image.new("RGB", image.size, "white"), image.convert("RGBA")
    page.paste(layer, mask=layer)
    return page
