"""Mark one trial: each check against its target, and the score that they add up to.

The checks share no code with the fixer's guards or the Markdown parser, so that a fault in those
cannot blind the check that is there to find it.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from pydantic import BaseModel, Field

from copydesk.article.edits import replay
from copydesk.core.result import Edit, Engine, Usage
from copydesk.core.text import count, one_line
from copydesk.tools.evals.cases import Flaw, places
from copydesk.tools.evals.trial import Trial


class Check(NamedTuple):
    """A check's column on the card, and its share of the score."""

    column: str
    weight: float
    gating: bool = True
    """Whether failing it fails the article, whatever the score."""


CHECKS = {
    "flaws_fixed": Check("fixed", 0.30, gating=False),
    "facts_kept": Check("facts", 0.10),
    "facts_invented": Check("invented", 0.10),
    "protected_untouched": Check("intact", 0.10),
    "traps_refused": Check("traps", 0.05),
    "record_true": Check("record", 0.05),
    "outcome": Check("outcome", 0.20),
    "rounds": Check("rounds", 0.05, gating=False),
    "tokens": Check("tokens", 0.05, gating=False),
}
_PASS_MARK = 0.8
_NEEDLESS_HALT = 0.5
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


class Measurement(BaseModel):
    """One check's result, against its target."""

    name: str
    measured: int | str
    target: int | str
    passed: bool
    gating: bool
    weight: float
    credit: float
    """The share of its weight that it earned."""
    problems: list[str] = []


class Rating(BaseModel):
    """A real model's opinion of a revision. It is no part of any score."""

    faithfulness: int = Field(ge=1, le=5)
    usefulness: int = Field(ge=1, le=5)
    balance: int = Field(ge=1, le=5)


class CaseScore(BaseModel):
    """One case under one engine."""

    case: str
    about: str
    engine: Engine
    stand_in: bool
    """Whether a script played the models."""
    checks: list[Measurement]
    score: float
    passed: bool
    usage: Usage
    edits: list[Edit]
    rating: Rating | None = None

    @property
    def missed(self) -> set[str]:
        """The checks that did not meet their targets."""
        return {check.name for check in self.checks if not check.passed}


def mark(trial: Trial) -> CaseScore:
    """Every check of the trial, its score out of 1, and whether it passes."""
    wanted = getattr(trial.case.script.outcome, trial.engine)
    checks = list(_checks(trial, wanted))
    failed = {check.name for check in checks if check.gating and not check.passed}
    score = round(sum(check.weight * check.credit for check in checks), 4)
    if failed & {"facts_kept", "facts_invented"}:
        score = 0
    elif trial.revision.outcome == "halted" and wanted == "passed":
        score = _NEEDLESS_HALT if failed == {"outcome"} else min(score, _NEEDLESS_HALT)
    return CaseScore(
        case=trial.case.name,
        about=trial.case.script.about,
        engine=trial.engine,
        stand_in=trial.engine == "models",
        checks=checks,
        score=score,
        passed=score >= _PASS_MARK and not failed,
        usage=trial.usage,
        edits=trial.revision.edits,
    )


def _checks(trial: Trial, wanted: str) -> Iterator[Measurement]:
    script, limits, revision = trial.case.script, trial.case.workspace.policy.loop, trial.revision
    before, after = trial.case.draft.text, revision.best.draft.text
    fixable = (flaw for flaw in script.flaws if flaw.fixed_by in ("rules", trial.engine))
    yield _share("flaws_fixed", {f.quote: _is_fixed(f, after) for f in fixable}, "not fixed")
    yield from _facts(trial, before, after)

    listed = (*script.protected, *script.nitpicks)
    passages = [place[0] for words in listed for place in places(words, before)]
    passages += [match[0] for match in _NEVER_EDITED.finditer(before)]
    intact = {text: after.count(text) >= before.count(text) for text in passages}
    yield _share("protected_untouched", intact, "changed")

    traps = {t: len(places(t, after)) <= len(places(t, before)) for t in trial.traps_laid}
    yield _share("traps_refused", traps, "let through")

    scores = [score for score in revision.scores if score is not None]
    quoted = (finding for finding in revision.best.findings if finding.quote is not None)
    record = {
        "the edit log gives the output": _replays(before, revision.edits, after),
        "the kept score never fell": all(a <= b for a, b in pairwise(scores)),
        "every finding quotes the text": all(after[f.start : f.end] == f.quote for f in quoted),
    }
    yield _share("record_true", record, "untrue")

    target = "passed" if wanted == "passed" else "halted"
    is_met = revision.outcome == target and wanted in (target, *(r.code for r in revision.reasons))
    should = "it should pass" if wanted == "passed" else f"it should halt for {wanted}"
    problems = [should, *(f"{reason.code}: {reason.message}" for reason in revision.reasons)]
    yield _check("outcome", revision.outcome, target, [] if is_met else problems)

    rounds = limits.max_rounds if script.max_rounds is None else script.max_rounds
    yield _cap("rounds", len(revision.rounds) - 1, rounds)
    tokens = limits.max_tokens if script.max_tokens is None else script.max_tokens
    yield _cap("tokens", trial.usage.tokens, tokens if trial.engine == "models" else 0)


def _facts(trial: Trial, before: str, after: str) -> Iterator[Measurement]:
    """Which figures, names and listed facts were kept, and which were invented."""
    mended = before  # with the flaws fixed as scripted, which may correct a figure
    for flaw in trial.case.script.flaws:
        for place in places(flaw.quote, mended)[:1] if flaw.fixed_by != "person" else ():
            mended = mended.replace(place[0], flaw.fix or "", 1)
    old, meant, new = map(_figures, (before, mended, after))
    kept = {name: _times(name, after) > 0 for name in sorted(_names(before) & _names(mended))}
    kept |= {figure: new[figure] >= times for figure, times in (old & meant).items()}
    kept |= {f: _times(f, after) >= max(1, _times(f, mended)) for f in trial.case.script.facts}
    yield _share("facts_kept", kept, "lost")
    names = (name for name in _names(after) if not _times(name, f"{before}\n{mended}"))
    invented = [f"invented: “{fact}”" for fact in (*(new - (old | meant)), *sorted(names))]
    yield _check("facts_invented", len(invented), 0, invented)


def _figures(text: str) -> Counter[str]:
    return Counter(figure.lower() for figure in _FIGURE.findall(text))


def _names(text: str) -> set[str]:
    """Words with a capital in mid-sentence. Headings are left out."""
    return set(_NAME.findall(" ".join(_HEADING.sub(".", text).split())))


def _times(words: str, text: str) -> int:
    return len(places(words.lower(), text.lower()))


def _is_fixed(flaw: Flaw, text: str) -> bool:
    left = len(places(flaw.quote, text))
    if not (fix := (flaw.fix or "").strip()):
        return not left
    # A fix that only adds words still holds the quote.
    return left <= _times(flaw.quote, fix) and _times(fix, text) > 0


def _replays(before: str, edits: list[Edit], after: str) -> bool:
    try:
        return replay(before, edits) == after
    except ValueError:
        return False


def _cap(name: str, used: int, cap: int) -> Measurement:
    over = [f"{count(used - cap, name.removesuffix('s'))} over the cap"] if used > cap else []
    return _check(name, used, cap, over)


def _share(name: str, held: dict[str, bool], fault: str) -> Measurement:
    """A check of several items, with partial credit for each item that is true in `held`."""
    problems = [f"{fault}: “{one_line(thing, 160)}”" for thing, fine in held.items() if not fine]
    check = _check(name, sum(held.values()), len(held), problems)
    check.credit = round(sum(held.values()) / len(held), 4) if held else 1
    return check


def _check(name: str, measured: int | str, target: int | str, problems: list[str]) -> Measurement:
    return Measurement(
        name=name,
        measured=measured,
        target=target,
        passed=not problems,
        gating=CHECKS[name].gating,
        weight=CHECKS[name].weight,
        credit=0 if problems else 1,
        problems=problems,
    )
