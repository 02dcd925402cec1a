"""Invented pictures in several styles, some of them close. A seed is a subject."""

import colorsys
import math
import random
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

SIZE, SCALE = 192, 3


@dataclass(frozen=True)
class Style:
    palette: int | None = None
    """The seed of a fixed house palette. Without one, every colour is new."""
    fill: float = 0.9
    outline: int = 0
    shaded: bool = False
    grainy: bool = False
    pixel: int = 0


STYLES = {
    "flat": Style(palette=1, fill=1.0),
    "flat-other-palette": Style(palette=2, fill=0.88),
    "flat-any-colour": Style(fill=0.94),
    "outlined": Style(palette=3, outline=3),
    "gradient": Style(shaded=True),
    "photographic": Style(shaded=True, grainy=True),
    "pixel": Style(palette=4, pixel=8),
}


def draw(style_name, subject):
    style, rng = STYLES[style_name], random.Random(f"{style_name}/{subject}")
    side = SIZE * SCALE
    canvas = _backdrop(rng, side) if style.grainy else Image.new("RGB", (side, side), "white")
    colours = [_house_colour(style, rng) for _ in range(rng.randint(2, 6))]
    for points in _shapes(random.Random(subject), side, style.fill + rng.uniform(-0.04, 0)):
        mask = Image.new("L", canvas.size)
        ImageDraw.Draw(mask).polygon(points, 255)
        canvas.paste(_paint(rng.choice(colours), style, rng, side), mask=mask)
        if style.outline:
            width = style.outline * SCALE
            ImageDraw.Draw(canvas).line([*points, *points[:2]], "#221c18", width, "curve")
    if style.pixel:
        coarse = canvas.resize((SIZE // style.pixel,) * 2, Image.Resampling.NEAREST)
        return coarse.resize((SIZE, SIZE), Image.Resampling.NEAREST)
    picture = canvas.reduce(SCALE)
    if style.grainy:
        soft = np.asarray(picture.filter(ImageFilter.GaussianBlur(rng.uniform(0.5, 1.5))))
        grain = np.random.default_rng(subject).normal(0, rng.uniform(3, 8), (SIZE, SIZE, 1))
        return Image.fromarray((soft + grain).clip(0, 255).astype("uint8"))
    return picture


def _colour(rng):
    hsv = rng.random(), rng.uniform(0.05, 0.9), rng.uniform(0.35, 0.97)
    return tuple(round(255 * channel) for channel in colorsys.hsv_to_rgb(*hsv))


def _house_colour(style, rng):
    if style.palette is None:
        return _colour(rng)
    # Sixty colours, a few of them favourites, so ten pictures never show the whole palette.
    [index] = rng.choices(range(60), [1 / (rank + 4) for rank in range(60)])
    return _colour(random.Random(f"{style.palette}/{index}"))


def _paint(colour, style, rng, side):
    if not style.shaded:
        return colour
    light = Image.linear_gradient("L").transpose(rng.choice(list(Image.Transpose)))
    ends = (tuple(min(255, round(c * gain)) for c in colour) for gain in (1.3, 0.6))
    ramp = Image.composite(*(Image.new("RGB", light.size, end) for end in ends), light)
    return ramp.resize((side, side), Image.Resampling.BILINEAR)


def _backdrop(rng, side):
    patches = Image.new("RGB", (3, 3))
    patches.putdata([_colour(rng) for _ in range(9)])
    return patches.resize((side, side), Image.Resampling.BICUBIC)


def _shapes(rng, side, fill):
    shapes = []
    for index in range(rng.randint(3, 16)):
        radius = rng.uniform(0.5, 1) / (1 + index / 2)
        x, y, squash = rng.gauss(0, 0.3), rng.gauss(0, 0.3), rng.uniform(0.4, 1)
        corners, lobes, turn = rng.choice([3, 4, 6, 48, 48, 48]), rng.randint(2, 5), rng.random()
        angles = np.linspace(0, math.tau, corners, endpoint=False) + turn
        reach = radius * (1 + rng.uniform(0, 0.25) * np.sin(lobes * angles))
        shapes.append(np.c_[x + reach * np.cos(angles), y + squash * reach * np.sin(angles)])
    low, high = np.vstack(shapes).min(0), np.vstack(shapes).max(0)
    zoom = side * fill / (high - low).max()
    return [list(map(tuple, (shape - (low + high) / 2) * zoom + side / 2)) for shape in shapes]
