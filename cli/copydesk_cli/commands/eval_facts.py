"""`copydesk eval facts`: score the configured verifier on labelled claims."""

from pathlib import Path

from copydesk.core.errors import LimitReached, ProviderError
from copydesk.core.text import count
from copydesk.gates.facts.verifiers import choose_verifier
from copydesk.providers.gateway import Gateway
from copydesk.scoring.gate import Context
from copydesk.tools.evals.facts import FactsScore, judge_rows, read_rows, score
from copydesk.tools.evals.table import figure
from copydesk_cli.console import complain, say, say_json, tell
from copydesk_cli.options import DEFAULTS, Format, Shared

_PROGRESS_EVERY = 100


def command(file: Path, /, *, shared: Shared = DEFAULTS, format: Format = "text") -> int:
    """Score the policy's verifier on labelled claims. Nothing is searched for or fetched.

    Args:
        file: JSON Lines, each with id, claim, evidence (a list of url and text) and label.
    """
    workspace, rows = shared.workspace(), read_rows(file)
    models = Gateway(workspace.policy) if workspace.policy.engine == "models" else None
    verifier = choose_verifier(Context(workspace, models))
    judged = []
    try:
        for row in judge_rows(rows, verifier):
            judged.append(row)
            if verifier.name != "rules" and len(judged) % _PROGRESS_EVERY == 0:
                tell(f"{len(judged):,} of {count(len(rows), 'claim')}")
    except (LimitReached, ProviderError) as error:
        if not judged:
            raise
        complain(f"stopped after {len(judged):,} of {count(len(rows), 'claim')}: {error}")
    result = score(judged, verifier.name)
    if format == "json":
        usage = {"usage": models.usage.model_dump()} if models else {}
        say_json({"schema": 1, **result.model_dump(), **usage})
    else:
        _print(result)
    return 0 if len(judged) == len(rows) else 2


def _print(result: FactsScore) -> None:
    say(f"{count(len(result.rows), 'claim')}, judged by {result.verifier}\n")
    say(f"{'verdict':<12}{'labelled':>9}{'given':>7}{'precision':>11}{'recall':>8}")
    for label, row in result.verdicts.items():
        shares = f"{figure(row.precision):>11}{figure(row.recall):>8}"
        say(f"{label:<12}{row.labelled:>9,}{row.given:>7,}{shares}")
    if result.score is not None:
        say(f"\nScore {result.score:.3f}; always abstaining scores {result.always_abstaining:.3f}.")
    if result.refuted_passed is not None:
        say(f"Refuted claims passed as supported: {figure(result.refuted_passed)}.")
