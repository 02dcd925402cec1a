"""Policy keys under `judge`."""

from typing import Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from copydesk.policy.section import Section, Share


class CategoryPolicy(Section):
    """One category of a publication's own rubric. A bare number stands for its cap."""

    cap: float = Field(ge=0, le=100)
    description: str = ""

    @model_validator(mode="before")
    @classmethod
    def _bare_cap(cls, value: Any) -> Any:
        return {"cap": value} if isinstance(value, int | float) else value


class JudgePolicy(Section):
    """The quoted-deduction judge."""

    runs: int = Field(default=5, ge=1, le=15)
    bar: Share = Field(default=0.90, alias="pass")
    halt_on_unquoted: Literal["median", "any"] = "median"
    categories: dict[str, CategoryPolicy] | None = Field(default=None, min_length=1)
    hard_fails: dict[str, str] | None = None
    checklist: str | None = None
    genre: str = ""
    audience: str = ""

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
