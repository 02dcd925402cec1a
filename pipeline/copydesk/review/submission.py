"""Turn a person's text, or their choices edit by edit, into what the next run is given."""

from collections.abc import Iterator
from dataclasses import replace

from copydesk.article import Draft, Span
from copydesk.article.draft import LINE_END
from copydesk.article.edits import before_edits
from copydesk.article.reading import reading_of, typed_over
from copydesk.article.rewrite import Rewrite
from copydesk.article.source import decode
from copydesk.core.errors import BadInput, DoesNotFit
from copydesk.core.result import Edit, Finding, Result
from copydesk.core.text import count
from copydesk.fixer import edit_for, fitted
from copydesk.review.answer import Answer
from copydesk.review.lineage import Lineage
from copydesk.review.typed import passage_of, rewritten, typed_edits
from copydesk.runs.submission import Choices, Submission, moved_findings, widened_back
from copydesk.scoring.waivers import Waiver
from copydesk.store import Run


def submission_of(run: Run, original: Draft, answer: Answer) -> Submission:
    """What to run next. `original` is the text that the reviewed run began with."""
    if answer.as_written:
        return choices_of(run, original, answer)
    result = run.result
    _check_numbers(result, answer)
    kept = original.with_edits(result.edits)
    own = kept.text if answer.text is None else _with_line_endings_of(kept, answer.text)
    # A form sends its text back whether or not it was touched.
    if answer.text is not None and (answer.file or own != kept.text or not answer.has_choices):
        if answer.undo or answer.reword or answer.fix or answer.rewrite or answer.accept:
            raise BadInput("either change the text or choose among its edits, not both at once")
        draft = _own_version(kept, own, answer.file)
        waived = [result.findings[n - 1] for n in (*answer.waive, *answer.confirmed(result))]
        waivers = [Waiver.of(finding, kept.text, finding.span) for finding in waived]
        for waiver in waivers[len(answer.waive) :]:
            waiver.confirms = True
        others = (finding for finding in result.findings if finding not in waived)
        return Submission(run, draft, moved_findings(others, kept.text, draft.text), waivers)
    return choices_of(run, original, replace(answer, text=None))


def choices_of(run: Run, original: Draft, answer: Answer) -> Choices:
    """The edits that the person's choices leave, and then those that make their text, if any."""
    result = run.result
    _check_numbers(result, answer)
    lineage = _lineage(original, result, answer)
    waivers = list(_waivers(original, lineage, result, answer))
    confirmed = answer.confirmed(result)
    notes = [
        f"Edit {index + 1} of run {run.id} had changed the same words again, so it was undone too."
        for index in sorted(lineage.lost)
    ]
    left_open = [
        (finding, finding.span and lineage.follow(finding.span))
        for number, finding in enumerate(result.findings, 1)
        if number not in (*answer.waive, *answer.fix, *answer.accept, *confirmed)
    ]
    choices = Choices(run, original, left_open, waivers, notes, lineage.edits())
    if answer.text is None:
        return _storable(choices, lineage.text)
    chosen = original.with_edits(choices.edits)
    own = _with_line_endings_of(chosen, answer.text)
    typed = Lineage(original.text, choices.edits, {}, typed_edits(chosen, own))
    moved = [(finding, span and typed.follow(span)) for finding, span in left_open]
    try:
        return _storable(replace(choices, left_open=moved, edits=typed.edits()), own)
    except DoesNotFit:  # as with new paragraphs in Word, which the format tracks in its own way
        draft = chosen.with_text(own)
        was = (f.model_copy(update=chosen.place(*span)) for f, span in left_open if span)
        moved = moved_findings(was, chosen.text, draft.text)
        return replace(choices, draft=draft, left_open=moved, edits=())


def _storable(choices: Choices, text: str) -> Choices:
    _check_storable(choices.draft, text)
    choices.draft.with_edits(choices.edits).to_bytes()  # raises if the file cannot take them
    return choices


def _own_version(kept: Draft, text: str, file: bytes | None) -> Draft:
    if file is None:
        _check_storable(kept, text)
        return kept.with_text(text)
    if kept.container is None:
        raise BadInput(f"{kept.path}: is not a Word document, so one cannot take its place")
    return kept.with_file(file)


def _check_numbers(result: Result, answer: Answer) -> None:
    for noun, total, numbers in (
        ("edit", len(result.edits), [*answer.undo, *answer.reword]),
        (
            "finding",
            len(result.findings),
            [*answer.waive, *answer.fix, *answer.rewrite, *answer.accept],
        ),
    ):
        for number in numbers:
            if not 1 <= number <= total:
                raise BadInput(f"run {result.run_id} has {count(total, noun)}, and no {number}")
    if answer.confirm and not any(finding.not_confirmed for finding in result.findings):
        raise BadInput(f"run {result.run_id} lists no claim as not confirmed")
    for number in answer.waive:
        if not can_be_waived(result.findings[number - 1]):
            raise BadInput(f"finding {number} quotes nothing to waive; approve or resubmit instead")
    for number in (*answer.fix, *answer.rewrite):
        if not result.findings[number - 1].quote:
            raise BadInput(f"finding {number} quotes nothing to replace; resubmit the text instead")
    for number in answer.accept:
        if offered_for(result.findings[number - 1]) is None:
            raise BadInput(f"finding {number} has no suggestion to accept; give your own words")


def offered_for(finding: Finding) -> str | None:
    """The wording that may be accepted: a suggestion, or a safe fix that no round has made."""
    return finding.replacement if finding.suggestion is None else finding.suggestion


def can_be_waived(finding: Finding) -> bool:
    """A deduction with no quote cannot be waived, since a later run could not recognise it."""
    return finding.needs_person != "unquoted_deduction"


def _lineage(original: Draft, result: Result, answer: Answer) -> Lineage:
    choices: dict[int, str | None] = {number - 1: None for number in answer.undo}
    for number, words in answer.reword.items():
        choices[number - 1] = _in_place_of(result.edits[number - 1].before, words, original)
    fixes = _fixes(original, result, answer)
    lineage = Lineage(original.text, result.edits, choices, [edit for _, edit in fixes])
    chosen = {index: f"edit {index + 1}" for index in choices}
    chosen |= {at: f"finding {n}" for at, (n, _) in enumerate(fixes, len(result.edits))}
    if clash := next((chosen[index] for index in lineage.lost if index in chosen), None):
        raise BadInput(f"{clash} is on words that another choice changes; make one at a time")
    return lineage


def _fixes(original: Draft, result: Result, answer: Answer) -> list[tuple[int, Edit]]:
    """The person's words for open findings, and the suggestions they accept, as one more round."""
    kept = original.with_edits(result.edits)
    # Two findings in one sentence may both have been answered with the same change.
    changes = {
        change: number
        for number in sorted({*answer.fix, *answer.accept, *answer.rewrite})
        for change in _mending(kept, result.findings[number - 1], number, answer)
    }
    fixes: list[tuple[int, Edit]] = []
    for change, number in sorted(changes.items()):
        if fixes and (change.start < fixes[-1][1].end or change.start == fixes[-1][1].start):
            other = fixes[-1][0]
            raise BadInput(
                f"finding {number} overlaps another that is fixed, finding {other};"
                " fix one at a time"
            )
        edit = edit_for(kept, result.findings[number - 1], change, len(result.rounds))
        fixes.append((number, edit.model_copy(update={"by": "person"})))
    return fixes


def _mending(kept: Draft, finding: Finding, number: int, answer: Answer) -> list[Rewrite]:
    assert finding.quote and finding.span
    words = answer.fix.get(number, answer.rewrite.get(number))
    if words is None and finding.fixer_note and finding.suggestion is not None:
        return [fitted(kept, *finding.span, finding.suggestion)]  # a model's words need fitting
    if words is None:
        return [Rewrite(*finding.span, offered_for(finding) or "")]
    if reading_of(kept):
        return [Rewrite(*typed_over(kept, *finding.span, words.strip())[:3])]
    if number in answer.rewrite:
        return rewritten(kept, passage_of(kept, finding), words)
    return [Rewrite(*finding.span, _in_place_of(finding.quote, words, kept))]


def _waivers(original: Draft, lineage: Lineage, result: Result, answer: Answer) -> Iterator[Waiver]:
    text, edits = lineage.text, lineage.edits()
    places = [finding.span and lineage.follow(finding.span) for finding in result.findings]
    left_open = [
        (finding.rule, place)
        for number, (finding, place) in enumerate(zip(result.findings, places, strict=True), 1)
        if place and number not in answer.waive
    ]

    def waivers_at(flaw: Edit | Finding, span: Span) -> Iterator[Waiver]:
        spared = [rule for rule, at in left_open if at.overlaps(span)]
        yield Waiver.of(flaw, text, span, spared)
        if before_edits(span, edits) is None:  # the next run starts from the author's words
            yield Waiver.of(flaw, original.text, widened_back(span, edits), spared)

    for number in set(answer.undo):
        if span := lineage.restored(number - 1):
            yield from waivers_at(result.edits[number - 1], span)
    for number in set(answer.waive):
        finding = result.findings[number - 1]
        if finding.quote is None:
            yield Waiver.of(finding, text, None)
        elif span := places[number - 1]:
            yield from waivers_at(finding, span)
    for number in answer.confirmed(result):
        if span := places[number - 1]:
            waivers = waivers_at(result.findings[number - 1], span)
            yield from (waiver.model_copy(update={"confirms": True}) for waiver in waivers)


def _in_place_of(old: str, words: str, draft: Draft) -> str:
    """The words with the space that stood around the old ones, which nobody would think to type."""
    if reading_of(draft):  # its tags stay too
        start, end, new = typed_over(draft.with_text(old), 0, len(old), words.strip())
        return old[:start] + new + old[end:]
    lead, tail = old[: len(old) - len(old.lstrip())], old[len(old.rstrip()) :]
    if not words.strip():
        return lead and tail
    return lead + LINE_END.sub(draft.newline, words.strip()) + tail


def _with_line_endings_of(kept: Draft, text: str) -> str:
    """The text with the file's line endings. Where those are mixed, a line keeps its own."""
    lines = LINE_END.split(text.removeprefix("\ufeff"))
    endings: dict[str, list[str]] = {}
    for line, ending in zip(LINE_END.split(kept.text), LINE_END.findall(kept.text), strict=False):
        endings.setdefault(line, []).append(ending)
    ended = (line + (endings.get(line) or [kept.newline]).pop(0) for line in lines[:-1])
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
