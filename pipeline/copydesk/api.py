"""The one way into the library, for Python programs and for every front end.

Whatever needs the store is imported when it is first used, so that `check` starts quickly.
"""

import os
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any, Self

from copydesk.article import Draft
from copydesk.article.discover import SUFFIXES
from copydesk.article.source import read_bytes
from copydesk.core.errors import AlreadyDecided, BadInput, CopydeskError, NoSuchRun
from copydesk.core.processes import pool_size, process_map
from copydesk.core.records import ListKind, ListQuery, Order, Run, Stalled, Tab, Task
from copydesk.core.result import Choice, Decision, Engine, Result
from copydesk.core.text import short_path
from copydesk.core.version import __version__
from copydesk.evidence.sources import is_url
from copydesk.files import origins, uploads
from copydesk.files.origins import Article, Destination, Ref, origin_for
from copydesk.files.selection import Selection, select_articles
from copydesk.files.uploads import File
from copydesk.gates import GATES
from copydesk.policy.lessons import Lesson
from copydesk.policy.workspace import STDIN, Workspace
from copydesk.providers.budget import SharedBudget
from copydesk.review.view import Item, Preview, Review, editor_name, parse_numbers, signed
from copydesk.runs.check import check_article
from copydesk.runs.options import RunOptions, gates_named, open_workspace
from copydesk.tools import Tools
from copydesk.tools.scaffold import Preset, start_workspace

if TYPE_CHECKING:
    from copydesk.learning import House as House
    from copydesk.learning.proposals import Proposal as Proposal
    from copydesk.nightly.night import Night as Night
    from copydesk.reports.night import Entry
    from copydesk.review.files import RunFiles
    from copydesk.review.queue import Lists
    from copydesk.review.tasks import Tasks
    from copydesk.review.work import UnsentWork
    from copydesk.store import Store

__all__ = [
    "GATES",
    "STDIN",
    "SUFFIXES",
    "AlreadyDecided",
    "Article",
    "BadInput",
    "Choice",
    "Copydesk",
    "CopydeskError",
    "Decision",
    "Destination",
    "Draft",
    "Item",
    "Lesson",
    "ListKind",
    "ListQuery",
    "NoSuchRun",
    "Order",
    "Preset",
    "Result",
    "Review",
    "Selection",
    "Tab",
    "Task",
    "Workspace",
    "__version__",
    "check",
    "decide",
    "editor_name",
    "gates_named",
    "parse_numbers",
    "pool_size",
    "process_map",
    "queue",
    "reopen",
    "revise",
    "signed",
    "start_workspace",
]

StrPath = str | os.PathLike[str]


class Copydesk:
    """A workspace's articles, runs and reviews. Threads may share it.

    The store opens when it is first needed, and closes at the end of a `with` block. A method
    that only reads never creates one. An article is given as a `Path`, or as text by its name in
    the workspace. A run's id may be shortened to its start or its end.
    """

    def __init__(self, options: RunOptions, *, confined: bool = False) -> None:
        """With `confined`, no article is read from outside the workspace, or from a hidden file."""
        self.options, self._confined = options, confined
        self._overrides: dict[str, Any] = {}
        """The engine and gates that the caller asked for. They override a reviewed run's own."""
        self._stores: list[Store] = []
        self._lock = Lock()

    @classmethod
    def open(
        cls,
        policy: StrPath | None = None,
        *,
        near: Path | None = None,
        engine: Engine | None = None,
        gates: Collection[str] | None = None,
        confined: bool = False,
    ) -> Self:
        """The workspace of this policy file, or else of the nearest. Raises `PolicyError`."""
        workspace = open_workspace(None if policy is None else Path(policy), near)
        desk = cls(RunOptions(workspace), confined=confined).using(engine=engine, gates=gates)
        if desk.workspace.policy.engine == "rules":
            return desk
        # Shared, so that a refused key is not tried again for every article.
        return desk.using(budget=SharedBudget(max_calls=32, max_cost_usd=None, max_tokens=None))

    def using(
        self, *, engine: Engine | None = None, gates: Collection[str] | None = None, **options: Any
    ) -> Self:
        """The same workspace and store, with another engine, other gates or other `RunOptions`."""
        if engine not in (None, "rules", "models"):
            raise BadInput(f"the engine is rules or models, not {engine!r}")
        other = object.__new__(type(self))
        vars(other).update(vars(self))
        other._overrides = self._overrides | ({"engine": engine} if engine else {})
        if gates is not None:
            options["gates"] = other._overrides["gates"] = gates_named(gates)
        workspace = self.workspace.with_engine(engine)
        other.options = replace(self.options, workspace=workspace, **options)
        return other

    def reloaded(self) -> Self:
        """The workspace under its policy file as that is now. Raises `PolicyError`."""
        file = self.workspace.policy_file or self.workspace.root / "policy.yaml"
        is_defaults = self.workspace.policy_file is None and not file.is_file()
        workspace = self.workspace if is_defaults else open_workspace(file)
        options = replace(self.options, workspace=workspace, budget=None)
        return type(self)(options, confined=self._confined).using(**self._overrides)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy in another process opens the store for itself."""
        return partial(type(self), confined=self._confined), (self.options,)

    def close(self) -> None:
        """Close the store. It opens again if it is needed."""
        while self._stores:
            self._stores.pop().disconnect()

    @property
    def workspace(self) -> Workspace:
        """The policy, and the folder that it applies to."""
        return self.options.workspace

    @property
    def store(self) -> "Store":
        """The workspace's store, which is created if there is none."""
        from copydesk.store import Store

        with self._lock:
            if not self._stores:
                self._stores.append(Store(self.workspace))
            return self._stores[0]

    @property
    def has_store(self) -> bool:
        """Whether anything has been run here."""
        from copydesk.store.database import has_store

        return bool(self._stores) or has_store(self.workspace)

    @property
    def tools(self) -> Tools:
        """The doctor, estimates, evaluations, learning, pruning, and help for writers."""
        return Tools(self.options)

    # Articles

    def select(self, paths: Sequence[Path], *, sift: bool = False) -> Selection:
        """Find the articles in these files and folders.

        With `sift`, a named file is skipped if a folder search would skip it, as with a template.
        """
        return select_articles(paths, self.workspace, self.options.destination.out, sift=sift)

    def locate(self, name: str) -> Path:
        """Turn a name in the workspace, such as `articles/news.md`, into a path that opens it."""
        path = self.workspace.root / name
        return Path(short_path(path if path.exists() else self.workspace.root / name.strip()))

    def link(self, ref: Ref) -> str | None:
        """The address at which a person can edit the article, if it is a post."""
        origin = origin_for(self.workspace, ref)
        return origin.link(origin.name(ref) or "")

    def read(self, ref: Ref, sources: Sequence[str] = ()) -> Article:
        """An article, with more `sources` by path or address. Raises `BadInput` with the cause."""
        for source in sources:
            self._allowed(Path(source))
        origin = origin_for(self.workspace, ref)
        article = origin.read(self._allowed(ref, is_article=True))
        named = [s if is_url(s) else origin.cite(article.draft.path, Path(s)) for s in sources]
        draft = article.draft.with_sources([*article.draft.extra_sources, *named])
        return replace(article, draft=draft)

    def text(
        self,
        text: str,
        *,
        name: str = "draft.md",
        sources: Mapping[str, str | Path] | None = None,
        path: Path | None = None,
    ) -> Article:
        """An article from its text, which may cite only `sources`, each a text or a file, by name.

        The suffix of `name` gives the format. With `path`, it is that file's unsaved text instead,
        and has the file's sources and waivers.
        """
        files = {}
        for key, source in (sources or {}).items():
            if isinstance(source, Path):
                files[key] = read_bytes(Path(self._allowed(source)))
            else:
                files[key if Path(key).suffix else f"{key}.txt"] = source.encode(errors="replace")
        path = path and Path(self._allowed(path))
        return uploads.from_text(self.workspace, text, name, files, path)

    def check(self, article: Article | Ref) -> Result:
        """Grade an article, changing and storing nothing. Any failure is the outcome `error`."""
        return self._unless_refused(article) or check_article(self.options, article)

    def run(self, article: Article | Ref) -> Result:
        """Take an article through the revision loop. Any failure is the outcome `error`."""
        from copydesk.runs.run import run

        if (
            isinstance(article, Article)
            and article.name == origins.PIPED
            and article.draft.path != STDIN
        ):
            # Text is saved first, so that a review and later runs have it and its sources.
            draft, files = article.draft, article.draft.attachments or {}
            sources = [(name, data) for name, data in files.items() if isinstance(data, bytes)]
            article = self.upload((draft.path.name, draft.original), sources)
        return self._unless_refused(article) or run(self.options, self.store, article)

    def standing_decision(self, article: Article) -> Result | None:
        """The article's last result, if a person decided it and the article has not changed."""
        from copydesk.runs.due import standing_decision

        return standing_decision(self.options, self.store, article)

    def prepare_destination(self, articles: list[Path]) -> None:
        """Raise if an output would overwrite an input, and delete killed runs' temporary files."""
        origins.refuse_overwriting(self.workspace, articles, self.options.destination)
        origins.clear_unfinished_files(self.workspace, articles, self.options.destination)

    def upload(self, article: File | str, companions: Sequence[File] = ()) -> Article:
        """Save a file or a pasted text with its sources and images, which alone it may cite."""
        file = uploads.pasted(article) if isinstance(article, str) else article
        return self.read(uploads.save_upload(self.workspace, file, companions))

    # Nights

    def night(self, folder: Path | None = None, night_id: str | None = None) -> "Night":
        """A night, ready to `run`, over this folder or else over every origin's articles."""
        from copydesk.nightly.night import Night

        return Night(self.options, self.store, folder, night_id)

    def open_nights(self, answered: set[str]) -> list["Night"]:
        """Return the running nights that want workers.

        `answered` holds the invitations that this worker has seen. They are skipped, and new ones
        are added to it.
        """
        from copydesk.nightly.night import open_nights

        return list(open_nights(self.store, lambda: self.reloaded().options, answered))

    def night_entries(self, night_id: str) -> list["Entry"]:
        """Return a night's entry for each article, updated with any later decisions."""
        from copydesk.nightly.night import current_entries

        return current_entries(self.store, night_id)

    def due(self, folder: Path | None = None) -> list[Ref]:
        """The articles that a night would run now. Nothing is written."""
        from copydesk.runs.due import is_due

        refs = origins.list_articles(self.workspace, folder).articles.values()
        return [ref for ref in refs if not self.has_store or is_due(self.options, self.store, ref)]

    def apply_retention(self) -> str | None:
        """Prune as `nightly.keep_days` says, and return a line on what was removed, if any."""
        if self.workspace.policy.nightly.keep_days is None:
            return None
        from copydesk.tools.prune import apply_retention

        return apply_retention(self.store)

    def lease(self, name: str) -> AbstractContextManager[object]:
        """Show other processes, for the length of a `with` block, that this one is alive."""
        from copydesk.store.leases import hold

        return hold(self.store, name)

    def is_leased(self, name: str) -> bool:
        """Whether a living process holds that lease."""
        from copydesk.store.leases import held_leases

        return self.has_store and name in held_leases(self.store, name)

    # Runs

    def find(self, run_id: str) -> Run:
        """A finished run, as it was stored. Raises `NoSuchRun`."""
        from copydesk.store.runs import find_run

        return find_run(self.store if self.has_store else None, run_id)

    def result(self, run_id: str) -> Result:
        """A run's result as it stands now, with its files written again if they were deleted."""
        from copydesk.review.queue import current
        from copydesk.runs.outputs import restore_files

        run = self.find(run_id)
        return restore_files(self.store, current(self.store, run))

    def history(self, paths: Sequence[Path] = (), limit: int | None = None) -> list[Run]:
        """Finished runs, newest first: all of them, or those of these articles and folders."""
        from copydesk.review.queue import close_stale_reviews
        from copydesk.store.runs import finished_runs

        if not self.has_store:
            return []
        close_stale_reviews(self.store)
        names = [origins.article_name(self.workspace, path) for path in paths]
        return finished_runs(self.store, names, limit)

    def warning(self, result: Result) -> str | None:
        """What an editor must be told about the files that a result left in `revised/`."""
        from copydesk.runs.outputs import delivery_warning

        return delivery_warning(self.workspace, result)

    # The queue

    def queue(self) -> list[Result]:
        """The halted drafts that wait for a person, oldest first."""
        from copydesk.review.queue import waiting

        return waiting(self.store) if self.has_store else []

    def stalled(self) -> list[Stalled]:
        """The articles that changed while they waited, could not be read, or have unsent work."""
        from copydesk.review.queue import stalled

        return stalled(self.store) if self.has_store else []

    @property
    def lists(self) -> "Lists":
        """The waiting, passed and decided runs, a page at a time."""
        from copydesk.review.queue import Lists

        return Lists(self.store)

    # Reviewing

    def review(self, run_id: str) -> Review:
        """A run's edits and findings, what may be chosen for each, and the work saved so far."""
        from copydesk.review.opening import open_review

        return open_review(run=self.find(run_id), store=self.store)

    def preview(self, run_id: str, decision: Decision) -> Preview:
        """The article as the decision would leave it. Nothing is graded or saved."""
        from copydesk.review.decide import apply

        return apply(run=self.find(run_id), store=self.store, decision=decision).preview()

    def decide(self, run_id: str, decision: Decision) -> Result:
        """Carry out a decision now, and return the result that then stands for the article.

        Raises `AlreadyDecided` if the review is closed, and `BadInput` if the decision cannot be
        applied. Any grading uses the run's own gates and engine, unless others were asked for.
        """
        from copydesk.review.decide import as_it_was_run, decide

        run = self.find(run_id)
        own = type(self)(as_it_was_run(self.options, run)).using(**self._overrides)
        return decide(own.options, self.store, run, decision)

    def reopen(self, run_id: str, by: str | None = None) -> Result:
        """Take back a decision, and return the reopened run.

        `run_id` is the run that was decided, or the follow-up run that the decision started.
        """
        from copydesk.review.decide import reopen

        return reopen(run=self.find(run_id), store=self.store, by=editor_name(by))

    def clear_waivers(self, run_id: str) -> bool:
        """Forget all that was waived or undone in the run's article. False if nothing was."""
        from copydesk.store.decisions import forget_waivers

        return forget_waivers(article=self.find(run_id).article, store=self.store)

    def files(self, run_id: str) -> "RunFiles":
        """A run's versions, downloads and report, and the way to add sources to it."""
        from copydesk.review.files import RunFiles

        return RunFiles(run=self.find(run_id), store=self.store)

    def work(self, run_id: str) -> "UnsentWork":
        """Saves and discards what editors have chosen and typed in a review, but not yet sent."""
        from copydesk.review.work import UnsentWork

        return UnsentWork(run=self.find(run_id), store=self.store)

    @cached_property
    def tasks(self) -> "Tasks":
        """Decisions and runs that are carried out in the background."""
        from copydesk.review.tasks import Tasks

        return Tasks(self.store, lambda: self.reloaded().options)

    def _allowed(self, ref: Ref, *, is_article: bool = False) -> Ref:
        if self._confined:
            path = origin_for(self.workspace, ref).path(ref) if isinstance(ref, str) else ref
            real, root = Path(os.path.realpath(path)), self.workspace.root.resolve()
            if path == STDIN or not real.is_relative_to(root):
                raise BadInput(f"{ref}: is outside the workspace, {root}")
            if any(part.startswith(".") for part in real.relative_to(root).parts):
                raise BadInput(f"{ref}: is a hidden file, or in a hidden folder")
            if is_article and real.suffix.lower() not in SUFFIXES:
                raise BadInput(f"{ref}: is not an article ({', '.join(SUFFIXES)})")
        return ref

    def _unless_refused(self, article: Article | Ref) -> Result | None:
        """Return an `error` result if reading this article is not allowed, or else None."""
        try:
            if not isinstance(article, Article):
                self._allowed(article, is_article=True)
        except BadInput as error:
            return self.options.failure(str(article), error)
        return None


def check(path: StrPath | None = None, policy: StrPath | None = None, **options: Any) -> Result:
    """Grade an article, changing and storing nothing.

    `policy` is the path of a policy file; by default the nearest `policy.yaml` applies. An article
    that cannot be read or graded gives the outcome `error`; a bad policy raises `CopydeskError`.

    In place of a path, give `text`, with a `name` whose suffix is its format. `sources` are more
    files to check facts against, or for a `text`, also `{name: text}`. `gates` and
    `engine` override the policy.
    """
    return _once(Copydesk.check, path, policy, **options)


def revise(path: StrPath | None = None, policy: StrPath | None = None, **options: Any) -> Result:
    """Run an article through the revision loop, as `copydesk run` does. See `check`."""
    return _once(Copydesk.run, path, policy, **options)


def queue(policy: StrPath | None = None) -> list[Result]:
    """The halted drafts that wait for a person, oldest first."""
    with Copydesk.open(policy) as desk:
        return desk.queue()


def decide(run_id: str, decision: Decision, policy: StrPath | None = None) -> Result:
    """Carry out a decision on a run, and return the result that then stands for the article."""
    who = {"by": editor_name(decision.by), "via": decision.via or "python"}
    with Copydesk.open(policy) as desk:
        return desk.decide(run_id, decision.model_copy(update=who))


def reopen(run_id: str, policy: StrPath | None = None) -> Result:
    """Take back a run's decision, and return the run, which waits for a person again."""
    with Copydesk.open(policy) as desk:
        return desk.reopen(run_id)


def _once(
    action: Callable[[Copydesk, Article | Ref], Result],
    path: StrPath | None,
    policy: StrPath | None,
    *,
    text: str | None = None,
    name: str = "draft.md",
    sources: Mapping[str, str | Path] | Sequence[StrPath] = (),
    **settings: Any,
) -> Result:
    if (path is None) == (text is None):
        raise BadInput("give either an article's path, or its text")
    if isinstance(sources, str) or (path and isinstance(sources, Mapping)):
        raise BadInput("give sources as a list of files, or beside a text, as {name: text}")
    near = None if path is None else Path(path)
    with Copydesk.open(policy, near=near, **settings) as desk:
        try:
            if near:
                return action(desk, desk.read(near, [*map(str, sources)]) if sources else near)
            if not isinstance(sources, Mapping):
                sources = {Path(file).name: Path(file) for file in sources}
            return action(desk, desk.text(text or "", name=name, sources=sources))
        except BadInput as error:
            return desk.options.failure(near or name, error)
