"""Who decides on a model's edit: code for figures and names, the meaning check for the rest."""

import json

import pytest

from copydesk.article import Draft
from copydesk.article.edits import Splice
from copydesk.core.errors import BadReply, ProviderError
from copydesk.fixer import Attempts, edit_for, repair
from support.desk import checks_for, context_for, deduction, fenced_in, revise, script

TEXT = (
    "Police dramatically questioned the mayor. The hall is terribly cold.\n\n"
    "It isn't for shopping. It's for meeting.\n"
)
WORDINGS = {
    "dramatically questioned": "arrested",
    "terribly cold": "cold",
    "It isn't for shopping. It's for meeting.": "It's for meeting.",
}


def judging(wordings, points=12):
    return lambda text, *_: [deduction(q, points, why="Secret.") for q in wordings if q in text]


def run(text=TEXT, wordings=WORDINGS, check=checks_for, **policy):
    others = script(judging(wordings), lambda span: wordings[span["quote"]])
    context = context_for(lambda a: check(a.text) if a.role == "meaning" else others(a), **policy)
    return revise(text, context), context.models.asked


def calls(asked, role):
    return [call for call in asked if call.role == role]


def careful(prompt):
    return checks_for(prompt, lambda edit: "arrested" not in edit["after"])


def test_a_harmful_edit_is_dropped_alone_and_stays_as_a_suggestion():
    revision, _ = run(check=careful)
    assert revision.best.draft.text == (
        "Police dramatically questioned the mayor. The hall is cold.\n\nIt's for meeting.\n"
    )
    assert [edit.by for edit in revision.edits] == ["model", "model"]
    (finding,) = revision.findings
    assert (finding.quote, finding.suggestion) == ("dramatically questioned", "arrested")
    assert "changes the meaning: It says something else" in finding.fixer_note
    assert "the meaning check turned down 1 edit" in revision.reasons[0].message


def test_the_check_sees_each_edit_alone_with_codes_questions_and_not_the_reason():
    first = calls(run()[1], "meaning")[0]
    edits = json.loads(fenced_in(first.text, "edits"))
    assert [edit["id"] for edit in edits] == [1, 2, 3]
    assert edits[0]["after"] == "Police arrested the mayor. The hall is terribly cold."
    assert "drops the negation “not”" in edits[2]["noticed"]
    assert edits[2]["preceded_by"] == "The hall is terribly cold."
    assert "Secret" not in first.text + first.prompt.system


def fails_with(error):
    def check(prompt):
        raise error

    return check


@pytest.mark.parametrize(
    "check",
    [
        fails_with(BadReply("cut off")),
        lambda prompt: {"checks": []},
        lambda prompt: {"checks": [{"id": 9, "keeps_meaning": True, "reads_well": True}]},
        lambda prompt: {"checks": [{"id": 1, "keeps_meaning": True, "reads_well": False}]},
        lambda prompt: {
            "checks": [{"id": 1, "keeps_meaning": k, "reads_well": True} for k in (True, False)]
        },
    ],
)
def test_without_a_clear_yes_nothing_is_applied_and_no_request_is_sent_twice(check):
    revision, asked = run(wordings={"terribly cold": "cold"}, check=check)
    assert (revision.outcome, revision.edits) == ("halted", [])
    assert [finding.suggestion for finding in revision.findings] == ["cold"]
    prompts = [call.text for call in asked if call.role != "judge"]
    assert len(set(prompts)) == len(prompts)


def test_a_check_that_cannot_be_reached_is_an_error_and_applies_nothing():
    revision, _ = run(check=fails_with(ProviderError("it is down")))
    assert (revision.outcome, revision.edits) == ("error", [])
    assert revision.reasons[0].message == "meaning check: it is down"


def test_strict_guards_refuse_what_would_be_a_question():
    revision, _ = run(loop={"strict_guards": True})
    assert "It isn't for shopping." in revision.best.draft.text
    assert "the guards refused 1 edit" in revision.reasons[0].message


@pytest.mark.parametrize(
    ("before", "after", "objection"),
    [
        ("It cost a huge £4m on Monday.", "It cost £5m on Friday.", "“£5m”; changes the date"),
        ("It ran a whole 5 km.", "It ran 5 miles.", "changes the unit"),
        ("It was built, bravely, by Okafor.", "It was built.", "drops the name “Okafor”"),
        ("She bravely built it.", "Okafor built it.", "adds the name “Okafor”"),
        ("Then Ann boldly sued Bob.", "Then Bob was sued by Ann.", None),
        ("In Leeds, magic awaits.", "", None),
        ("Wash it, and love it.", "Keep it clean.", None),
        ("Whichever you pick, enjoy.", "", None),
        ("Flamingos simply wade by.", "Waders pass.", None),
        ("Okafor bravely built it.", "It was built.", "drops the name “Okafor”"),
        ("A bad one creaks like mad.", "You hear a bad one creak.", None),
        ("Buy your first pan today.", "Buy a pan.", None),
    ],
)  # fmt: skip
def test_what_code_holds_though_the_check_says_yes(before, after, objection):
    revision, _ = run(f"We went to Leeds. {before} It rained.\n", {before: after})
    refusals = [edit.refusal for round in revision.rounds for edit in round.refused]
    assert objection in refusals[0] if objection else (revision.edits and not refusals)


def test_two_edits_cannot_take_the_last_two_mentions_of_a_name():
    cuts = {"Magic awaits in Leeds.": "", "Joy lives in Leeds.": ""}
    revision, _ = run("It rained. Magic awaits in Leeds. It snowed. Joy lives in Leeds.\n", cuts)
    assert revision.best.draft.text.count("Leeds") == 1


def test_a_finding_that_the_fixer_declines_goes_to_a_person_with_the_reason():
    judge = script(judging(["terribly cold"]))
    declined = {"replacements": [{"id": 1, "text": None, "declined": "Only the writer knows."}]}
    context = context_for(lambda asked: declined if asked.role == "fixer" else judge(asked))
    revision = revise(TEXT, context)
    assert len(calls(context.models.asked, "fixer")) == 1
    assert revision.findings[0].fixer_note.endswith("Only the writer knows.")


def test_words_that_are_charged_again_after_two_rewrites_go_to_a_person():
    chain = ["terribly cold", "awfully chilly", "rather icy", "quite frosty", "a bit raw"]

    def judge(text, *_):
        return [deduction(q, 30 - 2 * n) for n, q in enumerate(chain) if q in text]

    answer = script(judge, lambda span: chain[chain.index(span["quote"]) + 1])
    revision = revise(TEXT, context_for(answer))
    assert [edit.after for edit in revision.edits] == chain[1:3]
    assert revision.findings[0].needs_person == "no_progress"


def test_a_rules_few_words_may_be_mended_with_their_whole_sentence():
    rule = {"id": "spot", "phrases": ["hot spot"], "points": 20, "why": "Tired."}

    def answer(asked):
        if asked.role == "fixer":
            (span,) = json.loads(fenced_in(asked.text, "spans"))
            assert span["sentence"] == "A hot spot is what the hall is."
            return {
                "replacements": [{"id": 1, "text": "The hall is busy.", "whole_sentence": True}]
            }
        return checks_for(asked.text) if asked.role == "meaning" else {"deductions": []}

    text = "It rained. A hot spot is what the hall is. We left.\n"
    revision = revise(text, context_for(answer, tells={"rules": [rule]}), ["tells"])
    assert revision.best.draft.text == "It rained. The hall is busy. We left.\n"


def test_the_houses_own_replacement_is_applied_as_written():
    rule = {"id": "km", "phrases": ["kilometers"], "replacement": "km", "why": "House style."}
    rule2 = {"id": "may", "phrases": ["may well"], "replacement": "will", "why": "Be sure."}
    context = context_for(tells={"rules": [rule, rule2]})
    revision = revise("It may well run 5 kilometers.\n", context, ["tells"])
    assert revision.best.draft.text == "It will run 5 km.\n"


def rule_finding(text, quote, **fields):
    start = text.index(quote)
    plain = {"gate": "tells", "rule": "misspelling", "category": "voice", "why": "", "fix": ""}
    return Draft(text).finding(start, start + len(quote), **plain | fields)


@pytest.mark.parametrize("keeps", [True, False])
def test_a_rules_suggestion_is_applied_only_if_the_meaning_check_passes_it(keeps):
    text = "Teh pool is shut."
    context = context_for(script(None, keeps=lambda edit: keeps))
    done = repair(Draft(text), [rule_finding(text, "Teh", suggestion="The")], Attempts(), context)
    assert done.candidate.text == ("The pool is shut." if keeps else text)
    assert [call.role for call in context.models.asked] == ["meaning"]


@pytest.mark.parametrize(
    "fields", [{"suggestion": "open"}, {"gate": "facts", "replacement": "open"}]
)
def test_with_no_model_neither_a_suggestion_nor_a_fact_is_edited(fields):
    text = "The pool is shut."
    done = repair(Draft(text), [rule_finding(text, "shut", **fields)], Attempts(), context_for())
    assert done.candidate.text == text


def test_the_judges_whole_sentence_is_fixed_and_not_a_rules_fragment_inside_it():
    rule = {"id": "spot", "phrases": ["hot spot"], "points": 20, "why": "Tired."}
    sentence = "A hot spot is what the hall is."

    def fixer(span):
        assert (span["quote"], span["also"]) == (sentence, ["“hot spot”: Tired."])
        return "The hall is busy."

    others = script(judging([sentence], points=2), fixer)
    context = context_for(
        lambda asked: {"deductions": []} if asked.role == "tells" else others(asked),
        tells={"rules": [rule]},
    )
    revision = revise(f"It rained. {sentence} We left.\n", context, ["tells", "judge"])
    assert revision.best.draft.text == "It rained. The hall is busy. We left.\n"


def test_a_suggested_cut_that_was_turned_down_goes_to_the_fixer_though_its_neighbour_changes():
    text = "It is awfully cold. Let that sink in. We left."
    cut = rule_finding(text, " Let that sink in.", suggestion="")
    attempts, context = Attempts(), context_for(script(None, keeps=lambda edit: False))
    repair(Draft(text), [cut], attempts, context)
    beside = edit_for(Draft(text), cut, Splice(6, 20, "cold. "), round=1)
    attempts.note_kept([beside])

    again = rule_finding(Draft(text).with_edits([beside]).text, " Let that sink in.", suggestion="")
    assert attempts.rule_wording(again, has_reader=True) is None
    assert attempts.tried(again)[0].startswith("a cut changes the meaning")
