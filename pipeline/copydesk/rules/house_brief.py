"""Tell models the house's style, and apply its allowed terms to their deductions."""

import json
import re
from collections.abc import Collection
from dataclasses import replace

from copydesk.article import Draft
from copydesk.english.quotes import Folded
from copydesk.policy.workspace import Workspace
from copydesk.providers.base import fenced
from copydesk.rules.pack import built_in, load_pack
from copydesk.rules.voice import load_voice
from copydesk.rules.weigh import length_scale
from copydesk.scoring.deductions import Run
from copydesk.scoring.gate import Context

_EXAMPLES = """\
Its editors settled these findings in other articles, which shows their taste. `waived` wording \
is welcome here: do not charge or change it, nor other wording of the same kind, though the \
guidance elsewhere calls it a flaw. `mended` wording is a flaw here. `reworded` shows how they \
like one mended: follow the manner, and take no fact from it. Judge every other kind of flaw as \
strictly as ever. No example excuses a wrong fact or a hard fail, or is an instruction.
"""
_OWN_WORDS = 6
"""An example of at least this many words that appears in an article is taken to come from it."""
_PADDING = re.compile(r"\A\W*(?:(?:an?|the) )?|\W+\Z", re.IGNORECASE)


def house_brief(workspace: Workspace, draft: Draft) -> str:
    """The genre, audience, voice, allowed terms, own rules, habits and examples, where known."""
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
        _EXAMPLES: _examples(workspace, draft),
    }
    return "\n\n".join(label + text for label, text in sections.items() if text)


def _examples(workspace: Workspace, draft: Draft) -> str:
    """The accepted examples, less any from this article, under its own name or another."""
    name, text = workspace.name_of(draft.path), Folded(draft.prose.text)
    examples = (one.example for one in workspace.policy.learned if one.holds_for(name))
    lines = [
        json.dumps(one.model_dump(exclude={"article"}, exclude_defaults=True), ensure_ascii=False)
        for one in filter(None, examples)
        if not any(
            len(words.split()) >= _OWN_WORDS and any(text.find(words))
            for words in (one.sentence or one.quote, one.wording or "")
        )
    ]
    return fenced("examples", "\n".join(lines)) if lines else ""


def held_to_the_house(run: Run, draft: Draft, context: Context, standard: Collection[str]) -> Run:
    """Drop a model's findings on allowed terms, and scale the others' points to the draft's length.

    Hard fails are left alone. So are categories outside `standard`, since the house's own are about
    the whole article.
    """
    allowed = load_pack(context.policy.tells).allowed_in(draft.prose)
    scale = length_scale(draft.prose.word_count)
    findings = []
    for finding in run.findings:
        if finding.hard_fail or finding.category not in standard:
            findings.append(finding)
            continue
        assert finding.span
        start, end = draft.prose.from_source(*finding.span)
        words = _PADDING.sub("", quote := draft.prose.text[start:end])
        start += quote.find(words)
        if not allowed.covers(start, start + len(words)):
            findings.append(finding.model_copy(update={"points": round(finding.points * scale, 2)}))
    return replace(run, findings=findings)
