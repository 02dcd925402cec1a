"""An estimate's figures, and how they read."""

from collections.abc import Iterable
from typing import Self

from pydantic import BaseModel, Field

from copydesk.core.result import Usage
from copydesk.core.text import count
from copydesk.providers.budget import dollars

FEW_HITS = 0.3
"""The lowest cache hit rate that Anthropic quotes for message batches."""


class Bound(BaseModel):
    """One end of an estimate. The cost is None if a model's price is not known."""

    calls: int = 0
    tokens: int = 0
    cost_usd: float | None = 0.0

    @classmethod
    def of(cls, usages: Iterable[Usage]) -> Self:
        """The usages, added up."""
        total = sum(usages, Usage())
        return cls(calls=total.calls, tokens=total.tokens, cost_usd=total.cost_usd)

    def __add__(self, other: Self) -> Self:
        return self.of(
            Usage(calls=end.calls, input_tokens=end.tokens, cost_usd=end.cost_usd)
            for end in (self, other)
        )


class InBatches(BaseModel):
    """The same work's cost in a night of message batches, where cache hits are not certain."""

    least: Bound = Bound()
    least_with_few_hits: Bound = Bound()
    most: Bound = Bound()

    def __add__(self, other: Self) -> Self:
        return type(self)(**{name: end + getattr(other, name) for name, end in self})


class Estimate(BaseModel):
    """The least and the most that some work is expected to use. Estimates can be added."""

    least: Bound = Bound()
    most: Bound = Bound()
    likely: Bound | None = None
    past_runs: int = 0
    """How many of the workspace's runs `likely` goes by. With none, it rests on assumptions."""
    limit: str | None = None
    """The limit that would stop even the least of the work, if any would."""
    in_batches: InBatches | None = Field(default=None, exclude_if=lambda value: value is None)
    """Only under `nightly.batches`."""

    def __add__(self, other: Self) -> Self:
        least, most = self.least + other.least, self.most + other.most
        mine, theirs = self.in_batches, other.in_batches
        batched = mine + theirs if mine and theirs else mine or theirs
        limit = self.limit or other.limit
        likely = [end for end in (self.likely, other.likely) if end]
        return type(self)(
            least=least,
            most=most,
            likely=sum(likely, Bound()) if likely else None,
            past_runs=max(self.past_runs, other.past_runs),
            limit=limit,
            in_batches=batched,
        )

    def describe_basis(self) -> str | None:
        """What the likely figure rests on."""
        if self.likely is None or not self.most.calls:
            return None
        if self.past_runs:
            return (
                f"The likely figure goes by this workspace's last {count(self.past_runs, 'run')}."
            )
        return "The likely figure is a guess, until this workspace has runs with these models."

    def describe_batches(self) -> str | None:
        """What a night of message batches would cost, and whether a direct one may cost less."""
        if self.in_batches is None or not self.most.cost_usd:
            return None
        least, few_hits, most = (end.cost_usd for _, end in self.in_batches)
        line = f"In a night of message batches: {_range(dollars(least), dollars(most))}."
        if (few_hits or 0) > (self.least.cost_usd or 0):
            line += (
                " A direct night can be cheaper: if replies are short and only"
                f" {FEW_HITS:.0%} of a batch's repeated prompts are found in the cache, the least"
                f" is {dollars(few_hits)}, against {dollars(self.least.cost_usd)}."
            )
        return line

    def describe(self) -> str:
        """One line for people to read."""
        least, most = self.least, self.most
        if not most.calls:
            return "no model calls, so no cost"
        calls = _range(f"{least.calls:,}", f"{most.calls:,}")
        tokens = _range(*(f"{int(float(f'{end.tokens:.2g}')):,}" for end in (least, most)))
        cost = _range(dollars(least.cost_usd), dollars(most.cost_usd))
        if most.cost_usd is None:
            cost = "cost unknown (a model has no entry under `prices`)"
            if self.likely:
                tokens += f" (likely {int(float(f'{self.likely.tokens:.2g}')):,})"
        elif self.likely and self.likely.cost_usd is not None:
            cost += f", likely {dollars(self.likely.cost_usd)}"
        return f"{calls} model calls, about {tokens} tokens, {cost}"


def _range(least: str, most: str) -> str:
    return least if least == most else f"{least} to {most}"
