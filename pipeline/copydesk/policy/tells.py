"""Policy keys under `tells`."""

from pydantic import Field

from copydesk.policy.section import Section, Share


class TellsPolicy(Section):
    """The AI-tell and voice gate."""

    bar: Share = Field(default=0.90, alias="pass")
    voice_guide: str = ""
