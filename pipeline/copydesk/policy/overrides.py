"""Entries under `overrides`: policy for some paths."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, model_validator

from copydesk.policy.section import Section
from copydesk.policy.tells import Words

_SHARED = ("engine", "providers", "prices", "articles", "nightly", "wordpress", "overrides")

Keys = Annotated[dict[str, Any], BeforeValidator(lambda keys: {} if keys is None else keys)]
Globs = Annotated[list[Words], BeforeValidator(lambda one: [one] if isinstance(one, str) else one)]


class Override(Section):
    """Keys for the articles at some paths. They are validated once they are laid over a policy."""

    paths: Globs = Field(min_length=1)
    """Globs from the workspace. `*` may cross `/`, and a folder covers all that is in it."""
    models: Keys = {}
    """Any keys of `models`."""
    tells: Keys = {}
    """Any keys of `tells`."""
    facts: Keys = {}
    """Any keys of `facts`."""
    images: Keys = {}
    """Any keys of `images`."""
    judge: Keys = {}
    """Any keys of `judge`."""
    checks: Keys = {}
    """Any keys of `checks`."""
    loop: Keys = {}
    """Any keys of `loop`."""
    word: Keys = {}
    """Any keys of `word`."""

    @model_validator(mode="before")
    @classmethod
    def _sets_nothing_shared(cls, entry: Any) -> Any:
        for key in _SHARED if isinstance(entry, dict) else ():
            if key in entry:
                raise ValueError(f"{key} holds for the whole workspace, and cannot differ by path")
        return entry

    @property
    def sections(self) -> dict[str, dict[str, Any]]:
        """The keys that it sets, by section."""
        return self.model_dump(exclude={"paths"}, exclude_defaults=True)

    def laid_over(self, settings: Mapping[str, Any]) -> dict[str, Any]:
        """A policy's settings with these keys in place of their own.

        Rules are added, by id, and a rule that is disabled stays so.
        """
        laid = {name: settings.get(name, {}) | keys for name, keys in self.sections.items()}
        earlier = settings.get("tells", {})
        added, disabled = self.tells.get("rules"), self.tells.get("disable") or []
        if added and isinstance(added, list):  # any other value is refused when it is validated
            ids = [rule.get("id") for rule in added if isinstance(rule, dict)]
            kept = [rule for rule in earlier.get("rules", []) if rule["id"] not in ids]
            laid["tells"]["rules"] = added + kept
        if "disable" in self.tells and isinstance(disabled, list):
            off = earlier.get("disable", [])
            laid["tells"]["disable"] = [*off, *(id for id in disabled if id not in off)]
        return {**settings, **laid}
