"""How often an article cites, whether its figures are cited, and how many sources it has."""

import math
import re
from collections.abc import Iterator
from functools import lru_cache

from copydesk.article import WORD, Draft, Span, Spans
from copydesk.core.text import count
from copydesk.gates.judge.house.check import HouseCheck, for_a_person
from copydesk.gates.judge.house.citations import Citation, Citations
from copydesk.gates.judge.house.figures import figures_in
from copydesk.policy.checks import ChecksPolicy

_PER_WORDS = 120
_NO_WORDS = re.compile(r"(?:\[[\d, –-]+\]|\W)*")
_WHERE_TO_LIST = "under `sources:` in the front matter, or under a Sources heading"


def checks(draft: Draft, settings: ChecksPolicy) -> Iterator[HouseCheck]:
    """Citations, figures and sources."""
    rate, fewest = settings.citations_per_120_words, settings.min_sources
    if rate is None and fewest is None and not settings.cite_figures:
        return
    citations = Citations(draft)
    if rate is not None:
        yield _rate(draft, citations, rate)
    if settings.cite_figures:
        yield _figures(draft, citations)
    if fewest is not None:
        yield _sources(citations, fewest)


def _rate(draft: Draft, citations: Citations, target: float) -> HouseCheck:
    stray = [c for c in citations.found if c.source not in citations.listed]
    findings = [
        for_a_person(
            "unlisted-citation",
            "This citation points at no listed source.",
            f"Correct it, or list its source {_WHERE_TO_LIST}.",
            **draft.place(*span),
        )
        for span in dict.fromkeys(Span(c.start, c.end) for c in stray)
    ]
    sound = len(citations.found) - len(stray)
    words = sum(len(WORD.findall(draft.prose.text, *s)) for s in _body(draft, citations)) or 1
    if sound < (needed := math.ceil(round(target * words / _PER_WORDS, 6))):
        why = f"The article cites too seldom: the house asks for {target:g} in {_PER_WORDS} words."
        fix = (
            f"It has {count(sound, 'citation')} of listed sources in {count(words, 'word')}."
            f" Add {needed - sound}, as links, footnotes or marks such as [1]."
        )
        findings.append(for_a_person("too-few-citations", why, fix))
    return HouseCheck(
        "citations_per_120_words", round(sound * _PER_WORDS / words, 2), target, findings
    )


def _figures(draft: Draft, citations: Citations) -> HouseCheck:
    prose = draft.prose
    cited = Spans(span for c in citations.found if c.source for span in _vouched_for(draft, c))
    findings = []
    for sentence in _body(draft, citations):
        if cited.overlaps(*sentence):
            continue
        # A figure in quoted speech has its source: the speaker.
        figures = (f for f in figures_in(prose.text, *sentence) if not draft.speech.overlaps(*f))
        if figure := next(figures, None):
            findings.append(
                for_a_person(
                    "uncited-figure",
                    f"The figure “{prose.text[figure.start : figure.end]}” has no citation.",
                    "Cite its source in the same sentence, or cut the figure.",
                    **draft.place(*prose.to_source(*figure)),
                )
            )
    return HouseCheck("cite_figures", len(findings), 0, findings)


def _sources(citations: Citations, fewest: int) -> HouseCheck:
    distinct = len(citations.listed | {c.source for c in citations.found if c.is_link})
    why = f"The article has too few distinct sources: the house asks for {fewest}."
    few = for_a_person("too-few-sources", why, f"It has {distinct}. List each {_WHERE_TO_LIST}.")
    return HouseCheck("min_sources", distinct, fewest, [few] if distinct < fewest else [])


def _body(draft: Draft, citations: Citations) -> Iterator[Span]:
    """The sentences outside headings, footnotes and the list of sources."""
    prose = draft.prose
    for sentence in prose.sentences:
        in_apparatus = citations.apparatus.overlaps(*prose.to_source(*sentence))
        if not in_apparatus and prose.block_at(sentence.start).kind not in (
            "heading",
            "footnote",
            "caption",
        ):
            yield sentence


@lru_cache(maxsize=4)
def _rows(draft: Draft) -> Spans:
    parts = draft.format.parts(draft.text, draft.front_matter.end, draft.layout)
    return Spans((part.start, part.end) for part in parts if part.kind in ("row", "table_head"))


def _vouched_for(draft: Draft, citation: Citation) -> list[Span]:
    """The prose that a citation covers: its sentence, or in a table its row."""
    prose = draft.prose
    start, end = prose.from_source(citation.start, citation.end)
    if start == end:  # a footnote mark is not prose, so it goes with the character before it
        start, end = start - 1 - (prose.text[start - 1] == "\n"), start
    if prose.block_at(start).kind == "cell":
        rows = _rows(draft).overlapping(citation.start, citation.end)
        return [prose.from_source(*row) for row in rows]
    block = prose.block_at(start)
    *earlier, own = prose.sentences_over(block.start, start + 1) or [Span(start, end)]
    opens = _NO_WORDS.fullmatch(prose.text, own.start, start)
    alone = opens and _NO_WORDS.fullmatch(prose.text, min(end, own.end), own.end)
    # After a full stop, a mark or a link that stands alone belongs to the sentence before.
    return earlier[-1:] if earlier and (alone or (opens and not citation.is_link)) else [own]
