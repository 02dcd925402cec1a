"""A run that is stopped and taken up again must end as it would have, with the same bill."""

from pathlib import Path

import pytest

from copydesk.store.run_log import RunLog
from support.command import copydesk
from support.desk import checks_for, deduction, fenced_in
from support.drawings import STYLES, draw
from support.model_server import ModelServer

TEXT = "The hall is terribly cold. Volunteers meet there to mend chairs and to drink tea.\n"


class Killed(BaseException):
    pass


def editor(request):
    if request.wants == {"checks"}:
        return checks_for(request.text)
    if request.wants == {"replacements"}:
        return {"replacements": [{"id": 1, "text": "cold"}]}
    if "follows_style" in request.wants:
        return {"differs": "", "broken_rule": None, "follows_style": True}
    flawed = "terribly" in fenced_in(request.text, "article")
    return {"deductions": [deduction("terribly cold", 15)] if flawed else []}


def run(gates="judge"):
    return copydesk("run", "a.md", "--gates", gates, "--format", "json")


def run_but_die_at_the_end(monkeypatch, gates="judge"):
    def die(*_):
        raise Killed

    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(RunLog, "finish", die)
        run(gates)


@pytest.mark.parametrize("spoilt", [1, 6], ids=["a judge's", "the fixer's"])
def test_an_unusable_reply_is_counted_and_changes_nothing_that_came_after(spoilt, monkeypatch):
    Path("a.md").write_text(TEXT)
    with ModelServer(lambda r: "junk" if len(server.requests) == spoilt else editor(r)) as server:
        Path("policy.yaml").write_text(server.policy_yaml())
        run_but_die_at_the_end(monkeypatch)
        paid = len(server.requests)
        [result] = run().articles
    assert result["outcome"] == "passed"
    assert result["usage"]["calls"] == len(server.requests) == paid


def test_a_misquote_gets_no_second_correction_by_killing_the_run(monkeypatch):
    def careless(request):
        if "<unplaced-" not in request.text:
            return {"deductions": [deduction("awfully cold", 2)]}
        return "junk" if len(server.requests) == 2 else {"deductions": [deduction("cold", 2)]}

    Path("a.md").write_text(TEXT)
    with ModelServer(careless) as server:
        Path("policy.yaml").write_text(server.policy_yaml(judge={"runs": 1}))
        run_but_die_at_the_end(monkeypatch)
        [result] = run().articles
    assert [reason["code"] for reason in result["reasons"]] == ["unquoted_deduction"]


def test_a_judge_that_has_been_put_right_is_asked_again(monkeypatch):
    Path("a.md").write_text(TEXT)
    with ModelServer(lambda request: "junk") as server:
        Path("policy.yaml").write_text(server.policy_yaml())
        run_but_die_at_the_end(monkeypatch)
        server.script = editor
        [result] = run().articles
    assert (result["outcome"], result["usage"]["calls"]) == ("passed", len(server.requests))


def test_calls_whose_answers_a_gate_kept_for_itself_still_count(monkeypatch):
    draw(next(iter(STYLES)), "map").save("map.png")
    Path("a.md").write_text(f"{TEXT}\n![A map of the way to the hall](map.png)\n")
    with ModelServer(editor) as server:
        Path("policy.yaml").write_text(server.policy_yaml(images={"style": "Flat."}))
        run_but_die_at_the_end(monkeypatch, "images")
        [result] = run("images").articles
    assert result["usage"]["calls"] == len(server.requests) == 3
