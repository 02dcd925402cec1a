"""Find the sentences that a house would not have written, by traits that a reader notices."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, BeforeValidator, NonNegativeInt

from copydesk.article import Draft, Spans
from copydesk.article.prose import WORD
from copydesk.core.result import Finding
from copydesk.core.spans import Span
from copydesk.english.lists import load
from copydesk.policy.section import Section
from copydesk.rules.pack import built_in
from copydesk.scoring.rubric import in_reading_order

TRAITS: dict[str, dict[str, str]] = load("traits")
"""Ways of writing, such as asking a question, each with its `pattern`, `does` and `fix`."""
_ENDS_A_SENTENCE = re.compile(r"[.!?:…][^\w]*\Z")
# The splitter keeps sentences together between brackets.
_MISSED_STOP = re.compile(r"(?<=[a-z]{3})[.!?] (?=[A-Z])")
_PATTERNS = {name: re.compile(trait["pattern"]) for name, trait in TRAITS.items()}


class OwnSentence(NamedTuple):
    """One of the author's own sentences, with the words that show each of its traits."""

    span: Span
    words: int
    traits: dict[str, str]


def own_sentences(draft: Draft) -> Iterator[OwnSentence]:
    """The sentences of running text that hold nobody else's speech."""
    prose = draft.prose
    for span in prose.sentences:
        text, kind = prose.text[span.start : span.end], prose.block_at(span.start).kind
        is_a_label = kind in ("heading", "cell", "caption") or (
            kind == "item" and not _ENDS_A_SENTENCE.search(text[-8:])
        )
        # After a quote that was never closed, only the marks themselves show speech.
        if is_a_label or '"' in text or draft.speech.overlaps(*span):
            continue
        traits = {}
        for name, pattern in _PATTERNS.items():
            for match in pattern.finditer(prose.text, *span):
                if not draft.protected.overlaps(*match.span()):
                    traits[name] = match[0].strip()
                    break
        yield OwnSentence(span, max(len(WORD.findall(s)) for s in _MISSED_STOP.split(text)), traits)


_RARE = 0.01
"""A trait is foreign to a house that shows it in a smaller share of its sentences than this."""
_FEWEST_SENTENCES = 50
_REPEATS = 4
_TIMES_THE_HOUSE = 12
_LENGTH_MARGIN = 1.5
_LONG_IN_ANY_HOUSE = 45
_MOST_FINDINGS = 6

Lines = BeforeValidator(lambda table: {} if table is None else table)
"""Deleting a table's last line leaves `table:`, which YAML reads as null."""


def known_keys(kind: str, known: Collection[str]) -> AfterValidator:
    """A validator that refuses a misspelt name, which would otherwise silently do nothing."""

    def check(table: dict[str, float]) -> dict[str, float]:
        if unknown := [name for name in table if name not in known]:
            near = get_close_matches(unknown[0], known, n=1)
            hint = f"did you mean {near[0]}?" if near else "delete its line"
            raise ValueError(f"there is no {kind} {unknown[0]!r}; {hint}")
        return table

    return AfterValidator(check)


class Sentences(Section):
    """What the house's own sentences are like."""

    count: NonNegativeInt
    typical_words: NonNegativeInt
    long_words: NonNegativeInt
    """The length that only one sentence in a hundred exceeds."""
    traits: Annotated[dict[str, NonNegativeInt], Lines, known_keys("trait", TRAITS)] = {}
    """How many sentences show each trait. A trait that is left out is never charged."""

    @property
    def are_enough(self) -> bool:
        """Whether enough sentences were read to tell what the house would not write."""
        return self.count >= _FEWEST_SENTENCES

    @property
    def foreign(self) -> dict[str, int]:
        """The traits that the house hardly ever shows, with their counts."""
        return {name: seen for name, seen in self.traits.items() if seen < _RARE * self.count}


def off_voice_sentences(draft: Draft, house: Sentences, charged: Spans) -> list[Finding]:
    """The few sentences least like the house's, in reading order.

    Any writer uses a rare trait now and then, so one counts only when the draft repeats it or
    when a sentence holds two. Repeats are counted outside the sentences that rules have `charged`,
    so that mending those lets no other sentence off.
    """
    if not house.are_enough:
        return []
    sentences, foreign = list(own_sentences(draft)), house.foreign
    counts = Counter(name for sentence in sentences for name in sentence.traits)
    others = (sentence for sentence in sentences if not charged.overlaps(*sentence.span))
    repeats = Counter(name for sentence in others for name in sentence.traits)
    # The house is credited with one more of each, in case its sample missed the trait.
    scale = _TIMES_THE_HOUSE * len(sentences) / (house.count + 1)
    repeated = {n for n, seen in foreign.items() if repeats[n] >= max(_REPEATS, (seen + 1) * scale)}
    limit = max(_LONG_IN_ANY_HOUSE, _LENGTH_MARGIN * house.long_words)
    found = []
    for sentence in sentences:
        traits = [name for name in sentence.traits if name in foreign]
        if len(traits) > 1 or repeated.intersection(traits):
            why = _why_foreign(sentence, traits, house, counts)
            fix = " ".join(TRAITS[name]["fix"] for name in traits)
        elif sentence.words > limit:
            usual = f"about {house.typical_words}, and hardly ever past {house.long_words}"
            why = f"This sentence runs to {sentence.words} words. The house's run to {usual}."
            fix = "Split it."
        else:
            continue
        rule, span = built_in()["house-voice"], draft.prose.to_source(*sentence.span)
        found.append((max(1, len(traits)), rule.finding(draft, span, why=why, fix=fix)))
    furthest = sorted(found, key=lambda pair: -pair[0])[:_MOST_FINDINGS]
    return in_reading_order(finding for _, finding in furthest)


def _why_foreign(
    sentence: OwnSentence, traits: list[str], house: Sentences, in_draft: Counter[str]
) -> str:
    *first, last = (f"{TRAITS[name]['does']} (“{sentence.traits[name]}”)" for name in traits)
    most = max(house.traits[name] for name in traits)
    if first:
        does = f"{', '.join(first)} and {last}"
        rare = f"at most {most} did any one of these" if most else "none did any of these"
    else:
        does = f"{last}, as do {in_draft[traits[0]] - 1} others here"
        rare = f"only {most} did" if most else "none did"
    return f"This sentence {does}. Of the house's {house.count:,} sentences, {rare}."
