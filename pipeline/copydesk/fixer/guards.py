"""The guards: code that refuses an edit, or raises a question about it for the meaning check.

No edit may break the file or change quoted speech. Unless the house itself wrote the replacement,
it may not alter a figure, a date, a name or a title either, nor bring in a new tell.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence

from copydesk.article import WORD, Draft, Span, Spans
from copydesk.article.edits import OffsetMap
from copydesk.article.protected import linked_headings
from copydesk.article.quotes import fold, is_prose
from copydesk.article.reading import readable
from copydesk.core.errors import DoesNotFit
from copydesk.core.result import Edit, Finding
from copydesk.core.text import one_line
from copydesk.fixer.attempts import Proposal, Refusal
from copydesk.fixer.facts import FactGuard, beyond_the_evidence
from copydesk.fixer.fitting import as_read, broken_join
from copydesk.policy import Policy
from copydesk.rules.findings import all_matches, find
from copydesk.rules.pack import HOUSE_TERM, SPELLING_RULES
from copydesk.scoring.gate import Context

_SLOT = re.compile(r"\[[^\[\]]*\](?!\()|\b(?:TODO|TBD|TKT?K?|X{2,})\b")
_NEEDS_MORE = re.compile(
    r"\b(?:an?|and|are|at|by|costs?|for|from|in|is|of|on|the|to|was|with)\s*\Z"
)
_REACH = 300
"""The most characters of its sentence that are read on each side of an edit."""


def can_be_edited(draft: Draft, finding: Finding) -> bool:
    """Whether the finding quotes words that the fixer may touch at all."""
    if finding.needs_person or (span := finding.span) is None or not is_prose(draft, span):
        return False
    has_wording = finding.replacement is not None or finding.suggestion is not None
    may_rename = finding.gate == "facts" or finding.hard_fail or has_wording
    guarded = draft.speech if may_rename else draft.protected
    return not guarded.covers(*draft.prose.from_source(*span))


def own_evidence(finding: Finding) -> list[str]:
    """The quotes that may correct a fact: those that code found in the article's own sources."""
    return [e.reading or e.quote for e in finding.evidence if e.own and finding.gate == "facts"]


class Guards:
    """Checks one round's edits to one draft, each within its own sentence."""

    def __init__(self, draft: Draft, context: Context) -> None:
        self._draft, self._context = draft, context
        self._facts = FactGuard(draft)
        self._titles = Spans([*draft.verbatim, *linked_headings(draft.prose, draft.layout.links)])

    def examine(self, proposal: Proposal) -> Proposal | Refusal:
        """A refusal that lists every objection, or else the proposal with the guards' questions."""
        edit, finding = proposal.edit, proposal.finding
        container = self._draft.container
        misfits = [self._bad_text(edit), self._bad_markup(edit), self._moved_footnote(edit)]
        others = [self._changed_speech(edit), container.obstacle(edit) if container else None]
        questions: list[str] = []
        if not _is_house_wording(edit, self._context.policy):
            misfits.append(self._bad_grammar(edit, finding))
            objections, questions = self._changed_facts(proposal)
            others += [self._changed_title(edit, finding), self._kept_hard_fail(edit), *objections]
        if why := "; ".join(filter(None, misfits + others)):
            return Refusal(proposal, why, fits=not any(misfits))
        return proposal._replace(questions=questions)

    def examine_together(self, proposals: Sequence[Proposal]) -> tuple[Draft, list[Refusal]]:
        """Return the draft with all proposals applied, and refusals of any that spoil it.

        A proposal is refused if it alters the markup or, when none does, if it adds a tell.
        """
        draft, edits = self._draft, [proposal.edit for proposal in proposals]
        if not edits:
            return draft, []
        candidate, at = draft.with_edits(edits), {p.edit.start: p for p in proposals}
        broken = list(_altered_structure(draft, edits, candidate))
        faults = broken or _new_tells(draft, edits, candidate, self._context)
        return candidate, [Refusal(at[edit.start], why, fits=not broken) for edit, why in faults]

    def _bad_text(self, edit: Edit) -> str | None:
        if edit.after == edit.before:
            return "changes nothing"
        if len(edit.after) > 3 * len(edit.before) + 120:
            return "is far longer than the words that it replaces"
        for character in set(edit.after) - set(edit.before) - set("\r\n"):
            if unicodedata.category(character)[0] == "C" or character in "\ufffc\u2028\u2029":
                return "holds a control character"
        if not self._draft.encoding.can_spell(edit.after):
            return f"holds a character that {self._draft.encoding.codec} cannot store"
        return None

    def _bad_markup(self, edit: Edit) -> str | None:
        form, prose = self._draft.format, self._draft.prose
        if added := form.added_markup(edit.before, edit.after):
            return f"alters the {form.name} structure: adds “{added}”"
        old, new = map(form.paragraph_breaks, (edit.before, edit.after))
        start, end = prose.from_source(edit.start, edit.end)
        # A paragraph that is quoted whole may be cut, or merged into its neighbour.
        at_an_edge = start == 0 or "\n" in prose.text[start - 1] + prose.text[end : end + 1]
        if new > old or (new < old and not at_an_edge):
            return f"alters the {form.name} structure: splits or joins paragraphs"
        return None

    def _moved_footnote(self, edit: Edit) -> str | None:
        """Object to moving or dropping a footnote mark. The meaning check cannot see those."""
        draft, (start, end) = self._draft, self._sentences(edit)
        for mark in draft.layout.references_opening(edit.start, edit.end + 2):
            end = max(end, mark.end)
            lead, tail = draft.text[start : edit.start], draft.text[edit.end : end]
            sides = (lead + edit.before + tail, lead + edit.after + tail)
            old, new = (
                [set(WORD.findall(readable(draft, part).casefold())) for part in parts[::2]]
                for parts in (side.partition(draft.text[mark.start : mark.end]) for side in sides)
            )
            crossed = (old[0] - old[1]) & (new[1] - new[0]) | (old[1] - old[0]) & (new[0] - new[1])
            if len(crossed) > 1 or (old[0] and not new[0]):
                return "moves or drops a footnote"
        return None

    def _bad_grammar(self, edit: Edit, finding: Finding) -> str | None:
        text, (start, end) = self._draft.text, self._sentences(edit)
        texts = (text[start : edit.start], edit.before, edit.after, text[edit.end : end])
        lead, before, after, tail = (readable(self._draft, text) for text in texts)
        if finding.hard_fail == "placeholder" and not after and _NEEDS_MORE.search(lead):
            return "leaves a hole where the placeholder was"
        return broken_join(lead, before, after, tail)

    def _changed_speech(self, edit: Edit) -> str | None:
        if self._first_altered(self._draft.speech, edit):
            return "changes quoted speech"
        own = Span(edit.start, edit.end)
        sides = (as_read(self._draft, own, edit, source) for source in (edit.before, edit.after))
        old, new = (len(re.findall('["“”]', side)) for side in sides)
        return "adds quote marks" if new > old else None

    def _changed_title(self, edit: Edit, finding: Finding) -> str | None:
        may_rename = finding.gate == "facts" or finding.hard_fail
        if may_rename or self._first_altered(self._draft.speech, edit):
            return None
        title = self._first_altered(self._titles, edit)
        return title and f"changes the name or title “{title}”"

    def _first_altered(self, spans: Spans, edit: Edit) -> str | None:
        """Return the text of the first of these prose spans that the edit alters, or None."""
        draft = self._draft
        start, end = draft.prose.from_source(edit.start, edit.end)
        after = fold(readable(draft, edit.after))
        for span in spans.overlapping(start, end):
            source = draft.prose.to_source(max(start, span.start), min(end, span.end))
            kept = fold(readable(draft, draft.text[source.start : source.end]))
            # A span that runs past the edit must still meet it, with nothing slipped in.
            joins_left = span.start >= start or after.startswith(kept)
            joins_right = span.end <= end or after.endswith(kept)
            if not (joins_left and joins_right and kept in after):
                return draft.prose.text[span.start : span.end]
        return None

    def _changed_facts(self, proposal: Proposal) -> tuple[list[str], list[str]]:
        """The changes of fact that are refused, and those that are only questions."""
        edit, sentences = proposal.edit, self._sentences(proposal.edit)
        old = as_read(self._draft, sentences, edit, self._without_residue(edit))
        new = as_read(self._draft, sentences, edit, edit.after)
        changes = self._facts.changes(old, new)
        if edit.by == "rule" and edit.rule == "misspelling":  # "Teh" is in no dictionary
            changes = [change for change in changes if change.kind != "name"]
        if evidence := own_evidence(proposal.finding):
            refused = beyond_the_evidence(changes, old, new, " … ".join(evidence))
        else:
            is_strict = self._context.policy.loop.strict_guards and proposal.needs_reader
            refused = [change for change in changes if change.is_refused or is_strict]
        if not refused:
            self._facts.record(changes)
        return [c.description for c in refused], [c.description for c in changes]

    def _without_residue(self, edit: Edit) -> str:
        """Return the old text without placeholders or chatbot phrases, which state no facts."""
        before = edit.before
        if edit.hard_fail == "placeholder":
            return _SLOT.sub("", before)
        if edit.hard_fail == "chatbot_residue":
            found = find(self._draft, self._context)
            residue = Spans(f.span for f in found if f.span and f.hard_fail == edit.hard_fail)
            for span in reversed(residue.overlapping(edit.start, edit.end)):
                before = before[: max(0, span.start - edit.start)] + before[span.end - edit.start :]
        return before

    def _kept_hard_fail(self, edit: Edit) -> str | None:
        """Object if an edit only touches up a hard fail.

        A hard fail is tracked by its quote, so any small change would make it look fixed.
        """
        if not edit.hard_fail or edit.gate == "facts":
            return None
        is_leftover = edit.hard_fail in ("placeholder", "chatbot_residue")
        sides = (readable(self._draft, text).casefold() for text in (edit.before, edit.after))
        old, new = (Counter(WORD.findall(text)) for text in sides)
        if (old - new).total() < (1 if is_leftover else old.total() / 2):
            return "keeps the words that were a hard fail"
        words = self._draft.format.plain(edit.after)
        if edit.hard_fail == "invented_citation" and self._facts.has_name(words):
            return "still cites the source that was invented"
        return None

    def _sentences(self, edit: Edit) -> Span:
        """The source of the sentences that the edit touches, shortened if they are very long."""
        prose = self._draft.prose
        sentences = prose.sentences_over(*prose.from_source(edit.start, edit.end))
        if not sentences:
            return Span(edit.start, edit.end)
        start, end = prose.to_source(sentences[0].start, sentences[-1].end)
        return Span(max(start, edit.start - _REACH), min(end, edit.end + _REACH))


def _is_house_wording(edit: Edit, policy: Policy) -> bool:
    """Whether the words are a replacement that the publication itself wrote."""
    chosen = (HOUSE_TERM.id, SPELLING_RULES[policy.tells.spelling])
    return edit.by == "rule" and edit.rule in (*chosen, *(rule.id for rule in policy.tells.rules))


def _altered_structure(
    draft: Draft, edits: Sequence[Edit], candidate: Draft
) -> Iterator[tuple[Edit, str]]:
    """The edits that alter anything but prose, found by bisection to save parses."""
    why = alters = f"alters the {draft.format.name} structure"
    try:
        if _structure(candidate) == _structure(draft):
            return
        old, new = ([link.target for link in d.layout.links] for d in (draft, candidate))
        why = alters if old == new else "changes or drops a link"
    except DoesNotFit:
        pass
    if len(edits) == 1:
        yield edits[0], why
        return
    halves = edits[: len(edits) // 2], edits[len(edits) // 2 :]
    faults = [f for half in halves for f in _altered_structure(draft, half, draft.with_edits(half))]
    yield from faults or [(edits[-1], f"{alters}, with another edit")]


def _structure(draft: Draft) -> tuple[object, ...]:
    kinds = [block.kind for block in draft.prose.blocks if block.kind != "paragraph"]
    return draft.layout.skeleton, kinds, bool(draft.prose.body)


def _new_tells(
    draft: Draft, edits: Sequence[Edit], candidate: Draft, context: Context
) -> Iterator[tuple[Edit, str]]:
    """The edits whose new words break a rule that their old words did not."""
    old, new = all_matches(draft, context), find(candidate, context)
    broken = {
        r: Spans(f.span for f in old if f.span and f.rule == r) for r in {f.rule for f in new}
    }
    landed = dict(zip(OffsetMap(edits).new, sorted(edits, key=lambda e: e.start), strict=True))
    new_words = Spans(landed)
    for tell in new:
        for span in new_words.overlapping(*tell.span) if tell.span else ():
            edit = landed.get(span)
            if edit and not broken[tell.rule].overlaps(edit.start, edit.end):
                del landed[span]
                if not _is_house_wording(edit, context.policy):
                    quote = one_line(tell.quote or "", 80)
                    yield edit, f"brings in a new tell, “{quote}” ({tell.rule})"
