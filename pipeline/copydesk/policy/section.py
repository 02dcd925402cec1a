"""The base of every policy section, and the types of value that sections share."""

from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator


def _not_a_switch(value: Any) -> Any:
    if isinstance(value, bool):  # `pass: true` would be read as a bar of 1
        raise ValueError("should be a number from 0 to 1")
    return value


def _blank_is_empty(items: Any) -> Any:
    return [] if items is None else items


T = TypeVar("T")
Share = Annotated[float, Field(ge=0, le=1), BeforeValidator(_not_a_switch)]
Listed = Annotated[list[T], BeforeValidator(_blank_is_empty)]
"""A list that may be left blank, as when its last item is commented out."""


class Section(BaseModel):
    """A group of policy keys. Unknown keys are errors, so that a typo is not ignored."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, allow_inf_nan=False, serialize_by_alias=True
    )

    @model_validator(mode="before")
    @classmethod
    def _empty_means_defaults(cls, value: Any) -> Any:
        # Commenting out a section's last key leaves `section:`, which YAML reads as null.
        return {} if value is None else value
