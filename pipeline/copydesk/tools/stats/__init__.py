"""What the stored runs add up to: outcomes, scores, spend, the queue, and the disputed rules."""

from copydesk.tools.stats import output
from copydesk.tools.stats.figures import Stats, start_of
from copydesk.tools.stats.gather import CONSEQUENCE, Scope, gather, turn_off

__all__ = ["CONSEQUENCE", "Scope", "Stats", "gather", "output", "start_of", "turn_off"]
