"""The house's standard, as models are told it and as their deductions are held to it."""

from collections.abc import Collection
from dataclasses import replace

from copydesk.article import Draft
from copydesk.core.result import Finding
from copydesk.policy.workspace import Workspace
from copydesk.rules.pack import built_in, load_pack
from copydesk.rules.voice import load_voice
from copydesk.rules.weigh import length_scale
from copydesk.scoring.deductions import Run
from copydesk.scoring.gate import Context


def house_brief(workspace: Workspace) -> str:
    """The genre, audience, voice, allowed terms, own rules and habits, as far as they are known."""
    policy, voice = workspace.policy, load_voice(workspace)
    tells = policy.tells
    rules = (
        f"- {'; '.join(rule.phrases) or rule.id}: {rule.why} {rule.fix}".strip()
        for rule in tells.rules
        if rule.id not in tells.disable
    )
    habits = (
        f"- {name}, about {rate:.2g} in 1,000 words ({built_in()[name].why})"
        for name, rate in (voice.habits if voice else {}).items()
    )
    sections = {
        "The article's genre: ": policy.judge.genre,
        "Its audience: ": policy.judge.audience,
        "The publication's voice guide:\n": tells.voice_guide,
        "Its spelling: ": (tells.spelling or "").title(),
        "The publication allows these terms: ": "; ".join(tells.allow),
        "Its own rules, on wording that it avoids:\n": "\n".join(rules),
        "Its own writers have these habits, which are no flaw at such rates:\n": "\n".join(habits),
    }
    return "\n\n".join(label + text for label, text in sections.items() if text)


def held_to_the_house(run: Run, draft: Draft, context: Context, standard: Collection[str]) -> Run:
    """A model's run, charged as the rules are: never for an allowed term, and scaled to length.

    Only `standard` categories are. One of the house's own is a requirement of the whole article.
    """
    allowed, scale = load_pack(context.policy.tells).allowed_in(draft.prose), length_scale(draft)

    def is_style(finding: Finding) -> bool:
        return finding.category in standard and not finding.hard_fail

    def is_allowed(finding: Finding) -> bool:
        return bool(finding.span and allowed.covers(*draft.prose.from_source(*finding.span)))

    findings = [
        f.model_copy(update={"points": round(f.points * scale, 2)}) if is_style(f) else f
        for f in run.findings
        if not (is_style(f) and is_allowed(f))
    ]
    return replace(run, findings=findings)
