from pathlib import Path

import pytest

from support.command import copydesk
from support.desk import checks_for, deduction
from support.model_server import ModelServer

TEXT = "We met in a terribly old hall. The roof is really quite sound.\n"
WORDINGS = {"terribly old": "ancient", "really quite sound": "sound"}


def answer(request):
    if request.wants == {"checks"}:
        return checks_for(request.text, lambda edit: False)
    if request.wants == {"replacements"}:
        return {"replacements": [{"id": n, "text": t} for n, t in enumerate(WORDINGS.values(), 1)]}
    return {"deductions": [deduction(quote, 12) for quote in WORDINGS if quote in request.text]}


@pytest.fixture
def halted():
    Path("a.md").write_text(TEXT)
    with ModelServer(answer, api="openai") as server:
        Path("policy.yaml").write_text(server.policy_yaml(judge={"runs": 1}))
        yield copydesk("run", "a.md", "--gates", "judge", "--format", "json").articles[0]


def review(run, *flags):
    return copydesk("review", run["run_id"], *flags, "--format", "json").articles[0]


def test_a_suggestion_is_shown_with_why_it_was_not_applied(halted):
    shown = copydesk("show", halted["run_id"]).out
    assert "suggest “ancient”" in shown and "Not applied, since it changes the meaning" in shown
    assert "<ins>ancient</ins>" in Path(halted["report"]).read_text("utf-8")


def test_accepting_one_fits_it_in_and_the_other_is_still_offered(halted):
    second = review(halted, "--accept", 1)
    assert [(edit["after"], edit["by"]) for edit in second["edits"]] == [("an ancient", "person")]
    assert [finding["suggestion"] for finding in second["findings"]] == ["sound"]
    last = review(second, "--accept", 1)
    assert Path(last["output"]).read_text() == "We met in an ancient hall. The roof is sound.\n"


def test_a_suggestion_cannot_be_both_accepted_and_waived(halted):
    ran = copydesk("review", halted["run_id"], "--accept", 1, "--waive", 1)
    assert ran.code == 2 and "cannot be both accepted" in ran.err
