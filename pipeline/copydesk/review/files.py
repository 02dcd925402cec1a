"""The files that can be made from a finished run: versions, downloads and pages."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from copydesk.article import Draft
from copydesk.article.source import read_bytes
from copydesk.core.errors import BadInput
from copydesk.core.files import write_atomically
from copydesk.core.records import Run, new_id
from copydesk.core.result import Finding
from copydesk.files.origins import PIPED, UPLOADS, Uploads, origin_for
from copydesk.files.uploads import File, save_files
from copydesk.reports.html.report import letter, report_page
from copydesk.review.decide import check_open
from copydesk.review.opening import open_review
from copydesk.runs import outputs
from copydesk.store import Store
from copydesk.store.decisions import tidying
from copydesk.store.runs import find_run, kept_version, load_version


@dataclass(frozen=True)
class RunFiles:
    """One run's files. Reach it as `Copydesk.files(run_id)`."""

    store: Store
    run: Run

    def version(self, round: int | None = None) -> Draft:
        """The version that a round produced: 0 is the draft as it came, and None the kept one."""
        if round is None:
            return kept_version(self.store, self.run)
        return load_version(self.store, self.run, round)

    def version_file(self, round: int | None = None) -> bytes:
        """A `version` as a file, in the article's own format and encoding."""
        return self.version(round).to_bytes(self.run.result.findings if round is None else None)

    def restore(self, round: int | None = None, *, out: Path | None = None) -> Path | None:
        """Write a version to a new file, or else over its source, whose saved copy is returned."""
        run, workspace, data = self.run, self.store.workspace, self.version_file(round)
        if out is None:
            if run.article == PIPED:
                raise BadInput(f"run {run.id} read standard input, so it has no source to replace")
            folder = workspace.run_folder(run.id)
            return origin_for(workspace, run.article).overwrite(run.article, data, folder)
        if out.resolve() == run.source.resolve():
            raise BadInput(f"{out}: is the source; --write replaces that")
        if out.exists() and read_bytes(out) != data:
            raise BadInput(f"{out}: already exists; choose another name")
        write_atomically(out, data, as_private_as=run.source)
        return None

    def download(self) -> File:
        """The text that the run's review shows, in the article's own format.

        In Word, the open findings and a note to the writer are comments.
        """
        result, decision = self.run.result, self.run.result.decision
        if decision and decision.next_run and decision.verb != "resubmit":
            graded = find_run(self.store, decision.next_run)
            kept, findings = kept_version(self.store, graded), graded.result.findings
            return self._name, outputs.as_delivered(self.store.workspace, kept, findings)
        preview = open_review(self.store, self.run).preview
        findings = [preview.findings[f.id] for f in result.findings if f.id in preview.findings]
        if decision and decision.sent_back:
            why = f"{decision.by} writes: {decision.note}"
            note = Finding(gate="judge", rule="editors-note", category="note", why=why, fix="")
            findings.insert(0, note)
        if result.outcome in outputs.CLEARED:
            return self._name, outputs.as_delivered(self.store.workspace, preview.draft, findings)
        return self._name, preview.draft.to_bytes(findings)

    def writers_page(self) -> File:
        """The page for the writer of a draft that was sent back."""
        result = self.run.result
        if not (decision := result.decision) or not decision.sent_back:
            raise BadInput(f"run {self.run.id} was not sent back to its writer")
        preview = open_review(self.store, self.run).preview
        page = letter(result, decision, preview.draft, preview.pieces, [*preview.findings.values()])
        return f"{Path(self._name).stem}-notes.html", page.encode()

    def report(self) -> str:
        """The run's full report as HTML, with links that work at the desk."""
        store, run, original = self.store, self.run, self.version(0)
        outputs.restore_files(store, run)  # the page names the kept file
        links = outputs.report_links(store, run.article, run.result, original)
        return report_page(run.result, original, store.workspace, links._replace(page="report"))

    def add_sources(self, files: Sequence[File]) -> None:
        """Keep these files as sources of the run's article, from its next grading on."""
        store, run = self.store, self.run
        check_open(store, run)
        if isinstance(origin := origin_for(store.workspace, run.article), Uploads):
            save_files(run.source.parent, files)
            return
        saved = save_files(store.workspace.root / UPLOADS / new_id(), files)
        added = [origin.cite(run.source, file) for file in saved]
        with tidying(store) as change:
            change.amend(run, extra_sources=[*run.result.extra_sources, *added])

    @property
    def _name(self) -> str:
        return self.store.workspace.kept_file(self.run.id, self.run.source).name
