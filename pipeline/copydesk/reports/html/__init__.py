"""HTML: a run's report, a writer's page, a batch's index, and the parts that the desk shares.

Each page is one file, with no script and no request. The names here are those that the desk uses.
"""

from copydesk.reports.html import charts
from copydesk.reports.html.article import marked_blocks
from copydesk.reports.html.marks import Note
from copydesk.reports.html.pages import TEMPLATES, environment
from copydesk.reports.html.pictures import galleries, image_data

__all__ = ["TEMPLATES", "Note", "charts", "environment", "galleries", "image_data", "marked_blocks"]
