"""`copydesk learn`: a voice from articles, a style from art, and lessons from decisions."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import App, Parameter

from copydesk.api import BadInput, Lesson, editor_name
from copydesk.core.text import count, one_line, short_path
from copydesk.tools.printout import Printout, Section
from copydesk_cli.console import tell
from copydesk_cli.options import DEFAULTS, Flags, Repeated
from copydesk_cli.output import show_printout

if TYPE_CHECKING:
    from copydesk.api import Proposal

_FINDINGS_SHOWN = 3
_NONE = "Nothing to propose. It takes the same choice by a person in at least {} articles."
_HOW = "Take them all with --apply, or choose with --accept ID and --dismiss ID."
command = App(
    name="learn",
    help="Learn the house's voice from articles, style from art, or taste from reviews.",
)


@command.command
def voice(*paths: Path, flags: Flags = DEFAULTS) -> int:
    """Learn the house voice from a publication's own articles, and start using it.

    Args:
        paths: Folders or files of articles that sound right. Ten or more work best.
    """
    return show_printout(flags.open().using(progress=tell).tools.learn_voice(paths), flags.format)


@command.command
def art(
    *paths: Path,
    only: Annotated[Path | None, Parameter(name="--for")] = None,
    flags: Flags = DEFAULTS,
) -> int:
    """Learn the house style from reference art, and start using it.

    Args:
        paths: Folders or files of images in one style. Ten or more work best.
        only: Apply this style only to the images under this folder.
    """
    return show_printout(
        flags.open().using(progress=tell).tools.learn_art(paths, only), flags.format
    )


@command.command
def house(
    *,
    apply: bool = False,
    accept: Repeated = (),
    dismiss: Repeated = (),
    undo: Repeated = (),
    by: str | None = None,
    flags: Flags = DEFAULTS,
) -> int:
    """Propose changes of policy from your editors' decisions. Nothing changes until you accept.

    Args:
        apply: Accept every proposal, and write it to the policy file.
        accept: ID: accept this proposal.
        dismiss: ID: turn this proposal down for good.
        undo: ID: take back something that was learned or dismissed.
        by: The name to record. By default, COPYDESK_EDITOR or your account's.
    """
    if both := set(accept) & set(dismiss):
        raise BadInput(f"{both.pop()} cannot be both accepted and dismissed")
    house, by = flags.open().tools.house, editor_name(by)
    is_a_listing = not (apply or accept or dismiss or undo)
    undone = house.undo(undo) if undo else []
    shown = [("proposed", one) for one in house.proposals()] if is_a_listing else []
    if dismiss:
        shown += [("dismissed", one) for one in house.settle(dismiss, by, dismiss=True)]
    if apply or accept:
        shown += [("accepted", one) for one in house.settle(None if apply else accept, by)]
    lessons, file = house.lessons(), short_path(house.file)
    sections = [_section(*pair) for pair in shown]
    sections += [Section(f"{lesson.id}  Undone: {lesson.title}") for lesson in undone]
    if is_a_listing and lessons:
        lines = [f"{one.id}  {'Dismissed: ' * one.dismissed}{one.title}" for one in lessons]
        sections.append(Section(f"In {file}; --undo ID takes one back", lines=lines))
    saved = f"Saved in {file}." + " To take one back, give --undo ID." * bool(shown)
    last = f"{count(len(shown), 'proposal')}. {_HOW}" if is_a_listing else saved
    nothing = _NONE.format(house.fewest_articles)
    sections.append(Section(lines=[last if shown or undone else nothing]))
    proposals = [
        _as_json(p.lesson)
        | {"status": status, "evidence": p.evidence, "effect": p.effect}
        | {"findings_affected": len(p.choices), "findings": p.findings}
        for status, p in shown
    ]
    data = {"proposals": proposals, "learned": list(map(_as_json, lessons)), "file": file}
    data["undone"] = list(map(_as_json, undone))
    return show_printout(Printout(data, sections), flags.format)


def _as_json(lesson: Lesson) -> dict[str, object]:
    fields = lesson.model_dump(exclude_defaults=True)
    return {"id": lesson.id, "kind": lesson.kind, "title": lesson.title, **fields}


def _section(status: str, proposal: "Proposal") -> Section:
    lesson, lines = proposal.lesson, [proposal.evidence, proposal.effect]
    for one in [] if lesson.example else proposal.findings[:_FINDINGS_SHOWN]:
        quote = one_line(one["quote"] or one["rule"], 70).strip()
        lines.append(f"  {one['article']}: “{quote}”, {one['fate']}")
    done = "" if status == "proposed" else f"{status.title()}: "
    return Section(f"{lesson.id}  {done}{lesson.title}", lines=lines)
