"""Policy keys for which articles run, when, within what limits, and how they are delivered."""

import re
from datetime import datetime
from fnmatch import fnmatchcase
from pathlib import PurePosixPath
from typing import Literal

from pydantic import Field, field_validator

from copydesk.policy.section import Section, Share

_NAMED_SCHEDULES = ("@hourly", "@daily", "@midnight", "@weekly", "@monthly", "@yearly")


class ArticlesPolicy(Section):
    """Which files in a folder are articles, where copydesk's own guess is wrong."""

    include: tuple[str, ...] = ()
    """Articles, though they look like a site's templates or built pages."""
    exclude: tuple[str, ...] = ()
    """Never articles. This wins over `include`."""


def matches(name: str, globs: tuple[str, ...]) -> bool:
    """Whether a glob matches a path in the workspace, or a folder above it. `*` may cross `/`."""
    path = PurePosixPath(name)
    tidied = [glob.replace("\\", "/").removeprefix("./").rstrip("/") for glob in globs]
    patterns = {pattern for glob in tidied for pattern in (glob, glob.replace("**/", ""))}
    return any(fnmatchcase(str(part), p) for part in (path, *path.parents) for p in patterns)


class LoopPolicy(Section):
    """The limits on one article's revision."""

    max_rounds: int = Field(default=6, ge=0)
    """The most rounds of fixing for one article."""
    max_cost_usd: float = Field(default=2.00, ge=0)
    """The most that one article may cost."""
    max_tokens: int = Field(default=1_000_000, ge=0)
    """The most tokens for one article. This binds even where a price is unknown."""
    max_changed: Share = 0.5
    """The largest share of an article's words that edits may change."""
    strict_guards: bool = False
    """Whether code refuses all that it notices in a model's edit, and asks no questions."""


class WordPolicy(Section):
    """How a Word document is delivered."""

    clean_copy: bool = False
    """Whether copydesk's changes are accepted in it, and its comments left out."""


class NightlyPolicy(Section):
    """The scheduled batch."""

    folder: str = "articles"
    """The folder of articles to work on."""
    concurrency: int | None = Field(default=None, ge=1)
    """Articles at once, in each worker. By default 4, or with no model, one for each core."""
    max_calls: int = Field(default=16, ge=1)
    """The most direct model calls at once, across all workers."""
    max_cost_usd: float = Field(default=50.00, ge=0)
    """The most that a night may cost."""
    max_tokens: int = Field(default=25_000_000, ge=0)
    """The most tokens for a night. This binds even where a price is unknown."""
    cron: str = "0 2 * * *"
    """The schedule. `serve` follows a change without a restart."""
    timezone: str = "UTC"
    """The time zone of the schedule, such as `Europe/London`."""
    notify: str | None = None
    """A Prefect notification block, as `type/name`."""
    batches: bool = False
    """Whether calls to Anthropic go through Message Batches, at half price.

    Batches are outside Zero Data Retention.
    """
    poll_seconds: float = Field(60.0, gt=0, le=3600)
    """The wait between checks on a message batch."""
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
