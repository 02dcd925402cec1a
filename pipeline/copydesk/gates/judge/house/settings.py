"""The checks that apply to one article: the policy's, with its front matter's overrides."""

from pydantic import BaseModel, ValidationError

from copydesk.article import Draft
from copydesk.core.errors import BadInput
from copydesk.policy.checks import ChecksPolicy
from copydesk.policy.load import describe

# Front matter keeps YAML's values as strings, so these arrive as they were typed.
_OFF = ("", "~", "null", "none", "off", "false", "no")


class _FrontMatter(BaseModel):
    checks: ChecksPolicy


def settings_for(draft: Draft, policy: ChecksPolicy) -> ChecksPolicy:
    """Each key under `checks:` replaces the policy's. A `BadInput` names what cannot be read."""
    front = draft.front_matter
    if front.error and (policy.any_on or "checks" in draft.text[: front.end]):
        raise BadInput(f"{draft.path}: house checks cannot run, as {front.error}")
    overrides = front.data.get("checks", "")
    if overrides == "":
        return policy
    if str(overrides).lower() in ("off", "false"):
        return ChecksPolicy()
    if isinstance(overrides, dict):
        merged = policy.model_dump() | overrides
        overrides = {key: value for key, value in merged.items() if not _turns_off(key, value)}
    try:
        return _FrontMatter.model_validate({"checks": overrides}).checks
    except ValidationError as error:
        problem = describe(error, _FrontMatter)
        raise BadInput(f"{draft.path}: in the front matter, {problem}") from None


def _turns_off(key: str, value: object) -> bool:
    return key in ChecksPolicy.model_fields and str(value).lower() in _OFF
