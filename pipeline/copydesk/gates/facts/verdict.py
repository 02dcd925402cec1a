"""A claim, what a verifier makes of it, and what every verifier has in common."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, Protocol, Self

from pydantic import BaseModel

from copydesk.core.errors import CopydeskError
from copydesk.core.result import PROBABLY_WRONG, Evidence
from copydesk.evidence.documents import Document, tidy

Label = Literal["supported", "refuted", "unsupported"]
Cause = Literal[
    "misquotation",
    "sources_disagree",
    "drops_a_limit",
    "may_be_outdated",
    "overstated",
    "wrong_citation",
    "no_verdict",
]
NOT_ADDRESSED = "The sources do not address this claim."
SPEECH_WORDS = 4
"""A shorter quotation is a term or a title, and the claim is in the words around it."""


class SearchOutage(CopydeskError):
    """A search could not be made, which is not the same as finding nothing."""


@dataclass(frozen=True)
class Claim:
    """A sentence or a table's cell, with as little of its article as is needed to understand it.

    Its `repr` is its key in the cache, so it holds nothing that an edit elsewhere would change.
    """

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
    section: str = ""
    """The names in the heading that it stands under."""
    speaker: str = ""
    """For the second half of a quotation, the first half, which names the speaker."""
    cites: tuple[str, ...] = ()
    """The targets of the links that it gives as its source."""
    form: Literal["sentence", "headline", "cell"] = "sentence"
    is_plain: bool = False
    """Whether it has no figure, name or quotation to check, and so may be mere opinion."""
    opening: str = field(default="\n\n", compare=False, repr=False)
    """What parts it from the sentence before, when the article is written out for a model."""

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
    """`supported` and `refuted` always hold evidence; `unsupported` holds the nearest, if any."""

    label: Label = "unsupported"
    why: str = NOT_ADDRESSED
    evidence: list[Evidence] = []
    corrections: list[Correction] = []
    cause: Cause | None = None
    """Why a claim is unsupported, when it is more than silence."""
    doubt: float = 0.2
    """How likely an unsupported claim is to be wrong."""
    fault: tuple[int, int] | None = None
    """The few words of the claim that the doubt is about."""
    mend: str | None = None
    """Words that would make `fault` agree with the evidence."""
    others: list["ClaimVerdict"] = []
    """Further faults in the same sentence. Each becomes a finding of its own."""
    stray: float = 0
    """How far it strays from the sources, for `retelling`. From 1 it is worth a look."""
    is_claim: bool = True
    """False for opinion, advice or a transition, which needs no source."""

    @property
    def is_open(self) -> bool:
        """Whether another source could settle it, since these neither back nor contradict it."""
        is_silent = self.label == "unsupported" and self.doubt < PROBABLY_WRONG
        has_spoken = self.cause not in (None, "may_be_outdated") and bool(self.evidence)
        return self.is_claim and is_silent and not has_spoken


NO_CLAIM = ClaimVerdict(is_claim=False)


class Verifier(Protocol):
    """Judges claims against text that has already been retrieved."""

    @property
    def name(self) -> str:
        """Which verifier this is, with its model."""

    @property
    def cache_key(self) -> str | None:
        """What its verdicts depend on besides claim and sources. None if not worth keeping."""

    def verify(
        self, claims: Sequence[Claim], documents: Sequence[Document], article: Sequence[Claim]
    ) -> list[ClaimVerdict]:
        """A verdict for each claim, with quotes that stand in `documents`.

        `article` is every sentence in order, these claims among them.
        """
