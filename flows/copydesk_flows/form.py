"""The Resume form of a review, and what an editor's entries in it mean."""

import json
import re
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from prefect import get_client
from prefect.input import RunInput
from pydantic import Field, create_model

from copydesk.core.errors import BadInput
from copydesk.core.result import Action, Result
from copydesk.reports.as_read import as_read
from copydesk.reports.summary import suggestion_of
from copydesk.review import Answer
from copydesk.review.editors import signed
from copydesk_flows.form_text import edit_text, quoted, reminder, why_it_stopped

Entries = dict[str, Any]

_INPUT_KEY = re.compile(r"suspended-(\d+)-(schema|response)")
_NUMBERS = r"^[0-9,\s]*$"


def form(result: Result, entries: Entries, description: str) -> type[RunInput]:
    """The form, filled in with these entries. The decision is always left for the editor."""
    above, result = heading(result, description), as_read(result)

    def box(name: str, title: str, help: str, **rules: Any) -> tuple[type, Any]:
        return str, Field(entries.get(name) or "", title=title, description=help, **rules)

    choices = "approve: deliver it as it is. reject: drop it. resubmit: grade your changes afresh."
    fields: dict[str, Any] = {
        "decision": (Action, Field(title="Decision", description=choices)),
        "note": box("note", "Note", "Kept with your decision."),
        "by": box("by", "Your name", "Kept with your decision. Prefect does not know it."),
        "text": box("text", "Text", "To change it, edit it here and choose resubmit."),
    }
    findings = dict(enumerate(result.findings, 1))
    if edits := {n: edit_text(edit) for n, edit in enumerate(result.edits, 1)}:
        help = f"Their numbers, such as 1, 3. Leave the text as it is. {reminder(edits)}"
        fields["undo"] = box("undo", "Edits to undo", help, pattern=_NUMBERS)
    if findings:
        quotes = {n: quoted(f.quote) if f.quote else f.why for n, f in findings.items()}
        help = f"Their numbers. They are not raised again. {reminder(quotes)}"
        fields["waive"] = box("waive", "Findings to waive", help, pattern=_NUMBERS)
    if offered := {n: words for n, f in findings.items() if (words := suggestion_of(f))}:
        help = f"The numbers of the findings whose wording you want. {reminder(offered)}"
        fields["accept"] = box("accept", "Suggestions to accept", help, pattern=_NUMBERS)
    if any(finding.not_confirmed for finding in result.findings):
        help = "Vouch for all the claims under Not confirmed."
        confirm = Field(bool(entries.get("confirm")), title="Confirm the claims", description=help)
        fields["confirm"] = (bool, confirm)
    model: type[RunInput] = create_model("Review", __base__=RunInput, **fields)
    return model.with_initial_data(description=above)


def heading(result: Result, description: str) -> str:
    """The words above the form."""
    return f"{description}\n\n{why_it_stopped(as_read(result))}"


def answer_of(entries: Entries, kept: str) -> Answer:
    """What the editor asked for. `kept` is the text that the form began with."""
    text = entries.get("text") or ""
    edited = bool(text.strip()) and _as_typed(text) != _as_typed(kept)
    if edited and entries["decision"] == "approve":
        raise BadInput(
            "you changed the text but chose approve, which would drop your changes;"
            " choose resubmit, or empty the text box to approve the draft as it was"
        )
    note, by = entries.get("note") or "", signed(entries.get("by"))
    if entries["decision"] == "reject":
        return Answer(action="reject", note=note, by=by, via="prefect")
    undo, waive, accept = (_numbers(entries.get(box) or "") for box in ("undo", "waive", "accept"))
    confirm = bool(entries.get("confirm"))
    if entries["decision"] == "resubmit" and not (edited or undo or waive or accept or confirm):
        text, edited = kept, True  # the policy or a source may have changed
    return Answer(
        action=entries["decision"],
        note=note,
        text=text if edited else None,
        undo=undo,
        waive=waive,
        accept=accept,
        confirm=confirm,
        by=by,
        via="prefect",
    )


@dataclass(frozen=True)
class Exchange:
    """How often a flow run has shown its form, and the last entries sent back."""

    asked: int
    entries: Entries
    answered: bool
    """Whether those entries answer the newest form."""

    @property
    def next_key(self) -> str:
        """The key of the next suspension. Prefect takes one answer for each key."""
        return str(self.asked + 1)


def exchange_of(flow_run_id: UUID) -> Exchange:
    """Read it from the server."""
    with get_client(sync_client=True) as client:
        inputs = client.filter_flow_run_input(flow_run_id, "suspended-", 10_000, set())
    keyed = [(key, item.value) for item in inputs if (key := _INPUT_KEY.fullmatch(item.key))]
    asked = max((int(key[1]) for key, _ in keyed), default=0)
    replies = {int(key[1]): value for key, value in keyed if key[2] == "response"}
    return Exchange(asked, json.loads(replies[max(replies)]) if replies else {}, asked in replies)


def _as_typed(text: str) -> str:
    # A browser's text box turns every line ending into \n.
    return re.sub(r"\r\n?", "\n", text).rstrip("\n")


def _numbers(entry: str) -> list[int]:
    return sorted({int(number) for number in re.findall(r"\d{1,9}", entry)})
