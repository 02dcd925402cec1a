"""`copydesk doctor PATH`: the policy that applies to one article, and where each key comes from."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from copydesk.article import Draft
from copydesk.gates.judge.house.settings import settings_for
from copydesk.policy import Policy
from copydesk.policy.ignored import ignored_policy
from copydesk.policy.overrides import Override
from copydesk.policy.workspace import Workspace
from copydesk.tools.doctor import Diagnosis

_ALWAYS_SHOWN = ("tells.pass", "judge.pass")


def what_applies(path: Path, workspace: Workspace) -> Iterator[Diagnosis]:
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
    yield _ok(f"{name}: " + (f"overrides apply for {globs}" if globs else "no override applies"))
    for key, value in _settings(policy.model_copy(update={"checks": checks})).items():
        origin = "the article" if value != of_policy[key] else origins.get(key)
        if origin or value != defaults.get(key) or key in _ALWAYS_SHOWN:
            shown = [rule["id"] for rule in value] if key == "tells.rules" else value
            origin = origin or ("the default" if value == defaults.get(key) else "the policy")
            yield _ok(f"{key}: {json.dumps(shown, ensure_ascii=False)} ({origin})")
    for warning in ignored_policy(draft, workspace):
        yield Diagnosis(topic="policy", status="warning", detail=warning)


def _settings(policy: Policy) -> dict[str, Any]:
    return _by_key(policy.model_dump(mode="json", include=set(Override.model_fields)))


def _by_key(sections: dict[str, dict[str, Any]]) -> dict[str, Any]:
    return {
        f"{name}.{key}": value for name, keys in sections.items() for key, value in keys.items()
    }


def _ok(detail: str) -> Diagnosis:
    return Diagnosis(topic="policy", status="ok", detail=detail)
