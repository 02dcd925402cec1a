"""The numbers that a reader would want a source for: amounts, but not dates, times or labels."""

import re

from copydesk.article import Span, Spans
from copydesk.english.figures import CLOCK, DATE, LABEL, ORDINAL, Figure
from copydesk.english.lists import word_list

_SHARES = ("percent", "points")
_WITH_UNKNOWN_UNIT = re.compile(r"(?<![\w.,])\d[\d.,]*(?!(?:s|st|nd|rd|th)\b)[A-Z]*[a-z]+\b")


def figures_in(text: str, start: int, end: int) -> list[Span]:
    """Each figure in this stretch of prose."""
    from copydesk.english.numbers import find_figures  # over 0.1 s to load, and seldom needed

    text = text[start:end]
    figures = find_figures(text)
    labels = Spans(match.span() for match, _ in word_list("figures.not-amounts").find(text))
    read = Spans(figure.span for figure in figures)
    found = [f.amount for f in figures if _is_amount(f, text[f.numeral.start : f.numeral.end])]
    found += [
        Span(*m.span()) for m in _WITH_UNKNOWN_UNIT.finditer(text) if not read.covers(*m.span())
    ]
    return sorted(Span(start + a, start + b) for a, b in found if not labels.overlaps(a, b))


def _is_amount(figure: Figure, numeral: str) -> bool:
    if figure.kind == DATE:
        return numeral.isdigit() and int(numeral) < 1500  # "seats 1200" is seldom a year
    if figure.kind.startswith(LABEL):
        return numeral.isdigit()  # "Yesterday 300 came" looks like a name with a number
    is_small_word = not numeral[0].isdigit() and figure.low <= 10 * figure.factor
    return figure.kind not in (CLOCK, ORDINAL) and (not is_small_word or figure.kind in _SHARES)
