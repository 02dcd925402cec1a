"""A night: every article that is due, run once, within one budget."""
