"""A review in progress: the fields that editors have saved, and the decision that they make.

Ids outlast a run, so a choice follows its words into the article's next review. Typed words are
never deleted unless they reach the article: the rest are set aside, and shown.
"""

import json
import secrets
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass

from pydantic import TypeAdapter, ValidationError

from copydesk.article.draft import LINE_END
from copydesk.core.errors import BadInput
from copydesk.core.records import NOTE, TEXT, WORDS, FieldState, Run, SavedField, Tab
from copydesk.core.result import TYPED_PICKS, Choice, Decision
from copydesk.files.origins import PIPED
from copydesk.review.choices import Applied, Reviewed, options_for
from copydesk.review.view import Typed, editor_name
from copydesk.store import Store
from copydesk.store.runs import ancestry, find_run
from copydesk.store.work import (
    LIVE,
    digest,
    drop_graded,
    keep_graded,
    save_fields,
    saved_fields,
    set_state,
)

_SEEN = TypeAdapter(dict[str, str])
_UNDELIVERED = ("open", "set aside", "graded")
_REOPENED = "reopened-"
"""The prefix of the tab id on fields that were restored by reopening a decision."""
_EMPTIED = " "
"""Saved for a box that was emptied, since an empty value means that it was never touched."""


class Work:
    """What is saved for one run's review, as it stood when it was read."""

    def __init__(self, store: Store, reviewed: Reviewed, *, is_open: bool = True) -> None:
        self._store, self._reviewed, self._run = store, reviewed, reviewed.run
        self._reviews = {reviewed.run.id: reviewed}
        self.fields = _saved(store, self._run)
        """Every field that is saved for the article, oldest first."""
        own = [f for f in self.fields if f.run_id == self._run.id and f.state == "open"]
        active = [*filter(self._is_carried, self.fields), *own] if is_open else []
        self.active = {field.field: field for field in active}
        """The fields that make up the unfinished decision, by name."""
        self.seen = _token({name: digest(field.value) for name, field in self.active.items()})
        """The token that a tab which shows this work saves with."""

    @property
    def is_restored(self) -> bool:
        """Whether there is work, and all of it came back when a decision was reopened."""
        return {field.page.startswith(_REOPENED) for field in self.active.values()} == {True}

    @property
    def decision(self) -> Decision:
        """The active fields as a decision, with its choices in the order they were last changed."""
        choices: dict[str, Choice] = {}
        for field in filter(self._is_active, self.fields):
            if field.field not in (NOTE, TEXT):
                choice = choices.pop(field.item, Choice()).model_dump() | {"by": field.editor}
                pick = {"pick": field.value, "bulk": field.bulk}
                choice |= {"words": field.value} if field.is_typed else pick
                choices[field.item] = Choice(**choice)
        note, text = (self.active.get(name) for name in (NOTE, TEXT))
        return Decision(choices=choices, note=note.value if note else "", text=text and text.value)

    def unused(self, applied: Applied | None) -> list[Typed]:
        """Return the typed words that did not reach the article and were not discarded."""
        was_rejected = (made := self._run.result.decision) is not None and made.verb == "reject"

        def is_unused(field: SavedField) -> bool:
            if not self._is_active(field):
                is_dropped = field.state == "sent back" and field.run_id == self._run.id
                return field.state in _UNDELIVERED or (was_rejected and is_dropped)
            if applied is None:
                return field.field != NOTE
            return field.field.endswith(WORDS) and not applied.uses(field.item)

        return self._typed(filter(is_unused, self.fields))

    def discarded(self) -> list[Typed]:
        """What people typed and then discarded, which they can still bring back."""
        return self._typed(field for field in self.fields if field.state == "discarded")

    def _review_of(self, run_id: str) -> Reviewed:
        """The run that a field was saved in. Each run's text is loaded only once."""
        if run_id not in self._reviews:
            self._reviews[run_id] = Reviewed(self._store, find_run(self._store, run_id))
        return self._reviews[run_id]

    def _is_active(self, field: SavedField) -> bool:
        return self.active.get(field.field) is field

    def _is_carried(self, field: SavedField) -> bool:
        """Whether a field from another review of the article still fits this one."""
        if field.run_id == self._run.id or field.state not in LIVE:
            return False
        if field.field == NOTE:
            return field.state == "open"
        item, sentence = self._reviewed.items.get(field.item), self._reviewed.unique.get(field.item)
        if item is None or sentence is None:
            return False
        is_allowed = field.is_typed or field.value in options_for(item)
        return is_allowed and self._review_of(field.run_id).unique.get(field.item) == sentence

    def _typed(self, fields: Iterable[SavedField]) -> list[Typed]:
        return [
            Typed(**dict(field), in_place_of=self._review_of(field.run_id).openings.get(field.item))
            for field in fields
            if field.is_typed and field.value.strip()
        ]


@dataclass(frozen=True)
class UnsentWork:
    """Changes the work that is saved on one run. Reach it as `Copydesk.work(run_id)`."""

    store: Store
    run: Run

    def save(self, decision: Decision, tab: Tab) -> str:
        """Save what a tab has changed, and return its new `seen`.

        What the decision leaves out, or gives as None, is untouched. Typed words that the tab never
        showed are set aside in `Review.unused`, and never overwritten.
        """
        Reviewed(self.store, self.run).check(decision)
        try:
            seen = _SEEN.validate_json(tab.seen or "{}")
        except ValidationError:
            raise BadInput("the form is damaged; open the draft again") from None
        fields = _as_fields(self.run, decision)
        if "note" not in decision.model_fields_set:
            del fields[NOTE]
        save_fields(self.store, self.run, tab, seen, fields.values())
        return _token(seen | {name: digest(new.value) for name, new in fields.items()})

    def discard(self, ids: Collection[int] | None = None) -> None:
        """Hide typed words, by `Typed.id` or `Review.text_id`, or with None, drop all unsent work.

        Typed words can still be brought back.
        """
        fields = _saved(self.store, self.run)
        chosen = (f for f in fields if (f.state in _UNDELIVERED if ids is None else f.id in ids))
        set_state(self.store, [(f, "discarded" if f.is_typed else None) for f in chosen])

    def undiscard(self, ids: Collection[int]) -> None:
        """Restore discarded or unused words to their text box. What it held is set aside."""
        store, run = self.store, self.run
        for field in _saved(store, run):
            if field.id in ids and field.run_id != run.id and field.field.endswith(WORDS):
                set_state(store, [(field, "set aside")])  # its box was in another review
            elif field.id in ids and (field.state != "open" or field.run_id != run.id):
                save_fields(store, run, Tab(secrets.token_hex(8)), {}, [field])
                set_state(store, [(field, None)])


def settle(store: Store, applied: Applied, *, is_still_open: bool) -> None:
    """Delete the saved fields that a decision used. Typed words that it did not are set aside."""
    run, decision = applied.reviewed.run, applied.decision
    sent = {name: new.value.strip() for name, new in _as_fields(run, decision).items()}

    def new_state(field: SavedField) -> FieldState | None:
        if sent.get(field.field) != field.value.strip():
            if field.page.startswith(_REOPENED):  # restored, but not sent this time
                return "set aside" if field.is_typed else None
            is_stray_pick = field.run_id != run.id and not field.is_typed
            return None if is_stray_pick else field.state
        if field.field == NOTE:
            return "open" if is_still_open else None
        if field.field.endswith(WORDS) and not applied.uses(field.item):
            return "set aside"
        return "sent back" if decision.rejects else None

    live = (field for field in _saved(store, run) if field.state in LIVE)
    set_state(store, [(field, new_state(field)) for field in live])
    if is_still_open:
        _keep_for_a_new_source(store, applied)
    elif not decision.rejects:
        drop_graded(store, [*ancestry(store, run.id)])


def restore(store: Store, run: Run, decision: Decision) -> None:
    """Make a decision that was taken back the run's unfinished work again."""
    drop_graded(store, [*ancestry(store, run.id)])
    for earlier in (find_run(store, id) for id in ancestry(store, run.parent)):
        with suppress(BadInput):
            if (made := earlier.result.decision) and made.next_run:
                _keep_for_a_new_source(store, Applied(Reviewed(store, earlier), made))
    fields = {name: new for name, new in _as_fields(run, decision).items() if new.value}
    same = (f for f in _saved(store, run) if f.field in fields and f.value == fields[f.field].value)
    set_state(store, [(field, None) for field in same])
    save_fields(store, run, Tab(_REOPENED + secrets.token_hex(8)), {}, fields.values())


def _keep_for_a_new_source(store: Store, applied: Applied) -> None:
    """Save the words of a decision whose follow-up run halted too.

    If the source then changes, its next run will not contain them, and they would be lost.
    """
    decision = applied.decision
    ids = [id for id in decision.picked("accept", *TYPED_PICKS) if applied.uses(id)]
    fields = _as_fields(applied.reviewed.run, decision).values()
    keep_graded(store, (field for field in fields if field.field == TEXT or field.item in ids))


def _as_fields(run: Run, decision: Decision) -> dict[str, SavedField]:
    """The decision as fields, by name. Words and a text that are None have no field."""
    fields: dict[str, SavedField] = {}

    def add(name: str, value: str, by: str | None = None, bulk: bool = False) -> None:
        value, editor = LINE_END.sub("\n", value), by or editor_name(decision.by)
        place = {"run_id": run.id, "article": run.article, "field": name}
        fields[name] = SavedField(**place, value=value, editor=editor, bulk=bulk)

    for id, choice in decision.choices.items():
        add(id, "" if choice.pick == "keep" else choice.pick, choice.by, choice.bulk)
        if choice.words is not None:
            add(id + WORDS, choice.words or _EMPTIED, choice.by)
    if decision.text is not None:
        add(TEXT, decision.text or _EMPTIED)
    add(NOTE, decision.note)
    return fields


def _token(digests: Mapping[str, str]) -> str:
    return json.dumps({name: value for name, value in sorted(digests.items()) if value})


def _saved(store: Store, run: Run) -> list[SavedField]:
    """Return the article's saved fields, except those already applied to this run's text."""
    fields, own = saved_fields(store, run.article), {*ancestry(store, run.id)}
    if run.article == PIPED:  # these all have one name
        fields = [field for field in fields if field.run_id in (run.id, run.parent)]
    return [field for field in fields if field.state != "graded" or field.run_id not in own]
