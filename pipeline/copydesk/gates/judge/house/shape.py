"""House checks on an article's shape: its required sections, and its length."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from copydesk.article import OBJECT, Block, Draft, Span
from copydesk.core.result import Finding
from copydesk.core.text import count
from copydesk.english.lists import word_list
from copydesk.english.quotes import Folded
from copydesk.english.words import WORD
from copydesk.gates.judge.house.check import HouseCheck, for_a_person
from copydesk.gates.judge.house.figures import figures_in
from copydesk.policy.checks import ChecksPolicy

_NUMBERING = re.compile(r"\A\W*(?:\d+(?:\.\d+)*[.):]?|[IVX]+[.)]|[A-Z][.)]) ")
_SUBTITLE = re.compile(r"[:(–—]| - ")


class HeadedSection(NamedTuple):
    """A heading, and what follows it up to the next heading of its level or above."""

    title: str
    heading: Span
    """At source offsets, like `body`."""
    body: Span
    blocks: list[Block]
    """The body's prose, without its subheadings."""

    def is_named(self, name: str) -> bool:
        """Whether the title is this name, give or take a number before it or a subtitle after."""
        bare = _NUMBERING.sub("", self.title)
        return _words(name) in map(_words, (self.title, bare, _SUBTITLE.split(bare)[0]))


def find_sections(draft: Draft) -> Iterator[HeadedSection]:
    """Every section, in order."""
    prose = draft.prose
    levels = [0 if block.quoted else block.level for block in prose.body]
    for at, (block, level) in enumerate(zip(prose.body, levels, strict=True)):
        if not level:
            continue
        after = range(at + 1, len(levels))
        stop = next((n for n in after if 0 < levels[n] <= level), len(levels))
        heading = prose.to_source(block.start, block.end)
        end = prose.to_source(*prose.body[stop][:2]).start if stop in after else len(draft.text)
        blocks = [prose.body[n] for n in range(at + 1, stop) if not levels[n]]
        yield HeadedSection(
            prose.text[block.start : block.end], heading, Span(heading.end, end), blocks
        )


def _words(title: str) -> list[str]:
    return WORD.findall(Folded(title, loose=True).text.casefold())


_LEAD_IN = r"\W*(?:(?:unfortunately|sadly|so far|currently|at present|at this time|note)[,:]? )?"
_ADMISSION = re.compile(
    _LEAD_IN + word_list("admissions.admissions").pattern.pattern, re.IGNORECASE
)
# With a figure, a citation, a "but" or a conclusion, the sentence reports something after all.
_SUBSTANCE = re.compile(rf"\[\d|{OBJECT}|\b(?:but|although|to (?:suggest|indicate))\b")


def is_admission(sentence: str) -> bool:
    """Whether the sentence does no more than admit a lack of evidence."""
    reports = _SUBSTANCE.search(sentence) or figures_in(sentence, 0, len(sentence))
    return bool(_ADMISSION.match(sentence)) and not reports


def checks(draft: Draft, settings: ChecksPolicy) -> Iterator[HouseCheck]:
    """Run the checks for required sections and for minimum and maximum length."""
    if settings.sections:
        sections, names = list(find_sections(draft)), dict.fromkeys(settings.sections)
        missing = [f for name in names if (f := _missing(draft, sections, name))]
        yield HouseCheck("sections", len(names) - len(missing), len(names), missing)
    words = draft.prose.word_count
    if (least := settings.min_words) is not None:
        why = f"The article is shorter than the house's minimum of {count(least, 'word')}."
        short = for_a_person("too-short", why, f"It has {words:,}; add {least - words:,}.")
        yield HouseCheck("min_words", words, least, [short] if words < least else [])
    if (most := settings.max_words) is not None:
        why = f"The article is longer than the house's maximum of {count(most, 'word')}."
        long = for_a_person("too-long", why, f"It has {words:,}; cut {words - most:,}.")
        yield HouseCheck("max_words", words, most, [long] if words > most else [])


def _missing(draft: Draft, sections: list[HeadedSection], name: str) -> Finding | None:
    lacks = [_lack(draft, section) for section in sections if section.is_named(name)]
    if not lacks:
        why = f"The required section “{name}” is missing."
        return for_a_person("missing-section", why, f"Add it, under the heading “{name}”.")
    if all(lacks):
        why = f"The required section “{name}” {lacks[0]}, so it counts as missing."
        return for_a_person("missing-section", why, "Find the material, and write the section.")
    return None


def _lack(draft: Draft, section: HeadedSection) -> str | None:
    """Why a section counts as missing, such as "is empty", or None if it has content."""
    prose = draft.prose
    if any(map(section.body.overlaps, draft.layout.embeds)):
        return None
    blocks = [block for block in section.blocks if block.kind != "footnote"] or section.blocks
    sentences = [
        prose.text[start:end]
        for block in blocks
        for start, end in prose.sentences_over(block.start, block.end)
    ]
    if not sentences:
        return "is empty"
    if all(map(is_admission, sentences)):
        return "only admits that it has no evidence"
    return None
