"""A figure that changes with time, such as a price, is not settled by a source from before."""

import re
from collections.abc import Sequence
from datetime import date, timedelta

from copydesk.core.result import Evidence
from copydesk.english import lexicon
from copydesk.english.dates import find_dates
from copydesk.english.figures import DATE
from copydesk.english.lists import word_list
from copydesk.english.statement import read
from copydesk.evidence.documents import Document
from copydesk.evidence.sources import is_url
from copydesk.evidence.web.dating import is_only_the_latest
from copydesk.gates.facts.verdict import Claim, ClaimVerdict

_FRESH = timedelta(days=90)
_EARLIEST_YEAR = 1980
"""An earlier year in a title is its subject, and not its date."""
_LASTING = (DATE, "length", "area", "volume")
_NOW = word_list("claims.now").pattern


def allow_for_age(
    claim: Claim, verdict: ClaimVerdict, documents: Sequence[Document]
) -> ClaimVerdict:
    """The verdict, or `unsupported` if the figure may have changed since its source was written."""
    says_now = _NOW.search(claim.text) is not None
    is_at_risk = verdict.label == "refuted" or (verdict.label == "supported" and says_now)
    if not (is_at_risk and verdict.evidence and _can_change(claim, verdict, says_now)):
        return verdict
    evidence = verdict.evidence[0]
    source = next(d for d in documents if f"{evidence.source} ".startswith(f"{d.name} "))
    today = _day(claim.date) or date.today()
    written, latest = _written(source, today)
    if latest and today - latest > _FRESH:
        cause = f"is over {_FRESH.days} days older"
    elif verdict.label == "refuted" and not written and _needs_a_date(source, evidence, says_now):
        cause = "has no date"
    else:
        return verdict
    why = f"The sources do not address the figure as it is now: the one that gives it {cause}."
    return ClaimVerdict(why=why, evidence=verdict.evidence, cause="may_be_outdated")


def _written(source: Document, today: date) -> tuple[date | None, date | None]:
    """The day on which a source was written, if that is known, and the latest that it can be."""
    shown = _day(source.date or "")
    if shown and not is_only_the_latest(source.date or ""):
        return shown, shown
    name = re.sub(r"\A\w+://[^/]*", "", source.name)
    named = _day(source.title) or _day(name.replace("_", " "))
    if named and named.year > today.year:
        named = None  # "Plan for 2040"
    # A site can put this year into the title of every page, however old.
    written = None if is_url(source.name) else named
    return written, min(filter(None, (named, shown)), default=None)


def _needs_a_date(source: Document, evidence: Evidence, says_now: bool) -> bool:
    """A writer's own notes are taken to be current. A page's "now" may be of any year."""
    return is_url(source.name) or (says_now and not _NOW.search(evidence.quote))


def _can_change(claim: Claim, verdict: ClaimVerdict, says_now: bool) -> bool:
    """Whether a figure at issue is an amount that is given as it stands, and at no date."""
    said = read(claim.text)
    wrong = [correction.start for correction in verdict.corrections]
    for figure in said.figures:
        if figure.kind in _LASTING or (wrong and figure.numeral.start not in wrong):
            continue
        clauses = said.bearing_on(figure)
        words = [word for word in said.words if word.clause in clauses]
        verbs = [word for word in words if word.is_verb]
        is_past = any(not _is_present(verb.text) for verb in verbs[:1])
        is_dated = any(said.clause_of(day) in clauses and not day.lead for day in said.dates)
        if not is_dated and (says_now or not is_past):
            return True
    return False


def _is_present(verb: str) -> bool:
    return verb in lexicon.PRESENT or (verb.endswith("s") and verb not in lexicon.PAST)


def _day(text: str) -> date | None:
    """The last day that a text's dates could mean."""
    latest = int(max((day.high for day in find_dates(text)), default=0))
    year, month, day = latest // 10_000, latest // 100 % 100, latest % 100
    if year < _EARLIEST_YEAR:
        return None
    return date(year, month, 1) + timedelta(days=day - 1)
