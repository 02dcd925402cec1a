"""The rules in force: the built-in pack, less those turned off, plus the house's own."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from threading import Lock
from typing import Any, Literal, NamedTuple
from unicodedata import normalize

import yaml

from copydesk.article import Spans
from copydesk.article.prose import Prose
from copydesk.english.quotes import straighten
from copydesk.policy.tells import GROUP, Examples, HouseRule, Rule, TellsPolicy
from copydesk.policy.terms import Term, read_terms
from copydesk.policy.workspace import Workspace
from copydesk.rules.compiled import precompiled
from copydesk.rules.patterns import Matcher
from copydesk.rules.syntax import Alternative

FOLDER = Path(__file__).parents[1] / "data" / "rules"
_LOADING = Lock()
"""Articles are graded in threads, which would otherwise each read the pack."""
_WRAP_WITH_NO_SPACE = re.compile(r"(?<=\|)\n|\n(?=\(\?[=!])")
_CAPTURE = re.compile(r"\((?![?)])")
_SYNTAX = re.compile(r"\\.|\(\?P|\[[^\]]*\]")
_TERM = re.compile(r"\{([a-z_]+)\}")


class PackExamples(Examples):
    """A built-in rule's examples."""

    suggested: dict[str, str] = {}
    """Text before and after the rule's suggestion is accepted."""


class PackRule(Rule):
    """A built-in rule. In its patterns, `{name}` stands for an entry of `terms.yaml`."""

    examples: PackExamples = PackExamples()
    patterns: list[str] = []
    replace: dict[str, str] = {}
    """More patterns, each with wording that is safe in its place. The first that fits is used."""
    suggest: dict[str, str] = {}
    """Likely wording, offered to a person. These patterns find nothing by themselves: each is tried
    at the start of a charged quote, and must end inside it.
    A wording such as "creates / created" is a choice of tense."""
    adds_words: int = 0
    """How many words longer than its quote a suggestion may be."""
    filler: bool = False
    """Whether a sentence that holds little else may be offered for cutting."""
    idiom: bool = False
    """Whether careful writers say it too, so that a passing draft is only offered the fix."""
    habit: bool = False
    """Whether it is a way of writing that a house may have, and so no cliché."""
    pool: Literal["wording", "rhetoric"] = "wording"
    """The allowance that a weak rule draws on. People use many such words, and few devices."""
    detector: str | None = None
    """The function in `detectors` that finds what no pattern can."""
    hard_fail: Literal["chatbot_residue", "placeholder"] | None = None
    quote: Literal["match", "clause", "sentence"] = "match"
    """How much a finding quotes: only the match, or on to the end of its clause or sentence."""
    holds_names: bool = False
    """Whether a name may stand inside a match, as in "not just Paris but Rome"."""
    in_names: bool = False
    """Whether a match may itself look like a name, as `[Company Name]` does."""
    quoted_too: bool = False
    """Whether it counts inside quote marks, as it cannot be real speech."""
    unless_cited: bool = False
    """Whether a link or citation close after the match excuses it."""
    unless_near: str | None = None
    """A pattern that excuses it from anywhere else in its sentence."""
    slip: bool = False
    """Whether it is a matter of proofreading. A few of those fail an article of any length."""
    for_a_person: bool = False
    """Whether only a person can know the right words, so that no model is asked to guess."""
    own: bool = False
    """Whether the house wrote it."""
    required: bool = False
    """Whether a breach that is left open fails the article."""


class Form(NamedTuple):
    """What a pattern stands for: its rule, and the safe wording if there is one."""

    rule: PackRule
    wording: str | None
    avoided: str = ""
    """The phrase, if it is one that the house wrote."""


HOUSE_TERM = PackRule(
    id="house-term",
    own=True,
    why="The house's term list has other words for this.",
    fix="Reword it.",
)
"""Each row of `tells.terms` is a rule with this id."""
SPELLING_RULES = {
    "british": "british-spelling",
    "american": "american-spelling",
    None: "mixed-spelling",
}
"""`tells.spelling` turns on one of these."""


@dataclass(frozen=True, eq=False)
class Pack:
    """Rules by id, the matcher of their patterns, and that of the terms that the house allows."""

    rules: dict[str, PackRule]
    matcher: Matcher[Form]
    allowed: Matcher[str]

    def allowed_in(self, prose: Prose) -> Spans:
        """Where the prose uses a term that the house allows."""
        return Spans(match.span() for _, match in self.allowed.matches(prose))


@cache
def built_in() -> dict[str, PackRule]:
    """The rules that ship with copydesk, by id."""
    files = sorted(path for path in FOLDER.glob("*.yaml") if path.stem != "terms")
    return {entry["id"]: PackRule(**entry) for path in files for entry in _read(path)}


def pack_of(workspace: Workspace) -> Pack:
    """The rules that a workspace's policy and its term list ask for."""
    tells = workspace.policy.tells
    return load_pack(tells, read_terms(workspace.root / tells.terms) if tells.terms else ())


def load_pack(policy: TellsPolicy, terms: tuple[Term, ...] = ()) -> Pack:
    """The rules that a policy asks for. A house rule takes the place of one with the same id."""
    with _LOADING:
        return _load_pack(
            policy.model_dump_json(include={"allow", "disable", "rules", "spelling"}), terms
        )


@lru_cache(maxsize=16)
def _load_pack(settings: str, terms: tuple[Term, ...]) -> Pack:
    policy = TellsPolicy.model_validate_json(settings)
    off = {*policy.disable, *(n for key, n in SPELLING_RULES.items() if key != policy.spelling)}
    own = [rule for rule in (*policy.rules, *map(_from_term, terms)) if rule.id not in off]
    taken = {rule.id for rule in own}
    rules = {name: rule for name, rule in built_in().items() if name not in off | taken}
    forms: list[tuple[str | list[Alternative], Form]] = [
        (_ready(source), Form(rule, wording))
        for rule in rules.values()
        for source, wording in (*rule.replace.items(), *dict.fromkeys(rule.patterns).items())
    ]
    for written in own:
        rule = rules[written.id] = from_house(written)
        sources = rule.replace or dict.fromkeys(rule.patterns)
        phrases = {_literal(phrase): phrase for phrase in written.phrases}
        forms += [(s, Form(rule, wording, phrases.get(s, ""))) for s, wording in sources.items()]
    return Pack(rules, Matcher(forms), Matcher((_literal(term), term) for term in policy.allow))


@cache
def matcher_of(*patterns: str) -> Matcher[str]:
    """Some of a built-in rule's patterns, each labelled by itself, read when first needed."""
    return Matcher((_ready(source), source) for source in patterns)


def _ready(source: str) -> str | list[Alternative]:
    """A built-in pattern as a matcher takes it."""
    return _precompiled().get(source) or _spell_out(source, _terms())


@cache
def _precompiled() -> dict[str, list[Alternative]]:
    def patterns() -> dict[str, str]:
        rules = built_in().values()
        sources = (s for r in rules for s in (*r.replace, *r.patterns, *r.suggest, r.unless_near))
        return {source: _spell_out(source, _terms()) for source in sources if source}

    return precompiled([*sorted(FOLDER.glob("*.yaml")), Path(__file__)], patterns)


def from_house(rule: HouseRule) -> PackRule:
    """A policy's rule in the pack's own shape."""
    phrases = list(map(_literal, rule.phrases))
    fields: dict[str, Any] = rule.model_dump(include={*Rule.model_fields, "required"})
    written = " ".join([*rule.phrases, *(_SYNTAX.sub("", pattern) for pattern in rule.patterns)])
    is_recased = rule.replacement and rule.replacement.lower() in rule.phrases
    fields |= {"own": True, "in_names": written != written.lower() or bool(is_recased)}
    if rule.replacement is None:
        fields["fix"] = rule.fix or "Reword it."
        return PackRule(**fields, patterns=[*phrases, *rule.patterns])
    fields["fix"] = rule.fix or (f"Write “{rule.replacement}”." if rule.replacement else "Cut it.")
    plain = rule.replacement.replace("\\", r"\\")
    grouped = re.sub(
        rf"{GROUP.pattern}|\\",
        lambda mark: rf"\g<{mark[1] or mark[2]}>" if mark.lastindex else r"\\",
        rule.replacement,
    )
    replace = dict.fromkeys(phrases, plain) | dict.fromkeys(rule.patterns, grouped)
    return PackRule(**fields, replace=replace)


def _from_term(term: Term) -> HouseRule:
    usual = f"The house writes “{term.use}”." if term.use else "The house avoids this term."
    why = term.why or usual
    phrases = sorted({normalize("NFC", term.avoid), normalize("NFD", term.avoid)})
    return HouseRule(id=HOUSE_TERM.id, phrases=phrases, replacement=term.use or None, why=why)


def _literal(phrase: str) -> str:
    return " ".join(map(re.escape, straighten(phrase).split()))


@cache
def _terms() -> dict[str, str]:
    """Each entry of `terms.yaml`, as a group that captures nothing."""
    terms: dict[str, str] = {}
    for name, source in _read(FOLDER / "terms.yaml").items():
        terms[name] = f"(?:{_CAPTURE.sub('(?:', _spell_out(source, terms))})"
    return terms


def _spell_out(source: str, terms: dict[str, str]) -> str:
    line = _WRAP_WITH_NO_SPACE.sub("", source).replace("\n", " ")
    return _TERM.sub(lambda term: terms[term[1]], line)


def _read(path: Path) -> Any:
    """Every value as a string, which leaves the types to `PackRule`."""
    return yaml.load(path.read_bytes(), getattr(yaml, "CBaseLoader", yaml.BaseLoader))
