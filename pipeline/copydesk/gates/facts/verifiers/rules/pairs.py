"""Lay each of a claim's figures beside those in the sources that may be for the same thing."""

from typing import NamedTuple

from copydesk.english import lexicon
from copydesk.english.figures import CLOCK, COUNT, DATE, LABEL, ORDINAL, Figure, Relation, relate
from copydesk.english.statement import Statement, stems_of
from copydesk.gates.facts.verifiers.rules.alignment import Alignment, Line


class Pair(NamedTuple):
    """A claim's figure beside one of a source's, and the words that tie the two together."""

    claimed: Figure
    given: Figure
    line: Line
    relation: Relation
    about: frozenset[str]
    """What the source's figure is of: the stems, dates and preposition beside it."""
    shared: frozenset[str]
    """Those of them that stand beside the claim's figure too."""
    tie: float

    @property
    def written(self) -> str:
        """The source's figure in its own words."""
        return self.line.said.text[slice(*self.given.span)]


def pairs_for(figure: Figure, both: Alignment) -> list[Pair]:
    """Every figure of the same kind or the same digits in the claim's lines, best tied first."""
    ours = beside(figure, both.said) | both.implied
    ours |= stems_of(both.subject) if both.said.refers_back else frozenset()
    ours |= {f"@{figure.lead}"} & {"@from", "@to"}  # it picks one end of a source's change
    worth, pairs = both.index.worth, []
    for line in both.lines:
        for given in line.said.figures:
            if relation := _relation(figure, both.said, given, line.said):
                about = beside(given, line.said)
                about |= stems_of(line.subject) if line.said.refers_back else frozenset()
                around = (both.stems | ours) & (line.stems | line.setting) - (ours & about)
                tie = worth(ours & about) + worth(around) / 3
                pairs.append(Pair(figure, given, line, relation, about, ours & about, tie))
    if figure.bound == "about" and any(pair.given.low == figure.low for pair in pairs):
        # "Some 7,340" was copied from the 7,340, and is no rounding of a 6,985 beside it.
        pairs = [
            p if p.given.low == figure.low else p._replace(relation="conflicts") for p in pairs
        ]
    return sorted(pairs, key=lambda pair: -pair.tie)


def beside(figure: Figure, said: Statement) -> frozenset[str]:
    """The stems and dates in a figure's clause, as far as the next figure of its kind."""
    alike = [other for other in said.figures if other.kind == figure.kind]
    start = max((f.span.end for f in alike if f.span < figure.span), default=0)
    end = min((f.span.start for f in alike if f.span > figure.span), default=len(said.text))
    clauses = said.bearing_on(figure)
    words = [w for w in said.content if w.clause in clauses and start <= w.start < end]
    opens_its_clause = all(w.start > figure.span.start or w.stem in lexicon.MOVES for w in words)
    if opens_its_clause:  # "Prices rose 5% in York and 9% in Leeds" says "prices rose" once
        words += [word for word in said.content if word.start < alike[0].span.start]
        words += said.counted(alike[0])[: all(word.is_verb for word in said.counted(figure)[:1])]
    dates = [d for d in said.dates if figure.kind != DATE and said.clause_of(d) in clauses]
    lead = [f"@{figure.lead}"] if figure.lead and len(alike) > 1 else []
    return stems_of(words) | {*lead, *(f"@{date.low // 10_000 or date.low:.0f}" for date in dates)}


def agreeing(pairs: list[Pair]) -> Pair | None:
    """The best tied of the figures that bear the claim's out."""
    return next((pair for pair in pairs if pair.relation == "agrees"), None)


def _relation(
    claimed: Figure, claim: Statement, given: Figure, source: Statement
) -> Relation | None:
    """None if the two have nothing to do with each other."""
    ours, theirs = (f.kind.partition(" ")[0] for f in (claimed, given))
    if claimed.kind == given.kind:
        if claimed.kind == CLOCK and claimed.low != given.low:
            return "conflicts"
        if claimed.kind == ORDINAL and claimed.span != claimed.numeral:
            return "open"  # "above 25th"
        if 0 < claimed.low == -given.low and _falls(claimed, claim):
            return "open"  # -3% may be a fall of 3%, or the level that was reached
        return relate(claimed, given)
    if claim.text[slice(*claimed.numeral)] != source.text[slice(*given.numeral)]:
        return "open" if ours == theirs == LABEL else None
    # A bare number may have a unit that is not known here, and "pounds" are also a weight.
    is_bare = (
        COUNT in (ours, theirs) and claimed.bound == given.bound and DATE not in (ours, theirs)
    )
    is_bare = is_bare and bool(claimed.scale) == bool(given.scale)
    is_pounds = "pounds" in claim.text[slice(*claimed.span)] + source.text[slice(*given.span)]
    return "agrees" if is_bare or LABEL in (ours, theirs) or is_pounds else "open"


def _falls(figure: Figure, said: Statement) -> bool:
    """Whether words give it a minus sign, as in "fell 3%" and "a loss of £2m"."""
    words = [w.text for w in said.words if w.clause == said.clause_of(figure)]
    return any(lexicon.reverses(word, up) for word in words for up in ("rose", "gain", "profit"))
