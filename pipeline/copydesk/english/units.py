"""Units of measure and currencies, and how to convert within a kind."""

import re
from typing import NamedTuple

from copydesk.english.lists import load


class Unit(NamedTuple):
    """What is measured, and how many of that kind's base unit this one holds."""

    kind: str
    factor: float = 1


_SPELLINGS = {
    spelling: Unit(kind, float(factor))
    for spelling, (kind, factor) in load("units")["units"].items()
}
SCALES = {word: float(value) for word, value in load("units")["scales"].items()}
UNIT = "|".join(_SPELLINGS)
CURRENCY = r"(?:us ?|au?|ca?)?\$|[£€¥₹]|usd|gbp|eur|jpy|inr|aud|cad"


def unit_of(spelling: str) -> Unit:
    """The unit for text that `UNIT` or `CURRENCY` matched."""
    return next(
        unit for pattern, unit in _SPELLINGS.items() if re.fullmatch(pattern, spelling, re.I)
    )


MONEY = frozenset(unit_of(sign).kind for sign in "$ £ € ¥ ₹ A$ C$".split())
"""The kinds that are currencies."""
