"""`copydesk check`."""

from copydesk.job import check_article
from copydesk_cli.articles import plan, work_through
from copydesk_cli.options import DEFAULTS, Format, Paths, Shared
from copydesk_cli.output import conclude, show_result


def command(*paths: Paths, format: Format = "text", shared: Shared = DEFAULTS) -> int:
    """Grade articles. Nothing is changed or stored."""
    job, articles = plan(paths, shared)
    results = []
    for result, _ in work_through(job, articles, check_article):
        show_result(result, format)
        results.append(result)
    return conclude(results, format)
