"""Results as JSON."""

from copydesk.reports.summary import SCHEMA, passed_over_json, results_json

__all__ = ["SCHEMA", "passed_over_json", "results_json"]
