"""Stems, opposites, and the word lists as sets, for reading a sentence word by word.

`data/english` says what each list is for. Sets made by `_stems` hold stems; the rest hold words.
"""

import re
import threading
import unicodedata
from functools import lru_cache

import snowballstemmer

from copydesk.english.lists import load, word_list

_STEMMER = snowballstemmer.stemmer("english")
_LOCK = threading.Lock()  # the stemmer keeps state, and claims are checked side by side
_NEGATING_PREFIX = re.compile(r"(?:un|in|im|il|ir|dis|non-?)(?=\w{4})")


def _root(word: str) -> str:
    letters = unicodedata.normalize("NFKD", word.casefold())
    with _LOCK:
        return str(_STEMMER.stemWord("".join(c for c in letters if not unicodedata.combining(c))))


_GROUPS = [[_root(word) for word in line.split()] for line in word_list("grammar.synonyms").same]
_CANONICAL = {root: group[0] for group in _GROUPS for root in group}


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """One spelling for a word, its inflections and its close synonyms."""
    root = _root(word)
    return _CANONICAL.get(root, root)


def _words(name: str, file: str = "grammar") -> frozenset[str]:
    return word_list(f"{file}.{name}").single_words


def _stems(name: str, file: str = "grammar") -> frozenset[str]:
    return frozenset(map(stem, _words(name, file)))


NEGATIONS, DENIALS = _words("negations", "meaning"), _words("denials", "meaning")
HEDGES, QUALIFIERS = _words("hedges", "meaning"), _stems("qualifiers", "meaning")
WEEKDAYS, PERIODS = _words("weekdays", "dates"), _stems("periods")
AUXILIARIES, PRESENT, PAST = _words("auxiliaries"), _words("present"), _words("past")
PRONOUNS, PREPOSITIONS = _words("pronouns"), _words("prepositions")
ASIDES = PREPOSITIONS | _words("connectives") | _words("asides")
FILLER = AUXILIARIES | PRONOUNS | PREPOSITIONS | _words("connectives") | _words("filler")
VERB_FORMS, SAYING, REVISING = _words("verb-forms"), _stems("saying"), _stems("revising")
LIMITING, NO_LIMIT, NARROWING = _words("limiting"), _stems("no-limit"), _stems("narrowing")
DECISIVE, MULTIPLYING, ROLES = _stems("decisive"), _stems("multiplying"), _stems("roles")
ONE_OFF, LIGHT = _stems("one-off"), _stems("light")
DEEDS, HARMLESS = ONE_OFF | _stems("deeds"), LIGHT | _stems("harmless")
DOUBTS, MOVES = _words("doubts"), _stems("moves")
NARROWS = (
    NARROWING
    | _stems("narrows")
    | frozenset(map(stem, word_list("meaning.qualifiers").words.split()))
)
CONFINING = QUALIFIERS - PERIODS - MOVES | {"last", "next"}
TURNS = (("from", "to"), ("to", "from"), ("for", "against"), ("against", "for"))
"""Prepositions that turn a claim around when one takes the other's place."""

_OPPOSITES = {frozenset(map(stem, pair.split(" / "))) for pair in load("opposites")["opposites"]}
_RIVALS = [[side.split() for side in line.split("/")] for line in load("opposites")["rivals"]]
_NOT_NEGATED = frozenset(map(stem, load("opposites")["not-negated"].split()))


def are_opposites(one: str, other: str) -> bool:
    """Whether two stems are a pair such as "open" and "closed", or "safe" and "unsafe"."""
    plain, prefixed = sorted((one, other), key=len)
    negated = prefixed in (stem(f"un{plain}"), f"un{plain}") and prefixed not in _NOT_NEGATED
    return negated or frozenset((one, other)) in _OPPOSITES


def reverses(was: str, now: str) -> bool:
    """Whether to swap one lower-case word for the other turns a claim around."""
    shorter, longer = sorted((was, now), key=len)
    prefix = _NEGATING_PREFIX.match(longer)
    by_prefix = prefix is not None and longer[prefix.end() :] == shorter
    by_suffix = was != now and was.replace("less", "ful") == now.replace("less", "ful")
    return (
        ((by_prefix or by_suffix) and stem(longer) not in _NOT_NEGATED)
        or are_opposites(stem(was), stem(now))
        or any(sum(was in side or now in side for side in sides) > 1 for sides in _RIVALS)
    )
