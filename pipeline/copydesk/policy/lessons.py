"""Entries under `learned`: the changes that editors have accepted, and those they dismissed."""

import hashlib
from collections.abc import Iterable
from typing import Literal, Self

from pydantic import model_validator

from copydesk.policy.section import Section
from copydesk.policy.tells import Words

_KINDS = ("allow", "word", "avoid", "disable", "example")


class Example(Section):
    """What an editor made of one finding, for the judge and the fixer to go by."""

    verdict: Literal["waived", "mended", "reworded"]
    """What the editor did."""
    quote: Words
    """The words that were charged."""
    wording: str | None = None
    """What the editor wrote in its place, if it was reworded."""
    sentence: str = ""
    """The sentence that they stood in."""
    why: str = ""
    """What it was charged for."""
    article: str = ""
    """Where it is from. It is never shown for that article."""


class Lesson(Section):
    """One change of policy. It has one of `allow`, `word`, `avoid`, `disable` and `example`."""

    allow: Words | None = None
    """A phrase that is never charged."""
    word: Words | None = None
    """A spelling that is right in this house."""
    avoid: Words | None = None
    """Words that are replaced with `use`: everywhere, unless there is a `where`."""
    use: Words | None = None
    """What is written for the words in `avoid`."""
    where: Words | None = None
    """The rule that must charge the words for `use` to replace them, so that their other senses
    are left alone. With `deduction`, a model charged them, and `use` is only ever suggested."""
    disable: Words | None = None
    """The id of a rule to turn off."""
    example: Example | None = None
    """A past decision that the judge and the fixer are shown, under `models`."""
    folder: Words | None = None
    """Where it holds, if not everywhere."""
    dismissed: bool = False
    """Whether it was turned down, so that it changes nothing and is not proposed again."""
    note: str = ""
    """Who decided, when, and on what evidence."""

    @model_validator(mode="after")
    def _is_one_change(self) -> Self:
        if sum(getattr(self, kind) is not None for kind in _KINDS) != 1:
            raise ValueError(f"an entry needs exactly one of {', '.join(_KINDS)}")
        if (self.avoid is None) != (self.use is None):
            raise ValueError("avoid and use go together")
        if self.where and not self.avoid:
            raise ValueError("where goes with avoid and use")
        return self

    @property
    def kind(self) -> str:
        """Which of the five keys it has."""
        return next(kind for kind in _KINDS if getattr(self, kind) is not None)

    @property
    def phrase(self) -> str:
        """The words that it allows or avoids, in lower case. Empty for a rule or an example."""
        return (self.allow or self.word or self.avoid or "").lower().replace("’", "'")

    @property
    def id(self) -> str:
        """A hash of the change, which is the same whoever proposes it and whenever."""
        example = self.example and (self.example.verdict, self.example.quote)
        key = ascii((self.phrase, self.use, self.disable, example, self.folder))
        return hashlib.sha256(key.encode()).hexdigest()[:8]

    @property
    def title(self) -> str:
        """The change in words, such as: Allow “robust”."""
        if example := self.example:
            fate = f"became “{example.wording}”" if example.wording else f"was {example.verdict}"
            return f"Show the models that “{example.quote}” {fate}"
        titles = {
            "allow": f"Allow “{self.allow}”",
            "word": f"Add “{self.word}” to the house's words",
            "avoid": f"Write “{self.use}” for “{self.avoid}”",
            "disable": f"Turn off the rule {self.disable}",
        }
        return titles[self.kind] + (f" in {self.folder}" if self.folder else "")

    def holds_for(self, article: str) -> bool:
        """Whether it is in force for the article of this name. The name "" is in no folder."""
        if self.dismissed or (self.example and article and self.example.article == article):
            return False
        return not self.folder or article.startswith(f"{self.folder.rstrip('/')}/")


def in_force(lessons: Iterable[Lesson]) -> list[Lesson]:
    """Return the accepted lessons, keeping only the latest for each phrase and folder."""
    return [
        *{(one.phrase or one.id, one.folder): one for one in lessons if not one.dismissed}.values()
    ]
