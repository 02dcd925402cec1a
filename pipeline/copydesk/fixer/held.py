"""Which changes of fact code refuses against any model, and which it only asks about."""

import re
from collections import Counter
from collections.abc import Iterable

from copydesk.english.dictionary import is_no_name
from copydesk.english.sentences import opens_sentence
from copydesk.english.words import WORD
from copydesk.fixer.facts import FactChange

_OFTEN_NO_FACT = frozenset({"one", "first", "today"})
"""As in "your first pan" or "start today". To swap one for another figure or date is still held."""
_AFTER_A_VERB = re.compile(r" (?:it|them|the|an?|your)\b")


class HeldFacts:
    """Figures, units, dates and names, in one article and for one round of edits."""

    def __init__(self, prose: str) -> None:
        self._prose = prose
        self._dropped: Counter[str] = Counter()

    def holds(self, change: FactChange, old: str, new: str) -> bool:
        """Whether the change is refused, whatever the meaning check would say."""
        lost, added = change.lost, change.added
        if change.kind in ("number", "unit", "date"):
            words = {fact.words for fact in (*lost, *added)}
            return bool(lost) == bool(added) or not words <= _OFTEN_NO_FACT
        if change.kind != "name":
            return False
        if not lost and not added:
            return _trade_places(change, old, new)
        gone = Counter(name.words for name in lost if not self._is_a_word(name.words, old))
        is_last = (self.mentions(name) <= self._dropped[name] + n for name, n in gone.items())
        return any(is_last) or not all(self._is_a_word(name.words, new) for name in added)

    def note(self, changes: Iterable[FactChange]) -> None:
        """Count the names that an edit takes out, so that two edits cannot take the last two."""
        self._dropped.update(name.words for c in changes if c.kind == "name" for name in c.lost)

    def mentions(self, name: str) -> int:
        """How often the article has this name with its capitals."""
        return sum(not found[0].islower() for found in _find(name, self._prose))

    def _is_a_word(self, name: str, passage: str) -> bool:
        """Whether its capital is only a sentence's, as with "Wash" in "Wash it by hand"."""
        places = [found for found in _find(name, passage) if not found[0].islower()]
        if not places or not all(opens_sentence(passage, found.start()) for found in places):
            return False
        is_verb = all(_AFTER_A_VERB.match(passage, found.end()) for found in places)
        is_also_small = any(found[0].islower() for found in _find(name, self._prose))
        return is_verb or is_also_small or is_no_name(name)


def _trade_places(change: FactChange, old: str, new: str) -> bool:
    """Whether "Ann sued Bob" has become "Bob sued Ann". "Bob was sued by Ann" is no swap."""
    first, second = next(
        (was.words, now.words)
        for was, now in zip(change.before, change.after, strict=True)
        if was != now
    )
    was, now = _between(first, second, old), _between(second, first, new)
    return not was.isdisjoint(now) and ("by" in was) == ("by" in now)


def _between(first: str, second: str, text: str) -> set[str]:
    found = re.search(rf"{re.escape(first)}(.*?){re.escape(second)}", text.casefold(), re.DOTALL)
    return set(WORD.findall(found[1])) - {"and", "the", "in", "of", "s"} if found else set()


def _find(name: str, text: str) -> list[re.Match[str]]:
    return list(re.finditer(rf"(?<!\w){re.escape(name)}(?!\w)", text, re.IGNORECASE))
