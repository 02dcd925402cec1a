"""The guards that need the whole candidate: its structure must hold, and no tell may be new."""

from collections.abc import Iterator, Sequence

from copydesk.article import Draft, Spans
from copydesk.article.edits import with_new_spans
from copydesk.core.errors import DoesNotFit
from copydesk.core.result import Edit, Finding
from copydesk.core.text import one_line
from copydesk.fixer.guards import is_the_houses
from copydesk.fixer.proposals import Proposal, Refusal
from copydesk.rules.findings import all_matches, find
from copydesk.scoring.gate import Context

_Fault = tuple[Edit, str]


def sound_candidate(
    draft: Draft, proposals: Sequence[Proposal], context: Context
) -> tuple[Draft, list[Refusal]]:
    """The draft with every edit that passes these guards, and why the others did not."""
    left = {proposal.edit.start: proposal for proposal in proposals}
    refused: list[Refusal] = []
    while edits := [proposal.edit for proposal in left.values()]:
        candidate = draft.with_edits(edits)
        broken = list(_structural(draft, edits, candidate))
        faults = broken or _new_tells(edits, all_matches(draft, context), find(candidate, context))
        faults = [(e, why) for e, why in faults if broken or not is_the_houses(e, context.policy)]
        if not faults:
            return candidate, refused
        refused += [Refusal(left.pop(edit.start), why, fits=not broken) for edit, why in faults]
    return draft, refused


def _structural(draft: Draft, edits: Sequence[Edit], candidate: Draft) -> Iterator[_Fault]:
    """The edits that alter anything but prose, found by halving to save parses."""
    alters = f"alters the {draft.format.name} structure"
    try:
        if _shape(candidate) == _shape(draft):
            return
        old, new = ([link.target for link in d.layout.links] for d in (draft, candidate))
        why = alters if old == new else "changes or drops a link"
    except DoesNotFit:
        why = alters
    if len(edits) == 1:
        yield edits[0], why
        return
    halves = edits[: len(edits) // 2], edits[len(edits) // 2 :]
    faults = [
        fault for half in halves for fault in _structural(draft, half, draft.with_edits(half))
    ]
    yield from faults or [(edits[-1], f"{alters}, with another edit")]


def _shape(draft: Draft) -> tuple[object, ...]:
    kinds = [block.kind for block in draft.prose.blocks if block.kind != "paragraph"]
    return draft.front_matter.end, draft.layout.skeleton, kinds, bool(draft.prose.blocks)


def _new_tells(edits: Sequence[Edit], old: list[Finding], new: list[Finding]) -> list[_Fault]:
    """The edits whose new words break a rule that their old words did not."""
    broken = {
        rule: Spans(tell.span for tell in old if tell.span and tell.rule == rule)
        for rule in {tell.rule for tell in new}
    }
    by_place = {landed: edit for edit, landed in with_new_spans(edits)}
    new_words = Spans(by_place)
    blamed: dict[int, _Fault] = {}
    for tell in new:
        for landed in new_words.overlapping(*tell.span) if tell.span else ():
            edit = by_place[landed]
            if not broken[tell.rule].overlaps(edit.start, edit.end):
                blamed[edit.start] = (
                    edit,
                    f"brings in a new tell, “{one_line(tell.quote or '', 80)}” ({tell.rule})",
                )
    return list(blamed.values())
