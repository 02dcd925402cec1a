"""The rules that the judge applies in code: an article's structure, and its sourcing."""

import re
from collections.abc import Iterator
from itertools import pairwise

from copydesk.article import OBJECT, WORD, Draft, Span
from copydesk.article.reading import readable
from copydesk.core.result import Finding
from copydesk.english.lists import word_list
from copydesk.english.words import is_ordinary
from copydesk.evidence.sources import listed
from copydesk.rules.fitting import sentence_around
from copydesk.rules.pack import built_in

_UNFINISHED = re.compile(r" (?:an?|and|because|but|of|or|the|their|which)\Z")
_WORDS_IN_A_REPEAT = 12
# Testing the first letter, which is a digit's or a number word's, makes the search much quicker.
_SHARE = re.compile(rf"\b(?=[\daefhnostz]){word_list('statistics.shares').pattern.pattern}", re.I)
_RESEARCH = re.compile(r"\b(?:stud(?:y|ies)|surveys?|polls?|research|statistics)\b", re.IGNORECASE)
_POLLSTER = re.compile(r"\b([A-Z]\w+) (?:poll|survey)")


def judge_findings(draft: Draft) -> Iterator[Finding]:
    """The findings of the judge's own rules, which `data/rules/without-patterns.yaml` describes."""
    for name, spans, needs_person in (
        ("repeated-sentence", _repeated_sentences(draft), None),
        ("empty-section", _empty_sections(draft), None),
        ("cut-off", _cut_off(draft), "nothing_fixable"),
        ("empty-link", (Span(*link[:2]) for link in draft.layout.links if not link.target), None),
        ("unsourced-statistic", _unsourced_statistics(draft), "unverified_claim"),
    ):
        for span in spans:
            yield built_in()[name].finding(draft, span, gate="judge", needs_person=needs_person)


def _repeated_sentences(draft: Draft) -> Iterator[Span]:
    prose, seen = draft.prose, set()
    for start, end in prose.sentences:
        sentence = prose.text[start:end]
        if sentence.count(" ") + 1 < _WORDS_IN_A_REPEAT or OBJECT in sentence:
            continue
        if prose.block_at(start).kind == "paragraph" and not draft.speech.overlaps(start, end):
            if sentence in seen:
                yield prose.to_source(start, end)
            seen.add(sentence)


def _empty_sections(draft: Draft) -> Iterator[Span]:
    prose = draft.prose
    # A title followed by a subtitle is not an empty section.
    for heading, following in pairwise(prose.body[1:]):
        if heading.kind == following.kind == "heading" and following.level <= heading.level:
            title = prose.to_source(heading.start, heading.end)
            gap = Span(title.end, prose.to_source(following.start, following.end).start)
            has_words = WORD.search(readable(draft, draft.text[gap.start : gap.end]))
            if not has_words and not any(map(gap.overlaps, draft.layout.embeds)):
                yield title


def _cut_off(draft: Draft) -> Iterator[Span]:
    prose = draft.prose
    if prose.sentences and prose.blocks[-1].kind == "paragraph":
        last = prose.to_source(*prose.sentences[-1])
        at_the_end = not readable(draft, draft.text[last.end :]).strip()
        if at_the_end and _UNFINISHED.search(prose.text, *prose.sentences[-1]):
            yield last


def _unsourced_statistics(draft: Draft) -> Iterator[Span]:
    prose = draft.prose
    shares = list(_SHARE.finditer(prose.text))
    # Listed sources are the facts gate's to check.
    if not shares or listed(draft) or word_list("statistics.own-survey").pattern.search(prose.text):
        return
    for share in shares:
        start, end = sentence_around(prose, *share.span())
        people = word_list("statistics.of-people").pattern.match(prose.text, share.end())
        is_a_survey = people or _RESEARCH.search(prose.text, start, share.start())
        if not is_a_survey or draft.speech.overlaps(*share.span()):
            continue
        says_who = word_list("statistics.speakers").pattern.search(prose.text, start, end)
        if not says_who and not _is_sourced(draft, *share.span()):
            yield prose.to_source(share.start(), (people or share).end())


def _is_sourced(draft: Draft, start: int, end: int) -> bool:
    """Whether a link, footnote or named source stands in this paragraph or the one before."""
    prose = draft.prose
    block = prose.block_at(start)
    start = max(prose.block_at(max(0, block.start - 1)).start, start - 600)
    end = min(block.end, end + 400)
    source = prose.to_source(max(block.start, start), end)
    return bool(
        word_list("statistics.named-sources").pattern.search(prose.text, start, end)
        or not all(map(is_ordinary, _POLLSTER.findall(prose.text, start, end)))
        or draft.cites_in(source)
    )
