"""Ask about a run's edits and open findings, one at a time. Nothing applies until the end."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass, field

from copydesk.article import Draft
from copydesk.article.edits import replay
from copydesk.article.reading import readable
from copydesk.core.result import Action, Result
from copydesk.core.text import one_line, short_path
from copydesk.reports.as_read import as_read
from copydesk.reports.summary import headline, reasons_of, unconfirmed
from copydesk.reports.terminal import Line, edit_lines, finding_lines, unconfirmed_lines
from copydesk.review import Answer
from copydesk.review.submission import can_be_waived
from copydesk_cli.console import tell


class _Quit(Exception):
    """The person has left, or the answers have run out."""


@dataclass
class _Choices:
    undo: list[int] = field(default_factory=list)
    reword: dict[int, str] = field(default_factory=dict)
    waive: list[int] = field(default_factory=list)
    fix: dict[int, str] = field(default_factory=dict)
    accept: list[int] = field(default_factory=list)
    confirm: bool = False


def step_through(result: Result, original: Draft) -> Answer | None:
    """The person's answer, or None if they gave none. Answers may be piped in, one to a line."""
    tell(f"{result.path}: {headline(result)}")
    for reason in reasons_of(result):
        tell(f"  {reason}")
    choices = _Choices()
    try:
        if _ask_about_edits(result, original, choices):
            _ask_about_findings(as_read(result), choices)
        action = _ask_for_action(result, changed=any(vars(choices).values()))
    except _Quit:
        return None
    return Answer(action, **vars(choices))


def _ask_about_edits(result: Result, original: Draft, choices: _Choices) -> bool:
    for number, edit in enumerate(as_read(result).edits, 1):
        text = replay(original.text, (e for e in result.edits if e.round < edit.round))
        lead, tail = (readable(original, side) for side in (text[: edit.start], text[edit.end :]))
        _show(edit_lines(edit, f"edit {number} of {len(result.edits)}", lead, tail))
        match _choose("keep", "undo", "reword", "done", "quit"):
            case "undo":
                choices.undo.append(number)
            case "reword" if words := _read(f"In place of “{one_line(edit.before.strip())}”: "):
                choices.reword[number] = words
            case "done":
                return False
    return True


def _ask_about_findings(result: Result, choices: _Choices) -> None:
    where = short_path(result.output or result.path)
    claims = list(unconfirmed(result))
    for number, finding in enumerate(result.findings, 1):
        if claims[1:] and number == claims[0]:
            _show(list(unconfirmed_lines(result, where))[:-1])
            choice = _choose("one by one", "confirm all", "done", "quit")
            if choice == "done":
                return
            choices.confirm = choice == "confirm all"
        if choices.confirm and finding.not_confirmed:
            continue
        _show(list(finding_lines(finding, where, number))[:-1])
        offered = ["accept"] * (finding.suggestion is not None)
        offered += ["waive"] * can_be_waived(finding) + ["reword"] * bool(finding.quote)
        match _choose("keep", *offered, "done", "quit"):
            case "accept":
                choices.accept.append(number)
            case "waive":
                choices.waive.append(number)
            case "reword" if words := _read("In place of the quote: "):
                choices.fix[number] = words
            case "done":
                return


def _ask_for_action(result: Result, *, changed: bool) -> Action:
    tell("")
    if changed:
        tell("Your choices make a new run. Grade it, or grade it and approve it even if it halts?")
        return "approve" if _choose("grade", "approve", "quit") == "approve" else "resubmit"
    if result.outcome != "halted":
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
