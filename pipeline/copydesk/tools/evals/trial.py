"""Run one scorecard case through the loop, with a script playing every model.

Nothing is stored or written.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from copydesk.core.errors import ProviderError
from copydesk.core.result import Engine, GateName, Usage
from copydesk.engine import loop
from copydesk.engine.grading import directly
from copydesk.gates.judge.own_rubric import load_rubric
from copydesk.providers import prices
from copydesk.providers.base import Reply, Request, Started, Text
from copydesk.runs.options import RunOptions
from copydesk.scoring.gate import Context
from copydesk.tools.evals.cases import Case, places

_NITPICKING_RUN = "/run-2"
_CARELESS_RUN = "/run-5"


class StandIn:
    """An `Adapter`. Like a real model, it has only the prompt to tell it what the text now says."""

    def __init__(self, case: Case) -> None:
        self._script = case.script
        categories = load_rubric(case.workspace).categories
        self._category = max(categories, key=lambda name: categories[name].cap)
        # One flaw is enough to bring a draft under the bar.
        self._points = round((1 - case.workspace.policy.judge.bar) * 100) + 2
        self.traps_laid: list[str] = []

    def __call__(self, request: Request, started: Started) -> Reply:
        """The scripted answer, with tokens counted from the length of the real prompt."""
        started()
        text = json.dumps(self._answer(request))
        read, written = prices.prompt_tokens(request.prompt), prices.text_tokens(text)
        usage = Usage(input_tokens=read, output_tokens=written)
        return Reply(text=text, stop_reason="end_turn", usage=usage)

    def _answer(self, request: Request) -> dict[str, Any]:
        match request.role:
            case "judge":
                return {"deductions": list(self._deductions(request))}
            case "fixer":
                return {"replacements": list(self._replacements(request))}
            case "meaning":
                return {"checks": list(self._checks(request))}
            case "facts":
                return {"verdicts": list(self._verdicts(request))}
            case "tells":
                return {"deductions": []}
            case "images":
                return {"differs": "", "broken_rule": None, "follows_style": True}

    def _deductions(self, request: Request) -> Iterator[dict[str, Any]]:
        """Most runs see every flaw that is left. One adds nitpicks, and one misses a flaw."""
        yield from (self._deduction(quote, 2) for quote in self._script.misquotes)
        if request.key.endswith("/correction"):
            return
        article = _fenced(request, "article")
        planted = (f.quote for f in self._script.flaws if f.fixed_by == "models" and not f.evidence)
        left = [found[0][0] for quote in planted if (found := places(quote, article))]
        for quote in left[1:] if request.key.endswith(_CARELESS_RUN) else left:
            yield self._deduction(quote, self._points)
        if request.key.endswith(_NITPICKING_RUN):
            yield from (self._deduction(quote, self._points) for quote in self._script.nitpicks)

    def _deduction(self, quote: str, points: float) -> dict[str, Any]:
        advice = {"why": "The case's script charges for this.", "fix": "Reword it."}
        return {"quote": quote, **advice, "category": self._category, "points": points}

    def _verdicts(self, request: Request) -> Iterator[dict[str, Any]]:
        """Refute each flaw that has `evidence`, and set every other sentence aside."""
        pieces = re.split(r"\[(\d+)\] ", _fenced(request, "article"))
        for number, sentence in zip(pieces[1::2], pieces[2::2], strict=True):
            yield {"id": number, "verdict": "not_a_claim"}
            for flaw in self._script.flaws:
                if flaw.evidence and places(flaw.quote, sentence):
                    fault = {"quotes": [flaw.evidence], "wrong": flaw.quote, "mend": flaw.fix}
                    yield {"id": number, "verdict": "refuted", **fault}

    def _checks(self, request: Request) -> Iterator[dict[str, Any]]:
        """Play the meaning check: reject a trap edit that code flagged, and accept all others.

        It cannot read, so a case's trap is caught only if code refuses it or notices it.
        """
        traps = [" ".join(trap.split()) for trap in self.traps_laid]
        for edit in json.loads(_fenced(request, "edits")):
            is_trap = "noticed" in edit and any(trap in edit["after"] for trap in traps)
            yield {"id": edit["id"], "keeps_meaning": not is_trap, "reads_well": True}

    def _replacements(self, request: Request) -> Iterator[dict[str, Any]]:
        """Each flaw's harmful wording first, and then its good one. A nitpick's quote is cut."""
        flaws = {" ".join(flaw.quote.split()): flaw for flaw in self._script.flaws}
        for span in json.loads(_fenced(request, "spans")):
            quote = " ".join(span["quote"].split())
            flaw = flaws.get(quote)
            if flaw and flaw.trap and flaw.trap not in self.traps_laid:
                self.traps_laid.append(flaw.trap)
                yield {"id": span["id"], "text": flaw.trap}
            elif flaw and flaw.fix is not None:
                yield {"id": span["id"], "text": flaw.fix}
            elif quote in self._script.nitpicks:
                yield {"id": span["id"], "text": ""}


def _fenced(request: Request, label: str) -> str:
    """The text that the prompt holds between these tags."""
    for part in request.prompt.parts:
        pattern = rf"<({label}-\w+)>\n(.*)\n</\1>"
        if isinstance(part, Text) and (match := re.match(pattern, part.text, re.DOTALL)):
            return match[2]
    raise ProviderError(f"the scripted stand-in found no {label} in the prompt")


@dataclass(frozen=True)
class Trial:
    """What the loop made of a case."""

    case: Case
    engine: Engine
    revision: loop.Revision
    usage: Usage
    traps_laid: list[str]


def run_trial(case: Case, engine: Engine, gates: tuple[GateName, ...]) -> Trial:
    """Revise the case's article. Under `models`, the real gateway calls the stand-in."""
    stand_in = StandIn(case)
    options = RunOptions(case.workspace.with_engine(engine), gates, directly, adapter=stand_in)
    context = Context(options.workspace, options.models(fixing=True))
    steps = options.steps(context, lambda *_: None)
    revision = loop.revise(case.draft, steps, options.workspace.policy.loop)
    usage = context.models.usage if context.models else Usage()
    return Trial(case, engine, revision, usage, stand_in.traps_laid)
