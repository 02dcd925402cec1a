"""What a front end shows of a review. Edits and findings are known by id, as in a `Decision`."""

import getpass
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from copydesk.article import Draft
from copydesk.article.edits import replay
from copydesk.article.reading import readable
from copydesk.core.errors import BadInput
from copydesk.core.records import RunSummary, SavedField, Task
from copydesk.core.result import Choice, Decision, Edit, Finding, Pick, Result
from copydesk.core.text import count, one_line

if TYPE_CHECKING:
    from copydesk.reports.redline import Piece

PAGE_SIZE = 20
LONGEST_NAME = 80
Kind = Literal["edit", "wrong", "hard", "person", "unconfirmed", "style"]


@dataclass(frozen=True)
class Item:
    """An edit or a finding, with what may be chosen for it and what has been."""

    id: str
    number: int
    """Its position among the run's edits, or among its findings, from 1."""
    subject: Edit | Finding
    """The edit or finding itself, with any HTML tags removed from its quotes."""
    kind: Kind
    options: list[Pick]
    """What may be picked besides `keep`."""
    choice: Choice
    opening: str
    """What a box for the person's words starts with: for a finding, its sentence as it reads."""
    passage: str
    """What `opening` was before any choice was made, which is what a rewrite replaces."""
    offered: str | None
    """The wording that `accept` would use."""
    overridden: bool
    """Whether another choice, or an edit of the whole text, has replaced its words."""
    carried: bool
    """Whether the choice was made in an earlier review of the article."""


@dataclass(frozen=True)
class Preview:
    """The article as a decision would leave it, before anything is graded or saved."""

    draft: Draft
    pieces: Sequence["Piece"]
    """The redline against the writer's text. It numbers edits as the run does."""
    findings: dict[str, Finding]
    """Those that are still open, placed in this draft, in the order of the text."""
    ends: dict[str, int]
    """By id, the offset at which to number an item with no highlight, such as an undone edit."""
    overridden: set[str]
    """The edits and findings whose words another choice, or the whole text, has taken."""
    clashes: dict[str, str]
    """The choices that could not be made, other than those inside a rewrite, and why."""
    openings: dict[str, str]
    """Each `Item.opening`."""


class Typed(SavedField):
    """Words that a person typed and that are not in the article, kept so that none are lost."""

    in_place_of: str | None
    """The passage that they were written for, unless they are a note or a whole text."""


@dataclass(frozen=True)
class Review:
    """One run as a person reviews it, or looks back on it."""

    run_id: str
    article: str
    link: str | None
    """Where the article can be opened, if it is not a file."""
    result: Result
    original: Draft
    """The text that the run's edits start from."""
    title: str
    author: str
    flaws: list[tuple[str, str]]
    why: list[str]
    sources: list[str]
    closed_because: str | None
    stale: str | None
    """How the article has changed since the run, if it has."""
    latest: str | None
    """The article's latest run, if that is another."""
    can_run: bool
    can_reopen: bool
    decision: Decision | None
    """The decision on this run, or else the decision that started this run."""
    task: Task | None
    """The decision on it that is being carried out in the background."""
    warning: str | None
    work: Decision
    """What has been chosen and typed, and not yet sent."""
    seen: str
    """A version token for `work`. Pass it when saving or submitting, to detect others' changes."""
    editors: list[str]
    """Who has unsent work on the article."""
    is_restored: bool
    """Whether all of `work` came back when a decision was reopened."""
    text_id: int | None
    """The id to pass to `discard` to drop the edited whole text in `work`."""
    items: list[Item]
    preview: Preview
    problem: str | None
    """Why the work cannot be applied, in which case the preview is without it."""
    unused: list[Typed]
    discarded: list[Typed]

    @property
    def is_open(self) -> bool:
        """Whether a decision can be made."""
        return self.closed_because is None

    @property
    def edits(self) -> list[Item]:
        """The items that are edits, in the run's order."""
        return [item for item in self.items if item.kind == "edit"]

    @property
    def findings(self) -> list[Item]:
        """The items that are findings, in the run's order."""
        return [item for item in self.items if item.kind != "edit"]

    def context(self, edit: Edit) -> tuple[str, str]:
        """The text before an edit and after it, as its round found it, in words and not tags."""
        text = replay(self.original.text, (e for e in self.result.edits if e.round < edit.round))
        before, after = text[: edit.start], text[edit.end :]
        return readable(self.original, before), readable(self.original, after)

    def by_number(self, noun: Literal["edit", "finding"], number: int) -> str:
        """The id of the edit or finding at this position. Raises `BadInput` if there is none."""
        items = self.edits if noun == "edit" else self.findings
        if not 1 <= number <= len(items):
            raise BadInput(f"run {self.run_id} has {count(len(items), noun)}, and no {number}")
        return items[number - 1].id

    def confirm_all(self) -> dict[str, Choice]:
        """A confirmation of each claim that is not confirmed, and does not need a closer look.

        One with a figure, date, name or quotation that is in no source is left out, and so is
        one that the saved work has settled.
        """
        unsettled = {item.id for item in self.findings if item.choice.pick in ("keep", "confirm")}
        claims = (f for f in self.result.findings if f.confirmable_in_bulk and f.id in unsettled)
        return {claim.id: Choice(pick="confirm", bulk=True) for claim in claims}


@dataclass(frozen=True)
class Page:
    """One page of a list."""

    summaries: list[RunSummary]
    number: int
    total: int
    is_partial: bool
    """Whether a filter cannot yet search some older runs, as happens after an upgrade."""
    at_work: dict[str, str]
    """For each article with unfinished work, who saved last."""

    @property
    def last(self) -> int:
        """The number of the last page."""
        return max(1, -(-self.total // PAGE_SIZE))


def finding_kind(finding: Finding) -> Kind:
    """What a finding asks of an editor."""
    if finding.probably_wrong:
        return "wrong"
    if finding.hard_fail:
        return "hard"
    if finding.not_confirmed:
        return "unconfirmed"
    return "person" if finding.needs_person else "style"


def parse_numbers(text: str, field: str) -> list[int]:
    """The numbers in a list such as "1, 3-5". `field` is what an error calls the list."""
    numbers: list[int] = []
    for part in re.sub(r"\s*[-–]\s*", "-", text).replace(",", " ").split():
        found = re.fullmatch(r"(\d{1,4})(?:-(\d{1,4}))?", part)
        if not found or int(found[2] or found[1]) < int(found[1]):
            raise BadInput(f"{field} takes numbers, as in 2 or 1,3 or 1-3, and not {part!r}")
        numbers += range(int(found[1]), int(found[2] or found[1]) + 1)
    return numbers


def editor_name(given: str | None = None) -> str:
    """The name for a decision: the one given, or else `COPYDESK_EDITOR`, or the account's."""
    try:
        return signed(given) or signed(os.environ.get("COPYDESK_EDITOR")) or getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return "an editor"


def signed(name: str | None) -> str | None:
    """A name as it was typed, made fit to print. None if it is blank."""
    return one_line(name or "").strip()[:LONGEST_NAME] or None
