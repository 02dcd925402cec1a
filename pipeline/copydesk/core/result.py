"""The one result type, and its parts. Every report is drawn from these."""

import hashlib
from collections.abc import Sequence
from datetime import datetime
from typing import Any, Literal, Self

from pydantic import BaseModel, Field, computed_field, model_validator

from copydesk.core.spans import Span

GateName = Literal["tells", "facts", "images", "judge"]
Engine = Literal["rules", "models"]
Status = Literal["passed", "failed", "skipped", "error"]
Outcome = Literal[
    "passed", "failed", "halted", "error", "approved", "rejected", "superseded", "skipped"
]
Action = Literal["approve", "reject", "resubmit"]
Author = Literal["rule", "model", "person"]
Verb = Literal["approve", "reject", "send-back", "grade", "resubmit"]
Pick = Literal["keep", "undo", "reword", "accept", "rewrite", "fix", "waive", "confirm"]
Via = Literal["desk", "terminal", "prefect", "python", "agent"]
ReasonCode = Literal[
    "unquoted_deduction",
    "hard_fail",
    "unverified_claim",
    "image",
    "house_check",
    "nothing_fixable",
    "no_progress",
    "limit",
    "gate_error",
    "bad_input",
    "rejected_before",
    "approved_before",
]

PROBABLY_WRONG = 0.5
"""A claim with at least this `doubt` is shown as probably wrong; with less, as not confirmed."""
CLAIM_RULES = (
    "refuted-claim",
    "unsupported-claim",
    "disputed-claim",
    "overstated-claim",
    "misquotation",
    "wrong-citation",
)
"""The rules of facts findings that are about a claim, and not about a source."""
TYPED_PICKS: tuple[Pick, ...] = ("reword", "rewrite", "fix")
"""The picks that take a person's own words."""
NOT_REPLACED = "This run did not replace the earlier version in"
"""The start of a note that is removed from a result when the run's review is closed."""


class Reason(BaseModel):
    """Why an article did not pass."""

    code: ReasonCode
    """The kind of reason, for programs."""
    message: str
    """The reason, in a line for a person."""


class Evidence(BaseModel):
    """Words that code found in a source, with the context that could change what they mean."""

    quote: str
    """The source's exact words."""
    source: str
    """A URL, or a place such as `notes.md L12–L14`."""
    date: str | None = None
    """When the source was published, if it says."""
    own: bool = False
    """Whether the article lists this source. Only such evidence may correct a fact."""
    reading: str | None = Field(default=None, exclude_if=lambda value: value is None)
    """A table's cell with its row's and column's labels, if the quote is the whole row."""
    heading: str = ""
    """The heading that the quote stands under."""
    lead_in: str = ""
    """The line that introduces the quote's list, table or quoted reply."""
    headers: list[str] = []
    """The column headers, if the quote is a table's row."""
    before: str = ""
    """The sentence before the quote."""
    after: str = ""
    """The sentence after the quote, which may correct it."""
    label: Literal["quoted", "struck", "hidden"] | None = None
    """Set if the quote is not the source's own running text."""
    differs: list[Span] = []
    """The words of `quote` that the article's sentence lacks."""


class Finding(BaseModel):
    """One flaw, tied to the words that show it."""

    id: str = ""
    """Identifies the finding in a decision, and stays the same in the run that follows a review."""
    gate: GateName
    """The gate that raised it."""
    rule: str
    """The rule that it breaks. `copydesk rules` explains the named ones."""
    category: str
    """The group of rules, or the part of the judge's rubric, that it belongs to."""
    points: float = Field(default=0, ge=0)
    """What it takes off the score, out of 100."""
    quote: str | None = None
    """The article's exact words. None if the finding is about the whole article."""
    match: str | None = Field(default=None, exclude_if=lambda value: value is None)
    """The words that a rule matched, if the quote takes in more, or has markup."""
    start: int | None = None
    """The offset of the quote's first character, from 0, in the kept text."""
    end: int | None = None
    """The offset just after the quote's last character."""
    line: int | None = None
    """The line that the quote starts on, from 1."""
    column: int | None = None
    """The column that the quote starts at, from 1."""
    place: str | None = None
    """Where the quote is in a file that has no lines, such as: paragraph 2 under “Costs”."""
    why: str
    """What is wrong."""
    fix: str
    """Advice for whoever rewrites the quote."""
    hard_fail: str | None = None
    """The kind of hard fail, such as `placeholder`."""
    blocking: bool = False
    """Whether the article cannot pass while this is open, whatever its score: a probable slip, or
    a breach of a rule that the house requires."""
    replacement: str | None = None
    """Text that can always stand in for the quote, where a rule or a source gives one."""
    suggestion: str | None = None
    """Wording that is offered for the quote, but was not applied. Empty text offers a cut."""
    fixer_note: str | None = None
    """Why the fixer left the finding open, if it tried."""
    needs_person: ReasonCode | None = None
    """Set when no rewrite can settle the finding; the fixer leaves it alone."""
    evidence: list[Evidence] = []
    """What the sources say about the quote, the closest passage first."""
    doubt: float | None = Field(default=None, ge=0, le=1)
    """On a facts finding, how likely the quote is to be wrong. A refuted claim has 1."""
    sentence: str | None = None
    """On a finding about a claim, its whole sentence without markup. A cell has its labels."""
    differs: list[Span] = []
    """The words of `sentence` that the first piece of evidence lacks."""
    unsourced: list[str] = []
    """The figures, dates, names and quotations of `sentence` that are in no source."""

    @model_validator(mode="after")
    def _facts_have_a_doubt(self) -> Self:
        if self.gate == "facts" and self.doubt is None:
            self.doubt = 1.0 if self.hard_fail else 0.0
        return self

    @property
    def probably_wrong(self) -> bool:
        """Whether the sources speak against the quote."""
        return self.doubt is not None and self.doubt >= PROBABLY_WRONG

    @property
    def not_confirmed(self) -> bool:
        """Whether it is a claim that the sources neither bear out nor speak against."""
        return self.rule in CLAIM_RULES and self.gate == "facts" and not self.probably_wrong

    @property
    def confirmable_in_bulk(self) -> bool:
        """Whether a person may confirm it along with the rest, without looking at it alone."""
        return self.not_confirmed and not self.unsourced

    @property
    def offered(self) -> str | None:
        """The wording that a person may accept: the suggestion, or else the replacement."""
        return self.replacement if self.suggestion is None else self.suggestion

    @property
    def where(self) -> str:
        """The quote's place or line, for a message; nothing if there is no quote."""
        return self.place or (f"line {self.line}" if self.line else "")

    @property
    def span(self) -> Span | None:
        """Where the quote stands, or None if the finding is about the whole article."""
        return None if self.start is None or self.end is None else Span(self.start, self.end)

    def overlaps(self, other: "Finding") -> bool:
        """Whether the two quotes share any text."""
        return bool(self.span and other.span and self.span.overlaps(other.span))


class GateReport(BaseModel):
    """What one gate made of a version."""

    status: Status
    """Whether the gate passed or failed, was skipped, or could not run."""
    detail: str = ""
    """A line that explains the status."""
    metrics: dict[str, Any] = {}
    """The gate's own figures, such as how many claims it checked."""
    unchecked: list[str] = []
    """What the gate saw but could not check, so that it never looks checked."""


class Edit(BaseModel):
    """One replacement in the article's text."""

    id: str = ""
    """Identifies the edit in a decision."""
    round: int
    """The round that made it. Round 0 holds a person's choices from a review."""
    start: int
    """The offset of `before`, from 0, in the text that the round started from."""
    end: int
    """The offset just after `before`."""
    before: str
    """The words that were replaced."""
    after: str
    """The words that replaced them. Empty text is a cut."""
    why: str
    """What was wrong with `before`."""
    gate: GateName | None = None
    """The gate whose finding it answered, if any."""
    rule: str | None = None
    """The rule of that finding."""
    points: float = 0
    """What that finding cost."""
    hard_fail: str | None = None
    """The kind of hard fail that the edit answered."""
    match: str | None = Field(default=None, exclude_if=lambda value: value is None)
    """The words that the rule matched, if they are not all of `before`."""
    evidence: str | None = Field(default=None, exclude_if=lambda value: value is None)
    """The source's words that stood beside the finding, if it was about a fact."""
    by: Author | None = None
    """Who chose the new words. None where an older release stored too little to tell."""

    @property
    def quote(self) -> str:
        """`before`, under the name that a finding gives the writer's words."""
        return self.before

    @property
    def offered(self) -> str:
        """`after`, under the name that a finding gives its new wording."""
        return self.after


class RefusedEdit(Edit):
    """A replacement that a guard turned down."""

    refusal: str
    """Why it was not applied."""


class Round(BaseModel):
    """One graded version of the article."""

    round: int
    """The round's number. Round 0 grades the draft as it came."""
    score: float | None
    """The version's score, or None if no gate scored it."""
    kept: bool
    """Whether the version was kept, or else discarded for being no better."""
    edits: list[Edit] = []
    """The edits that made this version."""
    refused: list[RefusedEdit] = []
    """The edits that were proposed and turned down."""


class Usage(BaseModel):
    """What model calls used."""

    calls: int = 0
    """How many requests were made to models."""
    input_tokens: int = 0
    """Tokens sent, apart from those read from or written to the prompt cache."""
    output_tokens: int = 0
    """Tokens that the models wrote."""
    cache_read_tokens: int = 0
    """Tokens read from the provider's prompt cache."""
    cache_write_tokens: int = 0
    """Tokens written to the provider's prompt cache."""
    searches: int = 0
    """How many web searches were made."""
    cost_usd: float | None = 0.0
    """The cost in US dollars. None if any call has no known price."""

    @property
    def tokens(self) -> int:
        """Every token read or written."""
        cached = self.cache_read_tokens + self.cache_write_tokens
        return self.input_tokens + self.output_tokens + cached

    def __add__(self, other: Self) -> Self:
        counts = {
            name: getattr(self, name) + getattr(other, name)
            for name in type(self).model_fields
            if name != "cost_usd"
        }
        if self.cost_usd is None or other.cost_usd is None:
            return type(self)(**counts, cost_usd=None)
        return type(self)(**counts, cost_usd=round(self.cost_usd + other.cost_usd, 8))


class Choice(BaseModel, extra="forbid"):
    """What a person chose for one edit or one finding."""

    pick: Pick = "keep"
    """An edit can be undone or reworded. For a finding, `accept` takes its suggestion, `rewrite`
    replaces its sentence and `fix` only its quote; `waive` dismisses it, and `confirm` vouches for
    a claim until its sources say something new."""
    words: str | None = None
    """The person's own words. Empty text is a cut."""
    by: str | None = None
    """Who chose it, if not the person who made the decision."""
    bulk: bool = False
    """Whether it was one of many made with one action, such as confirming every claim."""


class Decision(BaseModel):
    """What a person makes of a run: what a front end sends, and what the result then records."""

    verb: Verb = "grade"
    """`grade` grades the text as the person left it. `resubmit` does too, except that a whole
    `text` goes through the revision loop."""
    choices: dict[str, Choice] = {}
    """By the id of the edit or finding, in the order in which they were made."""
    text: str | None = None
    """The person's own version of the whole article, which starts from their choices."""
    file: bytes | None = Field(default=None, exclude=True)
    """The Word document that `text` was read from, to resubmit in the draft's place."""
    note: str = ""
    """The person's remark, or their note to the writer."""
    by: str | None = None
    """The name that they gave. None if they gave none, or an older release stored it."""
    via: Via | None = None
    """Where the decision was made."""
    bulk: bool = False
    """Whether it was made from a list, without opening the draft."""
    at: datetime | None = None
    """When it was recorded. Set by copydesk."""
    next_run: str | None = None
    """The run that graded the person's text, if there was one. Set by copydesk."""
    earlier_version: str | None = None
    """The file from an earlier run that a rejection left among the revised articles."""

    @model_validator(mode="before")
    @classmethod
    def _verb_from_action(cls, data: Any) -> Any:
        """Read the JSON of earlier releases, which gave only the `action`."""
        return (
            {"verb": data["action"]} | data if isinstance(data, dict) and "action" in data else data
        )

    def picked(self, *picks: Pick) -> list[str]:
        """The ids of the edits and findings with one of these picks."""
        return [id for id, choice in self.choices.items() if choice.pick in picks]

    @property
    def rejects(self) -> bool:
        """Whether nothing is to be delivered."""
        return self.verb in ("reject", "send-back")

    @property
    def has_changes(self) -> bool:
        """Whether the person typed a text, or chose anything but to keep."""
        return self.text is not None or len(self.picked("keep")) < len(self.choices)

    @property
    def makes_a_run(self) -> bool:
        """Whether there is a text to grade."""
        return self.has_changes if self.verb == "approve" else not self.rejects

    @computed_field  # type: ignore[prop-decorator]
    @property
    def action(self) -> Action:
        """What became of the run: `resubmit` if the person's text went on to another."""
        is_regraded = self.makes_a_run or self.next_run
        return "reject" if self.rejects else "resubmit" if is_regraded else "approve"

    @computed_field  # type: ignore[prop-decorator]
    @property
    def sent_back(self) -> bool:
        """Whether a rejection returns the draft to its writer, with the note."""
        return self.verb == "send-back"

    @computed_field  # type: ignore[prop-decorator]
    @property
    def approving(self) -> bool:
        """Whether it was an approval with changes, whatever the next run made of them."""
        return self.verb == "approve" and self.action == "resubmit"

    @computed_field  # type: ignore[prop-decorator]
    @property
    def undone(self) -> list[str]:
        """The ids of the edits that they undid."""
        return self.picked("undo")

    @computed_field  # type: ignore[prop-decorator]
    @property
    def waived(self) -> list[str]:
        """The ids of the findings that they waived."""
        return self.picked("waive")

    def without_changes(self) -> Self:
        """Return a copy without the choices, text or file, to show in another run's result."""
        return self.model_copy(update={"choices": {}, "text": None, "file": None})


class Dismissal(BaseModel):
    """Words of the kept text that stand because a person waived a finding or undid an edit."""

    gate: GateName | None
    """The gate that raised the finding."""
    rule: str | None
    """The rule that the finding named."""
    why: str
    """What the finding said was wrong."""
    quote: str | None = None
    """The words that stand, if the finding quoted any."""
    start: int | None = None
    """The offset of the quote, from 0, in the kept text."""
    end: int | None = None
    """The offset just after the quote."""
    undone: str | None = None
    """The wording of the edit that was undone. None for a waived finding."""
    confirms: bool = False
    """Whether the person vouched for a claim, where others are waived as not mattering."""

    @property
    def how(self) -> str:
        """What the person did: undone, confirmed or waived."""
        return "undone" if self.undone is not None else "confirmed" if self.confirms else "waived"


class Result(BaseModel):
    """Everything known about one article after `check` or a run."""

    path: str
    """The article, as it was named."""
    run_id: str | None = None
    """The run's id. None after `check`, which stores nothing."""
    engine: Engine
    """Whether rules alone graded it, or models too."""
    outcome: Outcome
    """How it ended. `check` gives `failed` where a run gives `halted`; `superseded` means that a
    later run or a change to the article has replaced it, and `skipped` that it has no prose."""
    reasons: list[Reason] = []
    """Why it did not pass. They stay if a person then approves it."""
    score: float | None = None
    """The kept version's score, from 0 to 1. None if no gate scored it."""
    scores: list[float | None] = []
    """The kept score after each round, starting with the draft's."""
    gates: dict[GateName, GateReport] = {}
    """Each gate's report on the kept version."""
    findings: list[Finding] = []
    """The flaws that are still open in the kept version."""
    edits: list[Edit] = []
    """The kept edits, in order. Replaying them on the draft gives the kept version."""
    output: str | None = None
    """The delivered file, or else the run's own copy of the kept version."""
    report: str | None = None
    """The run's HTML report."""
    usage: Usage = Usage()
    """What the model calls used and cost."""
    rounds: list[Round] = []
    """Every version that was graded, discarded ones included."""
    notes: list[str] = []
    """Remarks that cost nothing, such as one judge run's deduction without a quote."""
    decision: Decision | None = None
    """What a person decided about this run, if anything."""
    parent: str | None = None
    """The run that a person was reviewing when they sent in this one's text."""
    extra_sources: list[str] = []
    """Sources that the article does not list, as paths from its folder. Later runs use them too."""
    dismissed: list[Dismissal] = []
    """What a person waived, confirmed or undid, and so was not raised again."""
    approval: Decision | None = None
    """On a run that a person's decision began, that decision. Its choices are on the parent."""
    earlier_decisions: list[Decision] = []
    """How people settled the article's earlier versions, newest first. It includes any rejection
    of the same text under another name."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def model_read(self) -> bool:
        """Whether a language model read the draft. False if only rules were run on it."""
        judged = "judge" in self.gates and self.gates["judge"].status in ("passed", "failed")
        return self.engine == "models" and (judged or self.usage.calls > 0)

    @model_validator(mode="after")
    def _with_ids(self) -> Self:
        # The gates' own findings stay without ids.
        self.findings = [one if one.id else one.model_copy() for one in self.findings]
        give_ids(self.findings)
        for edits in (self.edits, *(round.edits + round.refused for round in self.rounds)):
            give_ids(edits)
        return self


def give_ids(items: Sequence[Finding | Edit], salt: str = "") -> None:
    """Give each item that lacks an id a stable one, hashed from its rule, words and occurrence."""
    if all(item.id for item in items):
        return
    seen: dict[str, int] = {}
    for item in items:
        words = (item.round, item.before, item.after) if isinstance(item, Edit) else item.quote
        key = ascii((salt, item.gate, item.rule, words))
        seen[key] = seen.get(key, 0) + 1
        digest = hashlib.sha256(f"{key}{seen[key]}".encode()).hexdigest()
        item.id = item.id or f"{'e' if isinstance(item, Edit) else 'f'}-{digest[:12]}"
