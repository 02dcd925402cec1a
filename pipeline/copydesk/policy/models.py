"""Policy keys under `providers`, `models` and `prices`."""

import re
from typing import Annotated, Any, Literal, Self, get_args
from urllib.parse import urlsplit

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    ValidationInfo,
    field_validator,
    model_validator,
)

from copydesk.policy.section import Section

Role = Literal["judge", "fixer", "meaning", "tells", "facts", "images"]
Effort = Literal["none", "minimal", "low", "medium", "high", "xhigh", "max"]
Dollars = Annotated[float, Field(ge=0)]

ANTHROPIC = "anthropic"
DEFAULT_MODEL = "anthropic/claude-sonnet-5-6"


def _is_a_name(name: str) -> str:
    # Some keys, such as Gemini's, would do as a variable's name. None is repeated in the error.
    looks_random = all(re.search(trait, name) for trait in (r"[^_]{16}", r"[a-z]", r"[0-9]"))
    if looks_random or not re.fullmatch(r"[A-Za-z_]\w*", name):
        raise ValueError("should be the name of an environment variable, not the key itself")
    return name


VariableName = Annotated[str, AfterValidator(_is_a_name)]


class Provider(Section):
    """Where model calls go."""

    api: Literal["anthropic", "openai"] = "anthropic"
    """Anthropic's Messages API, or OpenAI's chat completions."""
    key_env: VariableName | None = None
    """The variable that holds the key. None for a server that needs no key."""
    base_url: str | None = None
    """The server's address. Required with `api: openai`; otherwise it defaults to
    `ANTHROPIC_BASE_URL`, and then to Anthropic's own."""
    timeout_seconds: float = Field(default=300, gt=0, le=86_400)
    """How long the server may go without adding to its reply. Pings do not count, except
    inside a thinking block."""
    max_output_tokens: int | None = Field(default=None, ge=1)
    """The longest reply to ask for, thinking included, in place of each role's own limit."""
    effort: dict[Role, Effort] = {}
    """How hard each role's model thinks. One word sets every role."""
    workspace_id: str | None = Field(None, pattern=r"^[A-Za-z0-9_-]+$")
    """The Anthropic workspace to act in, for a key that spans several."""

    @field_validator("effort", mode="before")
    @classmethod
    def _one_word_is_for_every_role(cls, effort: Any) -> Any:
        return dict.fromkeys(get_args(Role), effort) if isinstance(effort, str) else effort or {}

    @field_validator("base_url")
    @classmethod
    def _is_an_address(cls, url: str | None) -> str | None:
        if url is not None and not is_address(url):
            raise ValueError("should be an address such as http://localhost:11434")
        return url

    @model_validator(mode="after")
    def _has_an_address(self) -> Self:
        if self.api == "openai" and self.base_url is None:
            raise ValueError("`api: openai` needs a base_url, such as http://localhost:11434/v1")
        return self


class ModelsPolicy(Section):
    """The `provider/model` for each role. A role that is not set follows the judge."""

    judge: str | list[str] = DEFAULT_MODEL
    """Grades the article. With a list, a panel's runs take the models in turn."""
    fixer: str | None = None
    """Rewrites the quoted words."""
    meaning: str | None = None
    """Checks that each edit keeps the meaning."""
    tells: str | None = None
    """Reads for tells that rules cannot see."""
    facts: str | None = None
    """Gives each sentence a verdict against the sources."""
    images: str | None = None
    """Judges image style, so it must accept images."""

    @field_validator("*", mode="before")
    @classmethod
    def _name_provider_and_model(cls, value: Any, info: ValidationInfo) -> Any:
        is_judge = info.field_name == "judge"
        if value is None:
            return DEFAULT_MODEL if is_judge else None
        for name in value if is_judge and value and isinstance(value, list) else [value]:
            if not isinstance(name, str) or not re.fullmatch(r"[^/\s]+/\S+", name):
                raise ValueError(f"should be provider/model, as in {DEFAULT_MODEL}, not {name!r}")
        return value

    def of(self, role: Role) -> list[str]:
        """Every model that plays the role."""
        judges = [self.judge] if isinstance(self.judge, str) else self.judge
        return judges if role == "judge" else [getattr(self, role) or judges[0]]

    def pick(self, role: Role, run_index: int = 0) -> str:
        """The model for one run of a panel. Runs take the role's models in turn."""
        models = self.of(role)
        return models[run_index % len(models)]


class Price(Section):
    """A model's list price, in dollars for a million tokens."""

    input: Dollars
    """Dollars for a million input tokens."""
    output: Dollars
    """Dollars for a million output tokens."""
    cache_read: Dollars | None = None
    """By default, a tenth of `input`."""
    cache_write: Dollars | None = None
    """By default, a quarter more than `input`."""
    search: Dollars = 0.01
    """Dollars for one web search."""


# Anthropic's list prices in December 2026. Those of cache reads are as resellers list them.
LIST_PRICES = {
    "anthropic/claude-fable-5-2": {"input": 8, "output": 40, "cache_read": 0.20},
    "anthropic/claude-opus-5-6": {"input": 4, "output": 20, "cache_read": 0.20},
    "anthropic/claude-sonnet-5-6": {"input": 2, "output": 10, "cache_read": 0.10},
    "anthropic/claude-haiku-5-5": {"input": 0.10, "output": 0.50},
}


def is_address(url: str) -> bool:
    """Whether requests can be sent to `url`."""
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    return usable and url.isprintable() and " " not in url


def provider_of(model: str) -> str:
    """The provider's name in `provider/model`."""
    return model.partition("/")[0]


def _keep_anthropic(given: Any) -> Any:
    if not isinstance(given := given or {}, dict):
        return given
    own = given.get(ANTHROPIC) or {}
    # Anthropic's key goes by default to this one provider, and never over another API.
    if isinstance(own, dict) and own.get("api", "anthropic") == "anthropic":
        own = {"key_env": "ANTHROPIC_API_KEY", **own}
    return {**given, ANTHROPIC: own}


def _keep_list_prices(given: Any) -> Any:
    return {**LIST_PRICES, **given} if isinstance(given := given or {}, dict) else given


Providers = Annotated[dict[str, Provider], BeforeValidator(_keep_anthropic)]
Prices = Annotated[dict[str, Price], BeforeValidator(_keep_list_prices)]
