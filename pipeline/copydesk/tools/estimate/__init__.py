"""Price a run before it is made."""

from copydesk.tools.estimate.bounds import estimate, estimate_panels
from copydesk.tools.estimate.figures import Bound, Estimate
from copydesk.tools.estimate.likely import past_runs

__all__ = ["Bound", "Estimate", "estimate", "estimate_panels", "past_runs"]
