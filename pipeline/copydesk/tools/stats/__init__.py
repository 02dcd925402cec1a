"""What the stored runs add up to: outcomes, scores, spend, the queue, and the disputed rules."""

from copydesk.tools.stats.figures import Group, Stats
from copydesk.tools.stats.gather import Scope, gather
from copydesk.tools.stats.periods import start_of

__all__ = ["Group", "Scope", "Stats", "gather", "start_of"]
