"""Find the checkable sentences of a draft: figures, dates, names, quotations, citations."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import Literal, NamedTuple

from copydesk.article import OBJECT, Block, Draft, Span
from copydesk.english import lexicon
from copydesk.english.figures import COUNT, DATE, LABEL, ORDINAL, Figure
from copydesk.english.lists import word_list
from copydesk.english.names import names_in
from copydesk.english.statement import Statement, read
from copydesk.evidence.documents import Document
from copydesk.gates.facts.verdict import SPEECH_WORDS, Claim
from copydesk.gates.facts.verifiers.rules.odds import is_at_odds
from copydesk.gates.facts.verifiers.rules.sides import blank_opener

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
_CALLOUT = re.compile(r"(?:note|tip|warning|update|edit|tl;dr|important)\b[^.]{0,30}:", re.I)
_LOOK_BACK = 4
_NAME_REACH = 3000


class Placed(NamedTuple):
    """A claim, at prose offsets in its draft."""

    claim: Claim
    span: Span
    kind: Kind


def find_claims(draft: Draft, documents: Sequence[Document] = ()) -> list[Placed]:
    """Each checkable sentence, in order. A quotation of several sentences is one claim.

    A plain statement needs no source, and is a claim only if one of `documents` is at odds with it.
    """
    prose, title = draft.prose, draft.title
    date = str(draft.front_matter.data.get("date", ""))
    # A sentence's first word is a name only if it has its capital in mid-sentence too.
    known_names = {name.lower() for name in names_in(prose.text)}
    claims: list[Placed] = []
    earlier: list[Statement] = []
    for span in _claim_spans(draft):
        block, said = prose.block_at(span.start), read(prose.text[span.start : span.end])
        quotations = _quotations(draft, span, block)
        if kind := _kind(said, block, quotations, known_names):
            topic = " | ".join(filter(None, (title, _last_named(earlier))))
            lead_in = prose.text[max(0, span.start - _NAME_REACH) : span.start]
            name = _name_of_subject(said, lead_in) if said.subject else _last_named(earlier)
            text = prose.text[span.start : span.end]
            claim = Claim(text, _antecedent(said, earlier), topic, name, quotations, date)
            if kind != "statement" or is_at_odds(claim, documents):
                claims.append(Placed(claim, span, kind))
        earlier = [said, *earlier[: _LOOK_BACK - 1]]
    return claims


def table_figures(draft: Draft) -> int:
    """How many table cells hold a figure but no sentence, and so are not checked."""
    cells = (draft.prose.text[b.start : b.end] for b in draft.prose.blocks if b.kind == "cell")
    return sum(bool(said.figures) and not _is_sentence(said) for said in map(read, cells))


def _claim_spans(draft: Draft) -> Iterator[Span]:
    start = None
    for sentence in draft.prose.sentences:
        start = sentence.start if start is None else start
        block = draft.prose.block_at(sentence.start)
        runs_on = draft.speech.covers(sentence.end - 1, sentence.end + 1)
        if not runs_on or sentence.end >= block.end:
            yield Span(start, sentence.end)
            start = None


def _quotations(draft: Draft, span: Span, block: Block) -> tuple[tuple[int, int], ...]:
    text = draft.prose.text[span.start : span.end]
    if block.quoted and _CALLOUT.match(draft.prose.text, block.start):
        return ()
    if block.quoted:
        # Without marks of its own, all of a block quote is quoted but a closing "— Name".
        marked = tuple(match.span() for match in re.finditer('"[^"]+"', text))
        credit = re.search(r"(?:\A|(?<=[.!?]) )(?:[—–]|--) ?[A-Z][^—–]{0,80}\Z", text)
        end = credit.start() if credit else len(text)
        return marked if text.startswith('"') else ((0, end),) if end else ()
    spans = draft.speech.overlapping(*span)
    return tuple((max(start - span.start, 0), end - span.start) for start, end in spans)


def _kind(
    said: Statement,
    block: Block,
    quotations: tuple[tuple[int, int], ...],
    known_names: Collection[str],
) -> Kind | None:
    lengths = [len(said.text[start:end].split()) for start, end in quotations]
    if lengths and block.kind != "heading":
        alone = quotations == ((0, len(said.text)),) and lengths[0] >= SPEECH_WORDS
        if alone or block.quoted or _SPEAKS.search(said.text) or max(lengths) >= 2 * SPEECH_WORDS:
            return "quotation"
    if said.is_question or not said.content:
        return None
    if _SUPPOSING.match(said.text):
        return "statement" if _TO_THE_READER.match(said.text) else None
    figures = [figure for figure in said.figures if _is_checkable(figure, said)]
    if block.kind in ("heading", "cell") and not (figures and _is_sentence(said)):
        return None
    if _CITATION.search(said.text):
        return "citation"
    if figures:
        return "date" if all(figure.kind == DATE for figure in figures) else "figure"
    if _PROPORTION.search(said.text):
        return "figure"
    return "name" if _is_on_the_record(said, known_names) else "statement"


def _is_checkable(figure: Figure, said: Statement) -> bool:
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


def _last_named(earlier: list[Statement]) -> str:
    return ", ".join(next((said.full_names for said in earlier if said.names), []))


def _name_of_subject(said: Statement, earlier: str) -> str:
    """The last name that the article gave to a subject such as "the bridge"."""
    if any(word.capital for word in said.subject):
        return ""
    named = re.findall(
        rf"\b((?:[A-Z]\w+ ){{1,4}})(?i:{re.escape(said.subject[-1].text)})\b", earlier
    )
    return next((name.strip() for name in reversed(named) if read(name).content), "")


def _antecedent(said: Statement, earlier: list[Statement]) -> str:
    if not said.refers_back:
        return ""
    return next(
        (other.text for other in earlier if not read(blank_opener(other.text)).refers_back), ""
    )
