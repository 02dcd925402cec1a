"""The Resume form of a review, and what an editor's entries in it mean."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from prefect import get_client
from prefect.input import RunInput
from pydantic import Field, create_model

from copydesk.api import Review, parse_numbers, signed
from copydesk.core.errors import BadInput
from copydesk.core.result import Action, Choice, Decision, Finding, Pick, Result
from copydesk.core.text import one_line
from copydesk.reports import as_read, cost_text, no_model_text, stop_reasons, suggestion_text
from copydesk.reports.markdown import escape

Entries = dict[str, Any]
"""What an editor sent, by the field's name."""

_INPUT_KEY = re.compile(r"suspended-(\d+)-(schema|response)")
_PICKS: dict[str, Pick] = {
    "undo": "undo",
    "waive": "waive",
    "accept": "accept",
    "claims": "confirm",
}
"""What each field of numbers does to the edits or findings that it names."""
_IN_VIEW = 4
"""Any more findings would push the decision out of the dialog's view."""
# Beside a field, Prefect's new UI shows text as it is and its old UI reads Markdown.
_NO_MARKUP = str.maketrans({"<": "‹", ">": "›", "[": "⟦", "]": "⟧"})


def form(result: Result, entries: Entries) -> type[RunInput]:
    """The form, filled in with these entries. The decision is always left for the editor."""
    choices = "approve: deliver it as it is. reject: drop it. resubmit: grade your changes afresh."
    fields: dict[str, Any] = {"decision": (Action, Field(title="Decision", description=choices))}

    def add_text(name: str, title: str, help: str) -> None:
        fields[name] = str, Field(entries.get(name) or "", title=title, description=help)

    def add_numbers(name: str, title: str, help: str, items: Mapping[int, str | None]) -> None:
        if listed := [f"({n}) {one_line(item, 120)}" for n, item in items.items() if item]:
            help = f"Numbers, such as 1, 3-5. {help} {' '.join(listed).translate(_NO_MARKUP)}"
            add_text(name, title, help)

    add_text("note", "Note", "Kept with your decision.")
    add_text("by", "Your name", "Kept with your decision. Prefect does not know it.")
    add_text("text", "Text", "To change it, edit it here and choose resubmit.")
    result = as_read(result)
    edits = {n: _edit_text(edit.before, edit.after) for n, edit in enumerate(result.edits, 1)}
    findings = dict(enumerate(result.findings, 1))
    quotes = {n: _quoted(f.quote) if f.quote else f.why for n, f in findings.items()}
    offered = {n: suggestion_text(finding) for n, finding in findings.items()}
    add_numbers("undo", "Edits to undo", "Leave the text as it is.", edits)
    add_numbers("waive", "Findings to waive", "They are not raised again.", quotes)
    add_numbers("accept", "Suggestions to accept", "Their wording is used.", offered)
    if claims := {n: quotes[n] for n, finding in findings.items() if _is_claim(finding)}:
        add_numbers("claims", "Claims to confirm", "You vouch for them.", claims)
        help = "All but those with a figure, date, name or quotation that no source has."
        confirm = Field(bool(entries.get("confirm")), title="Confirm the claims", description=help)
        fields["confirm"] = bool, confirm
    model: type[RunInput] = create_model("Review", __base__=RunInput, **fields)
    return model


def why_it_stopped(result: Result) -> str:
    """The reasons and the numbered findings, as HTML, in which Markdown makes no links."""
    result = as_read(result)
    reasons = "; ".join(filter(None, [*stop_reasons(result), no_model_text(result)]))
    lines = [f"<b>{n}.</b> {escape(_finding_text(f))}" for n, f in enumerate(result.findings, 1)]
    html = f"<p><b>Why it stopped:</b> {escape(reasons)}</p><p>{'<br>'.join(lines[:_IN_VIEW])}</p>"
    if more := lines[_IN_VIEW:]:
        html += f"<details><summary>And {len(more)} more</summary>{'<br>'.join(more)}</details>"
    return html


def decision_from(entries: Entries, review: Review, kept: str) -> Decision:
    """The decision that the entries stand for. `kept` is the text that the form began with."""
    verb, text = entries["decision"], entries.get("text") or ""
    note, by = entries.get("note") or "", signed(entries.get("by"))
    decision = Decision(verb=verb, note=note, by=by, via="prefect")
    if text.strip() and _as_typed(text) != _as_typed(kept):
        decision.text = text
    if verb == "reject":
        return decision
    if verb == "approve" and decision.text:
        raise BadInput(
            "you changed the text but chose approve, which would drop your changes;"
            " choose resubmit, or empty the text box to approve the draft as it was"
        )
    decision.choices = review.confirm_all() if entries.get("confirm") else {}
    for field, pick in _PICKS.items():
        for number in parse_numbers(entries.get(field) or "", field):
            item = review.by_number("edit" if pick == "undo" else "finding", number)
            decision.choices[item] = Choice(pick=pick)
    if verb == "resubmit" and not (decision.text or decision.choices):
        decision.text = kept  # the policy or a source may have changed
    return decision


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


def read_exchange(flow_run_id: UUID) -> Exchange:
    """The flow run's forms and answers so far, from the server."""
    with get_client(sync_client=True) as client:
        inputs = client.filter_flow_run_input(flow_run_id, "suspended-", 10_000, set())
    keyed = [(key, item.value) for item in inputs if (key := _INPUT_KEY.fullmatch(item.key))]
    asked = max((int(key[1]) for key, _ in keyed), default=0)
    replies = {int(key[1]): value for key, value in keyed if key[2] == "response"}
    return Exchange(asked, json.loads(replies[max(replies)]) if replies else {}, asked in replies)


def _as_typed(text: str) -> str:
    # A browser's text box turns every line ending into \n.
    return re.sub(r"\r\n?", "\n", text).rstrip("\n")


def _is_claim(finding: Finding) -> bool:
    return finding.not_confirmed or finding.probably_wrong


def _edit_text(before: str, after: str) -> str:
    return f"{_quoted(before)} → {_quoted(after)}" if after.strip() else f"cut {_quoted(before)}"


def _finding_text(finding: Finding) -> str:
    quote = f"{_quoted(finding.quote, 120)}: " if finding.quote else ""
    details = ", ".join(filter(None, [finding.where, cost_text(finding)]))
    return f"{quote}{one_line(finding.why, 240)} ({details})"


def _quoted(words: str, limit: int = 48) -> str:
    return f"“{one_line(words.strip(), limit)}”"
