"""One line of the doctor's report, and the samples that its checks try."""

from collections.abc import Collection
from typing import Literal

from pydantic import BaseModel

from copydesk.core.result import GateName
from copydesk.gates.facts.verdict import Claim
from copydesk.policy import Policy
from copydesk.policy.models import Role

PROBE = Claim.standing_alone("Paris is the capital of France.")
SAMPLE = (
    "The ferry left the north quay at dawn with crates of eggs on board. Its skipper has made the"
    " crossing since the bridge closed, and knows where the sand has moved.\n"
)


class Diagnosis(BaseModel):
    """One part of the set-up. `skipped` is for a part that is not in use."""

    topic: Literal[
        "policy", "key", "model", "search", "verifier", "prefect", "limits", "store", "live", "cost"
    ]
    status: Literal["ok", "warning", "failed", "skipped"]
    detail: str


def roles_of(policy: Policy, gates: Collection[GateName]) -> list[Role]:
    """The roles that a run with these gates may ask a model to play."""
    facts = policy.facts
    asks_about_facts = facts.verifier in ("auto", "model") or facts.search in ("auto", "anthropic")
    roles: list[Role] = [gate for gate in gates if gate != "facts" or asks_about_facts]
    return [*roles, "fixer", "meaning"]
