"""HTML: a run's report, a writer's page, and the parts that the desk shares.

Each page is one file, with no script and no request.
"""

from copydesk.reports.html import charts
from copydesk.reports.html.article import marked_blocks
from copydesk.reports.html.marks import Note
from copydesk.reports.html.pages import TEMPLATES, environment
from copydesk.reports.html.pictures import galleries, image_data
from copydesk.reports.html.report import Neighbours, letter, report_page, write_report

__all__ = [
    "TEMPLATES",
    "Neighbours",
    "Note",
    "charts",
    "environment",
    "galleries",
    "image_data",
    "letter",
    "marked_blocks",
    "report_page",
    "write_report",
]
