"""Ask about a run's edits and open findings, one at a time. Nothing applies until the end."""

import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING

from copydesk.api import Item, Lesson, Review
from copydesk.core.result import TYPED_PICKS, Choice, Decision, Edit, Pick, Verb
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
_UNTYPED: tuple[Pick, ...] = ("accept", "confirm", "waive")


class _Quit(Exception):
    """The person has left, or the answers have run out."""


class Interview:
    """The questions about one review. Answers may be piped in, one to a line."""

    def __init__(self, review: Review, house: "House") -> None:
        self._review, self._house = review, house
        self._term: Lesson | None = None
        """The last rewording as a term for every article, if it can be one."""
        self.lessons: list[Lesson] = []
        """What to learn, once the decision has been carried out."""

    def decision(self) -> Decision | None:
        """The person's decision, or None if they gave none."""
        for line in queue_lines(self._review.result):
            tell(line.text)
        try:
            decision = self._saved_work()
            if decision.text is None:
                self._ask_about_items(decision.choices)
            decision.verb = self._ask_for_verb(decision)
        except _Quit:
            return None
        return decision

    def _saved_work(self) -> Decision:
        """Return the unsent choices saved at the desk, to start from. A person may decline them."""
        review, saved = self._review, self._review.work.model_copy(deep=True)
        saved.choices = {
            id: choice
            for id, choice in saved.choices.items()
            if choice.pick != "keep"
            and id not in review.preview.overridden
            and (choice.words is not None or choice.pick not in TYPED_PICKS)
        }
        if saved.has_changes:
            parts = count(len(saved.choices), "choice") + " and an edited text" * bool(saved.text)
            tell(f"Starting from unsent work by {', '.join(review.editors)}: {parts}.")
            if sys.stdin.isatty() and _choose("use it", "start afresh", "quit") != "use it":
                return Decision()
        return saved

    def _ask_about_items(self, choices: dict[str, Choice]) -> None:
        """Ask about each edit and finding that no earlier answer has settled, until "done"."""
        review, answer = self._review, ""
        where = short_path(review.result.output or review.result.path)
        claims = {id: choice for id, choice in review.confirm_all().items() if id not in choices}
        for item in (*review.edits, *review.findings):
            if item.id in choices or item.overridden:
                continue
            if item.kind == "unconfirmed" and len(claims) > 1:
                _show(unconfirmed_lines(as_read(review.result), where))
                answer = self._choose("one by one", "confirm all", "done", "quit")
                choices |= claims if answer == "confirm all" else {}
                claims = {}  # they are offered together only once
            if answer != "done" and item.id not in choices:
                answer = self._ask_about(item, where, choices)
            if answer == "done":
                return

    def _ask_about(self, item: Item, where: str, choices: dict[str, Choice]) -> str:
        """Show the item, add what is chosen for it to `choices`, and return the answer."""
        review, subject = self._review, item.subject
        picks: dict[str, Pick] = {"undo": "undo", "reword": "reword"}
        if isinstance(subject, Edit):
            title = f"edit {item.number} of {len(review.edits)}"
            _show(edit_lines(subject, title, *review.context(subject)))
        else:
            _show(finding_lines(subject, where, item.number))
            picks = {pick: pick for pick in _UNTYPED if pick in item.options}
            picks |= {"reword": "fix", "sentence": "rewrite"} if "fix" in item.options else {}
        allowance = self._house.always(item, Choice())
        answer = self._choose("keep", *picks, "done", "quit", *[_ALLOW] * bool(allowance))
        if answer == _ALLOW and allowance:
            self.lessons.append(allowance)
            choices |= self._house.excused(allowance, review.items) | choices
        elif (pick := picks.get(answer)) in TYPED_PICKS:
            old = subject.before.strip() if isinstance(subject, Edit) else item.opening
            old = "the quote" if pick == "fix" else f"“{one_line(old)}”"
            if words := _read(f"In place of {old}: "):
                choices[item.id] = Choice(pick=pick, words=words)
                self._term = self._house.always(item, choices[item.id])
        elif pick:
            choices[item.id] = Choice(pick=pick)
        return answer

    def _ask_for_verb(self, decision: Decision) -> Verb:
        tell("")
        if decision.has_changes:
            question = "Grade it, or grade it and approve it even if it halts?"
            tell(f"Your choices make a new run. {question}")
            return "approve" if self._choose("grade", "approve", "quit") == "approve" else "grade"
        if self._review.result.outcome != "halted":
            raise _Quit
        return "approve" if _choose("quit", "approve", "reject") == "approve" else "reject"

    def _choose(self, *options: str) -> str:
        """Ask for one of the options. After a short rewording, also offer to make it a house term.

        The offer is an extra option, as an extra question would put piped answers out of step.
        """
        term, self._term = self._term, None
        if term:
            tell(f"For your last rewording, = means: {term.title}, in every article.")
            if (answer := _choose(*options, _WRITE)) != _WRITE:
                return answer
            self.lessons.append(term)
        return _choose(*options)


def may_leave_out_unsent_work(review: Review) -> bool:
    """Warn if the desk holds work that a decision would leave out, and on a terminal, ask."""
    if not (review.is_open and review.editors):
        return True
    tell(
        f"Warning: {' and '.join(review.editors)} began work on this draft that was never sent."
        " This decision leaves it out. Whatever was typed stays on show at the desk."
    )
    try:
        return not sys.stdin.isatty() or _choose("quit", "go ahead") == "go ahead"
    except _Quit:
        tell("Nothing was changed.")
        return False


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
        if line.text:
            tell(line.text)
