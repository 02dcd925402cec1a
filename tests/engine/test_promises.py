"""The promises, held against a judge and a fixer that do their worst."""

import random
import re
from functools import cache
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from copydesk.article import WORD, Draft
from copydesk.article.edits import Splice, replay
from copydesk.core.errors import BadReply
from copydesk.fixer import edit_for
from copydesk.gates import tells
from support.desk import context_for, deduction, revise, script

SENTENCES = [
    "The rather grand hall may cost up to £2.4 million.",
    "Work cannot start before 14 March, said planner Ines Okafor.",
    "The somewhat leaky roof is not included.",
    "Walkers face a truly awful detour of 3 km.",
    "See the [very long report](https://example.org/r) for more.",
    "Run `plan --all` to get a **really** full list.",
    'A neighbour called it "a frankly silly idea" at the meeting.',
    "The café 🌱 stays quite busy through the wet months.",
]
FACTS = re.compile(
    r"\bmay\b|up to|£[\d.]+ million|cannot|\bnot\b|\d+ (?:March|km|miles)|Ines Okafor|Zed\w+"
    r"|\(https[^)]*\)|`[^`]*`|\"[^\"]*\"|\d+|\bnever\b",
    re.IGNORECASE,
)
DAMAGE = [
    (r"\d", "9"),
    ("may", "will"),
    ("up to ", ""),
    ("cannot", "can"),
    (r"\bnot ", ""),
    (r"\bis\b", "is never"),
    ("km", "miles"),
    ("March", "April"),
    ("Okafor", "Zedwick"),
    ("million", "billion"),
    ("example", "elsewhere"),
    ("--all", "--none"),
    ("silly", "good"),
    (r"\Z", " for 7 days"),
    (r"(?s).+", ""),
]
PADDING = r"(?:rather|somewhat|truly|very|quite|frankly) "

seeds = pytest.mark.parametrize("seed", range(30))


def facts_of(text):
    """A word may gain a capital by coming to open a sentence, but speech may not."""
    return [fact if fact[0] == '"' else fact.lower() for fact in FACTS.findall(text)]


def article(seed):
    chance = random.Random(seed)
    text = "".join(s + chance.choice([" ", "\n", "\n\n"]) for s in chance.sample(SENTENCES, 6))
    return f"---\ntitle: Hall\n---\n\n{text}".replace("\n", chance.choice(["\n", "\r\n"]))


def stretch_of(text, chance):
    words = list(re.finditer(r"\S+", text))
    first = chance.randrange(len(words))
    return text[words[first].start() : words[first : first + chance.randint(1, 7)][-1].end()]


@cache
def hostile_run(seed, invented=0.0, keeps=lambda edit: True, strict=False):
    """Revise with random quotes, wild points, failed runs and damaging fixes."""
    quoted = {}

    def judge(text, round, panel, run):
        chance = random.Random(f"{seed} {round} {panel} {run}")
        common = random.Random(f"{seed} {round}")
        quotes = [stretch_of(text, common) for _ in range(5)] + [stretch_of(text, chance)]
        quotes = [q for q in quotes if text.count(q) == 1 and chance.random() < 0.8]
        quoted.setdefault(round, []).extend(quotes)
        quotes += ["words that are not there"] * (chance.random() < invented)
        kind = common.choice([None] * 9 + ["chatbot_residue", "placeholder"])
        return [deduction(q, chance.choice([0, 2, 5, 8, 999]), hard_fail=kind) for q in quotes]

    chance = random.Random(seed)

    def fixer(span):
        if chance.random() < 0.03:
            raise BadReply("refused")
        if chance.random() < 0.4:
            return re.sub(r"\b(?:the|a) ", "that ", re.sub(PADDING, "", span["quote"]))
        harmful = [pair for pair in DAMAGE if re.search(pair[0], span["quote"])]
        return re.sub(*chance.choice(harmful), span["quote"], count=1)

    text = article(seed)
    context = context_for(script(judge, fixer, keeps), loop={"strict_guards": strict})
    return text, revise(text, context), quoted


@seeds
def test_no_quote_no_charge(seed):
    _, revision, _ = hostile_run(seed, invented=0.4)
    best = revision.best
    for finding in best.findings:
        if finding.quote is None:
            assert finding.points == 0 and revision.outcome == "halted"
        else:
            assert best.draft.text[finding.start : finding.end] == finding.quote
    charged = sum(finding.points for finding in best.findings if finding.quote)
    assert best.soft_score == round(1 - min(40, charged) / 100, 4)


@seeds
def test_only_quoted_words_change_and_the_log_replays(seed):
    text, revision, quoted = hostile_run(seed)
    assert replay(text, revision.edits) == revision.best.draft.text
    for edit in revision.edits:
        quotes = [q for round, some in quoted.items() if round < edit.round for q in some]
        cores = [quote.rstrip(".") for quote in quotes]  # a cut spares the full stop
        # Beyond its quote, an edit may take in only an article, spacing or the next word.
        margins = [edit.before.replace(q, " ", 1) for q in cores if q in edit.before]
        within = any(edit.before.strip(", \r\n") in quote for quote in quotes)
        assert within or any(len(WORD.findall(margin)) <= 1 for margin in margins)


@seeds
def test_the_kept_score_never_falls(seed):
    _, revision, _ = hostile_run(seed)
    assert all(earlier <= later for earlier, later in pairwise(revision.scores))
    assert revision.scores[-1] == revision.best.score


def assert_kept(facts_in, text, revision):
    for round in revision.rounds:  # discarded candidates too
        earlier = [edit for edit in revision.edits if edit.round < round.round]
        assert facts_in(replay(text, earlier + round.edits)) == facts_in(text)


@seeds
def test_under_strict_guards_a_style_fix_never_changes_a_fact(seed):
    text, revision, _ = hostile_run(seed, strict=True)
    assert_kept(facts_of, text, revision)


@seeds
def test_with_a_meaning_check_that_is_right_a_style_fix_never_changes_a_fact(seed):
    text, revision, _ = hostile_run(
        seed, keeps=lambda edit: facts_of(edit["before"]) == facts_of(edit["after"])
    )
    assert_kept(facts_of, text, revision)


@seeds
def test_code_holds_figures_dates_names_links_and_speech_against_any_meaning_check(seed):
    def held(text):
        return [f for f in facts_of(text) if f not in ("may", "up to", "cannot", "not", "never")]

    text, revision, _ = hostile_run(seed)
    assert_kept(held, text, revision)


def test_the_hostile_runs_do_keep_discard_and_refuse_edits():
    rounds = [round for seed in range(15) for round in hostile_run(seed)[1].rounds[1:]]
    assert any(round.kept for round in rounds)
    assert any(round.edits and not round.kept for round in rounds)
    assert sum(len(round.refused) for round in rounds) > 15


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("late", range(3))
def test_a_hard_fail_found_late_never_passes(seed, late):
    citation = "the Zedwick study of 2019"
    padding = ["rather ", "somewhat ", "truly ", "quite "]
    text = f"It is {'and '.join(padding)}odd, as {citation} shows.\n\n{article(seed)[20:]}"

    def judge(text, round, *seat):
        found = [deduction(citation, 1, hard_fail="invented_citation")] if round == late + 1 else []
        left = [word for word in padding if f"It is {word}" in text]
        return found + [
            deduction(f"It is {word}and", 30 - 3 * round) for word in left if round <= late
        ]

    chance = random.Random(seed)
    wordings = ["a study", "", f"{citation} plainly", None]
    fixer = lambda span: chance.choice(wordings) if citation in span["quote"] else "It is"  # noqa: E731
    revision = revise(text, context_for(script(judge, fixer)))
    assert set(revision.scores) == {0}
    assert revision.outcome == "halted"
    assert citation in [finding.quote for finding in revision.best.hard_fails]


STOCK = [
    "It's worth noting that the hall is open.",
    "The app seamlessly integrates with your calendar.",
    "It is a testament to the town's vibrant, rich tapestry of life.",
    "We delve into the archive in order to leverage its crucial insights.",
    "In today's fast-paced world, the robust roof plays a pivotal role.",
    "Moreover, it is not just a hall, but a truly unique beacon of hope.",
    "The team utilized a myriad of cutting-edge tools, underscoring its commitment.",
    "The door was painted on Tuesday.",
]


@settings(max_examples=40)
@given(st.lists(st.sampled_from(STOCK), min_size=1, max_size=5))
def test_mending_a_rules_finding_gains_no_more_than_the_points_shown(sentences):
    context, draft = context_for(), Draft(" ".join(sentences) + "\n")
    before = tells.grade(draft, context)
    for finding in before.findings:
        wording = finding.suggestion if finding.replacement is None else finding.replacement
        if wording is not None:
            edit = edit_for(draft, finding, Splice(*finding.span, wording), 1)
            after = tells.grade(draft.with_edits([edit]), context)
            assert (after.score - before.score) * 100 <= finding.points + 0.011, edit
