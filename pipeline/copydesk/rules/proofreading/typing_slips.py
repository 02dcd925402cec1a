"""A word typed twice, and the wrong one of "a" and "an"."""

import re
from collections.abc import Iterator
from itertools import compress
from operator import eq

from copydesk.article import Draft
from copydesk.english.articles import indefinite_article
from copydesk.english.dictionary import is_common_word, is_headword
from copydesk.english.lists import word_list
from copydesk.english.sentences import opens_sentence
from copydesk.rules.house import in_a_headline
from copydesk.rules.place import Place
from copydesk.rules.proofreading.words import words_of

# Only the pairs that look wrong, so that few are read further.
_ARTICLE = re.compile(
    r"[Aa](?<![^\s(\"].)(?: (?=[aeiouAEIOU8]|[hH]o[un]|heir|1[18]\b)|n (?![aeiouAEIOU]))"
    r"(?P<word>[A-Za-z]+|\d+)(?![\w\ufffc]|[./:]\w)"
)
_ENDS_A_CLAUSE = re.compile(r"\b(?:what|whatever|which|who|whom|that|how|where|all|thing)\b", re.I)
_STRANDED = frozenset("to for with of at by from as into have has are were be".split())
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
            is_plain = second.islower() and (first.islower() or opens_sentence(text, start))
            if is_plain or (is_titled and first == second and _is_in("never-doubled", word)):
                lead = re.split(r"[.!?,;:\n]", text[max(0, start - 80) : start])[-1]
                if (certain := _is_doubled(word, lead, after)) is not None:
                    yield Place(start, end, first, certain=certain, as_written=True)


def _is_doubled(word: str, lead: str, after: str) -> bool | None:
    """True if one must go, False if it likely should, and None if the sentence may be sound."""
    # "What it is is a shed", "the people we spoke to to get the story"
    may_strand = _ENDS_A_CLAUSE.search(lead) or re.search(r"\w (?:I|we|you|they|s?he) \w+ \Z", lead)
    opens_a_phrase = bool(_OPENS_A_PHRASE.match(after))
    if _is_in("never-doubled", word):
        if word not in _STRANDED or (word == "to" and opens_a_phrase and not may_strand):
            return True
        if may_strand:
            return False if opens_a_phrase or word == "of" else None
        return word != "to" or opens_a_phrase
    if _is_in("seldom-doubled", word):
        is_phrasal = re.search(
            r"\b(?:log|sign|check|opt|mov|turn|go|went|c[ao]m)\w* (?:\w+ )?\Z", lead
        )
        return None if may_strand or (is_phrasal and word in ("in", "on")) else False
    is_sound = _is_in("often-doubled", word) or re.search(r"\b(?:g[ai]ve|call|mak|made)", lead)
    return False if len(word) > 3 and not is_sound and is_common_word(word) else None


def wrong_articles(draft: Draft) -> Iterator[Place]:
    """An article that does not suit the sound of an ordinary word or a number."""
    text = draft.prose.text
    for match in _ARTICLE.finditer(text):
        start, word = match.start(), match["word"]
        article = match[0].partition(" ")[0]
        right = article[0] + indefinite_article(word)[1:]
        if right == article or not _is_an_article(draft, start, article) or not _is_sayable(match):
            continue
        certain = word.islower() or in_a_headline(draft, start)
        wording = f"{right} {word}"
        yield Place(
            start, match.end(), wording, certain=certain and word.isalpha(), as_written=True
        )


def _is_an_article(draft: Draft, start: int, article: str) -> bool:
    text = draft.prose.text
    if article[0] == "A" and not opens_sentence(text, start):  # "Plan A", or a name
        return False
    before, _ = words_of(draft).beside(start, start)
    is_marked = any(i.start == start and i.end == start + len(article) for i in draft.prose.inlines)
    is_a_letter = article == "a" and re.search(
        r"\s[b-z][\s,.]", text[max(0, start - 60) : start + 60]
    )
    return not (is_marked or is_a_letter or _is_in("determiners", before.lower()))


def _is_sayable(match: re.Match[str]) -> bool:
    """Whether everyone says the word alike. Initials and coined words are said in many ways."""
    word = match["word"]
    if word.isdigit():
        return len(word) < 3 and not re.match(r"[,.]?\d", match.string[match.end() :][:2])
    if len(word) < 3 or word[1:] != word[1:].lower() or not re.search("[aeiouy]", word.lower()):
        return False
    is_open = word_list("proofreading.either-article").pattern.fullmatch(word)
    if is_open or _is_in("never-after-an-article", word.lower()):
        return False
    return is_common_word(word) or (word.istitle() and is_headword(word))


def _is_in(name: str, word: str) -> bool:
    return word in word_list(f"proofreading.{name}").single_words
