"""Words inside quotation marks must stand in a source exactly, with its typos."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from copydesk.article import OBJECT, WORD, Span
from copydesk.english import lexicon
from copydesk.english.lists import word_list
from copydesk.english.quotes import straighten
from copydesk.english.statement import read
from copydesk.evidence.documents import Document
from copydesk.gates.facts.passages import best_passages, terms
from copydesk.gates.facts.verdict import SPEECH_WORDS, Claim, ClaimVerdict

# What an honest quotation may leave out or put in: an ellipsis, or words in square brackets.
_GAP = re.compile(rf"\.\s?\.\s?\.|…|\w*\[[^\]]*\]\w*|{OBJECT}")
_EDGE = "\"'“”‘’«» ,.;:!?—–-"
_LONGEST_GAP = 600
_CONDITION = word_list("claims.conditions").pattern
_CONDITION_NEXT = re.compile(rf",? (?:but )?(?:only )?(?={_CONDITION.pattern})[^.,;\"”]*", re.I)
_BUT_NEXT = re.compile(r"(?: \w+){0,4},? but [^.!?\"“”]*(?=[.!?,]?[\"”])")
_CONTRAST = re.compile(r"\b(?:but|though|although|while|yet|however)\b", re.IGNORECASE)
_DENIED_BEFORE = re.compile(
    rf"(?:\b(?:{'|'.join(sorted(lexicon.NEGATIONS))}|den(?:y|ies|ied)|doubts?)|n['’]t)"
    r"(?:\s(?!and\b|but\b|so\b)\w+){0,4}(?=\s[\"“]?\Z)",
    re.IGNORECASE,
)
_ALTERED, _CUT, _UNHEARD = 0.7, 0.7, 0.4
"""Doubts. Words that are in no source may come from an interview that the article does not list."""


def quoted_words(claim: Claim) -> list[str]:
    """Each quotation, without its marks or the punctuation that belongs to the sentence."""
    quotations = (claim.text[start:end].strip(_EDGE) for start, end in claim.quotations)
    return [words for words in quotations if words]


def occurrences(words: str, documents: Sequence[Document]) -> Iterator[tuple[Document, Span]]:
    """Where a quotation stands, with its pieces in order and near each other."""
    pieces = [piece for part in _GAP.split(words) if (piece := part.strip(_EDGE))]
    for document in (d for d in documents if pieces and all(map(d.find, pieces))):
        at = 0
        while first := document.find(pieces[0], at):
            at = end = first.end
            for piece in pieces[1:]:
                found = document.find(piece, end)
                if found is None or found.start - end > _LONGEST_GAP:
                    break
                end = found.end
            else:
                yield document, Span(first.start, end)


def frame_of(claim: Claim) -> str:
    """The claim with its quotations blanked out. Offsets stay the same."""
    frame = claim.text
    for start, end in claim.quotations:
        frame = frame[:start] + "," + " " * (min(end, len(frame)) - start - 1) + frame[end:]
    return frame


def misquotation(claim: Claim, documents: Sequence[Document]) -> ClaimVerdict | None:
    """An `unsupported` verdict if a quotation is in no source, or is cut so that it misleads."""
    for words in quoted_words(claim):
        start = claim.text.index(words)
        places = list(occurrences(words, documents))
        cuts = [_misleading_cut(claim, words, *place) for place in places]
        if not places:
            return _not_verbatim(words, start, documents)
        if all(cuts):
            document, span = places[0]
            held = [s.span for s in document.sentences if s.span.overlaps(span)] or [span]
            return ClaimVerdict(
                why=f"The quotation leaves out “{cuts[0]}”, which changes what was said.",
                evidence=[document.evidence(Span(held[0].start, held[-1].end))],
                cause="misquotation",
                doubt=_CUT,
                fault=(start, start + len(words)),
            )
        rests = [_BUT_NEXT.match(document.text, span.end) for document, span in places]
        if all(rests) and _is_cut_short(claim, words):
            document, span = places[0]
            end = max(rest.end() for rest in rests[:1] if rest)
            why = "The speaker went on with a “but”, which the quotation leaves out."
            evidence = [document.evidence(Span(span.start, end))]
            return ClaimVerdict(why=why, evidence=evidence, cause="misquotation", doubt=_UNHEARD)
    return None


def _is_cut_short(claim: Claim, words: str) -> bool:
    """Whether the sentence gives these words as speech, and nothing that could be their sequel."""
    is_last = words == quoted_words(claim)[-1] and len(words.split()) >= SPEECH_WORDS
    return is_last and not _CONTRAST.search(frame_of(claim))


def _misleading_cut(claim: Claim, words: str, document: Document, quote: Span) -> str:
    """A negation, hedge or condition that the source has in or beside the quoted words."""
    whole, frame = document.text[quote.start : quote.end], frame_of(claim)
    kept = [word.text for word in read(words).words]
    telling = lexicon.NEGATIONS | lexicon.HEDGES - {"will"}
    for word in read(" ".join(whole.split())).words if _GAP.search(words) else ():
        if word.text in kept:
            kept.remove(word.text)
        elif word.text in telling or _CONDITION.fullmatch(word.text):
            return word.text
    before = _DENIED_BEFORE.search(document.text, max(0, quote.start - 60), quote.start)
    if before and not {w.text for w in read(frame).words} & (lexicon.NEGATIONS | lexicon.DENIALS):
        return " ".join(before[0].split())
    after = _CONDITION_NEXT.match(document.text, quote.end)
    return " ".join(after[0].split()).strip(", ") if after and not _CONDITION.search(frame) else ""


def _not_verbatim(words: str, start: int, documents: Sequence[Document]) -> ClaimVerdict:
    wanted = terms(words)
    for passage in best_passages(Claim(words), documents, 1):
        if len(wanted & terms(passage.sentence.text)) * 2 > len(wanted):
            window = passage.window(1, 1)
            source = passage.document.text[window.start : window.end]
            first, last = _altered(words, source)
            is_grave = len(wanted) > 2 and _bare(words) not in _bare(source)
            return ClaimVerdict(
                why="The quoted words are not verbatim in any source.",
                evidence=[passage.evidence],
                cause="misquotation",
                doubt=_ALTERED if is_grave else _UNHEARD,
                fault=(start + first, start + last),
            )
    why = "No source has the quoted words."
    return ClaimVerdict(why=why, cause="misquotation", doubt=_UNHEARD)


def _bare(text: str) -> str:
    """The words, without what is only tidied in transcribing: punctuation, articles and "and"."""
    words = re.findall(r"\d[\d.,]*\d|\w+", re.sub("['’]", "", text.lower()))
    return "".join(f" {word} " for word in words if word not in ("a", "an", "the", "and"))


def _altered(words: str, source: str) -> Span:
    """From the first to the last of the quoted words that the source does not have there."""
    ours = list(WORD.finditer(words))
    theirs = WORD.findall(straighten(source).lower())
    matcher = SequenceMatcher(None, [word[0].lower() for word in ours], theirs, autojunk=False)
    changed = [step[1:3] for step in matcher.get_opcodes() if step[0] in ("replace", "delete")]
    if not changed:
        return Span(0, len(words))
    return Span(ours[changed[0][0]].start(), ours[changed[-1][1] - 1].end())
