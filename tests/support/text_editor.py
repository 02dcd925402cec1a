"""A real LSP client that plays a text editor against `copydesk lsp`."""

import asyncio
import re
import sys
from ast import literal_eval
from contextlib import asynccontextmanager
from pathlib import Path

from lsprotocol import types as lsp
from pytest_lsp import make_test_lsp_client


class Editor:
    def __init__(self, client, encoding):
        self.client, self.codec = client, {"utf-8": "utf-8", "utf-16": "utf-16-le"}[encoding]
        self.version = 0

    async def open(self, name, text, language="markdown"):
        self.uri, self.text = name if ":" in name else Path(name).absolute().as_uri(), text
        item = lsp.TextDocumentItem(self.uri, language, self.version, text)
        self.client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))
        return await self.diagnostics()

    def type(self, text):
        self.text, self.version = text, self.version + 1
        document = lsp.VersionedTextDocumentIdentifier(self.version, self.uri)
        change = lsp.TextDocumentContentChangeWholeDocument(text)
        self.client.text_document_did_change(lsp.DidChangeTextDocumentParams(document, [change]))

    async def diagnostics(self):
        published = self.client.wait_for_notification(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        await asyncio.wait_for(published, 60)
        return list(self.client.diagnostics[self.uri])

    async def actions(self, diagnostic):
        context = lsp.CodeActionContext([diagnostic])
        params = lsp.CodeActionParams(
            lsp.TextDocumentIdentifier(self.uri), diagnostic.range, context
        )
        # lsprotocol takes any action that has a command for a bare one, and makes text of that.
        return [
            lsp.CodeAction(a.title, command=lsp.Command(**literal_eval(a.command)))
            if isinstance(a, lsp.Command)
            else a
            for a in await self.client.text_document_code_action_async(params)
        ]

    def offset(self, position):
        lines = re.findall(r"[^\r\n]*(?:\r\n?|\n|\Z)", self.text)
        unit = len("a".encode(self.codec))
        before = lines[position.line].encode(self.codec)[: position.character * unit]
        return len("".join(lines[: position.line])) + len(before.decode(self.codec))

    def quote(self, diagnostic):
        return self.text[self.offset(diagnostic.range.start) : self.offset(diagnostic.range.end)]

    def after(self, action):
        [edit] = action.edit.changes[self.uri]
        start, end = self.offset(edit.range.start), self.offset(edit.range.end)
        return self.text[:start] + edit.new_text + self.text[end:]


@asynccontextmanager
async def editing(encoding="utf-16"):
    client = make_test_lsp_client()
    await client.start_io(sys.executable, "-m", "copydesk_cli", "lsp", "--stdio")
    general = lsp.GeneralClientCapabilities(position_encodings=[encoding])
    capabilities = lsp.ClientCapabilities(general=general)
    started = await client.initialize_session(
        lsp.InitializeParams(capabilities, root_uri=Path.cwd().as_uri())
    )
    assert started.capabilities.position_encoding == encoding
    try:
        yield Editor(client, encoding)
    finally:
        await client.shutdown_session()
        await client.stop()
