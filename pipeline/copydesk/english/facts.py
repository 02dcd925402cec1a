"""List the facts that a passage states, so that two wordings of it can be compared.

Figures and dates come from `find_figures`, and the rest from the word lists. Every digit ends up
in some fact, also where `find_figures` can give it no value, as in "10x" or "½".
"""

import re
from collections.abc import Iterator

from copydesk.core.spans import Span, Spans
from copydesk.english.dates import MONTHS, year_month_day
from copydesk.english.figures import CLOCK, COUNT, DATE, LABEL, MONTH, ORDINAL, Fact, Figure
from copydesk.english.lists import word_list
from copydesk.english.numbers import DIGITS, MONEY, find_figures, in_english, without_idioms

_LISTS = {
    "number": ["figures.inexact"],
    "unit": ["figures.measures"],
    "date": ["dates.times"],
    "hedge": ["meaning.hedges", "meaning.degrees"],
    "negation": ["meaning.negations", "meaning.denials"],
    "qualifier": ["meaning.qualifiers"],
    "attribution": ["meaning.attributions"],
}
_OTHER_DIGITS = re.compile(
    r"(?:[<>≤≥±~]|(?<![\w%])[-−+.])(?= ?[$£€¥₹]?\d)|\d+(?:[.,:/]\d+)*\w*\+?|[¼-¾⅐-⅞¹²³⁰⁴-⁹†‡]"
)
_YEAR = re.compile(r"(?:1\d|20)\d\d")


def find_facts(text: str) -> dict[str, list[Fact]]:
    """Return the facts of each kind but names, in reading order. Spell "n't" as "not" first."""
    facts: dict[str, list[Fact]] = {kind: [] for kind in _LISTS}
    figures = find_figures(text)
    for figure in figures:
        for kind, fact in _figure_facts(figure, text):
            facts[kind].append(fact)
    taken = Spans(figure.amount for figure in figures)
    rest = without_idioms(text)
    for start, end in taken:
        rest = rest[:start] + "0".ljust(end - start, "\0") + rest[end:]
    for match in _OTHER_DIGITS.finditer(rest):
        if not taken.overlaps(*match.span()):
            facts["number"].append(Fact(match[0].casefold(), match[0], Span(*match.span())))
    for kind, names in _LISTS.items():
        is_exact = kind in ("number", "unit", "date")
        for name in names:
            for match, word in word_list(name).find(rest if kind == "number" else text):
                if not (is_exact and taken.covers(*match.span())):
                    meaning = word[:3] if word.title() in (*MONTHS, "Sept") and is_exact else word
                    facts[kind].append(Fact(meaning, match[0].casefold(), Span(*match.span())))
        facts[kind].sort(key=lambda fact: fact.span.start)
    return facts


def _figure_facts(figure: Figure, text: str) -> Iterator[tuple[str, Fact]]:
    """Yield a date's day, month and year, or a quantity's number and unit, each with its kind."""
    span = figure.amount
    written = text[span.start : span.end].casefold()
    if figure.kind == DATE and figure.high - figure.low < MONTH:
        year, month, day = year_month_day(figure.low)
        name = MONTHS[month - 1][:3].casefold()
        parts = [str(day) if figure.low == figure.high else "", name, str(year or "")]
        for part in filter(None, [*parts, *re.findall(r"(?<=\d)t\d.*", written)]):
            yield "date", Fact(part, written, span)
    elif figure.kind == DATE or _YEAR.fullmatch(written):
        yield "date", Fact(written.replace("'", ""), written, span)
    elif figure.kind.startswith(LABEL):
        yield "number", Fact(written, written, span)
    elif figure.kind in (CLOCK, ORDINAL):
        yield "number", Fact(f"{figure.kind} {figure.low:g}", written, span)
    else:
        yield from _quantity(figure, text)


def _quantity(figure: Figure, text: str) -> Iterator[tuple[str, Fact]]:
    span, is_money = figure.amount, figure.kind in MONEY
    digits = [in_english(found) for found in re.findall(DIGITS, text[slice(*figure.numeral)])]
    ends = (figure.low, figure.high)[: len(digits) or 1]
    shown = span if is_money else Span(span.start, (figure.scale or figure.numeral).end)
    words = text[shown.start : shown.end].casefold()
    plus = "+" * ("+" in text[span.start : span.end])
    unit = text[shown.end : span.end].strip(" +-")
    dimension = word_list("figures.dimensions").pattern.match(text, span.end + 1)
    for at, value in enumerate(ends):
        meaning = f"{value if is_money else value / figure.factor:.15g}"
        if digits and not figure.scale and not is_money:  # as written, since 3.10 may not be 3.1
            meaning = "-" * (value < 0) + digits[at].replace(",", "")
        yield "number", Fact(meaning + plus, words + plus, span, figure.kind * is_money)
        if not is_money and figure.kind != COUNT:
            yield "unit", Fact(f"{figure.kind} {figure.factor}", unit, span)
    if dimension and figure.kind == "length":
        yield "unit", Fact(dimension[0].casefold(), dimension[0], span)
