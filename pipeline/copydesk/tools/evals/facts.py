"""Score a verifier on labelled claims, each with the evidence that it is to be judged on."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import get_args
from urllib.parse import unquote

from pydantic import BaseModel, ValidationError

from copydesk.article.source import decode
from copydesk.core.errors import BadInput, CopydeskError
from copydesk.core.result import PROBABLY_WRONG, Evidence
from copydesk.core.text import count
from copydesk.evidence.documents import Document, tidy
from copydesk.gates.facts.verdict import Claim, Label, Verifier
from copydesk.gates.facts.verifiers import choose_verifier, judge_claim
from copydesk.policy.load import describe
from copydesk.policy.workspace import Workspace
from copydesk.providers.gateway import Gateway
from copydesk.scoring.gate import Context
from copydesk.tools.evals import average, run_each
from copydesk.tools.printout import Printout, Section, figure

LABELS: tuple[Label, ...] = get_args(Label)
_PROGRESS_EVERY = 100


class GivenEvidence(BaseModel):
    """A row's evidence."""

    url: str | None = None
    text: str


class Row(BaseModel):
    """One line of the file."""

    id: str | int
    claim: str
    evidence: list[GivenEvidence]
    label: Label | None = None
    """A row without one gets a verdict, but no part in the figures."""


class Judged(BaseModel):
    """A row's verdict, beside its label."""

    id: str | int
    verdict: Label
    label: Label | None
    evidence: list[Evidence] = []


class VerdictScore(BaseModel):
    """Precision and recall for one verdict. Either is None if there is nothing to divide by."""

    labelled: int
    given: int
    precision: float | None
    recall: float | None


class FactsScore(BaseModel):
    """A verifier's figures on one file."""

    verifier: str
    score: float | None
    always_abstaining: float | None
    refuted_passed: float | None
    """The share of refuted claims that were called supported: the worst mistake."""
    verdicts: dict[Label, VerdictScore]
    rows: list[Judged]


def evaluate_facts(file: Path, workspace: Workspace, progress: Callable[[str], None]) -> Printout:
    """The policy's verifier, scored on a file of claims. Rows judged before a failure count."""
    rows = read_rows(file)
    models = Gateway(workspace.policy) if workspace.policy.engine == "models" else None
    verifier = choose_verifier(Context(workspace, models))

    def judge(number: int) -> Judged:
        if verifier.name != "rules" and number and number % _PROGRESS_EVERY == 0:
            progress(f"{number:,} of {count(len(rows), 'claim')}")
        return next(judge_rows([rows[number]], verifier))

    results = run_each(range(len(rows)), judge)
    judged = [result for result in results if isinstance(result, Judged)]
    errors = [result for result in results if isinstance(result, CopydeskError)]
    if not judged:
        raise errors[0]
    done = f"{len(judged):,} of {count(len(rows), 'claim')}"
    problems = [f"only {done} could be judged: {error}" for error in errors[-1:]]
    result = score(judged, verifier.name)
    usage = {"usage": models.usage.model_dump()} if models else {}
    return Printout(result.model_dump() | usage, [_section(result)], problems)


def _section(result: FactsScore) -> Section:
    table = [["verdict", "labelled", "given", "precision", "recall"]] + [
        [label, f"{row.labelled:,}", f"{row.given:,}", figure(row.precision), figure(row.recall)]
        for label, row in result.verdicts.items()
    ]
    lines = []
    if result.score is not None:
        abstaining = f"always abstaining scores {result.always_abstaining:.3f}"
        lines.append(f"Score {result.score:.3f}; {abstaining}.")
    if result.refuted_passed is not None:
        lines.append(f"Refuted claims passed as supported: {figure(result.refuted_passed)}.")
    title = f"{count(len(result.rows), 'claim')}, judged by {result.verifier}"
    return Section(title, table=table, lines=lines)


def read_rows(path: Path) -> list[Row]:
    """The rows of a JSON Lines file, or a `BadInput` that names the first bad line."""
    try:
        text, _ = decode(path.read_bytes(), str(path))
    except OSError as error:
        raise BadInput(f"{path}: cannot be read: {error.strerror}") from None
    rows = []
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        try:
            rows += [Row.model_validate_json(line)] if line.strip() else []
        except ValidationError as error:
            raise BadInput(f"{path}:{number}: {describe(error, Row)}") from None
    if not rows:
        raise BadInput(f"{path}: has no rows")
    return rows


def judge_rows(rows: Iterable[Row], verifier: Verifier) -> Iterator[Judged]:
    """Each row's verdict, reached as the gate would reach it. The verifier never sees a label."""
    for row in rows:
        documents = [Document(p.url or "evidence", tidy(p.text), _title(p)) for p in row.evidence]
        verdict = judge_claim(Claim.standing_alone(row.claim), documents, verifier)
        # Without a model, a verifier seldom says more than "probably wrong".
        is_against = verdict.doubt >= PROBABLY_WRONG and not verdict.cause
        given = "refuted" if verdict.label == "unsupported" and is_against else verdict.label
        yield Judged(id=row.id, verdict=given, label=row.label, evidence=verdict.evidence)


def score(rows: Sequence[Judged], verifier: str) -> FactsScore:
    """A right answer earns 1, abstaining on an answerable claim 0.5, and a wrong answer 0."""
    pairs = [(row.label, row.verdict) for row in rows if row.label]
    return FactsScore(
        verifier=verifier,
        score=average([_credit(label, verdict) for label, verdict in pairs]),
        always_abstaining=average([_credit(label, "unsupported") for label, _ in pairs]),
        refuted_passed=average([v == "supported" for label, v in pairs if label == "refuted"]),
        verdicts={label: _verdict_score(label, pairs) for label in LABELS},
        rows=list(rows),
    )


def _credit(label: Label, verdict: Label) -> float:
    return 1 if verdict == label else 0.5 if verdict == "unsupported" else 0


def _verdict_score(wanted: Label, pairs: list[tuple[Label, Label]]) -> VerdictScore:
    # Abstaining on an answerable claim is a miss for its label, and no false `unsupported`.
    given = [label == wanted for label, verdict in pairs if verdict == wanted]
    asserted = [right for right in given if right or wanted != "unsupported"]
    labelled = [verdict == wanted for label, verdict in pairs if label == wanted]
    return VerdictScore(
        labelled=len(labelled),
        given=len(given),
        precision=average(asserted),
        recall=average(labelled),
    )


def _title(page: GivenEvidence) -> str:
    """The title in a wiki page's address, since a fetched page would have come with its title."""
    match = re.search(r"/wiki/([^#?]+)", page.url or "")
    return unquote(match[1]).replace("_", " ") if match else ""
