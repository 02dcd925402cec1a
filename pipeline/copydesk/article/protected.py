"""Prose that is not the author's own wording: speech, names, titles and words under discussion."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, partial
from unicodedata import normalize
from urllib.parse import unquote

from copydesk.article.formats.layout import Link
from copydesk.article.prose import OBJECT, Block, Prose
from copydesk.core.spans import Span, Spans, touching
from copydesk.english.lists import word_list
from copydesk.english.names import full_names, in_title_case
from copydesk.english.words import is_ordinary

# This looks behind only after its first character, so that `re` can skip ahead to it.
_MARK = re.compile(r""""|«|»|'(?:(?<!\w')(?=\S)|(?<=\S')(?!\w))""")
_ELISION = re.compile(r"'(?:\d\d|n'|em\b|til\b|tis\b|twas\b|cause\b)", re.IGNORECASE)
_IDENTIFIER = re.compile(r"(?<![\w.~/\\-])" + word_list("names.identifiers").regex)
# Most prose has none of these marks, and this is the quicker search.
_IDENTIFIER_MARK = re.compile(r"\[\[|@|#|--|/|\\|\(\)|=|:\w")


def find_speech(prose: Prose) -> Spans:
    """Quoted speech with its quote marks, block quotes and transcripts, at prose offsets."""
    spans = [(i.start, i.end) for i in prose.inlines if i.kind == "quotation"]
    for block in prose.blocks:
        spans += [(block.start, block.end)] if block.quoted else _speech_in(prose.text, block)
    return Spans([*spans, *turns(prose)])


def find_verbatim(prose: Prose, speech: Spans) -> Spans:
    """The speech, titles and identifiers, which even the house's own spelling leaves alone."""
    marked = (b for b in prose.blocks if _IDENTIFIER_MARK.search(prose.text, b.start, b.end))
    identifiers = (m.span() for b in marked for m in _IDENTIFIER.finditer(prose.text, *b[:2]))
    return Spans([*speech, *identifiers, *mentions(prose), *_titles(prose)])


class Protected:
    """The prose offsets that are never edited for style, nor charged as the author's tell."""

    def __init__(self, prose: Prose, verbatim: Spans, links: Iterable[Link]) -> None:
        self._blocks = prose.blocks
        self._others = Spans([*verbatim, *linked_headings(prose, links)])
        self._names = cache(partial(_names, prose))  # few blocks are ever asked about

    def overlapping(self, start: int, end: int) -> list[Span]:
        """The protected ranges that share a character with this one."""
        spans = self._others.overlapping(start, end)
        for block in touching(self._blocks, start, end):
            spans += touching(self._names(block), start, end)
        return list(Spans(spans))

    def overlaps(self, start: int, end: int) -> bool:
        """Whether any of this range is protected."""
        return bool(self.overlapping(start, end))

    def covers(self, start: int, end: int) -> bool:
        """Whether one protected range holds all of this one."""
        return Spans(self.overlapping(start, end)).covers(start, end)


def is_a_headline(prose: Prose, block: Block) -> bool:
    """Whether it is a heading in Title Case, whose capitals say nothing about names."""
    return block.kind == "heading" and in_title_case(prose.text[block.start : block.end])


def _speech_in(text: str, block: Block) -> Iterator[tuple[int, int]]:
    double = single = None
    for mark in _MARK.finditer(text, block.start, block.end):
        at = mark.start()
        before = text[at - 1] if at > block.start else " "
        if mark[0] != "'":
            if double is not None:
                yield double, at + 1
                double = None
            elif not before.isalnum() and before not in ".,!?":  # else inches, or a stray
                double = at
        elif double is None:
            if single is None:
                opens = before in " ([—–" and not _ELISION.match(text, at)
                single = at if opens else None
            elif before != " ":
                yield single, at + 1
                # "the miners' hall" inside the speech: a later mark may be the real end.
                single = single if before == "s" and _closes_later(text, at, block) else None
    # Speech that runs on to the next paragraph has no closing mark.
    if double is not None:
        yield double, block.end
    if single is not None and text[block.end + 1 : block.end + 2] == "'":
        yield single, block.end


def _closes_later(text: str, at: int, block: Block) -> bool:
    mark = _MARK.search(text, at + 1, block.end)
    return mark is not None and mark[0] == "'" and text[mark.start() - 1] in ".,!?"


def _names(prose: Prose, block: Block) -> list[Span]:
    return [] if is_a_headline(prose, block) else list(full_names(prose.text, *block[:2]))


def _titles(prose: Prose) -> Iterator[tuple[int, int]]:
    for inline in prose.inlines:
        words = prose.text[inline.start : inline.end]
        if inline.kind in ("emphasis", "link") and " " in words and in_title_case(words):
            yield inline.start, inline.end


def linked_headings(prose: Prose, links: Iterable[Link]) -> Iterator[tuple[int, int]]:
    """The headings that a link points at, which a change of wording would break."""
    return headings_named(prose, (link.target.partition("#")[2] for link in links))


def headings_named(prose: Prose, fragments: Iterable[str]) -> Iterator[tuple[int, int]]:
    """The headings for which a site generator might make one of these anchors."""
    # Generators differ in how they slug punctuation, so compare only letters and digits.
    anchors = {_slug(unquote(fragment)) for fragment in fragments if fragment} - {""}
    anchors |= {anchor.rstrip("0123456789") for anchor in anchors}  # a repeated heading's `-1`
    for block in prose.body if anchors else ():
        title = prose.text[block.start : block.end]
        # Inline code is part of the slug, but not of the prose. Pandoc drops a leading number.
        pattern = ".*".join(map(_slug, title.split(OBJECT)[:4])) if block.kind == "heading" else ""
        pattern = re.sub(r"\A\d+", r"(?:\g<0>)?", pattern)
        if pattern and any(re.fullmatch(pattern, anchor) for anchor in anchors):
            yield block.start, block.end


def _slug(text: str) -> str:
    return re.sub(r"[\W_]", "", normalize("NFKD", text)).casefold()


_NAMED = re.compile(
    r"he (?<=\b[Tt]he )(?:word|verb|noun|adjective|adverb|term) (?!(?:of|is|was) )([\w'-]+)"
)
_EXAMPLES = re.compile(
    r"\b(?:[Tt]he (?:phrase|expression|clich[eé]) (?!(?:of|is|was|that) )"
    r"|(?:[Ww]ords|[Pp]hrases|[Vv]erbs|[Aa]djectives|[Bb]uzzwords|[Cc]lich[eé]s) (?:such as|like) )"
    r"((?:[\w'-]+(?: [\w'-]+)?, ){0,6}(?:(?:[\w'-]+ ){0,2}(?:and|or) )?[\w'-]+(?: [\w'-]+)?)"
)
# Most prose has none of these, and this is the quicker search.
_NAMES_WORDS = ("hrase", "he expression", "lich", "ords such", "ords like", "erbs ", "djectives ")
_DEFINED = re.compile(r" (?:just |only )?means |,? is (?:a|an|just a) (?:\w+ )?(?:word|verb)\b")
_ABOUT_WORDS = re.compile(
    r"\b(?:words?|wording|verbs?|nouns?|adjectives?|adverbs?|terms?|phrases?|expressions?|clich[eé]s?"
    r"|jargon|buzzwords?|writes?|spell(?:s|ed|t|ing)?|says?|prints?|avoids?|prefers?|bans?|banned"
    r"|overused?|overuses|replace|swap|instead of|means|synonyms?|never use|don't use"
    r"|typed|hear|sick of|tired of)\b",
    re.IGNORECASE,
)
_WORD_LIST = re.compile(
    r"\b(?:words|phrases|terms|clich[eé]s|jargon)\b.{0,30}\b(?:avoid|ban|never|cut|don't)"
    r"|\b(?:avoid|banned|overused)\b.{0,20}\b(?:words|phrases|terms)\b",
    re.IGNORECASE,
)
_READING_LIST = re.compile(
    r"(?:\d+\.? )?(?:references|bibliography|works cited|sources|citations|literature cited"
    r"|(?:further|related|recommended|suggested) reading|see also|(?:end|foot)notes):?",
    re.IGNORECASE,
)
_ENTRY = re.compile(
    r"(?:\[\d+\] )?[A-ZÀ-Þ][\w'-]+,? (?:[A-Z]\.|[A-Z]\w+\.|et al)[^\n]{0,120}?"
    r"(?:\((?:1[5-9]|20)\d\d[a-z]?\)[.,:]|\. (?:1[5-9]|20)\d\d[a-z]?\.) "
)
_NOTE_ENTRY = re.compile(
    r"(?:See |Cf\. )?(?:[A-ZÀ-Þ][\w'.-]*,? ){0,3}[A-ZÀ-Þ][\w'.-]*(?: et al\.)?, "
    r"[^\n]{3,160}\([^()\n]*\b(?:1[5-9]|20)\d\d\)(?:[.,:]|$)"
)
"""A citation in note style: a name, a title, and the publisher and year in brackets."""
_AFTER_A_TITLE = re.compile(r" \(\d{4}\)|,? by [A-Z]|,? (?:is|was|argues|came out|published) ")
_AVOID = re.compile(r"avoid|instead of|don't (?:say|write|use)|not this|jargon|clich[eé]", re.I)
_YEAR = re.compile(r"\b(?:1[5-9]|20)\d\d\b")
_LONGEST_MENTION = 45
_LONGEST_ENTRY = 400


def mentions(prose: Prose) -> Iterator[Span]:
    """Words under discussion, titles in sentence case, and the entries of a reading list."""
    text = prose.text
    yield from (Span(*named.span(1)) for named in _NAMED.finditer(text))
    if any(map(text.__contains__, _NAMES_WORDS)):
        yield from (Span(*listed.span(1)) for listed in _EXAMPLES.finditer(text))
    for start, end, kind in prose.inlines:
        before = text[max(0, start - 2) : start].rstrip(" ")[-1:]
        is_titled = text[start:end][:1].isupper() and bool(
            before.isalpha() or before == "," or _AFTER_A_TITLE.match(text, end)
        )
        is_short = kind in ("emphasis", "strong") and end - start <= _LONGEST_MENTION
        if (is_titled and kind in ("emphasis", "link")) or (
            is_short and _is_discussed(prose, Span(start, end), is_bold=kind == "strong")
        ):
            yield Span(start, end)
    yield from _listed(prose)


def _is_discussed(prose: Prose, words: Span, *, is_bold: bool) -> bool:
    """Whether the sentence is about wording. For bold, which is mostly stress, look less far."""
    text, reach = prose.text, 20 if is_bold else 120
    before = re.split(r"[.!?] |\n", text[max(0, words.start - reach) : words.start])[-1]
    after = "" if is_bold else re.split(r"[.!?\n]", text[words.end : words.end + 60])[0]
    is_defined = " " not in text[words.start : words.end] and _DEFINED.match(text, words.end)
    return bool(is_defined or _ABOUT_WORDS.search(f"{before} {after}"))


def _listed(prose: Prose) -> Iterator[Span]:
    text = prose.text
    is_reading = lists_words = False
    for block in prose.blocks:
        start, end = block[:2]
        if block.kind == "heading" or (block.kind == "paragraph" and end - start < 20):
            is_reading = bool(_READING_LIST.fullmatch(text, start, end))
        if block.kind in ("heading", "paragraph"):
            lists_words = end - start < 120 and bool(_WORD_LIST.search(text, start, end))
        elif block.kind == "cell" and _AVOID.fullmatch(text, start, end):
            lists_words = True
        is_listed = block.kind in ("item", "cell") and end - start <= _LONGEST_MENTION
        if _is_an_entry(text, block, is_reading) or (is_listed and lists_words):
            yield Span(start, end)


def _is_an_entry(text: str, block: Block, is_reading: bool) -> bool:
    start, end = block[:2]
    if block.kind == "heading" or end - start > _LONGEST_ENTRY:
        return False
    if is_reading and (block.kind != "paragraph" or _YEAR.search(text, start, end)):
        return True
    if block.kind == "footnote" and _NOTE_ENTRY.match(text, start, end):
        return True
    return bool(_ENTRY.match(text, start, end))


_TIME = r"(?: ?[\[(]?\d\d?:\d\d(?::\d\d)?[\])]? ?)?"
_LABEL = re.compile(
    rf"(?:^|(?<=[.?!] )){_TIME}(?P<who>[A-ZÀ-Þ][\w.'-]*?(?: [A-ZÀ-Þ\d][\w.'-]*){{0,3}})"
    rf"(?: \([\w ,-]{{1,40}}\))?{_TIME}(?::|(?<=^[QA])\.) ",
    re.MULTILINE,
)
_CLOCK = re.compile(r"[\[(]\d\d?:\d\d|\d:\d\d:\d\d")
_ROLE = re.compile(r"interviewer|interviewee|host|guest|moderator|caller|speaker \w+", re.I)
_LETTER = re.compile(r"q|a|question|answer", re.I)
_NO_PERSON = re.compile(
    r"\b(?:pros?|cons?|tips?|notes?|price|verdict|best|why|step|example|myth|fact|reality|problem"
    r"|solution|before|after|warning|update|source|key|ask|try|prompt|goal|result|day|week)\b",
    re.I,
)
_SPOKEN = re.compile(
    r"\b(?:interview|transcript|conversation|spoke|talked|sat down|we asked)", re.I
)


def turns(prose: Prose) -> Iterator[Span]:
    """What each speaker says, up to the next speaker. The last turn is one paragraph."""
    text = prose.text
    opened = (b for b in prose.blocks if b.kind != "heading" and _LABEL.match(text, *b[:2]))
    found = (label for block in opened for label in _LABEL.finditer(text, *block[:2]))
    labels = [label for label in found if not _NO_PERSON.search(label["who"])]
    ends = [label.start() - 1 for label in labels[1:]]
    ends += [prose.block_at(label.start()).end for label in labels[-1:]]
    spoken = [
        (
            label["who"],
            Span(label.end(), _until_a_heading(prose, prose.block_at(label.start()), end)),
        )
        for label, end in zip(labels, ends, strict=True)
    ]
    timed = {label["who"] for label in labels if _CLOCK.search(label[0])}
    if len(timed) > 1 or _is_a_conversation(text, spoken):
        yield from (turn for _, turn in spoken)


def _is_a_conversation(text: str, spoken: list[tuple[str, Span]]) -> bool:
    """Whether the labels name speakers. An FAQ's "Q" and "A" do not: the author wrote both."""
    speakers = Counter(who for who, _ in spoken)
    if len(speakers) < 2:
        return False
    if any(map(_ROLE.fullmatch, speakers)):
        return True
    if all(map(_LETTER.fullmatch, speakers)):
        return bool(_SPOKEN.search(text))
    asking = {who for who, turn in spoken if text[turn.end - 1] == "?"}
    recurring = [who for who, times in speakers.items() if times > 1]
    if any(who in recurring or _LETTER.fullmatch(who) for who in asking):
        return True
    names = [who for who in recurring if not all(map(is_ordinary, who.split()))]
    return len(names) > 1 and bool(_SPOKEN.search(text, 0, spoken[0][1].start))


def _until_a_heading(prose: Prose, block: Block, end: int) -> int:
    while block.end < end and (following := prose.block_at(block.end + 1)) != block:
        if following.kind == "heading":
            break
        block = following
    return min(block.end, end)
