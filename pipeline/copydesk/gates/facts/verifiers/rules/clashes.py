"""Where a clause has its line's words but not its sense: a direction, a negation or a hedge."""

from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile

from copydesk.english import lexicon
from copydesk.english.figures import DATE
from copydesk.english.statement import Statement, Word, has_any, stems_of
from copydesk.gates.facts.verdict import ClaimVerdict
from copydesk.gates.facts.verifiers.rules.alignment import (
    Alignment,
    Clause,
    Line,
    agrees_with,
    extent,
    quoted,
    slot,
)

_REVERSED, _LIKELY, _UNCLEAR, _SLIGHT = 0.8, 0.6, 0.4, 0.3
_NEGATIVE = lexicon.NEGATIONS | lexicon.DENIALS
_SCOPE = 3
"""How many words after a "not" or a "may" it is taken to be about."""


def clashes(clause: Clause, both: Alignment) -> Iterator[ClaimVerdict]:
    """Every way in which the clause's line says something else."""
    if clause.line.said.is_question:
        yield both.doubt(_SLIGHT, "The nearest sentence only asks.", clause.line, None)
        return
    for check in (_opposite, _negation, _hedge, _qualified):
        yield from check(clause, both)


def _opposite(clause: Clause, both: Alignment) -> Iterator[ClaimVerdict]:
    """As "up 4%" is to "fell 4%". With a "not" on one side, the two may agree."""
    line, theirs = clause.line, clause.counterpart
    if has_any(both.all_words(clause), _NEGATIVE) != has_any(theirs, _NEGATIVE):
        return
    amounts = {g.kind for g in line.said.figures if agrees_with(g, clause.figures)} - {DATE}
    spare = [word for word in theirs if word.is_content and word.stem not in stems_of(clause.words)]
    for word in (w for w in clause.words if w.stem not in stems_of(theirs)):
        for other in (other for other in spare if lexicon.reverses(word.text, other.text)):
            slots = zip(slot(word, both.said), slot(other, line.said), strict=True)
            is_beside = any(ours == its and ours not in amounts for ours, its in slots) or (
                amounts & _moved(word, both.said, line.stems) & _moved(other, line.said, both.stems)
            )
            is_close = amounts or both.is_close(clause) or both.stems - line.stems == {word.stem}
            doubt = _REVERSED if is_beside and is_close else _UNCLEAR
            why = both.swapped([word], [other], line)
            yield both.doubt(doubt, why, line, extent([word]))


def _moved(word: Word, said: Statement, known: frozenset[str]) -> set[str]:
    """A direction's neighbours. It has none if it leads to an unknown word: "more efficient"."""
    after = [w for w in said.content if w.start == word.end + 1]
    return set(slot(word, said)) if stems_of(after) <= known else set()


def _negation(clause: Clause, both: Alignment) -> Iterator[ClaimVerdict]:
    """The source denies words that the claim asserts, or the other way round."""
    line, ours = clause.line, both.all_words(clause)
    if any(lexicon.reverses(a.text, b.text) for a in clause.missing for b in clause.counterpart):
        return
    if not has_any(ours, _NEGATIVE):
        for denying, phrase, words in _governed(clause, both, _NEGATIVE):
            denied = stems_of(w for w in line.said.content if w.clause == denying.clause)
            is_most = len(denied & (both.stems | both.implied)) * 3 >= len(denied) * 2
            is_most &= len(words) * 3 >= len(phrase) * 2
            is_plain = is_most and phrase[0].stem in both.stems
            is_plain &= len(words) > 1 or len(clause.missing) <= len(clause.shared)
            why = f"A source says the opposite: {_marked(denying, phrase, line.said)}."
            yield both.doubt(_REVERSED if is_plain else _UNCLEAR, why, line, extent(words))
    for denying, phrase in _scopes(ours, lexicon.NEGATIONS):
        denying_lines = [other for other in both.lines if has_any(other.said.words, _NEGATIVE)]
        if has_any(clause.counterpart, _NEGATIVE) or (
            line in denying_lines and phrase[0].stem not in line.stems
        ):
            continue
        is_plain = stems_of(phrase) <= stems_of(clause.counterpart) and both.is_close(clause)
        is_plain &= all(phrase[0].stem not in other.stems for other in denying_lines)
        start = both.said.text.rfind(" ", 0, denying.start + 1) + 1  # all of "didn't"
        why = "A source says this without the negation." if is_plain else "No source denies this."
        yield both.doubt(_REVERSED if is_plain else _SLIGHT, why, line, (start, phrase[-1].end))


def _marked(marker: Word, phrase: list[Word], said: Statement) -> str:
    """A "not" or a "may" with the words after it, in quote marks."""
    start = said.text.rfind(" ", 0, marker.start + 1) + 1
    return f"“{said.text[start : phrase[-1].end].lstrip('(')}”"


def _qualified(clause: Clause, both: Alignment) -> Iterator[ClaimVerdict]:
    """The line has a word, or a tense, that may make it about something else."""
    line, theirs, ours = clause.line, clause.counterpart, both.said.words
    words = [w for w in both.extra(theirs) if w.stem in lexicon.CONFINING and not w.is_name]
    if not has_any(ours, _NEGATIVE):
        words += [w for w in line.said.words if w.text in lexicon.DENIALS and not w.is_name]
        places = {
            line.said.clause_of(g) for g in line.said.figures if agrees_with(g, clause.figures)
        }
        words += [w for w in line.said.words if w.text in lexicon.NEGATIONS and w.clause in places]
    is_of_now = has_any(ours, {"is", "are"}) and not has_any(ours, lexicon.PAST)
    if is_of_now and not has_any(theirs, lexicon.PRESENT):
        words += [word for word in theirs if word.text in ("was", "were")]
    if words and (clause.shared or clause.figures):
        why = f"The nearest sentence also says {quoted(words[:1], line.said)}."
        yield both.doubt(_SLIGHT, why, line, extent(clause.words or words))


def _hedge(clause: Clause, both: Alignment) -> Iterator[ClaimVerdict]:
    """The source only supposes, plans or alleges what the claim states."""
    ours = both.claim.text.lower()
    if has_any(both.said.words, lexicon.HEDGES - {"will"}) or " can " in ours:
        return
    is_future = has_any(both.said.words, {"will"})
    wanted = lexicon.DOUBTS if is_future else lexicon.HEDGES
    for hedge, phrase, words in _governed(clause, both, wanted):
        is_plain = hedge.text in lexicon.DOUBTS and both.is_close(clause)
        is_plain &= len(words) * 3 >= len(phrase) * 2
        why = f"A source says only {_marked(hedge, phrase, clause.line.said)}."
        is_direct = phrase[0].stem in both.stems and both.is_close(clause)
        doubt = _LIKELY if is_plain else _UNCLEAR if is_direct else _SLIGHT
        yield both.doubt(doubt, why, clause.line, extent(words), cause="overstated")


def _governed(
    clause: Clause, both: Alignment, markers: Collection[str]
) -> Iterator[tuple[Word, list[Word], list[Word]]]:
    """Each marker in the line, the words after it, and those of the clause that they repeat.

    None counts if the sources have those words elsewhere without such a marker.
    """
    for marker, phrase in _scopes(clause.line.said.words, markers):
        words = [word for word in clause.words if word.stem in stems_of(phrase)]
        if not words or (phrase[0].stem not in both.stems and len(words) * 2 < len(phrase)):
            continue
        if not any(_states(line, clause, stems_of(words), markers) for line in both.lines):
            yield marker, phrase, words


def _states(line: Line, clause: Clause, stems: frozenset[str], markers: Collection[str]) -> bool:
    governed = {word for _, phrase in _scopes(line.said.words, markers) for word in phrase}
    free = stems_of(word for word in line.said.content if word not in governed)
    return stems <= free and clause.shared <= line.stems


def _scopes(words: Sequence[Word], markers: Collection[str]) -> Iterator[tuple[Word, list[Word]]]:
    for at, marker in enumerate(words):
        if has_any([marker], markers):
            rest = takewhile(lambda word: word.clause == marker.clause, words[at + 1 :])  # noqa: B023
            if phrase := [word for word in rest if word.is_content][:_SCOPE]:
                yield marker, phrase
