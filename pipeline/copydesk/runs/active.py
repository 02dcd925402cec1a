"""A run from its start to its finish: the loop's steps, wired to the store and the models."""

from collections.abc import Callable
from dataclasses import replace

from copydesk.article import Draft
from copydesk.core.result import Decision, Result, Round, Usage, give_ids
from copydesk.core.text import count
from copydesk.engine import loop
from copydesk.files.delivery import TO_REVISED, Destination
from copydesk.providers.budget import AllowanceSpent
from copydesk.runs.fingerprint import fingerprint, source_hash
from copydesk.runs.job import Job
from copydesk.runs.run_files import refresh_earlier_report, refresh_report, write_files
from copydesk.runs.submission import Submission
from copydesk.scoring.gate import Context
from copydesk.scoring.verdict import Version
from copydesk.scoring.waivers import Waivers
from copydesk.store.cache import StoredCache
from copydesk.store.decisions import waivers_of
from copydesk.store.leases import Lease
from copydesk.store.run_log import open_run


class ActiveRun:
    """A run that is open in the store. Its draft is the submission's, or else the source."""

    def __init__(
        self,
        job: Job,
        lease: Lease,
        source: Draft,
        submission: Submission | None = None,
        destination: Destination = TO_REVISED,
        replay_parents: bool = False,
    ) -> None:
        job = job.for_article(source.path)
        destination.refuse_overwriting(job.workspace, [source.path])
        job.models(fixing=True)  # with a key missing, no run is begun
        self._job, self._submission, self._destination = job, submission, destination
        self.draft = submission.draft if submission else source
        article = job.workspace.name_of(source.path)
        parent = submission.parent.id if submission else None
        self._log = open_run(
            lease,
            self.draft,
            replay_parents=replay_parents,
            article=article,
            fingerprint=fingerprint(source, job.workspace, job.gates),
            source_hash=source_hash(source.original),
            parent=parent,
            gates=",".join(job.gates),
        )
        self._newly_waived = submission.waivers if submission else ()
        self._waivers = Waivers([*waivers_of(lease.store, article, parent), *self._newly_waived])
        self._models, cache = job.models(self._log, fixing=True), StoredCache(lease.store)
        context = Context(job.workspace, self._models, cache=cache, waived=self._waivers.cover)
        self._at_the_end: list[Callable[[], None]] = []
        if job.outbox:
            job.outbox.run_id = self._log.run_id
            context = replace(context, after_replays=self._at_the_end.append)
        self.steps = job.steps(context, self._record)

    def _record(self, round: Round, version: Version | None) -> None:
        give_ids(
            round.edits + round.refused, self._submission.parent.id if self._submission else ""
        )
        self._log.record_round(round, version)

    def revise(self) -> loop.Revision:
        """Take the draft through the loop."""
        return loop.revise(self.draft, self.steps, self._job.workspace.policy.loop)

    def finish(self, revision: loop.Revision, answering: Decision | None = None) -> Result:
        """Write the files and save the result. `answering` is the decision that began it."""
        log, result, decision = self._log, self._result(revision), None
        for action in self._at_the_end:
            action()
        self._waivers.disclose(result, revision.best.draft)
        write_files(log, result, self.draft, revision.best.draft, self._destination)
        if answering:
            decision = answering.model_copy(update={"next_run": log.run_id})
        closed = log.finish(result, decision, self._newly_waived)
        for run_id in closed:
            refresh_report(log.store, run_id)
        if not closed:
            refresh_earlier_report(log.store, log.lease.name, log.run_id)
        return result

    def _result(self, revision: loop.Revision) -> Result:
        outcome = revision.outcome
        if outcome == "halted" and any(isinstance(e, AllowanceSpent) for e in revision.errors):
            outcome = "error"  # it needs another night, not a person
        own = {"notes": revision.notes, "findings": revision.findings}
        usage = self._models.usage if self._models else Usage()
        if (overtaken := self._log.overtaken()).calls:
            usage += overtaken
            revision.notes.append(
                "The article or its policy changed while a message batch was out, so"
                f" {count(overtaken.calls, 'paid call')} went unused."
            )
        return self._job.result(
            revision.best,
            outcome,
            usage,
            run_id=self._log.run_id,
            reasons=revision.reasons,
            scores=revision.scores,
            edits=revision.edits,
            rounds=revision.rounds,
            **(self._submission.link(revision) if self._submission else own),
        )
