"""Fit a style to reference art, and say how far an image is from it and in what way.

Each measure is asked whether its value is likelier under the house style than under some other
style. So one on which the references themselves vary, as colour does with the subject, counts
for little, and no single measure can outvote the rest.
"""

from collections.abc import Sequence
from math import atan, hypot, log, log1p, pi, sqrt
from statistics import fmean, median, stdev
from typing import NamedTuple

import numpy as np

from copydesk.gates.images.features import Look
from copydesk.gates.images.house_art import ArtProfile, Palette, TypicalValue


class Measure(NamedTuple):
    """How to weigh one measure, and what to call too little and too much of it."""

    least_spread: float
    """The variation to allow however alike the references are."""
    between_styles: float
    less: str | None
    more: str


_OFF_PALETTE = "colours outside the house palette"
MEASURES = {
    "fill": Measure(0.012, 0.15, "wider margins", "tighter framing"),
    "backdrop": Measure(0.04, 0.4, "a darker background", "a lighter background"),
    "shading": Measure(0.1, 0.5, "flatter colour", "more shading and gradients"),
    "grain": Measure(0.15, 0.7, "smoother surfaces", "more grain and texture"),
    "outline": Measure(0.1, 0.25, "fainter outlines", "darker outlines"),
    "ink": Measure(0.08, 0.6, "less black at the edges", "more black at the edges"),
    "strokes": Measure(0.07, 0.2, "less line work", "more line work"),
    "detail": Measure(0.05, 0.1, "less detail", "more detail"),
    "crispness": Measure(0.04, 0.08, "softer edges", "harder edges"),
    "squareness": Measure(0.08, 0.2, "rounder shapes", "squarer, more pixelated shapes"),
    "darkest": Measure(0.04, 0.15, "deeper darks", "paler darks"),
    "saturation": Measure(0.1, 0.15, "duller colours", "more vivid colours"),
    "lightness": Measure(0.06, 0.1, "darker tones", "lighter tones"),
    "variety": Measure(0.3, 1.2, "fewer colours", "more colours"),
    "colour_gap": Measure(0.05, 0.2, None, _OFF_PALETTE),
}
_CHANCE_REUSE = 0.03
_PALETTE_WEIGHT = 2.5
_MOST_EVIDENCE = 5.0
_LEAST_LIMIT = 8.0
_LIMIT_DEVIATIONS = 1.5
_ENOUGH_REFERENCES = 10
_WORTH_SAYING = 1.5
_FEWEST_TO_HOLD_OUT = 4
_STRAY = 1.5
"""A reference is an outlier if its distance from the others is over this many times their limit."""


class StyleMatch(NamedTuple):
    """An image compared with a profile. `match` runs from 0 to 1, and is 0.5 at the limit."""

    match: float
    off_style: bool
    differs: list[str]


def fit(looks: Sequence[Look], references: list[str]) -> ArtProfile:
    """The profile of these references. Its limit is set by leave-one-out distances."""
    limit = _LEAST_LIMIT
    if len(looks) >= _FEWEST_TO_HOLD_OUT:
        held_out = _held_out(looks)
        limit = max(limit, fmean(held_out) + _LIMIT_DEVIATIONS * stdev(held_out))
    return _profile(looks).model_copy(update={"limit": round(limit, 1), "references": references})


def stray(looks: Sequence[Look]) -> int | None:
    """The index of a reference that is far from all the others, and so loosens the style."""
    if len(looks) <= _FEWEST_TO_HOLD_OUT:
        return None
    held_out = _held_out(looks)
    farthest = held_out.index(max(held_out))
    _, rest = _leave_one_out(looks)[farthest]
    return farthest if held_out[farthest] > _STRAY * fit(rest, []).limit else None


def compare(look: Look, profile: ArtProfile) -> StyleMatch:
    """How close an image is, and the ways in which it differs most."""
    if not any(look.features[name] for name in ("detail", "shading", "variety")):
        # Its one colour may be the house's, which would speak for it.
        return StyleMatch(0.0, True, ["blank, or all one colour"])
    distances = _distances(look, profile)
    beyond = sum(distances.values()) - profile.limit
    largest = sorted(distances, key=lambda words: -distances[words])[:4]
    differs = [words for words in largest if distances[words] >= _WORTH_SAYING]
    if beyond > 0:
        differs = differs or largest
    return StyleMatch(round(0.5 - atan(beyond / _LEAST_LIMIT) / pi, 4), beyond > 0, differs)


def _leave_one_out(looks: Sequence[Look]) -> list[tuple[Look, list[Look]]]:
    return [(look, [*looks[:index], *looks[index + 1 :]]) for index, look in enumerate(looks)]


def _held_out(looks: Sequence[Look]) -> list[float]:
    return [sum(_distances(look, _profile(rest)).values()) for look, rest in _leave_one_out(looks)]


def _profile(looks: Sequence[Look]) -> ArtProfile:
    apart = [_against(look, _colours(rest or looks)) for look, rest in _leave_one_out(looks)]
    measures = {}
    for name, measure in MEASURES.items():
        values = [features[name] for features, _ in apart]
        typical = median(values)
        seen = 1.25 * fmean(abs(value - typical) for value in values)  # as a standard deviation
        least = measure.least_spread * sqrt(max(1, _ENOUGH_REFERENCES / len(looks)))
        spread = round(hypot(seen, least), 3)
        measures[name] = TypicalValue(typical=round(typical, 3), spread=spread)
    reused = sum(reused for _, reused in apart) if len(looks) > 1 else 0
    reuse = reused / (sum(len(look.palette) for look in looks) + 2)
    palette = Palette(reuse=round(reuse, 2), colours=_colours(looks))
    return ArtProfile(version=1, limit=0, references=[], measures=measures, palette=palette)


def _colours(looks: Sequence[Look]) -> list[str]:
    return sorted({colour for look in looks for colour in look.palette})


def _against(look: Look, colours: list[str]) -> tuple[dict[str, float], float]:
    """Compare an image's palette with the house colours.

    Returns its features with `colour_gap` added, and how many of its colours are house colours.
    """
    own, house = ([list(bytes.fromhex(c[1:])) for c in side] for side in (look.palette, colours))
    gaps = np.abs(np.array(own)[:, None] - np.array(house)).max(2).min(1)
    gap = np.minimum(gaps / 60, 1) @ np.array(list(look.palette.values()))
    return {**look.features, "colour_gap": float(gap)}, float(np.clip((4 - gaps) / 3, 0, 1).sum())


def _distances(look: Look, style: ArtProfile) -> dict[str, float]:
    """Return how strongly each measure says that the image is off-style.

    The keys are the phrases that describe each difference to a reader.
    """
    features, reused = _against(look, style.palette.colours)
    # Exact house colours speak for an image. New ones speak against it only if the house has few.
    reuse, colours = max(style.palette.reuse, _CHANCE_REUSE), len(look.palette)
    in_favour = reused * log(reuse / _CHANCE_REUSE)
    against = (colours - reused) * log((1 - _CHANCE_REUSE) / (1 - reuse))
    distances = {_OFF_PALETTE: _PALETTE_WEIGHT * (against - in_favour) / sqrt(colours)}
    for name, measure in MEASURES.items():
        if usual := style.measures.get(name):
            gap = features[name] - usual.typical
            if words := measure.more if gap > 0 else measure.less:
                elsewhere = hypot(usual.spread, measure.between_styles)
                evidence = _surprise(gap / usual.spread) - _surprise(gap / elsewhere)
                distances[words] = distances.get(words, 0) + min(evidence, _MOST_EVIDENCE)
    return distances


def _surprise(deviations: float) -> float:
    # Student's t with two degrees of freedom: its long tails forgive an unusual subject.
    return 1.5 * log1p(deviations**2 / 2)
