"""Where a clause has its line's words in other places, or another word in the place of one."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from copydesk.english import lexicon
from copydesk.english.statement import Word, has_any, stems_of
from copydesk.gates.facts.verdict import ClaimVerdict
from copydesk.gates.facts.verifiers.rules.alignment import (
    CLOSE,
    Alignment,
    Clause,
    agrees_with,
    extent,
    slot,
)
from copydesk.gates.facts.verifiers.rules.coverage import is_proper

_LIKELY, _UNCLEAR = 0.6, 0.4
_BE = ("is", "are", "was", "were", "be", "been")


def swaps(clause: Clause, both: Alignment) -> Iterator[ClaimVerdict]:
    """Every swap between the clause and its line."""
    yield from _roles(clause, both)
    if len(clause.missing) <= len(clause.shared) + len(clause.figures) + 1:
        yield from _replaced(clause, both)


def _roles(clause: Clause, both: Alignment) -> Iterator[ClaimVerdict]:
    """As "A beat B" is to "B beat A", and "from A to B" to "from B to A"."""
    ours, line = both.all_words(clause), clause.line
    theirs = [*(line.subject if line.said.refers_back else ()), *line.said.words]
    for pivot in (w for w in ours if w.text == "than" or (w.is_content and not w.capital)):
        same = [word for word in theirs if word.stem == pivot.stem]
        if len(same) != 1 or pivot.stem in lexicon.SAYING or pivot.text == "will":
            continue
        if "-" in (both.said.text[: pivot.start][-1:], line.said.text[: same[0].start][-1:]):
            continue  # "Leeds-based Dalby" is "Dalby, based in Leeds"
        (doer, done_to), (left, right) = _sides(pivot, ours), _sides(same[0], theirs)
        moved = [word for word in doer if word.stem in stems_of(right) - stems_of(left + done_to)]
        back = [word for word in done_to if word.stem in stems_of(left) - stems_of(right + doer)]
        is_link = pivot.is_verb or same[0].is_verb
        are_names = is_link and bool(moved) and all(word.is_name for word in moved[-1:] + back[:1])
        is_between = bool(moved and back) and is_link and back[0] == done_to[0]
        is_plain = bool(moved and back) and (are_names or pivot.text == "than")
        is_displaced = any(  # "bought Orbis" beside "bought Bolt from Orbis"
            word.is_name
            and word.start == pivot.end + 1
            and other.is_name
            and other.stem not in both.granted
            and word.stem in stems_of(right) - stems_of(line.said.name_at(other))
            for word, other in zip(done_to[:1], right[:1], strict=False)
        )
        if (
            is_plain
            or are_names
            or (is_link and is_displaced)
            or (is_between and moved[-1] == doer[-1])
        ):
            fault = extent(sorted([*moved, pivot, *back], key=lambda word: word.start))
            why = "A source has these the other way round."
            doubt = _LIKELY if is_plain and both.is_close(clause) else _UNCLEAR
            yield both.doubt(doubt, why, line, fault)
    for one, other in lexicon.TURNS:
        turned = stems_of(_after(other, theirs)) - stems_of(_after(one, theirs))
        for word in (word for word in _after(one, ours) if word.stem in turned):
            why = f"A source has “{other}” here, not “{one}”."
            yield both.doubt(_UNCLEAR, why, line, extent([word]))


def _sides(pivot: Word, words: Sequence[Word]) -> tuple[list[Word], list[Word]]:
    """Who does it, and to whom: the content words before and after, or the reverse if passive."""
    at = words.index(pivot)
    left, right = (
        [w for w in side if w.is_content and w.text != "will"]
        for side in (words[:at], words[at + 1 :])
    )
    if pivot.text != "than" and has_any(words[at + 1 : at + 3], {"by"}):
        return right[::-1], left[::-1]
    names_no_doer = pivot.is_verb and has_any(words[max(0, at - 1) : at], _BE)
    return ([], []) if names_no_doer else (left, right)


def _after(preposition: str, words: Sequence[Word]) -> list[Word]:
    kept = [word for word in words if word.is_content or word.text == preposition]
    return [b for a, b in pairwise(kept) if a.text == preposition and b.start < a.end + 6]


def _replaced(clause: Clause, both: Alignment) -> Iterator[ClaimVerdict]:
    """The line has another word in the place of one of the clause's."""
    line = clause.line
    is_short = both.overlap(line) <= CLOSE
    # A word that the line has only in another clause may be about something else there.
    said = line.said
    given = (g for g in said.figures if g not in said.dates and agrees_with(g, clause.figures))
    places = set(map(said.clause_of, given))
    beside = (word for word in said.words if word.clause in places)
    there = stems_of([*clause.counterpart, *line.subject, *beside])
    for word in (word for word in clause.words if word.stem not in there):
        ours = slot(word, both.said, over_names=word.is_name)
        is_stray = not both.index.has_kin(word.stem)
        for other in (w for w in line.said.content if w.stem not in both.stems):
            are_names = word.is_name and other.is_name
            theirs = slot(other, line.said, over_names=word.is_name)
            sides = [a for a, b in zip(ours, theirs, strict=True) if a == b]
            is_loose = are_names or is_short or (is_stray and not clause.figures)
            is_loose &= word in clause.missing
            if not any(sides) or not (len(sides) == 2 or is_loose):
                continue
            if {word.stem, other.stem} <= lexicon.LIGHT or word.text == "will":
                continue
            if word.is_name and _is_one_name(word, other, clause, both):
                continue
            runs = [word], [other]
            if are_names:
                runs = both.said.name_at(word), line.said.name_at(other)
            is_all = len(sides) == 2 and set(clause.missing) <= set(runs[0])
            is_plain = is_all or (is_stray and is_proper(word, both))
            is_plain &= both.is_close(clause) or (is_all and both.overlap(line) > 1)
            doubt = _LIKELY if are_names and is_plain else _UNCLEAR
            why = both.swapped(*runs, line)
            yield both.doubt(doubt, why, line, extent(runs[0]))


def _is_one_name(word: Word, other: Word, clause: Clause, both: Alignment) -> bool:
    """Whether the two may name the same thing: "Polish" and "Poland", "Ann Lee" and "Ms Lee"."""
    ours, theirs = both.said.name_at(word), clause.line.said.name_at(other)
    if word.text[:3] == other.text[:3] and word.text[:3] not in ("nor", "sou"):
        return True
    initials = ["".join(w.text[0] for w in run) for run in (ours, theirs)]
    if word.text == initials[1] or other.text == initials[0]:
        return True
    if not any(w.stem in clause.line.stems for w in ours):
        return False
    whole = both.claim.text[slice(*extent(ours[-2:]))]
    is_part = stems_of(theirs) - {other.stem} == stems_of(ours) - {word.stem} and len(ours) > 1
    return not is_part and (
        not stems_of(ours) & stems_of(theirs) or bool(clause.line.passage.document.find(whole))
    )
