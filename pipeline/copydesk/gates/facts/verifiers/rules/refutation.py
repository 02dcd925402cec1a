"""Whether a line says the same as a claim, of the same thing, but for a figure or a "not".

A refutation is a hard fail and may rewrite the article, so every word on each side must be
accounted for. Anything less is at most "probably wrong", and is left to a person.
"""

from collections.abc import Iterable

from copydesk.english import lexicon
from copydesk.english.figures import CLOCK, DATE, ORDINAL, relate
from copydesk.english.lists import word_list
from copydesk.english.statement import Word, has_any, read, stems_of
from copydesk.gates.facts.verdict import ClaimVerdict
from copydesk.gates.facts.verifiers.rules.alignment import Alignment, Line, agrees_with
from copydesk.gates.facts.verifiers.rules.corrections import correct
from copydesk.gates.facts.verifiers.rules.limits import dropped_limit, each_in
from copydesk.gates.facts.verifiers.rules.pairs import Pair, agreeing

_OTHER_SCALE = 100
"""A table's figure that is out by this factor is probably in thousands or millions."""
_DISPUTED = 0.6
_QUERIES = word_list("sources.queries").pattern
_TENTATIVE = word_list("sources.tentative-headings").pattern
_UNSURE = lexicon.HEDGES | lexicon.NEGATIONS | lexicon.DENIALS


def refuted_figure(pairs: list[Pair], both: Alignment) -> ClaimVerdict | None:
    """`refuted` if a source gives another figure for the very thing, and none gives this one."""
    conflicts = [pair for pair in pairs if pair.relation == "conflicts"]
    certain = [pair for pair in conflicts if _is_the_same_measure(pair, both)]
    against = certain or [p for p in conflicts if _revises(p.line) and both.stems <= p.line.stems]
    for same in (pair for pair in pairs if against and pair.relation == "agrees"):
        is_as_sure = _revises(same.line) or _is_the_same_measure(same, both)
        if is_as_sure and same.line is not against[0].line:
            verdict = both.doubt(
                _DISPUTED,
                "The sources disagree.",
                against[0].line,
                same.claimed.span,
                cause="sources_disagree",
            )
            verdict.evidence.append(same.line.passage.evidence)
            return verdict
    match = agreeing(pairs)
    if not certain or (match and match.tie >= certain[0].tie):
        return None
    pair = min(certain, key=lambda pair: not pair.line.passage.document.own)
    evidence, span = pair.line.passage.evidence, pair.claimed.span
    why = f"A source gives {pair.written}, not {both.claim.text[slice(*span)]}."
    verdict = ClaimVerdict(label="refuted", why=why, evidence=[evidence], fault=span)
    for other in conflicts:
        is_same = "agrees" in (relate(other.given, pair.given), relate(pair.given, other.given))
        if not is_same and other.shared >= pair.shared and not _is_dated_otherwise(other, both):
            verdict.why += " Another gives a different figure again."
            verdict.evidence.append(other.line.passage.evidence)
            verdict.cause = "sources_disagree"
            return verdict
    heading = pair.line.passage.sentence.heading
    if is_queried(pair.line, both) or _TENTATIVE.search(heading) or _is_amended(pair):
        why += " That may not be its last word."
        return both.doubt(_DISPUTED, why, pair.line, span)
    texts = both.said.text, pair.line.said.text
    verdict.corrections = list(filter(None, [correct(pair.claimed, pair.given, *texts, evidence)]))
    return verdict


def plainly_negates(line: Line, both: Alignment) -> bool:
    """Whether the two are the same single clause, but for a "not"."""
    ours, theirs = both.said, line.said
    return (
        has_any(ours.words, lexicon.NEGATIONS) != has_any(theirs.words, lexicon.NEGATIONS)
        and not (ours.breaks or theirs.breaks or has_any(theirs.words, {"yet", "still"}))
        and both.stems == line.stems
        and len(ours.figures) == len(theirs.figures)
        and all(agrees_with(given, ours.figures) for given in theirs.figures)
        and _is_of_the_same_time(line, theirs.words, both)
        and not theirs.is_question
    )


def _is_the_same_measure(pair: Pair, both: Alignment) -> bool:
    claimed, given, line = pair.claimed, pair.given, pair.line
    ours, theirs = both.said, line.said
    if claimed.kind in (ORDINAL, CLOCK) or claimed.lead != given.lead or theirs.is_question:
        return False  # a second album is no less real than the first
    smaller, larger = sorted((abs(claimed.low), abs(given.low)))
    if line.passage.sentence.in_table and larger >= smaller * _OTHER_SCALE:
        return False
    described = [word for word in ours.words if word.clause in ours.bearing_on(claimed)]
    stated = [word for word in theirs.words if word.clause in theirs.bearing_on(given)]
    if claimed.kind == DATE:
        # "Opened in 2019 after delays" adds colour, but "closed in 2019 for repairs" narrows.
        later = (
            w.start
            for w in stated
            if w.start > given.span.start and w.text in ("after", "at", "with")
        )
        end = min(later, default=len(theirs.text))
        stated = [word for word in stated if word.start < end]
        if stems_of(stated).isdisjoint(both.stems & lexicon.ONE_OFF):
            return False
    beside = [
        f for f in ours.figures if f != claimed and ours.clause_of(f) in ours.bearing_on(claimed)
    ]
    others = [
        g for g in theirs.figures if g != given and theirs.clause_of(g) in theirs.bearing_on(given)
    ]
    return (
        bool(pair.shared)
        and all(any(agrees_with(g, [f]) for g in theirs.figures) for f in beside)
        and all(agrees_with(g, ours.figures) for g in others)
        and not has_any([*ours.words, *theirs.words], _UNSURE)
        and _has_only_the_same_words(line, [*described, *both.subject], stated, both)
        and _is_of_the_same_time(line, stated, both)
        and not dropped_limit(pair, [], both)
        and bool(each_in(ours, [claimed])) == bool(each_in(theirs, [given]))
    )


def _has_only_the_same_words(
    line: Line, described: list[Word], stated: list[Word], both: Alignment
) -> bool:
    """Whether neither side has a word, or the name of its subject, that the other lacks."""
    known = stems_of([*stated, *line.subject]) | line.setting | lexicon.HARMLESS
    lacking = stems_of(word for word in described if word.is_content) - known
    more = stems_of(w for w in [*stated, *line.subject] if w.is_content) - lexicon.HARMLESS
    more -= both.stems | (both.granted & stems_of(line.subject))
    has_its_name = all(map(both.index.has, both.implied)) and (
        both.implied <= line.stems | line.setting or not _follows_a_name(line)
    )
    return (
        not lacking
        and not more
        and has_its_name
        and bool(both.subject or not both.said.refers_back)
    )


def _follows_a_name(line: Line) -> bool:
    """Whether the source's "the bridge" is one that it has named."""
    texts = (line.passage.sentence.heading, *(s.text for s in line.passage.around(1)[:-1]))
    return any(read(text).names for text in texts)


def _is_of_the_same_time(line: Line, stated: Iterable[Word], both: Alignment) -> bool:
    ours, theirs = both.said.words, list(stated)
    then_and_now = any(
        has_any(now, lexicon.PRESENT)
        and has_any(then, lexicon.PAST)
        and not has_any(then, lexicon.PRESENT)
        for now, then in ((ours, theirs), (theirs, ours))
    )
    heading = line.passage.sentence.heading
    years = (date.high - date.low > 100 for date in read(heading).dates)
    is_dated = heading != line.passage.document.title and any(years)
    return bool(both.said.dates) or not (is_dated or then_and_now)


def _is_dated_otherwise(pair: Pair, both: Alignment) -> bool:
    dates = [date for date in pair.line.said.dates if date != pair.given]
    return bool(dates) and not any(agrees_with(date, both.said.dates) for date in dates)


def is_queried(line: Line, both: Alignment) -> bool:
    """Whether the line, or a next one that says little else, casts a doubt that the claim omits."""
    own, *after = (sentence.text for sentence in line.passage.around(0, 1))
    texts = [own, *(text for text in after if not read(text).figures or len(text.split()) < 4)]
    return any(map(_QUERIES.search, texts)) and not _QUERIES.search(both.claim.text)


def _is_amended(pair: Pair) -> bool:
    """Whether the next sentence has the claim's figure, and no subject of its own to give it to."""
    after = [read(s.text) for s in pair.line.passage.around(0, 1)[1:] if not s.in_table]
    return any(
        any(
            figure.low / figure.factor == pair.claimed.low / pair.claimed.factor
            for figure in said.figures
        )
        and (has_any(said.words, {"it", "they", "that"}) or not any(w.is_verb for w in said.words))
        for said in after
    )


def _revises(line: Line) -> bool:
    return not line.stems.isdisjoint(lexicon.REVISING)
