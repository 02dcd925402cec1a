import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import copydesk
from copydesk.article import WORD, Draft
from copydesk.core.errors import BadInput
from copydesk.evidence.gather import source_texts
from copydesk.gates.facts import grade, inputs
from copydesk.gates.facts.claims import find_statements
from support.facts import against_notes, article, context
from support.web import html, pdf

COST = "The bridge cost £4.2 million."
SAID = 'Tom Reed said: "We definately needed it, and we waited years. Now we walk."'
SAMPLES = Path(copydesk.__file__).parent / "data" / "samples" / "articles"


@pytest.mark.parametrize(
    ("text", "claims"),
    [
        (
            "# A bridge\n\nWill it last? Nobody knows.",
            ["A bridge", "Will it last?", "Nobody knows."],
        ),
        ('"It is late. It is short," she said.', ['"It is late.', 'It is short," she said.']),
        ("It is **long**. It is long.", ["It is long.", "It is long."]),
        ("| Desk | Price |\n|-|-|\n| Brio | £3 |", ["Brio, Price: £3"]),
        ("Set `width=300`.\n\n```\ncost = 9\n```", ["Set width=300."]),
        ("<!-- copydesk off -->\nIt cost £9.\n<!-- copydesk on -->", []),
    ],
)
def test_every_sentence_heading_and_cell_is_a_claim_of_its_own(text, claims):
    found = [placed.claim for placed in find_statements(Draft(text))]
    assert ([claim.text for claim in found], len(set(found))) == (claims, len(claims))


def test_with_no_sources_and_no_search_the_gate_says_that_it_checked_nothing():
    result = grade(article(COST), context())
    assert (result.status, result.findings) == ("skipped", [])
    assert result.detail.startswith("facts were not checked")


def test_the_policy_can_make_that_a_halt():
    result = grade(article(COST), context(facts={"required": True}))
    (finding,) = result.findings
    assert (result.status, finding.needs_person, finding.quote) == (
        "failed",
        "unverified_claim",
        None,
    )


@pytest.mark.parametrize("front", ["", "---\nsources: [notes.md]\n---\n"])
def test_a_check_without_the_web_loads_nothing_heavy(front):
    Path("notes.md").write_text(COST)
    Path("a.md").write_text(front + COST)
    script = "import copydesk, sys; copydesk.check('a.md'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"httpx2", "trafilatura", "pypdf", "torch", "anthropic"} & set(loaded)
    assert ("snowballstemmer" in loaded) == bool(front)


def test_broken_front_matter_is_not_taken_for_an_article_without_sources():
    with pytest.raises(BadInput, match="sources cannot be read"):
        grade(Draft(f"---\ntitle: A: b\nsources: [notes.md]\n---\n{COST}"), context())


@pytest.mark.parametrize(
    ("name", "data", "place"),
    [
        ("n.md", "# Notes\n\nThe bridge\ncost **£4.2 million**.\n".encode(), "n.md L3–L4"),
        ("n.txt", f"Notes\r\n{COST}\r\n".encode("utf-16"), "n.txt L2"),
        ("n.txt", COST.encode("cp1252"), "n.txt L1"),
        ("n.txt", COST.encode("utf-8-sig"), "n.txt L1"),
        ("n.html", html(COST).body.encode(), "n.html"),
        ("n.htm", f"<p>{COST}</p><script>The bridge cost £1.</script>".encode(), "n.htm"),
        ("n.pdf", pdf("Contents", COST), "n.pdf p. 2"),
    ],
)
def test_evidence_is_quoted_with_its_place_in_any_kind_of_file(name, data, place):
    Path(name).write_bytes(data)
    (claim,) = grade(article(COST, name), context()).metrics["claims"]
    assert (claim["verdict"], claim["evidence"][0]["source"]) == ("supported", place)


@pytest.mark.parametrize(
    "front",
    [
        "---\nsources: ../n.md\n---",
        "---\nsources:\n  - {title: Notes, path: ../n.md}\n  - Interview, 3 May\n---",
        '+++\nsources = ["../n.md"]\n+++',
    ],
)
def test_sources_are_relative_to_the_article_in_any_form_of_list(front):
    Path("n.md").write_text(COST)
    draft = Draft(f"{front}\n{COST}", Path("posts/a.md"))
    assert grade(draft, context()).status == "passed"
    assert inputs(draft, context().workspace) == [Path("n.md").resolve()]
    assert source_texts(draft, context()) == [("../n.md", COST)]


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("../outside.md", "outside the workspace"),
        ("shortcut.md", "outside the workspace"),
        (".private.md", "hidden"),
        ("article.md", "the article itself"),
        ("keys.env", "is not a text"),
        ("token", "is not a text"),
        ("renamed.md", "is not a text"),
        ("missing.md", "no such file"),
        ("folder", "not a file"),
        ("empty.md", "no text"),
        ("binary.md", "binary"),
    ],
)
def test_a_source_that_cannot_or_may_not_be_read_goes_to_a_person(entry, cause, monkeypatch):
    Path("outside.md").write_text(COST)
    Path("desk/folder").mkdir(parents=True)
    monkeypatch.chdir("desk")
    Path("shortcut.md").symlink_to("../outside.md")
    Path("renamed.md").symlink_to("keys.env")
    for name, text in {
        "keys.env": COST,
        "token": COST,
        ".private.md": COST,
        "article.md": COST,
        "empty.md": "",
    }.items():
        Path(name).write_text(text)
    Path("binary.md").write_bytes(bytes(range(256)))
    result = grade(article(COST, entry), context())
    (finding,) = result.findings
    assert (result.status, finding.quote, finding.needs_person) == (
        "failed",
        entry,
        "unverified_claim",
    )
    assert cause in finding.why


@pytest.mark.parametrize(
    ("text", "is_misquoted"),
    [
        ('"We definately needed it," said Tom Reed.', False),
        ('"We definately needed [the bridge], and we waited years," Tom Reed told us.', False),
        ("> We definately needed it, and we waited years.\n>\n> — Tom Reed", False),
        ('"We definitely needed it," said Tom Reed.', True),
        ('"Now we walk … we waited years," said Tom Reed.', True),
        ('"We definately needed it, and we wait," said Tom Reed.', True),
    ],
)
def test_a_quotation_must_be_verbatim(text, is_misquoted):
    rules = {finding.rule for finding in against_notes(text, SAID).findings}
    assert ("misquotation" in rules) == is_misquoted


def test_a_saved_copy_of_the_article_is_not_evidence_though_notes_with_its_words_are():
    story = f"{COST} " + " ".join(f"word{n}" for n in range(40))
    result = against_notes(f"# Over the river\n\n{story}", f"# Over the river\n\n{story}")
    assert "a copy of the article" in result.findings[0].why
    assert against_notes(story, f"# Notes\n\n{story}").status == "passed"


def test_an_unsupported_claim_goes_to_a_person_unless_one_has_waived_it():
    text = f"{COST} The tunnel\nis **90** metres long."
    (finding,) = against_notes(text, COST).findings
    assert finding.quote == "The tunnel\nis **90** metres long."
    assert (finding.needs_person, finding.points) == ("unverified_claim", 0)
    assert against_notes(text, COST, waived=lambda draft, finding: True).status == "passed"


def test_a_run_with_no_model_edits_no_fact():
    for file in SAMPLES.glob("wren-footbridge*.*"):
        Path(file.name).write_bytes(file.read_bytes())
    result = copydesk.revise(Path("wren-footbridge.md"))
    corrections = [(edit.before, edit.after) for edit in result.edits if edit.gate == "facts"]
    assert (corrections, result.gates["facts"].status) == ([], "failed")


PIECES = (
    "The bridge|It|cost|opened in|not|about|more than|from|to|between|and|£|4.2|0|1|2019|14 March"
    '|million|m|%|six|,|.|"|“|**|(|-|–|[x](y)|\n|\n\n|said|Tom Reed|İ|ſix|٣|1st|which|> |\t'
)
texts = st.lists(st.sampled_from(PIECES.split("|")), min_size=1, max_size=14).map(" ".join)


@settings(max_examples=200)
@given(texts, texts)
def test_any_finding_quotes_the_draft_and_any_evidence_quotes_the_source(body, notes):
    result = against_notes(body, f"Notes.\n\n{notes}")
    for finding in result.findings:
        assert article(body, "notes.md").text[finding.start : finding.end] == finding.quote
        for evidence in finding.evidence:
            assert set(WORD.findall(evidence.quote)) <= set(WORD.findall(f"Notes {notes}"))
