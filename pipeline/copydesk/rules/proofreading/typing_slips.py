"""A word typed twice, and the wrong one of "a" and "an"."""

import re
from collections.abc import Iterator
from itertools import compress
from operator import eq

from copydesk.article import Draft
from copydesk.english.articles import indefinite_article
from copydesk.english.dictionary import is_common_word, is_headword, may_be_a_word
from copydesk.english.lists import word_list
from copydesk.english.sentences import opens_sentence
from copydesk.english.words import is_ordinary
from copydesk.rules.house import in_a_headline
from copydesk.rules.place import Place
from copydesk.rules.proofreading.words import words_of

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
# "Children are cared for for free", "a fund to apply to to get help", "the firms banks deal with"
_MAY_END_A_CLAUSE = re.compile(r"(?:ed|ing|en|\bto \w+|\bsuch) \Z|(?:\w+ ){4}", re.IGNORECASE)
_ONE_CLAUSE = re.compile(r"\A\W*(?:I|we|you|they|s?he|it) (?:(?!is|was|are|were)\w+ ){0,2}\Z", re.I)
_AFTER_A_MODAL = re.compile(r"\b(?:would|should|could|might|must|will|may|not) \Z")
_OPENS_A_PHRASE = re.compile(r"(?:the|an?|its|their|our|his|her|this|these|those)\Z")


def doubled_words(draft: Draft) -> Iterator[Place]:
    """A word that follows itself. It is cut only if no sentence could need both."""
    words, text = words_of(draft), draft.prose.text
    folded = " ".join(words.in_order).lower().split()
    for word in sorted(filter(str.isalpha, set(compress(folded, map(eq, folded, folded[1:]))))):
        for start, end in words.places(f"{word} {word}", any_case=True):
            first, second = text[start:end].split()
            before, after = words.beside(start, end)
            is_joined = "-" in (text[start - 1 : start], text[end : end + 1])
            if is_joined or word in (before.lower(), after.lower()):
                continue
            is_titled = in_a_headline(draft, start)
            is_small = second.islower() or second == "I"
            is_plain = is_small and (first.islower() or opens_sentence(text, start))
            if is_plain or (is_titled and first == second and _is_minor(word)):
                lead = re.split(r"[.!?,;:\n]", text[max(0, start - 80) : start])[-1]
                if (certain := _is_doubled(word, lead, after)) is not None:
                    yield Place(start, end, first, certain=certain, as_written=True)


def _is_doubled(word: str, lead: str, after: str) -> bool | None:
    """True if one must go, False if it likely should, and None if the sentence may be sound."""
    if _is_in("never-doubled", word) or (word in ("have", "be") and _AFTER_A_MODAL.search(lead)):
        return True
    ends_a_clause = _ENDS_A_CLAUSE.search(lead)
    if _is_in("may-end-a-clause", word):
        opens_a_phrase = _OPENS_A_PHRASE.match(after)
        if word in ("in", "on"):
            is_phrasal = re.search(rf"\b{word_list('proofreading.phrasal').regex} \Z", lead, re.I)
            return None if ends_a_clause or is_phrasal else False
        if ends_a_clause:
            return False if word == "of" or (opens_a_phrase and word not in ("is", "was")) else None
        is_simple = _ONE_CLAUSE.match(lead) or not _MAY_END_A_CLAUSE.search(lead)
        is_sure = word == "of" or is_simple or (word == "to" and opens_a_phrase)
        return bool(is_sure) and word not in ("is", "as")
    if _is_in("seldom-doubled", word):
        return None if ends_a_clause else False
    is_sound = _is_in("often-doubled", word) or re.search(r"\b(?:g[ai]ve|call|mak|made)", lead)
    is_english = is_common_word(word) if len(word) > 3 else len(word) > 2 and is_ordinary(word)
    return False if is_english and not is_sound else None


def _is_minor(word: str) -> bool:
    return _is_in("never-doubled", word) or _is_in("may-end-a-clause", word)


def wrong_articles(draft: Draft) -> Iterator[Place]:
    """An article that does not suit the sound of an ordinary word or a number."""
    text = draft.prose.text
    for match in _ARTICLE.finditer(text):
        start, word = match.start(), match["word"]
        article = match[0].partition(" ")[0]
        right = article[0] + indefinite_article(word)[1:]
        if right == article or not _is_an_article(draft, start, article) or not _is_sayable(match):
            continue
        is_plain = word.islower() or (word.istitle() and in_a_headline(draft, start))
        may_be_initials = article[1:] and len(word) == 3 and word[0] in "fhlmnrsx"  # "an led"
        certain = is_plain and word.isalpha() and not may_be_initials
        wording = right + match[0].removeprefix(article)
        yield Place(start, match.end(), wording, certain=certain, as_written=True)


def _is_an_article(draft: Draft, start: int, article: str) -> bool:
    text = draft.prose.text
    if article[0] == "A" and not opens_sentence(text, start):  # "Plan A", or a name
        return False
    before, _ = words_of(draft).beside(start, start)
    opened = draft.prose.inlines_opening(start, start + 1)
    is_marked = any(inline.end == start + len(article) for inline in opened)
    is_a_letter = article == "a" and re.search(
        r"\s[b-z][\s,.]", text[max(0, start - 60) : start + 60]
    )
    return not (is_marked or is_a_letter or _is_in("determiners", before.lower()))


def _is_sayable(match: re.Match[str]) -> bool:
    """Whether everyone says the word alike. Initials and coined words are said in many ways."""
    word = match["word"]
    if word.isdigit():
        return len(word) < 3 and not re.match(r"[,.]?\d", match.string[match.end() :][:2])
    if word.isupper():
        is_spelt_out = re.fullmatch("(?!H)(?:[^AEIOUY]{2,5}|.[^AEIOUY].?|U[AE].?)", word)
        is_shouted = len(word) > 2 and is_ordinary(word)
        return bool(is_spelt_out) and not is_shouted and not _is_in("read-two-ways", word.lower())
    if len(word) < 3 or word[1:] != word[1:].lower() or not re.search("[aeiouy]", word.lower()):
        return False
    is_open = word_list("proofreading.either-article").pattern.fullmatch(word)
    if is_open or _is_in("never-after-an-article", word.lower()):
        return False
    return may_be_a_word(word.lower()) or word == "X-ray" or (word.istitle() and is_headword(word))


def _is_in(name: str, word: str) -> bool:
    return word in word_list(f"proofreading.{name}").single_words
