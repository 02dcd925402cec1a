"""Results as a SARIF 2.1.0 log, for code scanning and for editors."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from copydesk.article import Draft
from copydesk.article.git import name_in_repository
from copydesk.core.result import Finding, Result
from copydesk.core.text import one_line
from copydesk.core.version import __version__
from copydesk.fixer import Attempts, repair
from copydesk.fixer.guards import can_be_edited
from copydesk.policy.workspace import Workspace
from copydesk.reports.annotations import failures_of, gaps_of, level_of, message_of, region_of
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


def sarif_log(checked: Sequence[tuple[Result, Draft | None]], workspace: Workspace) -> Json:
    """One run for all the articles. An article that could not be read has no draft."""
    read = [(result, draft) for result, draft in checked if draft]
    known = all_rules(workspace.policy.every_rule())
    findings = (finding for result, _ in read for finding in result.findings)
    rules = {finding.rule: _rule(finding, known.get(finding.rule)) for finding in findings}
    invocation = {
        "executionSuccessful": all(result.outcome != "error" for result, _ in checked),
        "toolExecutionNotifications": [n for result, _ in checked for n in _notifications(result)],
    }
    run = {
        "tool": {
            "driver": {"name": "copydesk", "version": __version__, "rules": [*rules.values()]}
        },
        "invocations": [invocation],
        "columnKind": "unicodeCodePoints",
        "newlineSequences": ["\r\n", "\n", "\r"],
        "artifacts": [_artifact(result, draft) for result, draft in read],
        "results": [entry for pair in read for entry in _results(*pair, workspace)],
    }
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


def _results(result: Result, draft: Draft, workspace: Workspace) -> Iterator[Json]:
    file, fixable = _file(result), _safe_to_fix(result, draft, workspace)
    for finding in result.findings:
        region = _region(finding)
        shown = region if finding.quote is None else {**region, "snippet": {"text": finding.quote}}
        entry: Json = {
            "ruleId": finding.rule,
            "level": level_of(finding, result),
            "message": _message(message_of(finding)),
            "locations": [{"physicalLocation": {"artifactLocation": file, "region": shown}}],
            "properties": finding.model_dump(include={"gate", "category", "points", "hard_fail"}),
        }
        if id(finding) in fixable:
            replacement = {
                "deletedRegion": region,
                "insertedContent": {"text": finding.replacement},
            }
            change = {"artifactLocation": file, "replacements": [replacement]}
            entry["fixes"] = [{"description": _message(finding.fix), "artifactChanges": [change]}]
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


def _region(finding: Finding) -> Json:
    names = ("startLine", "startColumn", "endLine", "endColumn")
    region = region_of(finding)
    return dict(zip(names, region, strict=True)) if region else {"startLine": 1}


def _rule(finding: Finding, rule: PackRule | None) -> Json:
    """GitHub requires all three texts. They hold for every result, so none is one finding's."""
    name = finding.rule.replace("-", " ").capitalize()
    why = rule.why if rule else f"{name}, found by the {finding.gate} gate."
    fix = rule.fix if rule else "Each result says what is wrong, and how to mend it."
    return {
        "id": finding.rule,
        "shortDescription": _message(name),
        "fullDescription": _message(one_line(why, _LONGEST_DESCRIPTION)),
        "help": _message(f"{why} {fix}".strip()),
        "properties": {"tags": [finding.gate]},
    }


def _notifications(result: Result) -> Iterator[Json]:
    places = [{"physicalLocation": {"artifactLocation": _file(result)}}]
    for level, texts in (("error", failures_of(result)), ("note", gaps_of(result) + result.notes)):
        yield from ({"level": level, "message": _message(t), "locations": places} for t in texts)


def _artifact(result: Result, draft: Draft) -> Json:
    codec = draft.encoding.codec
    return {
        "location": _file(result),
        "encoding": _CHARSETS.get(codec, codec.replace("-le", "le").replace("-be", "be")),
        "properties": result.model_dump(include={"outcome", "score", "engine"}),
    }


def _file(result: Result) -> Json:
    path = name_in_repository(Path(result.path))
    if path.is_absolute():
        return {"uri": path.as_uri()}
    return {"uri": quote(os.fsencode(path.as_posix())), "uriBaseId": "%SRCROOT%"}


def _message(text: str) -> Json:
    """Even in plain text, SARIF reads `{0}` as a placeholder and `[a](b)` as a link."""
    return {"text": text.replace("{", "{{").replace("}", "}}").replace("](", "] (")}
