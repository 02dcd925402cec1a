"""Find the names of people, places and things, by their capitals."""

import re
from collections.abc import Callable, Collection, Iterator

from copydesk.core.spans import Span
from copydesk.english.lists import word_list
from copydesk.english.sentences import opens_sentence
from copydesk.english.words import WORD, is_common_word, is_ordinary, may_be_a_word

MINOR_WORDS = frozenset(
    "a an and as at but by for from in into is nor of on or the to vs with".split()
)
"""The words that stay in lower case in a title."""
# This looks behind only after its first character, so that `re` can skip ahead to a capital.
_CAPITALISED = r"[A-ZÀ-ÖØ-Þ](?<![\w'-].)(?<!I\b)[\w\u0300-\u036f'-]*+"
_FULL_NAME = re.compile(
    rf"{_CAPITALISED}(?: (?:(?:of|the|to|and|for|in|into|a|&) ){{0,2}}{_CAPITALISED})*+"
)
_MID_SENTENCE_CAPITAL = re.compile(r"[A-Z](?<=[a-z,;] .)\w+")
_NAME_ENDING = re.compile(r"(?<!ing)(?<!s)(?<!ce)(?<!ity)")
_AFTER_A_NAME = re.compile(
    r"'s\b|, \d| (?:is|was|has|had|will|said|says|told|who|won|wins|sells|runs|makes|opens|employs|"
    r"owns|built|bought|sold|plans|closes|expects|wrote|began|"
    r"[a-z]{2,}[^e]ed(?= (?:(?:an?|the|in|on|to) |[\d$£€])))\b"
)
_AFTER_A_VERB = re.compile(r" (?:into|deeper|the|an?|your)\b")
_NAME_GOES_ON = re.compile(r" (?:[A-Z]|sa(?:id|ys)\b)")
"""What shows a sentence's first word to be a name, as in "Tom Reed" and "Marr said"."""
_AFTER_A_TITLE = re.compile(r" [A-Z][a-z]+ [A-Z][a-z]")
_LABEL = re.compile(r"\A[^.!?,:]{1,60}:")


def capitalised(text: str) -> frozenset[str]:
    """Return the words that the text capitalises in mid-sentence."""
    return frozenset(_MID_SENTENCE_CAPITAL.findall(text))


def names_in(text: str) -> frozenset[str]:
    """Return the words that a text capitalises in mid-sentence, and never writes in lower case."""
    words = set(WORD.findall(text))
    return frozenset(word for word in capitalised(text) if word.lower() not in words)


def opens_as_a_name(text: str, start: int, end: int, names: Collection[str]) -> bool:
    """Whether a sentence's first word is a name, as in "Foster said" but not "Foster the idea".

    `names` are those that the text capitalises elsewhere, in mid-sentence.
    """
    if _AFTER_A_VERB.match(text, end):
        return False
    is_a_subject = _NAME_ENDING.match(text, end) and _AFTER_A_NAME.match(text, end)
    return text[start:end] in names or bool(is_a_subject)


def full_names(text: str, start: int, end: int) -> Iterator[Span]:
    """Yield each run of capitalised words, such as "Bank of England", in this stretch."""
    for name in _FULL_NAME.finditer(text, start, end):
        if not opens_sentence(text, name.start()):
            yield Span(*name.span())
        elif second := re.search(r" (?=[A-ZÀ-Þ])", name[0]):
            # In "Delve into Paris" the first capital is only the sentence's.
            skipped = second.end() if " " in name[0][: second.start()] else 0
            yield Span(name.start() + skipped, name.end())


def name_words(text: str, is_name: Callable[[str], bool]) -> Iterator[str]:
    """Yield each word of a short passage that is a name or part of one.

    A sentence's first word counts only if `is_name` accepts it, or if it is not a common word.
    """
    title_ends = _title_case_until(text)
    for word in WORD.finditer(text):
        stem, at = word[0].partition("'")[0], word.start()
        if stem.islower() or not stem[0].isalpha() or stem.upper() == stem.lower():
            continue
        if stem == "I" and not re.search(r"\w [A-Z]\w+ \Z", text[max(0, at - 12) : at]):
            continue  # the pronoun, and not the numeral of "World War I"
        opening = at < title_ends or opens_sentence(text, at)
        odd_capitals = any(part[1:] != part[1:].lower() for part in stem.split("-"))
        if odd_capitals or not opening or is_name(stem) or not is_ordinary(stem):
            yield word[0]


def likely_names(text: str) -> Iterator[Span]:
    """Yield each word of a sentence that is a name, or a code such as "A46", without its "'s".

    Unlike `name_words`, it takes an opening word for a name only if there is some sign of that.
    """
    names = set(name_words(text, lambda word: False))
    for word in WORD.finditer(text):
        name = re.sub(r"['’]s\Z", "", word[0])
        is_alone = opens_sentence(text, word.start()) and not _NAME_GOES_ON.match(text, word.end())
        is_in_doubt = is_alone or _AFTER_A_TITLE.match(text, word.end())  # "Mayor Ana Ruiz"
        is_a_name = word[0] in names and not (is_in_doubt and is_also_a_word(name))
        if len(name) > 1 and (is_a_name or any(map(str.isnumeric, name))):
            yield Span(word.start(), word.start() + len(name))


def is_also_a_word(word: str) -> bool:
    """Whether the dictionary has it in lower case, in its American spelling if need be."""
    american = word.replace("our", "or").replace("tre", "ter").replace("is", "iz")
    american = american.replace("ll", "l").lower().partition("-")[0]
    return is_common_word(word) or may_be_a_word(american)


def symbols(text: str) -> list[str]:
    """Return the names that need no capital: "help@example.org", "setup.py", "--force"."""
    return word_list("names.symbols").pattern.findall(text)


def in_title_case(text: str) -> bool:
    """Whether it has words, and all but those such as "the" and "of" have a capital."""
    words = [word for word in WORD.findall(text) if word not in MINOR_WORDS]
    return bool(words) and not any(word.islower() for word in words)


def _title_case_until(text: str) -> int:
    """Return where an opening heading or label in Title Case ends. Its capitals mark no names."""
    label = _LABEL.match(text)
    title = label[0] if label else "" if re.search(r"[.!?,]", text) else text
    return 0 if any(len(w) > 4 and w.islower() for w in WORD.findall(title)) else len(title)
