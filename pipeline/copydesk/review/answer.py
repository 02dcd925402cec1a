"""What a person asks for in a review."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from copydesk.core.clock import now
from copydesk.core.errors import BadInput
from copydesk.core.result import Action, Decision, Result, Via


@dataclass(frozen=True)
class Answer:
    """Edits and findings are numbered from 1, in the order of `Result.edits` and `.findings`."""

    action: Action
    note: str = ""
    text: str | None = None
    """The person's own version of the whole article, for `resubmit`."""
    undo: Collection[int] = ()
    reword: Mapping[int, str] = field(default_factory=dict)
    """Other words for an edit."""
    waive: Collection[int] = ()
    fix: Mapping[int, str] = field(default_factory=dict)
    """Words for an open finding's quote."""
    accept: Collection[int] = ()
    """Findings whose suggestion is to be applied."""
    rewrite: Mapping[int, str] = field(default_factory=dict)
    """Words for the whole passage around an open finding; see `typed.passage_of`."""
    confirm: bool = False
    """Whether the person vouches for every claim that is not confirmed, and not fixed or waived."""
    file: bytes | None = None
    """The Word document that `text` was read from, which is run in the draft's place."""
    as_written: bool = False
    """Whether `text` is graded as it stands, as the person's edits on top of their choices."""
    send_back: bool = False
    """Whether a rejection returns the draft to its writer."""
    by: str | None = None
    via: Via | None = None

    def decision(self, action: Action) -> Decision:
        """The record of one step of this answer, made now."""
        who = {"by": self.by, "via": self.via, "sent_back": self.send_back}
        return Decision.model_validate({"action": action, "note": self.note, "at": now(), **who})

    @property
    def has_choices(self) -> bool:
        """Whether any single edit or finding is decided."""
        numbered = (self.undo, self.reword, self.waive, self.fix, self.accept, self.rewrite)
        return any(numbered) or self.confirm

    @property
    def makes_a_run(self) -> bool:
        """Whether there is a text to grade."""
        has_own_text = self.as_written and self.text is not None
        return self.action == "resubmit" or self.has_choices or has_own_text

    def confirmed(self, result: Result) -> list[int]:
        """The numbers of the findings that `confirm` settles."""
        decided = {*self.waive, *self.fix, *self.accept, *self.rewrite}
        numbers = (n for n, finding in enumerate(result.findings, 1) if finding.not_confirmed)
        return [number for number in numbers if self.confirm and number not in decided]

    def check(self) -> None:
        """Raise if the parts contradict each other."""
        if self.action == "reject" and self.has_choices:
            raise BadInput("a draft that is rejected cannot have edits undone or findings waived")
        if self.action == "resubmit" and self.text is None and not self.has_choices:
            raise BadInput("there is nothing to resubmit: give a text, or an edit to undo")
        if both := set(self.undo) & set(self.reword):
            raise BadInput(f"edit {min(both)} cannot be both undone and reworded")
        if both := set(self.waive) & set(self.fix):
            raise BadInput(f"finding {min(both)} cannot be both waived and fixed")
        if both := set(self.accept) & {*self.waive, *self.fix}:
            raise BadInput(f"finding {min(both)} cannot be both accepted and waived or fixed")
