"""A number or a date as a writer gave it, and whether a source's figure bears it out."""

import math
from dataclasses import dataclass, field
from typing import Literal

from copydesk.core.spans import Span

Bound = Literal["exact", "about", "nearly", "over", "under", "at_least", "at_most"]
Relation = Literal["agrees", "conflicts", "open"]

DATE, CLOCK, COUNT, ORDINAL, LABEL = "date", "clock", "count", "ordinal", "label"
YEAR, MONTH = 10_000, 100
"""What a year and a month add to a date's number."""
_LIMITS = ("over", "at_least", "under", "at_most")
_ROUNDING = 0.05
"""How far a rounded figure may stray and still be the same figure."""
_FAR = 0.25
"""How far from "about 40" a figure must be to contradict it."""
_FAR_INSIDE = 0.5
"""The largest relative gap at which a figure above 40 still confirms "more than 40"."""


@dataclass(frozen=True)
class Figure:
    """A quantity in its kind's base unit, or a date as the number YYYYMMDD."""

    span: Span
    """All of it, with its bound, currency and unit."""
    numeral: Span
    """The digits or number words alone."""
    amount: Span
    """The numeral with its sign, currency and unit, but without a bound such as "about"."""
    kind: str
    low: float
    high: float
    """Above `low` in a range, or in a date that covers more than one day."""
    step: float = 0
    """The precision that it may have been rounded to: 100,000 for "4.2 million"."""
    bound: Bound = "exact"
    factor: float = 1
    scale: Span | None = None
    """A word such as "million"."""
    other: float | None = None
    """Its value if the decimal and thousands marks are swapped: 16,400 for "16.400"."""


@dataclass(frozen=True)
class Fact:
    """Something stated. Facts are equal if they mean the same, as "£4.2m" and "£4.2 million" do."""

    meaning: str
    words: str = field(compare=False)
    span: Span = field(default=Span(0, 0), compare=False)
    currency: str = ""


def relate(claimed: Figure, given: Figure) -> Relation:
    """Return whether a source's figure bears out the claimed one, rules it out, or does neither."""
    is_misread = _may_be_misread(given, claimed) or _may_be_misread(claimed, given)
    if claimed.kind != given.kind or is_misread:
        return "open"
    if claimed.kind == DATE:
        return _relate_dates(claimed, given)
    if claimed.kind == CLOCK:
        return "agrees" if claimed.low == given.low else "open"  # both times may be true
    if _bears_out(claimed, given):
        return "agrees"
    return "conflicts" if _rules_out(claimed, given) else "open"


def _may_be_misread(figure: Figure, beside: Figure) -> bool:
    """Whether an ambiguous figure like "16.400" is closer to `beside` when read the other way."""
    if not (figure.other and beside.low):
        return False
    as_read, other = (abs(math.log(abs(v / beside.low))) for v in (figure.low, figure.other))
    return other < as_read


def _bears_out(claimed: Figure, given: Figure) -> bool:
    """Whether the source's figure confirms the claim: exactly, rounded, or close inside a limit."""
    gap = max(_gap(claimed.low, given.low), _gap(claimed.high, given.high))
    is_converted = claimed.factor != given.factor
    if claimed.bound in _LIMITS:
        # "Up to 60%" promises that 60% is reached, "children over 5" are not "children over 12",
        # and nobody reports 30 deaths as "at least 3".
        must_be_met = claimed.bound == "at_most" or given.bound in _LIMITS or is_converted
        reach = _ROUNDING if must_be_met else _FAR_INSIDE
        (low, high), (given_low, given_high) = _extent(claimed), _extent(given)
        edge = given.low if high == math.inf else given.high  # "20 to 40" is "up to 40"
        return low <= given_low and given_high <= high and _gap(claimed.high, edge) <= reach
    if claimed.low != claimed.high or given.low != given.high:
        return not gap and given.bound in ("exact", claimed.bound)
    if claimed.bound == "exact":
        shows_rounding = claimed.scale or is_converted or claimed.step < claimed.factor
        is_rounded = shows_rounding and _rounds_to(given, claimed) and gap <= _ROUNDING
        return given.bound == "exact" and bool(is_rounded or not gap)
    if given.bound in _LIMITS or (claimed.bound == "nearly" and given.low > claimed.low):
        return False
    return gap <= _ROUNDING or (_rounds_to(given, claimed) and gap <= 2 * _ROUNDING)


def _rules_out(claimed: Figure, given: Figure) -> bool:
    """Whether the two cannot both be true, even if one is rounded or converted."""
    (low, high), (given_low, given_high) = _extent(claimed), _extent(given)
    if low <= given_high and given_low <= high:
        return False
    gap = _gap(claimed.low, given.low)
    if claimed.bound in _LIMITS:  # "over 40" is not 40, but "over 400" may be a rounded 400
        is_rounded = given.step > given.factor or given.scale or claimed.factor != given.factor
        return not (is_rounded and _rounds_to(claimed, given))
    if {claimed.bound, given.bound} & {"about", "nearly"} and gap <= _FAR:
        return False
    finer, coarser = sorted((claimed, given), key=lambda figure: figure.step)
    is_converted = claimed.factor != given.factor and gap <= _ROUNDING
    return not (is_converted or (_rounds_to(finer, coarser) and gap <= 3 * _ROUNDING))


def _relate_dates(claimed: Figure, given: Figure) -> Relation:
    if given.bound != "exact":
        same = (claimed.bound, claimed.low, claimed.high) == (given.bound, given.low, given.high)
        return "agrees" if same else "open"
    low, high = given.low, given.high
    if claimed.low < YEAR and high - low <= MONTH:  # the claim has only a month, or a day of it
        low, high = low % YEAR, high % YEAR
    elif min(claimed.low, low) < YEAR:
        return "open"
    side = "under" if high < claimed.low else "over" if low > claimed.high else None
    if claimed.bound in ("over", "under"):
        return "open" if side is None else "agrees" if side == claimed.bound else "conflicts"
    if claimed.low <= low and high <= claimed.high:
        return "agrees"
    return "conflicts" if side and claimed.bound == "exact" else "open"


def _extent(figure: Figure) -> tuple[float, float]:
    """Return the least and the greatest value that a figure allows."""
    slack = abs(figure.low) * _ROUNDING
    return {
        "exact": (figure.low, figure.high),
        "about": (figure.low - slack, figure.high + slack),
        "nearly": (figure.low - slack, figure.high),
        "over": (math.nextafter(figure.low, math.inf), math.inf),
        "at_least": (figure.low, math.inf),
        "under": (-math.inf, math.nextafter(figure.high, -math.inf)),
        "at_most": (-math.inf, figure.high),
    }[figure.bound]


def _rounds_to(finer: Figure, coarser: Figure) -> bool:
    return abs(finer.low - coarser.low) <= coarser.step / 2 * (1 + 1e-9)


def _gap(one: float, other: float) -> float:
    return 0 if math.isclose(one, other) else abs(one - other) / max(abs(one), abs(other))
