"""Narrow a check to the lines that changed since a git ref.

Lines are compared here and not by `git diff`, which takes UTF-16 for binary, a new line ending
for a new line, and a file that was moved but not yet staged for a new file.
"""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cache, partial
from pathlib import Path

from copydesk.article import Draft
from copydesk.article.draft import LINE_END
from copydesk.article.formats import format_of
from copydesk.article.git import Commit, name_in_repository, repository_root
from copydesk.article.source import read_bytes
from copydesk.core.errors import BadInput
from copydesk.core.result import Finding, GateName, Result
from copydesk.core.text import count
from copydesk.policy.workspace import STDIN
from copydesk.scoring.gate import SCORING_GATES, GateResult
from copydesk.scoring.verdict import Verdict


class Changes:
    """The working tree against one ref."""

    def __init__(self, ref: str) -> None:
        self.ref = ref
        self._commit_in = cache(partial(Commit, ref=ref))

    def touch(self, path: Path) -> bool:
        """Whether an article is new, or reads differently."""
        commit = self._commit(path)
        data = None
        try:
            data = read_bytes(path)
            lines = _lines(format_of(path).read(data, str(path))[0])
        except BadInput:  # the check will say why, unless the file was like that before
            return data is None or data != commit.file(name_in_repository(path).as_posix())
        return lines != self._earlier(path, lines)

    def narrow(self, result: Result, draft: Draft) -> Result:
        """The result without the findings on unchanged lines, and the outcome that follows."""
        lines = _lines(draft.text)
        changed = set(_changed(self._earlier(draft.path, lines), lines))
        written = "\n".join(lines[number - 1] for number in changed)
        kept = [f for f in result.findings if _is_on(changed, f) or _is_named(written, f, draft)]
        if len(kept) == len(result.findings):
            return result
        gates = {name: self._gate(name, result, kept) for name in result.gates}
        verdict = Verdict(draft, gates)
        standing = ("gate_error", "limit", "unquoted_deduction")
        reasons = [reason for reason in result.reasons if reason.code in standing]
        overruled = any(gate.metrics.get("overruled") for gate in gates.values())
        outcome = "failed" if not verdict.passes else "approved" if overruled else "passed"
        note = (
            f"Left out: {count(len(result.findings) - len(kept), 'finding')} on lines unchanged"
            f" since {self.ref}. The score is the whole article's."
        )
        return result.model_copy(
            update={
                "outcome": "error" if result.outcome == "error" else outcome,
                "reasons": reasons + verdict.reasons(),
                "gates": verdict.reports(),
                "findings": kept,
                "notes": [*result.notes, note],
            }
        )

    def _gate(self, name: GateName, result: Result, kept: list[Finding]) -> GateResult:
        """A failed gate passes if all that it found is on unchanged lines."""
        own = [finding for finding in kept if finding.gate == name]
        gate = GateResult(**result.gates[name].model_dump(), findings=own)
        # A flaw that both tells and judge charge for is listed under only one of them.
        sharing = SCORING_GATES if name in SCORING_GATES else {name}
        before, now = (any(f.gate in sharing for f in some) for some in (result.findings, kept))
        if gate.status == "failed" and (before or gate.metrics.get("overruled")) and not now:
            gate.status = "passed"
            gate.detail = f"nothing on the changed lines; the whole article fails: {gate.detail}"
        return gate

    def _earlier(self, path: Path, lines: list[str]) -> list[str]:
        """The article's lines at the ref: under its own name, or the one it was renamed from."""
        commit, name = self._commit(path), name_in_repository(path).as_posix()
        if commit.file(name) is not None:
            return _lines(commit.text(name))
        written = set(filter(None, lines))
        gone = (_lines(commit.text(other)) for other in commit.articles_gone)
        likest = max(gone, key=lambda other: len(written.intersection(other)), default=[])
        return likest if len(written.intersection(likest)) * 2 >= len(written) > 0 else []

    def _commit(self, path: Path) -> Commit:
        if path == STDIN:
            raise BadInput("--since compares files; standard input has no history")
        if (root := repository_root(path)) is None:
            raise BadInput(f"{path}: is not in a git repository, which --since needs")
        return self._commit_in(root)


def _lines(text: str) -> list[str]:
    return LINE_END.split(text.rstrip("\r\n"))


def _changed(old: list[str], new: list[str]) -> Iterator[int]:
    """The numbers of the lines that were added or altered. Blank lines only mislead a diff."""
    numbers = [number for number, line in enumerate(new, 1) if line]
    matcher = SequenceMatcher(None, list(filter(None, old)), list(filter(None, new)))
    for operation, _, _, start, end in matcher.get_opcodes():
        if operation != "equal":
            yield from numbers[start:end]


def _is_on(changed: set[int], finding: Finding) -> bool:
    if finding.line is None:  # it is about the whole article, which changed
        return True
    breaks = len(LINE_END.findall((finding.quote or "").rstrip()))
    return not changed.isdisjoint(range(finding.line, finding.line + breaks + 1))


def _is_named(written: str, finding: Finding, draft: Draft) -> bool:
    """Whether the changed lines (`written`) contain the path of this faulty image or dead link.

    That catches a change to a reference's definition, or a second use of the path.
    """
    if finding.gate == "images":
        targets = {use.start: use.path for use in draft.images}
    elif finding.rule == "dead-link":
        targets = {link.start: link.target for link in draft.layout.links}
    else:
        return False
    target = finding.span and targets.get(finding.span.start)
    return bool(target and re.search(rf"(?<![\w./-]){re.escape(target)}(?![\w/-])", written))
