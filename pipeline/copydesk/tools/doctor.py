"""Check a workspace's set-up. Only `try_live` spends anything."""

import json
import tempfile
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import partial
from importlib.util import find_spec
from io import BytesIO
from itertools import product
from pathlib import Path
from typing import Any, cast

import PIL.Image
from pydantic import BaseModel

from copydesk.article import Draft
from copydesk.core.errors import AccessDenied, CopydeskError, StoreError
from copydesk.core.result import GateName, Usage
from copydesk.core.text import count
from copydesk.engine.grading import directly, grade
from copydesk.evidence.documents import Document
from copydesk.evidence.plan import make_plan
from copydesk.files.wordpress import Posts
from copydesk.fixer import Attempts
from copydesk.fixer.prompts import ask_about_meaning, ask_for_replacements
from copydesk.gates.facts.search.anthropic_tools import AnthropicSearch
from copydesk.gates.facts.search.services import Searxng, Wikipedia
from copydesk.gates.facts.verdict import Claim
from copydesk.gates.facts.verifiers import prompt as verifying
from copydesk.gates.images import vision
from copydesk.gates.images.house_art import house_art_for
from copydesk.gates.judge.house import settings_for
from copydesk.gates.judge.own_rubric import load_rubric
from copydesk.gates.tells.vale import vale_findings
from copydesk.policy import Policy
from copydesk.policy.facts import NLI_ADVICE, NLI_INSTALL
from copydesk.policy.ignored import ignored_policy
from copydesk.policy.models import Role, provider_of
from copydesk.policy.overrides import Override
from copydesk.policy.workspace import Workspace
from copydesk.providers import prices
from copydesk.providers.base import Models, Prompt
from copydesk.providers.budget import dollars
from copydesk.providers.catalogue import is_listed, listed_models
from copydesk.providers.endpoint import Endpoint
from copydesk.providers.gateway import Gateway, rehearse
from copydesk.rules.pack import pack_of
from copydesk.rules.voice import load_voice
from copydesk.runs.options import RunOptions
from copydesk.scoring.gate import Context
from copydesk.store import Store
from copydesk.store.database import damage_in
from copydesk.tools.estimate import USUAL_REPLY, estimate
from copydesk.tools.printout import Diagnosis, Printout, diagnoses

PROBE = Claim.standing_alone("Paris is the capital of France.")
SAMPLE = (
    "The ferry left the north quay at dawn with crates of eggs on board. Its skipper has made the"
    " crossing since the bridge closed, and knows where the sand has moved.\n"
)


def roles_of(policy: Policy, gates: Collection[GateName]) -> list[Role]:
    """The roles that a run with these gates may ask a model to play."""
    facts = policy.facts
    asks_about_facts = facts.verifier in ("auto", "model") or facts.search in ("auto", "anthropic")
    roles: list[Role] = [gate for gate in gates if gate != "facts" or asks_about_facts]
    return [*roles, "fixer", "meaning"]


def diagnose(
    options: RunOptions, path: Path | None, *, live: bool, also: Sequence[Diagnosis]
) -> Printout:
    """Every check, under the policy for the article at `path` if one is given.

    `also` holds the caller's own checks. `live` adds real requests, which are paid for.
    """
    workspace, gates = options.workspace, options.gates
    checks = list(what_applies(path, workspace)) if path else []
    workspace = workspace.for_article(path) if path else workspace
    checks += [*examine(workspace, gates), *also]
    if live and workspace.policy.engine == "rules":
        detail = "`rules` asks no model; add --engine models"
        checks.append(Diagnosis(topic="live", status="skipped", detail=detail))
    elif live and any(check.status == "failed" for check in checks):
        detail = "nothing was spent; first mend what failed above"
        checks.append(Diagnosis(topic="live", status="skipped", detail=detail))
    elif live:
        checks += try_live(workspace, gates, options.progress)
    return diagnoses(checks)


def examine(workspace: Workspace, gates: Collection[GateName]) -> Iterator[Diagnosis]:
    """Check the policy, the store, and the keys, models and search that these gates use."""
    yield _policy(workspace)
    roles: dict[str, list[Role]] = defaultdict(list)
    in_use: list[Role] = [*gates, "fixer", "meaning"]
    for policy, role in product(workspace.policy.variants(), in_use):
        for model in policy.models.of(role):
            if role not in roles[model]:
                roles[model].append(role)
    for name in dict.fromkeys(map(provider_of, roles)):
        own = {model: played for model, played in roles.items() if provider_of(model) == name}
        yield from _provider(workspace.policy, name, own)
    if "facts" in gates:
        yield _search(workspace)
        under = (_verifier(policy) for policy in workspace.policy.variants())
        yield from {check.detail: check for checks in under for check in checks}.values()
    yield from _limits(workspace, gates)
    yield from check_storage(workspace)
    yield from _wordpress(workspace)


def _wordpress(workspace: Workspace) -> Iterator[Diagnosis]:
    if (site := workspace.policy.wordpress) is None:
        return
    try:
        warnings = list(Posts(workspace).check_rights())
    except CopydeskError as error:
        yield Diagnosis(topic="wordpress", status="failed", detail=str(error))
        return
    yield Diagnosis(
        topic="wordpress", status="ok", detail=f"{site.url} lets {site.user} edit posts"
    )
    for warning in warnings:
        yield Diagnosis(topic="wordpress", status="warning", detail=f"{site.user} {warning}")


def _policy(workspace: Workspace) -> Diagnosis:
    try:  # these are read only when a gate first needs them
        for policy in workspace.policy.variants():
            under = replace(workspace, policy=policy)
            load_rubric(under)
            pack_of(under)
            if policy.tells.vale:
                vale_findings(Draft(SAMPLE), under)
        load_voice(workspace)
        house_art_for(workspace.root / "image.png", workspace)
    except CopydeskError as error:
        return Diagnosis(topic="policy", status="failed", detail=str(error))
    source = workspace.policy_file or "the built-in defaults, as no policy.yaml was found"
    return Diagnosis(
        topic="policy", status="ok", detail=f"{source}; engine: {workspace.policy.engine}"
    )


def _limits(workspace: Workspace, gates: Collection[GateName]) -> Iterator[Diagnosis]:
    """Fail if an article's or the night's limits leave no room to grade two sentences."""
    policy, nightly = workspace.policy, workspace.policy.nightly
    nights = {"max_cost_usd": nightly.max_cost_usd, "max_tokens": nightly.max_tokens}
    checked = [("loop", variant) for variant in policy.variants()]
    if not nightly.batches:  # in a batch, a call needs only half the room
        alone = policy.model_copy(update={"loop": policy.loop.model_copy(update=nights)})
        checked.append(("nightly", alone))
    for section, under in checked if policy.engine == "models" else ():
        own = replace(
            workspace, policy=under.model_copy(update={"engine": "models", "overrides": []})
        )
        with suppress(CopydeskError):  # the other checks report what cannot be read
            if limit := estimate(Draft(SAMPLE), own, gates).limit:
                detail = (
                    f"no article can be graded, as {limit.replace('loop', section, 1)}; raise it"
                )
                yield Diagnosis(topic="limits", status="failed", detail=detail)
                return


def _provider(policy: Policy, name: str, roles: dict[str, list[Role]]) -> Iterator[Diagnosis]:
    if policy.engine == "rules":
        detail = f"{name} is not used under `rules`; `copydesk doctor --engine models` checks it"
        yield Diagnosis(topic="key", status="skipped", detail=detail)
        yield from _unchecked(roles, "not used under `rules`")
        return
    try:
        endpoint = Endpoint.of(policy, name)
        names = listed_models(endpoint)
    except CopydeskError as error:
        yield Diagnosis(topic="key", status="failed", detail=str(error))
        yield from _unchecked(roles, "not checked")
        return
    variable = endpoint.provider.key_env
    if variable and names is None:
        detail = f"{variable} is set, but {endpoint} has no list of models; --live tries it"
        yield Diagnosis(topic="key", status="warning", detail=detail)
    else:
        answer = f"takes the key in {variable}" if variable else "answers, and is sent no key"
        yield Diagnosis(topic="key", status="ok", detail=f"{endpoint} {answer}")
    for model, played in roles.items():
        yield _model(policy, model, played, names)


def _unchecked(roles: dict[str, list[Role]], why: str) -> Iterator[Diagnosis]:
    for model, played in roles.items():
        yield Diagnosis(topic="model", status="skipped", detail=f"{_label(model, played)}: {why}")


def _model(policy: Policy, model: str, roles: list[Role], names: list[str] | None) -> Diagnosis:
    label, model_id = _label(model, roles), model.partition("/")[2]
    if names is not None and not is_listed(model_id, names):
        nearest = ", ".join(get_close_matches(model_id, names, cutoff=0))
        detail = f"{label}: its provider does not list it; the nearest are {nearest:.200}"
        return Diagnosis(topic="model", status="failed", detail=detail)
    found = "listed" if names else "its name could not be checked"
    price, cost = policy.prices.get(model), "no entry under `prices`, so only loop.max_tokens binds"
    if price:
        cost = f"${price.input:g} in and ${price.output:g} out for a million tokens"
    detail = f"{label}: {found}; {cost}"
    return Diagnosis(topic="model", status="ok" if names and price else "warning", detail=detail)


def _label(model: str, roles: list[Role]) -> str:
    return f"{model} ({', '.join(roles)})"


def _search(workspace: Workspace) -> Diagnosis:
    policy = workspace.policy
    models = Gateway(policy) if policy.engine == "models" else None
    try:
        plan = make_plan(Context(workspace, models))
        if plan.search in ("searxng", "wikipedia"):
            return _try_search(plan.search, policy)
    except CopydeskError as error:
        return Diagnosis(topic="search", status="failed", detail=str(error))
    if plan.search:
        detail = "Anthropic's web search is set up; each search is billed, so only --live tries it"
        return Diagnosis(topic="search", status="skipped", detail=detail)
    detail = f"facts are checked only against each article's own sources: {plan.why_no_search}"
    unmet = policy.facts.search == "anthropic" or (models and policy.facts.search == "auto")
    return Diagnosis(topic="search", status="warning" if unmet else "skipped", detail=detail)


def _try_search(name: str, policy: Policy) -> Diagnosis:
    facts = policy.facts.model_copy(update={"max_searches": 1})
    search = Wikipedia(facts) if name == "wikipedia" else Searxng(facts, None, lambda url: False)
    if search(PROBE):
        return Diagnosis(topic="search", status="ok", detail=f"{name} answered a trial search")
    detail = f"{name} answers, but found nothing for a trial search"
    return Diagnosis(topic="search", status="warning", detail=detail)


def _verifier(policy: Policy) -> Iterator[Diagnosis]:
    verifier = policy.facts.verifier
    if verifier == "nli" and not (find_spec("torch") and find_spec("transformers")):
        detail = f"facts.verifier is `nli`, which needs the nli extra: {NLI_INSTALL}"
        yield Diagnosis(topic="verifier", status="failed", detail=detail)
    elif verifier == "auto" and policy.engine == "rules":
        yield Diagnosis(topic="verifier", status="ok", detail=f"rules. {NLI_ADVICE}")
    elif verifier == "model" and policy.engine == "rules":
        detail = "facts.verifier is `model`, which needs `engine: models`"
        yield Diagnosis(topic="verifier", status="failed", detail=detail)


_WAY_OUT = (
    "If it is damaged, restore it from a backup, or move it aside to start with no history;"
    " articles and revised/ are not in it"
)


def check_storage(workspace: Workspace) -> Iterator[Diagnosis]:
    """The store, the folders that a run writes to, and the night's folder."""
    yield _store(workspace)
    for folder in (workspace.state, workspace.state / "runs", workspace.revised):
        if why := _why_not_writable(folder):
            detail = f"nothing can be written to {folder}: {why}"
            yield Diagnosis(topic="store", status="failed", detail=detail)
            break
    nightly = workspace.policy.nightly
    # Somebody who only runs single articles has no use for the default folder.
    if nightly.folder != type(nightly)().folder and not (workspace.root / nightly.folder).exists():
        detail = f"nightly.folder is {nightly.folder}, but there is no such folder"
        yield Diagnosis(topic="store", status="failed", detail=detail)


def _store(workspace: Workspace) -> Diagnosis:
    try:
        if (store := Store.existing(workspace)) is None:
            return Diagnosis(topic="store", status="ok", detail="the first run will create it")
        with store:
            if damage := damage_in(store):
                raise StoreError(f"{store.name}: {damage}")
    except StoreError as error:
        return Diagnosis(topic="store", status="failed", detail=f"{error}. {_WAY_OUT}")
    return Diagnosis(topic="store", status="ok", detail=f"{store.name} is sound")


def _why_not_writable(folder: Path) -> str | None:
    """Try a file in the folder, or in the one that it would be made in."""
    nearest = next(p for p in (folder, *folder.parents) if p.is_symlink() or p.exists())
    try:
        with tempfile.TemporaryFile(dir=nearest, buffering=0) as file:
            file.write(b"x")
    except OSError as error:
        return error.strerror
    return None


_ALWAYS_SHOWN = ("tells.pass", "judge.pass")


def what_applies(path: Path, workspace: Workspace) -> Iterator[Diagnosis]:
    """The overrides that match, each key that is not at its default, and what is ignored."""
    draft, name = Draft.read(path), workspace.name_of(path)
    policy = workspace.for_article(path).policy
    checks = settings_for(draft, policy.checks)
    matching = workspace.policy.overrides_for(name)
    origins = {
        key: f"overrides for {', '.join(entry.paths)}"
        for entry in matching
        for key in _by_key(entry.sections)
    }
    of_policy, defaults = _settings(policy), _settings(Policy())
    globs = "; ".join(", ".join(entry.paths) for entry in matching)
    yield _ok(f"{name}: " + (f"overrides apply for {globs}" if globs else "no override applies"))
    for key, value in _settings(policy.model_copy(update={"checks": checks})).items():
        origin = "the article" if value != of_policy[key] else origins.get(key)
        if origin or value != defaults.get(key) or key in _ALWAYS_SHOWN:
            shown = [rule["id"] for rule in value] if key == "tells.rules" else value
            origin = origin or ("the default" if value == defaults.get(key) else "the policy")
            yield _ok(f"{key}: {json.dumps(shown, ensure_ascii=False)} ({origin})")
    for warning in ignored_policy(draft, workspace):
        yield Diagnosis(topic="policy", status="warning", detail=warning)


def _settings(policy: Policy) -> dict[str, Any]:
    return _by_key(policy.model_dump(mode="json", include=set(Override.model_fields)))


def _by_key(sections: dict[str, dict[str, Any]]) -> dict[str, Any]:
    return {
        f"{name}.{key}": value for name, keys in sections.items() for key, value in keys.items()
    }


def _ok(detail: str) -> Diagnosis:
    return Diagnosis(topic="policy", status="ok", detail=detail)


@dataclass(frozen=True)
class Trial:
    """One request."""

    subject: str
    model: str
    make: Callable[[Models], object]


def try_live(
    workspace: Workspace, gates: Collection[GateName], log: Callable[[str], None]
) -> list[Diagnosis]:
    """How each real request went, and what they cost. The likely cost is logged first."""
    trials = plan_trials(workspace, gates)
    cost = likely_cost(workspace, trials)
    price = (
        "at a cost that is not known" if cost is None else f"which will cost about {dollars(cost)}"
    )
    log(f"Making {count(len(trials), 'real request')}, {price}.")
    return list(run_trials(workspace, trials))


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
        trials.append(
            Trial("search", policy.models.pick("facts"), partial(_live_search, workspace))
        )
    return trials


def likely_cost(workspace: Workspace, trials: list[Trial]) -> float | None:
    """About what the trials cost, or None if a model has no price."""
    policy, total = workspace.policy, Usage()
    for request in (request for trial in trials for request in rehearse(policy, trial.make)):
        read = prices.prompt_tokens(request.prompt, request.model)
        usage = Usage(input_tokens=read, output_tokens=USUAL_REPLY)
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


def _live_search(workspace: Workspace, models: Models) -> list[Document]:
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
