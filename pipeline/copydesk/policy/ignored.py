"""Find policy that was written for an article, but where copydesk does not read it."""

import os
from collections.abc import Iterator
from pathlib import PurePosixPath

from copydesk.article import Draft
from copydesk.policy import Policy
from copydesk.policy.section import Section
from copydesk.policy.workspace import POLICY_FILE, Workspace

_ADVICE = "To set policy for some paths, use `overrides` in the workspace's policy.yaml."


def ignored_policy(draft: Draft, workspace: Workspace) -> list[str]:
    """Return a warning for each ignored policy file above the article, and for front matter keys.

    A workspace has one policy file, and an article's front matter may set only `checks`.
    """
    name = workspace.name_of(draft.path)
    warnings = [
        f"{file} is ignored, as a workspace has one policy. {_ADVICE}"
        for file in _files(PurePosixPath(name), workspace)
    ]
    if keys := ", ".join(_keys(draft.front_matter.data)):
        cause = "an article may set only `checks`"
        warnings.append(f"{name} sets {keys}, which is ignored, as {cause}. {_ADVICE}")
    return warnings


def _files(article: PurePosixPath, workspace: Workspace) -> Iterator[PurePosixPath]:
    folders = [] if article.is_absolute() else list(article.parents)[:-1]
    for file in (folder / name for folder in folders for name in (POLICY_FILE, "policy.yml")):
        if os.path.isfile(workspace.root / file):  # noqa: PTH113
            yield file


def _keys(settings: dict[str, object], prefix: str = "") -> Iterator[str]:
    """Yield the policy keys in the front matter, such as `loop.max_rounds`, except `checks`.

    Only exact policy keys count, since a site may have its own uses for `images` or `loop`.
    """
    for name, value in settings.items():
        field = Policy.model_fields.get(name)
        shape = field and field.annotation
        if name in ("policy", "copydesk") and isinstance(value, dict) and not prefix:
            yield from _keys(value, f"{name}.")
        elif name == "engine" and value in ("rules", "models"):
            yield prefix + name
        elif isinstance(value, dict) and isinstance(shape, type) and issubclass(shape, Section):
            known = {field.alias or key for key, field in shape.model_fields.items()}
            is_read = name == "checks" and not prefix
            yield from (f"{prefix}{name}.{key}" for key in value if key in known and not is_read)
