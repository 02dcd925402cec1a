"""Grading and the revision loop. Nothing here does I/O of its own."""
