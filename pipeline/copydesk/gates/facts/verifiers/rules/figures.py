"""Why a claim's figure is in doubt: another stands in its place, or it is for something else."""

import re
from collections.abc import Iterator
from itertools import permutations

from copydesk.english import lexicon
from copydesk.english.figures import CLOCK, COUNT, DATE, ORDINAL, Figure
from copydesk.english.lists import word_list
from copydesk.english.statement import Statement, Word, has_any, stems_of
from copydesk.gates.facts.kinds import is_checkable
from copydesk.gates.facts.verdict import ClaimVerdict
from copydesk.gates.facts.verifiers.rules.alignment import Alignment, agrees_with
from copydesk.gates.facts.verifiers.rules.pairs import Pair, agreeing, beside

_CLASH, _MISPLACED, _ABSENT, _UNCLEAR = 0.85, 0.65, 0.55, 0.35
_FAR = 12
_COMPARING = ("more", "less", "fewer")
_DERIVED_FROM = 3
"""A sum, a difference or a share is looked for among the figures of this many lines."""


def figure_doubt(figure: Figure, pairs: list[Pair], both: Alignment) -> ClaimVerdict | None:
    """Why a figure is not confirmed, unless a source has it for the same thing."""
    rivals = [pair for pair in pairs if pair.relation != "agrees" and _may_be_meant(pair, both)]
    if match := agreeing(pairs):
        return max(_misplaced(match, rivals, both), key=lambda verdict: verdict.doubt, default=None)
    others = [other for other in both.said.figures if other != figure and other.bound == "exact"]
    rivals = [pair for pair in rivals if not agrees_with(pair.given, others)]
    claimed = both.written(*figure.span)
    same_digits = (pair for pair in rivals if _digits(pair.given) == _digits(figure))
    rival = next(
        (p for p in same_digits if p.tie >= 0.75 * rivals[0].tie), rivals[0] if rivals else None
    )
    if rival and _is_near(rival, both):
        return _clash(rival, both)
    line = max(both.lines, key=both.overlap)
    numerals = both.said.text[slice(*figure.numeral)].replace(",", "")
    is_stray = numerals.replace(".", "").isdigit() and not both.index.has(numerals)
    is_stray &= is_checkable(figure, both.said)
    is_suspect = (
        is_stray
        and both.overlap(line) > 1 + (figure.kind == COUNT)
        and not _is_derived(figure, both)
    )
    why = f"No source gives {claimed} for this."
    return both.doubt(_ABSENT if is_suspect else _UNCLEAR, why, line, figure.span)


def _may_be_meant(pair: Pair, both: Alignment) -> bool:
    """Whether the source's figure could be for the same thing: 9 buses are no rival to 4 depots."""
    ours = stems_of(both.said.counted(pair.claimed))
    theirs = stems_of(pair.line.said.counted(pair.given))
    if pair.claimed.kind in (COUNT, ORDINAL) and ours and pair.claimed.kind == pair.given.kind:
        return bool(ours & theirs or ours & pair.about or theirs & both.stems)
    return pair.tie > 0


def _is_near(rival: Pair, both: Alignment) -> bool:
    """Whether the source's figure shares enough with the claim's to be set against it."""
    is_a_measure = rival.given.kind not in (COUNT, DATE, ORDINAL, "percent")
    return (
        len(rival.shared) > 1
        or both.overlap(rival.line) * 2 >= len(both.stems)
        or (is_a_measure and not rival.shared.isdisjoint(stems_of(rival.line.subject[-1:])))
    )


def _misplaced(match: Pair, rivals: list[Pair], both: Alignment) -> Iterator[ClaimVerdict]:
    """The figure is there, but the claim's words stand beside another."""
    span, claimed = match.claimed.span, both.written(*match.claimed.span)
    lead = _lead(match.given, match.line.said)
    leads = {_lead(match.claimed, both.said), lead}
    if leads == {"by", "to"} and match.claimed.kind != DATE:
        why = f"A source has it change {lead} {match.written}."
        yield both.doubt(_MISPLACED, why, match.line, span)
    elif _is_a_change(match.given, match.line.said) and not both.said.speaks_of_change:
        why = f"A source has {match.written} as a change."
        yield both.doubt(_UNCLEAR, why, match.line, span)
    elif leads == {"from", "to"}:
        why = f"A source has it {'start' if lead == 'from' else 'end'} at {match.written}."
        yield both.doubt(_UNCLEAR, why, match.line, span)
    # A bound is met by too many figures for that alone to show which one was meant.
    is_bound = (
        match.claimed.bound not in ("exact", "about") and match.claimed.low != match.given.low
    )
    ours, theirs = both.said.counted(match.claimed), match.line.said.counted(match.given)
    if is_bound and match.claimed.kind == COUNT and ours and not stems_of(ours) & stems_of(theirs):
        yield both.doubt(_UNCLEAR, f"No source gives {claimed} for this.", match.line, span)
    for rival in (pair for pair in rivals if pair.given.kind == match.claimed.kind):
        if is_bound and rival.tie >= match.tie / 2:
            why = f"A source gives both {match.written} and {rival.written}."
            yield both.doubt(_UNCLEAR, why, rival.line, span)
        if rival.relation == "open":
            continue
        own, telling = match.about - rival.about, rival.shared - match.about - match.line.setting
        names = stems_of(match.line.said.names) if rival.line is match.line else frozenset()
        is_anothers = telling & names and own & names and not own & names & both.granted
        if is_anothers or (rival.line is match.line and _is_out_of_order(match, both)):
            why = f"A source may have {claimed} for something else."
            yield both.doubt(_UNCLEAR, why, match.line, span)
        if not own or own & match.shared or both.nearness(rival.line) < both.nearness(match.line):
            continue
        is_used = agrees_with(rival.given, both.said.figures)
        if telling and rival.tie > match.tie and (rival.line is match.line or not is_used):
            is_plain = len(rival.shared) > 1 and rival.tie > 1.25 * match.tie
            is_plain &= rival.line is match.line or (
                _has_most(rival, both) and rival.given.kind != DATE
            )
            is_plain &= _is_comparable(rival) and not has_any(both.said.words, {"respectively"})
            is_plain &= is_checkable(rival.given, rival.line.said)
            why = f"A source gives {rival.written} here. It has {claimed} for something else."
            verdict = both.doubt(_MISPLACED if is_plain else _UNCLEAR, why, rival.line, span)
            verdict.evidence.append(match.line.passage.evidence)
            yield verdict


def _lead(figure: Figure, said: Statement) -> str:
    """Its preposition, which "rose 3%" leaves unsaid."""
    before = stems_of(word for word in said.words if word.end + 1 == figure.span.start)
    return figure.lead or ("by" if before & {lexicon.stem("rise"), lexicon.stem("fall")} else "")


def _is_a_change(figure: Figure, said: Statement) -> bool:
    """Whether it is a difference, as in "rose by £5m" and "300 fewer"."""
    is_by = _lead(figure, said) == "by" and said.speaks_of_change
    return figure.kind != DATE and (is_by or has_any(said.counted(figure)[:1], _COMPARING))


def _is_out_of_order(match: Pair, both: Alignment) -> bool:
    """Only order ties a figure to its owner in "A and B scored 3 and 2 respectively"."""
    ours, theirs = ([w.stem for w in said.names] for said in (both.said, match.line.said))
    return has_any(match.line.said.words, {"respectively"}) and ours != theirs


def _clash(rival: Pair, both: Alignment) -> ClaimVerdict:
    claimed, given = rival.claimed, rival.given
    why = f"A source gives {rival.written}, not {both.claim.text[slice(*claimed.span)]}."
    if _may_be_foreign(rival, both):
        why = f"A source has {rival.written}, which may be this figure in another notation."
        return both.doubt(_UNCLEAR, why, rival.line, claimed.span)
    has_units = claimed.kind == given.kind or COUNT not in (claimed.kind, given.kind)
    is_another = (claimed.kind, claimed.low) != (given.kind, given.low)
    if _digits(claimed) == _digits(given) and is_another and has_units:
        return both.doubt(_CLASH, why, rival.line, claimed.span)  # another unit
    if claimed.low == given.low and given.bound in ("at_most", "under", "nearly"):
        doubt = _UNCLEAR if given.bound == "nearly" or claimed.bound != "exact" else _MISPLACED
        return both.doubt(doubt, why, rival.line, claimed.span, cause="overstated")
    ours, theirs = _dates(beside(claimed, both.said)), _dates(rival.about)
    is_of_another_time = bool(ours and theirs) and ours.isdisjoint(theirs)
    if claimed.kind == DATE:  # where the amount differs too, the source is of another year
        amounts = [f for f in both.said.figures if f.kind != DATE]
        rivals = [g for g in rival.line.said.figures if g.kind in {f.kind for f in amounts}]
        is_of_another_time = bool(rivals) and not any(agrees_with(g, amounts) for g in rivals)
    if rival.relation == "open" or is_of_another_time or _is_derived(claimed, both):
        why = f"The nearest figure in the sources is {rival.written}."
        return both.doubt(_UNCLEAR, why, rival.line, claimed.span)
    is_elsewhere = both.index.has(f"{claimed.low / claimed.factor:g}")
    is_plain = is_checkable(claimed, both.said) and (_has_most(rival, both) or not is_elsewhere)
    is_plain &= not (rival.line.said.is_question or has_any(rival.line.said.words, lexicon.DENIALS))
    doubt = _CLASH if is_plain else _UNCLEAR
    if not _is_comparable(rival):
        why = f"No source gives {both.written(*claimed.span)} for this."
        return both.doubt(
            _ABSENT if is_plain and not is_elsewhere else _UNCLEAR, why, rival.line, claimed.span
        )
    if others := _also_meant(rival, both):
        why = f"A source gives {' and '.join(others)}, not {both.claim.text[slice(*claimed.span)]}."
        return both.doubt(doubt, why, rival.line, claimed.span)
    opens_with_a_word = not given.span.start and re.match("[A-Z][a-z]{2}", rival.written)
    wording = rival.written[0].lower() + rival.written[1:] if opens_with_a_word else rival.written
    mend = wording if _can_stand_in(rival, both) else None
    return both.doubt(doubt, why, rival.line, claimed.span, mend=mend)


def _can_stand_in(rival: Pair, both: Alignment) -> bool:
    """Whether to offer it. "30 rooms left" and "a further 30" are no count of a hotel's rooms."""
    claimed, given, said = rival.claimed, rival.given, rival.line.said
    is_alike = (claimed.kind, claimed.bound) == (given.kind, given.bound) and claimed.kind != DATE
    is_alike &= _is_a_change(claimed, both.said) == _is_a_change(given, said)
    each = word_list("meaning.distributing").pattern
    is_alike &= bool(each.search(both.said.text)) == bool(each.search(said.text))
    return is_alike and claimed.span.start > 0 and _has_most(rival, both) and not _own(rival, both)


def _own(pair: Pair, both: Alignment) -> list[Word]:
    """The words beside the source's figure that the article does not have."""
    return both.extra(word for word in pair.line.said.words if word.stem in pair.about)


def _also_meant(rival: Pair, both: Alignment) -> list[str]:
    """The sentence's spare figures of this kind, if the claim's words leave open which it means."""
    said = rival.line.said
    alike = [given for given in said.figures if given.kind == rival.given.kind]
    spare = [given for given in alike if not agrees_with(given, both.said.figures)]
    is_tied = rival.shared - stems_of(rival.line.subject)  # the subject belongs to them all
    if len(spare) < 2 or is_tied or not _own(rival, both):
        return []
    return [said.text[slice(*given.span)] for given in spare]


def _may_be_foreign(pair: Pair, both: Alignment) -> bool:
    """Whether the two differ only as "16,400" and "16.400" do."""
    ours = both.said.text[slice(*pair.claimed.numeral)]
    theirs = pair.line.said.text[slice(*pair.given.numeral)]
    is_alike = (pair.claimed.kind, pair.claimed.factor) == (pair.given.kind, pair.given.factor)
    return is_alike and ours != theirs and ours.replace(",", ".") == theirs.replace(",", ".")


def _has_most(pair: Pair, both: Alignment) -> bool:
    """Whether the source's figure has most of the words that one side or the other gives it."""
    return len(pair.shared) * 2 >= min(len(beside(pair.claimed, both.said)), len(pair.about))


def _is_comparable(pair: Pair) -> bool:
    """Whether the two are near enough in size for one to be a slip for the other."""
    small, large = sorted(abs(figure.low) for figure in (pair.claimed, pair.given))
    return large <= _FAR * small or pair.claimed.kind in (DATE, CLOCK)


def _digits(figure: Figure) -> str:
    """A figure's leading digits, whatever its scale and unit: "42" for £4.2m and for 42 km."""
    if figure.kind == DATE or not figure.low:
        return f"{figure.kind} {figure.low}"
    return f"{figure.low / figure.factor:.6e}".partition("e")[0]


def _dates(about: frozenset[str]) -> set[str]:
    return {item for item in about if item.startswith("@") and item[1:].isdigit()}


def _is_derived(figure: Figure, both: Alignment) -> bool:
    """Whether it may be the sum, the difference or the ratio of two figures in the sources."""
    given = [g for line in both.lines[:_DERIVED_FROM] for g in line.said.figures if g.low]
    for one, other in permutations(given[:12], 2):
        if one.kind != other.kind or DATE in (one.kind, figure.kind):
            continue
        results = [one.low + other.low, one.low - other.low] if one.kind == figure.kind else []
        if figure.kind == "percent" != one.kind:
            results = [100 * one.low / other.low, abs(100 * one.low / other.low - 100)]
        if any(
            abs(result - figure.low) <= min(figure.step / 2, abs(figure.low) / 20)
            for result in results
        ):
            return True
    return False
