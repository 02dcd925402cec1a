"""What a run is likely to use, going by the workspace's own runs."""

from collections.abc import Collection, Sequence
from typing import get_args

from copydesk.core.result import GateName, Usage
from copydesk.policy import Policy
from copydesk.policy.models import Role
from copydesk.policy.workspace import Workspace
from copydesk.providers import prices
from copydesk.store import Store
from copydesk.store.spending import PastRun, latest_paid_runs
from copydesk.tools.estimate.figures import Bound

USUAL_REPLY = 600
USUAL_ROUNDS = 2
"""With the reply's tokens, what is assumed of a workspace that has no runs to go by."""
_RUNS_TO_GO_BY = 30
_FIXED_PART = 8000
"""The instructions and the reply, which do not grow with the article, in characters of it."""


def past_runs(workspace: Workspace, gates: Collection[GateName]) -> list[PastRun]:
    """The latest runs that paid for these gates. It creates no store."""
    if workspace.policy.engine == "rules" or (store := Store.existing(workspace)) is None:
        return []
    with store:
        return latest_paid_runs(store, gates, _RUNS_TO_GO_BY)


def comparable(past: Sequence[PastRun], policy: Policy) -> list[PastRun]:
    """The runs that asked none but this policy's models."""
    models = {model for role in get_args(Role) for model in policy.models.of(role)}
    return [run for run in past if all(model in models for model, _ in run.calls)]


def going_by(past: Sequence[PastRun], characters: int, policy: Policy) -> Bound:
    """The runs' mean at today's direct prices, scaled to an article of this length.

    It is a mean and not a median, so that the figures of a night's articles add up.
    """
    calls = (call for run in past for call in run.calls)
    total = sum((prices.priced(used, policy.prices.get(model)) for model, used in calls), Usage())
    share = (characters + _FIXED_PART) / sum(run.characters + _FIXED_PART for run in past)
    return Bound(
        calls=round(total.calls / len(past)),
        tokens=round(total.tokens * share),
        cost_usd=total.cost_usd and round(total.cost_usd * share, 8),
    )
