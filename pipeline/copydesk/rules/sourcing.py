"""Figures that name no source, and citations that lead nowhere."""

import re
from collections.abc import Iterator

from copydesk.article import Draft, Span
from copydesk.core.result import Finding
from copydesk.english.lists import word_list
from copydesk.english.words import is_ordinary
from copydesk.evidence.sources import listed
from copydesk.rules.rule import JudgeRule

UNSOURCED_STATISTIC = JudgeRule(
    "unsourced-statistic",
    "sourcing",
    6,
    why="A survey-style statistic with no link and no named source.",
    fix="Say who measured it and link to their report, or cut the figure.",
)
EMPTY_LINK = JudgeRule(
    "empty-link",
    "sourcing",
    3,
    why="This link has no address.",
    fix="Fill in the address, or remove the link.",
)

_SHARE, _PEOPLE, _NAMED_SOURCE, _SAYS_WHO, _OWN_SURVEY = (
    word_list(f"statistics.{name}").pattern
    for name in ("shares", "of-people", "named-sources", "speakers", "own-survey")
)
_RESEARCH = re.compile(r"\b(?:stud(?:y|ies)|surveys?|polls?|research|statistics)\b", re.IGNORECASE)
_POLLSTER = re.compile(r"\b([A-Z]\w+) (?:poll|survey)")


def sourcing_findings(draft: Draft) -> Iterator[Finding]:
    """Unsourced statistics and empty links."""
    for link in draft.layout.links:
        if not link.target:
            yield EMPTY_LINK.at_source(draft, link.start, link.end)
    # Listed sources are the facts gate's to check.
    if not listed(draft) and not _reports_own_survey(draft):
        yield from _unsourced_statistics(draft)


def _reports_own_survey(draft: Draft) -> bool:
    text = f"{draft.front_matter.data.get('title', '')}\n{draft.prose.text}"
    return _OWN_SURVEY.search(text) is not None


def _unsourced_statistics(draft: Draft) -> Iterator[Finding]:
    prose = draft.prose
    for share in _SHARE.finditer(prose.text):
        sentences = prose.sentences_over(*share.span())
        if not sentences or draft.speech.overlaps(*share.span()):
            continue
        start = max(sentences[0].start, share.start() - 300)
        people = _PEOPLE.match(prose.text, share.end())
        if not people and not _RESEARCH.search(prose.text, start, share.start()):
            continue
        attributed = _SAYS_WHO.search(prose.text, start, min(sentences[-1].end, share.end() + 300))
        if not attributed and not _is_sourced(draft, Span(*share.span())):
            finding = UNSOURCED_STATISTIC.at(draft, share.start(), (people or share).end())
            yield finding.model_copy(update={"needs_person": "unverified_claim"})


def _is_sourced(draft: Draft, share: Span) -> bool:
    """Whether a link, footnote or named source stands in this paragraph or the one before."""
    prose = draft.prose
    block = prose.block_at(share.start)
    start = max(prose.block_at(max(0, block.start - 1)).start, share.start - 600)
    end = min(block.end, share.end + 400)
    source = prose.to_source(max(block.start, start), end)
    return bool(
        _NAMED_SOURCE.search(prose.text, start, end)
        or not all(map(is_ordinary, _POLLSTER.findall(prose.text, start, end)))
        or draft.cites_in(source)
    )
