"""Decide which of a sentence's figures measures the same thing as each of a claim's."""

from functools import partial
from typing import NamedTuple

from copydesk.english.figures import COUNT, DATE, ORDINAL, Figure, Relation, relate
from copydesk.english.lexicon import stem
from copydesk.english.statement import Statement, stems_of


class Pair(NamedTuple):
    """A claim's figure, and the source's figure for the same thing if there is one."""

    claimed: Figure
    given: Figure | None
    relation: Relation
    rivals: int = 0
    """How many other figures in the sentence could have been meant."""


def pair_figures(claim: Statement, source: Statement) -> list[Pair]:
    """A pair for every figure of the claim, dates first, since they tell the others apart."""
    pairs: list[Pair] = []
    for figure in sorted(claim.figures, key=lambda figure: figure.kind != DATE):
        taken = [pair.given for pair in pairs]
        options = [
            given
            for given in source.figures
            if given not in taken and _comparable(figure, claim, given, source)
        ]
        if figure.kind != DATE and len(options) > 1:
            options = [g for g in options if not _dated_otherwise(g, source, pairs)]
        if given := _choose(figure, claim, options, source):
            close = _fit(figure, claim, given, source) / 2
            rivals = sum(_fit(figure, claim, other, source) >= close for other in options) - 1
            pairs.append(Pair(figure, given, relate(figure, given), rivals))
        else:
            pairs.append(Pair(figure, None, "open"))
    return pairs


def _comparable(claimed: Figure, claim: Statement, given: Figure, source: Statement) -> bool:
    if claimed.kind != given.kind or (claimed.lead and given.lead and claimed.lead != given.lead):
        return False
    if claimed.kind == DATE:
        # "By 2019" follows from "in 2019", but "in 2019" does not follow from "since 2019".
        return claimed.lead in (given.lead, "by") or claimed.bound != "exact"
    if (claimed.lead == "from") != (given.lead == "from") and not _is_then(claim, given, source):
        return False
    ours, theirs = stems_of(claim.counted(claimed)), stems_of(source.counted(given))
    if claimed.kind not in (COUNT, ORDINAL) or not ours or ours & theirs:
        return True
    people = {stem("people")}
    return bool(
        (theirs <= people and ours & source.stems) or (ours == people and theirs & claim.stems)
    )


def _is_then(claim: Statement, given: Figure, source: Statement) -> bool:
    """Whether the claim is of the date in "up from 950 in 2023"."""
    beside = [f for f in source.figures if source.clause_of(f) == source.clause_of(given)]
    if given.lead != "from" or len(beside) != 2:
        return False
    return any(relate(date, other) == "agrees" for date in claim.dates for other in beside)


def _dated_otherwise(given: Figure, source: Statement, pairs: list[Pair]) -> bool:
    beside = [date for date in source.dates if source.clause_of(date) == source.clause_of(given)]
    meant = [pair.given for pair in pairs if pair.claimed.kind == DATE]
    return bool(beside and meant) and not any(date in meant for date in beside)


def _choose(
    claimed: Figure, claim: Statement, options: list[Figure], source: Statement
) -> Figure | None:
    fit = partial(_fit, claimed, claim, source=source)
    ranked = sorted(options, key=fit, reverse=True)
    # A bound agrees with too many figures for agreement to show which one was meant.
    for given in ranked if claimed.bound in ("exact", "about") else ():
        # In "41 in 2022 and 50 in 2023" the second clause has no words to tell it apart.
        clause = [word for word in source.content if word.clause == source.clause_of(given)]
        plausible = fit(given) >= 0.9 * fit(ranked[0]) or stems_of(clause) <= claim.stems
        if plausible and relate(claimed, given) == "agrees":
            return given
    alike = [g for g in ranked if stems_of(source.counted(g)) & stems_of(claim.counted(claimed))]
    if claimed.bound != "exact" and len({relate(claimed, given) for given in alike}) > 1:
        return None
    return ranked[0] if ranked else None


def _fit(claimed: Figure, claim: Statement, given: Figure, source: Statement) -> float:
    ours = _nearness(claimed, claim)
    return sum(ours.get(word, 0) * near for word, near in _nearness(given, source).items())


def _nearness(figure: Figure, statement: Statement) -> dict[str, float]:
    """How closely each word is tied to the figure: most by standing next to it in its clause."""
    before = [word for word in reversed(statement.content) if word.start < figure.span.start]
    after = [word for word in statement.content if word.start >= figure.span.end]
    nearness: dict[str, float] = {}
    for distance, word in (*enumerate(before, 1), *enumerate(after, 1)):
        tie = (1 if word.clause == statement.clause_of(figure) else 0.25) / distance
        nearness[word.stem] = max(tie, nearness.get(word.stem, 0))
    return nearness
