"""Prefect flows: revise, nightly and review."""
