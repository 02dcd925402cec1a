"""Detectors for plain slips. Each gives up where it could be wrong."""

from collections.abc import Callable, Iterator

from copydesk.article import Draft
from copydesk.rules.place import Place
from copydesk.rules.proofreading import consistency, dates, marks, spelling, typing_slips

DETECTORS: dict[str, Callable[[Draft], Iterator[Place]]] = {
    detector.__name__: detector
    for detector in (
        consistency.mixed_spellings,
        consistency.names_spelled_two_ways,
        consistency.terms_spelled_two_ways,
        dates.impossible_dates,
        dates.wrong_weekdays,
        marks.unclosed_marks,
        spelling.misspelt_words,
        spelling.not_american,
        spelling.not_british,
        typing_slips.doubled_words,
        typing_slips.wrong_articles,
    )
}
