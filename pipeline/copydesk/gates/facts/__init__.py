"""The fact-check."""
