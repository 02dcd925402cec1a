"""Thin model adapters, retries, the budget and prices."""
