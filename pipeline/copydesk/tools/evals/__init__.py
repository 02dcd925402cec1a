"""Measure the gates against labelled data."""
