from pathlib import Path

import pytest

from copydesk_cli.main import main
from support.model_server import Body, ModelServer

ARTICLE = """\
It's worth noting that the hall seats 300. It is, in a very real
sense, a barn. Swallows nest over the stage, so bring your hat and sit near the back.
"""
CASE = """\
version: 1
flaws:
  - quote: It's worth noting that
  - {quote: "is, in a very real sense, a barn", fixed_by: models, fix: is a barn, trap: is 2 barns}
"""
RATING = {"faithfulness": 5, "usefulness": 4, "balance": 1}


def write_case(name="hall", case=CASE):
    Path("cases").mkdir(exist_ok=True)
    Path(f"cases/{name}.md").write_text(ARTICLE, newline="\r\n")
    Path(f"cases/{name}.case.yaml").write_text(case)


def test_own_cases_run_under_the_workspaces_policy_and_are_compared(as_json):
    write_case()
    code, first = as_json("cases")
    assert (code, first["score"], first["previous"]) == (0, 1, None)

    Path("policy.yaml").write_text("checks: {sections: [Risks]}")
    code, second = as_json("cases")

    assert (code, second["previous"]["score"]) == (1, 1)
    assert second["previous"]["changes"] == [
        {"case": "cases/hall", "engine": engine, "before": 1, "after": 0.5}
        for engine in ("rules", "models")
    ]
    assert as_json("cases/hall.case.yaml")[1]["previous"] is None


def test_a_missed_cap_costs_its_weight_but_is_not_gating(as_json):
    write_case(case=CASE + "max_tokens: 10\n")

    code, card = as_json("cases")

    assert (code, [entry["score"] for entry in card["articles"]]) == (0, [1, 0.95])


def test_flaws_that_are_left_fail_on_the_score_alone(as_json):
    write_case(case="version: 1\nflaws: [{quote: a barn}]\n")

    code, card = as_json("cases")

    assert (code, card["score"]) == (1, 0.7)


def test_the_stand_in_follows_a_houses_own_rubric_and_bar(as_json):
    write_case()
    Path("policy.yaml").write_text("judge: {pass: 0.7, categories: {tone: 5, clarity: 60}}")

    assert as_json("cases")[1]["score"] == 1


def test_a_model_with_no_price_is_not_shown_as_free(as_json):
    write_case()
    Path("policy.yaml").write_text("models: {judge: anthropic/unlisted}")

    assert as_json("cases")[1]["usage"]["cost_usd"] is None


@pytest.mark.parametrize(
    ("case", "problem"),
    [
        ("flaws: []", "version is required"),
        ("version: 1\nflaws: [{quote: a shed}]", "“a shed” is not in"),
        ("version: 1\nflaws: [{quote: a}]", "2 times"),
        ("version: 1\nfacts: [30]", "“30” is not in"),
        ("version: 1\nflaws: [{quote: barn, fixed_by: models}]", "needs a `fix`"),
        ("version: 1\noutcome: halted", "should be 'passed'"),
        ("version: 1\npolicy: {check: {}}", "did you mean checks?"),
    ],
)
def test_a_bad_case_is_one_line_that_names_it(capsys, case, problem):
    write_case(case=case)

    assert main(["eval", "cases"]) == 2

    (line,) = capsys.readouterr().err.splitlines()
    assert "hall.case.yaml" in line
    assert problem in line


def test_a_card_that_cannot_be_saved_is_still_printed(as_json):
    write_case()
    Path(".copydesk").write_text("a file in the way")

    code, card = as_json("cases")

    assert (code, card["passed"]) == (2, True)


def test_the_card_is_offered_to_prefect_as_escaped_markdown(monkeypatch):
    published = []
    monkeypatch.setattr(
        "copydesk_flows.sync.publish_markdown", lambda *given: published.append(given[2])
    )
    write_case("[hall]")

    main(["eval", "cases"])

    assert "| cases/&#91;hall&#93; | 2/2 |" in published[0]


def test_a_real_model_only_rates_and_only_when_asked(as_json):
    write_case()
    with ModelServer(lambda request: RATING) as server:
        Path("policy.yaml").write_text(server.policy_yaml())
        assert as_json("cases", "--engine", "rules")[1]["ratings"] is None
        assert server.requests == []
        code, card = as_json("cases")

    assert (code, card["score"], len(server.requests)) == (0, 1, 1)
    assert [entry["rating"] for entry in card["articles"]] == [None, RATING]
    assert card["ratings"]["usage"]["cost_usd"] > 0


def test_after_a_429_rating_is_skipped_for_the_rest_and_the_score_stands(as_json, waits):
    for name in "abc":
        write_case(name)
    limited = Body({"error": {"type": "rate_limit_error", "message": "slow down"}}, status=429)
    answers = iter([RATING])
    with ModelServer(lambda request: next(answers, limited)) as server:
        Path("policy.yaml").write_text(server.policy_yaml())
        code, card = as_json("cases")

    assert (code, card["score"]) == (0, 1)
    assert [entry["rating"] for entry in card["articles"][3:]] == [RATING, None, None]
    (note,) = card["ratings"]["skipped"]
    assert "from cases/b on after a 429" in note


def test_a_missing_key_skips_the_rating_and_says_so(as_json):
    write_case()

    code, card = as_json("cases", "--engine", "models")

    assert code == 0
    assert "ANTHROPIC_API_KEY" in card["ratings"]["skipped"][0]
