"""The judge under `models`: panels of runs, none of which sees another's answer."""

from functools import partial

from copydesk.article import Draft
from copydesk.evidence.sources import listed
from copydesk.gates.judge.own_rubric import is_standard, rubric_of
from copydesk.gates.judge.panel import Panel
from copydesk.providers.base import Prompt, Started, staggered
from copydesk.rules.house_brief import held_to_the_house, house_brief
from copydesk.scoring.deductions import Run, ask_for_deductions, deduction_prompt
from copydesk.scoring.gate import Context
from copydesk.scoring.rubric import Rubric

_BRIEF = (
    "You are a demanding but fair copy editor, reading an article before it is published."
    " Find the flaws that a careful reader would hold against it, under the categories below."
    " Judge the writing, and never who or what may have written it."
)
_SLIPS = (
    " Under voice, charge also for a slip of grammar or spelling, a wrong word, and a sentence"
    " that makes no sense. Where the article contradicts itself on a fact, charge 10."
)
_HAS_SOURCES = (
    " This article comes with its sources, so under sourcing charge only for an authority that it"
    " leans on and does not name, and not for a figure."
)
# On the usual scale of 1 to 10, an article that ignored half of a checklist would still pass.
_OWN_ITEMS = (
    " Where a category sets a requirement, the scale of points given later does not apply: charge"
    " all of its points if the article does not meet it, and a share if it partly does. For"
    " something that is missing, quote the sentence nearest to where it belongs, and a different"
    " one for each deduction."
)
_SOURCE_CHARACTERS = 40_000


def _prompt(draft: Draft, context: Context, rubric: Rubric) -> Prompt:
    """What every run is sent. An own rubric may ask about substance, so it brings the sources."""
    sources = ""
    if context.policy.judge.has_own_rubric:
        from copydesk.evidence.gather import source_texts  # over 0.1 s to load

        sources = "\n\n".join(
            f"Source: {name}\n{text[:_SOURCE_CHARACTERS]}"
            + ("\n[The rest of this source is not shown.]" if text[_SOURCE_CHARACTERS:] else "")
            for name, text in source_texts(draft, context)
        )
    standard = _standard_categories(rubric)
    brief = _BRIEF
    if "voice" in standard:
        brief += _SLIPS
    if "sourcing" in standard and listed(draft):
        brief += _HAS_SOURCES
    if standard != set(rubric.categories):
        brief += _OWN_ITEMS
    return deduction_prompt(draft, brief, rubric, house_brief(context.workspace), sources)


def _standard_categories(rubric: Rubric) -> set[str]:
    return {name for name, category in rubric.categories.items() if is_standard(name, category)}


def draw_panels(draft: Draft, context: Context, bar: float) -> list[Panel]:
    """One panel, and a second if the first passes the draft though one of its runs failed it."""
    first = draw_panel(draft, context, 1)
    on_any = context.policy.judge.halt_on_unquoted == "any"
    settled = first.hard_fails or first.halting(on_any=on_any)
    if not settled and min(first.scores) < bar <= first.median:
        return [first, draw_panel(draft, context, 2)]
    return [first]


def draw_panel(draft: Draft, context: Context, number: int) -> Panel:
    """A full panel of fresh runs, or a `ProviderError`."""
    rubric = rubric_of(context.workspace)
    prompt = _prompt(draft, context, rubric)
    key = f"judge/round-{context.round}/panel-{number}"

    def one_run(run_index: int, started: Started) -> Run:
        place = f"{key}/run-{run_index + 1}"
        run = ask_for_deductions(
            draft,
            context,
            prompt,
            rubric,
            gate="judge",
            key=place,
            run_index=run_index,
            started=started,
        )
        return held_to_the_house(run, draft, context, _standard_categories(rubric))

    return Panel(
        staggered([partial(one_run, index) for index in range(context.policy.judge.runs)]),
        rubric,
    )
