"""Check a workspace's set-up. Only `--live` spends anything."""

import json
import tempfile
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from importlib.util import find_spec
from io import BytesIO
from itertools import product
from operator import methodcaller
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
from copydesk.providers.base import Prompt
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
from copydesk.tools.estimate import BY_MODEL, estimate, usual_usage
from copydesk.tools.printout import Diagnosis, Printout, diagnoses

PROBE = Claim.standing_alone("Paris is the capital of France.")
SAMPLE = (
    "The ferry left the north quay at dawn with crates of eggs on board. Its skipper has made the"
    " crossing since the bridge closed, and knows where the sand has moved.\n"
)


def diagnose(
    options: RunOptions, path: Path | None, *, live: bool, also: Sequence[Diagnosis]
) -> Printout:
    """Every check, under the policy for the article at `path` if one is given.

    `also` holds the caller's own checks. `live` adds real requests, which are paid for.
    """
    workspace, gates = options.workspace, options.gates
    checks = list(_what_applies(path, workspace)) if path else []
    workspace = workspace.for_article(path) if path else workspace
    checks += [_policy(workspace), *_providers(workspace.policy, gates)]
    if "facts" in gates:
        variants = workspace.policy.variants()
        checks += [_search(workspace), *dict.fromkeys(c for p in variants for c in _verifier(p))]
    checks += [*_limits(workspace, gates), *_storage(workspace), *_wordpress(workspace), *also]
    if live and workspace.policy.engine == "rules":
        checks.append(Diagnosis("live", "skipped", "`rules` asks no model; add --engine models"))
    elif live and any(check.status == "failed" for check in checks):
        detail = "nothing was spent; first mend what failed above"
        checks.append(Diagnosis("live", "skipped", detail))
    elif live:
        checks += _try_live(workspace, gates, options.progress)
    return diagnoses(checks)


def _wordpress(workspace: Workspace) -> Iterator[Diagnosis]:
    if (site := workspace.policy.wordpress) is None:
        return
    try:
        warnings = list(Posts(workspace).check_rights())
    except CopydeskError as error:
        yield Diagnosis("wordpress", "failed", str(error))
        return
    yield Diagnosis("wordpress", "ok", f"{site.url} lets {site.user} edit posts")
    for warning in warnings:
        yield Diagnosis("wordpress", "warning", f"{site.user} {warning}")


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
        return Diagnosis("policy", "failed", str(error))
    source = workspace.policy_file or "the built-in defaults, as no policy.yaml was found"
    return Diagnosis("policy", "ok", f"{source}; engine: {workspace.policy.engine}")


def _limits(workspace: Workspace, gates: Collection[GateName]) -> Iterator[Diagnosis]:
    """Fail if an article's or the night's limits leave no room to grade two sentences."""
    policy, nightly = workspace.policy, workspace.policy.nightly
    nights = {"max_cost_usd": nightly.max_cost_usd, "max_tokens": nightly.max_tokens}
    checked = [("loop", variant) for variant in policy.variants()]
    if not nightly.batches:  # in a batch, a call needs only half the room
        alone = policy.model_copy(update={"loop": policy.loop.model_copy(update=nights)})
        checked.append(("nightly", alone))
    for section, under in checked if policy.engine == "models" else ():
        plain = under.model_copy(update={"engine": "models", "overrides": []})
        with suppress(CopydeskError):  # the other checks report what cannot be read
            if limit := estimate(Draft(SAMPLE), replace(workspace, policy=plain), gates).limit:
                why = limit.replace("loop", section, 1)
                yield Diagnosis("limits", "failed", f"no article can be graded, as {why}; raise it")
                return


def _providers(policy: Policy, gates: Collection[GateName]) -> Iterator[Diagnosis]:
    """Each provider's key, followed by its models."""
    roles: dict[str, dict[Role, None]] = defaultdict(dict)
    in_use: list[Role] = [*gates, "fixer", "meaning"]
    for variant, role in product(policy.variants(), in_use):
        for model in variant.models.of(role):
            roles[model][role] = None
    for name in dict.fromkeys(map(provider_of, roles)):
        key, names = _key(policy, name)
        yield key
        for model in (model for model in roles if provider_of(model) == name):
            label = f"{model} ({', '.join(roles[model])})"
            if key.status in ("skipped", "failed"):
                why = "not checked" if key.status == "failed" else "not used under `rules`"
                yield Diagnosis("model", "skipped", f"{label}: {why}")
            else:
                yield _model(policy, model, label, names)


def _key(policy: Policy, name: str) -> tuple[Diagnosis, list[str] | None]:
    """Whether the provider accepts its key, and the models that it lists, if it has a list."""
    if policy.engine == "rules":
        detail = f"{name} is not used under `rules`; `copydesk doctor --engine models` checks it"
        return Diagnosis("key", "skipped", detail), None
    try:
        endpoint = Endpoint.of(policy, name)
        names = listed_models(endpoint)
    except CopydeskError as error:
        return Diagnosis("key", "failed", str(error)), None
    variable = endpoint.provider.key_env
    if variable and names is None:
        detail = f"{variable} is set, but {endpoint} has no list of models; --live tries it"
        return Diagnosis("key", "warning", detail), None
    answer = f"takes the key in {variable}" if variable else "answers, and is sent no key"
    return Diagnosis("key", "ok", f"{endpoint} {answer}"), names


def _model(policy: Policy, model: str, label: str, names: list[str] | None) -> Diagnosis:
    model_id = model.partition("/")[2]
    if names is not None and not is_listed(model_id, names):
        nearest = ", ".join(get_close_matches(model_id, names, cutoff=0))
        detail = f"{label}: its provider does not list it; the nearest are {nearest:.200}"
        return Diagnosis("model", "failed", detail)
    found = "listed" if names else "its name could not be checked"
    price, cost = policy.prices.get(model), "no entry under `prices`, so only loop.max_tokens binds"
    if price:
        cost = f"${price.input:g} in and ${price.output:g} out for a million tokens"
    return Diagnosis("model", "ok" if names and price else "warning", f"{label}: {found}; {cost}")


def _search(workspace: Workspace) -> Diagnosis:
    policy = workspace.policy
    models = Gateway(policy) if policy.engine == "models" else None
    try:
        plan = make_plan(Context(workspace, models))
        if plan.search in ("searxng", "wikipedia"):
            return _try_search(plan.search, policy)
    except CopydeskError as error:
        return Diagnosis("search", "failed", str(error))
    if plan.search:
        detail = "Anthropic's web search is set up; each search is billed, so only --live tries it"
        return Diagnosis("search", "skipped", detail)
    detail = f"facts are checked only against each article's own sources: {plan.why_no_search}"
    unmet = policy.facts.search == "anthropic" or (models and policy.facts.search == "auto")
    return Diagnosis("search", "warning" if unmet else "skipped", detail)


def _try_search(name: str, policy: Policy) -> Diagnosis:
    facts = policy.facts.model_copy(update={"max_searches": 1})
    search = Wikipedia(facts) if name == "wikipedia" else Searxng(facts)
    if search(PROBE):
        return Diagnosis("search", "ok", f"{name} answered a trial search")
    detail = f"{name} answers, but found nothing for a trial search"
    return Diagnosis("search", "warning", detail)


def _verifier(policy: Policy) -> Iterator[Diagnosis]:
    verifier = policy.facts.verifier
    if verifier == "nli" and not (find_spec("torch") and find_spec("transformers")):
        detail = f"facts.verifier is `nli`, which needs the nli extra: {NLI_INSTALL}"
        yield Diagnosis("verifier", "failed", detail)
    elif verifier == "auto" and policy.engine == "rules":
        yield Diagnosis("verifier", "ok", f"rules. {NLI_ADVICE}")
    elif verifier == "model" and policy.engine == "rules":
        detail = "facts.verifier is `model`, which needs `engine: models`"
        yield Diagnosis("verifier", "failed", detail)


_WAY_OUT = (
    "If it is damaged, restore it from a backup, or move it aside to start with no history;"
    " articles and revised/ are not in it"
)


def _storage(workspace: Workspace) -> Iterator[Diagnosis]:
    """The store, the folders that a run writes to, and the night's folder."""
    yield _store(workspace)
    for folder in (workspace.state, workspace.state / "runs", workspace.revised):
        if why := _why_not_writable(folder):
            detail = f"nothing can be written to {folder}: {why}"
            yield Diagnosis("store", "failed", detail)
            break
    nightly = workspace.policy.nightly
    # Somebody who only runs single articles has no use for the default folder.
    if nightly.folder != type(nightly)().folder and not (workspace.root / nightly.folder).exists():
        detail = f"nightly.folder is {nightly.folder}, but there is no such folder"
        yield Diagnosis("store", "failed", detail)


def _store(workspace: Workspace) -> Diagnosis:
    try:
        if (store := Store.existing(workspace)) is None:
            return Diagnosis("store", "ok", "the first run will create it")
        with store:
            if damage := damage_in(store):
                raise StoreError(f"{store.name}: {damage}")
    except StoreError as error:
        return Diagnosis("store", "failed", f"{error}. {_WAY_OUT}")
    return Diagnosis("store", "ok", f"{store.name} is sound")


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


def _what_applies(path: Path, workspace: Workspace) -> Iterator[Diagnosis]:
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
    applying = f"overrides apply for {globs}" if globs else "no override applies"
    yield Diagnosis("policy", "ok", f"{name}: {applying}")
    for key, value in _settings(policy.model_copy(update={"checks": checks})).items():
        origin = "the article" if value != of_policy[key] else origins.get(key)
        if origin or value != defaults.get(key) or key in _ALWAYS_SHOWN:
            brief = [rule["id"] for rule in value] if key == "tells.rules" else value
            shown = json.dumps(brief, ensure_ascii=False)
            origin = origin or ("the default" if value == defaults.get(key) else "the policy")
            yield Diagnosis("policy", "ok", f"{key}: {shown} ({origin})")
    for warning in ignored_policy(draft, workspace):
        yield Diagnosis("policy", "warning", warning)


def _settings(policy: Policy) -> dict[str, Any]:
    return _by_key(policy.model_dump(mode="json", include=set(Override.model_fields)))


def _by_key(sections: dict[str, dict[str, Any]]) -> dict[str, Any]:
    return {
        f"{name}.{key}": value for name, keys in sections.items() for key, value in keys.items()
    }


def _try_live(
    workspace: Workspace, gates: Collection[GateName], log: Callable[[str], None]
) -> Iterator[Diagnosis]:
    """Make each real request in turn, within one article's limits. The likely cost is logged."""
    policy, trials = workspace.policy, list(_trials(workspace, gates))
    requests = (request for _, _, ask in trials for request in rehearse(policy, ask))
    cost = sum(usual_usage(requests, policy), Usage()).cost_usd
    price = "at an unknown cost" if cost is None else f"which will cost about {dollars(cost)}"
    log(f"Making {count(len(trials), 'real request')}, {price}.")
    gateway, denied = Gateway(policy), set()
    for subject, model, ask in trials:
        label, before = f"{subject}: {model}", gateway.usage.tokens
        if provider_of(model) in denied:
            yield Diagnosis("live", "skipped", f"{label}: not tried")
            continue
        try:
            answer = ask(gateway)
        except CopydeskError as error:
            if isinstance(error, AccessDenied):
                denied.add(provider_of(model))
            yield Diagnosis("live", "failed", f"{label}: {error}")
            continue
        if answer == []:
            detail = f"{label} answered, but its search gave nothing to read"
            yield Diagnosis("live", "warning", detail)
        else:
            tokens = gateway.usage.tokens - before
            yield Diagnosis("live", "ok", f"{label} gave a usable reply ({tokens:,} tokens)")
    used = gateway.usage
    yield Diagnosis("cost", "ok", f"{used.calls} paid calls; cost: {dollars(used.cost_usd)}")


def _trials(
    workspace: Workspace, gates: Collection[GateName]
) -> Iterator[tuple[str, str, Callable[[Gateway], object]]]:
    """The subject, model and request for each model of each role, and for Anthropic's search."""
    policy = workspace.policy
    roles: list[Role] = [g for g in gates if g != "facts" or policy.facts.verifier in BY_MODEL]
    for role in (*roles, "fixer", "meaning"):
        models = policy.models.of(role)
        for question, model in product(_questions(workspace, role), dict.fromkeys(models)):
            place = {"key": f"{role}/doctor", "run_index": models.index(model)}
            yield role, model, methodcaller("ask", role, *question, **place)
    if "facts" in gates and make_plan(Context(workspace, Gateway(policy))).search == "anthropic":
        once = policy.facts.model_copy(update={"max_searches": 1})
        model = policy.models.pick("facts")
        yield "search", model, lambda models: AnthropicSearch(models, once, fetch=False)(PROBE)


class _Intercepted(Exception):
    """Stops a step at its first model call. Its arguments are the prompt and the reply's shape."""


class _Interceptor:
    def ask(self, role: Role, prompt: Prompt, shape: type[BaseModel], **place: object) -> None:
        raise _Intercepted(prompt, shape)


def _questions(workspace: Workspace, role: Role) -> Iterator[tuple[Prompt, type[BaseModel]]]:
    """The role's real prompt about a small sample, with its reply's shape, unless it asks none."""
    context = Context(workspace, cast(Gateway, _Interceptor()))
    try:
        if role == "facts":
            source = Document("notes.txt", PROBE.text)
            yield verifying.prompt_for([PROBE], [source], [PROBE]), verifying.Verdicts
        elif role == "images":
            PIL.Image.new("RGB", (64, 64), "teal").save(png := BytesIO(), "PNG")
            prompt = vision.prompt_for(Path("sample.png"), [], "Flat colour.", png.getvalue())
            yield prompt, vision.Opinion
        elif role == "fixer":
            ask_for_replacements(Draft(SAMPLE), [], Attempts(), context)
        elif role == "meaning":
            ask_about_meaning([{"before": SAMPLE, "after": SAMPLE}], context)
        else:
            grade(Draft(SAMPLE), context, [role], directly)
    except _Intercepted as question:
        yield question.args
