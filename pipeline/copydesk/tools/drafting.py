"""Help for whoever is still writing: an agent's own edits, and findings in a text editor."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from copydesk.article.edits import Splice
from copydesk.article.passages import accept
from copydesk.article.reading import shown
from copydesk.core.result import Finding, Result
from copydesk.core.text import one_line
from copydesk.files.origins import Article
from copydesk.fixer import apply_edits
from copydesk.learning.wording import Wording
from copydesk.runs.check import check_article
from copydesk.runs.options import RunOptions
from copydesk.scoring.gate import Context


@dataclass(frozen=True)
class Edited:
    """An article after an agent's edits. The mappings are keyed by each edit's index."""

    text: str
    result: Result
    refused: dict[int, str]
    doubts: dict[int, list[str]]
    """What an applied edit may have changed, where no meaning check could answer it."""
    meaning_checked: bool


def edit_and_check(
    options: RunOptions, article: Article, edits: Sequence[tuple[str, str]]
) -> Edited:
    """Apply the (quote, replacement) pairs that pass the guards, and grade the new text."""
    own = options.for_article(article.draft.path)
    context = Context(own.workspace, own.models(fixing=True))
    done = apply_edits(article.draft, edits, context)
    result = check_article(options, replace(article, draft=done.draft))
    return Edited(done.draft.text, result, done.refused, done.questions, bool(context.models))


class QuickFix(NamedTuple):
    """A change that a text editor can offer."""

    title: str
    splices: list[Splice]


class LiveCheck:
    """An article's result from code and local files alone, with what an editor can offer for it."""

    def __init__(self, options: RunOptions, article: Article) -> None:
        self._draft, self._policy = article.draft, options.workspace.policy
        workspace = options.workspace.for_article(article.draft.path).with_engine("rules")
        self.result = check_article(replace(options, workspace=workspace.facts_offline()), article)

    def quick_fix(self, finding: Finding) -> QuickFix | None:
        """The finding's replacement or suggestion, if it has one."""
        wording = finding.suggestion if finding.replacement is None else finding.replacement
        if wording is None or finding.span is None:
            return None
        old, new = one_line(shown(self._draft, *finding.span).strip(), 60), one_line(wording, 60)
        title = f"Change “{old}” to “{new.strip()}”" if new.strip() else f"Cut “{old}”"
        return QuickFix(title, accept(self._draft, finding.span, wording))

    def allowable_phrase(self, finding: Finding) -> str | None:
        """The words to allow so that this finding is not raised again. None if that cannot be."""
        lesson = Wording(self._policy).allowance(finding)
        return (lesson.allow or lesson.word) if lesson else None
