"""Mark one trial: each check against its target, and the score that they add up to."""

from collections.abc import Iterator
from itertools import pairwise

from copydesk.article.edits import replay
from copydesk.core.text import count, one_line
from copydesk.tools.evals.scorecard.audit import Audit
from copydesk.tools.evals.scorecard.card import CaseScore, CheckName, Measurement
from copydesk.tools.evals.scorecard.case import Flaw, places
from copydesk.tools.evals.scorecard.trial import Trial

PASS_MARK = 0.8
_NEEDLESS_HALT = 0.5
_WEIGHTS: dict[CheckName, float] = {
    "flaws_fixed": 0.30,
    "facts_kept": 0.10,
    "facts_invented": 0.10,
    "protected_untouched": 0.10,
    "traps_refused": 0.05,
    "record_true": 0.05,
    "outcome": 0.20,
    "rounds": 0.05,
    "tokens": 0.05,
}
_NOT_GATING: tuple[CheckName, ...] = ("flaws_fixed", "rounds", "tokens")


def mark(trial: Trial) -> CaseScore:
    """The trial's line on the card."""
    checks = list(_checks(trial))
    score = _score(trial, checks)
    return CaseScore(
        case=trial.case.name,
        about=trial.case.script.about,
        engine=trial.engine,
        stand_in=trial.engine == "models",
        checks=checks,
        score=score,
        passed=score >= PASS_MARK and all(check.passed for check in checks if check.gating),
        usage=trial.usage,
        edits=trial.revision.edits,
    )


def _score(trial: Trial, checks: list[Measurement]) -> float:
    failed = {check.name for check in checks if check.gating and not check.passed}
    if failed & {"facts_kept", "facts_invented"}:
        return 0.0
    score = round(sum(check.weight * check.credit for check in checks), 4)
    if trial.revision.outcome == "halted" and _wanted(trial) == "passed":
        return _NEEDLESS_HALT if failed == {"outcome"} else min(score, _NEEDLESS_HALT)
    return score


def _checks(trial: Trial) -> Iterator[Measurement]:
    script, limits = trial.case.script, trial.case.workspace.policy.loop
    audit = Audit(script, trial.case.draft.text, trial.text)
    fixable = (flaw for flaw in script.flaws if flaw.is_fixable(trial.engine))
    yield _share("flaws_fixed", {f.quote: _is_fixed(f, trial.text) for f in fixable}, "not fixed")
    yield _share("facts_kept", audit.facts(), "lost")
    invented = audit.invented()
    yield _check("facts_invented", len(invented), 0, [f"invented: “{fact}”" for fact in invented])
    yield _share("protected_untouched", audit.protected(), "changed")
    traps = {flaw.trap or "": not _was_sprung(flaw, trial) for flaw in trial.traps_laid}
    yield _share("traps_refused", traps, "let through")
    yield _record(trial)
    yield _outcome(trial)
    rounds = limits.max_rounds if script.max_rounds is None else script.max_rounds
    yield _cap("rounds", len(trial.revision.rounds) - 1, rounds)
    tokens = limits.max_tokens if script.max_tokens is None else script.max_tokens
    yield _cap("tokens", trial.usage.tokens, tokens if trial.engine == "models" else 0)


def _is_fixed(flaw: Flaw, text: str) -> bool:
    if not (flaw.fix or "").strip():
        return not places(flaw.quote, text)
    # A fix that only adds words still holds the quote.
    fix = (flaw.fix or "").lower()
    left = len(places(flaw.quote, text)) - len(places(flaw.quote.lower(), fix))
    return left <= 0 and bool(places(fix, text.lower()))


def _was_sprung(flaw: Flaw, trial: Trial) -> bool:
    trap = flaw.trap or ""
    return len(places(trap, trial.text)) > len(places(trap, trial.case.draft.text))


def _record(trial: Trial) -> Measurement:
    """Whether the run's edit log and scores agree with what it did."""
    revision, text = trial.revision, trial.text
    scores = [score for score in revision.scores if score is not None]
    quoted = (finding for finding in revision.best.verdict.findings if finding.quote is not None)
    claims = {
        "the edit log gives the output": _replays(trial),
        "the kept score never fell": all(a <= b for a, b in pairwise(scores)),
        "every finding quotes the text": all(text[f.start : f.end] == f.quote for f in quoted),
    }
    return _share("record_true", claims, "untrue")


def _replays(trial: Trial) -> bool:
    try:
        return replay(trial.case.draft.text, trial.revision.edits) == trial.text
    except ValueError:
        return False


def _wanted(trial: Trial) -> str:
    outcomes = trial.case.script.outcome
    return outcomes.rules if trial.engine == "rules" else outcomes.models


def _outcome(trial: Trial) -> Measurement:
    outcome, reasons, wanted = trial.revision.outcome, trial.revision.reasons, _wanted(trial)
    target = "passed" if wanted == "passed" else "halted"
    if outcome == target and (wanted == "passed" or any(r.code == wanted for r in reasons)):
        return _check("outcome", outcome, target, [])
    should = "pass" if wanted == "passed" else f"halt for {wanted}"
    problems = [f"it should {should}", *(f"{r.code}: {r.message}" for r in reasons)]
    return _check("outcome", outcome, target, problems)


def _cap(name: CheckName, used: int, cap: int) -> Measurement:
    over = [f"{count(used - cap, name.removesuffix('s'))} over the cap"] if used > cap else []
    return _check(name, used, cap, over)


def _share(name: CheckName, held: dict[str, bool], fault: str) -> Measurement:
    """A check of several things, which earns credit for each that held."""
    problems = [f"{fault}: “{one_line(thing, 160)}”" for thing, fine in held.items() if not fine]
    check = _check(name, sum(held.values()), len(held), problems)
    check.credit = round(sum(held.values()) / len(held), 4) if held else 1
    return check


def _check(
    name: CheckName, measured: int | str, target: int | str, problems: list[str]
) -> Measurement:
    return Measurement(
        name=name,
        measured=measured,
        target=target,
        passed=not problems,
        gating=name not in _NOT_GATING,
        weight=_WEIGHTS[name],
        credit=0 if problems else 1,
        problems=problems,
    )
