"""The MCP server, under the SDK's own client."""

import sys
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters

from copydesk_cli.mcp_server import create_server
from support.command import copydesk
from support.model_server import ModelServer

pytestmark = pytest.mark.asyncio

GLOSSY = """\
# The pool

The pool is a game-changer for the town. It cost £4m, and Ines Okafor designed it.

It is not just a pool, it's a lifeline. Its roof is a testament to local skill.
"""


class Agent:
    def __init__(self, client):
        self.client = client

    async def __call__(self, tool, **arguments):
        reply = await self.client.call_tool(tool, arguments)
        assert not reply.is_error, reply.content
        return reply.structured_content

    async def refused(self, tool, **arguments):
        reply = await self.client.call_tool(tool, arguments)
        assert reply.is_error
        return reply.content[0].text


@asynccontextmanager
async def serving(engine=None):
    async with Client(create_server(engine=engine)) as client:
        yield Agent(client)


def edits(**pairs):
    return [{"quote": quote, "replacement": new} for quote, new in pairs.values()]


async def test_an_agent_takes_a_draft_to_a_pass_through_the_real_command():
    command = StdioServerParameters(
        command=sys.executable, args=["-m", "copydesk_cli", "mcp"], cwd=Path.cwd()
    )
    async with Client(command) as client:
        agent = Agent(client)
        names = {tool.name for tool in (await client.list_tools()).tools}
        assert names == {
            "house_style",
            "check_article",
            "apply_edits",
            "run_article",
            "review_queue",
        }
        first = await agent("check_article", text=GLOSSY)
        assert not first["passed"] and "o model" in first["note"]
        assert all(finding["quote"] in GLOSSY for finding in first["findings"])
        mends = edits(
            praise=("is a game-changer for", "serves"),
            contrast=("It is not just a pool, it's a lifeline.", ""),
            testament=("is a testament to", "shows"),
        )
        second = await agent("apply_edits", text=GLOSSY, edits=mends)
    assert second["text"] == (
        "# The pool\n\nThe pool serves the town. It cost £4m, and Ines Okafor designed it.\n\n"
        "Its roof shows local skill.\n"
    )
    assert (second["passed"], second["score"], second["refused"]) == (True, 1, [])
    assert "No meaning check ran" in second["meaning_check"]
    assert list(Path().iterdir()) == []


async def test_each_refusal_has_its_reason_and_the_other_edits_apply():
    async with serving() as agent:
        asked = edits(
            figure=("£4m", "£5m"),
            name=("Ines Okafor", "Tom Reed"),
            absent=("The lido", "It"),
            good=("is a testament to", "shows"),
        )
        done = await agent("apply_edits", text=GLOSSY, edits=asked)
    assert done["text"] == GLOSSY.replace("is a testament to", "shows")
    reasons = {refusal["quote"]: refusal["reason"] for refusal in done["refused"]}
    assert reasons.keys() == {"£4m", "Ines Okafor", "The lido"} and done["applied"] == 1
    assert len(set(reasons.values())) == 3


async def test_facts_are_checked_against_notes_or_workspace_files():
    Path("notes.txt").write_text("The pool cost £7m.\n")
    Path("a.md").write_text("The pool cost £9m.\n")
    async with serving() as agent:
        for given in (
            {"text": "The pool cost £9m.", "notes": "The pool cost £7m."},
            {"text": "The pool cost £9m.", "sources": ["notes.txt"]},
            {"path": "a.md", "sources": ["notes.txt"]},
        ):
            [finding] = (await agent("check_article", **given))["findings"]
            assert (finding["quote"], finding["source_says"]) == ("£9m", ["The pool cost £7m."])


async def test_nothing_outside_the_workspace_or_other_than_a_document_is_read(monkeypatch):
    secret = "The safe's code is 4471."
    Path("outside.md").write_text(secret)
    outside = Path("outside.md").absolute()
    Path("desk/.private").mkdir(parents=True)
    monkeypatch.chdir("desk")
    Path("policy.yaml").write_text("")
    Path("keys.env").write_text(secret)
    Path(".private/a.md").write_text(secret)
    Path("link.md").symlink_to(outside)
    claim = "The safe's code is 1000."
    async with serving() as agent:
        for name in ("../outside.md", str(outside), "link.md", "keys.env", ".private/a.md", "-"):
            calls = [
                ("check_article", {"path": name}),
                ("run_article", {"path": name}),
                ("check_article", {"text": claim, "sources": [name]}),
                ("check_article", {"text": f"---\nsources: ['{name}']\n---\n{claim}"}),
            ]
            for tool, arguments in calls:
                reply = await agent.client.call_tool(tool, arguments)
                assert "4471" not in reply.model_dump_json(), (tool, arguments)
                assert reply.is_error or not reply.structured_content["passed"] or name == "-"
        assert "either" in await agent.refused("check_article")
        assert "empty" in await agent.refused("check_article", text=" ")


async def test_money_is_spent_only_if_the_server_was_started_with_models():
    def script(request):
        if "checks" in request.wants:
            return {"checks": [{"id": 1, "keeps_meaning": False, "reads_well": True, "why": "No."}]}
        return {field: [] for field in request.wants}

    asked = {"text": GLOSSY, "edits": edits(one=("is a testament to", "hides"))}
    with ModelServer(script) as server:
        Path("policy.yaml").write_text(server.policy_yaml(facts={"search": "none"}))
        Path("a.md").write_text(GLOSSY)
        async with serving() as agent:
            assert (await agent("apply_edits", **asked))["applied"] == 1
            await agent("run_article", path="a.md")
        assert server.requests == []
        async with serving("models") as agent:
            done = await agent("apply_edits", **asked)
        assert (done["text"], len(done["refused"])) == (GLOSSY, 1)
        assert "No meaning check" not in done["meaning_check"]


async def test_a_halted_article_waits_for_a_person_and_its_flaws_enter_the_brief():
    Path("terms.csv").write_text("avoid,use\nchairman,chair\n")
    Path("policy.yaml").write_text(
        "tells: {voice_guide: Short sentences., spelling: british, terms: terms.csv}\n"
        "checks: {sections: [Costs], max_words: 900, forbidden: [risk-free]}\n"
    )
    Path("a.md").write_text(GLOSSY)
    async with serving() as agent:
        ran = await agent("run_article", path="a.md")
        [waiting] = (await agent("review_queue"))["drafts"]
        brief = (await agent("house_style"))["result"]
    assert (ran["outcome"], waiting["run_id"]) == ("halted", ran["run_id"])
    for words in ("Short sentences.", "British", "chairman", "Costs", "900", "risk-free"):
        assert words in brief
    assert "game-changer" in brief and len(brief.split()) < 400
    assert copydesk("rules", "--brief").out.strip() == brief.strip()


async def test_a_draft_is_ready_when_only_unconfirmed_sentences_are_left():
    text = " ".join(f"Lane {name} is open to swimmers." for name in "ABCDEFGHIJKL")
    async with serving() as agent:
        listed = await agent("check_article", text=text, notes="The pool cost £7m.")
        wrong = await agent("check_article", text="It cost £9m.", notes="It cost £7m.")
        glossy = await agent("check_article", text=GLOSSY, notes="The pool serves the town.")
    assert (listed["passed"], listed["ready_for_editor"]) == (False, True)
    assert sum("for_editor" in finding for finding in listed["findings"]) == 10
    assert listed["findings_not_shown"] == 2
    assert not wrong["ready_for_editor"] and not glossy["ready_for_editor"]
    assert "under the bar of 0.90" in glossy["why_not_passed"][0]


async def test_a_title_may_be_quoted_with_its_key_and_quote_marks():
    text = '---\ntitle: "A pool that time forgot"\n---\n\nThe pool opens at six.\n'
    asked = edits(title=('title: "A pool that time forgot"', 'title: "An old pool"'))
    async with serving() as agent:
        done = await agent("apply_edits", text=text, edits=asked)
    assert done["text"] == text.replace("A pool that time forgot", "An old pool")
