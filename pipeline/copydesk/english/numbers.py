"""Find the quantities in a sentence, in digits or words, with their bounds and units."""

import re
from collections.abc import Iterator

from copydesk.core.spans import Span
from copydesk.english.dates import find_dates
from copydesk.english.figures import CLOCK, COUNT, LABEL, ORDINAL, Bound, Figure
from copydesk.english.lexicon import FILLER
from copydesk.english.lists import load, word_list

_UNITS = {spelling: (kind, float(n)) for spelling, (kind, n) in load("units")["units"].items()}
"""Maps each unit's pattern to what it measures and its size in the base unit for that."""
_SCALES = {word: float(value) for word, value in load("units")["scales"].items()}
_CURRENCY = r"(?:us ?|au?|ca?)?\$|[£€¥₹]|usd|gbp|eur|jpy|inr|aud|cad"
MONEY = frozenset(kind for spelling, (kind, _) in _UNITS.items() if re.search("[$£€¥₹]", spelling))
"""The kinds that are currencies."""

_FIXED_SPACES = "\u00a0\u2007\u2009\u202f"
_END = r"(?!\d|[.,]\d)"
_DECIMALS = r"(?:[.,]\d{1,12})?"
_ENGLISH = r"(?:\d{1,3}(?:,\d{3}){1,6}|\d{1,18})(?:\.\d{1,12})?"
_SPACED = rf"[1-9]\d{{0,2}}(?: \d{{3}}){{1,6}}{_DECIMALS}"
_MARKED = "|".join(
    (
        rf"[1-9]\d{{0,2}}(?:[{_FIXED_SPACES}'’]\d{{3}}){{1,6}}{_DECIMALS}",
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
"""A pattern for digits as different countries group them: "1.234,5", "12 345", "1,23,456"."""

_AMBIGUOUS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
"""Digits such as "16.400" or "1,250", whose mark may be for decimals or for thousands."""
_WORD_BEFORE = re.compile(r"([^\W\d]+|\d) \Z")
_NUMBERED = frozenset("day week month year route room page number item line platform".split())

_SMALL, _TENS, _ORDINALS, _LONG_SCALE = (
    "|".join(word_list(f"figures.{name}").words.split())
    for name in ("small", "tens", "ordinals", "scales")
)
_WORDS = {
    **{word: value for value, word in enumerate(_SMALL.split("|"))},
    **{word: value * 10 for value, word in enumerate(_TENS.split("|"), 2)},
    **{word: value for value, word in enumerate(_ORDINALS.split("|"), 1)},
    "a": 1,
}
_BOUNDS: dict[Bound, str] = load("units")["bounds"]
_DASH = "[-−–‒‑‐—﹣－]"
# A dash is a minus sign if it touches its number and nothing but a space or an opener before it.
_MINUS = (
    rf"(?<![^\s(\[=:~≈/|\"“‘]){_DASH}|(?<![^\s(])− |(?<![^\s(])(?<!or )(?<!\d )(?:minus|negative) "
)
_SPELLED = rf"(?:{_TENS})(?:[ -](?:{_SMALL}))?|{_SMALL}"
_BOUND = "|".join(f"(?P<{name}>{words})" for name, words in _BOUNDS.items())
_AMOUNT = (
    rf"(?P<between>between )?(?P<amount>(?P<minus>{_MINUS})?"
    rf"(?:(?P<currency>{_CURRENCY}) ?(?P<inner_minus>{_DASH})?)?"
    rf"(?P<number>{DIGITS}|(?:{_SPELLED}|a(?= (?:{_LONG_SCALE})))\b)"
    rf"(?:(?(between) and |(?:[–-]| to ))"
    rf"(?P<upper_minus>(?<= ){_DASH})?[$£€]?(?P<upper>{DIGITS}))?"
    # "m" is a million after a currency or before a plural, and otherwise metres.
    rf"(?P<scale>[ -]?(?:{_LONG_SCALE}|bn|mn|tn)\b|k\b"
    r"|(?(currency) ?[mb]\b|m(?= (?:people|[a-z]{3,}[a-rt-z]s)\b)))?(?P<plus>\+)?"
    rf"(?:[ -]?(?(currency)(?:dollars|pounds|euros)|(?P<unit>{'|'.join(_UNITS)}))(?!\w))?"
    r"(?P<below_zero> below (?:zero|freezing))?)"
    r"(?P<or_more> or more)?"
)
_QUANTITY = re.compile(
    rf"(?<!\w)(?<!\d\.)(?:(?:{_BOUND}) ?)?"
    r"(?:(?P<clock>(?P<hour>1[0-2]|0?[1-9])(?:[:.](?P<minute>[0-5]\d))? ?(?P<half>[ap])\.?m)"
    r"|(?P<label>(?![1-9]\d{0,2}(?:\.\d{3})+(?!\.?\d))(?:\d+\.){2,9}\d+|\d+(?::\d\d)+)"
    rf"|(?P<ordinal>\d{{1,9}}(?:st|nd|rd|th)|{_ORDINALS})|{_AMOUNT})(?![^\W_])",
    re.IGNORECASE | re.ASCII,
)
_SPACE_BY_A_UNIT = re.compile(rf"(?<!\d)[{_FIXED_SPACES}]|[{_FIXED_SPACES}](?!\d)")
_LEAD = re.compile(r"\b(by|to|from) \Z", re.IGNORECASE)
_WIDEST_RANGE = 4
"""In "by X to Y", Y may be at most this many times X to make a range; otherwise it is two
figures."""
_COUNTS_ONE = re.compile(r"[ -](?!(?:of|that|which|who|and|or|is|was|to|for|with)\b)[a-z]")
_NAME_BEFORE = re.compile(r"(?:[A-Za-z]-|#|\b(?P<word>[A-Z]\w*|version|issue|room|route) )\Z")
_PLURAL_AFTER = re.compile(r"-|(?: [a-z]+)? (?:people|staff|(?!(?:was|has|is|its|as)\b)[a-z]+s)\b")


def find_figures(text: str) -> list[Figure]:
    """Return every date and quantity, in reading order."""
    dates = find_dates(text)
    rest = _SPACE_BY_A_UNIT.sub(" ", without_idioms(text))
    for start, end in (date.span for date in dates):
        rest = rest[:start] + "\0" * (end - start) + rest[end:]
    return sorted([*dates, *_quantities(rest)], key=lambda figure: figure.span)


def without_idioms(text: str) -> str:
    """Return the text with number words that count nothing blanked out, at the same offsets."""
    return word_list("figures.not-figures").pattern.sub(lambda idiom: "\0" * len(idiom[0]), text)


def _quantities(text: str) -> Iterator[Figure]:
    at = 0
    while match := _QUANTITY.search(text, at):
        at = match.end()
        if match[0].lower() == "one" and not _COUNTS_ONE.match(text, at):
            continue  # "one of them", "the old one"
        if " " in (match["number"] or "") and _is_a_list(match):
            # Two numbers side by side, so read the first alone and then carry on.
            at = text.index(" ", match.start("number"))
            match = _QUANTITY.search(text, match.start(), at) or match
        span = Span(*match.span())
        if match["clock"]:
            hour = int(match["hour"]) % 12 + 12 * (match["half"].lower() == "p")
            minutes = hour * 60 + int(match["minute"] or 0)
            clock = Span(*match.span("clock"))
            yield Figure(span, clock, clock, CLOCK, minutes, minutes)
        elif match["label"] or _is_part_of_a_name(match) or _is_a_list(match):
            # A version or a lap time is equal to another or not, and never near it.
            digits = Span(*match.span("label" if match["label"] else "amount"))
            yield Figure(span, span, digits, f"{LABEL} {match[0].lower()}", 0, 0)
        elif match["ordinal"]:
            value = _WORDS.get(match["ordinal"].lower()) or int(match["ordinal"][:-2])
            ordinal = Span(*match.span("ordinal"))
            yield Figure(span, ordinal, ordinal, ORDINAL, value, value)
        elif match["upper"] and _is_two_figures(match):
            # Read the first figure alone, and then carry on.
            at = match.start("upper") - (text[match.start("upper") - 1] in "$£€")
            at -= bool(match["upper_minus"])
            yield _quantity(match, upper=None)
        else:
            yield _quantity(match, match["upper"])


def _is_two_figures(match: re.Match[str]) -> bool:
    """Whether it is two figures, as in "from 10 to 20" and "by 40 to 310", and not a range."""
    before = _LEAD.search(match.string, max(0, match.start() - 6), match.start())
    lead = before[1].lower() if before else ""
    if lead != "by" or " to " not in match[0] or match["unit"] or match["scale"]:
        return lead == "from"
    first = _value(match["number"])
    return not first < _value(match["upper"]) <= _WIDEST_RANGE * first


def _is_part_of_a_name(match: re.Match[str]) -> bool:
    """Whether this is the number in "COVID-19", "Apollo 11" or "Python 3.12"."""
    before = _NAME_BEFORE.search(match.string, max(0, match.start() - 30), match.start())
    if not before or not re.fullmatch(r"[\d.]+", match[0]):
        return False
    if not before["word"]:
        return True
    counts = "." not in match[0] and _PLURAL_AFTER.match(match.string, match.end())
    return not counts and before["word"].lower() not in FILLER | {"only", "all", "another"}


def _is_a_list(match: re.Match[str]) -> bool:
    """Whether digits are several numbers, as in "pages 3,4", "route 9 200 times" or two columns."""
    text, digits, (start, end) = match.string, match["number"] or "", match.span("number")
    has_unit = any(match[part] for part in ("currency", "scale", "unit", "minus"))
    if re.fullmatch(_DECIMAL_COMMA, digits) and not digits.startswith("0,"):
        return not has_unit
    if " " not in digits or digits[0].isalpha() or " 0" in digits:
        return False
    before = _WORD_BEFORE.search(text, max(0, start - 30), start)
    word = before[1] if before else ""
    if word.lower() in FILLER:
        return False
    is_a_label = word.istitle() or word.isdigit() or word in _NUMBERED
    return is_a_label or not (has_unit or re.match(" [a-z]", text[end : end + 2]))


def _quantity(match: re.Match[str], upper: str | None) -> Figure:
    spelling = match["currency"] or match["unit"]
    named = (unit for pattern, unit in _UNITS.items() if re.fullmatch(pattern, spelling, re.I))
    kind, factor = next(named) if spelling else (COUNT, 1)
    scale = _SCALES[match["scale"].strip(" -").lower()] if match["scale"] else 1
    size = scale * factor
    sign = -1 if match["minus"] or match["inner_minus"] or match["below_zero"] else 1
    first = last = _value(match["number"]) * size * sign
    if upper:
        last = _value(upper) * size * (-1 if match["upper_minus"] or match["below_zero"] else 1)
    is_a_rate = kind == "percent" and "." in match["number"]  # "4.125%" is not thousands
    other = None
    if _AMBIGUOUS.fullmatch(match["number"]) and not is_a_rate:
        other = float(match["number"].replace(".", "").replace(",", ".")) * size * sign
    unstated: Bound = "at_least" if match["plus"] or match["or_more"] else "exact"
    cut_short = match["upper"] and not upper
    return Figure(
        span=Span(match.start(), match.end("number") if cut_short else match.end()),
        numeral=Span(match.start("number"), match.end("upper" if upper else "number")),
        amount=Span(match.start("amount"), match.end("number" if cut_short else "amount")),
        kind=kind,
        low=min(first, last) if min(first, last) < 0 else first,
        high=max(first, last) if min(first, last) < 0 else last,
        step=_step(match["number"]) * size,
        bound=next((name for name in _BOUNDS if match[name]), unstated),
        factor=factor,
        scale=Span(*match.span("scale")) if match["scale"] and not cut_short else None,
        other=other,
    )


def in_english(digits: str) -> str:
    """Return the number with commas for its thousands and a point for its decimals."""
    if re.fullmatch(_ENGLISH, digits) and not digits.startswith("0,"):
        return digits
    if digits.startswith("."):
        return f"0{digits}"
    *groups, last = re.split(r"\D", digits)
    marks = re.findall(r"\D", digits)
    if marks[-1] in ".,·" and marks.count(marks[-1]) == 1:  # a decimal mark is never repeated
        return f"{int(''.join(groups)):,}.{last}"
    return f"{int(''.join([*groups, last])):,}"


def _value(number: str) -> float:
    if not number[0].isalpha():
        return float(in_english(number).replace(",", ""))
    return sum(_WORDS[word] for word in re.split("[ -]", number.casefold()))


def _step(number: str) -> float:
    """Return the place of its last significant digit: 0.1 for "4.2", and 100 for "1,200"."""
    digits = in_english(number) if not number[0].isalpha() else number
    whole, point, decimals = digits.replace(",", "").partition(".")
    if point:
        return 10.0 ** -len(decimals)
    return 10.0 ** (len(whole) - len(whole.rstrip("0"))) if len(whole) > 2 else 1
