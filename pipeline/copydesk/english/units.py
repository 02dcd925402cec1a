"""Units of measure and currencies, and how to convert within a kind."""

import re
from typing import NamedTuple


class Unit(NamedTuple):
    """What is measured, and how many of that kind's base unit this one holds."""

    kind: str
    factor: float = 1


# Each currency and temperature scale is a kind of its own, since no factor converts it.
_SPELLINGS = {
    r"percentage[ -]points?": Unit("points"),
    r"%|per ?cent|pct": Unit("percent"),
    r"km/h|kph|kilomet(?:re|er)s (?:per|an) hour": Unit("speed"),
    r"mph|miles (?:per|an) hour": Unit("speed", 1.609344),
    r"km[2²]|(?:sq\.?|square) (?:km|kilomet(?:re|er)s?)": Unit("area", 1e6),
    r"m[2²]|(?:sq\.?|square) (?:m|met(?:re|er)s?)": Unit("area"),
    r"(?:sq\.?|square) (?:mi|miles?)": Unit("area", 2_589_988),
    r"(?:sq\.?|square) (?:ft|feet|foot)": Unit("area", 0.092903),
    r"hectares?|ha": Unit("area", 1e4),
    r"acres?": Unit("area", 4046.856),
    r"km|kilomet(?:re|er)s?": Unit("length", 1000),
    r"cm|centimet(?:re|er)s?": Unit("length", 0.01),
    r"mm|millimet(?:re|er)s?": Unit("length", 0.001),
    r"m|met(?:re|er)s?": Unit("length"),
    r"mi|miles?": Unit("length", 1609.344),
    r"yards?": Unit("length", 0.9144),
    r"ft|feet|foot": Unit("length", 0.3048),
    r"inch(?:es)?": Unit("length", 0.0254),
    r"kg|kilo(?:gram)?s?": Unit("mass"),
    r"mg|milligrams?": Unit("mass", 1e-6),
    r"(?-i:g)|grams?": Unit("mass", 0.001),
    r"tonnes?|metric tons?": Unit("mass", 1000),
    r"tons?": Unit("tons"),
    r"lbs?": Unit("mass", 0.453592),
    r"ml|millilit(?:re|er)s?": Unit("volume", 0.001),
    r"lit(?:re|er)s?": Unit("volume"),
    r"gallons?": Unit("gallons"),
    r"ms|milliseconds?": Unit("time", 0.001),
    r"secs?|seconds?": Unit("time"),
    r"mins?|minutes?": Unit("time", 60),
    r"hrs?|hours?": Unit("time", 3600),
    r"days?": Unit("time", 86_400),
    r"weeks?": Unit("time", 604_800),
    r"months?": Unit("time", 2_629_800),
    r"years?": Unit("time", 31_557_600),
    r"decades?": Unit("time", 315_576_000),
    r"kwh|kilowatt[ -]hours?": Unit("energy"),
    r"mwh|megawatt[ -]hours?": Unit("energy", 1e3),
    r"gwh|gigawatt[ -]hours?": Unit("energy", 1e6),
    r"kw|kilowatts?": Unit("power"),
    r"mw|megawatts?": Unit("power", 1e3),
    r"gw|gigawatts?": Unit("power", 1e6),
    r"kb|kilobytes?": Unit("data"),
    r"mb|megabytes?": Unit("data", 1e3),
    r"gb|gigabytes?": Unit("data", 1e6),
    r"tb|terabytes?": Unit("data", 1e9),
    r"° ?c|degrees (?:c|celsius)": Unit("celsius"),
    r"° ?f|degrees (?:f|fahrenheit)": Unit("fahrenheit"),
    r"(?:us ?)?\$|usd|(?:us )?dollars?": Unit("dollars"),
    r"£|gbp|pounds?": Unit("pounds"),
    r"(?-i:p)|pence": Unit("pounds", 0.01),
    r"€|eur|euros?": Unit("euros"),
    r"¥|jpy|yen": Unit("yen"),
    r"₹|inr|rupees?": Unit("rupees"),
    r"au?\$|aud": Unit("Australian dollars"),
    r"ca?\$|cad": Unit("Canadian dollars"),
}
UNIT = "|".join(_SPELLINGS)
CURRENCY = r"(?:us ?|au?|ca?)?\$|[£€¥₹]|usd|gbp|eur|jpy|inr|aud|cad"


def unit_of(spelling: str) -> Unit:
    """The unit for text that `UNIT` or `CURRENCY` matched."""
    return next(
        unit for pattern, unit in _SPELLINGS.items() if re.fullmatch(pattern, spelling, re.I)
    )
