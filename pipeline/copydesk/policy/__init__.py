"""The validated policy: what a publication asks of its articles."""

import re
from collections.abc import Iterable
from typing import Any, Self, get_args

from pydantic import Field, ValidationError, model_validator

from copydesk.core.result import Engine
from copydesk.policy.checks import ChecksPolicy
from copydesk.policy.facts import FactsPolicy
from copydesk.policy.images import ImagesPolicy
from copydesk.policy.judge import JudgePolicy
from copydesk.policy.lessons import Lesson, in_force
from copydesk.policy.models import ModelsPolicy, Prices, Providers, Role, provider_of
from copydesk.policy.overrides import Override
from copydesk.policy.runs import ArticlesPolicy, LoopPolicy, NightlyPolicy, WordPolicy, matches
from copydesk.policy.section import Listed, Section
from copydesk.policy.tells import HouseRule, TellsPolicy
from copydesk.policy.wordpress import WordPressPolicy


class Policy(Section):
    """What a publication asks of its articles. Every key has a default."""

    engine: Engine = "rules"
    """Whether models take part. `--engine` overrides it."""
    providers: Providers = Field(default_factory=dict, validate_default=True)
    """Where model calls go, by a name of your choosing. `anthropic` is always there."""
    models: ModelsPolicy = Field(default_factory=ModelsPolicy)
    """The `provider/model` for each role. A role that is not set uses the first judge."""
    prices: Prices = Field(default_factory=dict, validate_default=True)
    """List prices by `provider/model`. Those of four Claude models are built in."""
    tells: TellsPolicy = Field(default_factory=TellsPolicy)
    facts: FactsPolicy = Field(default_factory=FactsPolicy)
    images: ImagesPolicy = Field(default_factory=ImagesPolicy)
    judge: JudgePolicy = Field(default_factory=JudgePolicy)
    checks: ChecksPolicy = Field(default_factory=ChecksPolicy)
    """What an article must hold. Its front matter may override each key, or set it `off`."""
    loop: LoopPolicy = Field(default_factory=LoopPolicy)
    articles: ArticlesPolicy = Field(default_factory=ArticlesPolicy)
    word: WordPolicy = Field(default_factory=WordPolicy)
    nightly: NightlyPolicy = Field(default_factory=NightlyPolicy)
    wordpress: WordPressPolicy | None = None
    """A WordPress site whose posts are articles."""
    overrides: Listed[Override] = []
    """Other values for some paths. Later entries win key by key, but `tells.rules` and
    `tells.disable` add up."""
    learned: Listed[Lesson] = Field(default=[], exclude_if=lambda lessons: not lessons)
    """What editors have accepted or dismissed, with `copydesk learn house` or at the desk."""

    @model_validator(mode="after")
    def _each_provider_is_known(self) -> Self:
        used = [(("models", role), m) for role in get_args(Role) for m in self.models.of(role)]
        for place, model in used + [(("prices", model), model) for model in self.prices]:
            if provider_of(model) not in self.providers:
                problem = (
                    f"no provider is named {provider_of(model)!r}; write provider/model "
                    f"with one of {', '.join(self.providers)}, or add it under `providers`"
                )
                raise _error_at(place, {"type": "value_error", "ctx": {"error": problem}})
        return self

    @model_validator(mode="after")
    def _each_override_fits(self) -> Self:
        for number, override in enumerate(self.overrides):
            try:
                self.with_overrides([override])
            except ValidationError as error:
                first = error.errors()[0]
                raise _error_at(("overrides", number, *first["loc"]), first) from None
        return self

    def overrides_for(self, name: str) -> list[Override]:
        """The entries that match a path in the workspace, in order."""
        return [entry for entry in self.overrides if matches(name, tuple(entry.paths))]

    def with_overrides(self, entries: Iterable[Override]) -> Self:
        """Return the policy with these overrides applied, and with an empty `overrides` list."""
        settings = self.model_dump(exclude={"overrides"}, exclude_unset=True)
        for entry in entries:
            settings = entry.laid_over(settings)
        return self.model_validate(settings)

    def with_lessons(self, name: str = "") -> Self:
        """The policy with the phrases and rules that were learned for this article, or for all."""
        if not (held := [lesson for lesson in in_force(self.learned) if lesson.holds_for(name)]):
            return self
        allow = [*self.tells.allow, *(lesson.allow or lesson.word for lesson in held)]
        disable = [*self.tells.disable, *(lesson.disable for lesson in held)]
        lists = {"allow": allow, "disable": disable}
        lists = {key: list(dict.fromkeys(filter(None, items))) for key, items in lists.items()}
        return self.model_copy(update={"tells": self.tells.model_copy(update=lists)})

    def before_lessons(self) -> TellsPolicy | None:
        """`tells` without the phrases and rules that were learned. None if there are none."""
        held = in_force(self.learned)
        phrases, rules = {one.allow for one in held}, {one.disable for one in held}
        lists = {
            "allow": [phrase for phrase in self.tells.allow if phrase not in phrases],
            "disable": [rule for rule in self.tells.disable if rule not in rules],
        }
        is_same = (lists["allow"], lists["disable"]) == (self.tells.allow, self.tells.disable)
        return None if is_same else self.tells.model_copy(update=lists)

    def for_article(self, name: str) -> Self:
        """The policy with the overrides and only the lessons that hold for this article."""
        policy = self.with_overrides(self.overrides_for(name)) if self.overrides else self
        held = [lesson for lesson in in_force(self.learned) if lesson.holds_for(name)]
        return policy.with_lessons(name).model_copy(update={"learned": held})

    def bearing_on(self, text: str) -> Self:
        """Return the policy without learned examples, or lessons about words that the text lacks.

        An article's fingerprint uses it, so a new lesson reruns only the articles that it affects.
        """
        text = text.lower() if self.learned else ""
        words = ((one, re.findall(r"\w+", one.phrase)) for one in self.learned if one.phrase)
        present = [one for one, own in words if all(word in text for word in own)]
        absent = {one.allow or one.word for one in self.learned if one not in present}
        tells = {"allow": [phrase for phrase in self.tells.allow if phrase not in absent]}
        terms = [one.model_copy(update={"note": ""}) for one in present if one.avoid]
        return self.model_copy(
            update={"tells": self.tells.model_copy(update=tells), "learned": terms}
        )

    def variants(self) -> list[Self]:
        """Return this policy, then the policy with each override applied on its own."""
        return [self, *(self.with_overrides([entry]) for entry in self.overrides)]

    def every_rule(self) -> list[HouseRule]:
        """The house's rules for any path. Of two with one id, the first is given."""
        rules: dict[str, HouseRule] = {}
        for rule in (rule for policy in self.variants() for rule in policy.tells.rules):
            rules.setdefault(rule.id, rule)
        return list(rules.values())


def _error_at(place: tuple[str | int, ...], details: Any) -> ValidationError:
    """An error that points at one key. A validator's own would point at the whole policy."""
    return ValidationError.from_exception_data("Policy", [details | {"loc": place}])
