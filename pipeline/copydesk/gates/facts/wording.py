"""Set aside the words of a claim that assert nothing: its opener, and whom it credits."""

import re
from functools import lru_cache
from typing import NamedTuple

from copydesk.english.lists import word_list
from copydesk.english.statement import Statement, read
from copydesk.gates.facts.verdict import Claim

_OPENER = word_list("claims.openers").pattern
_CREDIT = word_list("claims.credits").pattern


class Wording(NamedTuple):
    """A claim in two parts. Each has blanks for the other's words, so offsets stay the claim's."""

    asserted: Statement
    credit: Statement
    """Words such as "according to the council" or "(Marr, 2021)"."""


@lru_cache(maxsize=4096)
def wording_of(claim: Claim) -> Wording:
    """What a claim asserts, and who it says vouches for that."""
    text = blank_opener(claim.text)
    if claim.form == "headline" and _is_title_case(text):
        text = re.sub(r"\b[A-Z](?=[a-z])", lambda capital: capital[0].lower(), text)
    start, end = credit_in(text)
    return Wording(read(text[:start].ljust(end) + text[end:]), read(text[start:end].rjust(end)))


def credit_in(text: str) -> tuple[int, int]:
    """Where a sentence says who vouches for it. An empty stretch if it does not."""
    indent = len(text) - len(text.lstrip())
    match = _CREDIT.search(text[indent:])
    return (indent + match.start(), indent + match.end()) if match else (0, 0)


def blank_opener(text: str) -> str:
    """Blank out an opening such as "It's worth noting that", keeping every offset."""
    opener = _OPENER.match(text)
    return text[opener.end() :].rjust(len(text)) if opener else text


def _is_title_case(text: str) -> bool:
    return not any(len(word) > 4 and word.islower() for word in text.split() if word.isalpha())
