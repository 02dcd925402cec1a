"""Word stems and stop words, for comparing what two sentences are about."""

import unicodedata
from functools import cache, lru_cache

from copydesk.english.lists import word_list

NEGATIONS = word_list("meaning.negations").single_words
FILLER = frozenset(
    word
    for name in ("auxiliaries", "pronouns", "prepositions", "connectives", "filler")
    for word in word_list(f"grammar.{name}").single_words
)


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """Return one spelling for a word, its inflections and its close synonyms."""
    root = _root(word)
    return _synonyms().get(root, root)


def _root(word: str) -> str:
    from snowballstemmer import stemmer  # it loads every language, and proofreading needs none

    letters = unicodedata.normalize("NFKD", word.casefold())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return str(stemmer("english").stemWord(plain))  # one keeps state, so threads cannot share it


@cache
def _synonyms() -> dict[str, str]:
    groups = [list(map(_root, line.split())) for line in word_list("grammar.synonyms").same]
    return {root: group[0] for group in groups for root in group}
