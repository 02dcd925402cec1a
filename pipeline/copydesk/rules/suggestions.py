"""Wording that is likely to mend a hit, but that only a person may accept."""

import re
from bisect import bisect_left

from copydesk.article import WORD, Draft, Span
from copydesk.rules.hits import Hit
from copydesk.rules.pack import matcher_of
from copydesk.rules.safe_change import safe_change

_TENSED = re.compile(
    r"\b(?:(?P<present>is|are|has|have|does|do|can|will|may|must|should|[a-z]+s(?= (?:the|an?) ))"
    r"|was|were|had|did|took|made|came|went|fell|rose|began|became|left|led|won|[a-z]{2,}[^e\W]ed)\b"
)
_COMPARED = re.compile(r"\b(?:[Mm]ore|[Mm]ost|[Ll]ess) \Z")
_TAKES_ER = re.compile(r"(?!common|varied|urgent|famous|subtle)\w{3,6}\b")
"""A short word, which would not follow "more": "more robust" cannot become "more strong"."""
_MOST_LEFT_OVER = 2
"""How many other words of four letters or more a sentence may hold, and still be only filler."""
_FEW_WORDS = re.compile(r"(?: [\w'-]+){0,2} ")
_LONG_WORD = re.compile(r"[a-z]{4,}")
_A_FACT = re.compile(r"""\A(?:If|When) |[\d"(:;\ufffc]|\b(?!I\b)[A-Z](?<=..)""")
_LEANS_BACK = re.compile(r"\s(?:It|Its|They|Their|He|She|But|Yet|Instead|Because|Not|Or|And)\b")


def with_suggestions(draft: Draft, charged: list[Hit], hits: list[Hit]) -> list[Hit]:
    """The charged hits, each with likely wording if there is any. `hits` holds every match."""
    extents = sorted(hit.place.extent for hit in hits)
    offers, quotes = list(charged), [_quote(draft, hit) for hit in charged]
    for at, hit in enumerate(charged):
        if at and _was_read_for(draft, charged[at - 1], hit):
            continue
        offer = _reworded(draft, hit)
        offer = _cut(draft, offer, extents) if offer.place.wording is None else offer
        # Two cuts in a row may both want the space between them, and only one would be charged.
        quote, beside = _quote(draft, offer), quotes[max(0, at - 1) : at] + quotes[at + 1 : at + 2]
        if not any(quote.overlaps(other) and not quotes[at].overlaps(other) for other in beside):
            offers[at], quotes[at] = offer, quote
    return offers


def _was_read_for(draft: Draft, earlier: Hit, hit: Hit) -> bool:
    """Whether the earlier hit's fix may rest on these words, so that changing them would hide it."""
    between = (draft.prose.text, earlier.place.end, hit.place.start)
    return bool(earlier.place.wording and _FEW_WORDS.fullmatch(*between))


def _quote(draft: Draft, hit: Hit) -> Span:
    """The source that the hit's finding will quote."""
    change = safe_change(draft, hit.place)
    return (
        Span(*change[:2]) if change else hit.place.source or draft.prose.to_source(*hit.place[:2])
    )


def _cut(draft: Draft, hit: Hit, extents: list[Span]) -> Hit:
    """The hit as an offer to cut its sentence, if that holds no fact and no other match."""
    prose, (rule, place) = draft.prose, hit
    sentences = prose.sentences_over(place.start, place.end) if rule.filler else []
    if len(sentences) != 1 or prose.block_at(place.start).kind != "paragraph":
        return hit
    text, [(start, end)] = prose.text, sentences
    first, last = (bisect_left(extents, (at,)) for at in (start, end))
    nearby = extents[max(0, first - 1) : last]
    left_over = _LONG_WORD.findall(f"{text[start : place.start]} {text[place.end : end]}".lower())
    if (
        len(left_over) > _MOST_LEFT_OVER
        or any(other.end > start and not other.overlaps(place.extent) for other in nearby)
        or text[end - 1] not in ".!?"
        or _A_FACT.search(text[start:end])
        or _LEANS_BACK.match(text, end)
    ):
        return hit
    offer = place._replace(start=start, end=end, wording="", certain=False)
    return Hit(rule, offer) if safe_change(draft, offer) else hit


def _reworded(draft: Draft, hit: Hit) -> Hit:
    """The hit with the first of its rule's suggestions that fits, unless it has a fix.

    A suggestion stays inside the quote, and adds no words beyond those that the draft's length
    allows for, so accepting it cannot cheapen another finding.
    """
    rule, place = hit
    if not rule.suggest or safe_change(draft, place):
        return hit
    text, (start, end) = draft.prose.text, place[:2]
    most_words = len(WORD.findall(text, start, end)) + rule.adds_words
    for pattern, match in matcher_of(*rule.suggest).matches(draft.prose, start, start + 1):
        wording = match.expand(_in_tense(rule.suggest[pattern], text, start))
        wording += text[match.end() : end]
        if match.end() > end or len(WORD.findall(wording)) > most_words:
            continue
        if _COMPARED.search(text, max(0, start - 6), start) and _TAKES_ER.match(wording):
            continue
        offer = place._replace(wording=wording, certain=False)
        if wording.startswith((" ", ",", ":")):  # only the opening words are cut
            offer = offer._replace(end=match.end(), wording="")
        if safe_change(draft, offer):
            return Hit(rule, offer)
    return hit


def _in_tense(wording: str, text: str, at: int) -> str:
    """Of "creates / created", the one that agrees with the first verb of the sentence."""
    present, _, past = wording.partition(" / ")
    lead = re.split(r"[.!?] |\n", text[max(0, at - 300) : at])[-1]
    verb = _TENSED.search(lead) if past else None
    return past if verb and not verb["present"] else present
