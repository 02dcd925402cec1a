"""Compute where a chart's bars, points and labels go, in per cent of its width and height.

An SVG drawn in percentages stretches to any screen, while its text keeps its size.
"""

import math
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

_LEVELS = 4
_LABELS = 4
_WIDEST_COLUMN = 7.0

Values = Mapping[str, float | None]
"""One column's or row's value in each series."""


class Slice(NamedTuple):
    """One series' part of a bar."""

    series: str
    start: float
    length: float
    value: float


class Point(NamedTuple):
    """One series' value in one column."""

    column: int
    x: float
    y: float
    value: float


class Plot(NamedTuple):
    """Columns along the bottom, and a scale up the side from `floor` to `top`."""

    columns: Sequence[Values]
    floor: float
    top: float
    step: float

    @property
    def levels(self) -> dict[float, float]:
        """Each gridline's value, and its distance from the top."""
        steps = range(round((self.top - self.floor) / self.step) + 1)
        return {(at := round(self.floor + n * self.step, 9)): self.y(at) for n in steps}

    @property
    def labelled(self) -> range:
        """The columns to label: evenly spaced, few enough for a phone, and including the last."""
        every = math.ceil(len(self.columns) / _LABELS)
        return range((len(self.columns) - 1) % every, len(self.columns), every)

    @property
    def column_width(self) -> float:
        """The width of a column's bar."""
        return round(min(_WIDEST_COLUMN, 76 / len(self.columns)), 3)

    def x(self, column: int) -> float:
        """The distance of a column's middle from the left."""
        return round(100 * (column + 0.5) / len(self.columns), 3)

    def y(self, value: float) -> float:
        """The distance of a value from the top."""
        return round(100 * (self.top - value) / (self.top - self.floor), 3)

    def stack(self, column: int) -> list[Slice]:
        """The parts of a column's stacked bar, from the bottom up."""
        return slices(self.columns[column], self.top)

    def points(self, series: str) -> list[Point]:
        """A series' values, in the columns that have one."""
        values = ((n, column.get(series)) for n, column in enumerate(self.columns))
        return [Point(n, self.x(n), self.y(v), v) for n, v in values if v is not None]


def stacked(columns: Sequence[Values], least_step: float = 1) -> Plot:
    """A plot for stacked bars, with a scale from 0 to the tallest column."""
    tallest = max(sum(value or 0 for value in column.values()) for column in columns)
    step = _round_step(tallest / _LEVELS, least_step)
    return Plot(columns, 0, step * max(1, math.ceil(tallest / step)), step)


def shares(columns: Sequence[Values], lowest: float) -> Plot:
    """A plot for scores. Its scale runs from just below the smallest value, or `lowest`, to 1."""
    low = min([lowest, *(v for column in columns for v in column.values() if v is not None)])
    step = _round_step((1 - low) / _LEVELS, 0.05)
    return Plot(columns, max(0, 1 - step * (math.floor((1 - low) / step + 1e-9) + 1)), 1, step)


def slices(values: Values, whole: float) -> list[Slice]:
    """The parts of a stacked bar, whose full length stands for `whole`."""
    shown = {series: value for series, value in values.items() if value}
    starts = accumulate(shown.values(), initial=0.0)
    return [
        Slice(series, round(100 * start / whole, 3), round(100 * value / whole, 3), value)
        for (series, value), start in zip(shown.items(), starts, strict=False)
    ]


def _round_step(rough: float, least: float) -> float:
    """The smallest 1, 2 or 5 times a power of ten that is at least both figures."""
    power = 10.0 ** math.floor(math.log10(step := max(rough, least)))
    return next(power * digit for digit in (1, 2, 5, 10) if power * digit >= step - 1e-12)
