"""What one finding can teach: the phrase to allow, or the term to write in its place."""

from itertools import takewhile
from operator import eq

from copydesk.core.records import RecordedChoice
from copydesk.core.result import Edit, Finding
from copydesk.english.facts import find_facts
from copydesk.english.names import MINOR_WORDS
from copydesk.english.words import is_ordinary
from copydesk.policy import Policy
from copydesk.policy.lessons import Lesson, in_force
from copydesk.rules.catalogue import all_rules
from copydesk.rules.pack import HOUSE_TERM, SPELLING_RULES
from copydesk.scoring.deductions import MODEL_RULE
from copydesk.scoring.gate import SCORING_GATES

Flaw = Finding | Edit | RecordedChoice

_LONGEST_PHRASE, _LONGEST_TERM = 8, 4
"""In words. Anything longer would hardly recur."""
_EDGES = " ,;:.!?—–\"'“”‘’()*_"
_EXACT = ("number", "date")
_ARTICLES = ("a", "an")
_TOO_COMMON = MINOR_WORDS | {"not", "no", "it", "is", "this", "that", "these", "just"}
"""Allowing only such words would excuse every stock phrase that holds them."""
_STYLE = (None, "hard_tells", "voice", "micro_patterns", "structure")
"""The categories in which a model's deduction is a matter of taste. An edit has none."""
_SPELLINGS = {"misspelling", "term-spelled-two-ways", *SPELLING_RULES.values()}


class Wording:
    """Reads findings under one policy's rules."""

    def __init__(self, policy: Policy) -> None:
        self.rules = {
            name: rule
            for name, rule in all_rules(policy.every_rule()).items()
            if not rule.hard_fail and name not in ("broken-link", "empty-link")
            if (name in _SPELLINGS if rule.slip else not rule.required)
        }
        """The rules on matters of taste, which alone may be learned away."""
        self._where = {lesson.phrase: lesson.where for lesson in in_force(policy.learned)}
        on_words = (r.id for r in self.rules.values() if r.patterns or r.replace or r.slip)
        self._on_words = {MODEL_RULE, HOUSE_TERM.id, *on_words}

    def is_style(self, flaw: Flaw) -> bool:
        """Whether it is a matter of taste. Facts, images, links and hard fails are not."""
        if flaw.hard_fail or flaw.gate not in SCORING_GATES:
            return False
        if flaw.rule != MODEL_RULE:
            return flaw.rule in self.rules
        return isinstance(flaw, Edit) or flaw.category in _STYLE

    def phrase(self, flaw: Flaw) -> str:
        """Return the phrase that a style finding flagged, or "" if it cannot be learned.

        That is so if it is too long, too common, or has no letters, as with a dash.
        """
        if flaw.rule not in self._on_words or not self.is_style(flaw):
            return ""
        words = _charged(flaw).strip(_EDGES).split()
        if flaw.rule == MODEL_RULE and words and words[0].lower() in (*_ARTICLES, "the"):
            del words[0]
        text = " ".join(words)
        is_usable = len(words) <= _LONGEST_PHRASE and text.lower() != text.upper()
        return text if is_usable and not _is_too_common(text) and "\ufffc" not in text else ""

    def allowance(self, flaw: Flaw) -> Lesson | None:
        """The lesson that stops this finding in every article, if there is one."""
        if not (words := self.phrase(flaw)):
            return None
        if flaw.rule in _SPELLINGS:
            return Lesson(word=words)
        if (rule := self.rules.get(flaw.rule or "")) and rule.holds_names:
            words = " ".join(_charged(flaw).split())  # it excuses only a match that it covers whole
        return Lesson(allow=_uncapped(words))

    def term(self, flaw: Flaw, old: str, new: str) -> Lesson | None:
        """Return a house term (words to avoid, words to use) if the change is a short rewording.

        The term covers the whole flagged phrase, so "in order to" becoming "to" is a rewording and
        not a deletion. It applies only where the same rule flags the words, unless it is a
        spelling.
        """
        was, now, charged = old.replace("’", "'").split(), new.split(), self.phrase(flaw)
        same = new.replace("’", "'").split()
        lead = sum(takewhile(bool, map(eq, was, same)))
        tail = sum(takewhile(bool, map(eq, was[lead:][::-1], same[lead:][::-1])))
        if charged and charged in " ".join(was):
            before, _, after = " ".join(was).partition(charged)
            lead, tail = min(lead, before.count(" ")), min(tail, after.count(" "))
        elif flaw.rule != MODEL_RULE or not self.is_style(flaw):
            return None
        was, now = was[lead : len(was) - tail], now[lead : len(now) - tail]
        if was[1:] and now[1:] and was[0].lower() in _ARTICLES and now[0].lower() in _ARTICLES:
            was, now = was[1:], now[1:]
        avoid, use = (" ".join(words).strip(_EDGES) for words in (was, now))
        is_plain = all(c.isalpha() or c in " '’-&." for c in avoid + use)  # no figure, no markup
        is_short = max(len(was), len(now)) <= _LONGEST_TERM
        if not (is_plain and is_short and use) or _is_too_common(avoid) or _differ(avoid, use):
            return None
        # The new words tell a sentence's capital from a name's: "Utilise" to "Use", but "Turkey".
        if avoid.lower() != use.lower() and _uncapped(use) != use and avoid == avoid.capitalize():
            avoid, use = avoid.lower(), use.lower()
        # A cut that gave the next word its capital looks like a term, as in "Notably the" to "The".
        is_a_cut = charged and avoid.lower() == f"{charged} {use}".lower()
        if avoid == use.replace("’", "'") or is_a_cut:
            return None
        if flaw.rule == HOUSE_TERM.id:
            return Lesson(avoid=avoid, use=use, where=self._where.get(avoid.lower()))
        return Lesson(avoid=avoid, use=use, where=None if flaw.rule in _SPELLINGS else flaw.rule)


def _charged(flaw: Flaw) -> str:
    return (flaw.match or flaw.quote or "").replace("’", "'")


def _differ(old: str, new: str) -> bool:
    """Whether the wordings state different numbers or dates, as "Monday" and "Friday" do."""
    was, now = (find_facts(words) for words in (old, new))
    stated = ([[f.meaning for f in facts[kind]] for facts in (was, now)] for kind in _EXACT)
    return any(before and after and before != after for before, after in stated)


def _is_too_common(words: str) -> bool:
    return _TOO_COMMON.issuperset(words.lower().split())


def _uncapped(words: str) -> str:
    """The words without a capital that only the start of a sentence gave them."""
    is_plain = words == words.capitalize() and is_ordinary(words.split()[0].strip(_EDGES))
    return words.lower() if is_plain else words
