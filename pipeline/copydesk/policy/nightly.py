"""Policy keys under `nightly`."""

from pydantic import Field

from copydesk.policy.section import Section


class NightlyPolicy(Section):
    """The scheduled batch."""

    folder: str = "articles"
    concurrency: int = Field(default=4, ge=1)
    max_calls: int = Field(default=16, ge=1)
    max_cost_usd: float = Field(default=50.00, ge=0)
    max_tokens: int = Field(default=25_000_000, ge=0)
    cron: str = "0 2 * * *"
    timezone: str = "UTC"
