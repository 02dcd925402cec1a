"""What code can read in English without a model: figures, dates, names and sentences."""
