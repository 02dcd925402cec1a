"""Tells that no pattern can express. Each detector yields places in the prose."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby

from copydesk.article import Draft, Span
from copydesk.article.prose import Block, Prose
from copydesk.rules.dashes import lone_dashes, paired_dashes
from copydesk.rules.place import Place

_ITEM = r"(?:[a-z][\w'-]*+ ){0,2}[a-z][\w'-]*+"
_TRIAD_TAIL = re.compile(rf", {_ITEM},? and [a-z][\w'-]*+(?=[ .,;:!?—\n])")
_TRIAD_HEAD = re.compile(r"(?<=[ —])[a-z][\w'-]*\Z")
_LIST_BEFORE = re.compile(r", (?:[\w'-]+ ){0,2}\Z")
_SHORT_OPENING = re.compile(r"(?:[\w'-]+ ){0,2}")
_NOT_AN_ITEM = re.compile(
    r", (?:and|but|or|so|which|who|i|it|he|she|they|we|you|then|including|with|from|between|both|"
    r"such|like|as|after|before|when|while|where|because|though|if|especially) "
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
_CHATBOT_SOURCE = re.compile(
    r"(?<=[?&])(?:utm_source|ref|referrer)=(?:chatgpt|openai|perplexity|copilot|claude|gemini|grok)"
    r"(?:\.com|\.ai)?(?![\w-])"
)
_CAMPAIGN = re.compile(r"(?<=[?&])(?:utm_[a-z]+|fbclid|gclid|msclkid|mc_eid)=[\w.+-]+")

_RUN = 7
"""How many sentences of one length make an even rhythm."""
_EVEN = 1.4
"""The most by which the longest of them may exceed the shortest."""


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
    """Whether this word is among its sentence's first three: "Last year, oats and peas failed"."""
    sentences = prose.sentences_over(at, at + 1)
    return any(_SHORT_OPENING.fullmatch(prose.text, start, at) for start, _ in sentences)


def even_rhythm(draft: Draft) -> Iterator[Place]:
    """The first sentence of each run of full sentences that are all about as long."""
    text = draft.prose.text
    for block in draft.prose.blocks:
        stops = sum(text.count(stop, block.start, block.end) for stop in ".!?")
        if block.kind != "paragraph" or stops < _RUN or block.end - block.start < _RUN * 30:
            continue
        sentences = draft.prose.sentences_over(block.start, block.end)
        lengths = [len(text[start:end].split()) for start, end in sentences]
        at = 0
        while len(run := lengths[at : at + _RUN]) == _RUN:
            even = min(run) >= 6 and max(run) <= min(run) * _EVEN
            if even:
                yield Place(*sentences[at])
            at += _RUN if even else 1


def bold_labels(draft: Draft) -> Iterator[Place]:
    """The first three labels of the first two lists whose items open in bold."""
    bold = {inline.start: inline.end for inline in draft.prose.inlines if inline.kind == "strong"}

    def is_labelled(block: Block) -> bool:
        return block.kind == "item" and bold.get(block.start, block.end) < block.end

    runs = groupby(draft.prose.blocks if bold else (), is_labelled)
    lists = [items for labelled, run in runs if labelled and len(items := list(run)) >= 3]
    yield from (Place(item.start, bold[item.start]) for items in lists[:2] for item in items[:3])


def scattered_bold(draft: Draft) -> Iterator[Place]:
    """The bold phrases of a paragraph that has three or more."""
    bold = (inline for inline in draft.prose.inlines if inline.kind == "strong")
    for block, inlines in groupby(bold, lambda inline: draft.prose.block_at(inline.start)):
        if block.kind == "paragraph" and len(phrases := list(inlines)) >= 3:
            yield from (Place(phrase.start, phrase.end) for phrase in phrases)


def emoji_bullets(draft: Draft) -> Iterator[Place]:
    """Emoji that open headings or list items, where there are three or more."""
    text = draft.prose.text
    blocks = (block for block in draft.prose.blocks if block.kind != "cell")
    marks = [mark for b in blocks if (mark := _EMOJI.match(text, b.start, b.end))]
    if len(marks) >= 3:
        yield from _emoji(draft, marks)


def emoji_headings(draft: Draft) -> Iterator[Place]:
    """The first emoji of each heading, where they are too few to be a scheme of bullets."""
    if not any(emoji_bullets(draft)):
        headings = (block for block in draft.prose.blocks if block.kind == "heading")
        marks = (_EMOJI.search(draft.prose.text, block.start, block.end) for block in headings)
        yield from _emoji(draft, [mark for mark in marks if mark])


def _emoji(draft: Draft, marks: list[re.Match[str]]) -> Iterator[Place]:
    """Emoji that open headings are cut, all or none. In a list they may carry meaning."""
    cuts = {
        mark: block.start == mark.start() and _DECORATION.fullmatch(mark[0])
        for mark in marks
        if (block := draft.prose.block_at(mark.start())).kind == "heading"
    }
    words = {mark: cut["word"] for mark, cut in cuts.items() if cut} if all(cuts.values()) else {}
    return (Place(*mark.span(), words.get(mark)) for mark in marks)


def citation_marks(draft: Draft) -> Iterator[Place]:
    """The marks with which chatbots refer to their search results."""
    text = draft.prose.text
    if any(sign in text for sign in ("†", "oai", "[cite", "0search", "0news", "0view", "0file")):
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
        if at >= 0:
            place = draft.prose.from_source(link.start, link.end)
            yield Place(*place, source=Span(at, at + len(found[0])))


DETECTORS: dict[str, Callable[[Draft], Iterator[Place]]] = {
    detector.__name__: detector
    for detector in (
        bold_labels,
        campaign_tracking,
        chatbot_tracking,
        citation_marks,
        emoji_bullets,
        emoji_headings,
        even_rhythm,
        lone_dashes,
        paired_dashes,
        scattered_bold,
        triads,
    )
}
