"""A review in progress: the fields that editors have filled in, and the answer that they make.

An edit or a finding has two fields, named by its id: the choice, and `ID.words`. There are also
`note` and `text`. Ids outlast a run, so a choice follows its words into the article's next review.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime

from copydesk.article import Draft
from copydesk.article.draft import LINE_END
from copydesk.article.reading import reading_of
from copydesk.core.result import Action, Edit, Finding, Result
from copydesk.policy.workspace import STDIN
from copydesk.reports.as_read import as_read
from copydesk.reports.html.report import is_in
from copydesk.review.answer import Answer
from copydesk.review.submission import can_be_waived, offered_for
from copydesk.review.typed import passage_of
from copydesk.store import Run, Store
from copydesk.store.choices import UNSENT, Saved, Sender, digest, discard, mark, save, saved_in
from copydesk.store.history import find_run, kept_version

NOTE, TEXT, WORDS = "note", "text", ".words"
_EMPTIED = " "
"""Saved for a box that was emptied, since an empty value means that it is as it began."""


@dataclass(frozen=True)
class Spare:
    """Typed words that the review does not use, kept so that nobody loses them."""

    saved: Saved
    in_place_of: str | None
    """The passage that they were written for, unless they are a note or a whole text."""


@dataclass(frozen=True)
class Work:
    """What stands in one run's review."""

    saved: Mapping[str, Saved]
    spare: list[Spare]

    @property
    def values(self) -> dict[str, str]:
        """The value of each field that is not as it began."""
        return {field: one.value for field, one in self.saved.items()}

    @property
    def seen(self) -> dict[str, str]:
        """What a page that shows this work sends back as `Sender.seen`."""
        return {field: digest(one.value) for field, one in self.saved.items()}


def work_on(store: Store, run: Run) -> Work:
    """The run's own fields, and those left over from the article's other reviews that still fit."""
    rows = _rows(store, run)
    fitting: dict[str, set[str]] = {}
    if others := [find_run(store, id) for id in {row.run_id for row in rows} - {run.id}]:
        here, *there = (_beyond_doubt(one, _openings(store, one)) for one in (run, *others))
        for other, theirs in zip(others, there, strict=True):
            fitting[other.id] = {id for id, _ in here & theirs}

    def is_carried(row: Saved) -> bool:
        if row.field == NOTE:
            return row.state == "open"
        fits = row.field.removesuffix(WORDS) in fitting[row.run_id]
        return fits and row.state in ("open", "sent back")

    saved = {row.field: row for row in rows if row.run_id != run.id and is_carried(row)}
    saved |= {row.field: row for row in rows if row.run_id == run.id and row.state == "open"}
    unused = (row for row in rows if row.state in UNSENT and saved.get(row.field) != row)
    return Work(saved, _spares(store, unused))


def left_behind(store: Store, run: Run) -> list[Spare]:
    """The words that were typed in a closed review, and never became part of the article."""
    dropped = run.result.outcome == "rejected"
    rows = (
        row
        for row in _rows(store, run)
        if row.run_id == run.id and (row.state in UNSENT or (dropped and row.field != NOTE))
    )
    return _spares(store, rows)


def unsent(store: Store, run: Run) -> list[Saved]:
    """Every field of the article's reviews that no decision has taken."""
    return [row for row in _rows(store, run) if row.state in UNSENT]


def settle(store: Store, run: Run, sent: Mapping[str, str], at: datetime, *, back: bool) -> None:
    """Note which fields went with a decision, or `back` to the writer.

    Older choices that fitted nowhere are forgotten. Typed words never are.
    """
    mark(store, run.article, sent, "sent back" if back else "sent")
    older = (row for row in unsent(store, run) if row.saved_at < at)
    discard(store, [row for row in older if not _holds_words(row)])


def save_work(
    store: Store, run: Run, sender: Sender, form: Mapping[str, str], base: str = ""
) -> dict[str, str]:
    """Save what a page has changed, and return its new `seen`.

    `base` is the `text_digest` of what the box for the whole text holds if nobody types in it.
    """
    untouched = {id + WORDS: text_digest(words) for id, words in _openings(store, run).items()}
    untouched |= {NOTE: "", TEXT: base}
    values = {
        id: form[id] if form[id] in options_for(item) else ""
        for id, item in _items(run.result).items()
        if id in form
    }
    for field in untouched.keys() & form.keys():
        typed = LINE_END.sub("\n", form[field])
        values[field] = "" if digest(typed) == untouched[field] else typed or _EMPTIED
    save(store, run, sender, values, typed=untouched)
    seen = {**sender.seen, **{field: digest(value) for field, value in values.items()}}
    return {field: value for field, value in seen.items() if value}


def text_digest(text: str) -> str:
    """The digest of a text as a browser's box holds it."""
    return digest(LINE_END.sub("\n", text))


def options_for(item: Edit | Finding) -> list[str]:
    """What may be chosen, other than leaving it as it is. Each is a field of `Answer`."""
    if isinstance(item, Edit):
        return ["undo", "reword"]
    offered = {
        "accept": offered_for(item) is not None and item.quote,
        "rewrite": item.quote,
        "waive": can_be_waived(item),
    }
    return [option for option, is_offered in offered.items() if is_offered]


def opening_words(result: Result, kept: Draft) -> dict[str, str]:
    """What each box for a person's own words holds at first, by the edit's or finding's id."""
    shown = as_read(result)
    words = {edit.id: edit.after.strip() or edit.before for edit in shown.edits}
    for finding, read in zip(result.findings, shown.findings, strict=True):
        is_source = finding.quote and not reading_of(kept) and is_in(kept, finding)
        passage = kept.text[slice(*passage_of(kept, finding))] if is_source else read.quote
        words[finding.id] = passage or ""
    return {id: text.strip() for id, text in words.items()}


def answer_of(result: Result, values: Mapping[str, str], action: Action = "resubmit") -> Answer:
    """The answer that these fields make."""

    def chosen(items: Iterable[Edit | Finding], option: str) -> dict[int, str]:
        return {
            number: values.get(item.id + WORDS, "")
            for number, item in enumerate(items, 1)
            if values.get(item.id) == option and option in options_for(item)
        }

    def typed(items: Iterable[Edit | Finding], option: str) -> dict[int, str]:
        return {number: words for number, words in chosen(items, option).items() if words}

    answer = Answer(action, values.get(NOTE, "").strip(), as_written=True)
    if action == "reject":
        return answer
    return replace(
        answer,
        text=values.get(TEXT) or None,
        undo=list(chosen(result.edits, "undo")),
        reword=typed(result.edits, "reword"),
        waive=list(chosen(result.findings, "waive")),
        rewrite=typed(result.findings, "rewrite"),
        accept=list(chosen(result.findings, "accept")),
    )


def _rows(store: Store, run: Run) -> list[Saved]:
    """Piped articles all have one name, so theirs are kept apart."""
    rows = (
        row for row in saved_in(store, run.article) if row.run_id == run.id or row.state != "sent"
    )
    return [row for row in rows if row.run_id == run.id or run.source != STDIN]


def _items(result: Result) -> dict[str, Edit | Finding]:
    items: list[Edit | Finding] = [*result.edits, *result.findings]
    return {item.id: item for item in items}


def _openings(store: Store, run: Run) -> dict[str, str]:
    return opening_words(run.result, kept_version(store, run))


def _beyond_doubt(run: Run, openings: Mapping[str, str]) -> set[tuple[str, str]]:
    """Each id with its words, unless it has a twin that could take the id in a changed text."""
    keys = {
        id: (item.rule, item.before, True) if isinstance(item, Edit) else (item.rule, item.quote)
        for id, item in _items(run.result).items()
    }
    totals = Counter(keys.values())
    return {(id, openings[id]) for id, key in keys.items() if totals[key] == 1}


def _holds_words(row: Saved) -> bool:
    return row.field in (NOTE, TEXT) or row.field.endswith(WORDS)


def _spares(store: Store, rows: Iterable[Saved]) -> list[Spare]:
    typed = [row for row in rows if _holds_words(row)]
    openings = {id: _openings(store, find_run(store, id)) for id in {row.run_id for row in typed}}
    return [
        Spare(row, openings[row.run_id].get(row.field.removesuffix(WORDS)))
        for row in typed
        if row.value.strip()
    ]
