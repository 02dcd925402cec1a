"""Check a workspace's set-up. Only `--live` spends anything."""

import json
import tempfile
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from importlib.util import find_spec
from io import BytesIO
from itertools import product
from operator import methodcaller
from pathlib import Path
from typing import Any, Literal, NamedTuple, cast

import PIL.Image
from pydantic import BaseModel

from copydesk.article import Draft
from copydesk.core.errors import AccessDenied, CopydeskError, StoreError
from copydesk.core.result import GateName
from copydesk.core.text import count
from copydesk.engine.grading import directly, grade
from copydesk.evidence.documents import Document
from copydesk.files.wordpress import site_of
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
from copydesk.tools.estimate import BY_MODEL, cost_of, estimate, usual_calls
from copydesk.tools.printout import Printout, Section

PROBE = Claim.standing_alone("Paris is the capital of France.")
SAMPLE = (
    "The ferry left the north quay at dawn with crates of eggs on board. Its skipper has made the"
    " crossing since the bridge closed, and knows where the sand has moved.\n"
)
_WAY_OUT = (
    "If it is damaged, restore it from a backup, or move it aside to start with no history;"
    " articles and revised/ are not in it"
)
_ALWAYS_SHOWN = ("tells.pass", "judge.pass")
Status = Literal["ok", "warning", "failed", "skipped"]
Answer = tuple[Status, str]


class Check(NamedTuple):
    """One line of the report. `skipped` is for a part that is not in use."""

    topic: str
    status: Status
    detail: str


def diagnose(options: RunOptions, path: Path | None, live: bool, prefect: Answer) -> Printout:
    """Every check, under the policy for the article at `path` if one is given.

    Only a front end can check `prefect`. `live` adds real requests, which are paid for.
    """
    workspace, gates = options.workspace, options.gates
    checks = [Check("policy", *one) for one in _what_applies(path, workspace)] if path else []
    workspace = workspace.for_article(path) if path else workspace
    checks += [*_checks("policy", _policy(workspace)), *_providers(workspace.policy, gates)]
    if "facts" in gates:
        checks += _checks("search", _search(workspace))
        checks += dict.fromkeys(_checks("verifier", _verifiers(workspace.policy)))
    checks += _checks("limits", _limits(workspace, gates))
    checks += [*_checks("store", _store(workspace)), *_checks("store", _folders(workspace))]
    checks += [*_checks("wordpress", _wordpress(workspace)), Check("prefect", *prefect)]
    if live and workspace.policy.engine == "rules":
        checks.append(Check("live", "skipped", "`rules` asks no model; add --engine models"))
    elif live and any(check.status == "failed" for check in checks):
        checks.append(Check("live", "skipped", "nothing was spent; first mend what failed above"))
    elif live:
        checks += _try_live(options, workspace)
    lines = [f"{check.status:<8} {check.topic:<8} {check.detail}" for check in checks]
    failed = any(check.status == "failed" for check in checks)
    return Printout(
        {"checks": [c._asdict() for c in checks]}, [Section(lines=lines)], failed=failed
    )


def _checks(topic: str, answers: Iterator[Answer]) -> Iterator[Check]:
    """Yield each answer as a `Check` under this topic. A `CopydeskError` becomes a failed check."""
    try:
        yield from (Check(topic, *answer) for answer in answers)
    except CopydeskError as error:
        yield Check(topic, "failed", str(error))


def _wordpress(workspace: Workspace) -> Iterator[Answer]:
    if site := workspace.policy.wordpress:
        warnings = list(site_of(workspace).check_rights())
        yield "ok", f"{site.url} lets {site.user} edit posts"
        yield from (("warning", f"{site.user} {warning}") for warning in warnings)


def _policy(workspace: Workspace) -> Iterator[Answer]:
    """Load the files that the gates read only when they first need them."""
    for policy in workspace.policy.variants():
        under = replace(workspace, policy=policy)
        load_rubric(under)
        pack_of(under)
        if policy.tells.vale:
            vale_findings(Draft(SAMPLE), under)
    load_voice(workspace)
    house_art_for(workspace.root / "image.png", workspace)
    source = workspace.policy_file or "the built-in defaults, as no policy.yaml was found"
    yield "ok", f"{source}; engine: {workspace.policy.engine}"


def _limits(workspace: Workspace, gates: Collection[GateName]) -> Iterator[Answer]:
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
                yield "failed", f"no article can be graded, as {why}; raise it"
                return


def _providers(policy: Policy, gates: Collection[GateName]) -> Iterator[Check]:
    """Each provider's key, followed by its models."""
    roles: dict[str, dict[Role, None]] = defaultdict(dict)
    in_use: list[Role] = [*gates, "fixer", "meaning"]
    for variant, role in product(policy.variants(), in_use):
        for model in variant.models.of(role):
            roles[model][role] = None
    for name in dict.fromkeys(map(provider_of, roles)):
        status, detail, names = _key(policy, name)
        yield Check("key", status, detail)
        for model in (model for model in roles if provider_of(model) == name):
            found, detail = _model(policy, model, status, names)
            yield Check("model", found, f"{model} ({', '.join(roles[model])}): {detail}")


def _key(policy: Policy, name: str) -> tuple[Status, str, list[str] | None]:
    """Whether the provider accepts its key, and the models that it lists, if it has a list."""
    if policy.engine == "rules":
        detail = f"{name} is not used under `rules`; `copydesk doctor --engine models` checks it"
        return "skipped", detail, None
    try:
        endpoint = Endpoint.of(policy, name)
        names = listed_models(endpoint)
    except CopydeskError as error:
        return "failed", str(error), None
    variable = endpoint.provider.key_env
    if variable and names is None:
        detail = f"{variable} is set, but {endpoint} has no list of models; --live tries it"
        return "warning", detail, None
    answer = f"takes the key in {variable}" if variable else "answers, and is sent no key"
    return "ok", f"{endpoint} {answer}", names


def _model(policy: Policy, model: str, key: Status, names: list[str] | None) -> Answer:
    if key in ("skipped", "failed"):
        return "skipped", "not checked" if key == "failed" else "not used under `rules`"
    model_id = model.partition("/")[2]
    if names is not None and not is_listed(model_id, names):
        nearest = ", ".join(get_close_matches(model_id, names, cutoff=0))
        return "failed", f"its provider does not list it; the nearest are {nearest:.200}"
    found = "listed" if names else "its name could not be checked"
    if price := policy.prices.get(model):
        cost = f"${price.input:g} in and ${price.output:g} out for a million tokens"
        return "ok" if names else "warning", f"{found}; {cost}"
    return "warning", f"{found}; no entry under `prices`, so only loop.max_tokens binds"


def _search(workspace: Workspace) -> Iterator[Answer]:
    facts = workspace.policy.facts.model_copy(update={"max_searches": 1})
    models = Gateway(workspace.policy) if workspace.policy.engine == "models" else None
    plan = Context(workspace, models).plan
    if plan.search == "anthropic":
        detail = "Anthropic's web search is set up; each search is billed, so only --live tries it"
        yield "skipped", detail
    elif plan.search is None:
        detail = f"facts are checked only against each article's own sources: {plan.why_no_search}"
        unmet = facts.search == "anthropic" or (models and facts.search == "auto")
        yield "warning" if unmet else "skipped", detail
    elif (Wikipedia(facts) if plan.search == "wikipedia" else Searxng(facts))(PROBE):
        yield "ok", f"{plan.search} answered a trial search"
    else:
        yield "warning", f"{plan.search} answers, but found nothing for a trial search"


def _verifiers(policy: Policy) -> Iterator[Answer]:
    for verifier in (variant.facts.verifier for variant in policy.variants()):
        if verifier == "nli" and not (find_spec("torch") and find_spec("transformers")):
            yield "failed", f"facts.verifier is `nli`, which needs the nli extra: {NLI_INSTALL}"
        elif verifier == "auto" and policy.engine == "rules":
            yield "ok", f"rules. {NLI_ADVICE}"
        elif verifier == "model" and policy.engine == "rules":
            yield "failed", "facts.verifier is `model`, which needs `engine: models`"


def _store(workspace: Workspace) -> Iterator[Answer]:
    try:
        if (store := Store.existing(workspace)) is None:
            yield "ok", "the first run will create it"
            return
        with store:
            if damage := damage_in(store):
                raise StoreError(f"{store.name}: {damage}")
        yield "ok", f"{store.name} is sound"
    except StoreError as error:
        yield "failed", f"{error}. {_WAY_OUT}"


def _folders(workspace: Workspace) -> Iterator[Answer]:
    """Fail if a run could not write its files, or the night's folder is missing."""
    for folder in (workspace.state, workspace.state / "runs", workspace.revised):
        nearest = next(p for p in (folder, *folder.parents) if p.is_symlink() or p.exists())
        try:
            with tempfile.TemporaryFile(dir=nearest, buffering=0) as file:
                file.write(b"x")
        except OSError as error:
            yield "failed", f"nothing can be written to {folder}: {error.strerror}"
            break
    nightly = workspace.policy.nightly
    # Somebody who only runs single articles has no use for the default folder.
    if nightly.folder != type(nightly)().folder and not (workspace.root / nightly.folder).exists():
        yield "failed", f"nightly.folder is {nightly.folder}, but there is no such folder"


def _what_applies(path: Path, workspace: Workspace) -> Iterator[Answer]:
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
    yield "ok", f"{name}: " + (f"overrides apply for {globs}" if globs else "no override applies")
    for key, value in _settings(policy.model_copy(update={"checks": checks})).items():
        origin = "the article" if value != of_policy[key] else origins.get(key)
        if origin or value != defaults.get(key) or key in _ALWAYS_SHOWN:
            brief = [rule["id"] for rule in value] if key == "tells.rules" else value
            shown = json.dumps(brief, ensure_ascii=False)
            origin = origin or ("the default" if value == defaults.get(key) else "the policy")
            yield "ok", f"{key}: {shown} ({origin})"
    for warning in ignored_policy(draft, workspace):
        yield "warning", warning


def _settings(policy: Policy) -> dict[str, Any]:
    return _by_key(policy.model_dump(mode="json", include=set(Override.model_fields)))


def _by_key(sections: dict[str, dict[str, Any]]) -> dict[str, Any]:
    return {
        f"{name}.{key}": value for name, keys in sections.items() for key, value in keys.items()
    }


def _try_live(options: RunOptions, workspace: Workspace) -> Iterator[Check]:
    """Make each real request in turn, within one article's limits. The likely cost is logged."""
    policy, trials = workspace.policy, list(_trials(workspace, options.gates))
    requests = (request for _, _, ask in trials for request in rehearse(policy, ask))
    cost = cost_of(usual_calls(requests), policy.prices).cost_usd
    price = "at an unknown cost" if cost is None else f"which will cost about {dollars(cost)}"
    options.progress(f"Making {count(len(trials), 'real request')}, {price}.")
    gateway, denied = Gateway(policy), set()
    for subject, model, ask in trials:
        label, before = f"{subject}: {model}", gateway.usage.tokens
        if provider_of(model) in denied:
            yield Check("live", "skipped", f"{label}: not tried")
            continue
        try:
            answer = ask(gateway)
        except CopydeskError as error:
            if isinstance(error, AccessDenied):
                denied.add(provider_of(model))
            yield Check("live", "failed", f"{label}: {error}")
            continue
        if answer == []:
            yield Check("live", "warning", f"{label} answered, but its search gave nothing to read")
        else:
            tokens = gateway.usage.tokens - before
            yield Check("live", "ok", f"{label} gave a usable reply ({tokens:,} tokens)")
    used = gateway.usage
    yield Check("cost", "ok", f"{used.calls} paid calls; cost: {dollars(used.cost_usd)}")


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
    if "facts" in gates and Context(workspace, Gateway(policy)).plan.search == "anthropic":
        once = policy.facts.model_copy(update={"max_searches": 1})
        model = policy.models.pick("facts")
        yield "search", model, lambda models: AnthropicSearch(models, once, fetch=False)(PROBE)


class _Intercepted(Exception):
    """Stops a step at its first model call. Its arguments are the prompt and the reply's shape."""


class _Interceptor:
    def ask(self, role: Role, prompt: Prompt, shape: type[BaseModel], **place: object) -> None:
        raise _Intercepted(prompt, shape)


def _questions(workspace: Workspace, role: Role) -> Iterator[tuple[Prompt, type[BaseModel]]]:
    """Yield the prompt that the role would send for a small sample, and its reply model, if any."""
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
