"""The contract of a gate, and how quoted deductions become a score and a verdict."""
