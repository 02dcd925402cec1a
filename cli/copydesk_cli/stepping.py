"""Ask about a run's edits and open findings, one at a time. Nothing applies until the end."""

import sys
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from copydesk.api import Item, Lesson, Review
from copydesk.core.result import TYPED_PICKS, Choice, Decision, Edit, Finding, Verb
from copydesk.core.text import count, one_line, short_path
from copydesk.reports.summary import as_read
from copydesk.reports.terminal import (
    Line,
    edit_lines,
    finding_lines,
    queue_lines,
    unconfirmed_lines,
)
from copydesk_cli.console import tell

if TYPE_CHECKING:
    from copydesk.api import House

_ALLOW, _WRITE = "+ Always allow this", "= Always write it this way"


class _Quit(Exception):
    """The person has left, or the answers have run out."""


class Questions:
    """Asks for choices, with the answers that make one hold in every article."""

    def __init__(self, house: "House") -> None:
        self.house = house
        self.lessons: list[Lesson] = []
        """What to learn, once the decision has been carried out."""
        self._term: Lesson | None = None

    def choose(self, *options: str, item: Item | None = None) -> str:
        """One of the options, or `_ALLOW` if that is chosen for the item.

        A term is offered with the question after its rewording. It has no question of its own,
        which would put piped answers out of step.
        """
        if term := self._term:
            tell(f"For your last rewording, = means: {term.title}, in every article.")
        allowance, self._term = item and self.house.always(item, Choice()), None
        options += (_ALLOW,) * bool(allowance)
        if (answer := _choose(*options, *[_WRITE] * bool(term))) == _WRITE and term:
            self.lessons.append(term)
            answer = _choose(*options)
        if answer == _ALLOW and allowance:
            self.lessons.append(allowance)
        return answer

    def reworded(self, item: Item, choice: Choice) -> Choice:
        """Offer the choice as a term with the next question, if it is a short rewording."""
        self._term = self.house.always(item, choice)
        return choice

    def excused(self, review: Review) -> dict[str, Choice]:
        """The choices that follow in this article from the phrase that was just allowed."""
        return self.house.excused(self.lessons[-1], review.items)


def step_through(review: Review, ask: Questions) -> Decision | None:
    """The person's decision, or None if they gave none. Answers may be piped in, one to a line.

    Work that is saved at the desk is part of it, and is not asked about again.
    """
    decision = review.work.model_copy(deep=True)
    for line in queue_lines(review.result):
        tell(line.text)
    decision.choices = {
        id: choice
        for id, choice in decision.choices.items()
        if choice.pick != "keep"
        and id not in review.preview.overridden
        and (choice.words is not None or choice.pick not in TYPED_PICKS)
    }
    try:
        if decision.has_changes and not _keeps_saved_work(review, decision):
            decision = Decision()
        if decision.text is None and _ask_about_edits(review, decision.choices, ask):
            _ask_about_findings(review, decision.choices, ask)
        decision.verb = _ask_for_verb(review, ask, changed=decision.has_changes)
    except _Quit:
        return None
    return decision


def _keeps_saved_work(review: Review, saved: Decision) -> bool:
    parts = [count(len(saved.choices), "choice")] + ["an edited text"] * bool(saved.text)
    tell(f"Starting from unsent work by {', '.join(review.editors)}: {' and '.join(parts)}.")
    return not sys.stdin.isatty() or _choose("use it", "start afresh", "quit") == "use it"


def go_ahead() -> bool:
    """Ask whether to go on."""
    try:
        return _choose("quit", "go ahead") == "go ahead"
    except _Quit:
        tell("Nothing was changed.")
        return False


def _ask_about_edits(review: Review, choices: dict[str, Choice], ask: Questions) -> bool:
    for item in _unanswered(review.edits, choices):
        edit = item.subject
        assert isinstance(edit, Edit)
        _show(edit_lines(edit, f"edit {item.number} of {len(review.edits)}", *review.context(edit)))
        match ask.choose("keep", "undo", "reword", "done", "quit", item=item):
            case "undo":
                choices[item.id] = Choice(pick="undo")
            case "reword" if words := _read(f"In place of “{one_line(edit.before.strip())}”: "):
                choices[item.id] = ask.reworded(item, Choice(pick="reword", words=words))
            case "done":
                return False
            case answer if answer == _ALLOW:
                choices |= ask.excused(review) | choices
    return True


def _ask_about_findings(review: Review, choices: dict[str, Choice], ask: Questions) -> None:
    where = short_path(review.result.output or review.result.path)
    claims = {id: choice for id, choice in review.confirm_all().items() if id not in choices}
    may_offer_all = len(claims) > 1
    for item in _unanswered(review.findings, choices):
        if may_offer_all and item.kind == "unconfirmed":
            may_offer_all = False
            _show(list(unconfirmed_lines(as_read(review.result), where))[:-1])
            answer = ask.choose("one by one", "confirm all", "done", "quit")
            if answer == "done":
                return
            choices |= claims if answer == "confirm all" else {}
        if item.id in choices:
            continue
        finding = item.subject
        assert isinstance(finding, Finding)
        _show(list(finding_lines(finding, where, item.number))[:-1])
        offered = [pick for pick in ("accept", "confirm", "waive") if pick in item.options]
        typed = ["reword", "sentence"] if "fix" in item.options else []
        match ask.choose("keep", *offered, *typed, "done", "quit", item=item):
            case "accept" | "confirm" | "waive" as pick:
                choices[item.id] = Choice(pick=pick)
            case "reword" if words := _read("In place of the quote: "):
                choices[item.id] = ask.reworded(item, Choice(pick="fix", words=words))
            case "sentence" if words := _read(f"In place of “{one_line(item.opening)}”: "):
                choices[item.id] = ask.reworded(item, Choice(pick="rewrite", words=words))
            case "done":
                return
            case answer if answer == _ALLOW:
                choices |= ask.excused(review) | choices


def _unanswered(items: list[Item], choices: dict[str, Choice]) -> Iterator[Item]:
    """Each is tested when its turn comes, since one answer can settle later items."""
    return (item for item in items if item.id not in choices and not item.overridden)


def _ask_for_verb(review: Review, ask: Questions, *, changed: bool) -> Verb:
    tell("")
    if changed:
        tell("Your choices make a new run. Grade it, or grade it and approve it even if it halts?")
        return "approve" if ask.choose("grade", "approve", "quit") == "approve" else "grade"
    if review.result.outcome != "halted":
        raise _Quit
    return "approve" if _choose("quit", "approve", "reject") == "approve" else "reject"


def _choose(*options: str) -> str:
    """One of the options, by its first letter. Enter takes the first."""
    menu = ", ".join(f"[{option[0]}]{option[1:]}" for option in options)
    while True:
        typed = _read(f"{menu} (Enter: {options[0]}) > ").lower()
        chosen = next((option for option in options if option.startswith(typed)), None)
        if chosen == "quit":
            raise _Quit
        if chosen:
            return chosen
        if not sys.stdin.isatty():  # the later answers would land on the wrong questions
            tell(f"“{typed}” is not one of the answers.")
            raise _Quit


def _read(prompt: str) -> str:
    print(prompt, end="", file=sys.stderr, flush=True)
    line = sys.stdin.readline()
    if not line or not sys.stdin.isatty():
        tell(line.strip())
    if not line:
        raise _Quit
    return line.strip()


def _show(lines: Iterable[Line]) -> None:
    tell("")
    for line in lines:
        tell(line.text)
