"""A claim, and the verdict on it."""

import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Self

from pydantic import BaseModel

from copydesk.core.errors import CopydeskError
from copydesk.core.result import PROBABLY_WRONG, Evidence
from copydesk.evidence.documents import tidy

Label = Literal["supported", "refuted", "unsupported"]
Cause = Literal[
    "invented",
    "misquotation",
    "sources_disagree",
    "may_be_outdated",
    "overstated",
    "wrong_citation",
    "no_verdict",
]
NOT_ADDRESSED = "The sources do not address this claim."


class SearchOutage(CopydeskError):
    """A search could not be made, which is not the same as finding nothing."""


class Cell(NamedTuple):
    """Where a claim stands in one of the article's tables."""

    headers: tuple[str, ...]
    row: tuple[str, ...]
    column: int


@dataclass(frozen=True)
class Claim:
    """A sentence, heading or table cell, with the context that is needed to understand it.

    Its `repr` is its key in the cache, so it leaves out what an edit elsewhere would change.
    """

    text: str
    """The words without markup. For a cell, its row labels and column header come first."""
    before: str = ""
    """The sentence before, if this one has a pronoun."""
    topic: str = ""
    """The article's title."""
    quotations: tuple[tuple[int, int], ...] = ()
    """Where `text` quotes somebody, with the quote marks."""
    date: str = ""
    """The article's own date, if its front matter gives one."""
    cites: tuple[str, ...] = ()
    """The targets of the links that it gives as its source."""
    form: Literal["sentence", "headline", "cell"] = "sentence"
    is_plain: bool = False
    """Whether it has no figure, date, name or quotation, and so nothing to search the web for."""
    repeat: int = 0
    """How many earlier claims have the same text. Each may mean something else where it stands."""
    outline: tuple[str, ...] = field(default=(), repr=False)
    """Every heading that it stands under, the outermost first."""
    lead_in: str = field(default="", repr=False)
    """The sentence that introduces its list or table."""
    cell: Cell | None = field(default=None, repr=False)
    opening: str = field(default="\n\n", compare=False, repr=False)
    """The separator to put before it when the article is written out for a model."""

    @property
    def heading(self) -> str:
        """The nearest heading above it."""
        return "".join(self.outline[-1:])

    @classmethod
    def standing_alone(cls, text: str) -> Self:
        """Return a claim that comes from no article."""
        text = " ".join(tidy(text).split())
        return cls(text, quotations=tuple(m.span() for m in re.finditer('["“][^"“”]+["”]', text)))


class ClaimVerdict(BaseModel):
    """`supported` and `refuted` always hold evidence; `unsupported` holds the nearest, if any."""

    label: Label = "unsupported"
    why: str = NOT_ADDRESSED
    evidence: list[Evidence] = []
    cause: Cause | None = None
    """Why a claim is unsupported, when it is more than silence."""
    doubt: float = 0.2
    """How likely an unsupported claim is to be wrong. It ranks findings, and is no probability."""
    fault: tuple[int, int] | None = None
    """The few words of the claim that the doubt is about."""
    mend: str | None = None
    """Words that would make `fault` agree with the evidence."""
    others: list["ClaimVerdict"] = []
    """Further faults in the same sentence. Each becomes a finding of its own."""
    is_claim: bool = True
    """False if a model found it to be opinion, advice or a transition, which needs no source."""

    @property
    def is_open(self) -> bool:
        """Whether another source could settle it, since these neither back nor contradict it."""
        is_silent = self.cause == "invented" or self.doubt < PROBABLY_WRONG
        has_spoken = self.cause not in (None, "invented", "may_be_outdated") and bool(self.evidence)
        return self.is_claim and self.label == "unsupported" and is_silent and not has_spoken
