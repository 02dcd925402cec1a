"""A number or a date as a writer gave it, and whether a source's figure bears it out."""

import math
from dataclasses import dataclass, field
from typing import Literal

from copydesk.core.spans import Span

Bound = Literal["exact", "about", "nearly", "over", "under", "at_least", "at_most"]
Relation = Literal["agrees", "conflicts", "open"]

DATE, CLOCK, COUNT, ORDINAL, LABEL = "date", "clock", "count", "ordinal", "label"
_ABOVE, _BELOW = ("over", "at_least"), ("under", "at_most")
_ROUNDING = 0.05
"""How far a rounded figure may stray and still be the same figure."""
_FAR = 0.25
"""How far from "about 40" a figure must be to contradict it."""
_FAR_INSIDE = 0.5
"""How far past "more than 40" a figure may be and still confirm it."""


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
    """What it may have been rounded to: 100,000 for "4.2 million"."""
    bound: Bound = "exact"
    factor: float = 1
    scale: Span | None = None
    """A word such as "million"."""
    other: float | None = None
    """What it is if its point or comma was meant the other way: 16,400 for "16.400"."""


@dataclass(frozen=True)
class Fact:
    """Something stated. Facts are equal if they mean the same, as "£4.2m" and "£4.2 million" do."""

    meaning: str
    words: str = field(compare=False)
    span: Span = field(default=Span(0, 0), compare=False)
    currency: str = ""


def relate(claimed: Figure, given: Figure) -> Relation:
    """Whether the claimed figure must be true, or must be false, if the source's is true."""
    if _may_be_misread(given, claimed) or _may_be_misread(claimed, given):
        return "open"
    return _relate(claimed, given)


def _may_be_misread(figure: Figure, beside: Figure) -> bool:
    """Whether the other reading of its digits is the one nearer in size to the figure beside it."""
    if not (figure.other and beside.low):
        return False
    as_read, other = (
        abs(math.log(abs(value / beside.low))) for value in (figure.low, figure.other)
    )
    return other < as_read


def _relate(claimed: Figure, given: Figure) -> Relation:
    if claimed.kind != given.kind:
        return "open"
    if claimed.kind == DATE:
        return _relate_dates(claimed, given)
    if claimed.kind == CLOCK:
        return "agrees" if claimed.low == given.low else "open"  # both times may be true
    if claimed.bound in _ABOVE + _BELOW:
        # "Up to 40 hours" does follow from "up to 40 minutes", but nobody means it so.
        same_digits = not _gap(claimed.low / claimed.factor, given.low / given.factor)
        relation = _relate_bound(claimed, given)
        slipped = same_digits and claimed.factor != given.factor
        misleads = slipped or _is_far_inside(claimed, given)
        return "open" if relation == "agrees" and misleads else relation
    if claimed.low != claimed.high or given.low != given.high:
        return _relate_ranges(claimed, given)
    if given.bound in _ABOVE + _BELOW:
        wrong_side = (claimed.low < given.low) == (given.bound in _ABOVE)
        return "conflicts" if wrong_side and not _close(claimed, given) else "open"
    return _relate_points(claimed, given)


def _is_far_inside(limit: Figure, given: Figure) -> bool:
    """Whether a limit holds in logic, and is still not what the source says.

    "Up to 60%" promises that 60% is reached, "children over 5" are not "children over 12", and
    nobody reports 30 deaths as "at least 3".
    """
    edge = given.low if limit.bound in _ABOVE else given.high
    must_be_met = limit.bound == "at_most" or given.bound in _ABOVE + _BELOW
    return _gap(limit.low, edge) > (_ROUNDING if must_be_met else _FAR_INSIDE)


def _relate_points(claimed: Figure, given: Figure) -> Relation:
    gap = _gap(claimed.low, given.low)
    if claimed.bound == "exact" and given.bound == "exact":
        converted = claimed.factor != given.factor
        shows_rounding = claimed.scale or converted or claimed.step < claimed.factor
        if not gap or (shows_rounding and _rounds_to(given, claimed) and gap <= _ROUNDING):
            return "agrees"
        return "open" if _close(claimed, given) else "conflicts"
    if gap > _FAR and not _close(claimed, given):
        return "conflicts"
    if claimed.bound == "exact":
        return "open"  # the source hedges, and the claim does not
    if claimed.bound == "nearly" and given.low > claimed.low:
        return "open"
    near = gap <= _ROUNDING or (_rounds_to(given, claimed) and gap <= 2 * _ROUNDING)
    return "agrees" if near else "open"


def _relate_bound(claimed: Figure, given: Figure) -> Relation:
    # Mirror an upper bound, so that what follows need only think about "more than".
    sign = 1 if claimed.bound in _ABOVE else -1
    limit = sign * claimed.low
    low, high = sorted(sign * value for value in _extent(given))
    strict = claimed.bound in ("over", "under")
    beyond = given.bound == ("over" if sign > 0 else "under")
    if low > limit or (low == limit and (beyond or not strict)):
        return "agrees"
    if high < limit or (high == limit and strict):
        rounded = given.step > given.factor or given.scale or claimed.factor != given.factor
        return "open" if rounded and _rounds_to(claimed, given) else "conflicts"
    return "open"


def _relate_ranges(claimed: Figure, given: Figure) -> Relation:
    if not _gap(claimed.low, given.low) and not _gap(claimed.high, given.high):
        return "agrees" if given.bound in ("exact", claimed.bound) else "open"
    (low, high), (given_low, given_high) = _extent(claimed), _extent(given)
    return "conflicts" if high < given_low or low > given_high else "open"


def _relate_dates(claimed: Figure, given: Figure) -> Relation:
    if given.bound != "exact":
        same = (claimed.bound, claimed.low, claimed.high) == (given.bound, given.low, given.high)
        return "agrees" if same else "open"
    low, high, given_low, given_high = claimed.low, claimed.high, given.low, given.high
    if not has_year(claimed):
        if given_high - given_low > 100:
            return "open"
        given_low, given_high = given_low % 10_000, given_high % 10_000
    elif not has_year(given):
        return "open"
    earlier, later = given_high < low, given_low > high
    within = low <= given_low and given_high <= high
    if claimed.bound == "over":
        return "agrees" if later else "conflicts" if earlier else "open"
    if claimed.bound == "under":
        return "agrees" if earlier else "conflicts" if later else "open"
    if within:
        return "agrees"
    return "conflicts" if claimed.bound == "exact" and (earlier or later) else "open"


def has_year(date: Figure) -> bool:
    """Whether a date says more than its day and month."""
    return date.low >= 10_000


def _extent(figure: Figure) -> tuple[float, float]:
    slack = abs(figure.low) * _ROUNDING
    if figure.bound in _ABOVE:
        return figure.low, math.inf
    if figure.bound in _BELOW:
        return -math.inf, figure.high
    if figure.bound == "exact":
        return figure.low, figure.high
    return figure.low - slack, figure.high + (slack if figure.bound == "about" else 0)


def _close(one: Figure, other: Figure) -> bool:
    """Whether rounding or a conversion could explain the difference."""
    gap = _gap(one.low, other.low)
    if one.factor != other.factor and gap <= _ROUNDING:
        return True
    finer, coarser = sorted((one, other), key=lambda figure: figure.step)
    return not gap or (_rounds_to(finer, coarser) and gap <= 3 * _ROUNDING)


def _rounds_to(finer: Figure, coarser: Figure) -> bool:
    return abs(finer.low - coarser.low) <= coarser.step / 2 * (1 + 1e-9)


def _gap(one: float, other: float) -> float:
    return 0 if math.isclose(one, other) else abs(one - other) / max(abs(one), abs(other))
