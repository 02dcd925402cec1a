"""Policy keys under `loop`."""

from pydantic import Field

from copydesk.policy.section import Section, Share


class LoopPolicy(Section):
    """The limits on one article's revision."""

    max_rounds: int = Field(default=6, ge=0)
    max_cost_usd: float = Field(default=2.00, ge=0)
    max_tokens: int = Field(default=1_000_000, ge=0)
    max_changed: Share = 0.5
    strict_guards: bool = False
    """Whether code refuses all that it notices in a model's edit, and asks no questions."""
