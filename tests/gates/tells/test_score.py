"""What an edit can gain, and what a draft must do to pass."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from copydesk.article import Draft
from copydesk.gates import judge, tells
from copydesk.rules.pack import built_in
from support.desk import context_for, revise
from support.shared import REPO

PROSE = REPO / "tests/data/prose"
PLAIN = "The ferry left at six with the mail, and nobody on the quay had seen it go."
FLAWED = [
    text
    for rule in built_in().values()
    if not rule.hard_fail
    for text in (*rule.examples.match, *rule.examples.fixed, *rule.examples.suggested)
]
PARAGRAPHS = st.lists(st.sampled_from([*FLAWED, *[PLAIN] * 40]), min_size=1, max_size=4)


def assert_no_edit_gains_more_than_is_shown(text, gate):
    context = context_for()
    before = gate.grade(Draft(text), context)
    for mended in before.findings:
        wording = mended.suggestion if mended.replacement is None else mended.replacement
        if wording is None:
            continue
        after = gate.grade(Draft(text[: mended.start] + wording + text[mended.end :]), context)
        shown = sum(f.points for f in before.findings if f.overlaps(mended))
        assert (after.score or 0) - before.score <= shown / 100 + 1e-9, mended.quote
        shift = len(wording) - len(mended.quote)
        for other in (f for f in before.findings if f.points and not f.overlaps(mended)):
            start, end = (at + shift * (other.start >= mended.end) for at in other.span)
            still = sum(f.points for f in after.findings if f.start < end and start < f.end)
            assert still >= other.points, (mended.quote, other.quote)


@settings(max_examples=60)
@given(st.lists(PARAGRAPHS, min_size=1, max_size=6), st.sampled_from([0, 10, 28, 60]))
def test_an_edit_gains_only_its_own_points_and_leaves_other_findings_standing(paragraphs, padding):
    text = "\n\n".join([*map(" ".join, paragraphs), *[PLAIN] * padding])
    assert_no_edit_gains_more_than_is_shown(text, tells)


def test_a_cut_that_lengthens_a_run_of_short_sentences_hides_no_other_finding():
    text = (
        "Not only did it rain but it froze. No fuss. No fees. Just bread. The pump is undeniably"
        " noisy. It means early starts. It means wet feet. It means no holidays."
    )
    assert_no_edit_gains_more_than_is_shown(text, tells)


@pytest.mark.parametrize("path", sorted(PROSE.glob("glossy/*.md")), ids=lambda path: path.stem)
def test_a_glossy_draft_fails_and_the_rules_fixes_do_not_get_it_through(path):
    text, context = path.read_text("utf-8"), context_for()
    assert_no_edit_gains_more_than_is_shown(text, judge)
    revision = revise(text, context, ("tells",))
    assert revision.outcome == "halted"
    assert tells.grade(Draft(revision.best.draft.text), context).score == revision.best.score


@pytest.mark.parametrize("path", sorted(PROSE.glob("plain/*.md")), ids=lambda path: path.stem)
def test_a_plain_draft_passes_untouched(path):
    revision = revise(path.read_text("utf-8"), context_for(), ("tells", "judge"))
    assert (revision.outcome, revision.edits) == ("passed", [])


def test_a_fix_that_adds_words_makes_no_other_finding_cheaper():
    rule = {"id": "re", "phrases": ["re"], "why": "Terse.", "replacement": "on the matter of"}
    text = "She wrote re the gate. We delve into it.\n\n" + f"{PLAIN}\n\n" * 32
    context = context_for(tells={"rules": [rule]})
    before, after = (
        tells.grade(Draft(version), context).findings[-1]
        for version in (text, text.replace(" re ", " on the matter of "))
    )
    assert (after.rule, after.points) == ("delve", before.points)


def test_repeating_a_flaw_never_makes_it_free(grade, filler):
    scores = [grade(filler(120) + "The town is vibrant.\n\n" * n).score for n in (5, 50, 9000)]
    assert scores == sorted(scores, reverse=True) and scores[-1] < 0.9


def test_a_finding_costs_something_in_an_article_of_any_length(grade, filler):
    [finding] = grade(filler(120_000) + "See https://example.org/a?utm_medium=mail now.").findings
    assert finding.points == 0.01


@pytest.mark.parametrize(
    "text",
    [
        "In the fast-paced world of kettles, Brewly is making waves. It's more than a kettle;"
        " it's a journey into flavour, and it is set to delight tea fans of all ages.",
        "The Arlo is not just a lamp, but a stunning centrepiece — and a timeless one."
        " We delved into the archive for its shape. It costs £80 and goes on sale in May.",
    ],
)
def test_a_short_piece_of_puffery_fails_even_after_its_fixes(text):
    assert revise(text, context_for(), ("tells",)).outcome == "halted"


def test_a_word_inside_a_cliche_is_not_edited_at_no_points(grade):
    findings = grade("It seamlessly blends old and new. We delve into it.").findings
    assert all(finding.points for finding in findings)
