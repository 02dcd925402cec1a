"""Spell a source's numbers in English, so that a correction taken from one can be printed."""

import re

from copydesk.english.figures import DATE, LABEL
from copydesk.english.numbers import find_figures
from copydesk.english.numerals import DIGITS, FIXED_SPACES, in_english
from copydesk.english.units import CURRENCY, UNIT

_FOREIGN = re.compile(
    rf"\d[{FIXED_SPACES} '’·]\d|\d,\d\d?(?!\d)|\b0,\d|(?<!\d)\.\d|,\d{{4}}|\.\d{{3}}[.,]\d"
)
_MEASURED = rf"\s?(?i:{UNIT}|million|billion|bn)(?!\w)"
_DECIMAL_COMMA, _DECIMAL_POINT = (
    re.compile(
        rf"(?<![\d.,])(?:[$£€]\s?\d+{mark}\d\d?(?![.,]?\d)|\d+{mark}\d\d?{_MEASURED}"
        rf"|\d{{1,3}}(?:{group}\d{{3}})+{mark}\d\d?(?!\d))"
    )
    for mark, group in ((",", r"\."), (r"\.", ","))
)
_POINT_FOR_THOUSANDS = re.compile(r"(?<![\w.,])([1-9]\d{0,2})\.(\d{3})(?![.,]?\d|\s?%)")
_COMMA_FOR_DECIMALS = re.compile(r"(?<![\w.,])(\d+),(\d\d?)(?![.,]?\d)")
_LOOSE_MINUS = re.compile(r"(?:\\-|(?:(?<=\bwas )|(?<=\bof )|(?<=\bto ))[-–] )(?=[$£€]?\d)")
_BRACKETED = rf"(?P<sign>{CURRENCY})? ?\((?P<amount>(?:{CURRENCY})? ?{DIGITS}[ a-z%]{{0,9}})\)"
# Elsewhere in a sentence, brackets hold an aside: "sales were £5m (£4m)".
_LOSS = re.compile(rf"(?P<lead>\b(?:was|were|is|are|of|at|to) |: ){_BRACKETED}", re.IGNORECASE)


def has_decimal_commas(text: str) -> bool:
    """Whether a text writes "2,5%" and never "2.5%"."""
    return bool(_DECIMAL_COMMA.search(text)) and not _DECIMAL_POINT.search(text)


def raised(text: str) -> str:
    """Superscript digits as such, so that a footnote's number never joins the figure before it."""
    return text.translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))


def respelled(text: str, *, decimal_commas: bool = False) -> str:
    """The text with its numbers in English, and a minus sign for an accountant's brackets."""
    if decimal_commas:
        text = _POINT_FOR_THOUSANDS.sub(r"\1,\2", text)
        text = _COMMA_FOR_DECIMALS.sub(r"\1.\2", text)
    if _FOREIGN.search(text):
        for figure in reversed(find_figures(text)):
            if figure.kind != DATE and not figure.kind.startswith(LABEL):
                start, end = figure.numeral
                digits = re.sub(DIGITS, lambda found: in_english(found[0]), text[start:end])
                text = text[:start] + digits + text[end:]
    return _LOSS.sub(_as_loss, _LOOSE_MINUS.sub("-", text))


def _as_loss(match: re.Match[str]) -> str:
    amount = f"{match['sign'] or ''}{match['amount']}"
    is_year_or_note = re.fullmatch(r"(?:19|20)\d\d|\d\d?", amount)
    return match[0] if is_year_or_note else f"{match['lead']}-{amount}"
