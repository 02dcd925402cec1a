"""Mark one trial: each check against its target, and the score that they add up to.

The checks share no code with the fixer's guards or the Markdown parser, so that a fault in those
cannot blind the check that is there to find it.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from copydesk.article.edits import replay
from copydesk.core.text import count, one_line
from copydesk.tools.evals.card import CaseScore, CheckName, Measurement
from copydesk.tools.evals.cases import Flaw, Script, places
from copydesk.tools.evals.trial import Trial

_FIGURE = re.compile(
    r"[$£€]?\d+(?:[.,]\d+)*%?|\b(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
    r"|\w{3,5}teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|[mb]illion)\b",
    re.IGNORECASE,
)
_NAME = re.compile(r"(?<=[a-z,;] )[A-Z][a-z]+")
_HEADING = re.compile(r"^#.*", re.MULTILINE)
_NEVER_EDITED = re.compile(
    r"\A(---|\+\+\+)\r?\n.*?^\1|^(```|~~~).*?^\2|`[^`\n]+`|(?<=\]\()[^()\s]+|https?://[^\s<>()]+",
    re.DOTALL | re.MULTILINE,
)


class Audit:
    """What a revision lost, invented or disturbed."""

    def __init__(self, script: Script, before: str, after: str) -> None:
        self._script, self._before, self._after = script, before, after
        self._mended = before
        """The text with its flaws mended as scripted, which may correct a figure."""
        for flaw in script.flaws:
            for place in places(flaw.quote, self._mended)[:1] if flaw.fixed_by != "person" else ():
                self._mended = self._mended.replace(place[0], flaw.fix or "", 1)

    def facts(self) -> dict[str, bool]:
        """Each listed fact, figure and name, and whether it is still there."""
        figures, now = _figures(self._before) & _figures(self._mended), _figures(self._after)
        names = _names(self._before) & _names(self._mended)
        return {
            **{name: _says(self._after, name) for name in sorted(names)},
            **{figure: now[figure] >= times for figure, times in figures.items()},
            **{
                fact: len(places(fact.lower(), self._after.lower()))
                >= max(1, len(places(fact.lower(), self._mended.lower())))
                for fact in self._script.facts
            },
        }

    def invented(self) -> list[str]:
        """The figures and names that neither the article nor a scripted fix had."""
        figures = _figures(self._after) - (_figures(self._before) | _figures(self._mended))
        known = f"{self._before}\n{self._mended}"
        return [*figures, *sorted(name for name in _names(self._after) if not _says(known, name))]

    def protected(self) -> dict[str, bool]:
        """Each protected passage, and whether it stands character for character."""
        listed = (*self._script.protected, *self._script.nitpicks)
        passages = [place[0] for words in listed for place in places(words, self._before)]
        passages += [match[0] for match in _NEVER_EDITED.finditer(self._before)]
        return {text: self._after.count(text) >= self._before.count(text) for text in passages}


def _figures(text: str) -> Counter[str]:
    return Counter(figure.lower() for figure in _FIGURE.findall(text))


def _names(text: str) -> set[str]:
    """Words with a capital in mid-sentence. Headings are left out."""
    return set(_NAME.findall(" ".join(_HEADING.sub(".", text).split())))


def _says(text: str, word: str) -> bool:
    return bool(places(word.lower(), text.lower()))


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
    """Every check of the trial, its score out of 1, and whether it passes."""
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
    """A check of several items, with partial credit for each item that is true in `held`."""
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
