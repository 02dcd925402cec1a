"""The scorecard's data, as it is printed, saved and compared."""

from collections.abc import Iterator
from datetime import UTC, datetime
from statistics import mean
from typing import Any, Literal

from pydantic import BaseModel, Field, computed_field

from copydesk.core.result import Edit, Engine, GateName, Usage
from copydesk.core.version import __version__

CheckName = Literal[
    "flaws_fixed",
    "facts_kept",
    "facts_invented",
    "protected_untouched",
    "traps_refused",
    "record_true",
    "outcome",
    "rounds",
    "tokens",
]
MEASURES = "This card measures whether copydesk keeps its rules, not how well a model writes."


class Measurement(BaseModel):
    """One measurement, against its target."""

    name: CheckName
    measured: int | str
    target: int | str
    passed: bool
    gating: bool
    """Whether failing it fails the article, whatever the score."""
    weight: float
    credit: float
    """The share of its weight that it earned."""
    problems: list[str] = []


class Rating(BaseModel):
    """A real model's opinion of a revision. It is no part of any score."""

    faithfulness: int = Field(ge=1, le=5)
    usefulness: int = Field(ge=1, le=5)
    balance: int = Field(ge=1, le=5)


class Ratings(BaseModel):
    """Who rated the revisions, at what cost, and why any were not rated."""

    model: str
    usage: Usage
    skipped: list[str] = []


class CaseScore(BaseModel):
    """One case under one engine."""

    case: str
    about: str
    engine: Engine
    stand_in: bool
    """Whether a script played the models."""
    checks: list[Measurement]
    score: float
    passed: bool
    usage: Usage
    edits: list[Edit]
    rating: Rating | None = None

    @property
    def missed(self) -> set[CheckName]:
        """The checks that did not meet their targets."""
        return {check.name for check in self.checks if not check.passed}


class Skipped(BaseModel):
    """A case that, under this engine, needs a gate that was left out. It has no score."""

    case: str
    engine: Engine


class ScoreChange(BaseModel):
    """An entry whose score differs between two cards. None where a card lacks it."""

    case: str
    engine: Engine
    before: float | None
    after: float | None


class Previous(BaseModel):
    """The last card for the same cases, and what has changed since."""

    made_at: datetime
    score: float
    tokens: int
    changes: list[ScoreChange]


class Card(BaseModel):
    """Every case under both engines."""

    suite: str
    """Which cases these are: `built-in`, or the paths that were named."""
    gates: list[GateName]
    made_at: datetime = Field(default_factory=lambda: datetime.now(UTC))
    release: str = __version__
    measures: str = MEASURES
    priced_as: list[str]
    """The models at whose list prices the stand-in's tokens are costed."""
    articles: list[CaseScore]
    skipped: list[Skipped] = []
    ratings: Ratings | None = None
    previous: Previous | None = None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def passed(self) -> bool:
        """Whether every entry passed."""
        return all(entry.passed for entry in self.articles)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def score(self) -> float:
        """The mean of the entries' scores."""
        return round(mean(entry.score for entry in self.articles), 4)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def usage(self) -> Usage:
        """What the stand-in's calls would have used. None of it was spent."""
        return sum((entry.usage for entry in self.articles), Usage())

    def as_json(self) -> dict[str, Any]:
        """What `--format json` prints, and the store keeps."""
        return {"schema": 1, **self.model_dump(mode="json")}

    def compare_with(self, earlier: "Card") -> None:
        """Note what has changed since an earlier card."""
        self.previous = Previous(
            made_at=earlier.made_at,
            score=earlier.score,
            tokens=earlier.usage.tokens,
            changes=list(_changes(earlier, self)),
        )


def _changes(earlier: Card, later: Card) -> Iterator[ScoreChange]:
    old, new = ({(e.case, e.engine): e.score for e in card.articles} for card in (earlier, later))
    for key in {**new, **old}:
        if old.get(key) != new.get(key):
            yield ScoreChange(case=key[0], engine=key[1], before=old.get(key), after=new.get(key))
