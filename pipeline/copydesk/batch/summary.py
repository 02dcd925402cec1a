"""What a night made of its articles, in little enough space to keep for thousands."""

from typing import Literal, Self

from pydantic import BaseModel

from copydesk.core.result import Outcome, Reason, Result, Usage
from copydesk.reports.summary import decided, left_behind, shortfall

State = Literal["ran", "unchanged", "left_out"]


class Entry(BaseModel):
    """One article's line in a night. The rest of its result stays in the store."""

    article: str
    state: State
    """`left_out` if the budget was spent or a key refused before the article's turn."""
    path: str
    run_id: str | None
    outcome: Outcome
    score: float | None
    reasons: list[Reason]
    output: str | None
    report: str | None
    usage: Usage
    """Nothing, for an article that was not run again."""
    displaced: str | None = None
    """Where a person's version is saved, if this night replaced one in `revised/`."""
    shortfall: str | None = None
    """Which of its scores are under the bar."""
    decided: str | None = None
    """What a person made of it."""
    facts_skipped: bool = False

    @classmethod
    def of(cls, article: str, state: State, result: Result) -> Self:
        """The entry for a result."""
        shared = result.model_dump(include=set(cls.model_fields))
        entry = cls(article=article, state=state, shortfall=shortfall(result), **shared)
        entry.facts_skipped = "facts" in result.gates and result.gates["facts"].status == "skipped"
        if result.decision:
            entry.decided = ". ".join(filter(None, [decided(result.decision), left_behind(result)]))
        return entry


class Summary(BaseModel):
    """A whole night, across all of its workers."""

    night_id: str
    entries: list[Entry]
    stopped: str | None = None
    """Why model calls stopped early, if they did."""

    @property
    def usage(self) -> Usage:
        """What the night's runs used."""
        return sum((entry.usage for entry in self.entries), Usage())
