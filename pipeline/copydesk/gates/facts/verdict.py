"""A claim, what a verifier makes of it, and what every verifier has in common."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol, Self

from pydantic import BaseModel

from copydesk.core.errors import CopydeskError
from copydesk.core.result import Evidence
from copydesk.evidence.documents import Document, tidy

Label = Literal["supported", "refuted", "unsupported"]
Doubt = Literal["misquotation", "sources_disagree", "drops_a_limit", "may_be_outdated"]
NOT_ADDRESSED = "The sources do not address this claim."
SPEECH_WORDS = 4
"""A shorter quotation is a term or a title, and the claim is in the words around it."""


class SearchOutage(CopydeskError):
    """A search could not be made, which is not the same as finding nothing."""


@dataclass(frozen=True)
class Claim:
    """A checkable sentence, with as little of its article as is needed to understand it."""

    text: str
    before: str = ""
    """The earlier sentence that explains its pronoun, if it opens with one."""
    topic: str = ""
    """The article's title and the names last mentioned, which a style fix leaves alone."""
    subject_name: str = ""
    """If the claim says "the bridge", the name of the bridge that the article last spoke of."""
    quotations: tuple[tuple[int, int], ...] = ()
    """Where `text` quotes somebody, with the quote marks."""
    date: str = ""
    """The article's own date, if its front matter gives one."""

    @classmethod
    def standing_alone(cls, text: str) -> Self:
        """A claim that comes from no article."""
        text = " ".join(tidy(text).split())
        return cls(text, quotations=tuple(m.span() for m in re.finditer('["“][^"“”]+["”]', text)))


class Correction(BaseModel):
    """A wrong figure in a claim's text, and the source's figure in its place."""

    start: int
    end: int
    text: str
    evidence: Evidence


class ClaimVerdict(BaseModel):
    """`supported` and `refuted` always hold evidence; `unsupported` may hold a near miss."""

    label: Label = "unsupported"
    why: str = NOT_ADDRESSED
    evidence: list[Evidence] = []
    corrections: list[Correction] = []
    doubt: Doubt | None = None
    """Why a claim is unsupported, when it is more than silence."""


class Verifier(Protocol):
    """Judges a claim against text that has already been retrieved."""

    @property
    def name(self) -> str:
        """Which verifier this is, with its model."""

    def verify(self, claim: Claim, documents: Sequence[Document]) -> ClaimVerdict:
        """The verdict, with quotes that stand in `documents`."""
