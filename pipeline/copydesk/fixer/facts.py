"""What a passage asserts that a style fix must keep: figures, dates, names, negations, hedges."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from copydesk.article import WORD
from copydesk.article.prose_builder import straighten


def _any_of(words: str) -> str:
    return "(?:" + "|".join(word.replace("_", " ") for word in words.split()) + ")"


_NUMBER_WORD = _any_of(
    "zero two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
    " sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety"
    " hundreds? thousands? millions? billions? trillions? dozens? half halved twice doubled?"
    " tripled? quarters? first second thirds? fourth fifths? sixth seventh eighth ninth tenths?"
)
_ONE = (
    r"(?<!\bno )(?<!\bthe )(?<!\bthis )(?<!\bthat )(?<!\bwhich )"
    r"one(?!'s| of| another| that| might| can| could| must| should| thing|[.,;!?])"
)
_FIGURE = r"(?:(?<![\w%])[-−+])?[$£€¥₹]?(?:(?<![\w.])\.)?\d+(?:[.,:/–-]\d+)*\w*|[¼-¾⅐-⅞]"
_NUMBER = rf"(?:{_FIGURE}|\b(?:{_NUMBER_WORD}|{_ONE})\b)"
_UNIT = _any_of(
    "per_?cent percentage points? dollars? pounds? euros? yen cents? pence [kcm]?m [km]?g m?l"
    " [kmgt]b [kmg]wh? mph kph ft lbs? oz hz ms [ap]\\.?m bce? ad miles? (?:kilo|centi|milli)?"
    "(?:met(?:re|er)|gram|lit(?:re|er)|watt)s? f(?:oo|ee)t inch(?:es)? yards? acres? hectares?"
    " ton(?:ne)?s? gallons? ounces? degrees? celsius fahrenheit seconds? minutes? hours? days?"
    " weeks? months? years? decades? centur(?:y|ies) square cubic people children men women staff"
)
_PERIOD = _any_of("day night week weekend month quarter year decade spring summer autumn winter")
_DATE = _any_of(
    "today tonight tomorrow yesterday ago hourly daily weekly monthly quarterly yearly"
    " annual(?:ly)? (?:mon|tues|wednes|thurs|fri|satur|sun)days? january february april june"
    " july august september october november december noon midnight summer autumn winter"
    f" (?:last|next|this|every|each)_{_PERIOD}"
)
_HEDGE = _any_of(
    "may might could can(?!') perhaps maybe possibly probably likely unlikely apparently reportedly"
    " alleged(?:ly)? supposedly roughly approximately nearly almost estimated expected"
    " seem(?:s|ed)? appear(?:s|ed)?(?=_to) suggest(?:s|ed)? tends?(?=_to) often sometimes usually"
    " typically generally rarely always partly mostly some most(?=_of|_\\w+s\\b|_people)"
    " up_to at_least at_most (?:more|less|fewer)_than unless if"
)
_BOUND = _any_of("about around over under above below only before after until since within")
_NEGATION = r"\b(?:not|no|never|none|nobody|nothing|nowhere|neither|nor|without|hardly|barely)\b"

_PATTERNS = {
    "number": re.compile(_NUMBER, re.IGNORECASE),
    "unit": re.compile(
        rf"[%°$£€¥₹]|(?:(?<=[\d%])|\b{_NUMBER_WORD}|\b(?:one|per|an?))[ /-]?(?P<fact>{_UNIT})\b",
        re.IGNORECASE,
    ),
    "date": re.compile(rf"\b{_DATE}\b", re.IGNORECASE),
    "hedge": re.compile(rf"\b(?:{_HEDGE}\b|{_BOUND}(?= {_NUMBER}))", re.IGNORECASE),
    "negation": re.compile(_NEGATION, re.IGNORECASE),
}
# Set phrases whose words look like facts, but assert nothing.
_FIGURES_OF_SPEECH = re.compile(
    r"\b(?:not (?:just|only|merely|simply)"
    r"(?=[^.!?]*(?:\bbut\b|[,;:—–]|--|\. (?:It|They|This|We)\b))"
    r"|more than (?:just|merely|ever)|(?:in|of) today's (?:[\w-]+,? ){0,4}?"
    r"(?:world|age|era|landscape|society|climate|economy|environment|market|marketplace|workplace)"
    r"|(?:there is |there's )?no (?:doubt|secret|denying|wonder|surprise)|without (?:a )?doubt"
    r"|not to mention|nothing short of|last but not least|goes without saying|look no further"
    r"|can not be (?:overstated|overemphasi[sz]ed)|first and foremost|first things first"
    r"|make no mistake|can not help but|could not help but|without further ado|double-edged"
    r"|a (?:wide |vast )?(?:range|variety|number) of)\b",
    re.IGNORECASE,
)
_CONTRAST = re.compile(
    r"\bnot (?P<denied>[^.,;:!?—–]{1,80}?)"
    r"(?:,? but\b|[.,;:—–] ?(?:it|they|this)(?:'s|'re| is| are))",
    re.IGNORECASE,
)
_NOT_WORDS = re.compile(r"\]\([^()]*\)|<[^<>]*>|https?://\S+|[*_`~\[\]\\]|(?m:^[ \t]*[>#]+)")
_SENTENCE_START = re.compile(r"(?:\A|[.!?:|\"(]['\")]*)[^\w,;]*\Z")
_LINKING_WORDS = frozenset("a an the be been being to of about so very yet even as".split())
_ENDINGS = ("s", "es", "d", "ed", "ing", "ly", "ness", "ment")


class Change(NamedTuple):
    """One kind of fact, as it stood before an edit and after."""

    kind: str
    before: list[str]
    after: list[str]

    def __str__(self) -> str:
        lost, gained = _missing(self.before, self.after), _missing(self.after, self.before)
        if lost and gained:
            return f"changes the {self.kind} “{lost[0]}” to “{gained[0]}”"
        if lost or gained:
            return f"{'drops' if lost else 'adds'} the {self.kind} “{(lost or gained)[0]}”"
        return f"moves the {self.kind} “{self.before[0]}”"

    @property
    def added(self) -> list[str]:
        """The facts that only the new wording has."""
        return _missing(self.after, self.before)


def changed_facts(before: str, after: str, is_name: Callable[[str], bool]) -> list[Change]:
    """How two wordings of a passage differ in what they assert.

    `is_name` knows the article's names, for words whose capital may be only the sentence's.
    """
    before, after = _plain(before), _plain(after)
    before = _CONTRAST.sub(lambda contrast: _unless_kept(contrast, after), before)
    names = _names(before, is_name) | _names(after, is_name)
    old, new = _facts(before, names), _facts(after, names)
    changes = [Change(kind, old[kind], new[kind]) for kind in old if old[kind] != new[kind]]
    return changes or _moved(before, after)


def facts_in(text: str) -> set[str]:
    """Every figure and word of a source's quote, spelt as `Change` spells them."""
    text = _plain(text)
    found = {fact for facts in _facts(text, set()).values() for fact in facts}
    return found | {_bare(word) for word in WORD.findall(text)}


def _plain(text: str) -> str:
    text = straighten(unicodedata.normalize("NFC", " ".join(_NOT_WORDS.sub("", text).split())))
    text = re.sub(r"(?i)\b(c)an(?:'t|not)\b", r"\1an not", text)
    return _FIGURES_OF_SPEECH.sub("…", re.sub(r"(?i)n't\b", " not", text))


def _unless_kept(contrast: re.Match[str], after: str) -> str:
    """In "not X but Y" the denial may go, provided that X goes with it."""
    denied = set(WORD.findall(contrast["denied"].casefold())) - _LINKING_WORDS
    if denied & set(WORD.findall(after.casefold())):
        return contrast[0]
    return contrast[0][len("not") :]


def _facts(text: str, names: set[str]) -> dict[str, list[str]]:
    facts = {
        kind: [(match.groupdict().get("fact") or match[0]).casefold() for match in p.finditer(text)]
        for kind, p in _PATTERNS.items()
    }
    facts["negation"] = ["never" if word == "never" else "not" for word in facts["negation"]]
    facts["name"] = [name for word in WORD.findall(text) if (name := _bare(word)) in names]
    return facts


def _bare(word: str) -> str:
    return word.casefold().removesuffix("'s")


def _names(text: str, is_name: Callable[[str], bool]) -> set[str]:
    words = [word for word in WORD.finditer(text) if not word[0][0].isdigit()]
    title_case = not any(len(word[0]) > 4 and word[0].islower() for word in words) and (
        not re.search(r"[.!?,]", text)
    )
    names = set()
    for word in words:
        stem = word[0].partition("'")[0]
        if stem.islower() or stem == "I" or stem.upper() == stem.lower():
            continue
        opening = title_case or _SENTENCE_START.search(text[: word.start()][-12:])
        odd_capitals = any(part[1:] != part[1:].lower() for part in stem.split("-"))
        if odd_capitals or not opening or is_name(stem) or not _is_ordinary(stem.casefold()):
            names.add(_bare(word[0]))
    return names


def _is_ordinary(word: str) -> bool:
    known = _common_words()
    if "-" in word:
        return all(map(_is_ordinary, word.split("-")))
    stems = [word.removesuffix(ending) for ending in _ENDINGS if len(word) > len(ending) + 3]
    stems += [word[:-3] + "e"] if word.endswith("ing") else []
    return len(word) == 1 or not known.isdisjoint([word, *stems])


@cache
def _common_words() -> frozenset[str]:
    return frozenset((files("copydesk") / "data/common-words.txt").read_text("utf-8").split())


def _moved(before: str, after: str) -> list[Change]:
    """A negation, hedge or number that is still there, but no longer on the same words."""
    old_words, new_words = (set(WORD.findall(text.casefold())) for text in (before, after))
    for kind in ("negation", "hedge", "number"):
        pairs = zip(_PATTERNS[kind].finditer(before), _PATTERNS[kind].finditer(after), strict=True)
        for old, new in pairs:
            was, now = _words_after(old), _words_after(new)
            if not was or not now or was[0] in now or now[0] in was:
                continue
            counted = kind == "number" and was[0].endswith("s") and was[0] not in new_words
            if counted or (kind != "number" and was[0] in new_words and now[0] in old_words):
                return [Change(kind, [f"{old[0]} {was[0]}"], [f"{new[0]} {now[0]}"])]
    return []


def _words_after(match: re.Match[str]) -> list[str]:
    clause = re.split(r"[.,;:!?]| and | but ", match.string[match.end() : match.end() + 80])[0]
    return [word for word in WORD.findall(clause.casefold()) if word not in _LINKING_WORDS][:3]


def _missing(these: list[str], those: list[str]) -> list[str]:
    left = list(these)
    for fact in those:
        if fact in left:
            left.remove(fact)
    return left
