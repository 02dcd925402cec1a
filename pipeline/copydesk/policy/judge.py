"""Policy keys under `judge`."""

from typing import Literal

from pydantic import Field

from copydesk.policy.section import Section, Share


class JudgePolicy(Section):
    """The quoted-deduction judge."""

    runs: int = Field(default=5, ge=1, le=15)
    bar: Share = Field(default=0.90, alias="pass")
    halt_on_unquoted: Literal["median", "any"] = "median"
