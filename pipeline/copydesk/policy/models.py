"""Policy keys under `providers` and `models`."""

from typing import Literal

from copydesk.policy.section import Section

Role = Literal["judge", "fixer", "tells", "facts", "images"]


class Provider(Section):
    """Where model calls go."""

    api: Literal["anthropic", "openai"] = "anthropic"
    key_env: str | None = "ANTHROPIC_API_KEY"
    base_url: str | None = None


class ModelsPolicy(Section):
    """The `provider/model` for each role."""

    judge: str = "anthropic/claude-sonnet-5-6"
