"""Policy keys under `facts`."""

import re
from typing import Literal, Self

from pydantic import Field, field_validator, model_validator

from copydesk.policy.section import Section

Search = Literal["auto", "none", "anthropic", "searxng", "wikipedia"]
VerifierName = Literal["auto", "rules", "nli", "model"]

NLI_INSTALL = "run `pip install '.[nli]'` in copydesk's folder"
NLI_ADVICE = (
    "Without a key, the best fact-check is a local model that reads paraphrase:"
    f" {NLI_INSTALL}, and set `verifier: nli` under `facts` in policy.yaml."
)


class FactsPolicy(Section):
    """The fact-check. `auto` follows the engine, and under `rules` it never uses the network."""

    required: bool = False
    """Whether an article whose facts could not be checked goes to a person."""
    unconfirmed: Literal["halt", "list"] = "halt"
    """Whether a claim that is only not confirmed halts the article, or passes and is listed."""
    verifier: VerifierName = "auto"
    """What compares claims with sources. `auto` is `model` under `models`, else `rules`."""
    nli_model: str = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
    """A three-way entailment model: its name on Hugging Face, or a folder."""
    search: Search = "auto"
    """Where to search. `auto` is `anthropic` under `models`, else `none`."""
    search_url: str | None = None
    """Your SearXNG instance, with `json` in its `search.formats`, or another MediaWiki."""
    max_searches: int = Field(default=2, ge=1, le=10)
    """The most searches, or pages of results, for each claim."""
    fetch: bool | Literal["auto"] = "auto"
    """Whether to read linked and listed pages. `auto` does under `models` or with a search."""
    allow_hosts: list[str] = []
    """Hosts that may be fetched though their address is not public, as `host` or `host:port`."""
    ignore_hosts: list[str] = []
    """Sites that are never evidence, such as the publication's own."""
    contact: str = ""
    """The operator's email or web address, which is sent to every site in the User-Agent."""
    timeout_seconds: float = Field(default=10, gt=0, le=300)
    """How long each request may take."""
    cache_days: float = Field(default=7, ge=0, le=3650)
    """How long pages, search results and verdicts are kept. At 0, for one run."""

    @field_validator("allow_hosts", "ignore_hosts")
    @classmethod
    def _hosts_are_bare(cls, hosts: list[str]) -> list[str]:
        for host in hosts:
            if not host.strip() or "/" in host or "*" in host:
                raise ValueError(f"takes host names such as wiki.example.org, not {host!r}")
        return [host.strip().lower() for host in hosts]

    @field_validator("contact")
    @classmethod
    def _contact_is_an_address(cls, contact: str) -> str:
        if contact and not re.fullmatch(r"(?=.*@|https?://)[!-'*-~]+", contact):
            raise ValueError("takes one email or web address, in ASCII, such as desk@example.org")
        return contact

    @model_validator(mode="after")
    def _search_has_an_address(self) -> Self:
        if self.search == "searxng" and not self.search_url:
            raise ValueError("`search: searxng` needs `search_url`, the address of your instance")
        if self.search_url and not self.search_url.startswith(("http://", "https://")):
            raise ValueError("`search_url` must start with http:// or https://")
        if self.search_url and self.search == "auto":
            raise ValueError("`search_url` needs `search: searxng` or `search: wikipedia`")
        return self
