"""What code can read in an English sentence without a model: figures, names and wording."""
