"""A draft's words, read once for all the proofreading rules, and the slips between two words."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import compress, filterfalse
from operator import eq
from string import punctuation

from copydesk.article import Draft, Span
from copydesk.english.lists import word_list
from copydesk.english.sentences import opens_sentence
from copydesk.english.words import (
    indefinite_article,
    is_common_word,
    is_headword,
    is_ordinary,
    may_be_a_word,
)
from copydesk.rules.fitting import Place, in_a_headline

_SPACES = bytes.maketrans(*(marks := punctuation.replace("-", "").encode(), b" " * len(marks)))
_JOINED_BEFORE = re.compile(r"(?:[\w\u0300-\u036f\u00ad'$%\ufffc\]]|\w[.@/:(]|\A\.|\s\.)\Z")
_JOINED_AFTER = re.compile(r"[\w\u0300-\u036f\u00ad\ufffc\[(]|[.@/:]\w|'(?!s\b)\w")

# Only the pairs that look wrong, so that few are read further.
_ARTICLE = re.compile(
    r"[Aa](?<![^\s(\"].)"
    r"(?: (?=[aeiouAEIOU]|[hH]o[un]|heir|[FLMNRSX][A-Z]|X-|[$£€]?(?:8|1[18]\b))"
    r"|n (?![aiAIO]|[eE][^u]|o[^n]|u[lmp]))"
    r"[$£€]?(?P<word>X-ray|[A-Za-z]+|\d+)(?![\w\ufffc&]|[./:]\w)"
)
# "What it is is a shed", "the people we spoke to to get the story"
_ENDS_A_CLAUSE = re.compile(
    r"\b(?:what|whatever|which|who|whom|that|how|where|all|\w*thing|worth)\b"
    r"|\w (?:I|we|you|they|s?he|it) (?:\w+ ){1,2}\Z",
    re.IGNORECASE,
)
_AFTER_A_MODAL = re.compile(r"\b(?:would|should|could|might|must|will|may|not) \Z")
_OPENS_A_PHRASE = re.compile(r"(?:the|an?|its|their|our|his|her|this|these|those|\d+)\Z")
_PARTICIPLE = re.compile(r"(?:ed|ing|en) \Z")


class Words:
    """A draft's words as sets, which the rules look through before they search the prose."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        plain = draft.prose.text.replace("—", " ").replace("–", " ").replace("…", " ")
        self.spaced = plain.encode(errors="replace").translate(_SPACES).decode()
        """The prose with a space for each punctuation mark but the hyphen."""
        self._lowered = draft.prose.text.replace("İ", "i").lower()  # at the same offsets
        self.in_order = self.spaced.split()
        self.written = set(self.in_order)
        """Each word as it is written. A hyphenated one is whole."""
        self.with_capitals = list(filterfalse(str.islower, self.written))

    def places(self, word: str, *, any_case: bool = False) -> Iterator[Span]:
        """Where the author uses the word, and not as part of an address, a title or speech.

        With `any_case`, give the word in lower case.
        """
        text = self._draft.prose.text
        searched = self._lowered if any_case else text
        start = -1
        while (start := searched.find(word, start + 1)) >= 0:
            end = start + len(word)
            if not (
                _JOINED_BEFORE.search(text[max(0, start - 2) : start])
                or _JOINED_AFTER.match(text, end)
                or self._draft.verbatim.overlaps(start, end)
            ):
                yield Span(start, end)

    def beside(self, start: int, end: int) -> tuple[str, str]:
        """The words one space before and one space after a stretch. Either may be empty."""
        text = self._draft.prose.text
        before = re.search(r"([\w'-]+) \Z", text[max(0, start - 40) : start])
        after = re.match(r" ([\w'-]+)", text[end : end + 40])
        return before[1] if before else "", after[1] if after else ""


draft_words = lru_cache(maxsize=2)(Words)
"""The draft's words, read once however many rules ask."""


def folded(words: Iterable[str]) -> set[str]:
    """The words in lower case, with a hyphenated one in parts."""
    return set(" ".join(words).replace("-", " ").lower().split())


def doubled_words(draft: Draft) -> Iterator[Place]:
    """Each word that follows itself, unless its sentence may need both."""
    words, text = draft_words(draft), draft.prose.text
    lowered = words.spaced.lower().split()
    for word in sorted(filter(str.isalpha, set(compress(lowered, map(eq, lowered, lowered[1:]))))):
        for start, end in words.places(f"{word} {word}", any_case=True):
            first, second = text[start:end].split()
            before, after = words.beside(start, end)
            is_joined = "-" in (text[start - 1 : start], text[end : end + 1])
            if is_joined or word in (before.lower(), after.lower()):
                continue
            is_minor = is_listed(word, "never-doubled", "may-end-a-clause")
            is_small = second.islower() or second == "I"
            is_plain = is_small and (first.islower() or opens_sentence(text, start))
            if is_plain or (is_minor and first == second and in_a_headline(draft, start)):
                lead = re.split(r"[.!?,;:\n]", text[max(0, start - 80) : start])[-1]
                if not _may_be_needed(word, lead, after):
                    # "Children are cared for for free", and "we looked at at least six".
                    doubtful = word in ("at", "for", "by") and bool(_PARTICIPLE.search(lead))
                    doubtful = doubtful and not _OPENS_A_PHRASE.match(after)
                    # "I told you you were right", and "they danced the can can".
                    doubtful |= word == "you" or (word == "can" and before == "the")
                    yield Place(start, end, first, as_written=True, doubtful=doubtful)


def _may_be_needed(word: str, lead: str, after: str) -> bool:
    """Whether doubling the word could be correct, as in "that that", given the words around it."""
    if is_listed(word, "never-doubled") or (word in ("have", "be") and _AFTER_A_MODAL.search(lead)):
        return False
    ends_a_clause = bool(_ENDS_A_CLAUSE.search(lead))
    if word in ("in", "on"):
        phrasal = re.search(rf"\b{word_list('proofreading.phrasal').regex} \Z", lead, re.I)
        return ends_a_clause or bool(phrasal)
    if is_listed(word, "may-end-a-clause"):
        opens_a_phrase = _OPENS_A_PHRASE.match(after) and word not in ("is", "was")
        return ends_a_clause and word != "of" and not opens_a_phrase
    if is_listed(word, "seldom-doubled"):
        return ends_a_clause
    is_sound = is_listed(word, "often-doubled") or re.search(r"\b(?:g[ai]ve|call|mak|made)", lead)
    is_english = is_common_word(word) if len(word) > 3 else len(word) > 2 and is_ordinary(word)
    return bool(is_sound) or not is_english


def wrong_articles(draft: Draft) -> Iterator[Place]:
    """An article that does not suit the sound of an ordinary word or a number."""
    text = draft.prose.text
    for match in _ARTICLE.finditer(text):
        start, word = match.start(), match["word"]
        article = match[0].partition(" ")[0]
        right = article[0] + indefinite_article(word)[1:]
        if right == article or not _is_an_article(draft, start, article) or not _is_sayable(match):
            continue
        # A plural or a verb takes no article, so this may be a letter: "chlorophyll a absorbs".
        doubtful = article == "a" and bool(re.search(r"[^siu]s\Z", word))
        wording = right + match[0].removeprefix(article)
        yield Place(start, match.end(), wording, as_written=True, doubtful=doubtful)


def _is_an_article(draft: Draft, start: int, article: str) -> bool:
    text = draft.prose.text
    if article[0] == "A" and not opens_sentence(text, start):  # "Plan A", or a name
        return False
    before, _ = draft_words(draft).beside(start, start)
    opened = draft.prose.inlines_opening(start, start + 1)
    is_marked = any(inline.end == start + len(article) for inline in opened)
    is_a_letter = article == "a" and re.search(
        r"\s[b-z][\s,.]", text[max(0, start - 60) : start + 60]
    )
    return not (is_marked or is_a_letter or is_listed(before, "determiners"))


def _is_sayable(match: re.Match[str]) -> bool:
    """Whether the word has one pronunciation. Initials and coined words may have several."""
    word = match["word"]
    if word.isdigit():
        return len(word) < 3 and not re.match(r"[,.]?\d", match.string[match.end() :][:2])
    if word.isupper():
        is_spelt_out = re.fullmatch("(?!H)(?:[^AEIOUY]{2,5}|.[^AEIOUY].?|U[AE].?)", word)
        is_shouted = len(word) > 2 and is_ordinary(word)
        return bool(is_spelt_out) and not is_shouted and not is_listed(word, "read-two-ways")
    if len(word) < 3 or word[1:] != word[1:].lower() or not re.search("[aeiouy]", word.lower()):
        return False
    is_open = word_list("proofreading.either-article").pattern.fullmatch(word)
    if is_open or is_listed(word, "never-after-an-article"):
        return False
    return may_be_a_word(word.lower()) or word == "X-ray" or (word.istitle() and is_headword(word))


def is_listed(word: str, *lists: str) -> bool:
    """Whether the word, in any case, is in one of these lists of `proofreading.yaml`."""
    return any(word.lower() in word_list(f"proofreading.{name}").single_words for name in lists)
