"""The report of a run and the index of a batch: each one file, with no script and no request."""

from copydesk.reports.html.index import write_index
from copydesk.reports.html.report import Neighbours, write_report

__all__ = ["Neighbours", "write_index", "write_report"]
