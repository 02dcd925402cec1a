"""Every place where a rule matches the author's own words, before any is weighed."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from copydesk.article import Draft, Span, Spans
from copydesk.article.protected import linked_headings
from copydesk.rules import detectors, proofreading
from copydesk.rules.house import house_place, in_compounds, is_a_links_label
from copydesk.rules.pack import Pack, PackRule, matcher_of
from copydesk.rules.place import Place
from copydesk.rules.safe_change import safe_change

_DETECTORS = detectors.DETECTORS | proofreading.DETECTORS
_REST_OF_CLAUSE = re.compile(r"(?:[^.!?,;:—–()\"\n]|[.,:](?=\w)){0,160}(?<! )(?![\w'-])")
_REST_OF_SENTENCE = re.compile(r"(?:(?<![.!?])(?:[^.!?\n]|\.(?=\w)){0,240}(?:[.!?]+|(?=\n)))?")
_AS_A_SUBJECT = re.compile(
    r"'s\b|, \d| (?:is|was|has|had|will|said|says|told|who|won|sells|runs|makes|opens|opened|"
    r"employs|owns|built|raised|hired|bought|sold|plans|closes|closed|reported|expects|"
    r"launched|announced|declined|added|wrote|joined|began)\b"
)
_AS_A_VERB = re.compile(r" (?:into|deeper|the|an?|your)\b")
_WRITTEN_CITATION = re.compile(r"\[\d|\([^()]{0,60}\b(?:19|20)\d\d[a-z]?\)")


class Hit(NamedTuple):
    """A rule, and one place where it matches."""

    rule: PackRule
    place: Place


def find_hits(draft: Draft, pack: Pack) -> list[Hit]:
    """The matches in reading order. No two of one rule overlap."""
    allowed = pack.allowed_in(draft.prose)
    hits = (
        hit
        for hit in _matches(draft, pack)
        if _is_the_authors(draft, hit)
        and not _is_allowed(hit, allowed)
        and not (hit.rule.unless_cited and _is_cited(draft, hit.place))
        and not _is_excused(draft, hit)
        and not _is_a_name(draft, hit)
    )
    found = [_with_whole_quote(draft, hit) for hit in _once_per_rule(draft, hits)]
    return _heeding_the_house(draft, found)


def _matches(draft: Draft, pack: Pack) -> Iterator[Hit]:
    matches = chain(pack.matcher.matches(draft.prose), in_compounds(draft, pack))
    for (rule, wording, avoided), match in matches:
        if rule.own and wording:
            if place := house_place(draft, match, wording, avoided):
                yield Hit(rule, place)
        elif match[0] != wording:
            yield Hit(rule, Place(*match.span(), wording and match.expand(wording)))
    for rule in pack.rules.values():
        if rule.detector:
            yield from (Hit(rule, place) for place in _DETECTORS[rule.detector](draft))


def _is_the_authors(draft: Draft, hit: Hit) -> bool:
    start, end, _, source = hit.place[:4]
    if source or not draft.protected.overlaps(start, end):
        return True
    if hit.rule.slip or (hit.rule.own and hit.rule.in_names):
        return not draft.verbatim.overlaps(start, end) or is_a_links_label(draft, start)
    if hit.rule.quoted_too:
        return not draft.prose.block_at(start).quoted
    if draft.speech.overlaps(start, end):
        return False
    opens_in_a_name = draft.protected.overlaps(start, start + 1)
    return hit.rule.in_names or (hit.rule.holds_names and not opens_in_a_name)


def _is_a_name(draft: Draft, hit: Hit) -> bool:
    """Whether one word opens its sentence as a name: "Foster said", or "Delve" the bookshop."""
    text, (start, end) = draft.prose.text, hit.place[:2]
    word = text[start:end]
    if hit.rule.slip:  # its detector has looked
        return False
    if hit.rule.in_names or not (word.istitle() and word.isalpha()) or _AS_A_VERB.match(text, end):
        return False
    is_inflected = word.endswith(("ing", "s", "ce", "ity"))
    return word in draft.names or (not is_inflected and bool(_AS_A_SUBJECT.match(text, end)))


def _is_excused(draft: Draft, hit: Hit) -> bool:
    if not (pattern := hit.rule.unless_near):
        return False
    prose, (start, end) = draft.prose, hit.place[:2]
    sentences = prose.sentences_over(start, end) or [Span(start, end)]
    around = max(sentences[0].start, start - 300), min(sentences[-1].end, end + 300)
    matches = matcher_of(pattern).matches(prose, *around)
    return any(not start <= match.start() < end for _, match in matches)


def _is_allowed(hit: Hit, allowed: Spans) -> bool:
    """An allowed term excuses a phrase that overlaps it, but not "not just TERM but…"."""
    start, end, _, source = hit.place[:4]
    built_around = hit.rule.holds_names or hit.rule.hard_fail or hit.rule.detector
    return not source and (allowed.covers if built_around else allowed.overlaps)(start, end)


def _is_cited(draft: Draft, place: Place) -> bool:
    """Whether a link, a footnote or an author and year follows in the same paragraph, close by."""
    end = min(draft.prose.block_at(place.start).end, place.end + 300)
    written = _WRITTEN_CITATION.search(draft.prose.text, place.start, end)
    return bool(written) or draft.cites_in(draft.prose.to_source(place.start, end))


def _once_per_rule(draft: Draft, hits: Iterable[Hit]) -> list[Hit]:
    """Where matches of one rule overlap, keep the first that can be fixed, or else the first."""
    kept: dict[str, list[Hit]] = defaultdict(list)
    for hit in sorted(hits, key=lambda hit: (hit.place.start, -hit.place.end)):
        earlier = kept[hit.rule.id]
        if not earlier or earlier[-1].place.end <= hit.place.start:
            earlier.append(hit)
        elif hit.place.wording is not None and not safe_change(draft, earlier[-1].place):
            earlier[-1] = hit
    return sorted(chain(*kept.values()), key=lambda hit: hit.place.start)


def _heeding_the_house(draft: Draft, hits: list[Hit]) -> list[Hit]:
    """Offer nothing that the house forbids, and leave a heading that a link needs to a person."""
    if not any(hit.place.as_written for hit in hits):
        return hits
    text = draft.prose.text
    avoided = {text[place.start : place.end] for rule, place in hits if rule.own}
    anchors = Spans(linked_headings(draft.prose, draft.layout.links))
    return [
        Hit(rule, place._replace(certain=False) if anchors.overlaps(*place[:2]) else place)
        for rule, place in hits
        if not (rule.slip and avoided & {place.wording, text[place.start : place.end]})
    ]


def _with_whole_quote(draft: Draft, hit: Hit) -> Hit:
    """Take in the rest of the clause or sentence, where a writer would have to change that."""
    if hit.rule.quote == "match" or hit.place.wording is not None:
        return hit
    pattern = _REST_OF_CLAUSE if hit.rule.quote == "clause" else _REST_OF_SENTENCE
    rest = pattern.match(draft.prose.text, hit.place.end)
    if rest and not draft.speech.overlaps(*rest.span()):
        return Hit(hit.rule, hit.place._replace(end=rest.end()))
    return hit
