"""Findings as annotations on a pull request: GitHub's workflow commands, and SARIF 2.1.0."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Literal
from urllib.parse import quote

from copydesk.article import Draft
from copydesk.article.draft import LINE_END
from copydesk.article.git import name_in_repository
from copydesk.core.result import Finding, Result
from copydesk.core.text import one_line
from copydesk.core.version import __version__
from copydesk.fixer import Attempts, repair
from copydesk.fixer.guards import can_be_edited
from copydesk.policy.workspace import Workspace
from copydesk.reports import summary
from copydesk.rules.catalogue import all_rules
from copydesk.rules.pack import PackRule
from copydesk.scoring.gate import Context
from copydesk.scoring.rubric import without_overlaps

Json = dict[str, Any]

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
_LONGEST_DESCRIPTION = 1000
_CHARSETS = {"cp1252": "windows-1252"}
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def github_commands(result: Result) -> Iterator[str]:
    """One line for each finding, and for each failure that has none."""
    file = name_in_repository(Path(result.path)).as_posix()
    unread = "" if result.model_read else f" ({summary.no_model_text(result)})"
    for finding in result.findings:
        properties: dict[str, object] = {"file": file}
        if region := _region(finding):
            properties |= {"line": region["startLine"], "endLine": region["endLine"]}
            if region["startLine"] == region["endLine"]:  # GitHub refuses columns on several lines
                properties |= {"col": region["startColumn"], "endColumn": region["endColumn"]}
        properties["title"] = one_line(f"copydesk {finding.gate}/{finding.rule}{unread}")
        yield _command(_level(finding, result), properties, _message(finding))
    for failure in _failures(result):
        yield _command("error", {"file": file, "title": "copydesk"}, failure)


def github_log(result: Result) -> Iterator[str]:
    """The outcome and what was not checked, for the job's log."""
    if result.outcome == "error":
        remarks = [failure.removeprefix(f"{result.path}: ") for failure in _failures(result)]
    else:
        remarks = _remarks(result)
    for remark in remarks:
        # The runner obeys `::` at the start of a line, and the older `##[` anywhere in one.
        yield one_line(f"copydesk: {result.path}: {remark}").replace("##[", "## [")


def _command(level: str, properties: dict[str, object], message: str) -> str:
    listed = (f"{key}={str(value).translate(_IN_PROPERTY)}" for key, value in properties.items())
    return f"::{level} {','.join(listed)}::{message.translate(_IN_MESSAGE)}"


def sarif_log(checked: Sequence[tuple[Result, Draft | None]], workspace: Workspace) -> Json:
    """Build a SARIF log with one SARIF run for all the articles. Unreadable ones have no draft."""
    read = [(result, draft) for result, draft in checked if draft]
    known = all_rules(workspace.policy.every_rule())
    findings = (finding for result, _ in read for finding in result.findings)
    rules = {finding.rule: _rule(finding, known.get(finding.rule)) for finding in findings}
    invocation = {
        "executionSuccessful": all(result.outcome != "error" for result, _ in checked),
        "toolExecutionNotifications": [n for result, _ in checked for n in _notifications(result)],
    }
    driver = {"name": "copydesk", "version": __version__, "rules": [*rules.values()]}
    run = {
        "tool": {"driver": driver},
        "invocations": [invocation],
        "columnKind": "unicodeCodePoints",
        "newlineSequences": ["\r\n", "\n", "\r"],
        "artifacts": [_artifact(result, draft) for result, draft in read],
        "results": [entry for pair in read for entry in _sarif_results(*pair, workspace)],
    }
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


def _sarif_results(result: Result, draft: Draft, workspace: Workspace) -> Iterator[Json]:
    file, fixable = _file(result), _safe_to_fix(result, draft, workspace)
    for finding in result.findings:
        region = _region(finding) or {"startLine": 1}
        shown = region if finding.quote is None else {**region, "snippet": {"text": finding.quote}}
        entry: Json = {
            "ruleId": finding.rule,
            "level": _level(finding, result),
            "message": _text(_message(finding)),
            "locations": [{"physicalLocation": {"artifactLocation": file, "region": shown}}],
            "properties": finding.model_dump(include={"gate", "category", "points", "hard_fail"}),
        }
        if id(finding) in fixable:
            new = {"deletedRegion": region, "insertedContent": {"text": finding.replacement}}
            change = {"artifactLocation": file, "replacements": [new]}
            entry["fixes"] = [{"description": _text(finding.fix), "artifactChanges": [change]}]
        yield entry


def _safe_to_fix(result: Result, draft: Draft, workspace: Workspace) -> set[int]:
    """The ids of the findings whose replacements get past the guards, alone and all together."""
    safe = without_overlaps(
        f for f in result.findings if f.replacement is not None and can_be_edited(draft, f)
    )
    if not safe:
        return set()
    context = Context(workspace.for_article(draft.path), None)
    done = repair(draft, safe, Attempts(), context)
    return {id(proposal.finding) for proposal in done.accepted}


def _rule(finding: Finding, rule: PackRule | None) -> Json:
    """Describe a finding's rule for SARIF, with the three texts that GitHub requires.

    All of the rule's findings share them, so they say nothing about this one.
    """
    name = finding.rule.replace("-", " ").capitalize()
    why = rule.why if rule else f"{name}, found by the {finding.gate} gate."
    fix = rule.fix if rule else "Each result says what is wrong, and how to mend it."
    return {
        "id": finding.rule,
        "shortDescription": _text(name),
        "fullDescription": _text(one_line(why, _LONGEST_DESCRIPTION)),
        "help": _text(f"{why} {fix}".strip()),
        "properties": {"tags": [finding.gate]},
    }


def _notifications(result: Result) -> Iterator[Json]:
    places = [{"physicalLocation": {"artifactLocation": _file(result)}}]
    for level, texts in (("error", _failures(result)), ("note", _remarks(result))):
        yield from ({"level": level, "message": _text(t), "locations": places} for t in texts)


def _artifact(result: Result, draft: Draft) -> Json:
    codec = draft.encoding.codec
    return {
        "location": _file(result),
        "encoding": _CHARSETS.get(codec, codec.replace("-le", "le").replace("-be", "be")),
        "properties": result.model_dump(include={"outcome", "score", "engine", "model_read"}),
        "description": _text(summary.headline(result)),
    }


def _file(result: Result) -> Json:
    path = name_in_repository(Path(result.path))
    if path.is_absolute():
        return {"uri": path.as_uri()}
    return {"uri": quote(os.fsencode(path.as_posix())), "uriBaseId": "%SRCROOT%"}


def _text(text: str) -> Json:
    """Even in plain text, SARIF reads `{0}` as a placeholder and `[a](b)` as a link."""
    return {"text": text.replace("{", "{{").replace("}", "}}").replace("](", "] (")}


def _region(finding: Finding) -> dict[str, int]:
    """The quote's lines and columns, from 1, ending just past it. Empty if it has none."""
    if finding.line is None or finding.column is None or finding.place:
        return {}
    *earlier, last = LINE_END.split(finding.quote or "")
    return {
        "startLine": finding.line,
        "startColumn": finding.column,
        "endLine": finding.line + len(earlier),
        "endColumn": len(last) + (1 if earlier else finding.column),
    }


def _level(finding: Finding, result: Result) -> Literal["error", "warning"]:
    """Return "error" for a finding that helps to fail the article, and otherwise "warning"."""
    if finding.not_confirmed:
        return "warning"  # so that the few errors stand out
    # The judge also charges for what is listed under tells.
    charging = (finding.gate, "judge") if finding.gate == "tells" else (finding.gate,)
    failed = any(name in charging and g.status == "failed" for name, g in result.gates.items())
    return "error" if (failed and result.outcome != "approved") or finding.hard_fail else "warning"


def _message(finding: Finding) -> str:
    """The quote, the reason, the evidence and the fix, a line each."""
    lines = [] if finding.quote is None else [summary.quoted(finding.quote)]
    lines += [f"In {finding.place}."] if finding.place else []
    lines.append(f"{finding.why} ({summary.cost_text(finding)})")
    advice = summary.advice(finding, closed=False, tried=False)
    lines += [f"{label.title()}: {text}" for label, text in advice]
    return "\n".join(map(one_line, lines))


def _failures(result: Result) -> list[str]:
    """Why an article did not pass, where no finding says so."""
    untold = ("gate_error", "bad_input", "limit", "nothing_fixable")
    return [one_line(reason.message) for reason in result.reasons if reason.code in untold]


def _remarks(result: Result) -> list[str]:
    """The headline, what was not checked, and the notes."""
    gaps = []
    for name, gate in result.gates.items():
        if gate.status == "skipped":
            gaps.append(f"{name} was skipped: {summary.gate_detail(result, name)}".rstrip(": "))
        gaps += [f"{name} did not check {what}" for what in gate.unchecked]
    return [summary.headline(result), *map(one_line, gaps), *result.notes]
