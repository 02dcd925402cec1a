"""From editors' past choices to the changes of policy that they point to.

Each article has one vote, so that ten waivers in one article prove no more than one.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from heapq import nlargest
from itertools import chain
from operator import attrgetter
from typing import Any, NamedTuple

from copydesk.core.records import RecordedChoice
from copydesk.core.text import count, one_line
from copydesk.learning.wording import Wording
from copydesk.policy import Policy
from copydesk.policy.lessons import Example, Lesson
from copydesk.scoring.deductions import MODEL_RULE

FEWEST_ARTICLES = 3
_FEWEST_FOR_A_RULE = 4
"""The fewest waived findings needed to propose turning a rule off."""
_COPIED = 4
"""Long quotes whose first four words are the same are taken for copies of one passage."""
MAJORITY = 0.8
"""The share of articles that must agree."""
WAIVING, MENDING = ("waive", "undo"), ("accept", "reword", "rewrite", "fix")
_EXAMPLES = {"waived": 4, "mended": 3, "reworded": 3}
"""The most that the models are shown of each kind."""
_RECENT = 200
"""Examples are picked oldest first from this many recent choices, so proposals stay stable."""
_LONGEST_EXAMPLE = 400
_LISTED = 50
_WEIGHTS = dict.fromkeys(WAIVING, 1.0) | dict.fromkeys(MENDING, -1.0)
_FATES = {"waive": "waived", "undo": "undone", "keep": "left"}

Choices = Sequence[RecordedChoice]


def by_people(choices: Choices) -> Iterator[RecordedChoice]:
    """Yield the choices that people made one at a time, leaving out agents and bulk actions."""
    return (choice for choice in choices if not choice.bulk and choice.via != "agent")


class Votes:
    """How many articles had these findings mostly waived, and how many had them mended."""

    def __init__(self, choices: Iterable[RecordedChoice]) -> None:
        balance: dict[str, float] = defaultdict(float)
        with_a_mend = set()
        for choice in choices:
            if choice.pick in _WEIGHTS or _is_a_kept_edit(choice):
                # An edit that was let stand counts, but for less than any choice that was made.
                balance[choice.article] += _WEIGHTS.get(choice.pick, -0.001)
                if choice.pick in MENDING:
                    with_a_mend.add(choice.article)
        self.waived = sum(votes > 0 for votes in balance.values())
        self.mended = len(balance) - self.waived
        self._support = self.waived - sum(balance[article] > 0 for article in with_a_mend) / 2

    def favour_waiving(self, least: int) -> bool:
        """Whether at least `least` articles, and a `MAJORITY` of all, waived these findings.

        An article that mostly waived them but also fixed one counts as half.
        """
        return self._support >= max(least, MAJORITY * (self.waived + self.mended))

    def __str__(self) -> str:
        mended = f"mended in {self.mended:,}" if self.mended else "mended in none"
        return f"Waived or undone in {count(self.waived, 'article')}, and {mended}."


def _is_a_kept_edit(choice: RecordedChoice) -> bool:
    is_edit = choice.pick == "keep" and choice.category is None
    return is_edit and choice.verb not in ("reject", "send-back")


class Proposal(NamedTuple):
    """A lesson that nobody has accepted or dismissed yet."""

    lesson: Lesson
    evidence: str
    choices: Choices
    """The past findings that it would have removed or, for a term, mended."""

    @property
    def effect(self) -> str:
        """What it would have done, in a sentence."""
        if example := self.lesson.example:
            return f"It was charged as: {example.why}" if example.why else "It was charged."
        articles = count(len({choice.article for choice in self.choices}), "reviewed article")
        verb = "mended" if self.lesson.avoid else "removed"
        effect = f"It would have {verb} {count(len(self.choices), 'finding')} in {articles}"
        lost = 0 if self.lesson.avoid else sum(choice.pick in MENDING for choice in self.choices)
        return f"{effect}, including {lost:,} that an editor mended." if lost else f"{effect}."

    @property
    def findings(self) -> list[dict[str, Any]]:
        """The latest of those findings, each with what became of it."""
        latest = nlargest(_LISTED, self.choices, key=lambda choice: choice.at)
        return [
            {name: getattr(choice, name) for name in ("run_id", "article", "rule", "quote", "by")}
            | {"fate": "edited" if _is_a_kept_edit(choice) else _FATES.get(choice.pick, "mended")}
            for choice in latest
        ]


class Evidence:
    """The choices that people made on matters of taste, and what follows from them.

    `explain` gives the reason and the sentence of the finding that a choice was made on, and
    `articles` names all that were run, to tell a folder's taste from the whole house's.
    """

    def __init__(
        self,
        policy: Policy,
        choices: Choices,
        explain: Callable[[RecordedChoice], tuple[str, str]],
        articles: Collection[str] = (),
    ) -> None:
        self._articles = articles
        self._policy, self._wording, self._explain = policy, Wording(policy), explain
        self._choices = _once_each(filter(self._wording.is_style, by_people(choices)))
        self._by_phrase: dict[str, list[RecordedChoice]] = defaultdict(list)
        for same in _grouped(self._choices, lambda c: (c.rule, c.match or c.quote)).values():
            if words := self._wording.phrase(same[0]):
                self._by_phrase[words.lower()] += same

    def proposals(self) -> list[Proposal]:
        """What is not yet settled, with the changes that would have done most first."""
        settled = {lesson.id for lesson in self._policy.learned}
        allowed = {Lesson(allow=words).phrase for words in self._policy.tells.allow}
        phrases = list(self._phrases())
        groups = [*(p.choices for p in phrases), *(self._by_phrase.get(w, ()) for w in allowed)]
        explained = set(map(id, chain(*groups)))
        unexplained = [choice for choice in self._choices if id(choice) not in explained]
        rules = [p for p in self._rules(unexplained) if p.lesson.id not in settled]
        off = [*self._policy.learned, *(p.lesson for p in rules)]
        off += [Lesson(disable=name) for name in self._policy.tells.disable]
        switches = _grouped(off, lambda lesson: lesson.disable)

        def is_still_raised(choice: RecordedChoice) -> bool:
            return not any(one.holds_for(choice.article) for one in switches[choice.rule])

        phrases = [p for p in phrases if any(map(is_still_raised, p.choices))]
        phrases = [p for p in phrases if p.lesson.phrase not in allowed]
        found = sorted([*rules, *phrases, *self._terms()], key=lambda p: -len(p.choices))
        return [p for p in (*found, *self._examples(unexplained)) if p.lesson.id not in settled]

    def _phrases(self) -> Iterator[Proposal]:
        """Propose phrases to allow. Choices on longer phrases that contain one count too."""
        with_word = defaultdict(list)
        for words, own in self._by_phrase.items():
            rule = self._wording.rules.get(own[0].rule or "")
            for word in set(words.split()) if rule and not (rule.holds_names or rule.slip) else ():
                with_word[word].append(words)
        covered: set[str] = set()
        for words, own in sorted(self._by_phrase.items(), key=lambda pair: len(pair[0])):
            if words in covered or not Votes(own).favour_waiving(FEWEST_ARTICLES):
                continue
            near = min((with_word[word] for word in words.split()), key=len)
            longer = [other for other in near if f" {words} " in f" {other} " and other != words]
            choices = [*own, *chain(*(self._by_phrase[other] for other in longer))]
            lesson, votes = self._wording.allowance(own[0]), Votes(choices)
            if lesson and votes.favour_waiving(FEWEST_ARTICLES):
                covered.update(longer)
                yield Proposal(lesson, str(votes), choices)

    def _rules(self, unexplained: Choices) -> Iterator[Proposal]:
        """Propose rules to turn off, from the choices that no allowed phrase accounts for."""
        by_rule = _grouped(self._choices, lambda choice: choice.rule)
        for name, evidence in _grouped(unexplained, lambda choice: choice.rule).items():
            if not (rule := self._wording.rules.get(name)) or rule.slip:
                continue
            for folder in _folders(_without_copies(evidence), self._articles, ""):
                if name not in self._policy.for_article(folder).tells.disable:
                    choices = [one for one in by_rule[name] if one.article.startswith(folder)]
                    lesson = Lesson(disable=name, folder=folder or None)
                    yield Proposal(lesson, f"{Votes(choices)} The rule says: {rule.why}", choices)

    def _terms(self) -> Iterator[Proposal]:
        """Rewordings that recur, where the same words were seldom settled in another way."""
        reworded = (one for one in self._choices if one.pick in MENDING and one.wording)
        terms: dict[str, tuple[Lesson, list[RecordedChoice]]] = {}
        alike = _grouped(reworded, attrgetter("rule", "match", "quote", "passage", "wording"))
        for (_, _, quote, passage, wording), same in alike.items():
            if lesson := self._wording.term(same[0], passage or quote or "", wording):
                terms.setdefault(lesson.id, (lesson, []))[1].extend(same)
        for lesson, own in terms.values():
            if (agreeing := len({choice.article for choice in own})) < FEWEST_ARTICLES:
                continue
            choices = list(dict.fromkeys([*own, *self._by_phrase.get(lesson.phrase, ())]))
            votes = Votes(choices)
            if agreeing >= MAJORITY * (total := votes.waived + votes.mended):
                evidence = f"Reworded so in {agreeing:,} of the {total:,} articles that settled it."
                yield Proposal(lesson, evidence, choices)

    def _examples(self, choices: Choices) -> Iterator[Proposal]:
        """A few choices to show the models. Those of one kind are from different articles."""
        shown = [one.example for one in self._policy.learned if one.example and not one.dismissed]
        by_kind = _grouped(choices, self._example_kind)
        for kind, most in _EXAMPLES.items():
            taken = [(one.article, one.quote) for one in shown if one.verdict == kind]
            disputed = {c.quote for c in by_kind["mended" if kind == "waived" else "waived"]}
            for choice in by_kind[kind][-_RECENT:]:
                new = one_line(choice.wording).strip() if kind == "reworded" else None
                old = one_line((new and choice.passage) or choice.quote or "").strip()
                if len(taken) >= most or choice.quote in disputed or not old or old == new:
                    continue
                is_new = all(choice.article != article and old != quote for article, quote in taken)
                if is_new and max(len(old), len(new or "")) <= _LONGEST_EXAMPLE:
                    why, sentence = self._explain(choice)
                    fields = {"verdict": kind, "quote": old, "wording": new, "why": why}
                    fields["sentence"] = "" if new else one_line(sentence, _LONGEST_EXAMPLE)
                    example = Example.model_validate(fields | {"article": choice.article})
                    taken.append((choice.article, old))
                    evidence = f"{kind.title()} by {choice.by or 'an editor'} in {choice.article}."
                    yield Proposal(Lesson(example=example), evidence, [choice])

    def _example_kind(self, choice: RecordedChoice) -> str | None:
        by_a_model = choice.rule == MODEL_RULE
        if choice.pick in MENDING and choice.pick != "accept" and (choice.wording or "").strip():
            return "reworded" if by_a_model or self._policy.engine == "models" else None
        if by_a_model and choice.pick in WAIVING:
            return "waived"
        is_mended = choice.pick in MENDING or _is_a_kept_edit(choice)
        return "mended" if by_a_model and is_mended else None


def _once_each(choices: Iterable[RecordedChoice]) -> list[RecordedChoice]:
    """Keep only the latest choice on a finding that came up in several reviews of one article."""
    latest: dict[tuple[str, str | None, str | None], list[RecordedChoice]] = {}
    for choice in choices:
        earlier = latest.get(key := (choice.article, choice.rule, choice.quote))
        if earlier and earlier[0].run_id == choice.run_id:
            earlier.append(choice)
        elif not earlier or choice.pick != "keep":
            latest[key] = [choice]
    return list(chain.from_iterable(latest.values()))


def _without_copies(choices: Choices) -> Choices:
    """Drop undecided findings, and keep only the latest choice on a passage that is repeated."""
    made = (choice for choice in choices if choice.pick != "keep" or _is_a_kept_edit(choice))
    latest: dict[object, RecordedChoice] = {}
    for choice in made:
        words = (choice.quote or "").split()
        latest[tuple(words[:_COPIED]) if words[_COPIED:] else id(choice)] = choice
    return list(latest.values())


def _grouped(items: Iterable[Any], key: Callable[[Any], Any]) -> dict[Any, list[Any]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups


def _folders(choices: Choices, articles: Collection[str], folder: str) -> list[str]:
    """Return the folders under `folder` where a rule is mostly waived.

    Each ends in a slash, and "" means everywhere. `folder` itself is returned instead of its
    subfolders if it has no other articles, if the others waive the rule too, or if at least three
    subfolders do and the rest do not disagree.
    """
    if sum(choice.pick in WAIVING for choice in choices) < _FEWEST_FOR_A_RULE:
        return []
    below = _grouped(choices, lambda c: c.article[: c.article.find("/", len(folder)) + 1])
    below.pop("", None)
    inner = tuple(f for name, own in below.items() for f in _folders(own, articles, name))
    if not Votes(choices).favour_waiving(FEWEST_ARTICLES):
        return list(inner)
    if inner and any(a.startswith(folder) and not a.startswith(inner) for a in articles):
        others = Votes(choice for choice in choices if not choice.article.startswith(inner))
        if not (others.favour_waiving(2) or (inner[2:] and others.mended <= others.waived)):
            return list(inner)
    return [folder]
