"""Policy keys under `tells`, and the shape of a rule, whether it is a house's own or built in."""

import re
from collections import Counter
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, StringConstraints, field_validator, model_validator

from copydesk.policy.section import Listed, Section, Share

GROUP = re.compile(r"\\(?:([1-9])|g<(\w+)>)")
"""In a replacement, a group of the pattern. Any other backslash is plain text."""
_GROUP_REPEAT = re.compile(r"(?<!\\)\)(?:[*+]|\{\d*,\}|\{(?:\d*,)?(?:[5-9]|\d\d+)\})")


def _usable(pattern: str) -> str:
    if _GROUP_REPEAT.search(pattern):
        raise ValueError("a group may repeat at most 4 times, as in (very ){1,4}")
    try:
        re.compile(f"(?:{pattern.removeprefix('(?i)')})")
        if re.compile(pattern).match(""):
            raise ValueError("the pattern matches empty text")
    except re.error as error:
        raise ValueError(f"not a valid pattern: {error}") from None
    return pattern


Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Pattern = Annotated[str, AfterValidator(_usable)]


class Examples(Section):
    """Text that shows what a rule does. `copydesk rules --test` runs it."""

    match: list[str] = []
    """Text in which the rule must find something."""
    no_match: list[str] = []
    """Text in which it must find nothing."""
    fixed: dict[str, str] = {}
    """Text before and after the rule's replacement."""


class Rule(Section):
    """The keys that built-in rules and house rules share."""

    id: str = Field(pattern=r"^[\w][\w.-]*$")
    """The rule's name. The id of a built-in rule replaces that rule."""
    category: Literal["hard_tells", "voice", "micro_patterns", "structure", "sourcing"] = "voice"
    """The category whose cap its points count towards."""
    points: float = Field(default=2, ge=0, le=100)
    """What one finding costs in a short article."""
    why: Words
    """The reason that each finding gives."""
    fix: str = ""
    """Advice for whoever rewrites the quote."""
    weak: bool = False
    """Whether it counts only among other weak signals."""
    human_rate: float = Field(default=0, ge=0)
    """Uses per 1,000 words up to which it is not charged."""
    examples: Examples = Field(default_factory=Examples)


class HouseRule(Rule):
    """A publication's own rule."""

    phrases: list[Words] = []
    """Whole words to match, in any case. Write a capital to match inside names too."""
    patterns: list[Pattern] = []
    """Regular expressions. A leading `^` is the start of a sentence, `*` and `+` stop after
    about 60 characters, and a group repeats at most 4 times."""
    replacement: str | None = None
    """Wording that is applied as written. Empty text cuts the match, and `\\1` is a group."""
    required: bool = False
    """Whether a breach that is left open fails the article, whatever its score."""

    @model_validator(mode="after")
    def _matches_something(self) -> Self:
        if not self.phrases and not self.patterns:
            raise ValueError(f"the rule {self.id} needs phrases or patterns")
        if self.required and (self.weak or self.human_rate):
            raise ValueError(f"the rule {self.id} is required, so it can have no free uses")
        for group in GROUP.finditer(self.replacement or "") if self.patterns else ():
            name = group[1] or group[2]
            for regex in map(re.compile, self.patterns):
                if name not in (*regex.groupindex, *map(str, range(regex.groups + 1))):
                    raise ValueError(f"the pattern {regex.pattern} has no group {group[0]}")
        return self


class TellsPolicy(Section):
    """The AI-tell and voice gate."""

    bar: Share = Field(default=0.90, alias="pass")
    """The lowest score that passes."""
    voice_guide: str = ""
    """The house's voice in words, for the grader, the judge and the fixer."""
    allow: Listed[Words] = []
    """Terms that are never charged."""
    rules: Listed[HouseRule] = []
    """The house's own rules."""
    disable: Listed[Words] = []
    """Ids of rules to turn off."""
    terms: Words | None = None
    """A CSV of terms to avoid, and what to use for each."""
    spelling: Literal["british", "american"] | None = None
    """The variety to keep to. British means -ise."""
    vale: Words | None = None
    """The path of a `.vale.ini`, with which Vale is run on every article."""

    @field_validator("spelling", mode="before")
    @classmethod
    def _in_any_case(cls, value: object) -> object:
        return value.lower() if isinstance(value, str) else value

    @field_validator("rules")
    @classmethod
    def _ids_are_distinct(cls, rules: list[HouseRule]) -> list[HouseRule]:
        for name, count in Counter(rule.id for rule in rules).items():
            if count > 1:
                raise ValueError(f"two rules have the id {name}")
        return rules
