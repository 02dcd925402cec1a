"""House checks on what an article should say and must not, however it is cased or marked up."""

import math
import re
import unicodedata
from collections.abc import Iterator

from copydesk.article import OBJECT, Draft, Span
from copydesk.article.draft import LINE_END
from copydesk.core.result import Finding
from copydesk.english.quotes import INVISIBLE, straighten
from copydesk.gates.judge.house.check import HouseCheck, for_a_person, house_finding
from copydesk.policy.checks import ChecksPolicy
from copydesk.scoring.rubric import without_overlaps

_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"  # these scripts put no space between words
_LETTER = rf"(?:[^\W_{_UNSPACED}]|[\u0300-\u036f{INVISIBLE}])"
_URL = r"(?:https?://|www\.)[^\s<>]*[^\s<>.,;:!?/]"
# A figure is one token, so "2 million" is not in "4.2 million". So is "can't", but not "Ann's".
_TOKEN = re.compile(
    rf"{_URL}|(?:\d[.,](?=\d)|{_LETTER})+(?:['’](?![sS]\b){_LETTER}+)*|[^\s\"'‘’“”„«»*_‐‑-]|\n"
)
_SAME = str.maketrans({"—": "–", "&": "and", **dict.fromkeys(INVISIBLE, "")})


def tokens(text: str) -> list[str]:
    """The words, figures and punctuation of a text, as they are compared."""
    return [_folded(token) for token in _TOKEN.findall(text)]


class Phrases:
    """A draft's prose, ready to be searched."""

    def __init__(self, draft: Draft) -> None:
        self._prose = draft.prose
        self._matches = list(_TOKEN.finditer(draft.prose.text))
        self._tokens = [_folded(_as_read(draft, match)) for match in self._matches]

    def find(self, phrase: str) -> Iterator[Span]:
        """Each stretch of source that says the phrase."""
        for span in _matching(phrase, self._tokens, self._matches):
            yield self._prose.to_source(*span)


def find_in(text: str, phrase: str) -> list[Span]:
    """Each stretch of a plain text that says the phrase."""
    matches = [match for match in _TOKEN.finditer(text) if match[0] != "\n"]
    return list(_matching(phrase, [_folded(match[0]) for match in matches], matches))


def _matching(phrase: str, read: list[str], matches: list[re.Match[str]]) -> Iterator[Span]:
    wanted = tokens(phrase.rstrip(".!?"))
    for at, token in enumerate(read):
        if token == wanted[0] and read[at : at + len(wanted)] == wanted:
            yield Span(matches[at].start(), matches[at + len(wanted) - 1].end())


def _as_read(draft: Draft, match: re.Match[str]) -> str:
    """The token, with a bare URL written out. Code and tags stay `OBJECT`, and match nothing."""
    if match[0] != OBJECT:
        return match[0]
    start, end = draft.prose.to_source(*match.span())
    address = re.match(_URL, draft.text[start:end].lstrip("<"))
    return address[0] if address else OBJECT


def _folded(token: str) -> str:
    token = unicodedata.normalize("NFKC", straighten(token)).casefold().translate(_SAME)
    return re.sub(r"(?<=\d),(?=\d{3})", "", token) if "," in token else token


def checks(draft: Draft, settings: ChecksPolicy, bar: float) -> Iterator[HouseCheck]:
    """Run the checks for key facts and forbidden statements."""
    if not settings.key_facts and not settings.forbidden:
        return
    phrases = Phrases(draft)
    if settings.key_facts:
        yield _key_facts(phrases, list(dict.fromkeys(settings.key_facts)), bar)
    if settings.forbidden:
        yield _forbidden(draft, phrases, settings.forbidden)


def _key_facts(phrases: Phrases, facts: list[str], bar: float) -> HouseCheck:
    # Together they are worth half the room above the bar, so they cannot fail an article alone.
    points = math.floor(round((1 - bar) * 5000, 6) / len(facts)) / 100
    findings = [
        house_finding(
            "missing-key-fact",
            f"The article does not mention “{fact}”.",
            "Add it, or take it out of checks.key_facts.",
            points=points,
        )
        for fact in facts
        if not any(phrases.find(fact))
    ]
    return HouseCheck("key_facts", len(facts) - len(findings), len(facts), findings, gating=False)


def _forbidden(draft: Draft, phrases: Phrases, statements: list[str]) -> HouseCheck:
    findings = without_overlaps(
        _forbidden_at(draft, span, statement, is_prose)
        for statement in sorted(statements, key=len, reverse=True)
        for is_prose, spans in (
            (True, phrases.find(statement)),
            (False, _outside_prose(draft, statement)),
        )
        for span in spans
    )
    return HouseCheck("forbidden", len(findings), 0, findings)


def _forbidden_at(draft: Draft, span: Span, statement: str, is_prose: bool) -> Finding:
    if is_prose and draft.speech.covers(*draft.prose.from_source(*span)):
        return for_a_person(
            "forbidden-statement",
            f"The house forbids “{statement}”, which stands in someone's quoted words.",
            "Keep the quotation by waiving this, or cut it. Do not reword it.",
            **draft.place(*span),
        )
    return house_finding(
        "forbidden-statement",
        f"The house forbids “{statement}”.",
        "Cut the statement. Saying the same in other words does not mend it.",
        hard_fail="forbidden_statement",
        needs_person=None if is_prose else "hard_fail",  # only prose is ever edited
        **draft.place(*span),
    )


def _outside_prose(draft: Draft, statement: str) -> Iterator[Span]:
    for start, end, text in draft.layout.captions:
        if times := len(find_in(text, statement)):
            source = draft.text[start:end]
            # Where escapes hide the words in the source, quote the line that leads to them.
            spans = find_in(source, statement) or [Span(0, len(LINE_END.split(source)[0]))]
            yield from (Span(start + a, start + b) for a, b in spans[:times])
