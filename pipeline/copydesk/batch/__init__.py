"""A night's batch: which articles are due, who holds them, and what they may spend."""

from copydesk.batch.night import Hooks, Night
from copydesk.batch.summary import Entry, Summary

__all__ = ["Entry", "Hooks", "Night", "Summary"]
