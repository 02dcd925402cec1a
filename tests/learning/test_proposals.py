import json
from pathlib import Path

import pytest

import copydesk as library
from copydesk import Choice, Copydesk, Decision
from copydesk.api import BadInput, Lesson
from review.helpers import decide, quotes, run
from support.command import copydesk
from support.newsroom import FIXABLE, HALTS, PLAIN, STUCK, run_night, set_policy, write

TAXI = f"{PLAIN}\n{STUCK}"
POLICY = Path("policy.yaml")
CRAFT = ["dory", "skiff", "punt", "wherry", "coracle", "dinghy", "lighter"]


@pytest.fixture(autouse=True)
def _policy(_in_an_empty_folder):
    set_policy()


def house(*flags):
    ran = copydesk("learn", "house", *flags, "--format", "json")
    assert ran.code == 0, ran.err
    return json.loads(ran.out)


def titles():
    return [proposal["title"] for proposal in house()["proposals"]]


def settle(text, names, verb="approve", **picks):
    for name in names:
        decide(run(text, f"{name}.md"), verb, **picks)


def raised(text, name="new.md"):
    return quotes(library.check(write(name, text)))


def test_a_phrase_waived_in_three_articles_is_proposed_and_holds_only_once_accepted():
    assert house()["proposals"] == []
    before = POLICY.read_bytes()
    settle(TAXI + STUCK.replace("Most", "Some"), "ab", waive=[1, 2])
    assert titles() == []
    settle(TAXI, "c", waive=[1])
    [proposal] = house()["proposals"]
    assert (proposal["allow"], proposal["findings_affected"]) == ("water taxi", 5)
    assert "3 articles" in proposal["evidence"]
    assert {f["article"] for f in proposal["findings"]} == {f"articles/{n}.md" for n in "abc"}
    assert (POLICY.read_bytes(), raised(TAXI)) == (before, ["water taxi"])

    assert [p["status"] for p in house("--apply", "--by", "Bo")["proposals"]] == ["accepted"]
    assert (titles(), raised(TAXI)) == ([], [])
    assert "Accepted by Bo" in POLICY.read_text()
    house("--undo", proposal["id"])
    assert (POLICY.read_bytes(), raised(TAXI)) == (before, ["water taxi"])


def test_a_dismissed_proposal_stays_dismissed_until_that_is_undone():
    settle(TAXI, "abc", waive=[1])
    id = house()["proposals"][0]["id"]
    house("--dismiss", id)
    settle(TAXI, "d", waive=[1])
    assert (house("--apply")["proposals"], raised(TAXI)) == ([], ["water taxi"])
    assert "settled already" in copydesk("learn", "house", "--accept", id).err
    house("--undo", id)
    assert titles() == ["Allow “water taxi”"]


def test_a_phrase_that_is_often_mended_or_whose_edit_is_kept_is_not_proposed():
    settle(HALTS, "abc", waive=[1], undo=[1])
    assert sorted(titles()) == ["Allow “alight from”", "Allow “water taxi”"]
    settle(HALTS, "d", fix={1: "launch"})
    assert titles() == []


def test_agents_bulk_actions_and_decisions_taken_back_count_for_nothing():
    settle(TAXI, "ab", waive=[1])
    settle(TAXI, "c", waive=[1], via="agent")
    settle(TAXI, "d", waive=[1], bulk=True)
    result = run(TAXI, "e.md")
    choices = {result.findings[0].id: Choice(pick="waive", bulk=True)}
    library.decide(result.run_id, Decision(choices=choices))
    assert titles() == []
    decide(result := run(TAXI, "f.md"), waive=[1])
    assert titles()
    copydesk("review", result.run_id, "--reopen")
    assert titles() == []


def test_facts_and_hard_fails_are_never_learned_away():
    write("notes.txt", "The bill came to £7m.\n")
    text = "---\nsources: [notes.txt]\n---\n\nThe bill came to £9m. Ask [Insert name] about it.\n"
    for name in "abcde":
        result = run(text, f"{name}.md")
        assert {"facts", "placeholder"} <= {f.hard_fail or f.gate for f in result.findings} | {
            f.gate for f in result.findings
        }
        decide(result, "approve", waive=range(1, len(result.findings) + 1))
    assert titles() == []
    with Copydesk.open() as desk:
        assert not any(map(desk.tools.house.always, desk.review(result.run_id).items))
        with pytest.raises(BadInput, match="hard fail"):
            desk.tools.house.learn(Lesson(allow="Ask [Insert name]"), "Ann")


def test_a_rewording_that_recurs_becomes_a_term():
    settle(TAXI, "a", fix={1: "launch"})
    settle(TAXI, "bc", rewrite={1: STUCK.replace("water taxi", "launch").strip()})
    assert [p["title"] for p in house("--apply")["proposals"]] == [
        "Write “launch” for “water taxi”"
    ]
    assert "call the morning boat a launch and" in Path(run(TAXI, "new.md").output).read_text()


def test_a_misspelling_that_keeps_being_waived_joins_the_houses_words():
    text = f"{PLAIN}\nThe crew recieve their pay on Friday.\n"
    settle(text, "abc", waive=[1])
    assert [(p["kind"], p["word"]) for p in house("--apply")["proposals"]] == [("word", "recieve")]
    assert raised(text) == []


@pytest.mark.parametrize("elsewhere", ["waive", "fix", "keep"])
def test_a_rule_that_is_mostly_waived_is_turned_off_where_that_happens(elsewhere):
    rule = {"id": "craft", "phrases": CRAFT, "points": 20, "why": "Say boat."}
    set_policy(tells={"rules": [rule]})
    texts = [f"{PLAIN}\nShe rowed the {craft} home.\n" for craft in CRAFT]
    for number, text in enumerate(texts):
        folder, pick = ("sailing", "waive") if number < 5 else ("news", elsewhere)
        settle(text, [f"{folder}/{number}"], **{pick: {1: "boat"} if pick == "fix" else [1]})
    [proposal] = house("--apply")["proposals"]
    folder = None if elsewhere == "waive" else "articles/sailing/"
    assert (proposal["disable"], proposal.get("folder")) == ("craft", folder)
    assert (titles(), raised(texts[0], "sailing/new.md")) == ([], [])
    assert raised(texts[0], "sailing-news/new.md") == (["dory"] if folder else [])
    house("--undo", proposal["id"])
    assert raised(texts[0], "sailing/new.md") == ["dory"]


def test_a_lesson_holds_under_an_override_and_makes_due_only_the_articles_that_it_touches():
    set_policy(overrides=[{"paths": "articles/b.md", "tells": {"allow": ["quay"]}}])
    write("a.md", PLAIN + FIXABLE), write("b.md", TAXI.replace("water taxi", "water\ntaxi"))
    assert run_night()[1]["b.md"].outcome == "halted"
    with Copydesk.open() as desk:
        desk.tools.house.learn(Lesson(allow="water taxi"), "Ann")
        desk.tools.house.learn(Lesson(avoid="jetty", use="pier"), "Ann")
    summary, _ = run_night()
    assert [(e.state, e.outcome) for e in summary.entries] == [
        ("unchanged", "passed"),
        ("ran", "passed"),
    ]


def test_a_bad_entry_is_refused_with_its_line():
    POLICY.write_text("learned:\n  - allow: robust\n  - avoid: utilise\n")
    assert "policy.yaml:3: learned.1: avoid and use go" in copydesk("learn", "house").err


def test_a_night_mentions_each_proposal_once():
    settle(TAXI, "abc", waive=[1])
    assert "1 new proposal in `copydesk learn house`" in copydesk("batch").out
    assert "proposal" not in copydesk("batch").out


def test_a_lesson_on_one_weak_signal_lets_no_other_off():
    text = f"{PLAIN}\nThe pier is a significant asset.\n\nIts pull on the town is profound.\n"
    text += "\nThe view is remarkable.\n\nThe repairs were extensive.\n"
    before = raised(text)
    for free in {"significant", "profound", "remarkable", "extensive"}.difference(before):
        set_policy(learned=[{"allow": free}])
        assert raised(text) == before
        set_policy(tells={"allow": [free]})
        freed = raised(text)
    assert len(freed) < len(before)


def test_one_passage_that_many_articles_share_does_not_turn_off_its_rule():
    rule = {"id": "asides", "patterns": [r"as [\w ]+ would say"], "points": 20, "why": "Cut it."}
    set_policy(tells={"rules": [rule]})
    text = f"{PLAIN}\nIt is late, as my very old aunt from the island would say.\n"
    settle(text, "abcde", waive=[1])
    assert titles() == []
    for name in ("uncle", "cousin", "nephew"):
        settle(text.replace("very old", f"{name}s old"), [name], waive=[1])
    assert titles() == ["Turn off the rule asides"]


def test_a_term_holds_only_where_its_rule_charges_the_words():
    inn = f"{PLAIN}\nThe inn is nestled in a valley.\n"
    settle(inn, "abc", "grade", rewrite={1: "The inn is in a valley."})
    assert [(p["avoid"], p["use"]) for p in house("--apply")["proposals"]] == [("nestled in", "in")]
    other_senses = "\nThe kitten nestled in her lap. A wren had nestled in the eaves.\n"
    revised = Path(run(inn + other_senses, "new.md").output).read_text()
    assert revised == inn.replace("nestled ", "") + other_senses


def test_a_term_from_a_models_deduction_is_only_suggested():
    set_policy(learned=[{"avoid": "nestled in", "use": "in", "where": "deduction"}])
    result = run(f"{PLAIN}\nThe kitten nestled in her lap.\n")
    assert (result.edits, [finding.suggestion for finding in result.findings]) == ([], ["in"])


def test_one_text_that_is_uploaded_three_times_is_one_article():
    def waive(text):
        with Copydesk.open() as desk:
            decide(desk.run(desk.upload(text)), "approve", waive=[1])

    for _ in range(3):
        waive(TAXI)
    assert titles() == []
    waive(f"{TAXI}\nIt rains.\n"), waive(f"{TAXI}\nIt snows.\n")
    assert titles() == ["Allow “water taxi”"]


def test_a_contradicted_entry_keeps_its_comment_and_holds_again_after_an_undo():
    POLICY.write_text(before := "learned:\n- allow: hidden gem  # agreed with Sam\n")
    text, term = f"{PLAIN}\nThe inn is a hidden gem.\n", Lesson(avoid="hidden gem", use="find")
    with Copydesk.open() as desk:
        desk.tools.house.learn(Lesson(allow="hidden gem"), "Ann")
        desk.tools.house.learn(term, "Ann")
    assert POLICY.read_text().startswith(before)
    assert "is a find." in Path(run(text).output).read_text()
    house("--undo", term.id)
    assert (POLICY.read_text(), raised(text)) == (before, [])
