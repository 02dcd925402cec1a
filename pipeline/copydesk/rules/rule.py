"""A rule that the judge applies in code, with no model. List each one in `catalogue`."""

from typing import NamedTuple

from copydesk.article import Draft
from copydesk.core.result import Finding


class JudgeRule(NamedTuple):
    """What a structure or sourcing rule charges, and why."""

    id: str
    category: str
    points: float
    why: str
    fix: str

    def at(self, draft: Draft, start: int, end: int) -> Finding:
        """A finding on this stretch of prose."""
        return self.at_source(draft, *draft.prose.to_source(start, end))

    def at_source(self, draft: Draft, start: int, end: int) -> Finding:
        """A finding on this stretch of source."""
        return draft.finding(
            start,
            end,
            gate="judge",
            rule=self.id,
            category=self.category,
            points=self.points,
            why=self.why,
            fix=self.fix,
        )
