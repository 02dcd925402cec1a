"""Unfinished work, from several tabs at once. No typed word may be lost."""

import random
from pathlib import Path
from unittest.mock import patch

import pytest

from copydesk.api import AlreadyDecided, BadInput, ListQuery
from copydesk.store.tasks import change_task
from review.helpers import KEPT, Editor, decide, delivered, night, recorded, run, unused
from support.newsroom import HALTS, PLAIN, write

MINE = "Regulars call it the bus."
WITH_MINE = KEPT[: KEPT.index("Most of")] + f"{MINE}\n"


def test_saved_work_shows_in_the_review_and_goes_with_the_decision(halted, desk):
    editor = Editor(desk, halted).save(rewrite={1: MINE}, note="Plainer.")
    review = desk.review(halted.run_id)
    assert (review.preview.draft.text, review.seen) == (WITH_MINE, editor.tab.seen)
    assert (review.findings[0].choice.by, review.editors) == ("Ann", ["Ann"])
    assert desk.lists.page(ListQuery()).at_work == {"articles/a.md": "Ann"}
    new = editor.submit("approve")
    assert (delivered(), new.approval.note, new.approval.via) == (WITH_MINE, "Plainer.", "desk")
    assert unused(desk, new) == desk.stalled() == []


def test_a_decision_is_refused_until_another_tabs_work_has_been_seen(halted, desk):
    ann, bo = Editor(desk, halted), Editor(desk, halted, "Bo")
    ann.save(undo=[1]), bo.save(waive=[1])
    with pytest.raises(BadInput, match="another window"):
        ann.submit("approve")
    ann.reload().submit("approve")
    assert (delivered(), [choice.by for choice in recorded(desk)]) == (HALTS, ["Ann", "Bo"])


@pytest.mark.parametrize(
    "other", [{"text": f"{KEPT}\nThe end.\n"}, {"waive": [1]}, {"rewrite": {1: "It is a boat."}}]
)
def test_a_rewrite_that_another_tab_overrules_stays_on_show(halted, desk, other):
    ann, bo = Editor(desk, halted), Editor(desk, halted, "Bo")
    ann.save(rewrite={1: MINE}), bo.save(**other)
    assert unused(desk, halted) == [MINE]
    new = bo.reload().submit("approve")
    assert MINE not in delivered()
    assert unused(desk, halted) == unused(desk, new) == [MINE]


def test_words_that_are_left_and_a_note_outlast_a_grading(halted, desk):
    editor = Editor(desk, halted).save(rewrite={1: MINE}, note="Ask Bo.").save(keep=[1])
    new = editor.submit("grade")
    assert (new.outcome, unused(desk, new)) == ("halted", [MINE])
    assert desk.review(new.run_id).work.note == "Ask Bo."


def test_left_words_are_on_show_even_if_the_article_has_them_elsewhere(halted, desk):
    Editor(desk, halted).save(rewrite={1: "two crates"}).save(keep=[1])
    assert unused(desk, halted) == ["two crates"]


def test_a_save_that_arrives_late_undoes_nothing(halted, desk):
    editor = Editor(desk, halted).save(note="Ask").save(note="Ask Bo.")
    editor.tab = editor.tab._replace(turn=0)
    editor.save(note="As")
    assert desk.review(halted.run_id).work.note == "Ask Bo."


def test_a_discarded_text_can_be_brought_back(halted, desk):
    Editor(desk, halted).save(text=PLAIN)
    desk.work(halted.run_id).discard([desk.review(halted.run_id).text_id])
    review = desk.review(halted.run_id)
    assert (review.preview.draft.text, review.unused) == (KEPT, [])
    Editor(desk, halted).save(text=WITH_MINE)
    desk.work(halted.run_id).undiscard([review.discarded[0].id])
    assert (desk.review(halted.run_id).work.text, unused(desk, halted)) == (PLAIN, [WITH_MINE])


def test_work_follows_its_sentence_into_the_next_review(halted, desk):
    Editor(desk, halted).save(rewrite={1: MINE}, reword={1: "quit"}, note="Ask Bo.")
    write("a.md", HALTS.replace("alight from", "get off"))
    review = desk.review(night().run_id)
    assert (review.work.note, review.findings[0].carried) == ("Ask Bo.", True)
    assert review.preview.draft.text.endswith(f"{MINE}\n")
    assert [(typed.value, typed.in_place_of) for typed in review.unused] == [("quit", "leave")]


def test_work_that_another_decision_went_over_is_listed_until_it_is_discarded(halted, desk):
    editor = Editor(desk, halted).save(rewrite={1: MINE})
    decide(halted, "approve", by="Bo")
    editor.save(note="Too late.")
    assert unused(desk, halted) == [MINE, "Too late."]
    assert [one.kind for one in desk.stalled()] == ["unsent"]
    desk.work(halted.run_id).discard()
    assert unused(desk, halted) == desk.stalled() == []


def test_a_decision_from_a_list_is_marked_as_bulk_and_refused_once_work_has_begun(halted, desk):
    other = run(HALTS, "b.md")
    Editor(desk, halted).save(note="Wait.")
    with desk.tasks.running():
        tasks = [
            desk.tasks.submit_unseen(one.run_id, "approve", by="Bo") for one in (halted, other)
        ]
        desk.tasks.wait(tasks, 60)
    assert [task.state for task in desk.tasks.by_id([task.id for task in tasks])] == [
        "failed",
        "done",
    ]
    assert desk.result(other.run_id).decision.bulk


def test_a_text_that_cannot_be_stored_is_kept_and_stops_no_rejection(desk):
    halted = run(f"{HALTS}\nThe café is shut.\n", encoding="cp1252")
    editor = Editor(desk, halted).save(text="Łódź.")
    assert "cannot store" in desk.review(halted.run_id).problem
    with pytest.raises(BadInput):
        editor.submit("approve")
    assert (editor.submit("reject").outcome, unused(desk, halted)) == ("rejected", ["Łódź."])


TWO = f"{HALTS}\nThe late water taxi is slow.\n"


@pytest.mark.parametrize("then", ["nothing", "grade", "reject", "reopen"])
def test_a_rewrite_that_was_graded_but_not_delivered_follows_a_changed_source(desk, then):
    second = decide(run(TWO), rewrite={1: MINE})
    assert (second.outcome, unused(desk, second)) == ("halted", [])
    if then != "nothing":
        decide(second, "approve" if then == "reopen" else then)
    if then == "reopen":
        desk.reopen(second.run_id)
    editor = Editor(desk, again := run(f"{TWO}\nIt opens at six.\n"))
    assert (editor.review.findings[0].carried, unused(desk, again)) == (True, [])
    assert unused(desk, editor.submit("approve")) == [] and MINE in delivered()


@pytest.mark.parametrize("typed", [{"rewrite": {1: MINE}}, {"text": f"{TWO}\n{MINE}\n"}])
def test_graded_words_that_fit_the_new_source_nowhere_are_on_show(desk, typed):
    assert decide(run(TWO), **typed).outcome == "halted"
    [words] = unused(desk, run(TWO.replace("the regulars", "us")))
    assert MINE in words


def test_graded_words_that_were_delivered_are_not_offered_again(desk):
    decide(decide(run(TWO), rewrite={1: MINE}), "approve")
    review = desk.review(run(f"{TWO}\nIt opens at six.\n").run_id)
    assert (review.work.has_changes, review.unused) == (False, [])


BUSY = f"""\
{PLAIN}
Riders alight from the water taxi early, and a second water taxi follows. Dogs alight from it last.

- The night water taxi is slow.
- Nobody likes the **water taxi** pier.
"""


class Newsroom:
    """Editors who type a new word at random, each always adding to what their box shows."""

    def __init__(self, desk, seed):
        self.desk, self.random, self.typed, self.source = desk, random.Random(seed), [], BUSY
        self.result = run(BUSY)
        self.editors = [Editor(desk, self.result, name) for name in ("Ann", "Bo", "Cy")]
        self.boxes = {}
        """What each tab has typed since it was opened."""

    def add_word(self, editor, box, shown):
        self.typed.append(f"zq{len(self.typed)}x")
        words = self.boxes.get((editor.tab.id, box), shown).split(" ")
        words.insert(self.random.randint(1, len(words)) if box != "text" else 1, self.typed[-1])
        self.boxes[editor.tab.id, box] = " ".join(words)
        return " ".join(words)

    def step(self):
        editor, roll = self.random.choice(self.editors), self.random.random()
        review = editor.review
        item = self.random.choice(review.items) if review.items else None
        if roll < 0.35 and item:
            pick = "reword" if item.kind == "edit" else "rewrite"
            words = self.add_word(editor, item.id, item.choice.words or item.opening)
            editor.save(**{pick: {item.number: words}})
        elif roll < 0.5 and item:
            pick = "undo" if item.kind == "edit" else self.random.choice(["waive", "keep"])
            editor.save(**{pick: [item.number]})
        elif roll < 0.58:
            editor.save(text=self.add_word(editor, "text", review.preview.draft.text))
        elif roll < 0.66:
            editor.save(note=self.add_word(editor, "note", review.work.note or "Note:"))
        elif roll < 0.84:
            editor.result = self.result
            editor.reload()
        elif roll < 0.87:
            self.source += "\nThe tide turns.\n"
            self.result = run(self.source)
        else:
            self.decide_or_reopen(editor)

    def decide_or_reopen(self, editor):
        if self.random.random() < 0.3 and self.desk.review(self.result.run_id).can_reopen:
            self.result = self.desk.reopen(self.result.run_id)
            return
        editor.result = self.result
        try:
            self.result = editor.reload().submit(
                self.random.choice(["grade", "grade", "approve", "reject"])
            )
        except AlreadyDecided:
            assert not editor.review.is_open or self.result.outcome != "halted"

    def on_show(self):
        """The text, the notes and the unused words on the pages of the article's runs."""
        for past in self.desk.history():
            review = self.desk.review(past.id)
            yield from (review.preview.draft.text, review.work.note)
            yield review.decision.note if review.decision else ""
            yield from (typed.value for typed in review.unused)


@pytest.mark.parametrize(
    "seed", [0, 1, 2, *(pytest.param(n, marks=pytest.mark.slow) for n in range(3, 12))]
)
def test_every_word_that_interleaved_editors_type_is_in_the_article_or_on_show(desk, seed):
    newsroom = Newsroom(desk, seed)
    for _ in range(3):
        for _ in range(12):
            newsroom.step()
        shown = " ".join(newsroom.on_show())
        assert [word for word in newsroom.typed if word not in shown] == []
    assert newsroom.typed


def test_a_decision_that_was_saved_just_as_the_desk_stopped_is_not_made_again(halted, desk):
    editor = Editor(desk, halted).save(undo=[1], note="Plainer.")
    task = desk.tasks.submit(halted.run_id, "approve", by="Ann", seen=editor.tab.seen)
    change_task(desk.store, task, attempts=1)
    with patch("copydesk.review.work.settle", side_effect=SystemExit), pytest.raises(SystemExit):
        desk.decide(halted.run_id, task.decision)
    with desk.tasks.running():
        desk.tasks.wait([task], 60)
    [task] = desk.tasks.by_id([task.id])
    assert (task.state, task.message, delivered()) == ("done", "approved", HALTS)
    assert (len(desk.history()), desk.stalled()) == (2, [])


def test_an_approval_with_changes_that_cannot_be_delivered_leaves_the_review_open(halted, desk):
    Path("revised/articles/a.md").mkdir(parents=True)
    failed = decide(halted, "approve", undo=[1])
    assert (failed.outcome, failed.decision) == ("error", None)
    assert desk.review(halted.run_id).is_open
