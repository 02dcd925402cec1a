"""The language server: keyless findings in a text editor, with quick fixes."""

import asyncio
import os
import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from lsprotocol import types as lsp
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path
from pygls.workspace import TextDocument

from copydesk import api
from copydesk.core.errors import CopydeskError
from copydesk.core.result import Finding, GateName
from copydesk.core.text import count, one_line
from copydesk.tools.drafting import LiveCheck

ALLOW = "copydesk.allow"
_DEBOUNCE_SECONDS = 0.02
_SUFFIX_BY_LANGUAGE = {"markdown": ".md", "mdx": ".mdx", "quarto": ".qmd", "html": ".html"}
# pygls also breaks lines at U+2028 and form feeds, which the protocol and editors do not.
_LINE_END = re.compile(r"\r\n?|\n")


@dataclass
class Buffer:
    """An open document's text, with what a check made of it."""

    document: TextDocument
    text: str
    checked: LiveCheck | None = None
    problem: str | None = None
    """Why it could not be checked, such as an error in the policy."""

    def __post_init__(self) -> None:
        self._line_starts = [0, *(end.end() for end in _LINE_END.finditer(self.text))]

    def position(self, offset: int) -> lsp.Position:
        """Where an offset in the draft is, in the client's units. A draft has no BOM."""
        offset += self.text.startswith("\ufeff")
        line = bisect_right(self._line_starts, offset) - 1
        before = self.text[self._line_starts[line] : offset]
        return lsp.Position(line, self.document.position_codec.client_num_units(before))

    def range(self, start: int | None, end: int | None) -> lsp.Range:
        """The range between two offsets. A finding with no quote goes at the document's start."""
        return lsp.Range(self.position(start or 0), self.position(end or 0))

    def diagnostics(self) -> list[lsp.Diagnostic]:
        """One for each finding, and one for anything that stopped the check."""
        found = [self.diagnostic(f) for f in (self.checked.result.findings if self.checked else ())]
        if self.problem:
            error = lsp.DiagnosticSeverity.Error
            found.append(lsp.Diagnostic(self.range(0, 0), self.problem, error, source="copydesk"))
        return found

    def diagnostic(self, finding: Finding) -> lsp.Diagnostic:
        """The finding as the editor shows it."""
        sources = [f"{e.source}: “{one_line(e.quote, 300)}”" for e in finding.evidence[:1]]
        points = f" ({count(finding.points, 'point')})" if finding.points else ""
        return lsp.Diagnostic(
            self.range(finding.start, finding.end),
            "\n".join([f"{finding.why} {finding.fix}".strip() + points, *sources]),
            _severity(finding),
            code=finding.rule,
            source="copydesk",
        )


def _severity(finding: Finding) -> lsp.DiagnosticSeverity:
    if finding.hard_fail or finding.probably_wrong or finding.blocking:
        return lsp.DiagnosticSeverity.Error
    # With no model, most sentences of a sourced article are listed, so they are shown faintly.
    return lsp.DiagnosticSeverity.Hint if finding.not_confirmed else lsp.DiagnosticSeverity.Warning


class Server(LanguageServer):
    """Checks each open article under the policy nearest to it, or under the one given."""

    def __init__(self, policy: Path | None, gates: tuple[GateName, ...]) -> None:
        super().__init__("copydesk", api.__version__, lsp.TextDocumentSyncKind.Full)
        self._policy, self._gates = policy, gates
        self.buffers: dict[str, Buffer] = {}
        self.feature(lsp.TEXT_DOCUMENT_DID_OPEN)(_opened)
        self.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)(_changed)
        self.feature(lsp.TEXT_DOCUMENT_DID_SAVE)(_check_all)
        self.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)(_closed)
        quick_fixes = lsp.CodeActionOptions([lsp.CodeActionKind.QuickFix])
        self.feature(lsp.TEXT_DOCUMENT_CODE_ACTION, quick_fixes)(_code_actions)
        self.command(ALLOW)(_allow)

    def open_desk(self, path: Path) -> api.Copydesk:
        """The workspace for a file, with its policy as it is on disk now."""
        nearest = (folder / "policy.yaml" for folder in path.parents)
        policy = self._policy or next(filter(os.path.isfile, nearest), None)
        return api.Copydesk.open(policy, engine="rules", gates=self._gates)

    def path(self, document: TextDocument) -> Path | None:
        """The file that a document stands for, or None if it is not an article's text."""
        saved = to_fs_path(document.uri) if document.uri.startswith("file:") else None
        if saved and Path(saved).suffix.lower() in set(api.SUFFIXES) - {".docx"}:
            return Path(saved)
        suffix = _SUFFIX_BY_LANGUAGE.get(document.language_id or "")
        stem = Path(saved) if saved else Path(self.workspace.root_path or ".", "untitled")
        return Path(f"{stem}{suffix}") if suffix else None

    def check(self, uri: str) -> Buffer:
        """Check a document as it now reads, and publish its diagnostics."""
        document = self.workspace.get_text_document(uri)
        buffer = self.buffers[uri] = Buffer(document, document.source)
        if (path := self.path(document)) and buffer.text.strip("\ufeff \t\r\n"):
            try:
                with self.open_desk(path) as desk:
                    buffer.checked = LiveCheck(desk.options, desk.text(buffer.text, path=path))
            except CopydeskError as error:
                buffer.problem = str(error)
            if buffer.checked and buffer.checked.result.outcome == "error":
                buffer.problem = buffer.checked.result.reasons[0].message
        self.text_document_publish_diagnostics(
            lsp.PublishDiagnosticsParams(uri, buffer.diagnostics(), document.version)
        )
        return buffer


def _opened(ls: Server, params: lsp.DidOpenTextDocumentParams) -> None:
    ls.check(params.text_document.uri)


async def _changed(ls: Server, params: lsp.DidChangeTextDocumentParams) -> None:
    """Check only the last of a burst of changes."""
    await asyncio.sleep(_DEBOUNCE_SECONDS)
    uri = params.text_document.uri
    document = ls.workspace.get_text_document(uri) if uri in ls.buffers else None
    if document and document.version == params.text_document.version:
        ls.check(uri)


def _check_all(ls: Server, params: lsp.DidSaveTextDocumentParams | None = None) -> None:
    """Check every open document, since a saved file may be the policy or a source of another."""
    for uri in list(ls.buffers):
        ls.check(uri)


def _closed(ls: Server, params: lsp.DidCloseTextDocumentParams) -> None:
    ls.buffers.pop(params.text_document.uri, None)
    ls.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(params.text_document.uri, []))


def _code_actions(ls: Server, params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
    """For each finding in the range: its replacement or suggestion, and a way to allow it."""
    uri = params.text_document.uri
    if (buffer := ls.buffers.get(uri)) is None:
        return []
    if buffer.text != ls.workspace.get_text_document(uri).source:
        buffer = ls.check(uri)
    if (checked := buffer.checked) is None:
        return []
    actions = []
    for finding in checked.result.findings:
        diagnostic = buffer.diagnostic(finding)
        if diagnostic.range.end < params.range.start or params.range.end < diagnostic.range.start:
            continue
        action = partial(lsp.CodeAction, kind=lsp.CodeActionKind.QuickFix, diagnostics=[diagnostic])
        if fix := checked.quick_fix(finding):
            title, splices = fix
            changes = [lsp.TextEdit(buffer.range(*splice.span), splice.text) for splice in splices]
            edit = lsp.WorkspaceEdit(changes={uri: changes})
            actions.append(action(title, edit=edit, is_preferred=finding.replacement is not None))
        if phrase := checked.allowable_phrase(finding):
            title = f"Always allow “{one_line(phrase, 60)}”"
            actions.append(
                action(title, command=lsp.Command(title, ALLOW, arguments=[uri, phrase]))
            )
    return actions


def _allow(ls: Server, uri: str, phrase: str) -> None:
    """Add a phrase to the house's allowed terms, and check the open documents again."""
    path = ls.path(ls.workspace.get_text_document(uri))
    try:
        with ls.open_desk(path or Path()) as desk:
            (house := desk.tools.house).learn(api.Lesson(allow=phrase), api.editor_name())
            message, kind = f"Allowed in {house.file}.", lsp.MessageType.Info
    except (CopydeskError, OSError, ValueError) as error:
        message, kind = str(error), lsp.MessageType.Error
    ls.window_show_message(lsp.ShowMessageParams(kind, message))
    _check_all(ls)
