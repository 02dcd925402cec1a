"""Wording that is likely to mend a hit, but that only a person may accept."""

import re

from copydesk.article import WORD, Draft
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


def with_suggestion(draft: Draft, hit: Hit) -> Hit:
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
