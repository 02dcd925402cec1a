"""Short ways to run an article and to decide on it, through the public API."""

import secrets
from pathlib import Path

import copydesk
from copydesk import Choice, Decision
from copydesk.api import GATES, Tab
from copydesk.store.decisions import recorded_choices
from support.newsroom import HALTS, run_night, write

KEPT = HALTS.replace("alight from", "leave")
NOTES = "The harbour board met on Monday.\nMembers were told that the bill came to £7m.\n"


def run(text, name="a.md", encoding="utf-8", **options):
    return copydesk.revise(write(name, text, encoding), **options)


def run_sourced(text, notes=NOTES):
    write("notes.txt", notes)
    return run(f"---\nsources: [notes.txt]\n---\n\n{text}\n")


def night(name="a.md"):
    return run_night(gates=GATES)[1][name]


def decision(result, verb="grade", **fields):
    """Picks name their items by number, as in `undo=[1]` or `rewrite={2: "New words."}`."""
    choices = {}
    for pick in [key for key in fields if key not in Decision.model_fields]:
        items = result.edits if pick in ("undo", "reword") else result.findings
        numbers = fields.pop(pick)
        for number in numbers:
            words = numbers[number] if isinstance(numbers, dict) else None
            choices[items[number - 1].id] = Choice(pick=pick, words=words)
    return Decision(**{"verb": verb, "choices": choices, **fields})


def decide(result, verb="grade", **fields):
    return copydesk.decide(result.run_id, decision(result, verb, **{"by": "Ann", **fields}))


def quotes(result):
    return [finding.quote for finding in result.findings]


def waiting():
    return [result.run_id for result in copydesk.queue()]


def delivered(name="a.md"):
    file = Path("revised/articles", name)
    return file.read_text("utf-8") if file.exists() else None


class Editor:
    """One tab that has a review open."""

    def __init__(self, desk, result, name="Ann"):
        self.desk, self.result, self.name = desk, result, name
        self.reload()

    def reload(self):
        self.review = self.desk.review(self.result.run_id)
        self.tab = Tab(secrets.token_hex(4), 0, self.review.seen)
        return self

    def save(self, **fields):
        self.tab = self.tab._replace(turn=self.tab.turn + 1)
        changes = decision(self.result, by=self.name, **fields)
        self.tab = self.tab._replace(
            seen=self.desk.work(self.result.run_id).save(changes, self.tab)
        )
        return self

    def submit(self, verb):
        """Ask for the decision, and return the result once the background has carried it out."""
        task = self.desk.tasks.submit(self.result.run_id, verb, by=self.name, seen=self.tab.seen)
        with self.desk.tasks.running():
            self.desk.tasks.wait([task], 60)
        [task] = self.desk.tasks.by_id([task.id])
        assert task.state == "done", task.message
        return self.desk.result(task.next_run)


def unused(desk, result):
    return [typed.value for typed in desk.review(result.run_id).unused]


def recorded(desk):
    return recorded_choices(desk.store)
