"""Learn a house's taste from its editors' decisions. Nothing changes until a person accepts it."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from filelock import BaseFileLock, FileLock

from copydesk.article import Draft
from copydesk.core.clock import now
from copydesk.core.errors import BadInput, NoSuchRun
from copydesk.core.files import write_atomically
from copydesk.core.records import RecordedChoice
from copydesk.core.result import Choice, Edit, Finding
from copydesk.core.text import printable
from copydesk.files.origins import UPLOADS
from copydesk.learning.proposals import FEWEST_ARTICLES, MENDING, Choices, Evidence, Proposal
from copydesk.learning.wording import Wording
from copydesk.policy import Policy
from copydesk.policy.editing import edit_list
from copydesk.policy.lessons import Lesson, in_force
from copydesk.policy.load import load_yaml
from copydesk.policy.tells import TellsPolicy
from copydesk.policy.workspace import POLICY_FILE, Workspace
from copydesk.review.view import Item
from copydesk.rules.catalogue import all_rules, no_such_rule
from copydesk.rules.hits import find_hits
from copydesk.rules.pack import load_pack
from copydesk.scoring.deductions import MODEL_RULE

if TYPE_CHECKING:
    from copydesk.store import Store


class House:
    """What a workspace has learned, and could learn. Reach it as `Copydesk.tools.house`.

    Lessons are read from the policy file as it is now, and written to it. They take effect when
    the workspace is next opened, as by `Copydesk.reloaded`.
    """

    fewest_articles = FEWEST_ARTICLES
    """How many articles must show the same choice before a change is proposed."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.file = workspace.policy_file or workspace.root / POLICY_FILE

    def lessons(self) -> list[Lesson]:
        """What has been accepted or dismissed, and the rules that `tells.disable` turns off."""
        policy = self._written()
        return [*(Lesson(disable=name) for name in policy.tells.disable), *policy.learned]

    def in_force(self) -> set[str]:
        """The ids of the lessons that were accepted, and that no later one overrules."""
        return {lesson.id for lesson in in_force(self.lessons())}

    def proposals(self) -> list[Proposal]:
        """The changes that past decisions point to, and that nobody has accepted or dismissed."""
        from copydesk.store import Store  # SQLModel is slow to import
        from copydesk.store.decisions import recorded_choices
        from copydesk.store.runs import source_hashes

        if (store := Store.existing(self._workspace)) is None:
            return []
        with store:
            if not (choices := recorded_choices(store, kept=True)):
                return []
            engine = {"engine": self._workspace.policy.engine}
            policy = self._written().with_lessons().model_copy(update=engine)
            hashes = source_hashes(store)
            counted = _one_name_per_upload(choices, hashes)
            found = Evidence(policy, counted, partial(_explain, store), hashes).proposals()
        # A model may charge a hard fail as mere style. A rule's finding never lies on one.
        return [p for p in found if p.choices[0].rule != MODEL_RULE or self._may_learn(p.lesson)]

    def announce(self) -> int:
        """How many proposals have appeared since this was last called, as it is each night."""
        file, ids = self._workspace.state / "proposals.txt", [p.lesson.id for p in self.proposals()]
        known = file.read_text(errors="replace").split() if file.exists() else []
        if new := set(ids).difference(known):
            write_atomically(file, "\n".join([*known, *new]).encode())
        return len(new)

    def settle(
        self, ids: Collection[str] | None, by: str, *, dismiss: bool = False
    ) -> list[Proposal]:
        """Accept or dismiss these proposals, or with None all of them, and return them."""
        found = {proposal.lesson.id: proposal for proposal in self.proposals()}
        if unknown := next((id for id in ids or () if id not in found), None):
            is_settled = any(lesson.id == unknown for lesson in self.lessons())
            why = "it is settled already" if is_settled else "`copydesk learn house` lists them"
            raise BadInput(f"no proposal has the id {unknown}; {why}")
        chosen = [found[id] for id in dict.fromkeys(found if ids is None else ids)]
        verb = "Dismissed" if dismiss else "Accepted"
        self._write([_signed(p.lesson, verb, by, p.evidence, dismiss) for p in chosen])
        return chosen

    def learn(self, lesson: Lesson, by: str) -> None:
        """Accept a lesson at once, such as one from `always`."""
        if not self._may_learn(lesson):
            raise BadInput(f"“{lesson.phrase}” is a hard fail or breaks a rule that must hold")
        self._write([_signed(lesson, "Chosen", by)])

    def turn_off(self, name: str) -> None:
        """Add a rule, named with or without its gate, to `tells.disable`."""
        rule = name.strip().rpartition("/")[2]
        if rule not in (known := all_rules(self._written().every_rule())):
            raise BadInput(no_such_rule(rule, known))
        with self._locked():
            if rule not in self._written().tells.disable:
                edit_list(self.file, ["tells", "disable"], [rule], lambda _: False)

    def undo(self, ids: Collection[str]) -> list[Lesson]:
        """Remove these lessons or dismissals, and return them. They may be proposed again."""
        known = {lesson.id: lesson for lesson in self.lessons()}
        if unknown := next((id for id in ids if id not in known), None):
            raise BadInput(f"nothing that was learned or dismissed has the id {unknown}")
        self._write([], ids)
        return [known[id] for id in dict.fromkeys(ids)]

    def always(self, item: Item, choice: Choice | None = None) -> Lesson | None:
        """Return the lesson that applies a reviewer's choice to every article, or None.

        A short rewording becomes a house term ("Always write it this way"). A choice with no new
        words allows the phrase ("Always allow this"). `choice` defaults to the item's own.
        """
        flaw, choice = item.subject, choice or item.choice
        if choice.pick not in MENDING:
            is_a_persons = isinstance(flaw, Edit) and flaw.by == "person"
            return None if is_a_persons else self._wording.allowance(flaw)
        new = item.offered if choice.pick == "accept" else choice.words
        old = item.passage if choice.pick == "rewrite" else flaw.quote or ""
        return self._wording.term(flaw, old, new) if new else None

    def excused(self, lesson: Lesson, items: Iterable[Item]) -> dict[str, Choice]:
        """Return a "waive" or "undo" choice for each undecided item that the lesson allows."""
        return {
            item.id: Choice(pick="undo" if item.kind == "edit" else "waive")
            for item in items
            if item.choice.pick == "keep" and not item.overridden
            if (own := self.always(item)) and own.id == lesson.id
        }

    @cached_property
    def _wording(self) -> Wording:
        return Wording(self._written())

    def _written(self) -> Policy:
        return load_yaml(self.file, Policy) if self.file.exists() else Policy()

    def _may_learn(self, lesson: Lesson) -> bool:
        """False if it would allow a hard fail, or what a required rule forbids."""
        if not (words := lesson.allow or lesson.word):
            return True
        pack = load_pack(TellsPolicy(rules=self._written().every_rule()))
        rules = (hit.rule for hit in find_hits(Draft(words), pack))
        return not any(rule.hard_fail or (rule.own and rule.required) for rule in rules)

    def _write(self, add: Sequence[Lesson], remove: Collection[str] = ()) -> None:
        """Append the lessons that are not in force, and remove others by id.

        An entry that a new one contradicts is left as it is, and holds again if that is undone.
        """
        accepted = {lesson.id for lesson in add if not lesson.dismissed}

        def is_removed(entry: object) -> bool:
            old = Lesson.model_validate(entry)
            return old.id in remove or (old.dismissed and old.id in accepted)

        with self._locked():
            known = self.in_force()
            entries = [one.model_dump(exclude_defaults=True) for one in add if one.id not in known]
            edit_list(self.file, ["learned"], entries, is_removed)
            disabled = self._written().tells.disable
            if off := [name for name in disabled if Lesson(disable=name).id in remove]:
                edit_list(self.file, ["tells", "disable"], [], off.__contains__)

    def _locked(self) -> BaseFileLock:
        return FileLock(self._workspace.made_state() / "policy.lock")


def _one_name_per_upload(choices: Choices, hashes: dict[str, str]) -> Choices:
    """The choices, with every upload of one text under one name, so that it has one vote."""
    uploads = {name: hash for name, hash in hashes.items() if name.startswith(f"{UPLOADS}/")}
    names = {hash: name for name, hash in uploads.items()}
    same = {name: names[hash] for name, hash in uploads.items()}
    return [c._replace(article=same[c.article]) if c.article in same else c for c in choices]


def _signed(lesson: Lesson, verb: str, by: str, why: str = "", dismissed: bool = False) -> Lesson:
    note = printable(f"{verb} by {by} on {now().astimezone():%Y-%m-%d}. {why}").strip()
    return lesson.model_copy(update={"note": note, "dismissed": dismissed})


def _explain(store: "Store", choice: RecordedChoice) -> tuple[str, str]:
    """Why the words were charged, and the sentence that they stood in."""
    from copydesk.store.runs import find_run, load_version

    try:
        run, quote = find_run(store, choice.run_id), (choice.quote or "").strip()
    except NoSuchRun:  # it was pruned
        return "", ""
    flaws: list[Edit | Finding] = [*run.result.edits, *run.result.findings]
    whys = (f.why for f in flaws if f.rule == choice.rule and quote in (f.quote or ""))
    prose = load_version(store, run).prose
    at = prose.text.find(quote.replace("’", "'"))
    around = prose.sentences_over(at, at + len(quote)) if at >= 0 else []
    sentence = prose.text[around[0].start : around[-1].end] if around else ""
    return next(whys, ""), sentence
