"""Price a run before it is made, from the prompts that its gates would really send."""

import math
import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import Self, get_args

from pydantic import BaseModel, Field

from copydesk.article import Draft
from copydesk.core.errors import CopydeskError, LimitReached
from copydesk.core.result import GateName, Usage
from copydesk.core.text import count
from copydesk.engine.grading import directly, grade
from copydesk.evidence.sources import listed
from copydesk.files.origins import Ref
from copydesk.fixer import Attempts
from copydesk.fixer.prompts import ask_about_meaning, ask_for_replacements
from copydesk.gates import GATES
from copydesk.gates.facts.claims import find_statements
from copydesk.gates.facts.verifiers.model import SECTION
from copydesk.gates.facts.verifiers.prompt import WHOLE
from copydesk.policy import Policy
from copydesk.policy.facts import Search
from copydesk.policy.models import Price, Role
from copydesk.policy.workspace import Workspace
from copydesk.providers import prices
from copydesk.providers.base import Request
from copydesk.providers.budget import RunBudget, dollars
from copydesk.providers.gateway import Gateway, rehearse
from copydesk.providers.outbox import has_batches
from copydesk.runs.options import RunOptions
from copydesk.scoring.gate import Context
from copydesk.store import Store
from copydesk.store.runs import PastRun, latest_paid_runs
from copydesk.tools.printout import Printout, Section

Call = tuple[str, Usage]
"""A model, and what one call to it uses."""
BY_MODEL = ("auto", "model")
"""The values of `facts.verifier` under which a model checks the facts."""
_FEW_HITS = 0.3
"""The lowest cache hit rate that Anthropic quotes for message batches."""
_SHORT_REPLY, _USUAL_REPLY, _LONG_REPLY = 10, 600, 2000
"""The tokens that a model is assumed to write, its thinking included."""
_USUAL_ROUNDS = 2
_PAST_RUNS = 30
_FIXED_PART = 8000
"""A run's fixed overhead (instructions and reply), counted as characters of article text."""
_WEB_VERDICTS = Usage(calls=1, input_tokens=WHOLE // 3, output_tokens=3 * _LONG_REPLY)
"""The most that one call uses to check a section's claims against web pages."""


class Bound(BaseModel):
    """One end of an estimate. The cost is None if a model's price is not known."""

    calls: int = 0
    tokens: int = 0
    cost_usd: float | None = 0.0

    @classmethod
    def of(cls, parts: Iterable[Usage | Self]) -> Self:
        """The parts, added up."""
        usages = (Usage(calls=p.calls, input_tokens=p.tokens, cost_usd=p.cost_usd) for p in parts)
        return cls.model_validate(sum(usages, Usage()), from_attributes=True)

    def clamped(self, least: Self, most: Self) -> Self:
        """Return a copy with each figure kept between `least` and `most`, where all are known."""
        figures = {
            name: min(max(low, value), high)
            for (name, value), (_, low), (_, high) in zip(self, least, most, strict=True)
            if None not in (low, value, high)
        }
        return self.model_copy(update=figures)


class Estimate(BaseModel):
    """The least, the most and the likely use of some work."""

    least: Bound = Bound()
    most: Bound = Bound()
    likely: Bound | None = None
    past_runs: int = 0
    """How many of the workspace's runs `likely` is based on. With none, it is a guess."""
    limit: str | None = None
    """The message for a limit that would stop even the cheapest case, or None."""
    in_batches: dict[str, Bound] = Field(default={}, exclude_if=lambda ends: not ends)
    """Under `nightly.batches`: `least`, `least_with_few_hits` and `most` at batch prices."""

    @classmethod
    def total(cls, parts: Sequence[Self]) -> Self:
        """The estimate for all of these together."""
        likely = [part.likely for part in parts if part.likely]
        batched = [part.in_batches for part in parts if part.in_batches]
        return cls(
            least=Bound.of(part.least for part in parts),
            most=Bound.of(part.most for part in parts),
            likely=Bound.of(likely) if likely else None,
            past_runs=max((part.past_runs for part in parts), default=0),
            limit=next((part.limit for part in parts if part.limit), None),
            in_batches={end: Bound.of(b[end] for b in batched) for a in batched[:1] for end in a},
        )

    def describe(self) -> str:
        """One line for people to read."""
        least, most, likely = self.least, self.most, self.likely
        if not most.calls:
            return "no model calls, so no cost"
        calls = _range(f"{least.calls:,}", f"{most.calls:,}")
        tokens = _range(_rounded(least.tokens), _rounded(most.tokens))
        cost = _range(dollars(least.cost_usd), dollars(most.cost_usd))
        if most.cost_usd is None:
            cost = "cost unknown (a model has no entry under `prices`)"
            tokens += f" (likely {_rounded(likely.tokens)})" if likely else ""
        elif likely and likely.cost_usd is not None:
            cost += f", likely {dollars(likely.cost_usd)}"
        return f"{calls} model calls, about {tokens} tokens, {cost}"

    def remarks(self) -> Iterator[str]:
        """What the likely figure is based on, and what a night of message batches would cost."""
        if self.past_runs and self.most.calls:
            yield f"The likely figure goes by this workspace's last {count(self.past_runs, 'run')}."
        elif self.most.calls:
            yield "The likely figure is a guess, until this workspace has runs with these models."
        if self.in_batches and self.most.cost_usd:
            least, few_hits, most = (end.cost_usd for end in self.in_batches.values())
            line = f"In a night of message batches: {_range(dollars(least), dollars(most))}."
            if (few_hits or 0) > (direct := self.least.cost_usd or 0):
                line += (
                    " A direct night can be cheaper: if replies are short and only"
                    f" {_FEW_HITS:.0%} of a batch's repeated prompts are found in the cache, the"
                    f" least is {dollars(few_hits)}, against {dollars(direct)}."
                )
            yield line


def _range(least: str, most: str) -> str:
    return least if least == most else f"{least} to {most}"


def _rounded(tokens: int) -> str:
    return f"{float(f'{tokens:.2g}'):,.0f}"


def price_articles(
    options: RunOptions, paths: Sequence[Ref], read: Callable[[Ref], Draft]
) -> Printout:
    """What running each article would cost, and the total. Nothing is run or stored."""
    workspace, gates = options.workspace, options.gates
    estimates: dict[Ref, Estimate] = {}
    engine, past, problems = workspace.policy.engine, [], []
    if engine == "models" and (store := Store.existing(workspace)):
        with store:
            past = latest_paid_runs(store, gates, _PAST_RUNS)
    for path in paths:
        try:
            estimates[path] = estimate(read(path), workspace, gates, past)
        except CopydeskError as error:
            problems.append(str(error))
            continue
        if limit := estimates[path].limit:
            options.progress(f"{path}: would halt before it was graded, as {limit}")
    total = Estimate.total(list(estimates.values()))
    lines = [f"{path}: {one.describe()}" for path, one in estimates.items()]
    if estimates:
        lines.append(f"Estimate: {total.describe()} (engine: {engine}). Nothing was run.")
        lines += total.remarks()
    elif not paths:
        lines.append("No article is due, so there is no cost.")
    rows = [{"path": str(path), **one.model_dump()} for path, one in estimates.items()]
    data = {"engine": engine, "estimates": rows, "total": total}
    return Printout(data, [Section(lines=lines)], problems)


def estimate(
    draft: Draft,
    workspace: Workspace,
    gates: Collection[GateName] = GATES,
    past: Sequence[PastRun] = (),
) -> Estimate:
    """Estimate a run's cost, from passing at once to using every round, within the run's limits.

    It makes no call, needs no key and uses no network.
    """
    workspace = workspace.for_article(draft.path)
    policy, loop = workspace.policy, workspace.policy.loop
    if policy.engine == "rules":
        return Estimate()
    asked = {gate: _requests(draft, workspace, gate) for gate in gates if gate != "facts"}
    fix = rehearse(
        policy, lambda m: ask_for_replacements(draft, [], Attempts(), Context(workspace, m))
    )
    # At most, the meaning check reads the whole article before and after.
    whole = [{"before": draft.text, "after": draft.text}]
    fix += rehearse(policy, lambda models: ask_about_meaning(whole, Context(workspace, models)))
    # Any version may draw a second panel. Images do not change, so they are seen once.
    grading = asked.get("tells", []) + asked.get("judge", []) * 2
    longest = grading + asked.get("images", []) + (fix + grading) * loop.max_rounds
    certain, for_facts, on_the_web = _facts(draft, workspace) if "facts" in gates else ([], [], 0)
    longest += for_facts
    certain += [request for requests in asked.values() for request in requests]
    cheapest, dearest = list(_at_least(certain)), list(_at_most(longest))
    dearest += [(policy.models.pick("facts"), _WEB_VERDICTS)] * on_the_web
    limits = Bound(calls=sys.maxsize, tokens=loop.max_tokens, cost_usd=loop.max_cost_usd)

    def end(calls: list[Call], table: Mapping[str, Price]) -> Bound:
        return cost_of(calls, table).clamped(Bound(), limits)

    least, most = end(cheapest, policy.prices), end(dearest, policy.prices)
    models = {model for role in get_args(Role) for model in policy.models.of(role)}
    if past := [run for run in past if all(model in models for model, _ in run.calls)]:
        likely = _mean_of(past, len(draft.text), policy)
    else:
        one_round = fix + asked.get("tells", []) + asked.get("judge", [])
        usual = certain + one_round * min(_USUAL_ROUNDS, loop.max_rounds)
        likely = cost_of(usual_calls(usual), policy.prices)
    likely, limit = likely.clamped(least, most), _limit_met(certain, policy)
    found = Estimate(least=least, most=most, likely=likely, past_runs=len(past), limit=limit)
    if policy.nightly.batches and any(has_batches(policy, request.model) for request in longest):
        found.in_batches = {
            "least": end(cheapest, _batch_prices(policy, 1)),
            "least_with_few_hits": end(cheapest, _batch_prices(policy, _FEW_HITS)),
            "most": end(dearest, _batch_prices(policy, 1)),
        }
    return found


def estimate_panels(draft: Draft, workspace: Workspace, fewest: int, most: int) -> Estimate:
    """Estimate the cost of `fewest` to `most` panels. At most, every run retries its quotes."""
    panel, policy = _requests(draft, workspace, "judge"), workspace.policy
    return Estimate(
        least=cost_of(_at_least(panel * fewest), policy.prices),
        most=cost_of(_at_most(panel * most * 2), policy.prices),
        limit=_limit_met(panel * fewest, policy),
    )


def cost_of(calls: Iterable[Call], table: Mapping[str, Price]) -> Bound:
    """The calls' total at these prices."""
    return Bound.of(prices.priced(used, table.get(model)) for model, used in calls)


def _mean_of(past: Sequence[PastRun], characters: int, policy: Policy) -> Bound:
    """The runs' mean at today's direct prices, scaled to an article of this length.

    It is a mean and not a median, so that the figures of a night's articles add up.
    """
    total = cost_of((call for run in past for call in run.calls), policy.prices)
    share = (characters + _FIXED_PART) / sum(run.characters + _FIXED_PART for run in past)
    return Bound(
        calls=round(total.calls / len(past)),
        tokens=round(total.tokens * share),
        cost_usd=total.cost_usd and round(total.cost_usd * share, 8),
    )


def _batch_prices(policy: Policy, hit_rate: float) -> dict[str, Price]:
    """Prices in message batches, where a repeated prompt that misses the cache is written again."""
    table = dict(policy.prices)
    for model, price in policy.prices.items():
        if has_batches(policy, model) and (half := prices.in_batch(price)):
            read, write = prices.cache_prices(half)
            repeated = hit_rate * read + (1 - hit_rate) * write
            table[model] = half.model_copy(update={"cache_read": repeated})
    return table


def _requests(draft: Draft, workspace: Workspace, gate: GateName) -> list[Request]:
    def grade_once(models: Gateway) -> None:
        verdict = grade(draft, Context(workspace, models), [gate], directly)
        if gate in verdict.errors:
            raise verdict.errors[gate]

    # Threads record them in any order, and a panel's runs must stand together.
    return sorted(rehearse(workspace.policy, grade_once), key=lambda request: request.key)


def _facts(draft: Draft, workspace: Workspace) -> tuple[list[Request], list[Request], int]:
    """Return the facts gate's requests: the certain ones, and all that it may make.

    The third value is how many more calls it may make to check claims against web pages.
    """
    policy = workspace.policy
    plan = Context(workspace, Gateway(policy)).plan
    by_model = policy.facts.verifier in BY_MODEL
    search: Search = "anthropic" if plan.search == "anthropic" else "none"
    offline = workspace.facts_offline("model" if by_model else "rules", search)
    # A rehearsal gives no verdicts, so the gate asks for each section twice.
    rehearsed = _requests(draft, offline, "facts")
    requests = [r for at, r in enumerate(rehearsed) if r not in rehearsed[:at]]

    has_links = plan.fetch and bool(draft.layout.links or listed(draft))
    # A claim is searched for only if what came with the article does not settle it.
    certain = [r for r in requests if not (r.prompt.tools and (has_links or listed(draft)))]
    # Linked pages take one call for each section. What a search finds takes up to two.
    claims = [placed.claim for placed in find_statements(draft)] if by_model else []
    searches = bool(plan.search) and not all(claim.is_plain for claim in claims)
    on_the_web = math.ceil(len(claims) / SECTION) * (has_links + 2 * searches)
    # Each round has its changed sentences judged.
    again = [r for r in requests if not r.prompt.tools] * policy.loop.max_rounds
    return certain, requests + again, on_the_web


def _at_least(requests: Iterable[Request]) -> Iterator[Call]:
    """Yield each call's lowest usage: a short reply, at most one search, and repeats cached."""
    seen = set()
    for request in requests:
        prompt, read = request.prompt, prices.prompt_tokens(request.prompt)
        usage = Usage(calls=1, output_tokens=_SHORT_REPLY, searches=min(1, len(prompt.tools)))
        if (cached := (request.model, prompt.system, prompt.parts)) in seen:
            usage.cache_read_tokens = read
        else:
            usage.input_tokens = read
        seen.add(cached)
        yield request.model, usage


def usual_calls(requests: Iterable[Request]) -> Iterator[Call]:
    """Yield each call's typical usage: a usual reply, at most one search, cache hits in a panel."""
    last = None
    for request in requests:
        prompt, read = request.prompt, prices.prompt_tokens(request.prompt, request.model)
        usage = Usage(calls=1, output_tokens=_USUAL_REPLY)
        if prompt.tools:
            usage.searches, usage.input_tokens = 1, prices.TOOL_RESULT_TOKENS
        if last == (request.model, prompt):
            usage.cache_read_tokens = read
        else:
            usage.cache_write_tokens = read
        last = request.model, prompt
        yield request.model, usage


def _at_most(requests: Iterable[Request]) -> Iterator[Call]:
    """Yield each call's highest usage: a long reply, every allowed search, and no cache hits."""
    for request in requests:
        prompt, read = request.prompt, prices.prompt_tokens(request.prompt, request.model)
        written = min(_LONG_REPLY, prompt.max_tokens)
        usage = Usage(calls=1, cache_write_tokens=read, output_tokens=written)
        yield request.model, usage + prices.tool_usage(prompt)


def _limit_met(requests: Sequence[Request], policy: Policy) -> str | None:
    """Why the run's budget would refuse these calls even at their cheapest, if it would."""
    budget = RunBudget(policy.loop.max_cost_usd, policy.loop.max_tokens)
    for request, (model, least) in zip(requests, _at_least(requests), strict=True):
        most = prices.ceiling(request.prompt, price := policy.prices.get(model))
        try:
            budget.reserve(most)
        except LimitReached as error:
            return str(error)
        budget.settle(most, prices.priced(least, price))
    return None
