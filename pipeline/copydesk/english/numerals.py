"""Digits as different countries group them, and their English spelling.

Most foreign spellings have one meaning: "1.234,5", "1'234", "12 345" and "1,23,456". Two have
not: "16.400" and "1,250" are read in the English way, and `other_value` gives the other reading.
"""

import re

from copydesk.english.lexicon import FILLER

FIXED_SPACES = "\u00a0\u2007\u2009\u202f"
_END = r"(?!\d|[.,]\d)"
_DECIMALS = r"(?:[.,]\d{1,12})?"
_ENGLISH = r"(?:\d{1,3}(?:,\d{3}){1,6}|\d{1,18})(?:\.\d{1,12})?"
_SPACED = rf"[1-9]\d{{0,2}}(?: \d{{3}}){{1,6}}{_DECIMALS}"
_MARKED = "|".join(
    (
        rf"[1-9]\d{{0,2}}(?:[{FIXED_SPACES}'’]\d{{3}}){{1,6}}{_DECIMALS}",
        r"[1-9]\d?(?:,\d\d){1,5},\d{3}(?:\.\d{1,12})?",  # lakhs and crores
        r"[1-9]\d{0,2}(?:\.\d{3}){1,6},\d{1,12}",
        r"[1-9]\d{0,2}(?:\.\d{3}){2,6}",
        r"\d{1,18}·\d{1,12}",
        r"0,\d{3,12}",
    )
)
_NO_ZERO = r"(?<![^\s($£€−–-])\.\d{1,12}"
_DECIMAL_COMMA = r"\d{1,18},(?:\d\d?|\d{4,12})"
DIGITS = rf"(?:(?:{_MARKED}|{_DECIMAL_COMMA}|{_SPACED}){_END}|{_ENGLISH}|{_NO_ZERO})"
"""Not every match is one number: ask `is_one_number`."""

_AMBIGUOUS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_WORD_BEFORE = re.compile(r"(?:(?P<word>[^\W\d]+)|(?P<digit>\d)) \Z")
_NUMBERED = frozenset("day week month year route room page number item line platform".split())


def is_one_number(text: str, start: int, end: int, *, has_unit: bool) -> bool:
    """Whether digits are one number, and not "pages 3,4", "route 9 200 times" or two columns."""
    digits = text[start:end]
    if re.fullmatch(_DECIMAL_COMMA, digits) and not digits.startswith("0,"):
        return has_unit
    if " " not in digits:
        return True
    before = _WORD_BEFORE.search(text, max(0, start - 30), start)
    word = (before["word"] or "") if before else ""
    if " 0" in digits or word.lower() in FILLER:
        return True
    if word.istitle() or word in _NUMBERED or (before and before["digit"]):
        return False
    return has_unit or re.match(" [a-z]", text[end : end + 2]) is not None


def in_english(digits: str) -> str:
    """A number with commas for its thousands and a point for its decimals."""
    if re.fullmatch(_ENGLISH, digits) and not digits.startswith("0,"):
        return digits
    if digits.startswith("."):
        return f"0{digits}"
    *groups, last = re.split(r"\D", digits)
    marks = re.findall(r"\D", digits)
    if marks[-1] in ".,·" and marks.count(marks[-1]) == 1:  # a decimal mark is never repeated
        return f"{int(''.join(groups)):,}.{last}"
    return f"{int(''.join([*groups, last])):,}"


def other_value(digits: str) -> float | None:
    """What "16.400" or "1,250" is where the point and the comma swap their jobs."""
    if not _AMBIGUOUS.fullmatch(digits):
        return None
    return float(digits.replace(".", "").replace(",", "."))
