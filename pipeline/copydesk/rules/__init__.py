"""The pattern engine and its rules, which find flaws without a model."""
