"""Measure how a picture is made, whatever it shows: its line, shading, colour and framing."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Values = NDArray[np.floating[Any]]
Region = NDArray[np.bool_]

_SIDE = 192
"""Pictures are measured at one size, so that a larger export of the same art measures the same."""
_EDGE = 28
"""A step between neighbouring pixels, out of 255, that reads as an edge and not as shading."""
_PALETTE_SIZE = 12
_SAME_COLOUR = 7
"""Wide enough to take in the noise that JPEG adds to a flat colour."""


class Look(NamedTuple):
    """One picture's measurements, and its main colours with the weight of each."""

    features: dict[str, float]
    palette: dict[str, float]


def measure(picture: Image.Image) -> Look:
    """Measure an RGB picture."""
    scale = _SIDE / (picture.width * picture.height) ** 0.5
    width, height = (min(max(round(side * scale), 16), 8 * _SIDE) for side in picture.size)
    pixels = np.asarray(picture.resize((width, height), Image.Resampling.HAMMING), np.float32)
    light = pixels @ np.array([0.299, 0.587, 0.114], np.float32) / 255
    subject = _subject(pixels)
    edges = _range(pixels, 1).max(2) > _EDGE
    areas = _or_else(subject & ~_grow(edges, 1), subject)
    inner = _or_else(areas & ~_grow(~areas, 2), areas)
    rows, columns = np.flatnonzero(subject.any(1)), np.flatnonzero(subject.any(0))
    smooth = _neighbourhood(light, 2).mean(0) * 255
    colours = _main_colours(pixels[areas])
    # Whatever the main colours leave over counts as many small ones.
    rest = max(0.0, 1 - sum(colours.values())) * np.log(100)
    features = {
        "fill": max((np.ptp(rows) + 1) / height, (np.ptp(columns) + 1) / width),
        "backdrop": np.median(np.concatenate([light[0], light[-1], light[:, 0]])),
        "shading": np.clip(np.hypot(*np.gradient(smooth))[inner] / 0.4, 0, 1).mean(),
        "grain": np.log1p(np.median(np.abs(light * 255 - smooth)[inner])),
        "saturation": np.quantile(np.ptp(pixels[areas], axis=1), 0.75) / 255,
        "lightness": light[areas].mean(),
        "variety": rest - sum(share * np.log(share) for share in colours.values()),
        **_line(light, subject, areas, edges),
    }
    # A small patch says nearly as much about the house palette as a large one.
    weights = {colour: share**0.3 for colour, share in colours.items()}
    total = sum(weights.values())
    return Look(
        {name: round(float(value), 3) for name, value in features.items()},
        {colour: weight / total for colour, weight in weights.items()},
    )


def _subject(pixels: Values) -> Region:
    """Return a mask of the picture without its plain background, or of all of it if it has none."""
    border = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
    ground, everything = np.median(border, 0), np.ones(pixels.shape[:2], np.bool_)
    if (np.abs(border - ground).max(1) <= 8).mean() <= 0.3:
        return everything
    return _or_else(np.abs(pixels - ground).max(2) > 10, everything)


def _line(light: Values, subject: Region, areas: Region, edges: Region) -> dict[str, float]:
    rim = _or_else(subject & _grow(~subject, 2), subject)
    rim_light = _neighbourhood(light, 1).min(0)[rim]
    # Closing the picture paints over dark strokes that are thinner than the window.
    closed = _neighbourhood(_neighbourhood(light, 3).max(0), 3).min(0)
    down, across = np.abs(np.gradient(light))
    slope = np.hypot(down, across)
    upright = np.minimum(down, across) < 0.1 * slope
    near, far = _range(light, 1), _range(light, 2)
    steep = _or_else(slope > 0.04, subject)
    return {
        "outline": float(np.median(light[areas]) - np.median(rim_light)),
        "ink": float((rim_light < 0.15).mean()),
        "strokes": float(np.sqrt((closed - light > 0.25)[subject].mean())),
        "detail": float(np.sqrt(edges[subject].mean())),
        "crispness": float(near[steep].sum() / (far[steep].sum() + 1e-6)),
        "squareness": float(upright[steep].mean()),
        "darkest": float(np.quantile(light[subject], 0.02)),
    }


def _main_colours(pixels: Values) -> dict[str, float]:
    """The commonest colours, each with the share of the pixels that it covers."""
    total, colours = len(pixels), dict[str, float]()
    while len(colours) < _PALETTE_SIZE and len(pixels):
        bins = (pixels // 8).astype(np.int64) @ np.array([1024, 32, 1])
        colour = np.median(pixels[bins == np.bincount(bins).argmax()], 0).astype(np.uint8)
        same = np.abs(pixels - colour).max(1) <= _SAME_COLOUR
        if colours and same.sum() < total / 200:
            break
        colours[f"#{bytes(colour).hex()}"] = float(same.sum() / total)
        pixels = pixels[~same]
    return colours


def _neighbourhood(values: NDArray[Any], radius: int) -> NDArray[Any]:
    """The picture shifted to every place in a square window, stacked."""
    height, width = values.shape[:2]
    padded = np.pad(values, [(radius, radius)] * 2 + [(0, 0)] * (values.ndim - 2), "edge")
    shifts = range(2 * radius + 1)
    return np.stack([padded[y : y + height, x : x + width] for y in shifts for x in shifts])


def _range(values: Values, radius: int) -> Values:
    return np.asarray(np.ptp(_neighbourhood(values, radius), axis=0))


def _grow(region: Region, radius: int) -> Region:
    return np.asarray(_neighbourhood(region, radius).any(0))


def _or_else(region: Region, fallback: Region) -> Region:
    return region if region.sum() >= 20 else fallback
