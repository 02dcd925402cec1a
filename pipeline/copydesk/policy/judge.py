"""Policy keys under `judge`."""

from typing import Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from copydesk.policy.section import Section, Share


class CategoryPolicy(Section):
    """One category of a publication's own rubric. A bare number stands for its cap."""

    cap: float = Field(ge=0, le=100)
    """The most points that the category can cost."""
    description: str = ""
    """What it charges for, as the judge is told."""

    @model_validator(mode="before")
    @classmethod
    def _bare_cap(cls, value: Any) -> Any:
        return {"cap": value} if isinstance(value, int | float) else value


class JudgePolicy(Section):
    """The quoted-deduction judge."""

    runs: int = Field(default=5, ge=1, le=15)
    """The number of blind runs in a panel."""
    bar: Share = Field(default=0.90, alias="pass")
    """The lowest score that passes."""
    halt_on_unquoted: Literal["median", "any"] = "median"
    """Whose deduction without a quote halts the article: the median run's, or any run's."""
    categories: dict[str, CategoryPolicy] | None = Field(default=None, min_length=1)
    """Your own categories by name, in place of the standard ones."""
    hard_fails: dict[str, str] | None = None
    """Your own hard fails: a name for each, and what it means."""
    checklist: str | None = None
    """A JSON file of weighted items to use as the categories, scaled to total 100."""
    genre: str = ""
    """What kind of writing it is, as the judge is told."""
    audience: str = ""
    """Who reads it, as the judge is told."""

    @field_validator("hard_fails", mode="before")
    @classmethod
    def _bare_kinds(cls, value: Any) -> Any:
        return {str(kind): "" for kind in value} if isinstance(value, list) else value

    @property
    def has_own_rubric(self) -> bool:
        """Whether the publication's categories replace the standard ones."""
        return bool(self.categories or self.checklist)

    @model_validator(mode="after")
    def _one_rubric(self) -> Self:
        if self.categories and self.checklist:
            raise ValueError("set categories or checklist, not both")
        return self
