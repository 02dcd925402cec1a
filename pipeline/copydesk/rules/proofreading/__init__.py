"""Detectors for plain slips. Their wording is only suggested, since a reader must confirm it."""
