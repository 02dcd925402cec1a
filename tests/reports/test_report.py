import re
import shutil
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import unquote

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from copydesk.core.result import Decision, Edit, Evidence, GateReport, Reason, Result, Round, Usage
from support.art import learn, originals, save
from support.command import copydesk
from support.redlines import HOSTILE, Page, finding, index_of, models_run, report

HARD_FILES = Path(__file__).parents[1] / "data" / "hard-files"
PADDED = "# Pond\n\nIt's worth noting that the pond is deep. Ducks like it.\n"


def run(name, text=PADDED):
    Path(name).write_text(text)
    return copydesk("run", name, "--format", "json").articles[0]


def test_a_run_shows_each_edit_in_place_with_its_reason_and_points():
    result = run("pond.md")
    page, edit = Page(result["report"]), result["edits"][0]
    assert page.texts(".text", "del") == ["It's worth noting that the"]
    assert page.text(".text", "p", without="del") == "The pond is deep. Ducks like it."
    assert edit["why"] in page.text("#edit-1")
    assert f"{edit['points']:g} points" in page.text("#edit-1")
    assert "Facts not checked" in page.text(".gates", ".skipped")


def test_the_report_never_takes_the_articles_file():
    result = run("report.html", "The pond was dredged by [INSERT NAME].\n")
    assert result["outcome"] == "halted"
    assert Path(result["output"]).read_text() == "The pond was dredged by [INSERT NAME].\n"
    assert "hard fail: placeholder" in Page(result["report"]).text("#settle")


def test_a_models_run_shows_its_panel_its_discards_its_refusals_and_its_cost():
    result = models_run()
    page, (panel,) = Page(result["report"]), result["gates"]["judge"]["metrics"]["panels"]
    assert len(set(panel["runs"])) == 5
    shown = [text.strip() for text in page.texts(".runs", "li", without="small")]
    assert shown == [f"{score:.2f}" for score in sorted(panel["runs"])]
    assert page.text(".median") == f"{panel['median']:.2f} median"
    dots = [(a["class"], float(a["cy"].rstrip("%"))) for tag, a in page.tags if tag == "circle"]
    assert [kind for kind, _ in dots] == ["kept", "kept", "discarded", "discarded"]
    assert dots[0][1] > dots[2][1] > dots[1][1]
    assert page.texts(".rounds", "ins") == [
        " in 12 places",
        "browned with rust",
        "rusted through",
    ]
    assert "browned" not in page.text("article")
    assert f"${result['usage']['cost_usd']:.4f}" in page.text("#cost")


def test_the_sample_shows_its_claims_and_its_images_beside_the_references():
    copydesk("init")
    (result,) = copydesk("run", "articles/wren-footbridge.md", "--format", "json").articles
    page, images = Page(result["report"]), result["gates"]["images"]["metrics"]
    assert "14 March 2024" in page.text("#claims", ".evidence")
    sources = [attributes["src"] for tag, attributes in page.tags if tag == "img"]
    assert len(sources) > len(images["images"]) + len(images["references"]) > 2
    assert all(source.startswith("data:image/") for source in sources)


def test_an_off_style_image_is_shown_first_beside_the_art_that_it_was_held_to():
    learn(count=12)
    originals("pixel", count=3)
    save("games/a.png", "photographic")
    copydesk("learn", "art", "originals/pixel", "--for", "games")
    save("own.png")
    others = " ".join(f"![Ours](own.png?{n})" for n in range(40))
    result = run("pond.md", f"The pond is deep.\n\n{others} ![Theirs](games/a.png)\n")
    page = Page(result["report"])
    assert "games/a.png" in page.text("#settle", ".pictures")
    assert "games/a.png" not in page.text("#images")
    shown = [attributes["alt"] for tag, attributes in page.tags if tag == "img"]
    assert shown[:5] == ["games/a.png", "Reference 1", "Reference 2", "Reference 3", "Ours"]


def test_an_unknown_cost_is_not_shown_as_free():
    cost = report("Text.", usage=Usage(calls=2, cost_usd=None)).text("#cost")
    assert "unknown" in cost
    assert "$" not in cost


def test_a_gate_that_passed_with_gaps_says_so():
    page = report(
        "Text.", gates={"facts": GateReport(status="passed", unchecked=["2 table cells"])}
    )
    assert "passed, with gaps" in page.text(".gates")
    assert "2 table cells" in page.text(".unchecked")


def test_findings_keep_their_numbers_whether_or_not_they_quote_anything():
    text = "It cost £9 and was *very* dear."
    source = Evidence(quote="It cost £8.", source="https://example.invalid/a", date="2024-01-02")
    placed = finding(text, "was *very* dear", evidence=[source])
    unquoted = placed.model_copy(update=dict.fromkeys(("quote", "start", "end")) | {"why": "Flat."})
    page = report(text, findings=[placed, unquoted])
    assert page.text("article", "mark") == "was very dear"
    assert "It cost £8. https://example.invalid/a, 2024-01-02" in page.text("#finding-1")
    assert "Flat." in page.text("#settle", "#finding-2")


def test_a_decision_is_shown_and_no_command_is_offered_after_it():
    decision = Decision(verb="approve", note="Fine.", at=datetime(2026, 3, 2, tzinfo=UTC))
    header = report("Text.", outcome="approved", decision=decision).text("header")
    assert "Approved by a person on 2026-03-02 at 00:00 UTC. Fine." in header
    assert "copydesk review" not in header


def test_an_edit_is_undone_by_the_number_that_the_report_gives_it():
    first = run("pond.md", f"{PADDED}\nIt is important to note that [INSERT NAME] dredged it.\n")
    assert Page(first["report"]).text("#edit-2", ".label").startswith("Edit 2")
    (second,) = copydesk("review", first["run_id"], "--undo", 2, "--format", "json").articles
    assert Page(second["report"]).texts("article", "del") == ["It's worth noting that the"]
    assert first["run_id"] in Page(second["report"]).text("header")
    assert second["run_id"] in Page(first["report"]).text("header")


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_paragraph_that_was_cut_stands_apart_from_its_neighbours(newline):
    gap = newline * 2
    text = f"Certainly!{gap}# Pond{gap}I hope this helps.{newline}"
    page = report(text, (f"Certainly!{gap}", ""), (f"{gap}I hope this helps.", ""))
    assert page.texts("article", "p", "del") == ["Certainly!", "I hope this helps."]
    assert page.text("article", "h3") == "Pond"


@pytest.mark.parametrize(
    ("name", "text", "cuts"),
    [
        ("a.md", "Ok.\n\nOne. Two.\n\n## Pond\n", ["One. ", "Two.\n\n"]),
        ("a.md", "Ok.\n\n## One.\n\nTwo.\n\n## Pond\n", ["One.\n\nTwo.\n\n## "]),
        ("a.md", "## Pond One.\n\nTwo.\n\nOk.\n", [" One.\n\nTwo."]),
        ("a.html", "<p>Ok.</p><p>One. Two.</p><h2>Pond</h2>", ["<p>One. Two.</p>"]),
    ],
)
def test_a_cut_paragraph_is_never_drawn_inside_a_heading(name, text, cuts):
    page = report(text, *((cut, "") for cut in cuts), name=name)
    assert "Two." in page.text("article", "p", "del") and "Two." not in page.text("article", "h4")
    assert page.text("article", "h4", without="del") == "Pond"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "---\ntitle: 'Ann''s big pond'\nid: 4\ndescription: A vital pond\n---\n\n"
                 "![a nice duck](d.png)\n\nIt swims.\n"),
        ("a.html", '<html><head><title>Ann&#39;s big pond</title>'
                   '<meta name="description" content="A vital pond"></head><body>'
                   '<img alt="a nice duck" src="d.png"><p>It swims.</p></body></html>'),
    ],
)  # fmt: skip
def test_the_title_description_and_alt_text_show_their_findings_in_place(name, text):
    page = report(text, name=name, findings=[finding(text, q) for q in ("big", "vital", "nice")])
    assert page.texts(".field", "mark") == ["big", "vital", "nice"]
    assert "".join(page.texts(".field")) == "Ann's big pondA vital ponda nice duck"
    assert "id: 4" not in page.text("article")


def test_a_cut_item_has_a_line_of_its_own():
    assert report("- a\n- b\n- c\n", ("- b\n", "")).text("article", ".cut") == "- b"


@pytest.mark.parametrize(("name", "breaks"), [("a.txt", 2), ("a.md", 0)])
def test_only_plain_text_keeps_its_single_line_breaks(name, breaks):
    page = report("The pond\nIt is deep.\r\nDucks like it.\n", name=name)
    assert [tag for tag, _ in page.tags].count("br") == breaks


def test_an_edit_inside_a_link_does_not_nest_links():
    page = report("See [<http://a.invalid> the vital survey](http://b.invalid).", ("vital ", ""))
    assert page.text(".text", ".link") == "http://a.invalid the vital survey"
    html = Path(".copydesk/runs/r1/report.html").read_text()
    links = re.findall(r'<a class="(?:visit|number edit)"[^>]*href="([^"]*)"[^>]*></a>', html)
    assert links == ["http://a.invalid", "#edit-1", "http://b.invalid"]


def test_the_prose_between_tags_reads_as_prose_and_a_formula_is_not_emphasis():
    page = report("<Callout>\nA **vital** tide, $a*b*c$ high.\n</Callout>\n", ("vital", "big"))
    assert page.texts("article", "strong", "ins") == ["big"]
    assert page.texts("article", ".raw") == ["<Callout>", "$a*b*c$", "</Callout>"]


def test_indented_plain_text_is_not_code():
    assert report("    The pond.\n", name="a.txt").text(".text", "p") == "The pond."


def test_whatever_an_article_or_a_model_says_stays_text():
    text = (
        f"---\ntitle: '{HOSTILE}'\n---\n\n{HOSTILE}\n\nWords {HOSTILE} `{HOSTILE}` {{{{ 7 * 7 }}}}"
        ' [a](javascript:alert(1)) [b](<https://example.invalid/"onclick="x>) <vbscript:x>'
        ' ![" onerror="x](https://example.invalid/i.png) \x1b[31m\u202e\n'
    )
    edit = Edit(round=1, start=0, end=1, before=HOSTILE, after=f"x{HOSTILE}", why=HOSTILE)
    source = Evidence(quote=HOSTILE, source="javascript:alert(1)", date=HOSTILE)
    page = report(
        text,
        ("Words", HOSTILE),
        findings=[finding(text, "title", why=HOSTILE, fix=HOSTILE, evidence=[source])],
        reasons=[Reason(code="limit", message=HOSTILE)],
        gates={"judge": GateReport(status="error", detail=HOSTILE, unchecked=[HOSTILE])},
        rounds=[
            Round(round=0, score=0.5, kept=True),
            Round(round=1, score=0, kept=False, edits=[edit]),
        ],
        notes=[HOSTILE],
    )
    assert not {"script", "img"} & {tag for tag, _ in page.tags}
    assert not [name for _, names in page.tags for name in names if name.startswith("on")]
    assert all(a["href"].startswith(("#", "https://")) for tag, a in page.tags if tag == "a")
    assert page.text("h1") == page.text("#notes", "li") == HOSTILE
    assert r"{{ 7 * 7 }}" in page.text("article")
    assert r"\x1b[31m\u202e" in page.text("article")


def test_every_edit_and_finding_in_the_hard_files_is_linked_both_ways():
    shutil.copytree(HARD_FILES, "articles")
    results = copydesk("run", "articles", "--format", "json").articles
    assert len(results) > 20
    for result in results:
        page = Page(result["report"])
        ids = [attributes["id"] for _, attributes in page.tags if "id" in attributes]
        links = {a["href"][1:] for _, a in page.tags if a.get("href", "").startswith("#")}
        assert len(set(ids)) == len(ids)
        assert links <= set(ids)
        assert sum(id.startswith("at-edit-") for id in ids) == len(result["edits"])
        assert sum(id.startswith("finding-") for id in ids) == len(result["findings"])


BLOCKS = ["\n", "\n\n", "\r\n", "# ", "- ", "1. ", "> ", "    ", "\t", "[x] ", "[^1]: ", "[u]: v"]
INLINES = "word é * ** ` ``` [ ](u) ![ [^1] <b> <div> &amp; \\ --- | $ {{ }} <!-- -->".split()
MARKDOWN = st.lists(st.sampled_from([*BLOCKS, *INLINES, "\n|a|b|\n|-|-|\n"])).map("".join)


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(MARKDOWN, MARKDOWN, MARKDOWN)
def test_no_markup_can_unbalance_the_page_or_hide_an_edit(before, new, after):
    page = report(f"{before}OLD{after}", ("OLD", new))
    assert page.texts("article", "del") == ["OLD"]
    assert "Edit 1" in page.text("article", "#edit-1")


def test_the_index_puts_trouble_first_and_links_to_each_report():
    passed, halted = run("a <b>.md"), run("z #1.md", "Dredged by [INSERT NAME].\n")
    (missing,) = copydesk("run", "gone.md", "--format", "json").articles
    index = index_of((Result(**r) for r in (passed, halted, missing)), "out/index.html")
    page = Page(index)
    assert page.texts(".name") == ["gone.md", "z #1.md", "a <b>.md"]
    links = [a["href"] for tag, a in page.tags if tag == "a" and a["href"][0] != "#"]
    assert [(index.parent / unquote(link)).resolve() for link in links] == [
        Path(result["report"]) for result in (halted, passed)
    ]
    assert "facts not checked" in page.text("#passed")


def test_an_index_says_which_batch_it_is():
    page = Page(index_of([]))
    assert "Batch 20260302-0a1b2c3d" in page.text("header")


def test_show_opens_the_report_and_draws_it_again_if_it_has_gone(monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", lambda address: opened.append(address) or True)
    result = run("pond.md")
    file = Path(result["report"])
    first = file.read_text()
    file.unlink()
    ran = copydesk("show", result["run_id"], "--open")
    assert (ran.code, ran.err, opened) == (0, "", [file.as_uri()])
    assert file.read_text() == first


def test_without_a_browser_show_says_where_the_report_is(monkeypatch):
    monkeypatch.setattr("webbrowser.open", lambda address: False)
    result = run("pond.md")
    assert result["report"] in copydesk("show", result["run_id"], "--open").err
