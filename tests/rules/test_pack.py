import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from copydesk.article import Draft
from copydesk.policy.tells import TellsPolicy
from copydesk.rules.catalogue import all_rules, failures
from copydesk.rules.findings import find
from copydesk.rules.hits import find_hits
from copydesk.rules.pack import SPELLING_RULES, built_in, built_in_alternatives, load_pack
from copydesk.rules.patterns import Matcher, alternatives, parse
from support.desk import context_for, revise
from support.shared import REPO

RULES = [r for r in built_in().values() if r.patterns or r.replace or r.detector]
FIXES = [(r.id, *pair) for r in RULES for pair in r.examples.fixed.items() if pair[0] != pair[1]]
SUGGESTIONS = [(r.id, a, b) for r in RULES for a, b in r.examples.suggested.items() if a != b]


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.id)
def test_a_rule_has_advice_and_examples_and_they_hold(rule):
    assert rule.fix and rule.examples.no_match
    assert rule.examples.match or rule.examples.fixed or rule.examples.suggested
    assert rule.examples.fixed or not rule.replace
    assert rule.examples.suggested or not rule.suggest
    assert failures(rule.id, TellsPolicy()) == []


@pytest.mark.parametrize(("name", "before", "after"), FIXES)
def test_the_fixers_guards_accept_a_rules_own_fix(name, before, after, monkeypatch):
    monkeypatch.setattr("copydesk.rules.findings.chargeable", lambda hits, *_: hits)
    spelling = next((key for key, rule in SPELLING_RULES.items() if rule == name), None)
    others = [other for other in built_in() if other != name]
    context = context_for(tells={"disable": others, "pass": 1, "spelling": spelling})
    rest = "\n\nThe ferry left at six, and nobody on the quay had seen it go."
    assert revise(before + rest, context, ("tells",)).best.draft.text == after + rest


@pytest.mark.parametrize(("name", "before", "after"), SUGGESTIONS)
def test_an_accepted_suggestion_is_not_charged_again_and_loses_no_fact(name, before, after):
    pack = load_pack(TellsPolicy())
    was, now = (find_hits(Draft(text), pack) for text in (before, after))
    assert len(now) < len(was) and (name == "emoji-heading" or not now)
    if not built_in()[name].slip:
        facts = r"\d+|(?<=[a-z,] )[A-Z]\w+"
        assert re.findall(facts, after) == re.findall(facts, before)


def test_every_released_rule_can_still_be_named():
    released = (REPO / "tests/data/released-rule-ids.txt").read_text().split()
    assert set(released) <= set(all_rules([]))


def test_rules_still_match_after_a_second_thread_has_read_the_pack_again():
    def rules_in(text, **keys):
        return [finding.rule for finding in find(Draft(text), context_for(tells=keys))]

    assert rules_in("We delve into it.") == ["delve"]
    built_in.cache_clear()
    assert rules_in("We delve into it.", allow=["a policy not seen before"]) == ["delve"]


def found(pattern, text):
    return [match[0] for _, match in Matcher([(parse(pattern), None)]).matches(Draft(text).prose)]


@pytest.mark.parametrize(
    ("pattern", "text", "expected"),
    [
        ("reach|reach out", "We reach out.", ["reach", "reach out"]),
        (r"a (b|c)|[|]d|e\|f", "a c |d e|f", ["a c", "|d", "e|f"]),
        ("^so|too", "So it is, so too. So: so, e.g. so.", ["So", "too", "So"]),
        ("^i hope", "It opens in May. I hope it was... I hope.", ["I hope", "I hope"]),
        ("^launch", "## 🚀 Launch the launch", ["Launch"]),
        (r"^no \w+\. just", "No fuss. Just oats.", ["No fuss. Just"]),
        ("(?<=is |are )here", "It is here, we are here, come here.", ["here", "here"]),
        ("(?<!a |are )foster", "A foster, are foster, we Foster.", ["Foster"]),
        (r"\b(\w+) \1|x", "It is the the end.", ["the the"]),
        ("used", "Under-used, unused, used-up and used.", ["used"]),
        (r"utiliz\w+", "Under-utilized, reutilized.", ["utilized"]),
        (r"(a) b|(c) \2", "So c c, a b.", ["c c", "a b"]),
        (r"(?P<x>b)-(?P=x)|\x41\.\d{2}", "b-b a.12", ["b-b", "a.12"]),
        (r"a \w+ (big|small) cat", "A very big cat, a big dog.", ["A very big cat"]),
        ("a{1,2}b|c{2,}", "So aab, ccc.", ["aab", "ccc"]),
        (" ?per cent", "A per cent.", [" per cent", "per cent"]),
        ("(?i)café", "İİ CAFÉ", ["CAFÉ"]),
    ],
)
def test_what_a_pattern_matches(pattern, text, expected):
    assert found(pattern, text) == expected


def test_every_pattern_compiles():
    matcher = load_pack(TellsPolicy()).matcher
    assert all(part.regex for _, part in matcher.alternatives)
    assert all(part.regex for r in RULES for s in r.suggest for part in built_in_alternatives(s))
    assert list(matcher.matches(Draft("We delve into it.").prose))


@pytest.mark.parametrize("source", [r"a\w+", r"a.*?b", r"a{2,}", r"[+*]b++"])
def test_no_repeat_is_left_unbounded(source):
    [part] = alternatives(parse(source))
    longest = part.regex.match("aa" + "x" * 500 + "b")
    assert longest is None or len(longest[0]) < 70


WORDS = st.sampled_from(["ab", "abs", "b", "it's", "c", "ab-c"])
PIECES = st.sampled_from(
    ["ab", "abs?", "(ab|b)", "(b )?c", "a[bd]", r"\w+", "it's", "ab-c", "(?<=b )c", "ab(s|)", "b?c"]
)


@given(st.lists(PIECES, min_size=1, max_size=3), st.lists(WORDS, max_size=8))
def test_the_index_finds_what_a_plain_search_finds(pieces, words):
    source, text = " ".join(pieces), " ".join(words)
    plain = re.search(rf"(?<![\w'-])(?:{source})(?!-?\w)", text)
    prose = Draft(text).prose
    indexed = {match.span() for _, match in Matcher([(parse(source), None)]).matches(prose)}
    assert plain is None or any(start <= plain.start() < end for start, end in indexed)
    assert all(re.compile(source).match(text, start) for start, _ in indexed)


def test_the_index_loses_no_match_of_a_built_in_pattern():
    texts = [text for rule in RULES for text in (*rule.examples.match, *rule.examples.suggested)]
    prose, matcher = Draft("\n\n".join(texts)).prose, load_pack(TellsPolicy()).matcher
    searched = {
        (form.rule.id, match.span())
        for form, part in matcher.alternatives
        for match in part.regex.finditer(prose.text)
        if part.may_stand(match, prose)
    }
    assert len(searched) > 100
    assert searched <= {(form.rule.id, match.span()) for form, match in matcher.matches(prose)}


def test_every_built_in_pattern_opens_with_plain_text():
    """One that does not has to search the whole of every article."""
    matcher = load_pack(TellsPolicy()).matcher
    assert [form.rule.id for form, part in matcher.alternatives if "" in part.openings] == []
