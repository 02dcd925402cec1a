import json
from pathlib import Path

import pytest

import copydesk as library
from copydesk.core.errors import PolicyError
from copydesk.policy.workspace import Workspace
from copydesk.runs.options import open_workspace
from support.command import copydesk
from support.newsroom import set_policy

TEXT = "The lorry left the depot at six, and nobody on the quay had seen it go.\n"
LORRY = {"id": "lorry", "phrases": ["lorry"], "replacement": "truck", "why": "House style."}
NEWS, OPINION = Path("articles/news/a.md"), Path("articles/opinion/a.md")


@pytest.fixture(autouse=True)
def _two_articles():
    for path in (NEWS, OPINION):
        path.parent.mkdir(parents=True)
        path.write_text(TEXT)


def for_news(**sections):
    return [{"paths": ["articles/news/**"], **sections}]


def test_later_entries_win_key_by_key_and_rules_add_up():
    set_policy(
        tells={"pass": 0.8, "allow": ["robust"], "disable": ["dash"], "rules": [LORRY]},
        overrides=[
            {"paths": "articles", "tells": {"pass": 0.7, "disable": ["triad"]}},
            *for_news(tells={"pass": 0.95, "rules": [LORRY | {"id": "van"}]}),
        ],
    )
    news, opinion, other = (
        Workspace.find().for_article(path).policy.tells for path in (NEWS, OPINION, Path("b.md"))
    )
    assert (news.bar, opinion.bar, other.bar) == (0.95, 0.7, 0.8)
    assert (news.allow, news.disable) == (["robust"], ["dash", "triad"])
    assert {rule.id for rule in news.rules} == {"lorry", "van"}


@pytest.mark.parametrize("own", [["dash"], []])
def test_a_rule_that_is_off_for_every_article_stays_off_under_an_overrides_own_list(own):
    set_policy(
        tells={"rules": [LORRY], "disable": ["lorry"]}, overrides=for_news(tells={"disable": own})
    )
    assert library.check(NEWS).findings == []


def test_they_hold_in_check_run_and_the_library_from_any_folder(monkeypatch):
    set_policy(overrides=for_news(tells={"rules": [LORRY]}))
    results = copydesk("check", "articles", "--format=json").articles
    assert [len(result["findings"]) for result in results] == [1, 0]
    assert '"truck"' in copydesk("check", NEWS, "--format=sarif").out
    assert "lorry" in copydesk("rules").out
    monkeypatch.chdir(NEWS.parent)
    assert library.check("a.md").findings[0].rule == "lorry"
    assert [edit.after for edit in library.revise("a.md").edits] == ["truck"]
    assert library.revise("../opinion/a.md").edits == []


def test_a_change_reruns_only_the_articles_that_it_touches():
    def run_ids():
        return [result["run_id"] for result in copydesk("batch", "--format=json").articles]

    set_policy()
    first = run_ids()
    set_policy(overrides=for_news(checks={"min_words": 5}))
    second = run_ids()
    assert [a == b for a, b in zip(first, second, strict=True)] == [False, True]
    assert run_ids() == second


def test_a_resubmitted_text_is_held_to_its_articles_policy():
    set_policy(overrides=for_news(checks={"min_words": 50}))
    [halted] = copydesk("run", NEWS, "--format=json").articles
    Path("mine.md").write_text(TEXT.replace("six", "ten"))
    ran = copydesk("review", halted["run_id"], "--resubmit", "mine.md", "--format=json")
    assert [reason["code"] for reason in ran.articles[0]["reasons"]] == ["house_check"]


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("tells: {pas: 1}", ":3: unknown key overrides.0.tells.pas; did you mean pass?"),
        ("tell: {pass: 1}", ":3: unknown key overrides.0.tell; did you mean tells?"),
        ("judge: {pass: 9}", ":3: overrides.0.judge.pass: should be less"),
        ("checks: {min_words: 9, max_words: 2}", ":3: overrides.0.checks: min_words (9)"),
        ("tells: {disable: [dsah]}", ":3: overrides.0.tells.disable: there is no rule 'dsah'"),
        ("tells: {rules: [7]}", ":3: overrides.0.tells.rules.0"),
        ("models: {judge: nobody/x}", "no provider is named 'nobody'"),
        ("engine: models", "engine holds for the whole workspace"),
        ("paths: [b]", ":3: not valid YAML: the key paths appears twice"),
    ],
)
def test_a_bad_entry_is_refused_with_its_line(entry, message):
    Path("policy.yaml").write_text(f"overrides:\n  - paths: [a]\n    {entry}\n")
    with pytest.raises(PolicyError) as error:
        open_workspace()
    assert message in str(error.value)


@pytest.mark.parametrize("command", ["check", "run", "batch"])
def test_entries_that_clash_stop_only_the_articles_that_match_both(command):
    limit = {"paths": ["articles"], "checks": {"max_words": 40}}
    set_policy(overrides=[limit, *for_news(checks={"min_words": 50})])
    news, opinion = copydesk(command, "articles", "--format=json").articles
    assert (news["outcome"], opinion["outcome"]) == ("error", "passed")
    assert "do not agree" in news["reasons"][0]["message"]


@pytest.mark.parametrize("command", ["check", "run", "batch"])
def test_policy_that_is_ignored_is_named(command):
    set_policy()
    NEWS.with_name("policy.yaml").write_text("tells: {pass: 1}\n")
    OPINION.write_text("---\ntells: {pass: 1}\nimages: [a.png]\nloop: {id: 3}\n---\n" + TEXT)
    ran = copydesk(command, "articles")
    said = " ".join((ran.out + ran.err).split())
    assert "articles/news/policy.yaml is ignored" in said
    assert "articles/opinion/a.md sets tells.pass, which is ignored" in said


def test_doctor_shows_what_applies_to_a_file_and_why():
    set_policy(judge={"runs": 3}, overrides=for_news(tells={"pass": 0.8}))
    NEWS.write_text("---\nchecks: {min_words: 5}\njudge: {runs: 1}\n---\n" + TEXT)
    checks = json.loads(copydesk("doctor", NEWS, "--format=json").out)["checks"]
    assert {
        "tells.pass: 0.8 (overrides for articles/news/**)",
        "judge.runs: 3 (the policy)",
        "judge.pass: 0.9 (the default)",
        "checks.min_words: 5 (the article)",
    } <= {check["detail"] for check in checks}
    assert any(c["status"] == "warning" and "judge.runs" in c["detail"] for c in checks)
    assert "no override applies" in copydesk("doctor", OPINION).out
    assert copydesk("doctor", "absent.md").code == 2
