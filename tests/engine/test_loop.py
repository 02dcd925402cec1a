import re
from pathlib import Path

import pytest

from copydesk.core.errors import LimitReached, ProviderError
from support.desk import context_for, deduction, fenced_in, revise, script

TEXT = (
    "The hall is terribly cold. The roof is awfully old. The floor is dreadfully worn.\n\n"
    "Volunteers meet there to mend chairs, drink tea and argue about the paint for the door.\n"
)
PLAIN = {"terribly cold": "cold", "awfully old": "old", "dreadfully worn": "worn"}


def charging(prices):
    """A judge that charges for each of these phrases while it is in the text."""
    return lambda text, *seat: [deduction(q, points) for q, points in prices.items() if q in text]


def plainly(span):
    return PLAIN.get(span["quote"])


def codes(revision):
    return [reason.code for reason in revision.reasons]


def test_a_flawed_draft_is_fixed_and_passes():
    revision = revise(TEXT, context_for(script(charging(dict.fromkeys(PLAIN, 6)), plainly)))
    assert (revision.outcome, revision.scores) == ("passed", [0.82, 1.0])
    assert revision.best.draft.text.startswith("The hall is cold. The roof is old.")


def test_one_runs_nitpick_is_not_edited_while_there_are_agreed_findings():
    def judge(text, round, panel, run):
        nitpick = [deduction("awfully old", 1)] if run == 1 else []
        return charging({"terribly cold": [12, 11, 11, 20, 20][run - 1]})(text) + nitpick

    revision = revise(TEXT, context_for(script(judge, plainly)))
    assert [edit.before for edit in revision.edits] == ["terribly cold"]


def test_with_nothing_agreed_the_median_run_is_fixed():
    def judge(text, round, panel, run):
        own = ["terribly cold", "awfully old", "dreadfully worn", "drink tea", "mend chairs"]
        return [] if round else [deduction(own[run - 1], 10 + run)]

    revision = revise(TEXT, context_for(script(judge, plainly)))
    assert [edit.before for edit in revision.edits] == ["dreadfully worn"]


def test_a_worse_candidate_is_discarded_and_the_next_attempt_differs():
    judge = charging({"terribly cold": 12, "icy": 30})
    revision = revise(TEXT, context_for(script(judge, lambda s: "cold" if "tried" in s else "icy")))
    assert revision.scores == [0.88, 0.88, 1.0]
    assert [round.kept for round in revision.rounds] == [True, False, True]
    assert [(edit.round, edit.after) for edit in revision.edits] == [(2, "cold")]


def test_a_discarded_candidate_teaches_about_untouched_text():
    def judge(text, round, *seat):
        late = {"dreadfully worn": 25} if round else {}
        return charging({"terribly cold": 12, **late})(text)

    revision = revise(TEXT, context_for(script(judge, plainly)))
    assert [edit.before for edit in revision.edits] == ["terribly cold", "dreadfully worn"]
    assert revision.outcome == "passed"


def test_no_text_is_graded_twice_so_nothing_passes_by_retrying():
    def judge(text, round, *seat):
        return charging({"terribly cold": 12, "icy": 30})(text) if round < 2 else []

    context = context_for(script(judge, lambda span: "icy"))
    revision = revise(TEXT, context)
    assert (revision.outcome, codes(revision)) == ("halted", ["no_progress"])
    assert sum(asked.role == "judge" for asked in context.models.asked) == 10


def test_an_unquoted_deduction_halts_before_any_fix():
    judge = lambda *_: [deduction("terribly cold", 2), deduction(None)]  # noqa: E731
    revision = revise(TEXT, context_for(script(judge, plainly)))
    assert (codes(revision), revision.edits) == (["unquoted_deduction"], [])


def test_the_round_limit_halts_with_the_best_version():
    prices = {"terribly cold": 12, "awfully old": 12}
    fixer = lambda span: plainly(span) if span["id"] == 1 else None  # noqa: E731
    revision = revise(TEXT, context_for(script(charging(prices), fixer), loop={"max_rounds": 1}))
    assert (codes(revision), revision.scores) == (["limit"], [0.76, 0.88])


def test_the_costliest_edits_are_made_within_the_share_of_words_that_may_change():
    prices = {"terribly cold": 11, "awfully old": 20}
    context = context_for(script(charging(prices), plainly), loop={"max_changed": 0.04})
    revision = revise(TEXT, context)
    assert [edit.before for edit in revision.edits] == ["awfully old"]
    assert "max_changed" in revision.reasons[0].message


def failing_in_round_one(error):
    def judge(text, round, *seat):
        if round:
            raise error
        return [deduction("terribly cold", 12)]

    return revise(TEXT, context_for(script(judge, plainly)))


def test_a_spent_budget_halts_and_an_ungraded_candidate_is_never_kept():
    revision = failing_in_round_one(LimitReached("the budget is spent"))
    assert (revision.outcome, codes(revision), revision.edits) == ("halted", ["limit"], [])


def test_an_outage_is_an_error_and_not_a_verdict():
    revision = failing_in_round_one(ProviderError("unreachable"))
    assert (revision.outcome, codes(revision)) == ("error", ["gate_error"])
    assert revision.best.draft.text == TEXT


def test_a_passing_draft_gets_one_round_for_a_safe_replacement():
    revision = revise(f"It's worth noting that the hall is open. {TEXT}", context_for(), ["tells"])
    assert revision.scores[0] >= 0.9
    assert (revision.outcome, [edit.after for edit in revision.edits]) == ("passed", ["The"])


def test_an_article_that_no_gate_could_check_does_not_pass():
    revision = revise("```\nonly code\n```\n", context_for(), ["tells", "judge"])
    assert (revision.outcome, revision.best.score) == ("halted", None)


def test_the_median_run_is_tried_when_the_fixer_has_nothing_for_the_agreed_findings():
    def judge(text, round, panel, run):
        own = ["terribly cold", "awfully old", "dreadfully worn", "drink tea", "argue about"]
        return [deduction("mend chairs", 6)] + [deduction(own[run - 1], 4 + run)] * (round == 0)

    revision = revise(TEXT, context_for(script(judge, plainly)))
    assert (revision.outcome, revision.scores) == ("passed", [0.87, 0.87, 0.94])


def test_a_hard_fail_is_a_reason_even_where_a_passing_gate_quotes_the_same_words():
    def answer(asked):
        hard = [deduction("Studies show", 3, hard_fail="invented_citation", why="Made up.")]
        return {"deductions": hard if asked.role == "judge" else [], "replacements": []}

    revision = revise(
        f"Studies show that tea heals. {TEXT}", context_for(answer), ["tells", "judge"]
    )
    assert revision.reasons[-1].model_dump() == {"code": "hard_fail", "message": "line 1: Made up."}


def test_an_upheld_hard_fail_does_not_spread_to_the_same_words_in_speech():
    residue = deduction("Gladly!", 5, hard_fail="chatbot_residue", context="Gladly! The hall")
    judge = lambda text, round, *seat: [] if round else [residue]  # noqa: E731
    text = f'Gladly! {TEXT}\n"Gladly! Come in," said Ann.\n'
    assert revise(text, context_for(script(judge, lambda span: ""))).outcome == "passed"


def test_a_hard_fail_is_still_held_when_a_cut_beside_it_gives_it_a_capital():
    citation = "the Quux Institute found that tea heals"

    def judge(text, round, *seat):
        flaws = [deduction("Frankly,", 3), deduction(citation, 3, hard_fail="invented_citation")]
        return [] if round else flaws

    def fixer(span):
        return "" if span["quote"] == "Frankly," else None

    revision = revise(f"Frankly, {citation}.\n\n{TEXT}", context_for(script(judge, fixer)))
    assert revision.best.draft.text.startswith("The Quux")
    assert revision.outcome == "halted"
    assert "hard_fail" in codes(revision)


@pytest.mark.parametrize(("kind", "edited"), [(None, ["delve"]), ("invented_citation", [])])
def test_a_safe_fix_has_its_turn_when_a_wider_finding_is_stuck_unless_that_is_a_hard_fail(
    kind, edited
):
    wide = "Studies delve into its past"

    def judge(text, *seat):
        return [deduction(wide, 12, hard_fail=kind)] if wide in text else []

    answer = script(judge, plainly)
    context = context_for(lambda a: {"deductions": []} if a.role == "tells" else answer(a))
    revision = revise(f"{wide}. {TEXT}", context, gates=("tells", "judge"))
    assert [edit.before for edit in revision.edits] == edited


def checked_late(verdict, rounds):
    """A run whose fact-checker sees that "£9" is wrong only in these readings of its sentence."""
    Path("notes.md").write_text("The roof cost £4.")
    styling = script(charging({"terribly cold": 12, "awfully old": 12}), plainly)
    readings = []

    def answer(asked):
        if asked.role != "facts":
            return styling(asked)
        readings.append(asked)
        fault = {"verdict": verdict, "quotes": ["The roof cost £4."], "wrong": "£9", "mend": "£4"}
        pieces = re.split(r"\[(\d+)\] ", fenced_in(asked.text, "article"))
        seen = len(readings) in rounds
        return {
            "verdicts": [
                {"id": n, **(fault if seen and "£9" in words else {"verdict": "not_a_claim"})}
                for n, words in zip(pieces[1::2], pieces[2::2], strict=True)
            ]
        }

    text = f"---\nsources: [notes.md]\n---\n\n{TEXT.replace(' old.', ' old and cost £9.')}"
    return revise(text, context_for(answer, facts={"search": "none"}), ["facts", "judge"])


@pytest.mark.parametrize("verdict", ["refuted", "overstated"])
@pytest.mark.parametrize("reading", [1, 2])
def test_a_fault_in_unchanged_words_counts_against_both_versions(verdict, reading):
    revision = checked_late(verdict, [reading])
    assert [edit.after for edit in revision.edits] == ["cold", "old"]
    assert [finding.quote for finding in revision.findings] == ["£9"]
    assert (revision.outcome, revision.scores) == ("halted", sorted(revision.scores))


@pytest.mark.parametrize("has_model", [True, False])
def test_a_probable_slip_is_mended_or_goes_to_a_person(has_model):
    answer = script(None)
    models = lambda asked: {"deductions": []} if asked.role == "tells" else answer(asked)  # noqa: E731
    context = context_for(models if has_model else None)
    revision = revise(f"The the pool is shut. {TEXT}", context, ["tells"])
    assert revision.outcome == ("passed" if has_model else "halted")
    assert revision.best.draft.text.startswith("The pool") is has_model
    assert ("house_check" in codes(revision)) is not has_model


def test_with_no_model_a_safe_fix_is_kept_though_it_uncovers_a_wrong_figure():
    Path("notes.md").write_text("The roof cost £4 million to mend.")
    body = "It's worth noting that the roof cost £9 million to mend."
    text = f"---\nsources: [notes.md]\n---\n\n{body}\n"
    revision = revise(text, context_for(), ["tells", "facts"])
    assert [edit.after for edit in revision.edits] == ["The"]
    assert (codes(revision), revision.scores) == (["unverified_claim"], [0.96, 1])


@pytest.mark.parametrize(("runs", "outcome"), [(2, "passed"), (3, "halted")])
@pytest.mark.parametrize("rounds", [[0, 1], [1], [0]])
def test_a_contradiction_that_most_runs_see_goes_to_a_person_uncut(runs, outcome, rounds):
    def judge(text, round, panel, run):
        clash = deduction("The roof is new", 1, category="self_contradiction")
        return charging({"terribly cold": 12})(text) + [clash] * (run <= runs and round in rounds)

    revision = revise(f"{TEXT}\nThe roof is new.\n", context_for(script(judge, plainly)))
    assert (revision.outcome, [edit.after for edit in revision.edits]) == (outcome, ["cold"])
    assert codes(revision) == ["unverified_claim"] * (outcome == "halted")
