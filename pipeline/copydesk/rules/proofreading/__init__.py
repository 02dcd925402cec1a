"""Detectors for plain slips. Their wording is only suggested, since a reader must confirm it."""

from collections.abc import Callable, Iterator

from copydesk.article import Draft
from copydesk.rules.fitting import Place
from copydesk.rules.proofreading import dates, marks, spelling, words

DETECTORS: dict[str, Callable[[Draft], Iterator[Place]]] = {
    detector.__name__: detector
    for detector in (
        spelling.mixed_spellings,
        spelling.names_spelled_two_ways,
        spelling.terms_spelled_two_ways,
        dates.impossible_dates,
        dates.wrong_weekdays,
        marks.unclosed_marks,
        spelling.misspelt_words,
        spelling.not_american,
        spelling.not_british,
        words.doubled_words,
        words.wrong_articles,
    )
}
