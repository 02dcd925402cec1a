"""Whether the sources have enough of a claim's words, and of its subject, to confirm it."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from copydesk.english import lexicon
from copydesk.english.statement import Statement, Word, read, stems_of
from copydesk.english.words import is_ordinary
from copydesk.gates.facts.citations import cites
from copydesk.gates.facts.verdict import ClaimVerdict
from copydesk.gates.facts.verifiers.rules.alignment import (
    CLOSE,
    Alignment,
    Line,
    extent,
    quoted,
)
from copydesk.gates.facts.wording import credit_in, wording_of

_AUTHORS = re.compile(r"[A-Z]\w+(?: (?:and|&) [A-Z]\w+| et al\.?)? \((?:19|20)\d\d\)")
_CAUSE = re.compile(r"\b(?:because|due to|owing to|caused by|thanks to)\b[^,;]*\Z", re.IGNORECASE)
_STRANGE_NAME, _UNCLEAR, _REWORDED = 0.55, 0.35, 0.25
_SPARE, _SPARE_WITH_FIGURES = 0.25, 0.4
"""The share of a claim that may be in other words."""
_WORDS_PER_STRAY = 12
"""A claim without figures may have one word that no source has for each so many."""
_TELLING_VERBS = lexicon.DECISIVE | lexicon.DEEDS
_LONG_MATCH = 4
"""With this many words and figures in common, another subject is likely to be only another word."""


def gaps(both: Alignment) -> Iterator[ClaimVerdict]:
    """What the claim says that its lines do not."""
    said, main = both.said, max((clause.line for clause in both.clauses), key=both.overlap)
    missing: list[Word] = []
    for clause in both.clauses:
        line = clause.line
        lacking = [word for word in clause.missing if not _goes_without_saying(word, line, both)]
        lacking = [w for w in lacking if all(w.stem not in o.stems for o in clause.others)]
        missing += lacking
        for word in lacking:
            if word.is_name and not both.index.has_kin(word.stem):
                name = extent(said.name_at(word))
                is_plain = is_proper(word, both) and both.overlap(main) >= CLOSE
                doubt = _STRANGE_NAME if is_plain else _UNCLEAR
                yield both.doubt(doubt, f"No source has {both.written(*name)}.", line, name)
            elif (
                word.is_name
                or word.stem in (_TELLING_VERBS if word.is_verb else lexicon.DECISIVE)
                or _CAUSE.search(said.text, 0, word.start)
            ):
                yield _absent([word], line, both, _UNCLEAR)
        says_more = lacking and (len(clause.words) > 1 or lacking[0].is_verb)
        if says_more and not (clause.shared or clause.figures):
            yield _absent(lacking, main, both, _UNCLEAR)
        if clause.shared and both.overlap(line) < _LONG_MATCH and _is_of_another(line, both):
            why = "The nearest sentence may be about something else."
            yield both.doubt(_UNCLEAR, why, line, extent(clause.words))
    is_exact = any(figure.bound in ("exact", "about") for figure in said.figures)
    size, overlap = len(said.content) + len(said.figures), both.overlap(main)
    strays = [word for word in missing if not both.index.has(word.stem)]
    if is_exact:
        is_covered = len(missing) <= _SPARE_WITH_FIGURES * size
    else:
        is_covered = len(missing) <= _SPARE * size and len(strays) <= size // _WORDS_PER_STRAY
        is_covered &= overlap >= _LONG_MATCH or not missing
    if not is_covered or overlap < 2:
        yield _absent(missing or said.content, main, both, _REWORDED)
    yield from wrong_credit(main, both)


def is_proper(word: Word, both: Alignment) -> bool:
    """Whether it is surely a name, and not a first word, initials or a form such as "Irish"."""
    is_alone = len(both.said.name_at(word)) == 1
    is_initials = not both.said.text[word.start + 1 : word.end].islower()
    is_a_form = word.text.endswith(("ish", "ch", "ese", "ian", "can", "ean")) and is_alone
    return not (is_initials or is_a_form or (word.opens and is_alone) or is_ordinary(word.text))


def _goes_without_saying(word: Word, line: Line, both: Alignment) -> bool:
    if word.stem in line.setting or word.stem in lexicon.SAYING or word.text == "will":
        return True
    if word.is_name:
        rest_is_there = any(other.stem in line.stems for other in both.said.name_at(word))
        strangers = both.extra(other for other in line.subject if other.is_name)
        return both.index.has_kin(word.stem) and (rest_is_there or not strangers)
    is_implied = line.said.refers_back or not line.said.subject
    is_idle = word.stem in lexicon.HARMLESS and bool(both.said.figures)
    return is_idle or (is_implied and word in both.subject and word.stem in line.earlier)


def _is_of_another(line: Line, both: Alignment) -> bool:
    """As "the museum shop", "repairs to the museum" and "the old museum" are not "the museum"."""
    theirs = _head(line.subject, line.said)
    if not theirs or not both.subject or not any(word.is_verb for word in line.said.words):
        return False
    if stems_of(both.subject) <= stems_of(
        w for w in line.said.content if w.clause > theirs[-1].clause
    ):
        return False  # the claim is of a later clause
    if any(word.stem in lexicon.NARROWING for word in both.extra(theirs)):
        return True
    return theirs[-1].stem not in both.stems | both.implied


def _head(subject: Sequence[Word], said: Statement) -> list[Word]:
    """A subject as far as its first preposition."""
    if not subject or subject[0] not in said.words:
        return list(subject)
    words = said.words[said.words.index(subject[0]) :]
    return [
        w for w in takewhile(lambda w: w.text not in lexicon.PREPOSITIONS, words) if w in subject
    ]


def wrong_credit(line: Line, both: Alignment) -> Iterator[ClaimVerdict]:
    """The claim credits somebody whom the sources do not."""
    credit = wording_of(both.claim).credit
    words = [word for word in credit.content if word.stem not in lexicon.SAYING]
    names = [word for word in words if word.is_name]
    cited = _AUTHORS.search(line.said.text) if credit.dates else None
    theirs = read(line.said.text[slice(*(cited.span() if cited else credit_in(line.said.text)))])
    others = [word for word in theirs.content if word.is_name or (cited and word.capital)]
    years = [credit.text[slice(*date.numeral)] for date in credit.dates]
    if names and others and stems_of(words).isdisjoint(theirs.stems):
        why = f"A source credits this to {quoted(others, theirs)}."
        yield both.doubt(_STRANGE_NAME, why, line, extent(names))
    elif not names and cites(both.claim, line.passage.document):
        return  # "the audit" is the writer's word for the source that it links to
    elif words and not (all if names else any)(both.index.has_kin(w.stem) for w in names or words):
        why = "The sources speak of this, but do not name whom the article credits it to."
        yield both.doubt(_UNCLEAR, why, line, extent(words))
    elif words and not all(both.index.has(year) for year in years if year.isdigit()):
        yield both.doubt(_UNCLEAR, "No source has the year that is cited.", line, extent(words))


def _absent(words: list[Word], line: Line, both: Alignment, doubt: float) -> ClaimVerdict:
    listed = ", ".join(dict.fromkeys(both.written(word.start, word.end) for word in words[:4]))
    why = f"The nearest sentence lacks {listed}{' and more' * (len(words) > 4)}."
    return both.doubt(doubt, why, line, extent(words) if words else None)
