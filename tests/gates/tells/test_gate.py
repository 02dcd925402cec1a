from dataclasses import replace

import pytest

from copydesk.article import Draft
from copydesk.gates import tells
from support.desk import context_for, revise

CROWDED = "It is a profound and poignant book about a vibrant and nuanced interplay of ideas."


def fixed(text):
    return revise(text, context_for(loop={"max_changed": 1}), ("tells",)).best.draft.text


def test_the_score_is_one_minus_the_points_shown(grade, filler):
    text = filler(2000) + "We delve into it.\r\nIt’s worth\r\nnoting that the wall fell."
    result = grade(text)
    assert [text[f.start : f.end] for f in result.findings] == [f.quote for f in result.findings]
    assert len(result.findings) == 2
    assert result.score == pytest.approx(1 - sum(f.points for f in result.findings) / 100)


def test_the_same_rate_of_tells_scores_the_same_at_any_length(grade, filler):
    part = filler(600) + "We delve into it.\n\n"
    assert grade(part * 10).score == pytest.approx(grade(part).score, abs=0.002)


def test_a_weak_signal_alone_is_free(rules_in):
    assert rules_in("The loss was profound, and the town felt it for years.") == []


def test_weak_signals_scattered_at_a_human_rate_are_free(rules_in, filler):
    assert rules_in((filler(300) + "The loss was profound.\n\n") * 8) == []


def test_a_cluster_is_charged_even_in_a_long_clean_article(rules_in, filler):
    assert "grand-adjective" in rules_in(filler(3000) + CROWDED)


def test_weak_signals_in_a_passing_article_are_shown_but_not_edited(grade, filler):
    result = grade((filler(60) + "She utilises the notes.\n\n") * 6)
    assert result.status == "passed"
    assert {(f.replacement, f.suggestion) for f in result.findings} == {(None, "uses")}


def test_the_same_weak_signals_are_edited_under_a_bar_that_they_fail(grade, filler):
    result = grade((filler(60) + "She utilises the notes.\n\n") * 6, **{"pass": 1})
    assert {finding.replacement for finding in result.findings} == {"uses"}


def test_a_weak_signal_is_edited_in_a_dense_article_but_not_in_a_clean_one(filler):
    weak = "Moreover, the gate sticks. Furthermore, it squeaks."
    assert fixed(weak).endswith(" It squeaks.")
    assert fixed(filler(300) + weak).endswith(weak)


def test_a_small_excess_of_weak_signals_is_charged_only_in_part(rules_in, filler):
    assert 0 < len(rules_in((filler(60) + "The loss was profound.\n\n") * 4)) < 4


@pytest.mark.parametrize(
    "text",
    [
        '"We delve into it," she said.',
        "> We delve into it.",
        "We met at the Rich Tapestry Tea Rooms.",
        "Run `delve into` now.",
        "<!-- copydesk off -->\nWe delve into it.\n<!-- copydesk on -->\n\nIt rained.",
    ],
)
def test_words_that_are_not_the_authors_are_not_charged(rules_in, text):
    assert rules_in(text) == []


def test_a_hard_fail_fails_the_gate_in_an_article_of_any_length(grade, filler):
    result = grade(filler(5000) + "Contact [Your Name] for tickets.")
    assert result.score > 0.9
    assert (result.status, result.metrics["score"]) == ("failed", 0)


def test_a_tracking_parameter_is_quoted_where_the_reference_is_defined(grade):
    [finding] = grade(
        "See [it][1].\n\n[1]: https://example.org/?a=1&utm_source=chatgpt.com"
    ).findings
    assert (finding.quote, finding.line) == ("utm_source=chatgpt.com", 3)
    assert finding.replacement is None


def test_a_waived_finding_costs_nothing():
    context = replace(context_for(), waived=lambda draft, finding: finding.rule == "delve")
    assert tells.grade(Draft("We delve into it."), context).score == 1


def test_one_draft_is_graded_afresh_under_another_policy():
    draft = Draft("We delve into it.")
    assert tells.find(draft, context_for())
    assert not tells.find(draft, context_for(tells={"disable": ["delve"]}))


@pytest.mark.parametrize(
    "text",
    [
        "Today's fast-paced world leaves no time.",
        "In today's digital age, filled with phones, we wait.",
        "It's [worth noting](https://example.org) that the gate sticks.",
        "She wove a rich tapestry of wool and silks.",
        "The sale was not merely a matter of luck but a plan.",
        "It does not just rain but also hails, a profound and poignant thing.",
        "When it rains—as it will—farmers wait. He ran—she hid—nobody saw. Ask him—him—to go.",
        "The nave holds a rich tapestry of saints.",
        "Pour on the syrup. Let that sink in.",
        "All that is left is a testament to her skill.",
        "Let me know if you'd like me to add your name.",
        "- Only time will tell.\n- It rained.",
    ],
)
def test_a_fix_that_would_be_wrong_in_its_place_is_left_to_a_writer(grade, text):
    findings = grade(text).findings
    assert findings and all(finding.fix for finding in findings)
    assert [finding.replacement for finding in findings] == [None] * len(findings)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("# We Delve Into Maps\n\nText.", "# We Dig Into Maps\n\nText."),
        ("Sure! Here is the article:\n\nIt rots.\n", "It rots.\n"),
        ("We delve\ninto Ann's maps.", "We dig\ninto Ann's maps."),
    ],
)
def test_a_fix_fits_its_surroundings(before, after):
    assert fixed(before) == after


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("It is old. It's worth noting that\nthe gate sticks.", "It is old.\nThe gate sticks."),
        ("1. It's worth\n   noting that\n   the gate sticks.", "1. The gate sticks."),
        ("It's **worth noting** that the gate sticks.", "**Note** that the gate sticks."),
        ("**In today's fast-paced world,** people rush.", "**These days,** people rush."),
        ('It\'s worth noting that "all left" was a lie.', 'Note that "all left" was a lie.'),
        ("It's worth noting that n is small.", "Note that n is small."),
        ("It is short (it's worth noting that it ends).", "It is short (note that it ends)."),
        ("- 🌱 It's worth noting that it sticks.", "- 🌱 It sticks."),
        ("It's worth noting that one door sticks.", "Note that one door sticks."),
        ("In today's fast-paced world, delving into it pays.", "These days, digging into it pays."),
        ("In today's fast-paced world, it's worth noting that few walk.", "These days, few walk."),
        ("She delves a little deeper into it.", "She digs a little deeper into it."),
    ],
)
def test_a_classic_tell_is_fixed_even_alone_in_a_passing_article(filler, before, after):
    assert fixed(filler(300) + before) == filler(300) + after


@pytest.mark.parametrize(
    "text",
    [
        "Der Bürgermeister hat die neue Brücke am Montag eröffnet.",
        "De gemeente heeft besloten dat de brug in maart open is. Er is water in het hotel.",
        "O prefeito abriu a nova ponte. A obra custou muito dinheiro, mas não é uma surpresa.",
        "Pormestari avasi uuden sillan maanantaina. Silta maksoi paljon rahaa kaupungille.",
        "Мэр открыл новый мост.",
        "日本語の文章です。Python と Rust の API を使って開発します。",
    ],
)
def test_another_language_is_reported_as_not_checked(grade, text):
    result = grade(text)
    assert (result.status, result.score) == ("skipped", None)
    assert "not checked" in result.detail


@pytest.mark.parametrize(
    "text",
    [
        "Closed Monday.",
        "- numpy\n- scipy\n- pandas\n- pytest\n- mypy\n- httpx\n- uvicorn\n- fastapi",
        "- eggs\n- crème fraîche\n- jalapeño purée\n- café au lait",
        "Flights leave Los Angeles for La Paz, Rio de Janeiro, Las Vegas.",
        "Run this:\n\n```\nde la que el los\n```",
    ],
)
def test_short_lists_and_code_are_still_english(grade, text):
    assert grade(text).status == "passed"


def test_a_foreign_paragraph_in_an_english_article_is_named_as_unchecked(grade, filler):
    german = "Der Bürgermeister hat die neue Brücke am Montag eröffnet, und das ist auch gut. " * 2
    result = grade(f"Hello.\n\n{german}\n\n{filler(200)}")
    assert result.status == "passed"
    assert "line 3" in result.unchecked[0]


def test_a_built_in_fix_is_only_suggested_in_a_title(grade):
    findings = grade("---\ntitle: We delve into maps\n---\nWe delve into charts.").findings
    assert [(f.replacement, f.suggestion) for f in findings] == [(None, "dig"), ("dig", None)]
