"""Drive the real judge, fixer and loop with scripted answers."""

import json
import re
from pathlib import Path

from copydesk.article import Draft
from copydesk.engine import loop
from copydesk.engine.grading import directly
from copydesk.policy import Policy
from copydesk.policy.workspace import Workspace
from copydesk.runs.options import RunOptions
from copydesk.scoring.gate import Context
from support.scripted import ScriptedModels


def context_for(answer=None, **policy):
    """A context under `models` if there is a script, else under `rules`."""
    workspace = Workspace(Path.cwd(), Policy.model_validate(policy))
    return Context(workspace, ScriptedModels(answer) if answer else None)


def deduction(quote, points=6, **fields):
    plain = {"category": "hard_tells", "context": None, "why": "Padded.", "fix": "Trim it."}
    return {"quote": quote, "points": points, "hard_fail": None, **plain, **fields}


def fenced_in(prompt_text, label):
    return re.search(rf"<({label}-\w{{8}})>\n(.*)\n</\1>", prompt_text, re.DOTALL)[2]


def seat_of(asked):
    """The round, panel and run that a judge call belongs to."""
    return tuple(int(number) for number in re.findall(r"\d+", asked.key))


def checks_for(prompt_text, keeps=lambda edit: True):
    """The meaning check's reply, from `keeps(edit)`."""
    edits = json.loads(fenced_in(prompt_text, "edits"))
    plain = {"reads_well": True, "why": "It says something else."}
    return {"checks": [{"id": e["id"], "keeps_meaning": keeps(e), **plain} for e in edits]}


def script(judge, fixer=lambda span: None, keeps=lambda edit: True):
    """`judge(text, round, panel, run)` lists deductions; `fixer(span)` gives new text or None."""

    def answer(asked):
        if asked.role == "judge":
            return {"deductions": judge(fenced_in(asked.text, "article"), *seat_of(asked))}
        if asked.role == "meaning":
            return checks_for(asked.text, keeps)
        spans = json.loads(fenced_in(asked.text, "spans"))
        texts = ({"id": span["id"], "text": fixer(span)} for span in spans)
        return {"replacements": [reply for reply in texts if reply["text"] is not None]}

    return answer


def revise(text, context, gates=("judge",), path=None):
    steps = RunOptions(context.workspace, tuple(gates), directly).steps(context, lambda *_: None)
    return loop.revise(Draft(text, path) if path else Draft(text), steps, context.policy.loop)
