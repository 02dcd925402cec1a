"""Words inside quotation marks must stand in a source exactly, with its typos."""

import re
from collections.abc import Iterator, Sequence

from copydesk.article import OBJECT, Span
from copydesk.english.statement import read
from copydesk.evidence.documents import Document
from copydesk.gates.facts.passages import best_passages
from copydesk.gates.facts.verdict import Claim, ClaimVerdict

# What an honest quotation may leave out or put in: an ellipsis, or words in square brackets.
_GAP = re.compile(rf"\.\s?\.\s?\.|…|\w*\[[^\]]*\]\w*|{OBJECT}")
_EDGE = "\"'“”‘’«» ,.;:!?—–-"
_LONGEST_GAP = 600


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


def misquotation(claim: Claim, documents: Sequence[Document]) -> ClaimVerdict | None:
    """An `unsupported` verdict if some quotation is in no source, with the nearest wording."""
    for words in quoted_words(claim):
        if next(occurrences(words, documents), None):
            continue
        wanted = read(words).stems
        near = [
            passage.evidence
            for passage in best_passages(Claim(words), documents, 1)
            if len(wanted & read(passage.sentence.text).stems) * 2 > len(wanted)
        ]
        why = (
            "The quoted words are not verbatim in any source."
            if near
            else "The sources do not address this claim: none has the quoted words."
        )
        return ClaimVerdict(why=why, evidence=near, doubt="misquotation")
    return None
