"""Code's ruling on each edit. How much it holds depends on whose words they are.

- A model's wording may not touch a figure, a date, a name, a link, speech or markup. Whatever else
  code notices, such as a lost "not", becomes a question for the meaning check.
- A built-in rule's replacement has no such check behind it, so all that code notices refuses it.
- The house's own replacement is applied as written, so long as the file and its speech stay whole.
"""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from copydesk.article import WORD, Draft, Spans
from copydesk.article.quotes import fold, is_prose
from copydesk.article.reading import readable
from copydesk.core.result import Edit, Finding
from copydesk.english.names import names_in
from copydesk.fixer.corrections import is_borne_out, only_corrects, own_evidence
from copydesk.fixer.facts import FactChange, changed_facts, holds_a_name
from copydesk.fixer.held import HeldFacts
from copydesk.fixer.proposals import Proposal
from copydesk.fixer.seams import broken_join
from copydesk.policy import Policy
from copydesk.rules.findings import find
from copydesk.rules.pack import HOUSE_TERM, SPELLING_RULES
from copydesk.scoring.gate import Context

_SLOT = re.compile(r"\[[^\[\]]*\](?!\()|\b(?:TODO|TBD|TKT?K?|X{2,})\b")
_ABOUT_ITSELF = re.compile(r"\s*(?=[A-Z])(?=.*\b(?:I|me|[Mm]y)\b).*[.!?:]\s*\Z", re.DOTALL)
_NEEDS_MORE = re.compile(
    r"\b(?:an?|and|are|at|by|costs?|for|from|in|is|of|on|the|to|was|with)\s*\Z"
)
_REACH = 300


@dataclass
class Ruling:
    """What code makes of one edit. Each item completes "It ..."."""

    objections: list[str] = field(default_factory=list)
    questions: list[str] = field(default_factory=list)
    corrections: list[str] = field(default_factory=list)
    """The changes of fact that the article's own sources bear out."""
    fits: bool = True
    """False if the wording would break its sentence or the file."""
    needs_meaning_check: bool = False


def is_the_houses(edit: Edit, policy: Policy) -> bool:
    """Whether the words are a replacement that the publication itself wrote."""
    chosen = (HOUSE_TERM.id, SPELLING_RULES[policy.tells.spelling])
    return edit.by == "rule" and edit.rule in (*chosen, *(rule.id for rule in policy.tells.rules))


def can_be_edited(draft: Draft, finding: Finding) -> bool:
    """Whether the finding quotes words that the fixer may touch at all."""
    if finding.needs_person or (span := finding.span) is None:
        return False
    if span.start < draft.front_matter.end or not is_prose(draft, span):
        return False
    # A rule gives a replacement for a name only if the house wrote one.
    may_rename = finding.gate == "facts" or finding.hard_fail or finding.replacement is not None
    guarded = draft.speech if may_rename else draft.protected
    return not guarded.covers(*draft.prose.from_source(*span))


class Guards:
    """Checks edits to one draft, each within its own sentence."""

    def __init__(self, draft: Draft, context: Context) -> None:
        self.draft = draft
        self.context = context
        self._held = HeldFacts(draft.prose.text)

    def examine(self, proposal: Proposal) -> Ruling:
        """Every objection to the edit, and every question about it."""
        edit, finding = proposal[:2]
        is_own = is_the_houses(edit, self.context.policy)
        fitting = [self._text, self._markup, *([] if is_own else [self._grammar])]
        holding = [
            self._speech,
            self._placing,
            *([] if is_own else [self._titles, self._hard_fail]),
        ]
        misfits, others = (
            [why for guard in guards if (why := guard(edit, finding))]
            for guards in (fitting, holding)
        )
        ruling = Ruling(misfits + others, fits=not misfits)
        if not is_own:
            self._weigh_facts(edit, finding, ruling)
        return ruling

    def _text(self, edit: Edit, finding: Finding) -> str | None:
        if edit.after == edit.before:
            return "changes nothing"
        if len(edit.after) > 3 * len(edit.before) + 120:
            return "is far longer than the words that it replaces"
        for character in set(edit.after) - set(edit.before) - set("\r\n"):
            if unicodedata.category(character)[0] == "C" or character in "\ufffc\u2028\u2029":
                return "holds a control character"
        if not self.draft.encoding.can_spell(edit.after):
            return f"holds a character that {self.draft.encoding.codec} cannot store"
        return None

    def _markup(self, edit: Edit, finding: Finding) -> str | None:
        form = self.draft.format
        if added := form.added_markup(edit.before, edit.after):
            return f"alters the {form.name} structure: adds “{added}”"
        old, new = map(form.paragraph_breaks, (edit.before, edit.after))
        start, end = self.draft.prose.from_source(edit.start, edit.end)
        words = self.draft.prose.text
        # A paragraph that is quoted whole may be cut, or said as part of its neighbour.
        from_an_edge = words[start - 1 : start] in ("", "\n") or words[end : end + 1] == "\n"
        if new > old or (new < old and not from_an_edge):
            return f"alters the {form.name} structure: splits or joins paragraphs"
        return None

    def _placing(self, edit: Edit, finding: Finding) -> str | None:
        return self.draft.container.obstacle(edit) if self.draft.container else None

    def _speech(self, edit: Edit, finding: Finding) -> str | None:
        start, end = self.draft.prose.from_source(edit.start, edit.end)
        before_words, after_words = self._as_read(edit.before, edit.after)
        after = fold(after_words)
        for span in self.draft.speech.overlapping(start, end):
            kept = self._source_of(max(start, span.start), min(end, span.end))
            # Speech that runs past the edit must still meet it, with nothing slipped in.
            joins_left = span.start >= start or after.startswith(kept)
            joins_right = span.end <= end or after.endswith(kept)
            if not (joins_left and joins_right and kept in after):
                return "changes quoted speech"
        if len(re.findall('["“”]', after_words)) > len(re.findall('["“”]', before_words)):
            return "adds quote marks"
        return None

    def _titles(self, edit: Edit, finding: Finding) -> str | None:
        if finding.gate == "facts" or finding.hard_fail:
            return None
        prose = self.draft.prose
        start, end = prose.from_source(edit.start, edit.end)
        for span in self.draft.protected.overlapping(start, end):
            kept = self._source_of(max(start, span.start), min(end, span.end))
            if any(
                sentence.start == span.start >= start for sentence in prose.sentences_over(*span)
            ):
                kept = kept.partition(" ")[2]  # "Then Ann" may be no name; the fact guard knows
            name = prose.text[span.start : span.end]
            # A whole name that stands elsewhere too is for `_weigh_facts` to count.
            is_whole = start <= span.start and span.end <= end
            may_go = edit.by == "model" and is_whole and self._held.mentions(kept) > 1
            if kept not in fold(readable(self.draft, edit.after)) and (
                not may_go or prose.block_at(start).level
            ):
                return f"changes the name or title “{name}”"
        return None

    def _source_of(self, start: int, end: int) -> str:
        source = self.draft.prose.to_source(start, end)
        return fold(readable(self.draft, self.draft.text[source.start : source.end]))

    def _as_read(self, *sources: str) -> list[str]:
        return [readable(self.draft, source) for source in sources]

    def _weigh_facts(self, edit: Edit, finding: Finding, ruling: Ruling) -> None:
        lead, tail = self._surroundings(edit)
        before = self._without_leftovers(edit, finding)
        old, new = (self.draft.format.plain(lead + words + tail) for words in (before, edit.after))
        source = own_evidence(finding) if finding.evidence else ""
        is_style = edit.by == "model" and finding.gate != "facts"
        may_ask = is_style and not self.context.policy.loop.strict_guards
        changes = changed_facts(old, new, self._is_name)
        if edit.by == "rule" and edit.rule == "misspelling":  # it fixes no word that may be a name
            changes = [change for change in changes if change.kind != "name"]
        for change in changes:
            described = change.described(old, new)
            if source and is_borne_out(change, old, new, source):
                ruling.corrections.append(described)
            elif may_ask and not self._held.holds(change, old, new):
                ruling.questions.append(described)
            elif not _is_aside(change, finding, *self._as_read(edit.before, edit.after)):
                ruling.objections.append(described)
        if not ruling.objections:
            self._held.note(changes)
        is_settled = bool(source) and only_corrects(old, new, source)
        ruling.needs_meaning_check = edit.by == "model" and not is_settled

    def _without_leftovers(self, edit: Edit, finding: Finding) -> str:
        """The old words, less a template slot or a chatbot's words, which assert nothing."""
        before = edit.before
        if finding.hard_fail == "placeholder":
            return _SLOT.sub("", before)
        if finding.hard_fail == "chatbot_residue":
            for span in reversed(self._known_residue.overlapping(edit.start, edit.end)):
                before = before[: max(0, span.start - edit.start)] + before[span.end - edit.start :]
        return before

    def _grammar(self, edit: Edit, finding: Finding) -> str | None:
        lead, tail = self._as_read(*self._surroundings(edit))
        before, after = self._as_read(edit.before, edit.after)
        if finding.hard_fail == "placeholder" and not after and _NEEDS_MORE.search(lead):
            return "leaves a hole where the placeholder was"
        return broken_join(lead, before, after, tail)

    def _hard_fail(self, edit: Edit, finding: Finding) -> str | None:
        """A hard fail is held by its quote, so it must not be shaken off by a cosmetic edit."""
        if not finding.hard_fail or finding.gate == "facts":
            return None
        leftover = finding.hard_fail in ("placeholder", "chatbot_residue")
        sides = self._as_read(edit.before, edit.after)
        old, new = (Counter(WORD.findall(text.casefold())) for text in sides)
        if (old - new).total() < (1 if leftover else old.total() / 2):
            return "keeps the words that were a hard fail"
        # A name may not be dropped either, so such a citation is left for a person.
        words = self.draft.format.plain(edit.after)
        if finding.hard_fail == "invented_citation" and holds_a_name(words, self._is_name):
            return "still cites the source that was invented"
        return None

    def _surroundings(self, edit: Edit) -> tuple[str, str]:
        """The rest of the sentences that the edit is in."""
        prose = self.draft.prose
        sentences = prose.sentences_over(*prose.from_source(edit.start, edit.end))
        if not sentences:
            return "", ""
        start, end = prose.to_source(sentences[0].start, sentences[-1].end)
        text = self.draft.text
        return (
            text[max(start, edit.start - _REACH) : edit.start],
            text[edit.end : min(end, edit.end + _REACH)],
        )

    def _is_name(self, word: str) -> bool:
        return word in self._names

    @cached_property
    def _names(self) -> frozenset[str]:
        """Words that the running text capitalises in mid-sentence, and never writes small."""
        prose = self.draft.prose
        body = "\n".join(prose.text[b.start : b.end] for b in prose.blocks if b.kind != "heading")
        return names_in(body)

    @cached_property
    def _known_residue(self) -> Spans:
        found = find(self.draft, self.context)
        residue = (t for t in found if t.hard_fail == "chatbot_residue")
        return Spans(tell.span for tell in residue if tell.span)


def _is_aside(change: FactChange, finding: Finding, before: str, after: str) -> bool:
    """On a model's word alone, residue may lose an "I cannot", but never a figure or a name."""
    cut = finding.hard_fail == "chatbot_residue" and not after
    wording = change.kind in ("negation", "hedge", "qualifier", "attribution")
    return cut and wording and bool(_ABOUT_ITSELF.match(before))
