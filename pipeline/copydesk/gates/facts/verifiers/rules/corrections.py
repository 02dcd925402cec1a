"""Put a source's figure in the place of a wrong one, where that is all that has to change."""

import re

from copydesk.core.result import Evidence
from copydesk.english.articles import indefinite_article
from copydesk.english.dates import restate
from copydesk.english.figures import DATE, Figure
from copydesk.english.numerals import in_english
from copydesk.gates.facts.verdict import Correction

_AFTER_ARTICLE = re.compile(r"\ban? [$£€]?\Z", re.IGNORECASE)


def correct(
    claimed: Figure, given: Figure, claim: str, source: str, evidence: Evidence
) -> Correction | None:
    """None if the unit, the bound or the grammar would have to change too."""
    if not _interchangeable(claimed, given):
        return None
    start, end = claimed.numeral
    old, new = claim[start:end], source[slice(*given.numeral)]
    if re.fullmatch(rf"{re.escape(old)}[1-9]\d?", new) and len(new.rpartition(",")[2]) > 3:
        return None  # text from a PDF joins a footnote's number to the figure before it
    if claimed.kind == DATE:
        new = restate(old, new) or ""
    elif _scale(claimed, claim) != _scale(given, source):
        end = (claimed.scale or claimed.numeral).end
        new = source[given.numeral.start : (given.scale or given.numeral).end]
    after_article = new and _AFTER_ARTICLE.search(claim, 0, start)
    if after_article and indefinite_article(old) != indefinite_article(new):
        return None
    if not new or (old[0].isdigit() and not new[0].isdigit() and not claim[start - 1].isspace()):
        return None  # "£" cannot stand before "four"
    if claimed.kind != DATE:
        new = new.lower().capitalize() if start == 0 else new.lower()
    return Correction(start=start, end=end, text=new, evidence=evidence)


def _interchangeable(claimed: Figure, given: Figure) -> bool:
    def shape(figure: Figure) -> tuple[object, ...]:
        is_range = figure.kind != DATE and figure.low != figure.high
        return figure.bound, figure.factor, is_range, figure.low < 0, figure.low == figure.factor

    return shape(claimed) == shape(given) and (claimed.kind == DATE or claimed.low == claimed.high)


def _scale(figure: Figure, text: str) -> float:
    numeral = text[slice(*figure.numeral)]
    value = float(in_english(numeral).replace(",", "")) if numeral[0].isdigit() else 0
    return round(figure.low / value) if value else -1
