"""Whether a night must run an article again, from which text, and what stands for it if not.

An undecided article is due when anything that its result depends on has changed. A person's
decision outlasts a change of policy or release: a rejection stands until the text changes, and an
approval until the text or its sources do.
"""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from copydesk.article import Draft
from copydesk.article.formats.front_matter import sidecar_of
from copydesk.core.clock import now
from copydesk.core.errors import BadInput, CopydeskError
from copydesk.core.files import has_bytes
from copydesk.core.records import Run, Stalled
from copydesk.core.result import Result, Usage
from copydesk.core.text import printable
from copydesk.core.version import __version__
from copydesk.evidence.sources import is_url, path_of, usable_files
from copydesk.files.origins import (
    PIPED,
    Article,
    Destination,
    Ref,
    article_name,
    origin_for,
    refuse_overwriting,
)
from copydesk.gates import load_gate
from copydesk.policy.workspace import Workspace
from copydesk.runs.options import RunOptions
from copydesk.runs.outputs import CLEARED, deliver, deliver_elsewhere, restore_files, would_displace
from copydesk.runs.resubmission import Resubmission, moved_findings
from copydesk.store import Store
from copydesk.store.decisions import tidying
from copydesk.store.runs import (
    ancestry,
    find_run,
    kept_version,
    last_verdict,
    last_verdicts,
    load_version,
)

_COPYING_SECONDS = 60


def read_article(store: Store, given: Article | Ref) -> tuple[Article, Run | None]:
    """The article and its last verdict. Given no sources, it has those that it was last run with.

    Raises `BadInput` if it cannot be read, after listing it as stalled.
    """
    if isinstance(given, Article):
        return _with_last_run(store, given)
    try:
        return _with_last_run(store, origin_for(store.workspace, given).read(given))
    except BadInput as error:
        note_unreadable(store, article_name(store.workspace, given), str(error))
        raise


def note_unreadable(store: Store, article: str, why: str, run_id: str | None = None) -> None:
    """List an article in the queue as one that could not be read."""
    if article != PIPED:
        with tidying(store) as change:
            change.stall(Stalled(printable(article), "unreadable", printable(why), run_id, now()))


def is_due(options: RunOptions, store: Store, ref: Ref) -> bool:
    """Whether the next night would run the article, or try to. Nothing is written."""
    try:
        article, run = _with_last_run(store, origin_for(store.workspace, ref).read(ref))
    except BadInput:
        return True
    return not (run and _stands(options, store, run, article))


def standing_result(options: RunOptions, store: Store, run: Run, article: Article) -> Result | None:
    """Return the last run's result if it is still valid, or None if the article must run again.

    Any of the run's files that were deleted are written again.
    """
    if not _stands(options, store, run, article):
        return None
    unchanged = {"path": str(article.draft.path), "usage": Usage()}
    result = restore_files(store, run).model_copy(update=unchanged)
    if result.outcome in CLEARED and (output := _deliver_again(store, run)):
        with tidying(store) as change:
            change.amend(run, output=str(output))
        result.output = str(output)
    return result


def standing_decision(options: RunOptions, store: Store, article: Article) -> Result | None:
    """The article's last result, if a person decided it and that still holds.

    An approved text is delivered to the options' destination.
    """
    article, run = _with_last_run(store, article)
    if not (run and _is_decided(run)):
        return None
    result = standing_result(options, store, run, article)
    if not result or result.outcome not in CLEARED or options.destination == Destination():
        return result
    try:
        return deliver_elsewhere(store, replace(run, result=result), article, options.destination)
    except CopydeskError as error:
        return options.failure(article.draft.path, error)


def unchanged_results(
    options: RunOptions, store: Store, refs: Mapping[str, Ref], before: datetime
) -> Iterator[tuple[str, Result]]:
    """Yield (name, result) for each article whose last result is valid and has all its files.

    Runs that started at or after `before` are left out. It only reads, so it needs no lease. `refs`
    gives the articles by name.
    """
    for run in last_verdicts(store, list(refs)):
        ref, result = refs[run.article], run.result
        files = result.report, store.workspace.kept_file(run.id, run.source)
        with suppress(Exception):  # whatever it is, the article meets it again in its turn
            if run.started_at >= before or not all(map(has_bytes, files)):
                continue
            if result.outcome in CLEARED and _lost_delivery(store, run):
                continue
            article = _with_sources_from(run, origin_for(store.workspace, run.article).read(ref))
            if _stands(options, store, run, article):
                yield run.article, result.model_copy(update={"path": str(ref), "usage": Usage()})


def carried_over(store: Store, run: Run, article: Article) -> Resubmission | None:
    """Return the person's text from the last run, to run again in place of the source.

    Returns None if there was no such text, it was rejected, or the source has since changed.
    """
    source = article.draft
    if run.parent is None or run.result.outcome == "rejected":
        return None
    if run.source_hash != article.version:
        return None
    *_, first = ancestry(store, run.id)
    offered = {(e.before, e.after) for e in find_run(store, first).result.edits}
    chosen = [edit for edit in run.result.edits if edit.round == 0]
    given = load_version(store, run)
    is_source = given.text == source.text and given.original == source.original
    if is_source and all((edit.before, edit.after) in offered for edit in chosen):
        return None  # they only undid and waived, which is remembered anyway
    remark = f"This began with a person's text from run {run.id}, as the source has not changed."
    edited = source.with_file(given.original).with_text(given.text).with_edits(chosen)
    draft = edited.with_text(edited.text)  # a run begins with no edits
    findings = moved_findings(run.result.findings, kept_version(store, run).text, draft.text)
    return Resubmission(run, draft, findings, remarks=[remark])


def fingerprint(options: RunOptions, article: Article) -> str:
    """Changes with the text, its settings, sources and images, the policy, gates or release."""
    draft = article.draft
    workspace = options.workspace.for_article(draft.path)
    # Moving the schedule or the night's budget changes no result, so it must not bill anew.
    unused = {"articles", "nightly", "wordpress"}
    policy = workspace.policy.bearing_on(draft.text).model_dump_json(exclude=unused)
    files = [*filter(None, [sidecar_of(draft.path)])]
    if not draft.format.may_name_files(draft.text[(body := draft.front_matter.end) :]):
        draft = draft.with_text(draft.text[:body])  # parsing is most of what an idle night costs
    for gate in options.gates:
        with suppress(CopydeskError):  # the gate itself will report it
            files += load_gate(gate).inputs(draft, workspace)
    return _hash("\0".join([__version__, policy, *options.gates, article.version]), files)


def evidence_hash(workspace: Workspace, draft: Draft) -> str:
    """Changes with the article's sources and its settings file, and with nothing in the policy."""
    return _hash("", _evidence_files(workspace, draft))


def _stands(options: RunOptions, store: Store, run: Run, article: Article) -> bool:
    result = run.result
    if result.outcome == "superseded" or not run.fingerprint:
        return False
    if not _is_decided(run):
        if article.version == run.delivered_version:  # the run's own write is no change
            article = replace(article, version=run.source_hash)
        return run.fingerprint == fingerprint(options, article)
    if article.version not in (run.source_hash, run.delivered_version):
        return False
    return result.outcome == "rejected" or _has_same_evidence(store, run, article)


def _is_decided(run: Run) -> bool:
    return bool(run.result.decision or (run.parent and run.result.outcome in CLEARED))


def _has_same_evidence(store: Store, run: Run, article: Article) -> bool:
    if run.evidence_hash is not None:
        return run.evidence_hash == evidence_hash(store.workspace, article.draft)
    # An earlier release stored the run, and kept no hash of the sources alone.
    files = [file for file in _evidence_files(store.workspace, article.draft) if file.is_file()]
    newest, ran = max((f.stat().st_mtime for f in files), default=0), run.started_at.timestamp()
    if newest <= ran:
        return True
    # Copying a workspace renews every date at once, the unchanged article's included.
    copied = run.source.stat().st_mtime if run.source.is_file() else 0
    if copied <= ran or newest > copied + _COPYING_SECONDS:
        return False
    text = " ".join(" ".join(file.read_text("utf-8", "replace") for file in files).split())
    reviewed = (find_run(store, id).result for id in ancestry(store, run.id))
    shown = (e.quote for result in reviewed for f in result.findings for e in f.evidence if e.own)
    return all(" ".join(quote.split()) in text for quote in shown)


def _evidence_files(workspace: Workspace, draft: Draft) -> list[Path]:
    return [*filter(None, [sidecar_of(draft.path)]), *usable_files(draft, workspace)]


def _hash(text: str, files: Iterable[Path]) -> str:
    digest = hashlib.sha256(text.encode())
    for path in files:
        content = b"absent"
        with suppress(OSError, ValueError):
            if path.is_file():
                with path.open("rb") as file:
                    content = hashlib.file_digest(file, "sha256").digest()
        digest.update(content)
    return digest.hexdigest()


def _with_last_run(store: Store, article: Article) -> tuple[Article, Run | None]:
    run = None if article.name == PIPED else last_verdict(store, article.name)
    return (_with_sources_from(run, article) if run else article), run


def _with_sources_from(run: Run, article: Article) -> Article:
    draft = article.draft
    earlier = [] if draft.extra_sources else run.result.extra_sources
    if kept := [entry for entry in earlier if is_url(entry) or path_of(entry, draft).is_file()]:
        return replace(article, draft=draft.with_sources(kept))
    return article


def _lost_delivery(store: Store, run: Run) -> Path | None:
    """Return the path to deliver a run's text to again, if it was deleted or sent elsewhere."""
    target = origin_for(store.workspace, run.article).target(run.article, run.id, Destination())
    is_in_the_source = run.delivered_version and (run.result.decision or run.result.approval)
    if target is None or is_in_the_source:
        return None
    return None if target.exists() and Path(run.result.output or "") == target else target


def _deliver_again(store: Store, run: Run) -> Path | None:
    """Write a lost output again. One that was edited is left alone."""
    to = Destination()
    if (target := _lost_delivery(store, run)) is None:
        return None
    refuse_overwriting(store.workspace, [run.source], to)
    kept = Article(run.article, kept_version(store, run), run.source_hash)
    if would_displace(store, target, kept, run.result):
        return None
    return deliver(store, kept, run.result, to)[0].file
