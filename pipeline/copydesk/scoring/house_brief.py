"""What every model that reads or writes for a publication is told about it."""

from copydesk.policy import Policy


def house_brief(policy: Policy) -> str:
    """The genre, audience, voice, allowed terms and own rules, as far as the policy gives them."""
    tells = policy.tells
    rules = (
        f"- {'; '.join(rule.phrases) or rule.id}: {rule.why} {rule.fix}".strip()
        for rule in tells.rules
        if rule.id not in tells.disable
    )
    sections = {
        "The article's genre: ": policy.judge.genre,
        "Its audience: ": policy.judge.audience,
        "The publication's voice guide:\n": tells.voice_guide,
        "The publication allows these terms: ": "; ".join(tells.allow),
        "Its own rules, on wording that it avoids:\n": "\n".join(rules),
    }
    return "\n\n".join(label + text for label, text in sections.items() if text)
