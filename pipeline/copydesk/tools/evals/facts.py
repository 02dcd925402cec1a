"""Score a verifier on labelled claims, each with the evidence that it is to be judged on."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any, get_args
from urllib.parse import unquote

from pydantic import BaseModel, ValidationError

from copydesk.article.draft import LINE_END
from copydesk.article.source import decode
from copydesk.core.errors import BadInput, CopydeskError
from copydesk.core.result import PROBABLY_WRONG, Evidence
from copydesk.core.text import count
from copydesk.evidence.documents import Document, tidy
from copydesk.gates.facts.verdict import Claim, Label
from copydesk.gates.facts.verifiers import Verifier, choose_verifier, judge_claims
from copydesk.policy.load import describe
from copydesk.providers.gateway import Gateway
from copydesk.runs.options import RunOptions
from copydesk.scoring.gate import Context
from copydesk.tools.evals import run_each, share
from copydesk.tools.printout import Printout, Section, figure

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


def evaluate_facts(options: RunOptions, file: Path) -> Printout:
    """The policy's verifier, scored on a file of claims. Rows judged before a failure count."""
    rows, policy = read_rows(file), options.workspace.policy
    models = Gateway(policy) if policy.engine == "models" else None
    verifier = choose_verifier(Context(options.workspace, models))

    def judge(number: int) -> Judged:
        if verifier.name != "rules" and number and number % _PROGRESS_EVERY == 0:
            options.progress(f"{number:,} of {count(len(rows), 'claim')}")
        return judge_row(rows[number], verifier)

    results = run_each(range(len(rows)), judge)
    judged = [result for result in results if isinstance(result, Judged)]
    errors = [result for result in results if isinstance(result, CopydeskError)]
    if not judged:
        raise errors[0]
    done = f"{len(judged):,} of {count(len(rows), 'claim')}"
    problems = [f"only {done} could be judged: {error}" for error in errors[-1:]]
    data = {"verifier": verifier.name, **score(judged), "rows": judged}
    return Printout(data | ({"usage": models.usage} if models else {}), [_section(data)], problems)


def _section(data: dict[str, Any]) -> Section:
    table = [["verdict", "labelled", "given", "precision", "recall"]] + [
        [label, row["labelled"], row["given"], figure(row["precision"]), figure(row["recall"])]
        for label, row in data["verdicts"].items()
    ]
    lines = []
    if data["score"] is not None:
        abstaining = f"always abstaining scores {data['always_abstaining']:.3f}"
        lines.append(f"Score {data['score']:.3f}; {abstaining}.")
    if data["refuted_passed"] is not None:
        lines.append(f"Refuted claims passed as supported: {figure(data['refuted_passed'])}.")
    title = f"{count(len(data['rows']), 'claim')}, judged by {data['verifier']}"
    return Section(title, table=table, lines=lines)


def read_rows(path: Path) -> list[Row]:
    """The rows of a JSON Lines file, or a `BadInput` that names the first bad line."""
    try:
        text, _ = decode(path.read_bytes(), str(path))
    except OSError as error:
        raise BadInput(f"{path}: cannot be read: {error.strerror}") from None
    rows = []
    for number, line in enumerate(LINE_END.split(text), 1):
        try:
            rows += [Row.model_validate_json(line)] if line.strip() else []
        except ValidationError as error:
            raise BadInput(f"{path}:{number}: {describe(error, Row)}") from None
    if not rows:
        raise BadInput(f"{path}: has no rows")
    return rows


def judge_row(row: Row, verifier: Verifier) -> Judged:
    """The row's verdict, reached as the gate would reach it. The verifier never sees a label."""
    documents = [Document(p.url or "evidence", tidy(p.text), _title(p)) for p in row.evidence]
    (verdict,) = judge_claims([Claim.standing_alone(row.claim)], documents, verifier)
    # Without a model, a verifier seldom says more than "probably wrong".
    is_against = verdict.doubt >= PROBABLY_WRONG and not verdict.cause
    given = "refuted" if verdict.label == "unsupported" and is_against else verdict.label
    return Judged(id=row.id, verdict=given, label=row.label, evidence=verdict.evidence)


def score(rows: Sequence[Judged]) -> dict[str, Any]:
    """A verifier's figures, each None if there is nothing to divide by.

    A right answer earns 1, abstaining on an answerable claim 0.5, and a wrong answer 0.
    """
    pairs = Counter((row.label, row.verdict) for row in rows if row.label)
    labelled = Counter(row.label for row in rows if row.label)
    given = Counter(row.verdict for row in rows if row.label)
    right, total = {label: pairs[label, label] for label in get_args(Label)}, pairs.total()
    # Abstaining on an answerable claim is a miss for its label, and no false `unsupported`.
    abstained = given["unsupported"] - right["unsupported"]
    verdicts = {
        label: {
            "labelled": labelled[label],
            "given": given[label],
            "precision": share(hits, hits if label == "unsupported" else given[label]),
            "recall": share(hits, labelled[label]),
        }
        for label, hits in right.items()
    }
    return {
        "score": share(sum(right.values()) + abstained / 2, total),
        "always_abstaining": share((total + labelled["unsupported"]) / 2, total),
        "refuted_passed": share(pairs["refuted", "supported"], labelled["refuted"]),
        "verdicts": verdicts,
    }


def _title(page: GivenEvidence) -> str:
    """The title in a wiki page's address, since a fetched page would have come with its title."""
    match = re.search(r"/wiki/([^#?]+)", page.url or "")
    return unquote(match[1]).replace("_", " ") if match else ""
