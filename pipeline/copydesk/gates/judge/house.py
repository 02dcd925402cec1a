"""House checks: decided in code, reported with the judge gate, and never shown to a model."""

import math
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from pydantic import BaseModel, ValidationError

from copydesk.article import OBJECT, WORD, Draft, Span, Spans
from copydesk.article.draft import LINE_END
from copydesk.article.formats.layout import WEB_ADDRESS
from copydesk.core.errors import BadInput
from copydesk.core.result import Finding
from copydesk.core.text import count
from copydesk.english.lists import word_list
from copydesk.english.quotes import Folded
from copydesk.gates.judge.citations import Citations, HeadedSection, figures_in, find_sections
from copydesk.policy.checks import ChecksPolicy
from copydesk.policy.load import describe
from copydesk.scoring.gate import Context, GateResult
from copydesk.scoring.rubric import without_overlaps

# Front matter keeps YAML's values as strings, so these arrive as they were typed.
_OFF = ("", "~", "null", "none", "off", "false", "no")
_PER_WORDS = 120
_WHERE_TO_LIST = "under `sources:` in the front matter, or under a Sources heading"
_LEAD_IN = r"\W*(?:(?:unfortunately|sadly|so far|currently|at present|at this time|note)[,:]? )?"
# With a figure, a citation, a "but" or a conclusion, the sentence reports something after all.
_SUBSTANCE = re.compile(rf"\[\d|{OBJECT}|\b(?:but|although|to (?:suggest|indicate))\b")


class HouseCheck(NamedTuple):
    """One check's outcome. `name` is its key in the policy."""

    name: str
    measured: float
    target: float
    findings: list[Finding]


def run_checks(draft: Draft, context: Context) -> list[HouseCheck]:
    """The checks that are on for this article, less the findings that a person has waived."""
    checks = _checks(draft, settings_for(draft, context.policy.checks), context.policy.judge.bar)
    return [
        check._replace(findings=[f for f in check.findings if not context.waived(draft, f)])
        for check in checks
    ]


def add_checks(result: GateResult, checks: list[HouseCheck]) -> None:
    """Record the checks in the judge's result. They can fail a skipped one, but not pass it."""
    if not checks:
        return
    findings = [finding for check in checks for finding in check.findings]
    if result.agreed is not None:
        result.agreed += [f for f in findings if f.quote and not f.needs_person]
    result.metrics["checks"] = {
        c.name: {"measured": c.measured, "target": c.target, "passed": not c.findings}
        for c in checks
    }
    if result.score is None and any(finding.hard_fail for finding in findings):
        result.score = 0.0
    unmet = [check.name for check in checks if check.findings]
    if failed := [name for name in unmet if name != "key_facts"]:
        result.status = "failed"
    result.detail += "; house checks " + (f"failed: {', '.join(failed)}" if failed else "passed")
    if "key_facts" in unmet:
        result.detail += ", with points off for key_facts"


class _FrontMatter(BaseModel):
    checks: ChecksPolicy


def settings_for(draft: Draft, policy: ChecksPolicy) -> ChecksPolicy:
    """The policy's checks, overridden by `checks:` in the front matter. May raise `BadInput`."""
    front = draft.front_matter
    if front.error and (policy.any_on or "checks" in draft.text[: front.end]):
        raise BadInput(f"{draft.path}: house checks cannot run, as {front.error}")
    overrides = front.data.get("checks", "")
    if overrides == "":
        return policy
    if str(overrides).lower() in ("off", "false"):
        return ChecksPolicy()
    if isinstance(overrides, dict):
        off = {key for key, value in overrides.items() if str(value).lower() in _OFF}
        off &= ChecksPolicy.model_fields.keys()  # a misspelt key stays, and is refused
        overrides = {k: v for k, v in (policy.model_dump() | overrides).items() if k not in off}
    try:
        return _FrontMatter.model_validate({"checks": overrides}).checks
    except ValidationError as error:
        problem = describe(error, _FrontMatter)
        raise BadInput(f"{draft.path}: in the front matter, {problem}") from None


def _checks(draft: Draft, settings: ChecksPolicy, bar: float) -> Iterator[HouseCheck]:
    if not settings.any_on:
        return
    sections = list(find_sections(draft))
    if names := dict.fromkeys(settings.sections):
        missing = [finding for name in names for finding in _missing(draft, sections, name)]
        yield HouseCheck("sections", len(names) - len(missing), len(names), missing)
    words = draft.prose.word_count
    if (least := settings.min_words) is not None:
        why = f"The article is shorter than the house's minimum of {count(least, 'word')}."
        short = _finding("too-short", why, f"It has {words:,}; add {least - words:,}.")
        yield HouseCheck("min_words", words, least, [short] if words < least else [])
    if (most := settings.max_words) is not None:
        why = f"The article is longer than the house's maximum of {count(most, 'word')}."
        long = _finding("too-long", why, f"It has {words:,}; cut {words - most:,}.")
        yield HouseCheck("max_words", words, most, [long] if words > most else [])
    rate, fewest = settings.citations_per_120_words, settings.min_sources
    if rate is not None or fewest is not None or settings.cite_figures:
        citations = Citations(draft, sections)
    if rate is not None:
        yield _citation_rate(draft, citations, rate)
    if settings.cite_figures:
        uncited = list(_uncited_figures(draft, citations))
        yield HouseCheck("cite_figures", len(uncited), 0, uncited)
    if fewest is not None:
        distinct = len(citations.listed | {c.source for c in citations.found if c.is_link})
        why = f"The article has too few distinct sources: the house asks for {fewest}."
        few = _finding("too-few-sources", why, f"It has {distinct}. List each {_WHERE_TO_LIST}.")
        yield HouseCheck("min_sources", distinct, fewest, [few] if distinct < fewest else [])
    if settings.key_facts or settings.forbidden:
        prose = Folded(draft.prose.text.replace("\n", OBJECT), loose=True)
        if facts := dict.fromkeys(settings.key_facts):
            absent = [fact for fact in facts if not any(_find(draft, prose, fact))]
            yield _key_facts(absent, len(facts), bar)
        if statements := sorted(settings.forbidden, key=len, reverse=True):
            found = without_overlaps(f for one in statements for f in _forbidden(draft, prose, one))
            yield HouseCheck("forbidden", len(found), 0, found)


def _finding(rule: str, why: str, fix: str, **fields: Any) -> Finding:
    """Return a house check's finding. By default it goes to a person: the fixer adds no facts.

    Put measured values in `fix`, because a waiver matches a finding with no quote by its `why`.
    """
    fields = {"needs_person": "house_check", **fields}
    return Finding(gate="judge", rule=rule, category="house", why=why, fix=fix, **fields)


def _missing(draft: Draft, sections: list[HeadedSection], name: str) -> Iterator[Finding]:
    lacks = [_lack(draft, section) for section in sections if section.is_named(name)]
    if not lacks:
        why = f"The required section “{name}” is missing."
        yield _finding("missing-section", why, f"Add it, under the heading “{name}”.")
    elif all(lacks):
        why = f"The required section “{name}” {lacks[0]}, so it counts as missing."
        yield _finding("missing-section", why, "Find the material, and write the section.")


def _lack(draft: Draft, section: HeadedSection) -> str | None:
    """Why a section counts as missing, such as "is empty", or None if it has content."""
    prose = draft.prose
    if any(map(section.body.overlaps, draft.layout.embeds)):
        return None
    blocks = [block for block in section.blocks if block.kind != "footnote"] or section.blocks
    sentences = [span for block in blocks for span in prose.sentences_over(*block[:2])]
    admission = _LEAD_IN + word_list("admissions.admissions").pattern.pattern
    for start, end in sentences:
        reports = _SUBSTANCE.search(prose.text, start, end) or figures_in(prose.text, start, end)
        if reports or not re.match(admission, prose.text[start:end], re.IGNORECASE):
            return None
    return "only admits that it has no evidence" if sentences else "is empty"


def _citation_rate(draft: Draft, citations: Citations, target: float) -> HouseCheck:
    stray = [(c.start, c.end) for c in citations.found if c.source not in citations.listed]
    why = "This citation points at no listed source."
    fix = f"Correct it, or list its source {_WHERE_TO_LIST}."
    places = (draft.place(*span) for span in dict.fromkeys(stray))
    findings = [_finding("unlisted-citation", why, fix, **place) for place in places]
    sound = len(citations.found) - len(stray)
    words = sum(len(WORD.findall(draft.prose.text, *s)) for s in citations.sentences) or 1
    if sound < (needed := math.ceil(round(target * words / _PER_WORDS, 6))):
        why = f"The article cites too seldom: the house asks for {target:g} in {_PER_WORDS} words."
        fix = (
            f"It has {count(sound, 'citation')} of listed sources in {count(words, 'word')}."
            f" Add {needed - sound}, as links, footnotes or marks such as [1]."
        )
        findings.append(_finding("too-few-citations", why, fix))
    rate = round(sound * _PER_WORDS / words, 2)
    return HouseCheck("citations_per_120_words", rate, target, findings)


def _uncited_figures(draft: Draft, citations: Citations) -> Iterator[Finding]:
    prose, fix = draft.prose, "Cite its source in the same sentence, or cut the figure."
    cited = Spans(span for c in citations.found if c.source for span in citations.covered_by(c))
    for sentence in (span for span in citations.sentences if not cited.overlaps(*span)):
        # A figure in quoted speech has its source: the speaker.
        figures = (f for f in figures_in(prose.text, *sentence) if not draft.speech.overlaps(*f))
        if figure := next(figures, None):
            why = f"The figure “{prose.text[figure.start : figure.end]}” has no citation."
            yield _finding("uncited-figure", why, fix, **draft.place(*prose.to_source(*figure)))


def _key_facts(absent: list[str], total: int, bar: float) -> HouseCheck:
    # Together they are worth half the room above the bar, so they cannot fail an article alone.
    charge = {"points": math.floor(round((1 - bar) * 5000, 6) / total) / 100, "needs_person": None}
    fix = "Add it, or take it out of checks.key_facts."
    whys = (f"The article does not mention “{fact}”." for fact in absent)
    findings = [_finding("missing-key-fact", why, fix, **charge) for why in whys]
    return HouseCheck("key_facts", total - len(absent), total, findings)


def _forbidden(draft: Draft, prose: Folded, statement: str) -> Iterator[Finding]:
    in_prose = list(_find(draft, prose, statement))
    for span in (*in_prose, *_outside_prose(draft, statement)):
        fields = draft.place(*span)
        if span in in_prose and draft.speech.covers(*draft.prose.from_source(*span)):
            why = f"The house forbids “{statement}”, which stands in someone's quoted words."
            fix = "Keep the quotation by waiving this, or cut it. Do not reword it."
        else:
            why = f"The house forbids “{statement}”."
            fix = "Cut the statement. Saying the same in other words does not mend it."
            fields["hard_fail"] = "forbidden_statement"
            fields["needs_person"] = None if span in in_prose else "hard_fail"  # never edited
        yield _finding("forbidden-statement", why, fix, **fields)


def _find(draft: Draft, prose: Folded, phrase: str) -> Iterator[Span]:
    """Each stretch of source whose prose says the phrase, however it is cased or marked up."""
    if re.search(WEB_ADDRESS, phrase):  # an address is not prose, so look in the source
        bare = Spans(link[:2] for link in draft.layout.links if draft.text[link.start] != "[")
        for start, end in _find_in(draft.text, phrase):
            for link in bare.overlapping(start, end)[-1:]:
                yield Span(min(start, link.start), max(end, link.end))
    else:
        found = prose.find(phrase.rstrip(".!?"), any_case="all")
        yield from (draft.prose.to_source(*span) for span in found)


def _find_in(text: str, phrase: str) -> list[Span]:
    return list(Folded(text, loose=True).find(phrase.rstrip(".!?"), any_case="all"))


def _outside_prose(draft: Draft, statement: str) -> Iterator[Span]:
    for start, end, text in draft.layout.captions:
        if times := len(_find_in(text, statement)):
            source = draft.text[start:end]
            # Where escapes hide the words in the source, quote the line that leads to them.
            spans = _find_in(source, statement) or [Span(0, len(LINE_END.split(source)[0]))]
            yield from (Span(start + a, start + b) for a, b in spans[:times])
