"""Policy keys under `wordpress`."""

from typing import Literal
from urllib.parse import urlsplit

from pydantic import Field, field_validator

from copydesk.policy.models import VariableName, is_address
from copydesk.policy.section import Section


class WordPressPolicy(Section):
    """A WordPress site whose posts are articles."""

    url: str
    """The site's address, such as `https://example.org`. Plain HTTP works only on this machine."""
    user: str = Field(min_length=1)
    """The account to act as. An Editor of copydesk's own is best."""
    password_env: VariableName
    """The environment variable that holds the account's application password."""
    statuses: tuple[str, ...] = Field(default=("pending",), min_length=1)
    """A night takes the posts with these statuses."""
    deliver: Literal["autosave", "save"] = "autosave"
    """Whether a passed or approved text is offered in WordPress's editor, or saved to the post."""
    tags: bool = True
    """Whether an unpublished post gets a tag for its outcome, such as `copydesk-passed`."""
    timeout_seconds: float = Field(default=30, gt=0, le=600)
    """How long each request may take."""

    @field_validator("url")
    @classmethod
    def _is_a_site(cls, url: str) -> str:
        # The value is not repeated, in case it holds a password.
        if not is_address(url) or "@" in urlsplit(url).netloc or urlsplit(url).query:
            raise ValueError("should be the site's address alone, such as https://example.org")
        return url.rstrip("/").removesuffix("/wp-admin").removesuffix("/wp-json")

    @field_validator("statuses", mode="before")
    @classmethod
    def _one_is_a_list(cls, statuses: object) -> object:
        return [statuses] if isinstance(statuses, str) else statuses
