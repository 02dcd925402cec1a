"""Tells that no pattern can express. Each detector yields places in the prose."""

import re
from collections.abc import Iterator
from itertools import groupby

from copydesk.article import Draft, Span
from copydesk.article.prose import Prose
from copydesk.rules.fitting import Place

_ITEM = r"(?:[a-z][\w'-]*+ ){0,2}[a-z][\w'-]*+"
_TRIAD_TAIL = re.compile(rf", {_ITEM},? and [a-z][\w'-]*+(?=[ .,;:!?—\n])")
_TRIAD_HEAD = re.compile(r"(?<=[ —])[a-z][\w'-]*\Z")
_LIST_BEFORE = re.compile(r", (?:[\w'-]+ ){0,2}\Z")
_SHORT_OPENING = re.compile(r"(?:[\w'-]+ ){0,2}")
_NOT_AN_ITEM = re.compile(
    r", (?:and|but|or|so|which|who|i|it|he|she|they|we|you|then|including|with|from|between|both|"
    r"however|too|say|please|perhaps|again|instead|therefore|of course|for example|"
    r"such|like|as|after|before|when|while|where|because|though|if|especially)[ ,]"
    r"|.* and (?:i|it|he|she|they|we|you|there)\b"
)
_EMOJI = re.compile(r"[\u2600-\u27bf\u2b50\U0001f300-\U0001faff]\ufe0f? ?\S*")
# Ticks, crosses, warnings, stars, thumbs, medals and colours say something, so they stay.
_DECORATION = re.compile(
    r"[^✅✔☑❌❎✖❗❓⚠⛔🚫🚧🚨⭐★👍👎🥇🥈🥉🏆🔒🌶🔴🔵🟠-🟫⚪⚫]\ufe0f? (?P<word>[A-Z\d]\S*)"
)
_CITATION_MARK = re.compile(
    r"【\d+(?::\d+)?†[^】\n]{0,80}】|:?contentReference\[oaicite:\d+\]|\[oai_?cit[^\]\n]{0,80}\]"
    r"|\ue200?(?:cite\ue202?)?turn\d+(?:search|news|view|file)\d+\ue201?"
    r"|oai_citation:\d+|\[cite(?:_start|: ?\d[\d, ]{0,40})\]"
)
_TURN = re.compile(r"turn\d")
_CHATBOT_SOURCE = re.compile(
    r"(?<=[?&])(?:utm_source|ref|referrer)=(?:chatgpt|openai|perplexity|copilot|claude|gemini|grok)"
    r"(?:\.com|\.ai)?(?![\w-])"
)
_CAMPAIGN = re.compile(r"(?<=[?&])(?:utm_[a-z]+|fbclid|gclid|msclkid|mc_eid)=[\w.+-]+")
_STEM = re.compile(r"\b[a-z]{4,6}")

_FIRM = r"(?!The |An? |In |Our |This )[A-Z][\w&-]+"
_STUDY = r"(?:survey|poll|study|research|data|testing)"
_SOURCE = re.compile(
    rf"(?P<owner>{_FIRM})(?:'s(?: own)?|-commissioned)? "
    rf"(?:(?:recent|new|\d{{4}}|customer|user) ){{0,2}}{_STUDY}\b"
    rf"|{_STUDY} (?:[\w,]+ ){{0,4}}(?:by|from) (?P<author>{_FIRM})"
    rf"|[Aa]ccording to (?P<speaker>{_FIRM})(?=[,.])"
)
_SHARE = re.compile(r"(?:%|percent|per cent|out of \w+|in (?:ten|five|four|three)) (?:of )?")
_SELLS = (
    r"(?:,[^.\n]{0,120},)? (?:today |has )?(?:announce[sd]|launche[sd]|unveil(?:s|ed)|"
    r"introduce[sd]|sells|makes|offers)\b"
    r"|, which (?:sells|makes)|(?:'s)? (?:customers|users|clients)\b"
)


def triads(draft: Draft) -> Iterator[Place]:
    """Lists of exactly three short items."""
    text = draft.prose.text
    for tail in _TRIAD_TAIL.finditer(text):
        head = _TRIAD_HEAD.search(text, max(0, tail.start() - 30), tail.start())
        if not head or _NOT_AN_ITEM.match(tail[0]):
            continue
        if _LIST_BEFORE.search(text, max(0, head.start() - 40), head.start()):
            continue
        if ", and " in tail[0] or not _ends_an_opening(draft.prose, head.start()):
            yield Place(head.start(), tail.end())


def _ends_an_opening(prose: Prose, at: int) -> bool:
    """Whether the word at `at` ends a short opening phrase, like "year" in "Last year, oats..."."""
    sentences = prose.sentences_over(at, at + 1)
    return any(_SHORT_OPENING.fullmatch(prose.text, start, at) for start, _ in sentences)


def bold_labels(draft: Draft) -> Iterator[Place]:
    """Bold labels of two or more words that open a list item and are repeated straight after."""
    prose = draft.prose
    for start, end, kind in prose.inlines:
        block = prose.block_at(start) if kind == "strong" else None
        if block and block.kind == "item" and block.start == start:
            reach = Span(start, min(block.end, end + 70))
            label = set(_STEM.findall(prose.text[start:end].lower()))
            if len(label) > 1 and label <= set(_STEM.findall(prose.text[end : reach.end].lower())):
                yield Place(start, end, reach=reach)


def scattered_bold(draft: Draft) -> Iterator[Place]:
    """The bold phrases of a paragraph after its second, other than labels."""
    prose = draft.prose
    bold = (
        i
        for i in prose.inlines
        if i.kind == "strong" and ":" not in prose.text[i.end - 1 : i.end + 1]
    )
    for block, inlines in groupby(bold, lambda inline: prose.block_at(inline.start)):
        if block.kind == "paragraph":
            yield from (Place(phrase.start, phrase.end) for phrase in list(inlines)[2:])


def emoji_bullets(draft: Draft) -> Iterator[Place]:
    """Emoji that open list items or paragraphs, after the second. They may carry meaning."""
    text = draft.prose.text
    blocks = (block for block in draft.prose.blocks if block.kind in ("item", "paragraph"))
    marks = [mark for b in blocks if (mark := _EMOJI.match(text, b.start, b.end))]
    return (Place(*mark.span()) for mark in marks[2:])


def emoji_headings(draft: Draft) -> Iterator[Place]:
    """The first emoji of each heading. A cut is suggested for one that only decorates its start."""
    text = draft.prose.text
    for block in draft.prose.blocks:
        if block.kind == "heading" and (mark := _EMOJI.search(text, block.start, block.end)):
            cut = block.start == mark.start() and _DECORATION.fullmatch(mark[0])
            yield Place(*mark.span(), cut["word"] if cut else None)


def citation_marks(draft: Draft) -> Iterator[Place]:
    """The marks with which chatbots refer to their search results."""
    text = draft.prose.text
    if any(sign in text for sign in ("†", "oai", "[cite")) or _TURN.search(text):
        yield from (Place(*mark.span()) for mark in _CITATION_MARK.finditer(text))


def chatbot_tracking(draft: Draft) -> Iterator[Place]:
    """Link parameters that name a chatbot."""
    return _parameters(draft, _CHATBOT_SOURCE)


def campaign_tracking(draft: Draft) -> Iterator[Place]:
    """The first campaign parameter of each link."""
    return _parameters(draft, _CAMPAIGN)


def _parameters(draft: Draft, parameter: re.Pattern[str]) -> Iterator[Place]:
    defined: dict[str, int] = {}
    for link in draft.layout.links:
        if "?" not in link.target or not (found := parameter.search(link.target)):
            continue
        at = draft.text.find(found[0], link.start, link.end)
        if at < 0 and link.target not in defined:  # a reference, whose address stands elsewhere
            defined[link.target] = address = draft.text.find(link.target)
            at = address + found.start() if address >= 0 else -1
        place = draft.prose.from_source(link.start, link.end)
        if at >= 0:
            yield Place(*place, source=Span(at, at + len(found[0])))
        elif draft.container:  # its text has only the link's words
            yield Place(*place)


def self_sourced(draft: Draft) -> Iterator[Place]:
    """Attributions of a percentage to a firm that the article shows selling or launching."""
    prose = draft.prose
    if not any(sign in prose.text for sign in ("%", "percent", "per cent", " out of ")):
        return
    sentences = {s for m in _SHARE.finditer(prose.text) for s in prose.sentences_over(*m.span())}
    sells: dict[str, bool] = {}
    for sentence in sorted(sentences):
        if source := _SOURCE.search(prose.text, *sentence):
            firm = source[source.lastgroup or 0]
            if firm not in sells:
                pattern = rf"{re.escape(firm)}(?: [A-Z]\w+){{0,2}}(?:{_SELLS})"
                sells[firm] = bool(re.search(pattern, prose.text))
            if sells[firm]:
                yield Place(*source.span())
