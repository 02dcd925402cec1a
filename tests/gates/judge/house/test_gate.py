import json
from pathlib import Path

import pytest
import yaml

import copydesk
from copydesk.core.errors import BadInput
from copydesk.policy import Policy
from copydesk.policy.workspace import Workspace
from copydesk_cli.main import main
from support.desk import checks_for
from support.model_server import ModelServer

PLAIN = "The hall opens on Saturday, and the roof no longer leaks.\n"
GERMAN = (
    "Die Halle wird am Samstag eröffnet, und das Dach ist nicht mehr undicht. Wir haben lange"
    " darauf gewartet, weil die Arbeiten im Winter nicht weitergehen konnten und das Geld fehlte.\n"
)


def with_front(checks, body=PLAIN):
    return f"---\nchecks:{checks}\n---\n{body}"


def test_nothing_is_checked_until_it_is_set(grade):
    result = grade(PLAIN)

    assert "checks" not in result.metrics
    assert "house" not in result.detail


def test_front_matter_overrides_one_key_and_leaves_the_others(broken):
    text = with_front("\n  min_words: 5\n  key_facts: [1902]")

    assert [rule for rule, _ in broken(text, min_words=500, sections=["Risks"])] == [
        "missing-section",
        "missing-key-fact",
    ]


@pytest.mark.parametrize("off", ["[]", "null", "off", "false", ""])
def test_front_matter_can_turn_a_check_off(broken, off):
    assert broken(with_front(f"\n  sections: {off}"), sections=["Risks"]) == []


def test_toml_front_matter_overrides_too(broken):
    assert broken(f"+++\n[checks]\nmin_words = 50\n+++\n{PLAIN}") == [("too-short", None)]


def test_a_statement_is_not_found_in_the_override_that_forbids_it(broken):
    assert broken(with_front("\n  forbidden: [sure bet]")) == []


@pytest.mark.parametrize(
    ("checks", "problem"),
    [
        ("\n  min_word: 5", "unknown key checks.min_word; did you mean min_words?"),
        ("\n  min_word: off", "unknown key checks.min_word"),
        ("\n  min_words: many", "checks.min_words: should be a valid integer"),
        ("\n  sections: Risks", "checks.sections: should be a valid list"),
        ("\n  forbidden: ['']", "should hold a word or a figure"),
        ("\n  min_words: 9\n  max_words: 3", "min_words (9) is over max_words (3)"),
        (" none", "checks: should hold `key: value` lines"),
        ("\n  sections: [Risks", "the front matter is not valid YAML"),
    ],
)
def test_a_bad_override_is_an_error_that_names_the_file(grade, checks, problem):
    with pytest.raises(BadInput, match=r"^story\.md: ") as error:
        grade(with_front(checks))

    assert problem in str(error.value)


def test_checks_do_not_run_past_front_matter_that_cannot_be_read(grade):
    with pytest.raises(BadInput, match="not valid YAML"):
        grade(f"---\ntitle: a: b\n---\n{PLAIN}", min_words=1)


def test_text_that_the_rules_skip_is_still_checked_but_never_passed(grade):
    assert grade(GERMAN, min_words=5).status == "skipped"
    assert grade(GERMAN, min_words=500).status == "failed"
    assert grade(GERMAN, forbidden=["das geld"]).score == 0


def test_a_waived_finding_is_dropped(grade):
    waived = {"waived": lambda draft, finding: finding.rule == "missing-section"}

    assert grade(PLAIN, sections=["Risks"], context=waived).status == "passed"


def test_a_waiver_of_the_length_outlasts_an_edit():
    Path("policy.yaml").write_text("checks: {min_words: 500}")
    Path("story.md").write_text(PLAIN)
    halted = copydesk.revise("story.md")

    assert main(["review", halted.run_id, "--waive", "1"]) == 0

    Path("story.md").write_text(PLAIN + "Bring a coat.\n")
    assert copydesk.revise("story.md").outcome == "approved"


def test_front_matter_can_turn_every_check_off(broken):
    assert broken(f"---\nchecks: off\n---\n{PLAIN}", sections=["Risks"], min_words=500) == []


def test_missing_key_facts_are_named_in_a_gate_that_passes(grade):
    assert grade(PLAIN, key_facts=["Okafor"]).detail.endswith("with points off for key_facts")


def test_a_missing_section_waits_until_the_fixable_work_is_done():
    Path("policy.yaml").write_text("checks: {sections: [Risks]}")
    Path("story.md").write_text("It's worth noting that the hall opens on Saturday.\n")

    result = copydesk.revise("story.md")

    assert (result.outcome, [r.code for r in result.reasons]) == ("halted", ["house_check"])
    assert Path(result.output).read_text() == "The hall opens on Saturday.\n"


def test_a_model_cuts_a_forbidden_statement_that_the_judge_never_hears_of():
    def script(request):
        if request.wants == {"checks"}:
            return checks_for(request.text)
        if request.wants == {"replacements"}:
            return {"replacements": [{"id": 1, "text": "open"}]}
        return {"deductions": []}

    Path("story.md").write_text("The fund is a sure bet for savers in the town.\n")
    checks = {"forbidden": ["a sure bet", "zebra crossing"], "key_facts": ["Ada Voss"]}
    with ModelServer(script) as server:
        Path("policy.yaml").write_text(server.policy_yaml(checks=checks))
        assert main(["run", "story.md", "--gates", "judge"]) == 0

    assert Path("revised/story.md").read_text() == "The fund is open for savers in the town.\n"
    judged = [request.text for request in server.requests if request.wants == {"deductions"}]
    assert judged
    assert not any(word in text for text in judged for word in ("zebra", "Voss", "forbids"))


def test_a_forbidden_title_that_the_fixer_cannot_mend_halts_the_run():
    text = f"---\ntitle: A sure bet\n---\n{PLAIN}"
    Path("story.md").write_text(text)
    with ModelServer(lambda request: {"deductions": []}) as server:
        Path("policy.yaml").write_text(server.policy_yaml(checks={"forbidden": ["sure bet"]}))
        assert main(["run", "story.md", "--gates", "judge"]) == 1

    assert any(request.wants == {"replacements"} for request in server.requests)
    assert not Path("revised/story.md").exists()


@pytest.mark.parametrize("preset", ["news", "brief", "blog"])
def test_a_preset_changes_only_the_checks_and_the_samples_run(preset, capsys):
    assert main(["init", "--preset", preset]) == 0
    policy = Workspace.find().policy
    capsys.readouterr()

    assert policy.checks.any_on
    assert policy.model_dump(exclude={"checks"}) == Policy().model_dump(exclude={"checks"})
    written = yaml.safe_load(Path("policy.yaml").read_text("utf-8"))["checks"]
    assert set(written) == set(policy.checks.model_dump())
    main(["run", "articles", "--format", "json"])
    outcomes = {article["outcome"] for article in json.loads(capsys.readouterr().out)["articles"]}
    assert "halted" in outcomes and outcomes <= {"passed", "halted"}


def test_a_preset_never_overwrites_a_policy(capsys):
    Path("policy.yaml").write_text("engine: rules\n")

    main(["init", "--preset", "news"])

    assert Path("policy.yaml").read_text() == "engine: rules\n"
    assert "the preset is not in it" in capsys.readouterr().out
