"""Compare two wordings of a passage for what a style fix must keep.

Each kind of fact must come out the same and in the same order. Three more checks look for a fact
that has moved to other words, a word swapped for its opposite, and a new strong claim.
The readers are imported where they are used: they take over 0.1 s to load, and `check` needs none.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

from copydesk.english.figures import Fact
from copydesk.english.lists import word_list
from copydesk.english.names import name_words, symbols
from copydesk.english.quotes import straighten
from copydesk.english.words import WORD

_SIMILE = re.compile(r"\bas if (?P<image>[^.,;:!?—–]+)", re.IGNORECASE)
_BEFORE_A_FIGURE = re.compile(r"\b(?:by|to|from|or) (?:an? \w+ )?[$£€]?\d+")
_PLURAL = re.compile(r".*s|people|children|(?:wo)?men|staff")
_LINKING_WORDS = frozenset("a an the be been being to of about so very yet even as".split())
_Item = TypeVar("_Item")


class FactChange(NamedTuple):
    """One kind of fact, as it stood before an edit and after."""

    kind: str
    """number, unit, date, name, hedge, negation, qualifier, attribution or claim."""
    before: list[Fact]
    after: list[Fact]

    def described(self, before: str, after: str) -> str:
        """The change in the two passages' own words. It completes "It ..."."""
        lost = " and ".join(dict.fromkeys(_as_written(fact, before) for fact in self.lost))
        added = " and ".join(dict.fromkeys(_as_written(fact, after) for fact in self.added))
        if lost and added:
            return f"changes the {self.kind} {lost} to {added}"
        if lost or added:
            return f"{'drops' if lost else 'adds'} the {self.kind} {lost or added}"
        return f"moves the {self.kind} {_as_written(self.before[0], before)}"

    @property
    def lost(self) -> list[Fact]:
        """The facts that only the old wording has."""
        return _missing(self.before, self.after)

    @property
    def added(self) -> list[Fact]:
        """The facts that only the new wording has."""
        return _missing(self.after, self.before)


def changed_facts(before: str, after: str, is_name: Callable[[str], bool]) -> list[FactChange]:
    """How two wordings of a passage differ in what they assert.

    `is_name` knows the article's names, for words whose capital may be only the sentence's.
    """
    before, after = _plain(before), _plain(after)
    before = word_list("meaning.contrasts").pattern.sub(lambda c: _without_not(c, after), before)
    before = _SIMILE.sub(lambda simile: _without_as_if(simile, after), before)
    names = {_bare(word) for text in (before, after) for word in name_words(text, is_name)}
    old, new = _facts(before, names), _facts(after, names)
    changes = [FactChange(kind, old[kind], new[kind]) for kind in old if old[kind] != new[kind]]
    for kind in ("negation", "hedge", "number"):
        if len(old[kind]) == len(new[kind]):
            changes += _moved(FactChange(kind, old[kind], new[kind]), before, after)
    return [*changes, *_reversed(before, after), *_added_claims(before, after)]


def holds_a_name(text: str, is_name: Callable[[str], bool]) -> bool:
    """Whether the wording names somebody or something."""
    text = _plain(text)
    return any(name_words(text, is_name)) or bool(symbols(text))


def facts_in(text: str) -> set[Fact]:
    """Every fact that a passage states, with each of its words as one that a name may match."""
    text = _plain(text)
    stated = {fact for facts in _facts(text, set()).values() for fact in facts}
    return stated | set(
        _as_facts(*(_bare(word) for word in WORD.findall(text) if word[0].isalpha()))
    )


def _as_written(fact: Fact, text: str) -> str:
    """The fact in quote marks, with the capitals and the contraction that the passage gives it."""
    words = r"\s+".join(map(re.escape, fact.words.split()))
    words = re.sub(r"\Anot\b", r"(?:not|cannot|\\w+n['’]t)", words)
    found = re.search(rf"(?<!\w){words}(?!\w)", text, re.IGNORECASE)
    return f"“{found[0] if found else fact.words}”"


def _plain(text: str) -> str:
    """The text with "not" spelt out, and without idioms that only look like facts."""
    text = straighten(unicodedata.normalize("NFC", " ".join(text.split())))
    text = re.sub(r"(?i)\b(c)an(?:'t|not)\b", r"\1an not", text)
    return word_list("meaning.idioms").pattern.sub("…", re.sub(r"(?i)n't\b", " not", text))


def _words(text: str) -> list[str]:
    return WORD.findall(text.casefold())


def _bare(word: str) -> str:
    return word.casefold().removesuffix("'s")


def _as_facts(*words: str) -> list[Fact]:
    return [Fact(word, word) for word in words]


def _without_not(contrast: re.Match[str], after: str) -> str:
    """In "not X but Y" the "not" may go, provided that X goes with it."""
    denied = set(_words(contrast["denied"])) - set(_words(contrast["affirmed"])) - _LINKING_WORDS
    if denied.intersection(_words(after)):
        return contrast[0]
    return contrast[0].replace(f" {contrast['not']} ", " ", 1)


def _without_as_if(simile: re.Match[str], after: str) -> str:
    """In "as if X" the "if" may go, provided that X goes with it."""
    rest = simile.string[: simile.start()] + simile.string[simile.end() :]
    image = set(_words(simile["image"])) - set(_words(rest)) - _LINKING_WORDS
    gone = image and image.isdisjoint(_words(after)) and "as if" not in after.casefold()
    return simile["image"] if gone else simile[0]


def _facts(text: str, names: set[str]) -> dict[str, list[Fact]]:
    from copydesk.english.facts import find_facts

    facts = find_facts(text)
    figures = [fact.span for kind in ("number", "date") for fact in facts[kind]]
    words = (w for w in WORD.finditer(text) if _bare(w[0]) in names)
    # The capitals of "5 May" or "40 GW" make no name, but "COVID-19" is one.
    found = [_bare(w[0]) for w in words if not any(a <= w.start() < b for a, b in figures)]
    return {**facts, "name": _as_facts(*found, *symbols(text))}


def _moved(facts: FactChange, before: str, after: str) -> Iterator[FactChange]:
    """A negation, hedge or number that is still there, but no longer on the same words."""
    old_words, new_words = set(_words(before)), set(_words(after))
    for old, new in zip(facts.before, facts.after, strict=True):
        was, now = _words_after(old, before), _words_after(new, after)
        if not was or not now or was[0] in now or now[0] in was or old.is_label:
            continue
        if facts.kind == "number":
            counted = old.words != "one" and _PLURAL.fullmatch(was[0])  # not "a bad one creaks"
            moved = bool(counted) and was[0] not in new_words
        else:
            moved = was[0] in new_words and now[0] in old_words
        if moved:
            phrases = _as_facts(f"{old.words} {was[0]}"), _as_facts(f"{new.words} {now[0]}")
            yield FactChange(facts.kind, *phrases)


def _reversed(before: str, after: str) -> Iterator[FactChange]:
    """A word swapped for its opposite, or "by 5" for "to 5"."""
    from copydesk.english.lexicon import reverses

    old, new = _words(before), _words(after)
    gained = _missing(new, old)
    swaps = [(was, now) for was in _missing(old, new) for now in gained if reverses(was, now)]
    for was, now in zip(*map(_BEFORE_A_FIGURE.findall, (before, after)), strict=False):
        if was.split()[0] != now.split()[0] and was.split()[-1] == now.split()[-1]:
            swaps.append((was, now))
    return (FactChange("claim", _as_facts(was), _as_facts(now)) for was, now in swaps)


def _added_claims(before: str, after: str) -> Iterator[FactChange]:
    """A record, a cause or an authority that the old wording did not claim."""
    old, new = map(word_list("meaning.strong-claims").pattern.findall, (before, after))
    if len(new) > len(old):
        yield FactChange("claim", [], _as_facts(*_missing(new, old)))


def _words_after(fact: Fact, text: str) -> list[str]:
    clause = re.split(r"[.,;:!?]| and | but ", text[fact.span.end : fact.span.end + 80])[0]
    return [word for word in _words(clause) if word not in _LINKING_WORDS][:3]


def _missing(these: list[_Item], those: list[_Item]) -> list[_Item]:
    left = list(these)
    for item in those:
        if item in left:
            left.remove(item)
    return left
