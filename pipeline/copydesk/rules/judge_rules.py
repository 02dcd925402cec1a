"""The rules that the judge applies in code: an article's structure, and its sourcing."""

import re
from collections.abc import Iterator
from itertools import pairwise

from copydesk.article import OBJECT, Draft, Span
from copydesk.article.reading import readable
from copydesk.core.result import Finding
from copydesk.english.lists import word_list
from copydesk.english.words import is_ordinary
from copydesk.evidence.sources import listed
from copydesk.rules.fitting import sentence_around
from copydesk.rules.pack import PackRule

REPEATED = PackRule(
    id="repeated-sentence",
    category="structure",
    points=3,
    why="The article has already said this, word for word.",
    fix="Cut one of the two, or add what is new here.",
)
EMPTY_SECTION = PackRule(
    id="empty-section",
    category="structure",
    points=3,
    why="Nothing stands under this heading.",
    fix="Write the section, or remove its heading.",
)
CUT_OFF = PackRule(
    id="cut-off",
    category="structure",
    points=6,
    why="The article stops in the middle of a sentence.",
    fix="Finish the sentence, and check that nothing after it was lost.",
)
UNSOURCED_STATISTIC = PackRule(
    id="unsourced-statistic",
    category="sourcing",
    points=6,
    why="A survey-style statistic with no link and no named source.",
    fix="Say who measured it and link to their report, or cut the figure.",
)
EMPTY_LINK = PackRule(
    id="empty-link",
    category="sourcing",
    points=3,
    why="This link has no address.",
    fix="Fill in the address, or remove the link.",
)
BROKEN_LINK = PackRule(
    id="broken-link",
    category="sourcing",
    points=0,
    why="This link names a missing file or anchor, or its address is malformed.",
    fix="Correct the address, or remove the link.",
)
JUDGE_RULES = (REPEATED, EMPTY_SECTION, CUT_OFF, UNSOURCED_STATISTIC, EMPTY_LINK, BROKEN_LINK)
"""A rule must be listed here for a policy to be able to name it."""

_UNFINISHED = re.compile(r" (?:an?|and|because|but|of|or|the|their|which)\Z")
_WORDS_IN_A_REPEAT = 12
_SHARE, _PEOPLE, _NAMED_SOURCE, _SAYS_WHO, _OWN_SURVEY = (
    word_list(f"statistics.{name}").pattern
    for name in ("shares", "of-people", "named-sources", "speakers", "own-survey")
)
_RESEARCH = re.compile(r"\b(?:stud(?:y|ies)|surveys?|polls?|research|statistics)\b", re.IGNORECASE)
_POLLSTER = re.compile(r"\b([A-Z]\w+) (?:poll|survey)")


def structure_findings(draft: Draft) -> Iterator[Finding]:
    """Repeated sentences, empty sections and a missing ending."""
    yield from _repeated_sentences(draft)
    yield from _empty_sections(draft)
    yield from _cut_off(draft)


def _repeated_sentences(draft: Draft) -> Iterator[Finding]:
    prose, seen = draft.prose, set()
    for start, end in prose.sentences:
        sentence = prose.text[start:end]
        if sentence.count(" ") + 1 < _WORDS_IN_A_REPEAT or OBJECT in sentence:
            continue
        if prose.block_at(start).kind == "paragraph" and not draft.speech.overlaps(start, end):
            if sentence in seen:
                yield REPEATED.finding(draft, prose.to_source(start, end), gate="judge")
            seen.add(sentence)


def _empty_sections(draft: Draft) -> Iterator[Finding]:
    prose = draft.prose
    # A title followed by a subtitle is not an empty section.
    for heading, following in pairwise(prose.body[1:]):
        if heading.kind == following.kind == "heading" and following.level <= heading.level:
            end = prose.to_source(heading.start, heading.end).end
            start = prose.to_source(following.start, following.end).start
            if not re.search(r"[^\W_]", readable(draft, draft.text[end:start])) and not any(
                embed.overlaps((end, start)) for embed in draft.layout.embeds
            ):
                yield EMPTY_SECTION.finding(draft, prose.to_source(*heading[:2]), gate="judge")


def _cut_off(draft: Draft) -> Iterator[Finding]:
    prose = draft.prose
    if prose.sentences and prose.blocks[-1].kind == "paragraph":
        last = prose.to_source(*prose.sentences[-1])
        at_the_end = not readable(draft, draft.text[last.end :]).strip()
        if at_the_end and _UNFINISHED.search(prose.text, *prose.sentences[-1]):
            yield CUT_OFF.finding(draft, last, gate="judge", needs_person="nothing_fixable")


def sourcing_findings(draft: Draft) -> Iterator[Finding]:
    """Unsourced statistics and empty links."""
    for link in draft.layout.links:
        if not link.target:
            yield EMPTY_LINK.finding(draft, Span(link.start, link.end), gate="judge")
    # Listed sources are the facts gate's to check.
    if not listed(draft) and not _OWN_SURVEY.search(draft.prose.text):
        yield from _unsourced_statistics(draft)


def _unsourced_statistics(draft: Draft) -> Iterator[Finding]:
    prose = draft.prose
    for share in _SHARE.finditer(prose.text):
        start, end = sentence_around(prose, *share.span())
        people = _PEOPLE.match(prose.text, share.end())
        is_a_survey = people or _RESEARCH.search(prose.text, start, share.start())
        if not is_a_survey or draft.speech.overlaps(*share.span()):
            continue
        if not _SAYS_WHO.search(prose.text, start, end) and not _is_sourced(draft, *share.span()):
            span = prose.to_source(share.start(), (people or share).end())
            yield UNSOURCED_STATISTIC.finding(
                draft, span, gate="judge", needs_person="unverified_claim"
            )


def _is_sourced(draft: Draft, start: int, end: int) -> bool:
    """Whether a link, footnote or named source stands in this paragraph or the one before."""
    prose = draft.prose
    block = prose.block_at(start)
    start = max(prose.block_at(max(0, block.start - 1)).start, start - 600)
    end = min(block.end, end + 400)
    source = prose.to_source(max(block.start, start), end)
    return bool(
        _NAMED_SOURCE.search(prose.text, start, end)
        or not all(map(is_ordinary, _POLLSTER.findall(prose.text, start, end)))
        or draft.cites_in(source)
    )
