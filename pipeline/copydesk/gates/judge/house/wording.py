"""House checks on what an article should say and must not, however it is cased or marked up."""

import math
import re
from collections.abc import Iterator

from copydesk.article import OBJECT, Draft, Span, Spans
from copydesk.article.draft import LINE_END
from copydesk.article.formats.layout import WEB_ADDRESS
from copydesk.core.result import Finding
from copydesk.english.quotes import Folded
from copydesk.gates.judge.house.check import HouseCheck, for_a_person, house_finding
from copydesk.policy.checks import ChecksPolicy
from copydesk.scoring.rubric import without_overlaps


class Phrases:
    """A draft's prose, ready to be searched for the phrases that the house lists."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._folded = Folded(draft.prose.text.replace("\n", OBJECT), loose=True)

    def find(self, phrase: str) -> Iterator[Span]:
        """Each stretch of source that says the phrase."""
        draft = self._draft
        if re.search(WEB_ADDRESS, phrase):  # an address is not prose, so look in the source
            bare = Spans(link[:2] for link in draft.layout.links if draft.text[link.start] != "[")
            for start, end in find_in(draft.text, phrase):
                for link in bare.overlapping(start, end)[-1:]:
                    yield Span(min(start, link.start), max(end, link.end))
        else:
            found = self._folded.find(phrase.rstrip(".!?"), any_case="all")
            yield from (draft.prose.to_source(*span) for span in found)


def find_in(text: str, phrase: str) -> list[Span]:
    """Each stretch of a plain text that says the phrase."""
    return list(Folded(text, loose=True).find(phrase.rstrip(".!?"), any_case="all"))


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
