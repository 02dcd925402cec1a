"""Compare the figures, dates, names and qualifying words of a sentence before and after an edit.

Code only counts and compares here. A change that is certainly to a figure, a date or a name is
refused. Any other difference is a question for the meaning check.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from copydesk.article import Draft, Span
from copydesk.english.figures import Fact
from copydesk.english.lists import word_list
from copydesk.english.names import in_title_case, name_words, names_in, opens_as_a_name, symbols
from copydesk.english.quotes import straighten
from copydesk.english.sentences import opens_sentence
from copydesk.english.words import WORD, is_common_word, is_headword, may_be_a_word

_FIGURES = ("number", "unit", "date")
_DIGIT = re.compile(r"[\d¼-¾⅐-⅞]|\A\W+\Z")
"""A digit, or a figure's sign by itself."""
_NUMERAL = re.compile(r"\d+(?:[.,]\d+)*")
_BARE = re.compile(r"[\d.,:–-]+(?:st|nd|rd|th)?")
"""A figure with no unit, scale or currency."""


class FactChange(NamedTuple):
    """How one kind of fact differs between two wordings. Two empty lists mean a new order."""

    kind: str
    """number, unit, date, name, hedge, negation, qualifier or attribution."""
    lost: list[Fact]
    added: list[Fact]
    description: str
    """Completes "It ...", as in: drops the date “summer”."""
    is_refused: bool
    """True if no model may make this change for the sake of style."""


class FactGuard:
    """Compares wordings for one round of edits to one draft."""

    def __init__(self, draft: Draft) -> None:
        self._prose = draft.prose
        self._dropped: Counter[str] = Counter()

    def changes(self, before: str, after: str) -> list[FactChange]:
        """Each kind of fact that differs between two wordings of the same sentences."""
        before, after = _normalised(before), _normalised(after)
        names = self._names(before)
        for name, is_certain in self._names(after).items():
            names[name] = is_certain or names.get(name, False)
        old, new = _facts(before, names), _facts(after, names)
        changes = []
        for kind in (kind for kind in old if old[kind] != new[kind]):
            lost, added = _without(old[kind], new[kind]), _without(new[kind], old[kind])
            if kind == "name":
                refused = self._alters_a_name(old[kind], lost, added, names) or (
                    _opens_with(before, lost) and _opens_with(after, added)
                )
            else:
                moved = _in_order(old, kind, lost) != _in_order(new, kind, added)
                refused = kind in _FIGURES and (
                    moved or _alters_a_figure(kind, lost, added, before)
                )
            was, now = _quoted(lost, before), _quoted(added, after)
            if was and now:
                description = f"changes the {kind} {was} to {now}"
            else:
                verb = "drops" if was else "adds" if now else "moves"
                description = f"{verb} the {kind} {was or now or _quoted(old[kind], before)}"
            changes.append(FactChange(kind, lost, added, description, refused))
        return changes

    def must_keep(self, span: Span) -> list[str]:
        """Return what a style edit must keep in this span: figures, and a name's only mention."""
        text, (start, end) = self._prose.text, self._prose.from_source(*span)
        whole = self._prose.sentences_over(start, end) or [Span(start, end)]
        lead, quote, tail = text[whole[0].start : start], text[start:end], text[end : whole[-1].end]
        kept = []
        for change in self.changes(lead + quote + tail, f"{lead} {tail}"):
            for fact in change.lost if change.is_refused else ():
                is_last = change.kind == "name" and self._mentions_left(fact.words) <= 1
                if is_last or _DIGIT.search(fact.words):
                    kept += [found[0] for found in _mentions(fact.words, quote)][:1]
        return list(dict.fromkeys(kept))

    def record(self, changes: Iterable[FactChange]) -> None:
        """Count the names that an edit drops, so that two edits cannot drop the last two."""
        self._dropped.update(name.words for c in changes if c.kind == "name" for name in c.lost)

    def has_name(self, text: str) -> bool:
        """Whether the text certainly names somebody or something."""
        return any(self._names(_normalised(text)).values())

    def _alters_a_name(
        self, old: list[Fact], lost: list[Fact], added: list[Fact], certain: dict[str, bool]
    ) -> bool:
        gone = Counter(name.words for name in lost if certain[name.words])
        is_new = any(certain[name.words] and (gone or name not in old) for name in added)
        return is_new or any(self._mentions_left(name) <= times for name, times in gone.items())

    def _mentions_left(self, name: str) -> int:
        mentions = sum(not found[0].islower() for found in _mentions(name, self._prose.text))
        return mentions - self._dropped[name]

    def _names(self, text: str) -> dict[str, bool]:
        """The words that may be names, in lower case, and whether each certainly is one."""
        running = _without_title_case(text)
        names = dict.fromkeys(symbols(text), True)
        for word in name_words(text, self._known_names.__contains__):
            word = word.removesuffix("'s")
            places = [found.start() for found in _mentions(word, running) if found[0] == word]
            in_mid_sentence = not all(opens_sentence(running, at) for at in places)
            if in_mid_sentence or word in self._known_names or not self._is_a_word(word):
                names[word.casefold()] = True
            elif not places or is_headword(word):  # in Title Case, or like "Baker" and "Hope"
                acts = any(opens_as_a_name(running, at, at + len(word), ()) for at in places)
                names[word.casefold()] = acts or names.get(word.casefold(), False)
        return names

    def _is_a_word(self, word: str) -> bool:
        is_also_small = any(found[0].islower() for found in _mentions(word, self._prose.text))
        parts = word.lower().split("-")
        return is_also_small or all(
            is_common_word(w) or (may_be_a_word(w) and not is_headword(w.title())) for w in parts
        )

    @cached_property
    def _known_names(self) -> frozenset[str]:
        blocks = (block for block in self._prose.blocks if block.kind != "heading")
        texts = (self._prose.text[block.start : block.end] for block in blocks)
        return names_in("\n".join(map(_without_title_case, texts)))


def beyond_the_evidence(
    changes: Sequence[FactChange], before: str, after: str, evidence: str
) -> list[FactChange]:
    """Return the changes in a fact correction that the source's quote does not justify.

    A correction may add any figure, date or name that `evidence` has, and drop only what they
    replace.
    """
    evidence, after = _normalised(evidence), _normalised(after)
    words = set(_words(evidence))
    given, new = _whole_figures(evidence), _whole_figures(after)
    written = (evidence[slice(*span)] for span in given)
    bare = {n for figure in written if _BARE.fullmatch(figure) for n in _NUMERAL.findall(figure)}

    def is_given(kind: str, fact: Fact) -> bool:
        if kind == "name":
            return fact.words in words or fact.words in symbols(evidence)
        numerals = set(_NUMERAL.findall(fact.words))
        # A table's 7 may be the article's "£7m", its "10:00" "10am", and its "Tue" "Tuesday".
        if numerals and kind == "number" and numerals <= bare:
            return True
        if not numerals and (_is_ordinary(fact) or fact.words in words):
            return True
        if kind == "date" and fact.words.removesuffix("s").endswith("day"):
            return any(word[2:] and fact.words.startswith(word.removesuffix("s")) for word in words)
        own = new.get(fact.span, {fact})
        return any(fact in figure and (figure <= own or own <= figure) for figure in given.values())

    figures = [change for change in changes if change.kind in ("number", "date")]
    lost = {fact.span for change in figures for fact in change.lost if _DIGIT.search(fact.words)}
    added = {fact.span for change in figures for fact in change.added}
    takes_a_word = not words.isdisjoint(set(_words(after)) - set(_words(before)))

    def is_allowed(change: FactChange) -> bool:
        if change.kind == "name":
            is_replaced = change.added or (takes_a_word and not lost)
        else:
            is_replaced = (added or takes_a_word) and len(lost) <= max(1, len(added))
        uses_the_quote = all(is_given(change.kind, fact) for fact in change.added)
        return uses_the_quote and bool(is_replaced or not change.lost)

    return [change for change in changes if change.is_refused and not is_allowed(change)]


def _whole_figures(text: str) -> dict[Span, set[Fact]]:
    """The parts of each figure, by its place: a number with its unit, or a day with its month."""
    figures = defaultdict(set)
    for kind, facts in _facts(text, ()).items():
        for fact in facts if kind in _FIGURES else ():
            figures[fact.span].add(fact)
    return figures


def _is_ordinary(fact: Fact) -> bool:
    """Whether a number or time word is often no figure or date, like "one" or "today"."""
    return bool(word_list("meaning.ordinary").pattern.fullmatch(fact.words))


def _opens_with(text: str, names: list[Fact]) -> bool:
    """Whether running text starts with one of these words, as "Baker won" does with "baker"."""
    return not {name.words for name in names}.isdisjoint(_words(_without_title_case(text))[:1])


def _in_order(facts: dict[str, list[Fact]], kind: str, changed: list[Fact]) -> list[Fact]:
    """Return the unchanged facts of a kind, ordered so that comparing two lists reveals a swap.

    Numbers are sorted by unit, since "£40" and "3 km" may change places and "3" and "5" may not.
    """
    if kind not in ("number", "unit") or (kind == "unit" and changed):
        return _without(facts[kind], changed)
    units = {unit.span: unit.meaning for unit in facts["unit"]}
    by_unit = sorted(facts["number"], key=lambda fact: (fact.currency, units.get(fact.span, "")))
    loose = [unit for unit in facts["unit"] if all(unit.span != n.span for n in by_unit)]
    return _without(by_unit, changed) + loose * (kind == "unit")


def _alters_a_figure(kind: str, lost: list[Fact], added: list[Fact], before: str) -> bool:
    """Whether a figure or date is added or swapped, or one that is written in digits is dropped."""
    if any(_DIGIT.search(fact.words) for fact in (*lost, *added)):
        return True
    if added:
        return not all(map(_is_ordinary, (*lost, *added)))
    # A unit is part of its figure: "5 km", "£90 a month".
    near = (before[: fact.span.end].split()[-3:] for fact in lost if kind == "unit")
    return any(_DIGIT.search(word) for words in near for word in words)


def _facts(text: str, names: Iterable[str]) -> dict[str, list[Fact]]:
    from copydesk.english.facts import find_facts  # slow to load, and `check` never needs it

    facts, names = find_facts(text), set(names)
    figures = [fact.span for kind in ("number", "date") for fact in facts[kind]]
    # The capitals of "5 May" or "40 GW" make no name.
    words = (w[0] for w in WORD.finditer(text) if not any(a <= w.start() < b for a, b in figures))
    found = [*(word for word in _words(" ".join(words)) if word in names), *symbols(text)]
    return {**facts, "name": [Fact(name, name) for name in found]}


def _without_title_case(text: str) -> str:
    """The text less a headline or opening label in Title Case, whose capitals mark no names."""
    for title in (text, re.split(r"[:.!?—–]", text)[0]):
        if in_title_case(title):
            return text[len(title) :].lstrip(":.!?—– ")
    return text


def _normalised(text: str) -> str:
    """The text with plain spaces and quote marks, and with "n't" spelt out."""
    text = straighten(unicodedata.normalize("NFC", " ".join(text.split())))
    for short, full in ((r"\b(c)an(?:'t|not)", r"\1an not"), (r"\b(w)on't", r"\1ill not")):
        text = re.sub(short, full, text, flags=re.IGNORECASE)
    return re.sub(r"(?i)n't\b", " not", text)


def _quoted(facts: list[Fact], text: str) -> str:
    """The facts in quote marks, with the capitals that the text gives them."""
    written = (next((found[0] for found in _mentions(f.words, text)), f.words) for f in facts)
    return " and ".join(f"“{words}”" for words in dict.fromkeys(written))


def _mentions(words: str, text: str) -> Iterable[re.Match[str]]:
    return re.finditer(rf"(?<!\w){re.escape(words)}(?!\w)", text, re.IGNORECASE)


def _words(text: str) -> list[str]:
    return [word.removesuffix("'s") for word in WORD.findall(text.casefold())]


def _without(facts: list[Fact], others: list[Fact]) -> list[Fact]:
    left = list(facts)
    for fact in others:
        if fact in left:
            left.remove(fact)
    return left
