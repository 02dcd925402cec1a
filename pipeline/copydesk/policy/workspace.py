"""The folder that holds a policy, its state and its revised articles."""

import os
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from pydantic import ValidationError

from copydesk.article.formats import POST
from copydesk.core.errors import BadInput
from copydesk.core.files import write_atomically
from copydesk.core.result import Engine
from copydesk.policy import Policy
from copydesk.policy.facts import Search, VerifierName
from copydesk.policy.load import describe, load_yaml

POLICY_FILE = "policy.yaml"
STDIN = Path("-")


@dataclass(frozen=True)
class Workspace:
    """A policy, and the folder that its relative paths start from."""

    root: Path
    policy: Policy
    policy_file: Path | None = None

    @classmethod
    def find(cls, policy_file: Path | None = None, near: Path | None = None) -> Self:
        """The given policy, else the nearest above the current folder or `near`, else defaults."""
        if policy_file is None:
            starts = [Path.cwd()] if near is None else [Path.cwd(), Path(os.path.realpath(near))]
            folders = (folder for start in starts for folder in (start, *start.parents))
            candidates = (folder / POLICY_FILE for folder in folders)
            policy_file = next((path for path in candidates if os.path.isfile(path)), None)  # noqa: PTH113
        if policy_file is None:
            return cls(Path.cwd(), Policy())
        root = policy_file.absolute().parent.resolve()
        return cls(root, load_yaml(policy_file, Policy).with_lessons(), root / policy_file.name)

    def with_engine(self, engine: Engine | None) -> Self:
        """The same workspace with `--engine` applied."""
        if engine is None:
            return self
        return replace(self, policy=self.policy.model_copy(update={"engine": engine}))

    def facts_offline(self, verifier: VerifierName = "rules", search: Search = "none") -> Self:
        """The same workspace with no page fetched and, by default, no search and no model."""
        keys = {"fetch": False, "search": search, "search_url": None, "verifier": verifier}
        facts = self.policy.facts.model_copy(update=keys)
        return replace(self, policy=self.policy.model_copy(update={"facts": facts}))

    def for_article(self, path: Path) -> Self:
        """The same workspace, with the policy that `overrides` gives this article."""
        if not self.policy.overrides and not self.policy.learned:
            return self
        try:
            return replace(self, policy=self.policy.for_article(self.name_of(path)))
        except ValidationError as error:
            clash = describe(error, Policy)
            raise BadInput(f"{path}: the overrides that match it do not agree: {clash}") from None

    @property
    def state(self) -> Path:
        """Where the store, halted drafts and reports are kept."""
        return self.root / ".copydesk"

    def made_state(self) -> Path:
        """The same folder, created, and out of version control."""
        if not self.state.is_dir():
            write_atomically(self.state / ".gitignore", b"*\n")
        return self.state

    @property
    def revised(self) -> Path:
        """Where passed and approved articles go."""
        return self.root / "revised"

    def name_of(self, path: Path) -> str:
        """What the store calls an article: its path in the workspace, or else its absolute path."""
        if path == STDIN or POST.fullmatch(str(path)):
            return str(path)
        real = os.path.realpath(path)
        # A link in the workspace to a file outside it goes by the link's name.
        for candidate in (real, os.path.abspath(path)):  # noqa: PTH100
            with suppress(ValueError):
                return Path(candidate).relative_to(self.root).as_posix()
        return Path(real).as_posix()

    def kept_file(self, run_id: str, source: Path) -> Path:
        """Return the path of a run's kept version, to which findings' line numbers refer."""
        if POST.fullmatch(source.name):
            return self.run_folder(run_id) / f"{source.name.replace(':', '-')}.html"
        return self.run_folder(run_id) / ("stdin.md" if source == STDIN else source.name)

    def run_folder(self, run_id: str) -> Path:
        """Where one run's kept version and report are."""
        return self.state / "runs" / run_id
