"""Scorecard cases: an article with planted flaws, and what must become of it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, ValidationError, model_validator

from copydesk.article import Draft
from copydesk.core.errors import BadInput, PolicyError
from copydesk.core.result import ReasonCode
from copydesk.policy import Policy
from copydesk.policy.checks import Phrase
from copydesk.policy.facts import VerifierName
from copydesk.policy.load import describe, load_yaml
from copydesk.policy.section import Section
from copydesk.policy.workspace import Workspace
from copydesk.tools.scaffold import DATA

SUFFIX = ".case.yaml"


class Flaw(Section):
    """Something wrong that was put in the article on purpose."""

    quote: str = Field(pattern=r"\S")
    """The flaw's words, which must occur once. Line wraps do not matter."""
    fixed_by: Literal["rules", "models", "person"] = "rules"
    """The simplest engine that should fix it, or `person` if neither may."""
    fix: str | None = None
    """What should stand in its place. The stand-in fixer writes this."""
    trap: str | None = Field(default=None, pattern=r"\S")
    """A harmful wording that the stand-in fixer tries first."""
    evidence: str | None = None
    """For a wrong fact, the source's words with which the stand-in fact-checker refutes it."""

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        if self.fixed_by == "models" and self.fix is None:
            raise ValueError("`fixed_by: models` needs a `fix` for the stand-in to write")
        if self.fixed_by == "rules" and self.trap:
            raise ValueError("a `trap` needs `fixed_by: models` or `fixed_by: person`")
        return self


def _for_both_engines(value: Any) -> Any:
    return value if isinstance(value, dict) else {"rules": value, "models": value}


class Outcomes(Section):
    """How the run should end under each engine: `passed`, or the reason that it halts for."""

    rules: Literal["passed", ReasonCode] = "passed"
    """With no model."""
    models: Literal["passed", ReasonCode] = "passed"
    """With the stand-in for each model."""


class Script(Section):
    """The contents of a case file."""

    version: Literal[1]
    """The format of the file, which is 1."""
    about: str = ""
    """What the case is for."""
    article: str | None = None
    """By default, the Markdown file of the same name."""
    policy: dict[str, Any] = {}
    """Policy keys for this case alone."""
    flaws: list[Flaw] = []
    facts: list[Phrase] = []
    """Phrases that must survive, such as hedges. Figures and names need no listing."""
    protected: list[str] = []
    """Passages that must not change at all."""
    nitpicks: list[Phrase] = []
    """Sound wording that one run in each panel objects to. It must stay."""
    misquotes: list[Phrase] = []
    """Words that every run charges for, though the article does not hold them."""
    outcome: Annotated[Outcomes, BeforeValidator(_for_both_engines)] = Outcomes()
    """`passed` or the reason for halting, for both engines or for each."""
    max_rounds: int | None = Field(default=None, ge=0)
    """The most rounds allowed. By default, the policy's."""
    max_tokens: int | None = Field(default=None, ge=0)
    """The most tokens allowed. By default, the policy's."""


@dataclass(frozen=True)
class Case:
    """A script, with its article and the workspace that it runs in."""

    name: str
    script: Script
    draft: Draft
    workspace: Workspace


def places(words: str, text: str) -> list[re.Match[str]]:
    """Wherever the text holds these very words, however its lines are wrapped."""
    pattern = r"\s+".join(map(re.escape, words.split()))
    return list(re.finditer(rf"(?!\B\w){pattern}(?<!\w\B)", text))


def built_in_cases(workspace: Workspace) -> list[Case]:
    """The shipped cases, under the default policy. Only the workspace's models and prices apply."""
    pricing = workspace.policy.model_dump(include={"providers", "models", "prices"})
    policy = Policy.model_validate({**pricing, "loop": {"max_cost_usd": 1000}})
    folder = (DATA / "cases").resolve()
    files = sorted(folder.glob(f"*{SUFFIX}"))
    return [_read(file, file.name, Workspace(folder, policy)) for file in files]


def own_cases(paths: Sequence[Path], workspace: Workspace) -> list[Case]:
    """The named case files and those in the named folders, under the workspace's policy."""
    files: list[Path] = []
    for path in paths:
        found = sorted(path.rglob(f"*{SUFFIX}")) if path.is_dir() else [path]
        if not found:
            raise BadInput(f"{path}: holds no cases (files named like story{SUFFIX})")
        if path.is_file() and path.suffix not in (".yaml", ".yml"):
            raise BadInput(f"{path}: is not a case file, such as {path.stem}{SUFFIX}")
        files += found
    named = {workspace.name_of(file): file for file in files}
    return [_read(file, name, workspace) for name, file in named.items()]


def _read(file: Path, name: str, workspace: Workspace) -> Case:
    script = load_yaml(file, Script)
    stem = file.name.removesuffix(SUFFIX).removesuffix(file.suffix)
    draft = Draft.read(file.parent / (script.article or f"{stem}.md"))
    _check_quotes(file, script, draft)
    house = workspace.for_article(draft.path).policy.model_dump()
    try:
        policy = Policy.model_validate(_merged(house, script.policy))
    except ValidationError as error:
        raise PolicyError(f"{file}: under `policy`, {describe(error, Policy)}") from None
    # No case may reach the web or load a model. `auto` lets the stand-in check the facts.
    verifier: VerifierName = "auto" if any(flaw.evidence for flaw in script.flaws) else "rules"
    offline = Workspace(workspace.root, policy).facts_offline(verifier)
    return Case(name.removesuffix(SUFFIX), script, draft, offline)


def _check_quotes(file: Path, script: Script, draft: Draft) -> None:
    """Raise `BadInput` for a mistyped quote, which would make a check that cannot fail."""
    once = [*(flaw.quote for flaw in script.flaws), *script.nitpicks]
    for words in (*once, *script.facts, *script.protected):
        found = len(places(words, draft.text)) if words.strip() else 0
        if not found:
            raise BadInput(f"{file}: “{words}” is not in {draft.path}")
        if found > 1 and words in once:
            raise BadInput(f"{file}: “{words}” is in {draft.path} {found} times; quote more of it")
    for words in script.misquotes:
        if places(words, draft.text):
            raise BadInput(f"{file}: the misquote “{words}” is in {draft.path}")


def _merged(base: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    merged = {**base, **over}
    for key, value in over.items():
        if isinstance(value, dict) and isinstance(base.get(key), dict):
            merged[key] = _merged(base[key], value)
    return merged
