"""The language server, as a real process under a real client."""

from pathlib import Path

import pytest
from lsprotocol import types as lsp

from support.command import copydesk
from support.model_server import ModelServer
from support.text_editor import editing
from support.web import Site, html

pytestmark = pytest.mark.asyncio
OPENER = "It's worth noting that "


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
async def test_a_quick_fix_changes_only_its_words_whatever_stands_before_them(encoding):
    async with editing(encoding) as editor:
        for number, (start, newline) in enumerate([("", "\n"), ("\ufeff", "\r\n"), ("", "\r")]):
            before = f"{start}The café\u2028shut.{newline * 2}We had 🍞 and 🧀 at the café. "
            text = f"{before}{OPENER}the gate locks at six.{newline}"
            diagnostics = await editor.open(f"{number}.md", text)
            [found] = [d for d in diagnostics if "worth noting" in editor.quote(d)]
            assert editor.quote(found) == f"{OPENER}the"
            assert found.range.start.line == 2
            fix = next(action for action in await editor.actions(found) if action.edit)
            assert editor.after(fix) == f"{before}The gate locks at six.{newline}"


async def test_findings_follow_the_typing_in_html_and_in_a_new_buffer():
    async with editing() as editor:
        [found] = await editor.open("a.html", f"<p>{OPENER}the tea &amp; cake cost £2.</p>", "html")
        fix = next(action for action in await editor.actions(found) if action.edit)
        assert editor.after(fix) == "<p>The tea &amp; cake cost £2.</p>"
        editor.type("")
        editor.type(editor.text + "<p>Tea and cake cost £2.</p>")
        assert await editor.diagnostics() == []
        [slot] = await editor.open("untitled:Untitled-1", "Write to [Your Name] at the hall.")
        assert slot.severity == lsp.DiagnosticSeverity.Error
        assert [a.title for a in await editor.actions(slot) if a.command] == []
        assert await editor.open("code.py", f"# {OPENER}this is code", "python") == []


async def test_an_allowed_phrase_is_allowed_for_the_command_too_and_a_bad_policy_is_shown():
    Path("site/posts").mkdir(parents=True)
    policy, text = Path("site/policy.yaml"), "We delve into the accounts of the pool each May.\n"
    policy.write_text("# ours\nengine: rules\n")
    Path("site/posts/a.md").write_text(text)
    async with editing() as editor:
        [found] = await editor.open("site/posts/a.md", text)
        allow = next(a.command for a in await editor.actions(found) if a.command)
        params = lsp.ExecuteCommandParams(allow.command, allow.arguments)
        await editor.client.workspace_execute_command_async(params)
        assert list(editor.client.diagnostics[editor.uri]) == []
        assert policy.read_text().startswith("# ours\nengine: rules\n")
        [result] = copydesk("check", "site/posts/a.md", "--format", "json").articles
        assert result["findings"] == []

        policy.write_text("tels: {}\n")
        editor.type(text + "\n")
        [problem] = await editor.diagnostics()
        assert "policy.yaml:1" in problem.message and "did you mean tells" in problem.message


async def test_no_model_and_no_site_is_called_whatever_the_policy_says():
    with ModelServer(lambda request: {}) as models, Site({"/": html("It cost £7m.")}) as site:
        address = site.url("/").replace("news.test", "127.0.0.1")
        facts = {"fetch": True, "allow_hosts": ["127.0.0.1"]}
        overrides = [{"paths": ["a.md"], "facts": {"search": "searxng", "search_url": address}}]
        Path("policy.yaml").write_text(models.policy_yaml(facts=facts, overrides=overrides))
        async with editing() as editor:
            [found] = await editor.open("a.md", f"{OPENER}it [cost £9m]({address}).")
        assert (found.code, models.requests, site.seen) == ("worth-noting", [], [])
