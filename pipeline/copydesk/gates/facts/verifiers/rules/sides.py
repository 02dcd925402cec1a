"""The two sides of a comparison: a part of a claim, and a source's sentence, each in context."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise

from copydesk.english.statement import Statement, Word, read, stems_of
from copydesk.gates.facts.passages import Passage, mentions
from copydesk.gates.facts.verdict import Claim

_OPENER = re.compile(
    r"\Ait(?:'s| is) (?:also )?(?:worth \w+ing|\w+ to (?:note|remember)) that ", re.I
)
_SAYS = r"(?:said|says|reported|reports|confirmed|announced|shows?|showed|found|notes|noted)"
_ATTRIBUTION = re.compile(
    rf"\Aaccording to [^,\d]+, |, (?:according to [^,\d]+|[^,\d]{{3,40}} {_SAYS})\.?\Z"
    rf"|\A(?:[^\s,\d]+ ){{0,4}}[^\s,\d]+(?:, [^,\d]{{3,40}},)? {_SAYS} (?:that |(?=the |its? ))"
    rf"|\A(?:[^\s,\d]+ ){{0,4}}[^\s,\d]+(?:, [^,\d]{{3,40}},)? sa(?:id|ys) (?=[\d$£€])",
    re.IGNORECASE,
)
_JOINT = re.compile(r",? (?:and|but) |; ")
_RELATIVE = re.compile(r", (?:which|who) ([^,]+(?:,\d[^,]*)*),(?= )")
_COST = re.compile(r",? at a (cost of .+)")
_LOOK_BACK = 6
_WHOSE_TABLE = read("the company").stems
"""Accounts do not say whose they are in every row."""


@dataclass(frozen=True)
class Side:
    """A statement, and what its surroundings say that it is about."""

    said: Statement
    subject: Sequence[Word]
    """Its own subject, or the one that its pronoun stands for."""
    topic: frozenset[str]
    """Stems that go without saying: those of the title, and of who was last named."""
    earlier: frozenset[str]
    """Stems of the sentence before."""
    has: Callable[[str], bool] = lambda stem: False
    """Whether a stem is anywhere on a source's page."""
    is_dated: bool = False
    """Whether it stands under a heading that names a year."""
    name: frozenset[str] = frozenset()
    """Stems of the name that the article gave earlier to a claim's subject."""
    rest: frozenset[str] = frozenset()
    """Stems of the whole claim, of which this may be one clause."""
    in_table: bool = False

    @property
    def is_implied(self) -> bool:
        """Whether the subject is in another sentence, or nowhere."""
        return self.said.refers_back or not self.said.subject


def attribution(text: str) -> str:
    """Words such as "according to the council", which say who vouches for a claim."""
    match = _ATTRIBUTION.search(blank_opener(text))
    return match[0] if match else ""


def whole_claim(claim: Claim) -> Side:
    """The claim without its opener or attribution. Blanks keep every offset as it was."""
    text = blank_opener(claim.text)
    said = read(_ATTRIBUTION.sub(lambda match: " " * len(match[0]), text, count=1))
    before = read(blank_opener(claim.before))
    subject = before.subject if said.refers_back and claim.before else said.subject
    name = read(claim.subject_name).stems
    topic = read(claim.topic).stems | name
    return Side(said, subject, topic, before.stems, name=name, rest=read(claim.text).stems)


def parts_of(whole: Side) -> list[Side]:
    """The clauses that could each stand as a sentence, which a source may give one at a time."""
    text = whole.said.text
    texts = []
    for figure in whole.said.figures[:1] if whole.said.subject else ():
        # "The 312-metre bridge opened" also says how long the bridge is.
        if text[: figure.span.start].strip() == "The":
            texts.append(_only(text, figure.span.start, whole.said.subject[-1].end))
            text = _without(text, *figure.span)
    if cost := _COST.search(text):
        texts.append(_only(text, *cost.span(1)))
        text = _without(text, *cost.span())
    relative = _RELATIVE.search(text)
    if relative and not any(w.is_verb and w.start < relative.start() for w in whole.said.words):
        texts.append(_only(text, *relative.span(1)))
        text = _without(text, *relative.span())
    cuts = [0]
    for joint in _JOINT.finditer(text):
        if _has_verb(text[cuts[-1] : joint.start()]) and _has_verb(text[joint.end() :], within=4):
            cuts += joint.span()
    cuts.append(len(text))
    texts += [_only(text, start, end) for start, end in list(pairwise(cuts))[::2]]
    parts = []
    for said in map(read, texts if len(texts) > 1 else ()):
        subject = whole.subject if said.refers_back or not said.subject else said.subject
        earlier = whole.earlier | stems_of(whole.subject)
        parts.append(replace(whole, said=said, subject=subject, earlier=earlier))
    return parts


def source_side(passage: Passage) -> Side:
    """A source's sentence, with its title, its heading and whatever its pronoun stands for."""
    sentence, document = passage.sentence, passage.document
    said = read(sentence.text)
    earlier = [
        read(other.text)
        for other in reversed(passage.around(_LOOK_BACK)[:-1])
        if other.heading == sentence.heading and not sentence.in_table
    ]
    subjects = [other.subject for other in earlier if other.subject and not other.refers_back]
    named = next(filter(is_named, subjects), [])
    if is_named(said.subject) and stems_of(named).isdisjoint(stems_of(said.subject)):
        named = []  # the source has moved on to somebody else
    subject = subjects[0] if said.refers_back and subjects else said.subject
    topic = read(document.title).stems | read(sentence.heading).stems | stems_of(named)
    topic |= _WHOSE_TABLE if sentence.in_table else frozenset()
    before = earlier[0].stems if earlier else frozenset()
    years = (date.high - date.low > 100 for date in read(sentence.heading).dates)
    is_dated = sentence.heading != document.title and any(years)
    has = partial(mentions, document)
    return Side(said, subject, topic, before, has, is_dated, in_table=sentence.in_table)


def is_named(subject: Sequence[Word]) -> bool:
    """Whether a subject holds a name. A first word's capital counts only if it stands alone."""
    return any(word.capital for word in subject[1:] or subject)


def blank_opener(text: str) -> str:
    """Blank out an opening such as "It's worth noting that", keeping every offset."""
    return _OPENER.sub(lambda match: " " * len(match[0]), text)


def _only(text: str, start: int, end: int) -> str:
    return " " * start + text[start:end]


def _without(text: str, start: int, end: int) -> str:
    return text[:start].ljust(end) + text[end:]


def _has_verb(text: str, within: int | None = None) -> bool:
    return any(word.is_verb for word in read(text).words[:within])
