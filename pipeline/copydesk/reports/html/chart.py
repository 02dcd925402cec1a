"""Where the score chart's points and lines go, in the units of its drawing."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from copydesk.core.result import Result, Round

_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 372, 22, 150


class Point(NamedTuple):
    """A round, at its candidate's score and at the score that was kept after it."""

    round: Round
    x: float
    y: float | None
    kept_y: float


@dataclass(frozen=True)
class Chart:
    """The score by round."""

    points: list[Point]
    levels: dict[float, float]
    """The height of each score on the axis."""
    bar: float | None
    bar_y: float
    left: int = _LEFT
    right: int = _RIGHT
    bottom: int = _BOTTOM


def chart_of(result: Result) -> Chart | None:
    """The chart, or None if no gate gave a score."""
    scores = [round.score for round in result.rounds if round.score is not None]
    if not scores:
        return None
    # The lower of two scores counts, so only a bar that both gates share can be drawn.
    bars = {gate.metrics["bar"] for gate in result.gates.values() if "bar" in gate.metrics}
    floor = min(math.floor(min([*scores, *bars]) * 10 - 0.1), 8) / 10
    floor = max(floor, 0.0)

    def height(score: float) -> float:
        return round(_BOTTOM - (score - floor) / (1 - floor) * (_BOTTOM - _TOP), 1)

    step = (_RIGHT - _LEFT) / len(result.rounds)
    points, kept = [], floor
    for index, played in enumerate(result.rounds):
        if played.kept and played.score is not None:
            kept = played.score
        y = None if played.score is None else height(played.score)
        points.append(Point(played, round(_LEFT + step * (index + 0.5), 1), y, height(kept)))
    bar = bars.pop() if len(bars) == 1 else None
    return Chart(points, {score: height(score) for score in (floor, 1.0)}, bar, height(bar or 1))
