"""Check that a quotation, already found verbatim, is given to whoever the source gives it to."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from copydesk.article import Span
from copydesk.english import lexicon
from copydesk.english.figures import relate
from copydesk.english.statement import read, stems_of
from copydesk.evidence.documents import Document
from copydesk.evidence.sentences import Sentence
from copydesk.gates.facts.passages import mentions
from copydesk.gates.facts.quotations import occurrences, quoted_words
from copydesk.gates.facts.verdict import SPEECH_WORDS, Claim, ClaimVerdict

_SPEECH = re.compile(r'["“][^"“”]*["”]?')
_CREDIT = re.compile(r"[—–-]|[A-Z]\w+ [A-Z]\w+(?:,[^.\"“]*)?\Z")
_NEGATING = re.compile(
    rf"(?:\b(?:{'|'.join(sorted(lexicon.NEGATIONS))}|den(?:y|ies|ied)|doubts?)|n['’]t)"
    r"(?:\s(?!and\b|but\b|so\b)\w+){0,4}\s[\"“]?\Z",
    re.IGNORECASE,
)
_LISTENER = re.compile(r"(?<=[a-z] told )(?:[A-Z]\w+ ?)+")
_NEAR = 4
_FRAME_WORDS = 6


def is_speech(claim: Claim) -> bool:
    """Whether a claim is little more than a quotation and its speaker."""
    lengths = [len(words.split()) for words in quoted_words(claim)]
    frame = read(_frame(claim))
    other_words = [word for word in frame.content if not word.capital]
    if not lengths or len(other_words) > _FRAME_WORDS:
        return False
    return max(lengths) >= SPEECH_WORDS or lexicon.stem("say") in frame.stems


def _frame(claim: Claim) -> str:
    frame = claim.text
    for start, end in claim.quotations:
        frame = frame[:start] + "," + " " * (end - start - 1) + frame[end:]
    return frame


def verify_speech(claim: Claim, documents: Sequence[Document]) -> ClaimVerdict:
    """Supported if each quotation stands in a source beside the rest of the claim's words."""
    frame, evidence = _frame(claim), []
    for words in quoted_words(claim):
        places = list(occurrences(words, documents))
        fitting = [
            (d, span)
            for d, span in places
            if _fits(frame, d, span) and not _drops_a_not(words, d, span)
        ]
        if not fitting:
            return ClaimVerdict(
                why="A source has the quoted words, but does not plainly bear out who said them"
                " or the rest of the sentence.",
                evidence=[document.evidence(span) for document, span in places[:1]],
            )
        evidence.append(fitting[0][0].evidence(fitting[0][1]))
    return ClaimVerdict(label="supported", why="A source has these very words.", evidence=evidence)


def _drops_a_not(words: str, document: Document, quote: Span) -> bool:
    """Whether the quotation starts soon after a "not" or a denial, or its ellipsis hides one."""
    lead = _NEGATING.search(document.text, max(0, quote.start - 60), quote.start)
    ours, theirs = (
        sum(word.text in lexicon.NEGATIONS for word in read(text).words)
        for text in (words, document.text[quote.start : quote.end])
    )
    return lead is not None or theirs > ours


def _fits(frame: str, document: Document, quote: Span) -> bool:
    """Whether the words around a quotation in the article match those around it in the source."""
    sentences = document.sentences
    first = bisect_right(sentences, quote.start, key=lambda sentence: sentence.span.end)
    last = bisect_left(sentences, quote.end, key=lambda sentence: sentence.span.start)
    if first >= last:
        return False
    credit = sentences[last : last + 1]
    last += any(_CREDIT.match(sentence.text) for sentence in credit)
    said, heading = read(frame), sentences[first].heading
    names = {word.stem for word in said.content if word.capital} - lexicon.SAYING
    speakers = _speakers(sentences[first:last], sentences[max(0, first - _NEAR) : first], heading)
    if names and speakers and names.isdisjoint(speakers):
        return False
    near = read(" ".join(s.text for s in sentences[max(0, first - _NEAR) : last + 1]))
    rest = said.stems - lexicon.SAYING - names
    return (
        not any(word.text in lexicon.NEGATIONS | lexicon.DENIALS for word in said.words)
        and all(mentions(document, name) for name in names)
        and all(_is_one_person(name, document) for name in said.full_names)
        and all(mentions(document, role) for role in rest & lexicon.ROLES)
        and sum(not mentions(document, word) for word in rest) <= 1 + len(rest) // 3
        and all(any(relate(f, g) == "agrees" for g in near.figures) for f in said.figures)
    )


def _speakers(holding: list[Sentence], earlier: list[Sentence], heading: str) -> frozenset[str]:
    """The names nearest to a quotation, outside any quotation marks."""
    for sentences in (holding, *([sentence] for sentence in reversed(earlier))):
        text = " ".join(sentence.text for sentence in sentences)
        outside = read(_LISTENER.sub("", _SPEECH.sub(",", text)))
        if named := stems_of(word for word in outside.content if word.capital):
            is_credit = outside.stems & lexicon.SAYING or ":" in outside.text
            return named if is_credit else named | read(heading).stems
    return frozenset()


def _is_one_person(name: str, document: Document) -> bool:
    """Whether a first name and a surname belong together, unless the first is a title."""
    words = name.split()[-2:]
    return bool(document.find(" ".join(words))) or bool(
        re.search(rf"\b{re.escape(words[0].lower())}\b", document.text)
    )
