"""Policy keys under `nightly`."""

import re
from datetime import datetime
from typing import Literal

from pydantic import Field, field_validator

from copydesk.policy.section import Section

_NAMED_SCHEDULES = ("@hourly", "@daily", "@midnight", "@weekly", "@monthly", "@yearly")


class NightlyPolicy(Section):
    """The scheduled batch."""

    folder: str = "articles"
    concurrency: int | None = Field(default=None, ge=1)
    """Articles at once, in each worker. By default 4, or with no model, one for each core."""
    max_calls: int = Field(default=16, ge=1)
    max_cost_usd: float = Field(default=50.00, ge=0)
    max_tokens: int = Field(default=25_000_000, ge=0)
    cron: str = "0 2 * * *"
    timezone: str = "UTC"
    notify: str | None = None
    """A Prefect notification block, as `type/name`."""
    batches: bool = False
    """Whether calls to Anthropic go through Message Batches, at half price.

    Batches are outside Zero Data Retention.
    """
    poll_seconds: float = Field(60.0, gt=0, le=3600)
    deadline_hours: float = Field(6.0, gt=0, le=24 * 29)
    """How long after its start a night stops waiting for batches."""
    at_deadline: Literal["direct", "leave"] = "direct"
    """Cancel the batches and finish at full price, or leave them for the next night to collect."""
    keep_days: int | None = Field(None, ge=1, le=36_500, strict=True)
    """Each night ends by pruning the runs that are older. None keeps them for ever."""

    @field_validator("cron")
    @classmethod
    def _is_a_schedule(cls, cron: str) -> str:
        from cronsim import CronSim, CronSimError

        fields = cron.split()
        try:
            if cron not in _NAMED_SCHEDULES:
                # Prefect reads a sixth field as seconds.
                CronSim(" ".join(fields[:5] if len(fields) == 6 else fields), datetime.now())
        except CronSimError as error:
            example = 'as in "0 2 * * *" for 02:00 every day'
            raise ValueError(f"{cron!r} is not a cron schedule ({error}), {example}") from None
        return cron

    @field_validator("timezone")
    @classmethod
    def _is_a_time_zone(cls, name: str) -> str:
        if name != "UTC":
            from zoneinfo import ZoneInfo

            try:
                ZoneInfo(name)
            except (KeyError, ValueError, OSError):
                raise ValueError(f"{name!r} is not a time zone, such as Europe/London") from None
        return name

    @field_validator("notify")
    @classmethod
    def _names_a_block(cls, name: str | None) -> str | None:
        if name is not None and not re.fullmatch(r"[a-z0-9-]+/[a-z0-9-]+", name):
            raise ValueError("should be a block's type and name, as in slack-webhook/editors")
        return name
