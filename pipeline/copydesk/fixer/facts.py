"""What a passage asserts that a style fix must keep: figures, dates, names, negations, hedges."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import NamedTuple

from copydesk.article import WORD
from copydesk.article.prose_builder import straighten
from copydesk.english.words import is_ordinary
from copydesk.fixer.lexicon import (
    BOLD_CLAIM,
    CONTRAST,
    FACTS,
    FIGURES_OF_SPEECH,
    OPPOSITES,
    SAME_AS,
    SIMILE,
)

_NOT_WORDS = re.compile(
    r"\]\([^()]*\)|</?[A-Za-z][^<>]*>|https?://\S+|[*_`\[\]\\]|~~|(?m:^[ \t]*(?:>|#+ ))"
)
_SENTENCE_START = re.compile(r"(?:\A|[.!?:|\"(\u2600-\U0001faff]['\")]*)[^\w,;]*\Z")
_LABEL = re.compile(r"\A[^.!?,:]{1,60}:")
# An address, a file name, a flag or the like, which is a name whatever its case.
_SYMBOL = re.compile(r"[\w-]+(?:[.@][\w-]+)*[.@][a-z]{2,}\b|(?<!\S)--\w[\w-]*|\b[A-Z](?:\+\+|#)")
_NEGATING_PREFIX = re.compile(r"(?:un|in|im|il|ir|dis|non-?)(?=\w{4})")
_BEFORE_A_FIGURE = re.compile(r"\b(?:by|to|from|or) (?:an? \w+ )?[$£€]?\d+")
_AFFIX = re.compile(r"[$£€¥₹]|(?<=\d)[a-z]+\Z")
_SHORT_SCALE = re.compile(r"([$£€¥₹][\d.,]+) ?([km])\b|(?<=\d) ?(mn|bn|tn)\b")
_SCALES = {"k": "thousand", "m": "million", "mn": "million", "bn": "billion", "tn": "trillion"}
_VERSIONED = re.compile(r"\b(?:[A-Z]\w+|version) \Z")
_LINKING_WORDS = frozenset("a an the be been being to of about so very yet even as".split())


class FactChange(NamedTuple):
    """One kind of fact, as it stood before an edit and after."""

    kind: str
    before: list[str]
    after: list[str]

    def __str__(self) -> str:
        lost, gained = _missing(self.before, self.after), self.added
        if lost and gained:
            return f"changes the {self.kind} “{lost[0]}” to “{gained[0]}”"
        if lost or gained:
            return f"{'drops' if lost else 'adds'} the {self.kind} “{(lost or gained)[0]}”"
        return f"moves the {self.kind} “{self.before[0]}”"

    @property
    def added(self) -> list[str]:
        """The facts that only the new wording has."""
        return _missing(self.after, self.before)


def changed_facts(before: str, after: str, is_name: Callable[[str], bool]) -> list[FactChange]:
    """How two wordings of a passage differ in what they assert.

    `is_name` knows the article's names, for words whose capital may be only the sentence's.
    """
    before, after = _plain(before), _plain(after)
    before = CONTRAST.sub(lambda contrast: _unless_kept(contrast, after), before)
    before = SIMILE.sub(lambda simile: _unless_asserted(simile, after), before)
    names = _names(before, is_name) | _names(after, is_name)
    old, new = _facts(before, names), _facts(after, names)
    changes = [FactChange(kind, old[kind], new[kind]) for kind in old if old[kind] != new[kind]]
    return changes or [
        *_moved(before, after),
        *_reversed(before, after),
        *_added_claims(before, after),
    ]


def holds_a_name(text: str, is_name: Callable[[str], bool]) -> bool:
    """Whether the wording names somebody or something."""
    text = _plain(text)
    return bool(_names(text, is_name) or _SYMBOL.search(text))


def is_borne_out(change: FactChange, source: str) -> bool:
    """Whether the change only swaps facts for ones that a source's quote states."""
    text = _plain(source)
    stated = {fact for facts in _facts(text, set()).values() for fact in facts}
    stated |= {_bare(word) for word in WORD.findall(text)}
    amounts = {_AFFIX.sub("", fact) for fact in stated}
    dressed_before = [_affixes(fact) for fact in change.before]

    def is_stated(fact: str) -> bool:
        # The article keeps its own "£" or "km", however the source writes those.
        readings = {_AFFIX.sub("", spelt) for spelt in (fact, re.sub(r"m\Z", " million", fact))}
        return fact in stated or (_affixes(fact) in dressed_before and bool(readings & amounts))

    swapped = bool(change.added) and len(change.before) == len(change.after)
    return swapped and all(map(is_stated, change.added))


def _affixes(figure: str) -> list[str]:
    return [part for part in _AFFIX.findall(figure) if part not in ("st", "nd", "rd", "th")]


def _plain(text: str) -> str:
    text = straighten(unicodedata.normalize("NFC", " ".join(_NOT_WORDS.sub("", text).split())))
    text = _SHORT_SCALE.sub(lambda short: f"{short[1] or ''} {_SCALES[short[2] or short[3]]}", text)
    text = re.sub(r"(?i)\b(c)an(?:'t|not)\b", r"\1an not", text)
    text = re.sub(r"\b((?:an?|the) (?:[a-z-]+ ){1,2})one(?=[.,;:!?])", r"\1thing", text)
    return FIGURES_OF_SPEECH.sub("…", re.sub(r"(?i)n't\b", " not", text))


def _words(text: str) -> list[str]:
    return WORD.findall(text.casefold())


def _unless_kept(contrast: re.Match[str], after: str) -> str:
    """In "not X but Y" the denial may go, provided that X goes with it."""
    denied = set(_words(contrast["denied"])) - set(_words(contrast["affirmed"])) - _LINKING_WORDS
    if denied.intersection(_words(after)):
        return contrast[0]
    return contrast[0].replace(f" {contrast['not']} ", " ", 1)


def _unless_asserted(simile: re.Match[str], after: str) -> str:
    """In "as if X" the "if" may go, provided that X goes with it."""
    rest = simile.string[: simile.start()] + simile.string[simile.end() :]
    image = set(_words(simile["image"])) - set(_words(rest)) - _LINKING_WORDS
    gone = image and image.isdisjoint(_words(after)) and "as if" not in after.casefold()
    return simile["image"] if gone else simile[0]


def _facts(text: str, names: set[str]) -> dict[str, list[str]]:
    facts = {
        kind: [(match.groupdict().get("fact") or match[0]).casefold() for match in p.finditer(text)]
        for kind, p in FACTS.items()
    }
    facts = {kind: [SAME_AS.get(fact, fact) for fact in found] for kind, found in facts.items()}
    facts["name"] = [name for word in WORD.findall(text) if (name := _bare(word)) in names]
    facts["name"] += _SYMBOL.findall(text)
    return facts


def _bare(word: str) -> str:
    return word.casefold().removesuffix("'s")


def _names(text: str, is_name: Callable[[str], bool]) -> set[str]:
    names = set()
    title_ends = _title_case_until(text)
    for word in WORD.finditer(text):
        stem, lead = word[0].partition("'")[0], text[max(0, word.start() - 12) : word.start()]
        numeral = stem == "I" and re.search(r"\w [A-Z]\w+ \Z", lead)  # "World War I"
        if stem.islower() or not stem[0].isalpha() or stem.upper() == stem.lower():
            continue
        if stem == "I" and not numeral:
            continue
        opening = word.start() < title_ends or _SENTENCE_START.search(lead)
        odd_capitals = any(part[1:] != part[1:].lower() for part in stem.split("-"))
        if odd_capitals or not opening or is_name(stem) or not is_ordinary(stem):
            names.add(_bare(word[0]))
    return names


def _title_case_until(text: str) -> int:
    """How far the text is a heading or a label in Title Case, whose capitals mark no names."""
    label = _LABEL.match(text)
    title = label[0] if label else "" if re.search(r"[.!?,]", text) else text
    return 0 if any(len(w) > 4 and w.islower() for w in WORD.findall(title)) else len(title)


def _moved(before: str, after: str) -> Iterator[FactChange]:
    """A negation, hedge or number that is still there, but no longer on the same words."""
    old_words, new_words = set(_words(before)), set(_words(after))
    for kind in ("negation", "hedge", "number"):
        for old, new in zip(FACTS[kind].finditer(before), FACTS[kind].finditer(after), strict=True):
            was, now = _words_after(old), _words_after(new)
            if not was or not now or was[0] in now or now[0] in was:
                continue
            counted = kind == "number" and was[0].endswith("s") and was[0] not in new_words
            if counted and "." in old[0] and _VERSIONED.search(before, 0, old.start()):
                continue  # in "Ledger 3.0 saves", the figure counts nothing
            if counted or (kind != "number" and was[0] in new_words and now[0] in old_words):
                yield FactChange(kind, [f"{old[0]} {was[0]}"], [f"{new[0]} {now[0]}"])


def _reversed(before: str, after: str) -> Iterator[FactChange]:
    """A word swapped for its opposite, or "by 5" for "to 5"."""
    old, new = _words(before), _words(after)
    lost, gained = _missing(old, new), _missing(new, old)
    for was in lost:
        for now in gained:
            if _are_opposed(was, now):
                yield FactChange("claim", [was], [now])
    bounds = ([match[0] for match in _BEFORE_A_FIGURE.finditer(t)] for t in (before, after))
    for was, now in zip(*bounds, strict=False):
        if was.split()[0] != now.split()[0] and was.split()[-1] == now.split()[-1]:
            yield FactChange("claim", [was], [now])


def _are_opposed(was: str, now: str) -> bool:
    """As "rose" and "fell" are, or "safe" and "unsafe", or "harmful" and "harmless"."""
    shorter, longer = sorted((was, now), key=len)
    prefix = _NEGATING_PREFIX.match(longer)
    return (
        any(sum(was in side or now in side for side in sides) > 1 for sides in OPPOSITES)
        or (prefix is not None and longer[prefix.end() :] == shorter)
        or was.replace("less", "ful") == now.replace("less", "ful")
    )


def _added_claims(before: str, after: str) -> Iterator[FactChange]:
    """A record, a cause or an authority that the old wording did not claim."""
    old, new = (BOLD_CLAIM.findall(text) for text in (before, after))
    if len(new) > len(old):
        yield FactChange("claim", [], _missing(new, old))


def _words_after(match: re.Match[str]) -> list[str]:
    clause = re.split(r"[.,;:!?]| and | but ", match.string[match.end() : match.end() + 80])[0]
    return [word for word in _words(clause) if word not in _LINKING_WORDS][:3]


def _missing(these: list[str], those: list[str]) -> list[str]:
    left = list(these)
    for fact in those:
        if fact in left:
            left.remove(fact)
    return left
