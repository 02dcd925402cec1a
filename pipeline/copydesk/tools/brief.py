"""The brief that a writer or a writing agent works from: what this house wants, in a page."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from copydesk.core.result import Edit, Finding
from copydesk.core.text import one_line
from copydesk.policy.workspace import Workspace
from copydesk.rules.catalogue import all_rules
from copydesk.rules.pack import house_terms
from copydesk.rules.voice import load_voice
from copydesk.store import Store
from copydesk.store.runs import finished_runs

_RUNS_READ = 200
_FLAWS_LISTED = 8
_ITEMS_LISTED = 40
_USUAL_FLAWS = (
    "not-just",
    "inflated-significance",
    "ing-commentary",
    "sales-pitch",
    "vague-attribution",
    "tidy-closer",
)
"""The rules to warn of in a workspace that has no runs yet."""


def writers_brief(workspace: Workspace) -> str:
    """The voice, terms, requirements and commonest flaws, as Markdown. Empty parts are left out."""
    own_flaws = list(_own_flaws(workspace))
    parts = {
        "Voice": _voice(workspace),
        "Terms": _terms(workspace),
        "Every article": _requirements(workspace),
        "Commonest flaws in this house's drafts": own_flaws,
        "Common flaws in machine drafts": () if own_flaws else _usual_flaws(workspace),
    }
    lists = {title: "".join(f"- {one_line(x)}\n" for x in part) for title, part in parts.items()}
    return "\n".join(f"## {title}\n\n{lines}" for title, lines in lists.items() if lines)


def _voice(workspace: Workspace) -> Iterator[str]:
    policy, voice = workspace.policy, load_voice(workspace)
    foreign = [*voice.sentences.foreign] if voice and voice.sentences.are_enough else []
    yield from _labelled(
        ("Genre", policy.judge.genre),
        ("Readers", policy.judge.audience),
        ("Voice", policy.tells.voice_guide),
        ("Spelling", (policy.tells.spelling or "").title()),
        ("Traits that the house hardly ever shows", _listed(foreign)),
    )


def _terms(workspace: Workspace) -> Iterator[str]:
    tells = workspace.policy.tells
    terms = house_terms(workspace)
    yield from _labelled(
        ("Write", _listed([f"“{term.use}”, not “{term.avoid}”" for term in terms if term.use])),
        ("Avoid", _listed([term.avoid for term in terms if not term.use])),
        ("Allowed here", _listed(tells.allow)),
    )
    for rule in [rule for rule in tells.rules if rule.id not in tells.disable][:_ITEMS_LISTED]:
        instead = f" Write “{rule.replacement}”." if rule.replacement and rule.phrases else ""
        yield f"{_listed(rule.phrases) or rule.id}: {rule.why}{instead} {rule.fix}".strip()


def _requirements(workspace: Workspace) -> Iterator[str]:
    policy, checks = workspace.policy, workspace.policy.checks
    yield "Keep to what your sources say, and name the source of any statistic."
    yield "Leave no placeholder or note to the editor, and give each image alt text."
    yield from _labelled(
        ("Sections", _listed(checks.sections)),
        ("Fewest words", checks.min_words),
        ("Most words", checks.max_words),
        ("Fewest sources", checks.min_sources),
        ("Citations for each 120 words", checks.citations_per_120_words),
        ("Figures", checks.cite_figures and "cite a source in each sentence that has one"),
        ("Must mention", _listed(checks.key_facts)),
        ("Must never say", _listed(checks.forbidden)),
        *(policy.judge.hard_fails or {}).items(),
        *((name, one.description) for name, one in (policy.judge.categories or {}).items()),
        ("Other rules apply in", _listed([path for o in policy.overrides for path in o.paths])),
    )


def _own_flaws(workspace: Workspace) -> Iterator[str]:
    """The rules that the most recent articles broke most often, each with their own examples."""
    if (store := Store.existing(workspace)) is None:
        return
    with store:
        runs = finished_runs(store, [], _RUNS_READ)
    rules, off = all_rules(workspace.policy.every_rule()), workspace.policy.tells.disable
    allowed = {term.casefold() for term in workspace.policy.tells.allow}
    articles: dict[str, set[str]] = defaultdict(set)
    quotes: dict[str, Counter[str]] = defaultdict(Counter)
    for run in runs:
        flaws: list[Finding | Edit] = [*run.result.findings, *run.result.edits]
        for flaw in flaws:
            quote = (flaw.quote or "").strip()
            if flaw.rule in rules and flaw.rule not in off and quote.casefold() not in allowed:
                articles[flaw.rule].add(run.article)
                quotes[flaw.rule][one_line(quote, 60)] += 1
    for id in sorted(articles, key=lambda id: (-len(articles[id]), id))[:_FLAWS_LISTED]:
        examples = ", ".join(f"“{quote}”" for quote, _ in quotes[id].most_common(2))
        yield f"{examples}: {rules[id].why} {rules[id].fix}"


def _usual_flaws(workspace: Workspace) -> Iterator[str]:
    rules = all_rules([])
    for rule in (rules[id] for id in _USUAL_FLAWS if id not in workspace.policy.tells.disable):
        yield f"“{rule.examples.match[0]}”: {rule.why} {rule.fix}"


def _labelled(*pairs: tuple[str, object]) -> Iterator[str]:
    return (f"{label}: {value}" for label, value in pairs if value)


def _listed(items: Sequence[str]) -> str:
    more = f"; and {len(items) - _ITEMS_LISTED:,} more" if items[_ITEMS_LISTED:] else ""
    return "; ".join(items[:_ITEMS_LISTED]) + more
