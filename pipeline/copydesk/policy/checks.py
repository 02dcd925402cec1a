"""Policy keys under `checks`. An article's front matter may override each of them."""

from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from copydesk.policy.section import Section


def _has_words(phrase: str) -> str:
    if not any(character.isalnum() for character in phrase):
        raise ValueError(f"should hold a word or a figure, not {phrase!r}")
    return " ".join(phrase.split())


Phrase = Annotated[str, Field(coerce_numbers_to_str=True), AfterValidator(_has_words)]


class ChecksPolicy(Section):
    """House checks. Each is off until it is set."""

    sections: list[Phrase] = []
    """Headings that an article must have, each with something under it."""
    min_words: int | None = Field(default=None, ge=0)
    """The fewest words of prose."""
    max_words: int | None = Field(default=None, ge=1)
    """The most words of prose."""
    citations_per_120_words: float | None = Field(default=None, ge=0)
    """The lowest rate of citations. Each must point at a listed source, even at 0."""
    cite_figures: bool = False
    """Whether every sentence or table row with a figure needs a citation."""
    min_sources: int | None = Field(default=None, ge=0)
    """The fewest distinct sources, listed or linked."""
    key_facts: list[Phrase] = []
    """Facts and names that should appear. A missing one costs points."""
    forbidden: list[Phrase] = []
    """Statements that must not appear. Each is a hard fail."""

    @model_validator(mode="after")
    def _some_length_fits(self) -> Self:
        if self.min_words and self.max_words and self.min_words > self.max_words:
            raise ValueError(f"min_words ({self.min_words}) is over max_words ({self.max_words})")
        return self

    @property
    def any_on(self) -> bool:
        """Whether any check is set."""
        return bool(self.model_dump(exclude_defaults=True))
