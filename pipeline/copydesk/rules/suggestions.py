"""Wording that is likely to mend a hit, but that only a person may accept."""

import re
from bisect import bisect_left
from collections.abc import Iterator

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
"""How many other content words a stretch may hold, and still be only filler."""
_FEW_WORDS = re.compile(r"(?: [\w'-]+){0,2} ")
_CONTENT_WORD = re.compile(
    r"\b(?!(?:about|after|also|always|been|could|course|does|even|ever|every|from|have|here|into|"
    r"just|like|many|might|more|most|much|really|should|some|something|still|than|that|their|them|"
    r"then|there|these|they|things?|this|though|very|were|what|when|where|will|with|would|your)\b)"
    r"[a-z]{4,}"
)
_OPENING_PHRASE = re.compile(
    r"(?:As|After|Although|At|Because|Before|By|Despite|For|From|If|In|Like|On|Once|Since|Though|"
    r"To|Unless|Until|When|Whether|While|With|Without) "
)
_MAIN_CLAUSE = re.compile(r", (?!(?:and|but|or|so|too|though|however|then|comes?|lies|is)\b)\w")
_TRAILING_PHRASE = re.compile(r", (?:perfect|ideal|with|without|all|no matter|one \w+ at|making) ")
_HAS_A_VERB = re.compile(r" (?:is|are|was|were|has|have|can|will|[a-z]+(?:ed|s) (?:an?|the)) ")
_A_FACT = re.compile(
    r"""\A(?:If|When|Unless|Until|Before|Once) |[\d"(:;\ufffc]|\b(?!I\b)[A-Z](?<=..)"""
)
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
    """Whether the earlier hit's fix may rest on these words, so that a change would hide it."""
    between = (draft.prose.text, earlier.place.end, hit.place.start)
    return bool(earlier.place.wording and _FEW_WORDS.fullmatch(*between))


def _quote(draft: Draft, hit: Hit) -> Span:
    """The source that the hit's finding will quote."""
    change = safe_change(draft, hit.place)
    return (
        Span(*change[:2]) if change else hit.place.source or draft.prose.to_source(*hit.place[:2])
    )


def _cut(draft: Draft, hit: Hit, extents: list[Span]) -> Hit:
    """The hit as an offer to cut the words around it, if they hold no fact and no other match."""
    prose, (rule, place) = draft.prose, hit
    sentences = prose.sentences_over(place.start, place.end) if rule.filler else []
    if len(sentences) != 1 or prose.block_at(place.start).kind != "paragraph":
        return hit
    text = prose.text
    for start, end in _detachable(text, sentences[0]):
        if not start <= place.start < place.end <= end:
            continue
        first, last = (bisect_left(extents, (at,)) for at in (start, end))
        nearby = extents[max(0, first - 1) : last]
        left_over = f"{text[start : place.start]} {text[place.end : end]}".lower()
        if (
            len(_CONTENT_WORD.findall(left_over)) <= _MOST_LEFT_OVER
            and not any(other.end > start and not other.overlaps(place.extent) for other in nearby)
            and not _A_FACT.search(text[start:end])
            and not draft.protected.overlaps(start, end)
        ):
            offer = place._replace(start=start, end=end, wording="", certain=False)
            if safe_change(draft, offer):
                return Hit(rule, offer)
    return hit


def _detachable(text: str, sentence: Span) -> Iterator[Span]:
    """The parts that could go and leave grammar: an opening phrase, a trailing one, or it all."""
    start, end = sentence
    if text[end - 1] not in ".!?":
        return
    if text.count(", ", start, end) == 1:
        comma = text.index(", ", start, end)
        if _OPENING_PHRASE.match(text, start):
            if _MAIN_CLAUSE.match(text, comma):
                yield Span(start, comma + 1)
        elif _TRAILING_PHRASE.match(text, comma) and _HAS_A_VERB.search(text, start, comma):
            yield Span(comma + 2, end - 1)
    if not _LEANS_BACK.match(text, end):
        yield sentence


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
