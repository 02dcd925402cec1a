"""A hash of everything that an article's result depends on."""

import hashlib
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from copydesk.article import Draft
from copydesk.article.sidecar import sidecar_of
from copydesk.core.errors import CopydeskError
from copydesk.core.result import GateName
from copydesk.core.version import __version__
from copydesk.gates import load_gate
from copydesk.policy.workspace import Workspace


def fingerprint(draft: Draft, workspace: Workspace, gates: Collection[GateName]) -> str:
    """Changes with the text, its settings, sources and images, the policy, gates or release."""
    workspace = workspace.for_article(draft.path)
    # Moving the schedule or the night's budget changes no result, so it must not bill anew.
    settings = [
        __version__,
        workspace.policy.model_dump_json(exclude={"articles", "nightly"}),
        *gates,
    ]
    digest = hashlib.sha256("\0".join(settings).encode() + b"\0" + draft.original)
    if sidecar := sidecar_of(draft.path):
        digest.update(_content(sidecar))
    for gate in gates:
        with suppress(CopydeskError):  # the gate itself will report it
            for path in load_gate(gate).inputs(draft, workspace):
                digest.update(_content(path))
    return digest.hexdigest()


def source_hash(data: bytes) -> str:
    """A hash of the article's file alone."""
    return hashlib.sha256(data).hexdigest()


def _content(path: Path) -> bytes:
    try:
        if path.is_file():
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").digest()
    except (OSError, ValueError):
        pass
    return b"absent"
