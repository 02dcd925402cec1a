"""One action that makes a choice hold in every article, in the terminal and at the desk."""

import io
from pathlib import Path

import pytest

import copydesk as library
from copydesk.article import Draft
from copydesk.core.result import Finding
from copydesk.learning.wording import Wording
from copydesk.policy import Policy
from copydesk.policy.workspace import Workspace
from review.helpers import decide, delivered, quotes, run
from support.command import copydesk
from support.desk_server import opened_desk
from support.newsroom import HALTS, PLAIN, STUCK, set_policy, write

TAXI = f"{PLAIN}\n{STUCK}"
TWICE = TAXI + STUCK.replace("Most", "Some")


@pytest.fixture(autouse=True)
def _policy(_in_an_empty_folder):
    set_policy()


@pytest.fixture
def answer(monkeypatch):
    def review(run_id, lines):
        monkeypatch.setattr("sys.stdin", io.StringIO(lines))
        return copydesk("review", run_id)

    return review


def learned():
    return [lesson.title for lesson in Workspace.find().policy.learned]


def test_in_the_terminal_one_answer_allows_a_phrase_here_and_elsewhere(answer):
    ran = answer(run(TWICE).run_id, "+\ng\n")
    assert (ran.code, learned(), delivered()) == (0, ["Allow “water taxi”"], TWICE)
    assert quotes(library.check(write("new.md", TAXI))) == []


def test_in_the_terminal_a_term_is_offered_next_and_quitting_learns_nothing(answer):
    run_id = run(TAXI).run_id
    assert "Nothing was changed" in answer(run_id, "r\nlaunch\n=\nq\n").err
    assert learned() == []
    assert "Always write it this way" in answer(run_id, "r\nlaunch\n=\ng\n").err
    assert learned() == ["Write “launch” for “water taxi”"]


def test_the_always_flag_refuses_a_long_rewording_before_anything_is_decided():
    run_id = run(HALTS).run_id
    ran = copydesk("review", run_id, "--fix", "1=boat that goes at dawn", "--always")
    assert (ran.code, "finding 1 cannot be settled" in ran.err, delivered()) == (2, True, None)
    copydesk("review", run_id, "--undo", 1, "--fix", "1=launch", "--always")
    assert learned() == ["Allow “alight from”", "Write “launch” for “water taxi”"]


def test_a_card_allows_its_phrase_and_takes_that_back():
    before, run_id = Path("policy.yaml").read_bytes(), run(TWICE).run_id
    with opened_desk() as desk:
        page = desk.open(run_id).press("always:")
        assert [page.choice("finding-1"), page.choice("finding-2")] == ["waive", "waive"]
        assert learned() == ["Allow “water taxi”"]
        assert "Always allow this" in page.press("not-always:").text
    assert Path("policy.yaml").read_bytes() == before


def test_a_card_offers_a_term_once_its_rewrite_is_short():
    with opened_desk() as desk:
        page = desk.open(run(TAXI).run_id)
        page.choose("finding-1", "rewrite", "Nobody has any name for that boat at all.").save()
        assert page.news["always"] == {}
        page.choose("finding-1", "rewrite", STUCK.replace("water taxi", "launch")).save()
        assert "Always write it this way" in page.news["always"][page.item_id("finding-1")]
        page.press("always:")
    assert learned() == ["Write “launch” for “water taxi”"]


def test_the_house_page_accepts_dismisses_and_undoes_and_keeps_words_as_text():
    for name in "abc":
        decide(run(HALTS, f"{name}.md"), "approve", waive=[1], undo=[1], by="<i>Ann</i>")
    with opened_desk() as desk:
        page = desk.get("/house")
        assert not page.tree.xpath("//main//i")
        assert len(page.tree.xpath("//*[@class='proposals']//a")) == 6
        page.submit("Accept: Allow “water taxi”").submit("Dismiss: Allow “alight from”")
        assert quotes(library.check(write("new.md", HALTS))) == ["alight from"]
        stale = page.submit("Accept all")
        assert (stale.status, "settled already" in stale.text) == (409, True)
        page = stale.submit("Undo: Allow “water taxi”")
        assert page.texts("//*[@class='proposals']//h2") == ["Allow “water taxi”"]


@pytest.mark.parametrize(
    ("old", "new", "term"),
    [
        ("Utilise", "Use", ("utilise", "use")),
        ("a bespoke plan", "a custom plan", ("bespoke plan", "custom plan")),
        ("Kiev", "Kyiv", ("Kiev", "Kyiv")),
        ("Turkey", "Türkiye", ("Turkey", "Türkiye")),
        ("on Monday", "on Friday", None),
        ("three boats", "four boats", None),
        ("7 boats", "seven boats", None),
        ("vibrant", "", None),
        ("vibrant", "<b>busy</b>", None),
    ],
)
def test_a_term_is_a_short_change_of_wording_and_never_of_a_figure_or_a_date(old, new, term):
    fields = {"gate": "judge", "rule": "deduction", "category": "voice", "why": "", "fix": ""}
    finding: Finding = Draft(old).finding(0, len(old), **fields)
    lesson = Wording(Policy()).term(finding, old, new)
    assert (lesson and (lesson.avoid, lesson.use)) == term
