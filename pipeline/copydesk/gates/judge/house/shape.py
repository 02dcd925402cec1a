"""Required sections, and length."""

from collections.abc import Iterator

from copydesk.article import Draft
from copydesk.core.result import Finding
from copydesk.core.text import count
from copydesk.gates.judge.house.admissions import is_admission
from copydesk.gates.judge.house.check import HouseCheck, for_a_person
from copydesk.gates.judge.house.outline import HeadedSection, sections_of
from copydesk.policy.checks import ChecksPolicy


def checks(draft: Draft, settings: ChecksPolicy) -> Iterator[HouseCheck]:
    """Sections, and the fewest and the most words."""
    if settings.sections:
        sections, names = list(sections_of(draft)), dict.fromkeys(settings.sections)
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
    """What keeps a section from counting, if anything does."""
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
