"""Find where rules match the author's own words. `weigh` decides which matches cost points."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain
from pkgutil import resolve_name
from typing import NamedTuple

from copydesk.article import Draft, Spans
from copydesk.article.protected import linked_headings
from copydesk.english.names import opens_as_a_name
from copydesk.rules.fitting import Place, house_place, sentence_around, source_change
from copydesk.rules.language import foreign_passages
from copydesk.rules.pack import Form, Pack, PackRule, built_in_alternatives

_load = cache(resolve_name)
_REST_OF_CLAUSE = re.compile(r"(?:[^.!?,;:—–()\"\n]|[.,:](?=\w)){0,160}(?<! )(?![\w'-])")
_REST_OF_SENTENCE = re.compile(r"(?:(?<![.!?])(?:[^.!?\n]|\.(?=\w)){0,240}(?:[.!?]+|(?=\n)))?")
_WRITTEN_CITATION = re.compile(r"\[\d|\([^()]{0,60}\b(?:19|20)\d\d[a-z]?\)")
_JOINING_HYPHEN = re.compile(r"-(?<=\w-)(?=\w)")
_FILE_NAME = re.compile(r"(?<![\w.-])(?:(?:[\w-]+\.)+[a-z][a-z\d]{1,4}\b|\.[A-Za-z][\w.-]*\w)")
_SWITCH = re.compile(r"copydesk\s+(on|off)\b([\w\s,.:-]*)")


class Hit(NamedTuple):
    """A rule, and one place where it matches."""

    rule: PackRule
    place: Place


class Suppressions:
    """Where comments such as `<!-- copydesk off dash -->` turn a rule off, at source offsets."""

    def __init__(self, draft: Draft) -> None:
        regions: dict[str, list[tuple[int, int]]] = defaultdict(list)
        off_since: dict[str, int] = {}
        for comment in draft.layout.comments:
            if switch := _SWITCH.fullmatch(comment.text):
                names = re.findall(r"\w[\w.-]*", switch[2])
                if switch[1] == "off":
                    off_since = dict.fromkeys(names, comment.start) | off_since
                    continue
                for name in off_since.keys() & (names or off_since):
                    regions[name].append((off_since.pop(name), comment.end))
        for name, start in off_since.items():
            regions[name].append((start, len(draft.text)))
        self.regions = {name: Spans(spans) for name, spans in regions.items()}

    def silence(self, rule: str, start: int, end: int) -> bool:
        """Whether the rule is off anywhere in this stretch of source."""
        return rule in self.regions and self.regions[rule].overlaps(start, end)


def find_hits(draft: Draft, pack: Pack) -> list[Hit]:
    """The matches in reading order. No two of one rule overlap."""
    allowed = pack.allowed_in(draft.prose)
    hits = (
        hit
        for hit in _matches(draft, pack)
        if _is_the_authors(draft, hit)
        and not _is_allowed(hit, allowed)
        and not (hit.rule.unless_cited and _is_cited(draft, hit.place))
        and not (hit.rule.unless_near and _is_excused(draft, hit.place, hit.rule.unless_near))
        and not (hit.rule.own and _is_in_a_file_name(draft, hit.place))
        and not _is_a_name(draft, hit)
    )
    found = [_with_whole_quote(draft, hit) for hit in _once_per_rule(draft, hits)]
    if any(rule.slip for rule, _ in found):
        foreign = Spans(foreign_passages(draft))
        found = [h for h in found if not (h.rule.slip and foreign.overlaps(*h.place[:2]))]
    return _without_house_clashes(draft, found)


def _matches(draft: Draft, pack: Pack) -> Iterator[Hit]:
    matches = chain(pack.matcher.matches(draft.prose), _in_compounds(draft, pack))
    for (rule, wording, avoided), match in matches:
        if rule.own and wording:
            if place := house_place(draft, match, wording, avoided):
                yield Hit(rule, place)
        elif match[0] != wording:
            yield Hit(rule, Place(*match.span(), wording and match.expand(wording), certain=True))
    for rule in pack.rules.values():
        if rule.detector:
            detect = _load(f"{__package__}.{rule.detector}")
            yield from (Hit(rule, place) for place in detect(draft))


def _in_compounds(draft: Draft, pack: Pack) -> Iterator[tuple[Form, re.Match[str]]]:
    """House rules' matches in "Kiev-based" and "5-kilometer", but not "mail" in "e-mail"."""
    text = draft.prose.text
    if pack.has_house_rules:
        for form, match in pack.matcher.matches(draft.prose, _JOINING_HYPHEN.sub("\0", text)):
            start, end = match.span()
            before, after = text[max(0, start - 2) : start], text[end : end + 1]
            is_a_name = form.rule.in_names and match[0][0].isupper()
            is_joined = "-" in (before[-1:], after) and "\0" not in match[0]
            if form.rule.own and is_joined and (is_a_name or re.fullmatch(r"\d-", before)):
                yield form, match


def _is_the_authors(draft: Draft, hit: Hit) -> bool:
    """Whether the words are the author's own, and not speech, a title or a name."""
    start, end, _, source = hit.place[:4]
    if source or not draft.protected.overlaps(start, end):
        return True
    if hit.rule.slip or (hit.rule.own and hit.rule.in_names):
        return not draft.verbatim.overlaps(start, end) or _opens_a_short_link(draft, start)
    if hit.rule.quoted_too:
        return not draft.prose.block_at(start).quoted
    if draft.speech.overlaps(start, end):
        return False
    opens_in_a_name = draft.protected.overlaps(start, start + 1)
    return hit.rule.in_names or (hit.rule.holds_names and not opens_in_a_name)


def _opens_a_short_link(draft: Draft, at: int) -> bool:
    """Whether a link such as "[Kiev office]" starts here, whose capital marks no title."""
    links = (link for link in draft.prose.inlines_opening(at, at + 1) if link.kind == "link")
    labels = (draft.prose.text[at : link.end].split() for link in links)
    is_label = any(len(words) <= 3 and all(map(str.islower, words[1:])) for words in labels)
    return is_label and not draft.speech.overlaps(at, at + 1)


def _is_a_name(draft: Draft, hit: Hit) -> bool:
    """Whether the match is one word that opens its sentence as a name, as in "Foster said"."""
    text, (start, end) = draft.prose.text, hit.place[:2]
    if hit.rule.slip or hit.rule.in_names or not text[start:end].istitle():
        return False
    return text[start:end].isalpha() and opens_as_a_name(text, start, end, draft.names)


def _is_in_a_file_name(draft: Draft, place: Place) -> bool:
    """Whether the match is only part of a name such as "ci.yaml" or ".github"."""
    start, end = place[:2]
    names = _FILE_NAME.finditer(draft.prose.text, max(0, start - 60), end + 60)
    return any(n.start() <= start and end <= n.end() and len(n[0]) > end - start for n in names)


def _is_excused(draft: Draft, place: Place, pattern: str) -> bool:
    """Whether the pattern matches somewhere else in the sentence."""
    (start, end), excuses = place[:2], built_in_alternatives(pattern)
    before, after = sentence_around(draft.prose, start, end)
    searches = (part.regex.finditer(draft.prose.text, before, after) for part in excuses)
    return any(not start <= excuse.start() < end for excuse in chain(*searches))


def _is_allowed(hit: Hit, allowed: Spans) -> bool:
    """Whether a term that the house allows excuses this hit.

    Any overlap excuses a stock phrase. A hard fail, a detector's hit or a construction such as "not
    just TERM but…" is excused only if it lies wholly inside the term.
    """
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
        elif hit.place.wording is not None and not source_change(draft, earlier[-1].place):
            earlier[-1] = hit
    return sorted(chain(*kept.values()), key=lambda hit: hit.place.start)


def _without_house_clashes(draft: Draft, hits: list[Hit]) -> list[Hit]:
    """Drop slips that clash with a house term, and only suggest changes to linked headings."""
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
    """Extend the hit to the end of its clause or sentence, if its rule asks for that."""
    if hit.rule.quote == "match" or hit.place.wording is not None:
        return hit
    pattern = _REST_OF_CLAUSE if hit.rule.quote == "clause" else _REST_OF_SENTENCE
    rest = pattern.match(draft.prose.text, hit.place.end)
    if rest and not draft.speech.overlaps(*rest.span()):
        return Hit(hit.rule, hit.place._replace(end=rest.end()))
    return hit
