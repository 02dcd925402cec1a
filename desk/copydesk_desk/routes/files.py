"""Articles in and out. A request names a run, and never a path."""

from starlette.datastructures import UploadFile
from starlette.responses import HTMLResponse, Response

from copydesk.article.discover import SUFFIXES
from copydesk.core.errors import BadInput, PolicyError
from copydesk.reports.html.report import report_page
from copydesk.review.copies import article_copy, writers_page
from copydesk.review.tasks import ask_to_run
from copydesk.review.uploads import File, pasted, take_in
from copydesk.runs.run_files import neighbours_of, restore_files
from copydesk.store.history import version_of
from copydesk_desk.visit import MAX_REQUEST_BYTES, Visit, download, go_to, route

_FOR_A_REPORT = (
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; frame-ancestors 'none'"
)
"""A report's own policy narrows its styles to the one sheet that it holds."""


def new(visit: Visit, problem: str | None = None) -> Response:
    """The form for an article to run now."""
    try:
        engine = visit.background.today().workspace.policy.engine
    except PolicyError as error:
        engine, problem = None, str(error)
    values = {"engine": engine, "suffixes": SUFFIXES, "limit": MAX_REQUEST_BYTES}
    text, status = visit.asked("pasted"), 400 if problem else 200
    return visit.page("new", status, tab="new", problem=problem, text=text, **values)


def run_new(visit: Visit) -> Response:
    """Take in the text or the file, and begin its run."""
    files, text = _files(visit, "article"), visit.asked("pasted")
    try:
        if len(files) + bool(text.strip()) != 1:
            raise BadInput("give one article: either paste its text or choose its file")
        article = files[0] if files else pasted(text)
        name, title = take_in(visit.store.workspace, article, _files(visit, "companions"))
    except BadInput as error:
        return new(visit, str(error))
    task = ask_to_run(visit.store, name, title, visit.editor)
    visit.background.wait_for([task], 0)
    return go_to(f"/tasks/{task.id}")


def article(visit: Visit) -> Response:
    """The kept version, in the article's own format."""
    return download(*article_copy(visit.store, visit.run()))


def for_the_writer(visit: Visit) -> Response:
    """The page that goes back with a draft."""
    return download(*writers_page(visit.store, visit.run()))


def report(visit: Visit) -> Response:
    """The run's full report."""
    run = visit.run()
    restore_files(visit.store, run)  # the page names the kept file
    original = version_of(visit.store, run)
    neighbours = neighbours_of(visit.store, run.result, original)._replace(page="report")
    page = report_page(run.result, original, visit.store.workspace, neighbours)
    return HTMLResponse(page, headers={"content-security-policy": _FOR_A_REPORT})


def _files(visit: Visit, field: str) -> list[File]:
    parts = (part for part in visit.form.getlist(field) if isinstance(part, UploadFile))
    return [(part.filename, part.file.read()) for part in parts if part.filename]


ROUTES = [
    route("/new", new),
    route("/new", run_new, "POST"),
    route("/runs/{run}/download", article),
    route("/runs/{run}/writer", for_the_writer),
    route("/runs/{run}/report", report),
]
