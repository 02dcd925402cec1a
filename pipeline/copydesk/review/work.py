"""A review in progress: the fields that editors have saved, and the decision that they make.

Ids outlast a run, so a choice follows its words into the article's next review. Typed words are
never deleted unless they reach the article: the rest are set aside, and shown.
"""

import json
import secrets
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from pydantic import TypeAdapter, ValidationError

from copydesk.article.draft import LINE_END
from copydesk.core.errors import BadInput
from copydesk.core.records import Run, Tab
from copydesk.core.result import TYPED_PICKS, Choice, Decision, Edit
from copydesk.files.origins import PIPED
from copydesk.review.choices import Applied, Reviewed, options_for
from copydesk.review.view import Typed, editor_name
from copydesk.store import Store
from copydesk.store.runs import ancestry, find_run, load_version
from copydesk.store.work import (
    LIVE,
    NOTE,
    TEXT,
    WORDS,
    SavedField,
    State,
    Value,
    digest,
    drop_graded,
    is_typed,
    keep_graded,
    save_fields,
    saved_fields,
    set_state,
)

_SEEN = TypeAdapter(dict[str, str])
_UNDELIVERED = ("open", "set aside", "graded")
_REOPENED = "reopened-"
"""How the tab's id begins, on fields that came back when a decision was taken back."""
_EMPTIED = " "
"""Saved for a box that was emptied, since an empty value means that it was never touched."""


@dataclass(frozen=True)
class Work:
    """What is saved for one run's review."""

    active: Mapping[str, SavedField]
    """The fields that make up the unfinished decision, by name."""
    others: list[SavedField]
    """Every other field that is saved for the article."""

    @property
    def seen(self) -> str:
        """The token that a tab which shows this work saves with."""
        return _token({name: digest(field.value) for name, field in self.active.items()})

    @property
    def is_restored(self) -> bool:
        """Whether there is work, and all of it came back when a decision was reopened."""
        return {field.page.startswith(_REOPENED) for field in self.active.values()} == {True}

    @property
    def decision(self) -> Decision:
        """The active fields as a decision, with its choices in the order they were last changed."""
        choices: dict[str, Choice] = {}
        for field in sorted(self.active.values(), key=lambda field: field.id):
            if field.field not in (NOTE, TEXT):
                id = field.field.removesuffix(WORDS)
                choice = choices.pop(id, Choice()).model_dump() | {"by": field.editor}
                if id == field.field:
                    choice |= {"pick": field.value, "bulk": field.bulk}
                else:
                    choice["words"] = field.value
                choices[id] = Choice(**choice)
        note, text = (self.active.get(name) for name in (NOTE, TEXT))
        return Decision(choices=choices, note=note.value if note else "", text=text and text.value)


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
        load_reviewed(self.store, self.run).check(decision)
        try:
            seen = _SEEN.validate_json(tab.seen or "{}")
        except ValidationError:
            raise BadInput("the form is damaged; open the draft again") from None
        values = _values(decision)
        if "note" not in decision.model_fields_set:
            del values[NOTE]
        save_fields(self.store, self.run, tab, seen, values)
        return _token(seen | {name: digest(new.value) for name, new in values.items()})

    def discard(self, ids: Collection[int] | None = None) -> None:
        """Hide typed words, by `Typed.id` or `Review.text_id`, or with None, drop all unsent work.

        Typed words can still be brought back.
        """
        fields = _fields(self.store, self.run)
        if ids is None:
            ids = [field.id for field in fields if field.state in _UNDELIVERED]
        chosen = (field for field in fields if field.id in ids)
        set_state(self.store, [(f, "discarded" if is_typed(f.field) else None) for f in chosen])

    def undiscard(self, ids: Collection[int]) -> None:
        """Put discarded or unused words back in their box, and set aside what it holds."""
        store, run = self.store, self.run
        for field in _fields(store, run):
            if field.id in ids and field.run_id != run.id and field.field.endswith(WORDS):
                set_state(store, [(field, "set aside")])  # its box was in another review
            elif field.id in ids and (field.state != "open" or field.run_id != run.id):
                value = Value(field.value, field.editor)
                save_fields(store, run, Tab(secrets.token_hex(8)), {}, {field.field: value})
                set_state(store, [(field, None)])


def load_reviewed(store: Store, run: Run) -> Reviewed:
    """Load the run's original text, which applying a decision needs."""
    return Reviewed(run, load_version(store, run))


def load_work(store: Store, reviewed: Reviewed, *, is_open: bool = True) -> Work:
    """The run's own fields, and those left from the article's other reviews that still fit."""
    run = reviewed.run
    fields = _fields(store, run)

    @cache
    def fitting(run_id: str) -> set[str]:
        theirs = _unambiguous(load_reviewed(store, find_run(store, run_id)))
        return {id for id, _ in theirs & _unambiguous(reviewed)}

    def is_carried(field: SavedField) -> bool:
        if field.field == NOTE:
            return field.state == "open"
        id = field.field.removesuffix(WORDS)
        if field.state not in LIVE or id not in reviewed.items:
            return False
        is_allowed = is_typed(field.field) or field.value in options_for(reviewed.items[id])
        return is_allowed and id in fitting(field.run_id)

    active: dict[str, SavedField] = {}
    if is_open:
        active = {f.field: f for f in fields if f.run_id != run.id and is_carried(f)}
        active |= {f.field: f for f in fields if f.run_id == run.id and f.state == "open"}
    return Work(active, [field for field in fields if active.get(field.field) is not field])


def unused_words(store: Store, run: Run, work: Work, applied: Applied | None) -> list[Typed]:
    """What people typed for this article that is neither in it nor discarded."""
    was_rejected = run.result.decision is not None and run.result.decision.verb == "reject"
    unused = [
        field
        for field in work.others
        if field.state in _UNDELIVERED
        or (was_rejected and field.state == "sent back" and field.run_id == run.id)
    ]
    for name, field in work.active.items():
        if (name.endswith(WORDS) and not (applied and applied.uses(name.removesuffix(WORDS)))) or (
            name == TEXT and applied is None
        ):
            unused.append(field)
    return _as_typed(store, unused)


def discarded_words(store: Store, work: Work) -> list[Typed]:
    """What people typed and then discarded, which they can still bring back."""
    return _as_typed(store, (field for field in work.others if field.state == "discarded"))


def settle(store: Store, applied: Applied, *, is_still_open: bool) -> None:
    """Delete the saved fields that a decision used. Typed words that it did not are set aside."""
    run, decision = applied.reviewed.run, applied.decision
    sent = {name: new.value.strip() for name, new in _values(decision).items()}

    def new_state(field: SavedField) -> State | None:
        if sent.get(field.field) != field.value.strip():
            if field.page.startswith(_REOPENED):  # the person has thought better of it
                return "set aside" if is_typed(field.field) else None
            is_stray_pick = field.run_id != run.id and not is_typed(field.field)
            return None if is_stray_pick else field.state
        if field.field == NOTE:
            return "open" if is_still_open else None
        if field.field.endswith(WORDS) and not applied.uses(field.field.removesuffix(WORDS)):
            return "set aside"
        return "sent back" if decision.rejects else None

    live = (field for field in _fields(store, run) if field.state in LIVE)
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
                _keep_for_a_new_source(store, Applied(load_reviewed(store, earlier), made))
    values = {name: new for name, new in _values(decision).items() if new.value}
    same = (
        f for f in _fields(store, run) if f.field in values and f.value == values[f.field].value
    )
    set_state(store, [(field, None) for field in same])
    save_fields(store, run, Tab(_REOPENED + secrets.token_hex(8)), {}, values)


def _keep_for_a_new_source(store: Store, applied: Applied) -> None:
    """Keep the words of a decision that halted again, as a run of a changed source lacks them."""
    decision = applied.decision
    ids = [id for id in decision.picked("accept", *TYPED_PICKS) if applied.uses(id)]
    names = {TEXT, *ids, *(id + WORDS for id in ids)}
    values = {name: new for name, new in _values(decision).items() if name in names}
    keep_graded(store, applied.reviewed.run, values)


def _values(decision: Decision) -> dict[str, Value]:
    """The decision as fields. Words and a text that are None have no field."""
    editor, values = editor_name(decision.by), {}
    for id, choice in decision.choices.items():
        by = choice.by or editor
        values[id] = Value("" if choice.pick == "keep" else choice.pick, by, choice.bulk)
        if choice.words is not None:
            values[id + WORDS] = Value(LINE_END.sub("\n", choice.words) or _EMPTIED, by)
    if decision.text is not None:
        values[TEXT] = Value(LINE_END.sub("\n", decision.text) or _EMPTIED, editor)
    return values | {NOTE: Value(LINE_END.sub("\n", decision.note), editor)}


def _token(digests: Mapping[str, str]) -> str:
    return json.dumps({name: value for name, value in sorted(digests.items()) if value})


def _fields(store: Store, run: Run) -> list[SavedField]:
    """The article's saved fields, except the graded ones that this run's text already holds."""
    fields, own = saved_fields(store, run.article), {*ancestry(store, run.id)}
    if run.article == PIPED:  # these all have one name
        fields = [field for field in fields if field.run_id in (run.id, run.parent)]
    return [field for field in fields if field.state != "graded" or field.run_id not in own]


def _unambiguous(reviewed: Reviewed) -> set[tuple[str, str]]:
    """Each id with its sentence, except for identical items, whose ids a change could swap."""
    keys = {
        id: (
            item.rule,
            item.before if isinstance(item, Edit) else item.quote,
            reviewed.openings[id],
        )
        for id, item in reviewed.items.items()
    }
    totals = Counter(keys.values())
    return {(id, key[-1]) for id, key in keys.items() if totals[key] == 1}


def _as_typed(store: Store, fields: Iterable[SavedField]) -> list[Typed]:
    openings: Callable[[str], dict[str, str]] = cache(
        lambda run_id: load_reviewed(store, find_run(store, run_id)).openings
    )
    return [
        Typed(
            id=field.id,
            run_id=field.run_id,
            kind="note" if field.field == NOTE else "text" if field.field == TEXT else "words",
            words=field.value,
            in_place_of=openings(field.run_id).get(field.field.removesuffix(WORDS)),
            by=field.editor,
            at=field.saved_at,
        )
        for field in sorted(fields, key=lambda field: field.id)
        if is_typed(field.field) and field.value.strip()
    ]
