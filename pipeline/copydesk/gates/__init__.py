"""The gates, each a function from a draft to a `GateResult`."""

from importlib import import_module
from typing import cast

from copydesk.core.result import GateName
from copydesk.scoring.gate import Gate

GATES: tuple[GateName, ...] = ("tells", "facts", "images", "judge")


def load_gate(name: GateName) -> Gate:
    """Import and return the named gate. A gate that `--gates` leaves out is never imported."""
    return cast(Gate, import_module(f"{__name__}.{name}"))
