"""The rules in force: the built-in pack, less those turned off, plus the house's own."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from threading import Lock
from typing import Any, Literal, NamedTuple
from unicodedata import normalize

import yaml

from copydesk.article import Draft, Span, Spans
from copydesk.article.prose import Prose
from copydesk.core.result import Finding
from copydesk.english.lists import word_list
from copydesk.english.quotes import straighten
from copydesk.policy.lessons import in_force
from copydesk.policy.tells import GROUP, Examples, HouseRule, Rule, TellsPolicy
from copydesk.policy.terms import Term, read_terms
from copydesk.policy.workspace import Workspace
from copydesk.rules.patterns import Alternative, Branches, Matcher, alternatives, parse

FOLDER = Path(__file__).parents[1] / "data" / "rules"
_LOADING = Lock()
"""Held while loading, so that threads that grade articles do not each read the pack."""
_WRAP_WITH_NO_SPACE = re.compile(r"(?<=\|)\n|\n(?=\(\?[=!])")
_CAPTURE = re.compile(r"\((?![?)])")
_SYNTAX = re.compile(r"\\.|\(\?P|\[[^\]]*\]")


class PackExamples(Examples):
    """A built-in rule's examples."""

    suggested: dict[str, str] = {}
    """Text before and after the rule's suggestion is accepted."""


class PackRule(Rule):
    """A built-in rule. In its patterns, `{name}` stands for an entry of `terms.yaml`."""

    examples: PackExamples = PackExamples()
    patterns: list[str] = []
    replace: dict[str, str] = {}
    """More patterns, each with a replacement that is applied unreviewed, and so must be right
    wherever the pattern can match. The first that fits is used."""
    suggest: dict[str, str] = {}
    """Likely wording, for a reader to accept. These patterns find nothing by themselves: each is
    tried at the start of a charged quote, and must end inside it."""
    habit: bool = False
    """Whether a voice profile may excuse it as one of the house's own habits."""
    pool: Literal["wording", "rhetoric"] = "wording"
    """Which free allowance a weak rule uses up. The one for rhetoric is much smaller."""
    detector: str | None = None
    """The function that finds what no pattern can, as `module.function` in this package."""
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
    """Whether it is a matter of proofreading, which reaches into names and headings too."""
    for_a_person: bool = False
    """Whether only a person can know the right words, so that no model is asked to guess."""
    own: bool = False
    """Whether the house wrote it."""
    where: str | None = None
    """For a learned term, the id of the rule that must also flag the words before it applies."""
    required: bool = False
    """Whether a breach that is left open fails the article."""

    def finding(self, draft: Draft, span: Span, **fields: Any) -> Finding:
        """This rule's finding on a stretch of source. `fields` override the rule's own."""
        own = {"rule": self.id, "category": self.category, "why": self.why, "fix": self.fix}
        return draft.finding(*span, **{"gate": "tells", "points": self.points, **own, **fields})


class Form(NamedTuple):
    """What the matcher returns with a match: the pattern's rule, and its replacement if any."""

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
    """The rules in force by id, with a matcher for them and one for the house's allowed terms."""

    rules: dict[str, PackRule]
    matcher: Matcher[Form]
    allowed: Matcher[str]
    has_house_rules: bool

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
    return load_pack(workspace.policy.tells, house_terms(workspace))


def house_terms(workspace: Workspace) -> tuple[Term, ...]:
    """The terms that were learned, and the rows of the term list that they do not replace."""
    file, lessons = workspace.policy.tells.terms, workspace.policy.learned
    terms = {term.avoid: term for term in read_terms(workspace.root / file)} if file else {}
    for one in in_force(lessons):
        if one.avoid and one.use:
            terms[one.avoid] = Term(one.avoid, one.use, "", one.where)
    return tuple(terms.values())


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
    given = [*((rule, None) for rule in policy.rules), *((_from_term(t), t.where) for t in terms)]
    own = [(rule, where) for rule, where in given if rule.id not in off]
    taken = {rule.id for rule, _ in own}
    rules = {name: rule for name, rule in built_in().items() if name not in off | taken}
    forms = [
        (_parsed(source), Form(rule, wording))
        for rule in rules.values()
        for source, wording in (*rule.replace.items(), *dict.fromkeys(rule.patterns).items())
    ]
    for written, where in own:
        rule = rules[written.id] = from_house(written).model_copy(update={"where": where})
        sources = rule.replace or dict.fromkeys(rule.patterns)
        phrases = {_literal(phrase): phrase for phrase in written.phrases}
        forms += [(parse(s), Form(rule, new, phrases.get(s, ""))) for s, new in sources.items()]
    allowed = Matcher((parse(_literal(term)), term) for term in policy.allow)
    return Pack(rules, Matcher(forms), allowed, bool(own))


@cache
def built_in_alternatives(pattern: str) -> list[Alternative]:
    """The alternatives of one of a built-in rule's patterns, read when they are first needed."""
    return alternatives(_parsed(pattern))


def from_house(rule: HouseRule) -> PackRule:
    """Convert a rule from the policy into a `PackRule`."""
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
def _parsed(source: str) -> Branches:
    return parse(_WRAP_WITH_NO_SPACE.sub("", source).replace("\n", " "), _term)


@cache
def _term(name: str) -> Branches:
    """An entry of `terms.yaml`, with groups that capture nothing."""
    source = _read(FOLDER / "terms.yaml").get(name) or word_list(f"grammar.{name}").regex
    return _parsed(_CAPTURE.sub("(?:", source))


@cache
def _read(path: Path) -> Any:
    """Load a YAML file with every value as a string, leaving the types to `PackRule`."""
    return yaml.load(path.read_bytes(), getattr(yaml, "CBaseLoader", yaml.BaseLoader))
