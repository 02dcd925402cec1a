"""`copydesk learn house`: list the proposals and lessons, and settle or undo some."""

from collections.abc import Sequence

from copydesk.core.errors import BadInput
from copydesk.core.text import count, one_line, short_path
from copydesk.learning import House
from copydesk.learning.proposals import FEWEST_ARTICLES, Proposal
from copydesk.policy.lessons import Lesson
from copydesk.tools.printout import Printout, Section

_SHOWN = 3
_NONE = (
    "Nothing to propose. It takes the same choice by a person in at least"
    f" {FEWEST_ARTICLES} articles."
)
_HOW = "Take them all with --apply, or choose with --accept ID and --dismiss ID."


def learn_house(
    house: House, by: str, accept: Sequence[str] | None, dismiss: Sequence[str], undo: Sequence[str]
) -> Printout:
    """Settle or undo by id, and show what was done. With no ids, show the proposals and lessons.

    `accept` is None to accept every proposal that is not dismissed.
    """
    if both := set(accept or ()) & set(dismiss):
        raise BadInput(f"{both.pop()} cannot be both accepted and dismissed")
    undone = house.undo(undo) if undo else []
    shown = {"dismissed": house.settle(dismiss, by, dismiss=True) if dismiss else []}
    shown["accepted"] = house.settle(accept, by) if accept or accept is None else []
    is_a_listing = not (undone or dismiss or accept or accept is None)
    shown["proposed"] = house.proposals() if is_a_listing else []
    listed = [(status, proposal) for status, some in shown.items() for proposal in some]
    lessons, file = house.lessons(), short_path(house.file)
    sections = [_section(*pair) for pair in listed]
    sections += [Section(f"{lesson.id}  Undone: {lesson.title}") for lesson in undone]
    if is_a_listing and lessons:
        lines = [f"{one.id}  {'Dismissed: ' * one.dismissed}{one.title}" for one in lessons]
        sections.append(Section(f"In {file}; --undo ID takes one back", lines=lines))
    if is_a_listing and listed:
        sections.append(Section(lines=[f"{count(len(listed), 'proposal')}. {_HOW}"]))
    else:
        saved = f"Saved in {file}." + " To take one back, give --undo ID." * bool(listed)
        sections.append(Section(lines=[saved if listed or undone else _NONE]))
    proposals = [
        _as_json(p.lesson)
        | {"status": status, "evidence": p.evidence, "effect": p.effect}
        | {"findings_affected": len(p.choices), "findings": p.findings}
        for status, p in listed
    ]
    data = {"proposals": proposals, "learned": list(map(_as_json, lessons))}
    return Printout(data | {"undone": list(map(_as_json, undone)), "file": file}, sections)


def _as_json(lesson: Lesson) -> dict[str, object]:
    fields = lesson.model_dump(exclude_defaults=True)
    return {"id": lesson.id, "kind": lesson.kind, "title": lesson.title, **fields}


def _section(status: str, proposal: Proposal) -> Section:
    lesson, lines = proposal.lesson, [proposal.evidence, proposal.effect]
    for one in [] if lesson.example else proposal.findings[:_SHOWN]:
        quote = one_line(one["quote"] or one["rule"], 70).strip()
        lines.append(f"  {one['article']}: “{quote}”, {one['fate']}")
    done = "" if status == "proposed" else f"{status.title()}: "
    return Section(f"{lesson.id}  {done}{lesson.title}", lines=lines)
