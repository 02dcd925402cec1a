"""Build a review's Resume form, and turn what an editor sends from it into a `Decision`."""

import json
import re
from typing import Any, NamedTuple
from uuid import UUID

from prefect.input import RunInput
from pydantic import Field, create_model

from copydesk.api import Copydesk, Item, parse_numbers, signed
from copydesk.core.errors import BadInput
from copydesk.core.result import Action, Choice, Decision, Edit, Finding, Pick, Result
from copydesk.core.text import one_line
from copydesk.reports.markdown import escape
from copydesk.reports.summary import (
    as_read,
    cost_text,
    no_model_text,
    quoted,
    stop_reasons,
    suggestion_text,
)
from copydesk_flows.server import client

Entries = dict[str, Any]
"""What an editor sent, by the field's name."""

_INPUT_KEY = re.compile(r"suspended-(\d+)-(schema|response)")
_NUMBER_FIELDS: dict[str, tuple[Pick, str, str]] = {
    "undo": ("undo", "Edits to undo", "Leave the text as it is."),
    "waive": ("waive", "Findings to waive", "They are not raised again."),
    "accept": ("accept", "Suggestions to accept", "Their wording is used."),
    "claims": ("confirm", "Claims to confirm", "You vouch for them."),
}
"""For each field, what it does to the edits or findings that it names, its title and its help."""
_LONGEST_QUOTE = 48
_IN_VIEW = 4
"""Any more findings would push the decision out of the dialog's view."""
# Beside a field, Prefect's new UI shows text as it is and its old UI reads Markdown.
_NO_MARKUP = str.maketrans({"<": "‹", ">": "›", "[": "⟦", "]": "⟧"})


def form(entries: Entries, desk: Copydesk, run_id: str) -> type[RunInput]:
    """A run's form, filled in with these entries. The decision is always left for the editor."""
    review, kept = desk.review(run_id), desk.files(run_id).version().text
    choices = "approve: deliver it as it is. reject: drop it. resubmit: grade your changes afresh."
    fields: dict[str, Any] = {"decision": (Action, Field(title="Decision", description=choices))}

    def add(name: str, title: str, help: str, default: object = "") -> None:
        field = Field(entries.get(name) or default, title=title, description=help)
        fields[name] = type(default), field

    add("note", "Note", "Kept with your decision.")
    add("by", "Your name", "Kept with your decision. Prefect does not know it.")
    add("text", "Text", "To change it, edit it here and choose resubmit.", kept)
    for name, (pick, title, help) in _NUMBER_FIELDS.items():
        items = (item for item in review.items if pick in item.options)
        if listed := " ".join(f"({item.number}) {_label(item, pick)}" for item in items):
            add(name, title, f"Numbers, such as 1, 3-5. {help} {listed.translate(_NO_MARKUP)}")
    if "claims" in fields:
        help = "All but those with a figure, date, name or quotation that no source has."
        add("confirm", "Confirm the claims", help, False)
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


def decision_from(entries: Entries, desk: Copydesk, run_id: str) -> Decision:
    """The decision on a run that the entries stand for. Raises `BadInput` if they make none."""
    review, kept = desk.review(run_id), desk.files(run_id).version().text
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
    for field, (pick, _, _) in _NUMBER_FIELDS.items():
        for number in parse_numbers(entries.get(field) or "", field):
            item = review.by_number("edit" if pick == "undo" else "finding", number)
            decision.choices[item] = Choice(pick=pick)
    if verb == "resubmit" and not (decision.text or decision.choices):
        decision.text = kept  # the policy or a source may have changed
    return decision


class Exchange(NamedTuple):
    """How many times a flow run has shown its form, and the values that were last submitted."""

    asked: int
    entries: Entries
    answered: bool
    """Whether those entries answer the newest form."""


def read_exchange(flow_run_id: UUID) -> Exchange:
    """The flow run's forms and answers so far, from the server."""
    inputs = client().filter_flow_run_input(flow_run_id, "suspended-", 10_000, set())
    keyed = [(key, item.value) for item in inputs if (key := _INPUT_KEY.fullmatch(item.key))]
    asked = max((int(key[1]) for key, _ in keyed), default=0)
    replies = {int(key[1]): value for key, value in keyed if key[2] == "response"}
    return Exchange(asked, json.loads(replies[max(replies)]) if replies else {}, asked in replies)


def _as_typed(text: str) -> str:
    # A browser's text box turns every line ending into \n.
    return re.sub(r"\r\n?", "\n", text).rstrip("\n")


def _label(item: Item, pick: Pick) -> str:
    """A few words by which to know an edit or a finding in a field's list."""
    if isinstance(subject := item.subject, Edit):
        before, after = quoted(subject.before, _LONGEST_QUOTE), subject.after.strip()
        return f"{before} → {quoted(after, _LONGEST_QUOTE)}" if after else f"cut {before}"
    words = quoted(subject.quote, _LONGEST_QUOTE) if subject.quote else subject.why
    return one_line(suggestion_text(subject) or words if pick == "accept" else words, 120)


def _finding_text(finding: Finding) -> str:
    quote = f"{quoted(finding.quote, 120)}: " if finding.quote else ""
    details = ", ".join(filter(None, [finding.where, cost_text(finding)]))
    return f"{quote}{one_line(finding.why, 240)} ({details})"
