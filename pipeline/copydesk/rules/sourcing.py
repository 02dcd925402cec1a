"""Figures that name no source, and citations that lead nowhere."""

import re
from collections.abc import Iterator

from copydesk.article import Draft, Span, Spans
from copydesk.core.result import Finding
from copydesk.english.lists import word_list
from copydesk.english.words import is_ordinary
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

_SMALL = rf"(?:\d+|{word_list('figures.small').regex})"
_OPINE = r"(?:say|said|believe|prefer|report|agree|feel|want|think|admit|recommend|plan|expect)\b"
_SHARE = re.compile(
    rf"\b(?:(?:\d+(?:\.\d+)? ?%|(?:\d+(?:\.\d+)?|\w+ty(?:-\w+)?|{_SMALL}) per ?cent\b)(?! off\b)"
    rf"|{_SMALL} (?:in|out of)(?: every)? {_SMALL}\b|(?:two|three)[ -](?:thirds|quarters)\b"
    rf"|(?:half|(?:a|one)[ -](?:third|quarter|fifth))(?= of(?: [\w'-]+){{1,3}} {_OPINE}))",
    re.IGNORECASE,
)
_PEOPLE = re.compile(
    r"(?: of)?(?: [\w'-]+){0,3}? (?:people|adults|americans|britons|businesses|buyers|children"
    r"|companies|consumers|customers|employees|executives|families|firms|households|leaders|men"
    r"|millennials|organi[sz]ations|parents|patients|professionals|residents|respondents|students"
    r"|teenagers|teens|women|(?:commut|develop|driv|employ|farm|manag|market|own|read|shopp|teach"
    r"|travell?|us|view|vot|work)ers|visitors)\b"
    rf"|(?: of(?: [\w'-]+){{1,3}}| \w+s) {_OPINE}",
    re.IGNORECASE,
)
_RESEARCH = re.compile(r"\b(?:stud(?:y|ies)|surveys?|polls?|research|statistics)\b", re.IGNORECASE)
_STUDY = r"(?:survey|poll(?:ing)?|study|report|census|analysis|research|data|figures)"
_BODY = r"(?:charity|city|company|council|department|government|ministry|police|regulator|union)"
# A capital that marks a time, and so names nobody.
_NAME = rf"(?!(?:\w+day|{word_list('dates.month-names').regex})\b)[A-Z]"
_NOBODY = r"(?:Stud|Research|Expert|Survey|Poll|Data|Stat|Report|Analyst|Scien|Some|Many|Most|They)"
_NAMED_SOURCE = re.compile(
    "|".join(
        [
            r"\b(?:[Aa]ccording to|[Ss]ource:|(?:commissioned|conducted|published|run) by)"
            r" (?:[\w'-]+ ){0,4}[A-Z]",
            rf"\b(?i:{_STUDY})s?,? (?:[\w-]+ ){{0,3}}(?:by|from) (?:the )?{_NAME}",
            rf"\b{_STUDY}s? (?:[\w-]+ ){{0,3}}in (?:the )?{_NAME}",
            rf"\b(?i:{_STUDY})s? (?:by|from) the {_BODY}\b|\bthe (?:\d+ )?census\b|\bper [A-Z]",
            rf"(?<=[\w,] ){_NAME}[\w&'-]+ (?:[\w'-]+ ){{0,2}}{_STUDY}\b",
            rf"\b(?:[Oo]ur|(?!(?i:it|today|year)'s)\w+'s) (?:[\w-]+ ){{0,3}}{_STUDY}",
            rf"\b(?!{_NOBODY}|It\b){_NAME}[\w&-]+ (?:found|reports?|reported|estimate[sd])\b",
            r"\b[Ww]e (?:asked|surveyed|polled|counted|measured)\b",
            r"\([A-Z][^()]{0,60}\d{4}[^()]{0,12}\)|\([A-Z][\w& ]{2,40}\)\.|\[\d+\]",
        ]
    )
)
_SAYS_WHO = re.compile(rf"\b(?!{_NOBODY})[A-Z][\w&-]+ (?:says|said)\b|\b(?:says|said) [A-Z]")
_OWN_SURVEY = re.compile(
    r"\b(?:[Oo]ur|[Ww]e (?:ran|held|launched|conducted)) (?:[\w-]+ ){0,5}(?:[Ss]urvey|poll)\b"
    r"|\b(?:took|completed?|filled (?:in|out)|responded to) the survey\b"
    r"|\A\n?.{0,80}\b[Ss]urvey (?:\d{4} )?[Rr]esults\b"
)
_CITATION_MARK = re.compile(r"\[\^[^\]\s]+\]|\]\[|\{\{[<%]\s*(?:cite|ref)|<sup>")
_POLLSTER = re.compile(r"\b([A-Z]\w+) (?:poll|survey)")


def sourcing_findings(draft: Draft) -> Iterator[Finding]:
    """Unsourced statistics and empty links."""
    for link in draft.layout.links:
        if not link.target:
            yield EMPTY_LINK.at_source(draft, link.start, link.end)
    # Listed sources are the facts gate's to check.
    if not draft.front_matter.data.get("sources") and not _reports_own_survey(draft):
        yield from _unsourced_statistics(draft)


def _reports_own_survey(draft: Draft) -> bool:
    text = f"{draft.front_matter.data.get('title', '')}\n{draft.prose.text}"
    return _OWN_SURVEY.search(text) is not None


def _unsourced_statistics(draft: Draft) -> Iterator[Finding]:
    prose = draft.prose
    links = Spans((link.start, link.end) for link in draft.layout.links)
    for share in _SHARE.finditer(prose.text):
        sentences = prose.sentences_over(*share.span())
        if not sentences or draft.speech.overlaps(*share.span()):
            continue
        start = max(sentences[0].start, share.start() - 300)
        people = _PEOPLE.match(prose.text, share.end())
        if not people and not _RESEARCH.search(prose.text, start, share.start()):
            continue
        attributed = _SAYS_WHO.search(prose.text, start, min(sentences[-1].end, share.end() + 300))
        if not attributed and not _is_sourced(draft, links, Span(*share.span())):
            finding = UNSOURCED_STATISTIC.at(draft, share.start(), (people or share).end())
            yield finding.model_copy(update={"needs_person": "unverified_claim"})


def _is_sourced(draft: Draft, links: Spans, share: Span) -> bool:
    """Whether a link, footnote or named source stands in this paragraph or the one before."""
    prose = draft.prose
    block = prose.block_at(share.start)
    start = max(prose.block_at(max(0, block.start - 1)).start, share.start - 600)
    end = min(block.end, share.end + 400)
    source = prose.to_source(max(block.start, start), end)
    return bool(
        _NAMED_SOURCE.search(prose.text, start, end)
        or not all(map(is_ordinary, _POLLSTER.findall(prose.text, start, end)))
        or links.overlaps(*source)
        or _CITATION_MARK.search(draft.text, source.start, source.end + 8)
    )
