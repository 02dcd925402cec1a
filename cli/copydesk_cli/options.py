"""The flags that commands share."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

from copydesk.api import GATES, Copydesk, gates_named
from copydesk.core.result import Engine, GateName

Format = Annotated[Literal["text", "json"], Parameter(help="How to print the result.")]
Paths = Annotated[
    Path, Parameter(help="Files, folders, or - for standard input.", allow_leading_hyphen=True)
]
Repeated = Annotated[tuple[str, ...], Parameter(show_default=False)]
_SOURCE = "A file or an address to check facts against, beside those that the article lists."
Sources = Annotated[Repeated, Parameter(help=_SOURCE)]


@Parameter(name="*")
@dataclass(frozen=True)
class Shared:
    """Which policy applies, and what overrides it."""

    policy: Path | None = None
    """The policy file. By default, the nearest policy.yaml."""
    engine: Engine | None = None
    """Override the policy's engine."""
    gates: str | None = None
    """Run only these gates, separated by commas."""

    def open(self, near: Path | None = None, *others: Path) -> Copydesk:
        """The workspace that these flags select, or else the one nearest to the first path."""
        return Copydesk.open(self.policy, near=near, engine=self.engine, gates=self.gates)

    def gate_names(self) -> tuple[GateName, ...]:
        """The gates to run, in their usual order."""
        return GATES if self.gates is None else gates_named(self.gates)


@Parameter(name="*")
@dataclass(frozen=True)
class Flags(Shared):
    """The shared flags and `--format`, for a command that prints text or JSON."""

    format: Format = "text"


DEFAULTS = Flags()
