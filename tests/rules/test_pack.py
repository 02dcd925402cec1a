import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from copydesk.article import Draft
from copydesk.policy.tells import TellsPolicy
from copydesk.rules.examples import failures
from copydesk.rules.expressions import branches, has_its_words, runnable
from copydesk.rules.findings import find
from copydesk.rules.pack import built_in, load_pack
from copydesk.rules.patterns import Matcher
from support.desk import context_for, revise

RULES = built_in().values()
FIXES = [(r.id, *pair) for r in RULES for pair in r.examples.fixed.items() if pair[0] != pair[1]]


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.id)
def test_a_rule_has_advice_and_examples_and_they_hold(rule):
    assert rule.fix and rule.examples.no_match
    assert rule.examples.match or rule.examples.fixed
    assert rule.examples.fixed or not rule.replace
    assert failures(rule.id, TellsPolicy()) == []


@pytest.mark.parametrize(("name", "before", "after"), FIXES)
def test_the_fixers_guards_accept_a_rules_own_fix(name, before, after):
    # Enough unfixable signals follow that a weak rule's fix is offered too.
    crowd = "\n\nIt was a profound, poignant, palpable and enduring paradox."
    others = [other for other in built_in() if other not in (name, "grand-adjective")]
    context = context_for(tells={"disable": others})
    assert revise(before + crowd, context, ("tells",)).best.draft.text == after + crowd


def test_rules_still_match_after_a_second_thread_has_read_the_pack_again():
    def rules_in(text, **keys):
        return [finding.rule for finding in find(Draft(text), context_for(tells=keys))]

    assert rules_in("We delve into it.") == ["delve"]
    built_in.cache_clear()
    assert rules_in("We delve into it.", allow=["a policy not seen before"]) == ["delve"]


@pytest.mark.parametrize(
    ("source", "expected"),
    [("it (is|was) so", True), ("its? (very )?is(?! x)", True), ("it (was|were) so", False)],
)
def test_a_pattern_is_not_compiled_for_a_text_that_lacks_its_words(source, expected):
    assert has_its_words(source, "it is so") == expected


def test_every_pattern_compiles():
    [matcher] = load_pack(TellsPolicy()).matchers
    matcher.compile()
    assert list(matcher.matches("We delve into it."))


@pytest.mark.parametrize("source", [r"a\w+", r"a.*?b", r"a{2,}", r"[+*]b++"])
def test_no_repeat_is_left_unbounded(source):
    longest = re.match(runnable(source), "aa" + "x" * 500 + "b")
    assert longest is None or len(longest[0]) < 70


def test_only_top_level_alternatives_are_split():
    assert branches(r"a (b|c)|[|]d|e\|f") == ["a (b|c)", "[|]d", r"e\|f"]


WORDS = st.sampled_from(["ab", "abs", "b", "it's", "c", "ab-c"])
PIECES = st.sampled_from(
    ["ab", "abs?", "(ab|b)", "(b )?c", "a[bd]", r"\w+", "it's", "ab-c", "(?<=b )c", "ab(s|)", "b?c"]
)


@given(st.lists(PIECES, min_size=1, max_size=3), st.lists(WORDS, max_size=8))
def test_the_index_finds_what_a_plain_search_finds(pieces, words):
    source, text = " ".join(pieces), " ".join(words)
    plain = re.search(rf"(?<![\w'-])(?:{source})(?!-?\w)", text)
    indexed = {match.span() for _, match in Matcher([(source, None)]).matches(text)}
    assert plain is None or has_its_words(source, text)
    assert plain is None or any(start <= plain.start() < end for start, end in indexed)
    assert all(re.compile(source).match(text, start) for start, _ in indexed)
