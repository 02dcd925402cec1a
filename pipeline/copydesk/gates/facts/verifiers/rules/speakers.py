"""Check that a quotation, already found verbatim, is given to whoever the source gives it to."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from copydesk.article import Span
from copydesk.english import lexicon
from copydesk.english.statement import Statement, Word, read, stems_of
from copydesk.evidence.documents import Document
from copydesk.evidence.sentences import Sentence
from copydesk.gates.facts.passages import mentions
from copydesk.gates.facts.quotations import frame_of, occurrences, quoted_words
from copydesk.gates.facts.verdict import SPEECH_WORDS, Claim, ClaimVerdict
from copydesk.gates.facts.verifiers.rules.alignment import agrees_with, extent

_SPEECH = re.compile(r'["“][^"“”]*["”]?')
_CREDIT = re.compile(r"[—–-]|[A-Z]\w+ [A-Z]\w+(?:,[^.\"“]*)?\Z")
_LISTENER = re.compile(r"(?<=[a-z] told )(?:[A-Z]\w+ ?)+")
_NEAR = 4
_FRAME_WORDS = 6
_ANOTHER_SPEAKER, _UNCLEAR = 0.85, 0.35


def is_speech(claim: Claim) -> bool:
    """Whether a claim is little more than a quotation and its speaker."""
    lengths = [len(words.split()) for words in quoted_words(claim)]
    frame = read(frame_of(claim))
    if not lengths or sum(not word.capital for word in frame.content) > _FRAME_WORDS:
        return False
    return max(lengths) >= SPEECH_WORDS or bool(claim.speaker) or lexicon.stem("say") in frame.stems


def verify_speech(claim: Claim, documents: Sequence[Document]) -> ClaimVerdict:
    """Supported if each quotation stands in a source beside the rest of the claim's words."""
    evidence = []
    for words in quoted_words(claim):
        verdicts = [_at(claim, *place) for place in occurrences(words, documents)]
        best = min(
            verdicts, key=lambda v: (v.label != "supported", v.doubt), default=ClaimVerdict()
        )
        if claim.speaker and wrong_speaker(Claim.standing_alone(claim.speaker), documents):
            best.doubt = _UNCLEAR  # the first half has the name, and so the finding that matters
        if best.label != "supported":
            return best
        evidence += best.evidence
    return ClaimVerdict(label="supported", why="A source has these very words.", evidence=evidence)


def wrong_speaker(claim: Claim, documents: Sequence[Document]) -> ClaimVerdict | None:
    """The verdict on a longer sentence, if a quotation in it is plainly somebody else's."""
    is_long = any(len(words.split()) >= SPEECH_WORDS for words in quoted_words(claim))
    verdict = verify_speech(claim, documents) if is_long else None
    return verdict if verdict and verdict.doubt == _ANOTHER_SPEAKER else None


def _at(claim: Claim, document: Document, quote: Span) -> ClaimVerdict:
    """Whether the words around a quotation in the article match those around it in this place."""
    sentences = document.sentences
    frame = read(frame_of(Claim.standing_alone(claim.speaker) if claim.speaker else claim))
    first = bisect_right(sentences, quote.start, key=lambda sentence: sentence.span.end)
    last = bisect_left(sentences, quote.end, key=lambda sentence: sentence.span.start)
    last += any(_CREDIT.match(sentence.text) for sentence in sentences[last : last + 1])
    earlier = sentences[max(0, first - _NEAR) : first]
    names = [word for word in frame.content if word.capital and word.stem not in lexicon.SAYING]
    credit, where = _credit(sentences[first:last], earlier)
    speakers = [word for word in credit.content if word.capital]
    is_credited = bool(credit.stems & lexicon.SAYING) or ":" in credit.text
    known = stems_of(speakers) | (
        frozenset() if is_credited or not where else read(where.heading).stems
    )
    stretch = Span(min(quote.start, where.span.start) if where else quote.start, quote.end)
    if where and names and known.isdisjoint(stems_of(names)):
        speaker = credit.name_at(next((w for w in speakers if w.is_name), speakers[0]))
        verdict = ClaimVerdict(
            why=f"A source gives these words to {credit.text[slice(*extent(speaker))]}.",
            evidence=[document.evidence(Span(stretch.start, max(quote.end, where.span.end)))],
            doubt=_ANOTHER_SPEAKER if is_credited and any(w.is_name for w in names) else _UNCLEAR,
        )
        if not claim.speaker:
            ours = frame.name_at(names[-1])
            verdict.fault = extent(ours)
            verdict.mend = credit.text[slice(*extent(speaker[-len(ours) :]))]
        return verdict
    near = read(" ".join(sentence.text for sentence in [*earlier, *sentences[first : last + 1]]))
    if first < last and (claim.speaker or _has_the_rest(frame, names, near, document)):
        return ClaimVerdict(label="supported", evidence=[document.evidence(quote)])
    why = "A source has the quoted words, but not all that the sentence says around them."
    return ClaimVerdict(why=why, evidence=[document.evidence(stretch)], doubt=_UNCLEAR)


def _credit(holding: list[Sentence], earlier: list[Sentence]) -> tuple[Statement, Sentence | None]:
    """The nearest words outside quotation marks that hold a name, and the sentence they are in."""
    text, at = " ".join(sentence.text for sentence in [*earlier, *holding]), 0
    if len(re.findall('["“”]', text)) % 2 and not text.endswith(('"', "”")):
        text += '"'
    outside = _LISTENER.sub(
        lambda m: " " * len(m[0]), _SPEECH.sub(lambda m: ",".ljust(len(m[0])), text)
    )
    credits = []
    for sentence in [*earlier, *holding]:
        credits.append((read(outside[at : at + len(sentence.text)]), sentence))
        at += len(sentence.text) + 1
    nearest_first = [*credits[len(earlier) :], *reversed(credits[: len(earlier)])]
    named = (credit for credit in nearest_first if any(w.capital for w in credit[0].content))
    return next(named, (read(""), None))


def _has_the_rest(frame: Statement, names: list[Word], near: Statement, document: Document) -> bool:
    rest = frame.stems - lexicon.SAYING - stems_of(names)
    return (
        not any(word.text in lexicon.NEGATIONS | lexicon.DENIALS for word in frame.words)
        and all(mentions(document, name.stem) for name in names)
        and all(_is_one_person(name, document) for name in frame.full_names)
        and all(mentions(document, role) for role in rest & lexicon.ROLES)
        and sum(not mentions(document, word) for word in rest) <= 1 + len(rest) // 3
        and all(any(agrees_with(g, [figure]) for g in near.figures) for figure in frame.figures)
    )


def _is_one_person(name: str, document: Document) -> bool:
    """Whether a first name and a surname belong together, unless the first is a title."""
    words = name.split()[-2:]
    return bool(document.find(" ".join(words))) or bool(
        re.search(rf"\b{re.escape(words[0].lower())}\b", document.text)
    )
