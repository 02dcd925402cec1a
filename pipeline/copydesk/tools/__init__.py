"""What the commands do beside checking, running and reviewing. Reach it as `Copydesk.tools`.

Each tool is imported when it is used, so that none slows another command's start.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from copydesk.article import Draft
from copydesk.files.origins import Ref
from copydesk.fixer import AppliedEdits, apply_edits
from copydesk.runs.options import RunOptions
from copydesk.scoring.gate import Context
from copydesk.tools.printout import Printout

if TYPE_CHECKING:
    from copydesk.learning import House
    from copydesk.tools.doctor import Answer
    from copydesk.tools.since import Changes
    from copydesk.tools.stats.figures import Stats


class Tools:
    """The tools for one workspace. Remarks along the way go to `options.progress`."""

    def __init__(self, options: RunOptions) -> None:
        self._options, self._workspace = options, options.workspace

    def rules(self, ids: Sequence[str], *, test: bool = False) -> Printout:
        """The rules listed, these rules explained, or with `test` their examples run."""
        from copydesk.tools.rules import describe_rules

        return describe_rules(self._workspace.policy, ids, test=test)

    def learn_voice(self, paths: Sequence[Path]) -> Printout:
        """Save a voice profile of these articles."""
        from copydesk.tools.learn import learn_house_voice

        return learn_house_voice(self._options, paths)

    def learn_art(self, paths: Sequence[Path], only: Path | None) -> Printout:
        """Save a style profile of these images, for one folder or for the whole workspace."""
        from copydesk.tools.learn import learn_house_art

        return learn_house_art(self._options, paths, only)

    def doctor(self, path: Path | None, *, live: bool, prefect: "Answer") -> Printout:
        """Check the set-up. `prefect` is the caller's check of Prefect. Only `live` costs money."""
        from copydesk.tools.doctor import diagnose

        return diagnose(self._options, path, live, prefect)

    def estimate(self, paths: Sequence[Ref], read: Callable[[Ref], Draft]) -> Printout:
        """What running these articles would cost."""
        from copydesk.tools.estimate import price_articles

        return price_articles(self._options, paths, read)

    def prune(self, older_than: str | None, *, dry_run: bool) -> Printout:
        """Remove the unneeded runs that are older than this, or than `nightly.keep_days`."""
        from copydesk.tools.prune import prune_older_than

        return prune_older_than(self._workspace, older_than, dry_run)

    def stats(self, since: str | None = None, author: str = "", folder: str = "") -> "Stats":
        """Return statistics for the runs since a date, a month or a duration such as "30d"."""
        from copydesk.tools.stats.gather import gather

        return gather(self._workspace, since, author, folder)

    def changes_since(self, ref: str) -> "Changes":
        """Return the working tree's changes since a git branch, tag or commit."""
        from copydesk.tools.since import Changes

        return Changes(ref)

    def evaluate_cases(self, paths: Sequence[Path]) -> Printout:
        """The scorecard for these cases, or for the built-in ones."""
        from copydesk.tools.evals.scorecard import evaluate_cases

        return evaluate_cases(self._options, paths)

    def evaluate_facts(self, file: Path) -> Printout:
        """The policy's verifier, scored on a file of labelled claims."""
        from copydesk.tools.evals.facts import evaluate_facts

        return evaluate_facts(self._options, file)

    def evaluate_judge(
        self, drafts: list[Draft], models: Sequence[str], repeats: int, *, estimate: bool
    ) -> Printout:
        """How steadily each model grades the same drafts."""
        from copydesk.tools.evals.judge import evaluate_judge

        return evaluate_judge(self._options, drafts, models, repeats, estimate)

    def evaluate_decisions(
        self, paths: Sequence[Path], models: Sequence[str], *, estimate: bool
    ) -> Printout:
        """How often the judge agrees with editors on the drafts that they decided."""
        from copydesk.tools.evals.decisions import evaluate_decisions

        return evaluate_decisions(self._options, paths, models, estimate)

    def brief(self) -> str:
        """A short brief to write from, as Markdown."""
        from copydesk.tools.brief import writers_brief

        return writers_brief(self._workspace)

    def apply_edits(self, draft: Draft, edits: Sequence[tuple[str, str]]) -> AppliedEdits:
        """The draft with each (quote, replacement) that the guards allow."""
        own = self._options.for_article(draft.path)
        return apply_edits(draft, edits, Context(own.workspace, own.models(fixing=True)))

    @property
    def house(self) -> "House":
        """What editors have taught: the proposals, and the one way to write or undo a lesson."""
        from copydesk.learning import House

        return House(self._workspace)
