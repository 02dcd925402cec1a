"""Tell a sentence with something to check, such as a figure or a quotation, from a plain one."""

import re
from collections.abc import Collection
from typing import Literal

from copydesk.article import OBJECT, Block
from copydesk.english import lexicon
from copydesk.english.figures import COUNT, DATE, LABEL, ORDINAL, Figure
from copydesk.english.lists import word_list
from copydesk.english.statement import Statement, read
from copydesk.gates.facts.verdict import SPEECH_WORDS

Kind = Literal["quotation", "citation", "date", "figure", "name", "statement"]

_CITATION = word_list("claims.citations").pattern
_SPEAKS = word_list("claims.speaking").pattern
_PROPORTION = word_list("claims.proportions").pattern
_SUPPOSING = re.compile(r"(?:if|imagine|suppose|say|let's|let us|i think|i hope)\b", re.IGNORECASE)
# What follows "If you go," is asserted like any other sentence.
_TO_THE_READER = re.compile(r"(?:if|say what) you\b[^,]*, ", re.IGNORECASE)
_POINTER = re.compile(r"\b(?:step|figure|fig\.|table|part|section|chapter|page|line|tip) \Z", re.I)
_OWN_PARTS = frozenset(map(lexicon.stem, word_list("claims.own-parts").single_words))
_PERSONAL = frozenset(["i", "my", "we", "our", "you", "your", "should", "must"])
_PLACES = re.compile(r"\b(?:is|was|are|were) (?:the|in|on|from)\b")
_CREDIT = re.compile(
    r"(?!Some|Every|Any|No)[A-Z][a-z]+ (?:built|designed|founded|wrote|directed|invented) the "
)
_LISTICLE = re.compile(r"(?:(?:the|our|top) )*\w+\Z", re.IGNORECASE)
"""The count in "The 5 best desks" is of the article's own parts."""
_LEAD_IN = re.compile(r"(?:Here|Below)(?: is| are|['’]s) [^,;:]*:")
"""So is any count in "Here are the 5 that we liked:"."""


def asserts(text: str) -> bool:
    """False for a question or a supposition."""
    is_supposed = _SUPPOSING.match(text) and not _TO_THE_READER.match(text)
    return not (is_supposed or read(text).is_question)


def is_cited(text: str) -> bool:
    """Whether a sentence gives a source for what it says."""
    return _CITATION.search(text) is not None


def kind_of(
    said: Statement,
    block: Block,
    quotations: tuple[tuple[int, int], ...],
    known_names: Collection[str],
) -> Kind | None:
    """What there is to check in a sentence. A `statement` has nothing in particular."""
    lengths = [len(said.text[start:end].split()) for start, end in quotations]
    if lengths and block.kind != "heading":
        alone = quotations == ((0, len(said.text)),) and lengths[0] >= SPEECH_WORDS
        if alone or block.quoted or _SPEAKS.search(said.text) or max(lengths) >= 2 * SPEECH_WORDS:
            return "quotation"
    if not asserts(said.text) or _SUPPOSING.match(said.text):
        return "statement"
    if _LEAD_IN.fullmatch(said.text) and all(figure.kind == COUNT for figure in said.figures):
        return None
    if not said.content and not said.figures:
        return None
    figures = [figure for figure in said.figures if is_checkable(figure, said)]
    if block.kind == "footnote" and not _is_sentence(said):
        return None  # a reference
    if block.kind == "heading":
        amounts = [
            f for f in figures if f.kind != DATE and not _LISTICLE.match(said.text, 0, f.span.end)
        ]
        return "figure" if amounts else "statement"
    if is_cited(said.text):
        return "citation"
    if figures:
        return "date" if all(figure.kind == DATE for figure in figures) else "figure"
    if _PROPORTION.search(said.text):
        return "figure"
    return "name" if _is_on_the_record(said, known_names) else "statement"


def is_checkable(figure: Figure, said: Statement) -> bool:
    """False for a number that needs no source, as in "step 3" or "two reasons"."""
    numeral, at = said.text[slice(*figure.numeral)], figure.span.start
    if figure.kind.startswith(LABEL) or _POINTER.search(said.text, max(0, at - 10), at):
        return False
    if figure.kind == DATE:
        return not numeral.isalpha() or _is_sentence(said)
    if any(word.stem in _OWN_PARTS for word in said.counted(figure)):
        return False
    if numeral[0].isdigit() or figure.scale:
        return True
    if figure.kind == COUNT:
        return figure.low > 10 or (figure.low > 1 and bool(said.counted(figure)))
    return figure.kind != ORDINAL and not (figure.kind == "time" and numeral.lower() == "one")


def _is_sentence(said: Statement) -> bool:
    verbs = (w.is_verb or w.text in lexicon.VERB_FORMS or w.text.endswith("ed") for w in said.words)
    return any(verbs) and len(said.words) > 1


def _is_on_the_record(said: Statement, known_names: Collection[str]) -> bool:
    """Whether it says who did what, or where. A passing mention of a name is not a claim."""
    opening = [word for word in said.subject[:1] if word.capital and word not in said.names]
    is_named = said.names or any(word.text in known_names for word in opening) or _credits(said)
    if not is_named or not _is_sentence(said) or OBJECT in said.text:
        return False
    if any(word.text in _PERSONAL for word in said.words):
        return False
    plain = [word for word in said.content if not word.capital]
    if any(w.stem in lexicon.ROLES or (w.is_verb and w.stem in lexicon.DEEDS) for w in plain):
        return True
    relates = any(word.is_verb for word in plain) or _PLACES.search(said.text)
    two_names = len(said.full_names) + len(opening) > 1
    return bool(relates) and two_names and any(word.capital for word in said.subject)


def _credits(said: Statement) -> bool:
    """Whether it opens as "Okafor designed the bridge" does, where a capital proves no name."""
    return _CREDIT.match(said.text) is not None and said.words[0].is_content
