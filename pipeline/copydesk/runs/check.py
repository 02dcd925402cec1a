"""Grade an article once, without opening the store unless it holds waivers."""

from copydesk.article.discover import has_content
from copydesk.core.errors import CopydeskError
from copydesk.core.result import Outcome, Result, Usage
from copydesk.engine.grading import grade
from copydesk.files.origins import PIPED, Article, Ref, origin_for
from copydesk.policy.workspace import Workspace
from copydesk.runs.options import RunOptions
from copydesk.scoring.gate import Context
from copydesk.scoring.waivers import Waivers, waiver_mark


def check_article(options: RunOptions, given: Article | Ref) -> Result:
    """Grade an article once. Nothing is changed or stored."""
    workspace = options.workspace
    try:
        article = given if isinstance(given, Article) else origin_for(workspace, given).read(given)
        if not has_content(draft := article.draft):
            return options.passed_over(draft)
        options = options.for_article(draft.path)
        waivers = _stored_waivers(workspace, article)
        context = Context(options.workspace, options.models(), waived=waivers.cover)
    except CopydeskError as error:
        return options.failure(given.draft.path if isinstance(given, Article) else given, error)
    verdict = grade(draft, context, options.gates, options.execute)
    outcome: Outcome = "error" if verdict.errors else "passed" if verdict.passes else "failed"
    usage = context.models.usage if context.models else Usage()
    result = options.result(verdict, outcome, usage)
    waivers.disclose(result, draft)
    return result


def _stored_waivers(workspace: Workspace, article: Article) -> Waivers:
    if article.name == PIPED or not waiver_mark(workspace).exists():
        return Waivers()
    from copydesk.runs.due import evidence_hash
    from copydesk.store import Store  # SQLModel is slow to import
    from copydesk.store.decisions import load_waivers

    if (store := Store.existing(workspace)) is None:
        return Waivers()
    with store:
        return Waivers(load_waivers(store, article.name, evidence_hash(workspace, article.draft)))
