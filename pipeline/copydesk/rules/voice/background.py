"""How often ordinary writing uses each marker, by kind of text. `bench/voice.py` derives it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from statistics import fmean
from typing import Self

Levels = Mapping[str, float]

_PULL_TO_ALL = 0.35
"""The weight given to all kinds of text, so that a profile still tells news from fiction."""


@dataclass(frozen=True)
class Background:
    """Each kind of text's mean marker levels, and how far single articles spread around them."""

    kinds: dict[str, dict[str, float]]
    spread: dict[str, float]

    @classmethod
    def shipped(cls) -> Self:
        """The figures that come with the package."""
        table = files(__package__).joinpath("background.tsv").read_text("utf-8")
        header, *rows = (line.split("\t") for line in table.splitlines())
        columns = {
            name: {row[0]: float(row[index]) for row in rows}
            for index, name in enumerate(header[1:], 1)
        }
        spread = columns.pop("spread")
        return cls(columns, spread)

    def usual_for(self, house: Levels) -> dict[str, float]:
        """The levels to be expected of the house's kind of text.

        Measured against all writing, every reporter would look like every other reporter.
        """
        nearest = min(self.kinds.values(), key=lambda kind: self._distance(house, kind))
        return {
            marker: (1 - _PULL_TO_ALL) * level
            + _PULL_TO_ALL * fmean(kind[marker] for kind in self.kinds.values())
            for marker, level in nearest.items()
        }

    def mean_levels(self, articles: Sequence[Levels]) -> dict[str, float]:
        """The articles' mean level of every known marker."""
        return {
            marker: sum(levels.get(marker, 0) for levels in articles) / len(articles)
            for marker in self.spread
        }

    def _distance(self, one: Levels, other: Levels) -> float:
        return sum(((one[m] - other[m]) / spread) ** 2 for m, spread in self.spread.items())
