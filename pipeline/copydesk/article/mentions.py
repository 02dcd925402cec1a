"""Words that an article talks about or cites, and does not itself say."""

import re
from collections.abc import Iterator

from copydesk.article.prose import Block, Prose
from copydesk.core.spans import Span

_NAMED = re.compile(
    r"he (?<=\b[Tt]he )(?:word|verb|noun|adjective|adverb|term) (?!(?:of|is|was) )([\w'-]+)"
)
_EXAMPLES = re.compile(
    r"\b(?:[Tt]he (?:phrase|expression|clich[eé]) (?!(?:of|is|was|that) )"
    r"|(?:[Ww]ords|[Pp]hrases|[Vv]erbs|[Aa]djectives|[Bb]uzzwords|[Cc]lich[eé]s) (?:such as|like) )"
    r"((?:[\w'-]+(?: [\w'-]+)?, ){0,6}(?:(?:[\w'-]+ ){0,2}(?:and|or) )?[\w'-]+(?: [\w'-]+)?)"
)
# Most prose has none of these, and this is the quicker search.
_NAMES_WORDS = re.compile(r"he (?:phrase|expression|clich)|s (?:such as|like) ")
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
    if _NAMES_WORDS.search(text):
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
    """Whether the rest of the sentence speaks of wording. Bold is mostly stress, so needs more."""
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
