"""Check an article as it is typed, and offer a text editor's quick fixes."""

from dataclasses import replace

from copydesk.article.edits import Splice
from copydesk.article.passages import accept
from copydesk.article.reading import shown
from copydesk.core.result import Finding
from copydesk.core.text import one_line
from copydesk.files.origins import Article
from copydesk.learning.wording import Wording
from copydesk.runs.check import check_article
from copydesk.runs.options import RunOptions


class LiveCheck:
    """An article's result from code and local files alone, with what an editor can offer for it."""

    def __init__(self, options: RunOptions, article: Article) -> None:
        self._draft, self._policy = article.draft, options.workspace.policy
        workspace = options.workspace.for_article(article.draft.path).with_engine("rules")
        self.result = check_article(replace(options, workspace=workspace.facts_offline()), article)

    def quick_fix(self, finding: Finding) -> tuple[str, list[Splice]] | None:
        """A title and the splices for the finding's replacement or suggestion, if it has one."""
        wording = finding.suggestion if finding.replacement is None else finding.replacement
        if wording is None or finding.span is None:
            return None
        old, new = one_line(shown(self._draft, *finding.span).strip(), 60), one_line(wording, 60)
        title = f"Change “{old}” to “{new.strip()}”" if new.strip() else f"Cut “{old}”"
        return title, accept(self._draft, finding.span, wording)

    def allowable_phrase(self, finding: Finding) -> str | None:
        """The words to allow so that this finding is not raised again. None if that cannot be."""
        lesson = Wording(self._policy).allowance(finding)
        return (lesson.allow or lesson.word) if lesson else None
