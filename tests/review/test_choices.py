"""What each choice does to the text, and what later runs remember of it."""

import io
from pathlib import Path

import pytest

import copydesk
from copydesk import Decision
from copydesk.api import BadInput
from copydesk.article.edits import replay
from review.helpers import (
    KEPT,
    NOTES,
    decide,
    decision,
    delivered,
    night,
    quotes,
    recorded,
    run,
    run_sourced,
    waiting,
)
from support.correcting import models_that_correct
from support.desk import checks_for, deduction
from support.model_server import ModelServer
from support.newsroom import HALTS, PASSES, PLAIN, RULES, set_policy, write

BOTH = "Riders alight from the water taxi at the pier, which is truly splendid."


def check(name="a.md"):
    return copydesk.check(Path("articles", name))


@pytest.fixture
def suggesting():
    """A run of BOTH with one edit, a finding, and a finding that suggests "fine"."""
    words = {"truly splendid": "fine"}

    def answer(request):
        if request.wants == {"checks"}:
            return checks_for(request.text, lambda edit: False)
        if request.wants == {"replacements"}:
            return {"replacements": [{"id": 2, "text": "fine"}]}
        return {"deductions": [deduction(quote, 12) for quote in words if quote in request.text]}

    with ModelServer(answer, api="openai") as server:
        set_policy(**server.policy_data(judge={"runs": 1}))
        result = run(f"{PLAIN}\n{BOTH}\n", gates=["tells", "judge"])
        assert [(f.quote, f.suggestion) for f in result.findings] == [
            ("water taxi", None),
            ("truly splendid", "fine"),
        ]
        yield result


def test_an_undone_edit_is_never_made_again_by_run_batch_or_check():
    assert decide(run(PASSES), undo=[1]).outcome == "passed"
    assert delivered() == PASSES
    longer = f"# The ferry\n\nIt rained all week.\n\n{PASSES.replace('at six', 'at dawn')}"
    write("a.md", longer)
    assert night().edits == run(longer).edits == []
    assert (delivered(), quotes(check()), "waived" in check().notes[0]) == (longer, [], True)


def test_a_waiver_holds_for_one_place_in_one_article():
    text = f"{PASSES}\nDogs and their owners must alight from the stern, after everybody else.\n"
    decide(run(text), undo=[2])
    assert [finding.line for finding in check().findings] == [4]
    write("b.md", text)
    assert len(check("b.md").findings) == 2


def test_waivers_can_be_cleared(halted, desk):
    decide(halted, undo=[1], waive=[1])
    assert (quotes(check()), desk.clear_waivers(halted.run_id)) == ([], True)
    assert (quotes(check()), night().outcome) == (["alight from", "water taxi"], "halted")


def test_undoing_an_edit_that_a_later_round_rewrote_brings_back_the_first_words():
    flaws = {"old ramp": (30, "worn slope"), "the worn slope": (20, "the jetty")}

    def script(request):
        quote = next((quote for quote in flaws if quote in request.text), None)
        if request.wants == {"deductions"}:
            return {"deductions": [deduction(quote, flaws[quote][0])] if quote else []}
        if request.wants == {"checks"}:
            return checks_for(request.text)
        return {"replacements": [{"id": 1, "text": flaws[quote][1]}]}

    with ModelServer(script, api="openai") as server:
        set_policy(**server.policy_data(judge={"runs": 1}))
        passed = run(PASSES, gates=["judge"])
        assert [edit.round for edit in passed.edits] == [1, 2]
        new = decide(passed, undo=[1])
    assert (new.outcome, delivered(), "Edit 2" in new.notes[0]) == ("passed", PASSES, True)


def test_the_edits_that_are_left_still_lead_from_the_source_and_can_be_undone_later(halted):
    new = decide(halted, waive=[1])
    assert (new.outcome, quotes(new), waiting()) == ("passed", [], [])
    assert replay(HALTS, new.edits) == delivered() == KEPT
    assert (decide(new, undo=[1]).outcome, delivered()) == ("passed", HALTS)


def test_a_rewording_is_graded_but_not_edited_again(halted):
    new = decide(halted, "approve", reword={1: "all alight from"})
    assert (new.outcome, quotes(new)) == ("approved", ["alight from", "water taxi"])
    assert "Cyclists all alight from the" in delivered()


def test_an_accepted_suggestion_is_a_persons_edit(suggesting, desk):
    new = decide(suggesting, accept=[2])
    assert [(edit.after, edit.by) for edit in new.edits][-1] == ("fine", "person")
    assert [(choice.pick, choice.wording) for choice in recorded(desk)] == [("accept", "fine")]


def test_a_rewrite_starts_from_the_sentence_as_it_reads_and_replaces_the_choices_in_it(
    suggesting, desk
):
    taxi = suggesting.findings[0].id
    first = {"undo": [1], "accept": [2]}
    opening = desk.preview(suggesting.run_id, decision(suggesting, **first)).openings[taxi]
    assert opening == BOTH.replace("truly splendid", "fine")

    mine = opening.replace("water taxi", "bus")
    preview = desk.preview(suggesting.run_id, decision(suggesting, **first, rewrite={1: mine}))
    assert (preview.draft.text, preview.clashes) == (f"{PLAIN}\n{mine}\n", {})
    assert preview.openings[suggesting.findings[1].id] == mine
    new = decide(suggesting, "approve", **first, rewrite={1: mine})
    assert (delivered(), quotes(new)) == (f"{PLAIN}\n{mine}\n", [])


def test_two_rewrites_of_one_sentence_are_never_spliced_into_a_third(suggesting, desk):
    rewrites = {1: "Riders leave the bus at the pier, which is truly splendid.", 2: "Go by boat."}
    preview = desk.preview(suggesting.run_id, decision(suggesting, rewrite=rewrites))
    assert preview.draft.text == f"{PLAIN}\nGo by boat.\n"
    with pytest.raises(BadInput, match="finding 1 is in the sentence that finding 2 rewrites"):
        decide(suggesting, rewrite=rewrites)


@pytest.mark.parametrize(
    ("name", "text", "words", "expected"),
    [
        (
            "a.md",
            "[The water taxi](https://example.org) runs late.\n",
            "It is late.",
            "It is late.\n",
        ),
        ("a.md", "**The water taxi** runs late.\n", "It is late.", "It is late.\n"),
        ("a.md", "- Walk.\n- Take the water taxi.\n- Swim.\n", "", "- Walk.\n- Swim.\n"),
        ("a.html", "<p><b>The water taxi</b> runs late. Walk.</p>\n", "", "<p>Walk.</p>\n"),
        ("a.html", "<p>The water taxi runs late.</p>\n", "Bus & boat.", "<p>Bus &amp; boat.</p>\n"),
    ],
)
def test_a_rewrite_leaves_no_stray_markup(name, text, words, expected):
    decide(run(text, name), "approve", rewrite={1: words})
    assert delivered(name) == expected


def test_neighbouring_sentences_can_both_be_cut():
    halted = run("Walk there. Or take the water taxi. The water taxi is late.\n")
    decide(halted, "approve", rewrite={1: "", 2: ""})
    assert delivered().split() == ["Walk", "there."]


def test_a_list_item_goes_when_each_of_its_sentences_is_cut():
    halted = run("- Walk.\n- Take the water taxi. The water taxi is late.\n- Swim.\n")
    decide(halted, "approve", rewrite={1: "", 2: ""})
    assert delivered() == "- Walk.\n- Swim.\n"


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        (
            "a.html",
            "<p>All <i>alight from</i> it.</p>\n",
            "<p>All <i>quit: &lt;now&gt;</i> it.</p>\n",
        ),
        (
            "a.md",
            "---\ntitle: All water taxi it\n---\n\nGo.\n",
            '---\ntitle: "All quit: <now> it"\n---\n\nGo.\n',
        ),
    ],
)
def test_a_persons_words_are_escaped_for_their_place(desk, name, text, expected):
    result = run(text, name)
    made = decision(result, **{"reword" if result.edits else "fix": {1: "quit: <now>"}})
    assert desk.preview(result.run_id, made).draft.text == expected


def test_other_choices_on_the_same_words_are_refused_by_number():
    second = decide(run(PASSES), reword={1: "use as a water taxi"})
    assert "earlier version in revised/articles/a.md" in second.notes[-1]
    with pytest.raises(BadInput, match="finding 1 is on words"):
        decide(second, undo=[1], fix={1: "go"})


def test_a_waived_finding_is_kept_from_the_judge_and_costs_no_second_panel():
    def script(request):
        if request.wants == {"deductions"}:
            return {"deductions": [deduction("two crates of eggs", 20)]}
        return {"replacements": []}

    with ModelServer(script, api="openai") as server:
        set_policy(**server.policy_data(judge={"runs": 1}))
        halted = run(PLAIN, gates=["judge"])
        made = len(server.requests)
        new = decide(halted, waive=[1])
        assert (new.outcome, new.usage.calls, len(server.requests)) == ("passed", 0, made)

        server.script = lambda request: {"deductions": [deduction("crates of eggs on board", 20)]}
        assert run(PLAIN, gates=["judge"]).outcome == "passed"
    assert server.requests[-1].text == server.requests[0].text


def test_an_undone_correction_is_not_made_again_and_never_looks_like_a_pass():
    right, wrong = "The new ramp cost £4.2 million.", "The new ramp cost £2.4 million."
    with models_that_correct("£2.4 million", "£4.2 million", right):
        passed = run_sourced(f"{PLAIN}\n{wrong}", f"{PLAIN}\n{right}\n")
        assert [edit.after for edit in passed.edits] == ["£4.2 million"]
        text = Path("articles/a.md").read_text()
        for result in (decide(passed, undo=[1]), night(), run(text), check()):
            assert (result.outcome, result.edits, delivered()) == ("approved", [], text)
            assert result.gates["facts"].status == "failed"
            assert "A person waived “£2.4 million”" in result.notes[-1]


def test_an_undone_correction_lapses_only_when_its_evidence_changes():
    right, wrong = "The new ramp cost £4.2 million.", "The new ramp cost £2.4 million."
    with models_that_correct("£2.4 million", "£4.2 million", right):
        decide(run_sourced(f"{PLAIN}\n{wrong}", f"{PLAIN}\n{right}\n"), undo=[1])
        write("notes.txt", f"{PLAIN}\n{right}\nThe chair thanked the staff.\n")
        assert night().edits == []
    right = right.replace("4.2", "5.1")
    write("notes.txt", f"{PLAIN}\n{right}\n")
    with models_that_correct("£2.4 million", "£5.1 million", right):
        lapsed = night()
    assert ([edit.after for edit in lapsed.edits], lapsed.dismissed) == (["£5.1 million"], [])


@pytest.mark.parametrize("claim", ["Members were told that the bill came to £5m.", "It cost £7m."])
def test_a_waived_fact_lapses_only_when_its_evidence_changes(claim):
    decide(run_sourced(claim), "approve", waive=[1])
    write("notes.txt", f"{NOTES}The chair thanked the staff.\n")
    assert night().outcome == "approved"
    write("notes.txt", NOTES.replace("£7m", "£9m"))
    lapsed = night()
    assert (lapsed.outcome, lapsed.dismissed, len(lapsed.findings)) == ("halted", [], 1)


@pytest.mark.parametrize("lead", ["Cyclists ", "", f"{PLAIN}\n"])
def test_an_edit_reworded_to_nothing_is_one_cut_that_takes_its_space(lead):
    cut = decide(run(f"{lead}alight from the boat by the old ramp.\n"), "approve", reword={1: ""})
    assert [(edit.before, edit.after) for edit in cut.edits] == [("alight from ", "")]
    assert delivered() == f"{lead}the boat by the old ramp.\n"


def test_a_waived_hard_fail_is_approved_and_its_edits_can_still_be_undone():
    text = f"{PASSES}\nIt opens on [INSERT DATE].\n"
    approved = decide(run(text), waive=[1])
    assert (approved.outcome, approved.gates["tells"].status) == ("approved", "failed")
    assert (decide(approved, undo=[1]).outcome, delivered()) == ("approved", text)


def test_what_is_waived_in_one_piped_article_is_still_raised_in_the_next(monkeypatch):
    def piped(action):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(PLAIN.encode())))
        return action("-")

    set_policy(checks={"sections": ["Fares", "Times"]})
    assert decide(decide(piped(copydesk.revise), waive=[1]), waive=[1]).outcome == "approved"
    assert quotes(piped(copydesk.check)) == quotes(piped(copydesk.revise)) == [None, None]


def test_a_confirmation_lapses_when_the_source_changes_its_figure(desk):
    confirmed = decide(run_sourced("The new ramp cost £7m to build."), "approve", confirm=[1])
    assert (confirmed.outcome, [one.how for one in confirmed.dismissed]) == (
        "approved",
        ["confirmed"],
    )
    assert [choice.pick for choice in recorded(desk)] == ["confirm"]
    write("notes.txt", f"{NOTES}The chair thanked the staff.\n")
    assert night().outcome == "approved"
    write("notes.txt", NOTES.replace("£7m", "£9m"))
    lapsed = night()
    assert (lapsed.outcome, lapsed.dismissed, len(waiting())) == ("halted", [], 1)


def test_a_confirmation_lapses_when_the_line_beside_it_changes_its_words():
    notes = "Members approved the new ramp on Monday.\n"
    halted = run_sourced("The new ramp got the nod from members.", notes)
    assert decide(halted, confirm=[1]).outcome == "approved"
    write("notes.txt", notes.replace("approved", "postponed"))
    assert night().outcome == "halted"


def test_a_persons_correction_is_raised_again_when_the_source_changes_its_figure():
    halted = run_sourced("Members were told that the bill came to £5m.")
    assert decide(halted, rewrite={1: "The ramp cost the board £7m."}).outcome == "approved"
    write("notes.txt", NOTES.replace("£7m", "£9m"))
    assert night().outcome == "halted"


def test_a_claim_that_is_called_right_against_its_source_is_raised_when_that_changes():
    wrong = run_sourced("Members were told that the bill came to £5m.")
    assert wrong.findings[0].probably_wrong
    assert decide(wrong, confirm=[1]).outcome == "approved"
    write("notes.txt", NOTES.replace("£7m", "£9m"))
    assert night().outcome == "halted"


def test_confirming_in_bulk_leaves_out_what_no_source_has(desk):
    halted = run_sourced("The new ramp cost £7m to build.\n\nIt will carry 4,000 cars a day.")
    choices = desk.review(halted.run_id).confirm_all()
    new = desk.decide(halted.run_id, Decision(choices=choices))
    assert (new.outcome, quotes(new)) == ("halted", ["It will carry 4,000 cars a day."])
    assert [choice.bulk for choice in recorded(desk)] == [True]


@pytest.mark.parametrize("how", ["rewrite", "text"])
def test_a_sentence_that_a_person_has_corrected_is_not_sent_back_as_a_doubt(desk, how):
    wrong, mine = "Members were told that the bill came to £5m.", "The ramp cost the board £7m."
    halted = run_sourced(wrong)
    text = desk.files(halted.run_id).version().text.replace(wrong, mine)
    new = decide(halted, **({"text": text} if how == "text" else {"rewrite": {1: mine}}))
    assert (new.outcome, new.findings, delivered()) == ("approved", [], text)


def test_a_correction_that_the_source_contradicts_is_still_raised():
    halted = run_sourced("Members were told that the bill came to £5m.")
    new = decide(halted, rewrite={1: "Members were told that the bill came to £8m."})
    assert (new.outcome, new.findings[0].probably_wrong) == ("halted", True)


def test_a_change_of_style_leaves_a_claim_as_doubtful_as_it_was():
    halted = run_sourced("The water taxi cost £7m to build.")
    [jargon] = [n for n, f in enumerate(halted.findings, 1) if f.rule == RULES[1]["id"]]
    new = decide(halted, rewrite={jargon: "The boat cost £7m to build."})
    assert [finding.not_confirmed for finding in new.findings] == [True]


def test_a_cut_leaves_no_second_space_and_no_empty_heading():
    halted = run("## Water taxi\n\nRiders alight from boats here.\n")
    assert decide(halted, "approve", reword={1: ""}, fix={1: ""}).outcome == "passed"
    assert delivered() == "Riders boats here.\n"
