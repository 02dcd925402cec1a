"""Make one real request for each role and for search, with the prompts that a run would send."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Any, cast

import PIL.Image
from pydantic import BaseModel

from copydesk.article import Draft
from copydesk.core.errors import AccessDenied, CopydeskError
from copydesk.core.result import GateName, Usage
from copydesk.engine.grading import directly, grade
from copydesk.evidence.documents import Document
from copydesk.evidence.plan import make_plan
from copydesk.fixer import Attempts
from copydesk.fixer.meaning import ask_about_meaning
from copydesk.fixer.model import ask_for_replacements
from copydesk.gates.facts.search.anthropic_tools import AnthropicSearch
from copydesk.gates.facts.verifiers import prompt as verifying
from copydesk.gates.images import vision
from copydesk.policy.models import Role, provider_of
from copydesk.policy.workspace import Workspace
from copydesk.providers import prices
from copydesk.providers.base import Models, Prompt
from copydesk.providers.budget import dollars
from copydesk.providers.gateway import Gateway
from copydesk.providers.rehearsal import rehearse
from copydesk.scoring.gate import Context
from copydesk.tools.doctor.diagnosis import PROBE, SAMPLE, Diagnosis, roles_of
from copydesk.tools.estimate.likely import USUAL_REPLY


@dataclass(frozen=True)
class Trial:
    """One request."""

    subject: str
    model: str
    make: Callable[[Models], object]


def plan_trials(workspace: Workspace, gates: Collection[GateName]) -> list[Trial]:
    """A request for each model of each role, and one for Anthropic's search if runs use it."""
    policy, trials = workspace.policy, []
    for role in roles_of(policy, gates):
        models = policy.models.of(role)
        for prompt, shape in _questions(workspace, role)[:1]:
            for model in dict.fromkeys(models):
                ask = partial(_ask, role, prompt, shape, models.index(model))
                trials.append(Trial(role, model, ask))
    if "facts" in gates and make_plan(Context(workspace, Gateway(policy))).search == "anthropic":
        trials.append(Trial("search", policy.models.pick("facts"), partial(_search, workspace)))
    return trials


def likely_cost(workspace: Workspace, trials: list[Trial]) -> float | None:
    """About what the trials cost, or None if a model has no price."""
    policy, total = workspace.policy, Usage()
    for request in (request for trial in trials for request in rehearse(policy, trial.make)):
        usage = Usage(input_tokens=prices.prompt_tokens(request.prompt), output_tokens=USUAL_REPLY)
        usage += prices.tool_usage(request.prompt)
        total += prices.priced(usage, policy.prices.get(request.model))
    return total.cost_usd


def run_trials(workspace: Workspace, trials: list[Trial]) -> Iterator[Diagnosis]:
    """Make the requests in turn, within one article's limits."""
    gateway, denied = Gateway(workspace.policy), set()
    for trial in trials:
        label, before = f"{trial.subject}: {trial.model}", gateway.usage.tokens
        if provider_of(trial.model) in denied:
            yield Diagnosis(topic="live", status="skipped", detail=f"{label}: not tried")
            continue
        try:
            answer = trial.make(gateway)
        except CopydeskError as error:
            if isinstance(error, AccessDenied):
                denied.add(provider_of(trial.model))
            yield Diagnosis(topic="live", status="failed", detail=f"{label}: {error}")
            continue
        if answer == []:
            detail = f"{label} answered, but its search gave nothing to read"
            yield Diagnosis(topic="live", status="warning", detail=detail)
        else:
            detail = f"{label} gave a usable reply ({gateway.usage.tokens - before:,} tokens)"
            yield Diagnosis(topic="live", status="ok", detail=detail)
    spent = f"{gateway.usage.calls} paid calls; cost: {dollars(gateway.usage.cost_usd)}"
    yield Diagnosis(topic="cost", status="ok", detail=spent)


def _ask(role: Role, prompt: Prompt, shape: type[BaseModel], turn: int, models: Models) -> object:
    return models.ask(role, prompt, shape, key=f"{role}/doctor", run_index=turn)


def _search(workspace: Workspace, models: Models) -> list[Document]:
    once = workspace.policy.facts.model_copy(update={"max_searches": 1})
    return AnthropicSearch(models, once, fetch=False)(PROBE)


def _questions(workspace: Workspace, role: Role) -> list[tuple[Prompt, type[BaseModel]]]:
    """What the role would be asked about a small sample, and the shape of each reply."""
    if role == "facts":
        source = Document("notes.txt", PROBE.text)
        return [(verifying.prompt_for([PROBE], [source], [PROBE]), verifying.Verdicts)]
    if role == "images":
        PIL.Image.new("RGB", (64, 64), "teal").save(png := BytesIO(), "PNG")
        prompt = vision.prompt_for(Path("sample.png"), [], "Flat colour.", png.getvalue())
        return [(prompt, vision.Opinion)]
    heard = _Overheard()

    def work(models: Models) -> None:
        heard.models = models
        context = Context(workspace, cast(Models, heard))
        if role == "fixer":
            ask_for_replacements(Draft(SAMPLE), [], Attempts(), context)
        elif role == "meaning":
            ask_about_meaning([{"before": SAMPLE, "after": SAMPLE}], context)
        else:
            grade(Draft(SAMPLE), context, [role], directly)

    rehearse(workspace.policy, work)
    return heard.questions


class _Overheard:
    """Passes questions on to `models`, and keeps each as it was asked."""

    models: Models

    def __init__(self) -> None:
        self.questions: list[tuple[Prompt, type[BaseModel]]] = []

    def ask(self, role: Role, prompt: Prompt, shape: type[BaseModel], **place: Any) -> BaseModel:
        self.questions.append((prompt, shape))
        return self.models.ask(role, prompt, shape, **place)
