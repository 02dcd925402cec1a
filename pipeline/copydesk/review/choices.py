"""Apply a person's choices and text to a run: to preview them, or to give them to the next run.

A rewrite replaces every choice inside its sentence. Of two other choices on the same words, the
later is made. The whole text, if there is one, comes last.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from copydesk.article import Draft, Span
from copydesk.article.draft import LINE_END
from copydesk.article.edits import OffsetMap, Splice, apply_splices, diff, joined
from copydesk.article.passages import accept, passage, passage_text, retype, with_neighbours
from copydesk.article.reading import readable, reading_of
from copydesk.article.source import decode
from copydesk.core.errors import BadInput, DoesNotFit
from copydesk.core.records import RecordedChoice, Run
from copydesk.core.result import CLAIM_RULES, TYPED_PICKS, Choice, Decision, Edit, Finding, Pick
from copydesk.fixer import edit_for, fitted
from copydesk.reports.redline import redline
from copydesk.review.lineage import Lineage, spans_in_output
from copydesk.review.view import Preview
from copydesk.runs.resubmission import Placed, Resubmission, moved_findings
from copydesk.scoring.gate import SCORING_GATES
from copydesk.scoring.waivers import Waiver
from copydesk.store import Store
from copydesk.store.decisions import Answer
from copydesk.store.runs import load_version

_ON_EDITS: tuple[Pick, ...] = ("undo", "reword")
_ON_QUOTES: tuple[Pick, ...] = ("accept", "fix")
_DISMISSING: tuple[Pick, ...] = ("waive", "confirm")
_NOT_ALLOWED = {
    "accept": "has no suggestion to accept; give your own words",
    "rewrite": "quotes nothing to replace; resubmit the text instead",
    "fix": "quotes nothing to replace; resubmit the text instead",
    "waive": "quotes nothing to waive; approve or resubmit instead",
    "confirm": "is not a claim, so it cannot be confirmed",
}


def options_for(item: Edit | Finding) -> list[Pick]:
    """What may be picked for an edit or a finding, besides keeping it as it is."""
    if isinstance(item, Edit):
        return list(_ON_EDITS)
    allowed: dict[Pick, object] = {
        "accept": item.quote and item.offered is not None,
        "rewrite": item.quote,
        "fix": item.quote,
        "confirm": item.quote and item.gate == "facts" and item.rule in CLAIM_RULES,
        # A later run could not recognise a deduction that has no quote.
        "waive": item.needs_person != "unquoted_deduction",
    }
    return [pick for pick, is_allowed in allowed.items() if is_allowed]


class Reviewed:
    """A run's original and kept texts, with the span of each edit and finding in the kept one."""

    def __init__(self, store: Store, run: Run) -> None:
        self.run, self.result, self.original = run, run.result, load_version(store, run)
        self.kept = self.original.with_edits(run.result.edits)
        self.edits = {edit.id: edit for edit in run.result.edits}
        self.findings = {finding.id: finding for finding in run.result.findings}
        self.items: dict[str, Edit | Finding] = {**self.edits, **self.findings}
        self.spans = dict(zip(self.edits, spans_in_output(run.result.edits), strict=True))
        self.spans |= {id: f.span for id, f in self.findings.items() if f.span}

    def label(self, id: str) -> str:
        """What a message calls an item, such as "edit 2"."""
        noun, ids = ("edit", [*self.edits]) if id in self.edits else ("finding", [*self.findings])
        return f"{noun} {ids.index(id) + 1}"

    @cached_property
    def passages(self) -> dict[str, Span]:
        """For each finding, the span that a rewrite replaces.

        That is the finding's sentences, widened so that no edit is cut in two.
        """
        found = {}
        changeable = [span for id, span in self.spans.items() if self.items[id].offered is not None]
        for id, finding in self.findings.items():
            if finding.span and self.kept.text[slice(*finding.span)] == finding.quote:
                whole = passage(self.kept, finding.span)
                starts, ends = zip(whole, *filter(whole.overlaps, changeable), strict=True)
                wider = Span(min(starts), max(ends))
                found[id] = whole if wider == whole else passage(self.kept, wider)
        return found

    @cached_property
    def openings(self) -> dict[str, str]:
        """The initial text of each edit's or finding's text box, before any choice is made."""
        words = {id: finding.quote or "" for id, finding in self.findings.items()}
        words |= {id: passage_text(self.kept, span) for id, span in self.passages.items()}
        for id, edit in self.edits.items():
            words[id] = readable(self.kept, edit.after).strip() or readable(self.kept, edit.before)
        return {id: text.strip() for id, text in words.items()}

    @cached_property
    def unique(self) -> dict[str, str]:
        """The `openings`, leaving out duplicate items, whose ids could swap in a later run."""
        keys = {id: (item.rule, item.quote, self.openings[id]) for id, item in self.items.items()}
        totals = Counter(keys.values())
        return {id: self.openings[id] for id, key in keys.items() if totals[key] == 1}

    def check(self, decision: Decision) -> None:
        """Raise `BadInput` if a choice is for no item of this run, or is not allowed for it."""
        for id, choice in decision.choices.items():
            if id not in self.items:
                raise BadInput(f"run {self.run.id} has no edit or finding with the id {id}")
            if choice.pick not in ("keep", *options_for(self.items[id])):
                why = _NOT_ALLOWED.get(choice.pick) if id in self.findings else None
                raise BadInput(f"{self.label(id)} {why or f'does not take {choice.pick}'}")


class Applied:
    """A decision, applied to the run that it is for. Raises `BadInput` if it cannot be."""

    def __init__(self, reviewed: Reviewed, decision: Decision) -> None:
        reviewed.check(decision)
        self.reviewed, self.decision = reviewed, decision
        self.made = {
            id: choice
            for id, choice in decision.choices.items()
            if choice.pick != "keep"
            and (choice.words is not None or choice.pick not in TYPED_PICKS)
        }
        """The choices that take effect."""
        self.replaced: dict[str, str] = {}
        """For each choice inside a rewritten sentence, the id of that rewrite."""
        self.clashes: dict[str, str] = {}
        self._drop_choices_inside_rewrites()
        self._lineage = self._replay()
        self._chosen_edits = self._lineage.edits()
        self._chosen = reviewed.original.with_edits(self._chosen_edits)
        self.start, self.edits = reviewed.original, self._chosen_edits
        """The text that the next run starts from, and the edits that turn it into `draft`."""
        self._typing: list[Splice] = []
        if decision.text is not None and not decision.file:
            self._add_whole_text(_with_line_endings(self._chosen, decision.text))
        self.draft = self.start.with_edits(self.edits) if self._typing else self._chosen
        self._through_typing = OffsetMap(self._typing)
        if self.made or self._typing:
            _check_storable(self.start, self.draft.text)
            self.draft.to_bytes()  # raises if the file cannot take the edits

    def preview(self) -> Preview:
        """The article as the decision leaves it."""
        reviewed, draft, findings = self.reviewed, self.draft, {}
        for finding, span in sorted(self._left_open(), key=lambda placed: placed[1] or ()):
            place = draft.place(*span) if span else {}
            # A change of style leaves a claim as doubtful as it was, and an image as it was.
            is_unsettled = finding.gate not in SCORING_GATES and not self._is_corrected(finding)
            is_unsettled &= span is not None and finding.id not in self.made
            if place.get("quote") == finding.quote or is_unsettled:
                findings[finding.id] = finding.model_copy(update=place)
        is_changed = bool(self.made or self._typing)
        edits = self.edits if is_changed else reviewed.result.edits
        numbers = {id: number for number, id in enumerate(reviewed.edits, 1)}
        # Later typing can split an edit in two, and its number goes on the last part.
        last = {edit.id: at for at, edit in enumerate(edits, 1) if edit.id in numbers}
        by_place = {at: numbers[id] for id, at in last.items()}
        pieces = [
            piece._replace(edits=tuple(by_place[at] for at in piece.edits if at in by_place))
            for piece in redline(self.start, edits)
        ]
        drawn = {number for piece in pieces for number in piece.edits}
        marked = {*findings, *(id for id, number in numbers.items() if number in drawn)}
        offsets = OffsetMap(diff(reviewed.kept.text, draft.text) if is_changed else ())
        ends = {
            id: _number_offset(draft.text, offsets.forward(span))
            for id, span in reviewed.spans.items()
            if id not in marked and is_changed
        }
        overridden = {*self.replaced, *self.clashes, *filter(self._is_typed_over, self.made)}
        overridden |= reviewed.findings.keys() - findings.keys() - self.made.keys()
        return Preview(draft, pieces, findings, ends, overridden, self.clashes, self._openings())

    def uses(self, id: str) -> bool:
        """Whether the words typed for this item ended up in the article, in the item's place."""
        words = " ".join((self.decision.choices[id].words or "").split())
        is_made = id in self.made and self.made[id].pick in TYPED_PICKS
        if not words or (is_made and not self._is_typed_over(id)):
            return True
        if id not in self.reviewed.spans:
            return False
        span = self._in_final(self._in_chosen(self._passage(self.replaced.get(id, id))))
        return span is not None and words in " ".join(passage_text(self.draft, span).split())

    def resubmission(self) -> Resubmission:
        """The text, edits and open findings that the next run starts from."""
        reviewed, decision = self.reviewed, self.decision
        run, answer = reviewed.run, self.answer()
        if decision.verb == "resubmit" and (decision.file or self._typing or not self.made):
            if any(choice.pick not in _DISMISSING for choice in self.made.values()):
                raise BadInput("either change the text or choose among its edits, not both at once")
            if decision.file and reviewed.kept.container is None:
                raise BadInput(f"{run.article}: is not a Word document, so one cannot replace it")
            kept, file = reviewed.kept, decision.file
            draft = kept.with_file(file) if file else kept.with_text(self.draft.text)
            others = (f for id, f in reviewed.findings.items() if id not in self.made)
            left_open = moved_findings(others, reviewed.kept.text, draft.text)
            return Resubmission(run, draft, left_open, answer=answer)
        remarks = [
            f"Edit {n} of run {run.id} had changed the same words again, so it was undone too."
            for n in sorted(index + 1 for index in self._lineage.lost)
        ]
        return Resubmission(run, self.start, self._left_open(), self.edits, remarks, answer)

    def answer(self) -> Answer:
        """The decision as it is stored. A rejection waives nothing."""
        waivers = [] if self.decision.rejects else list(self._waivers())
        style = (id for id, item in self.reviewed.items.items() if item.gate in SCORING_GATES)
        kept = {id: Choice() for id in style if id not in self.made and id not in self.replaced}
        choices = [self._record(*made) for made in (self.made | kept).items()]
        return Answer(self.decision, choices, waivers)

    def _drop_choices_inside_rewrites(self) -> None:
        spans, passages = self.reviewed.spans, self.reviewed.passages
        rewrites: list[str] = []
        latest_first = [id for id in reversed(self.made) if self.made[id].pick == "rewrite"]
        others = [id for id, made in self.made.items() if made.pick in (*_ON_EDITS, *_ON_QUOTES)]
        for id in (*latest_first, *others):
            span = passages.get(id, spans[id]) if id in latest_first else spans[id]
            if around := next((r for r in rewrites if self._passage(r).overlaps(span)), None):
                self.replaced[id] = around
                del self.made[id]
            elif id in latest_first:
                rewrites.append(id)

    def _passage(self, id: str) -> Span:
        """What a rewrite of the item would replace, in the kept text."""
        return self.reviewed.passages.get(id, self.reviewed.spans[id])

    def _replay(self) -> Lineage:
        """Replay the run's edits with the choices applied, dropping any choice that conflicts."""
        reviewed = self.reviewed
        while True:
            added = self._added_edits()
            self._owners = [*reviewed.edits, *(id for id, _ in added)]
            """The item that each of the lineage's edits belongs to."""
            wordings = {
                index: None if self.made[id].pick == "undo" else self._rewording(id)
                for index, id in enumerate(reviewed.edits)
                if id in self.made
            }
            edits = reviewed.result.edits
            lineage = Lineage(reviewed.original.text, edits, wordings, [edit for _, edit in added])
            lost = (self._owners[index] for index in lineage.lost)
            if not (id := next((id for id in lost if id in self.made), None)):
                return lineage
            self._clash(id, "is on words that another choice changes; make one at a time")

    def _clash(self, id: str, why: str) -> None:
        self.clashes[id] = f"{self.reviewed.label(id)} {why}"
        del self.made[id]

    def _added_edits(self) -> list[tuple[str, Edit]]:
        """The person's words for findings, and the suggestions they accept, as one more round."""
        reviewed, changes = self.reviewed, dict[Splice, str]()
        ids = [id for id in reversed(self.made) if self.made[id].pick in ("rewrite", *_ON_QUOTES)]
        for id in sorted(ids, key=lambda id: self.made[id].pick != "rewrite"):
            # Two findings in one sentence may both have been answered with the same change.
            own = [_beside(new, changes) for new in self._splices(id) if new not in changes]
            rivals = (changes[old] for old in changes for new in own if _collide(old, new))
            if rival := next(rivals, None):
                other = reviewed.label(rival)
                self._clash(id, f"overlaps another that is fixed, {other}; fix one at a time")
            else:
                changes |= dict.fromkeys(own, id)
        round = len(reviewed.result.rounds)
        edits = (
            (id, edit_for(reviewed.kept, reviewed.findings[id], change, round))
            for change, id in sorted(changes.items())
        )
        added = [(id, edit.model_copy(update={"by": "person"})) for id, edit in edits]
        for id, (start, end) in reviewed.spans.items():
            # An edit that is reworded to nothing would leave a space too many.
            if (choice := self.made.get(id)) and choice.pick == "reword" and start < end:
                space, old = Splice(end, end + 1, ""), reviewed.edits[id]
                text = reviewed.kept.text
                around = (text[start - 1] if start else "\n") + text[end : end + 1]
                is_free = not any(_collide(space, other) for other in changes)
                if is_free and around in ("  ", "\n ") and not self._rewording(id):
                    place = {"round": round, "start": end, "end": end + 1, "by": "person"}
                    added.append((id, Edit(**place, before=" ", after="", why=old.why)))
        return added

    def _splices(self, id: str) -> list[Splice]:
        """The changes to the kept text that carry out the choice for a finding."""
        kept, finding, choice = self.reviewed.kept, self.reviewed.findings[id], self.made[id]
        span, words = self.reviewed.spans[id], choice.words or ""
        if choice.pick == "rewrite" and not words.strip():
            emptied = (n for n, made in self.made.items() if not (made.words or "").strip())
            others = (self._passage(n) for n in emptied if self.made[n].pick == "rewrite")
            return retype(kept, with_neighbours(kept, self._passage(id), others), "")
        if choice.pick == "rewrite":
            return retype(kept, self._passage(id), words)
        if choice.pick == "fix":
            if reading_of(kept, span.start) or (not words.strip() and span == self._passage(id)):
                return retype(kept, span, words)
            if not words.strip():
                return [fitted(kept, *span, "")]
            return [Splice(*span, _spaced_like(finding.quote or "", words, kept))]
        if finding.fixer_note and finding.suggestion is not None:
            return [fitted(kept, *span, finding.suggestion)]  # a model's words need fitting
        return accept(kept, span, finding.offered or "")

    def _rewording(self, id: str) -> str:
        """The source that takes the place of what an edit replaced."""
        reviewed, words = self.reviewed, self.made[id].words or ""
        edit = reviewed.edits[id]
        before = reviewed.original.with_edits(
            [e for e in reviewed.result.edits if e.round < edit.round]
        )
        if not reading_of(before, edit.start):
            return _spaced_like(edit.before, words, before)
        if not words.strip():
            return _spaced_like(edit.before, "", before)
        inside = (
            Splice(max(0, start - edit.start), end - edit.start, text)
            for start, end, text in retype(before, Span(edit.start, edit.end), words)
            if start <= edit.end and end >= edit.start
        )
        return apply_splices(edit.before, inside)

    def _add_whole_text(self, text: str) -> None:
        chosen, why = self._chosen, "Typed into the whole text."
        self._typing = joined(chosen.text, diff(chosen.text, text, markup=chosen.format.markup))
        typed = [
            Edit(round=1, start=a, end=b, before=chosen.text[a:b], after=new, why=why, by="person")
            for a, b, new in self._typing
        ]
        _check_storable(self.start, text)
        self.edits = Lineage(self.start.text, self.edits, {}, typed).edits()
        try:
            self.start.with_edits(self.edits).to_bytes()
        except DoesNotFit:  # as with new paragraphs in Word, which the format tracks in its own way
            self.start, self.edits = chosen.with_text(text), []

    def _in_chosen(self, span: Span) -> Span | None:
        """Map a span of the kept text to the text with the choices applied."""
        spans = self.reviewed.spans
        inside = [
            n for n, id in enumerate(self._owners) if span.overlaps(spans[id]) or span == spans[id]
        ]
        return self._lineage.follow(span, inside)

    def _in_final(self, span: Span | None) -> Span | None:
        """Map a span of the text with the choices applied to the person's whole text."""
        moved = span and self._through_typing.forward(span)
        return moved if moved and moved.start < moved.end else None

    def _is_typed_over(self, id: str) -> bool:
        pick = self.made[id].pick
        if pick in _DISMISSING or not self._typing:
            return False
        span = self._in_chosen(self._passage(id) if pick == "rewrite" else self.reviewed.spans[id])
        return span is not None and self._through_typing.forward_intact(span) is None

    def _left_open(self) -> list[Placed]:
        """The findings that the next run may raise again under the same id."""
        return [
            (finding, self._in_final(finding.span and self._lineage.follow(finding.span)))
            for id, finding in self.reviewed.findings.items()
            if id not in self.made or self.made[id].pick == "rewrite"
        ]

    def _openings(self) -> dict[str, str]:
        openings = dict(self.reviewed.openings)
        for id, span in self.reviewed.passages.items() if self.made else ():
            landed = self._in_chosen(span)
            openings[id] = passage_text(self._chosen, landed).strip() if landed else ""
        return openings

    def _is_corrected(self, item: Edit | Finding) -> bool:
        """Whether the person gave a doubted claim new words."""
        spans = self.reviewed.spans
        if item.gate != "facts" or item.rule not in CLAIM_RULES or item.id not in spans:
            return False
        if choice := self.made.get(item.id):
            return choice.pick in ("reword", "rewrite", *_ON_QUOTES)
        if not (isinstance(item, Finding) and item.probably_wrong):
            return False
        span = self._in_final(self._in_chosen(spans[item.id]))
        is_retyped = span is not None and any(map(span.overlaps, self._through_typing.new))
        rewritten = (self._passage(id) for id, made in self.made.items() if made.pick == "rewrite")
        return is_retyped or any(map(spans[item.id].overlaps, rewritten))

    def _waivers(self) -> Iterator[Waiver]:
        """What later runs must not raise again: all that was undone, dismissed or corrected."""
        reviewed, text = self.reviewed, self._chosen.text
        to_original = OffsetMap(self._chosen_edits)
        places = {
            id: f.span and self._lineage.follow(f.span) for id, f in reviewed.findings.items()
        }
        waived = self.decision.picked("waive")
        still_open = [
            (reviewed.findings[id].rule, at) for id, at in places.items() if at and id not in waived
        ]

        def waivers_at(item: Edit | Finding, span: Span) -> Iterator[Waiver]:
            spared = [rule for rule, at in still_open if at.overlaps(span)]
            yield Waiver.of(item, text, span, spared)
            if to_original.back_intact(span) is None:  # a later run starts from the writer's words
                yield Waiver.of(item, reviewed.original.text, to_original.back(span), spared)

        for id in self.decision.picked("undo"):
            if span := self._restored(id):
                yield from waivers_at(reviewed.edits[id], span)
        for id in self.decision.picked(*_DISMISSING):
            finding, span = reviewed.findings[id], places[id]
            if finding.quote is None:
                yield Waiver.of(finding, text, None)
            for waiver in waivers_at(finding, span) if span else ():
                yield waiver.model_copy(update={"confirms": id not in waived})
        for item in filter(self._is_corrected, reviewed.items.values()):
            if span := self._in_final(self._in_chosen(self._passage(item.id))):
                waiver = Waiver.of(item, self.draft.text, passage(self.draft, span))
                waiver.confirms = waiver.corrected = True
                yield waiver.model_copy(update={"undone": None, "against": None})

    def _restored(self, id: str) -> Span | None:
        """Return the span of the original words that undoing this edit put back, or None."""
        if id not in self.replaced:
            return self._lineage.restored(self._owners.index(id)) if id in self.made else None
        words = self.reviewed.edits[id].before.strip()
        sentence = self._in_chosen(self._passage(self.replaced[id]))
        at = self._chosen.text.find(words, *sentence) if sentence and words else -1
        return Span(at, at + len(words)) if at >= 0 else None

    def _record(self, id: str, choice: Choice) -> RecordedChoice:
        reviewed, decision, item = self.reviewed, self.decision, self.reviewed.items[id]
        typed = choice.words if choice.pick in TYPED_PICKS else None
        assert decision.at is not None
        return RecordedChoice(
            run_id=reviewed.run.id,
            article=reviewed.run.article,
            at=decision.at,
            verb=decision.verb,
            by=choice.by or decision.by,
            via=decision.via,
            bulk=choice.bulk or decision.bulk,
            pick=choice.pick,
            gate=item.gate,
            rule=item.rule,
            category=item.category if isinstance(item, Finding) else None,
            hard_fail=item.hard_fail,
            quote=item.quote and readable(reviewed.kept, item.quote),
            wording=item.offered if choice.pick in ("undo", "accept") else typed,
            passage=reviewed.openings[id] if choice.pick == "rewrite" else None,
            match=item.match,
        )


def _collide(first: Splice, second: Splice) -> bool:
    return first.span.overlaps(second.span) or first.start == second.start


def _beside(cut: Splice, others: dict[Splice, str]) -> Splice:
    """Trim a cut that overlaps a neighbouring one, as both may take the space between them."""
    for other in others:
        if not (cut.text or other.text) and cut.start < other.start < cut.end <= other.end:
            cut = cut._replace(end=other.start)
        elif not (cut.text or other.text) and other.start <= cut.start < other.end < cut.end:
            cut = cut._replace(start=other.end)
    return cut


def _spaced_like(old: str, words: str, draft: Draft) -> str:
    """Return `words` with the leading and trailing whitespace of `old`, which nobody types."""
    lead, tail = old[: len(old) - len(old.lstrip())], old[len(old.rstrip()) :]
    if not words.strip():
        return lead and tail
    return lead + LINE_END.sub(draft.newline, words.strip()) + tail


def _with_line_endings(draft: Draft, text: str) -> str:
    """The text with the draft's line endings. Where those are mixed, a line keeps its own."""
    lines = LINE_END.split(text.removeprefix("\ufeff"))
    endings: dict[str, list[str]] = {}
    for line, ending in zip(LINE_END.split(draft.text), LINE_END.findall(draft.text), strict=False):
        endings.setdefault(line, []).append(ending)
    ended = (line + (endings.get(line) or [draft.newline]).pop(0) for line in lines[:-1])
    return "".join(ended) + lines[-1]


def _check_storable(draft: Draft, text: str) -> None:
    if not text.strip():
        raise BadInput(f"{draft.path}: the new text is empty")
    try:
        decode(draft.encoding.encode(text), str(draft.path))
    except UnicodeEncodeError as error:
        line = len(LINE_END.findall(error.object, 0, error.start)) + 1
        character = error.object[error.start]
        raise BadInput(
            f"{draft.path}: is saved as {draft.encoding.name}, which cannot store “{character}”"
            f" (U+{ord(character):04X}) on line {line}; replace that character"
        ) from None


def _number_offset(text: str, span: Span) -> int:
    """Return the offset at which to show an item's number.

    That is after the span's last word, or before the next word if the span has none.
    """
    if text[span.start : span.end].strip():
        return len(text[: span.end].rstrip())
    return len(text) - len(text[span.end :].lstrip())
