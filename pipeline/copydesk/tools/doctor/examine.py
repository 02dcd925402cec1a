"""Check a workspace's set-up without spending anything. Only what a run would reach is asked."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from importlib.util import find_spec
from itertools import product

from copydesk.article import Draft
from copydesk.core.errors import CopydeskError
from copydesk.core.result import GateName
from copydesk.evidence.plan import make_plan
from copydesk.gates.facts.search.services import Searxng, Wikipedia
from copydesk.gates.images.house_art import house_art_for
from copydesk.gates.judge.own_rubric import rubric_of
from copydesk.gates.tells.vale import vale_findings
from copydesk.policy import Policy
from copydesk.policy.facts import NLI_ADVICE, NLI_INSTALL
from copydesk.policy.models import Role, provider_of
from copydesk.policy.workspace import Workspace
from copydesk.providers.catalogue import is_listed, listed_models
from copydesk.providers.endpoint import Endpoint
from copydesk.providers.gateway import Gateway
from copydesk.rules.pack import pack_of
from copydesk.rules.voice import load_voice
from copydesk.scoring.gate import Context
from copydesk.tools.doctor.diagnosis import PROBE, SAMPLE, Diagnosis
from copydesk.tools.doctor.storage import check_storage
from copydesk.tools.estimate import estimate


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


def _policy(workspace: Workspace) -> Diagnosis:
    try:  # these are read only when a gate first needs them
        for policy in workspace.policy.variants():
            under = replace(workspace, policy=policy)
            rubric_of(under)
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
