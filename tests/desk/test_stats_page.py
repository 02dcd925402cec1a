import csv
import io
from pathlib import Path

import pytest

from copydesk.reports.html import charts
from support.browser import chromium
from support.command import copydesk
from support.desk_server import DeskCommand
from support.newsroom import HALTS, PASSES, ask, write

HOSTILE = "<script>alert(1)</script> & Co"


@pytest.fixture
def month(run_id):
    copydesk("review", run_id, "--waive", 1)
    copydesk("run", write("news/b.md", f"---\nauthor: '{HOSTILE}'\n---\n\n{PASSES}"))


def test_with_no_runs_the_page_says_so(desk):
    page = desk.get("/stats")
    assert (page.status, "No run finished in this time" in page.text) == (200, True)


def test_each_chart_has_a_table_with_its_figures(desk, month):
    page = desk.get("/stats")
    charted = page.tree.xpath("//section[.//svg]/@id")
    assert charted == ["outcomes", "asked", "scores", "authors", "folders", "queue", "rules"]
    assert page.tree.xpath("//section[.//table]/@id") == charted
    assert page.texts("//*[@id='outcomes']//td") == ["3", "2", "0", "0", "0", "1", "0"]
    assert page.tree.xpath("//*[@id='outcomes']//rect/@height") == ["66.667%", "33.333%"]
    assert page.texts("//*[@id='asked']//td") == ["2", "1", "0.5"]
    assert page.texts("//*[@id='scores']//td") == ["0.86", "0.90"]


def test_a_byline_stays_text_and_leads_to_that_authors_figures(desk, month):
    page = desk.get("/stats")
    assert not page.tree.xpath("//main//script")
    for link, runs in zip(page.tree.xpath("//*[@id='authors']//a"), ("2", "1"), strict=True):
        theirs = desk.get(link.get("href"))
        assert theirs.texts("//*[@class='totals']//dd")[0].split()[0] == runs
    assert f"Only {HOSTILE}" in theirs.text
    sheet = desk.client.get(theirs.tree.xpath("//a[@download]/@href")[0]).content
    rows = list(csv.DictReader(io.StringIO(sheet.decode("utf-8-sig"))))
    assert [row["name"] for row in rows if row["table"] == "author"] == [f"'{HOSTILE}"]


def test_bad_requests_are_refused_and_change_nothing(desk, month):
    before = Path("policy.yaml").read_text()
    assert desk.get("/stats?since=soon").status == 400
    assert desk.post("/stats/turn-off", data={"rule": "x]\nengine: models"}).status == 400
    foreign = {"data": {"rule": "house-jargon"}, "headers": {"sec-fetch-site": "cross-site"}}
    assert desk.client.post("/stats/turn-off", **foreign).status_code == 403
    assert Path("policy.yaml").read_text() == before


@pytest.mark.parametrize(
    ("tallest", "levels"), [(0, [0, 1]), (3, [0, 1, 2, 3]), (41, [0, 20, 40, 60])]
)
def test_a_scale_has_round_figures_and_room_for_the_tallest_column(tallest, levels):
    assert list(charts.stacked([{"a": tallest}], least_step=1).levels) == levels


@pytest.mark.parametrize("low", [0, 0.3, 0.8, 0.9, 1])
def test_every_score_lies_within_its_plot(low):
    plot = charts.shares([{"kept": low}, {"kept": None}, {"kept": 1}], lowest=0.9)
    heights = [point.y for point in plot.points("kept")] + list(plot.levels.values())
    assert all(0 <= y <= 100 for y in heights)


@pytest.mark.slow
def test_on_a_phone_an_editor_turns_off_the_rule_that_they_keep_waiving(month):
    with DeskCommand() as desk, chromium() as browser:
        page = browser.new_page(viewport={"width": 340, "height": 700}, color_scheme="dark")
        complaints = []
        page.on("console", lambda message: complaints.append(message.text))
        page.goto(desk.url)
        page.get_by_role("link", name="Stats").click()
        page.locator("#authors summary").click()
        assert page.evaluate("document.documentElement.scrollWidth") <= 340
        page.locator(".turn-off summary").click()
        page.get_by_role("button", name="Turn off house-jargon").click()
        assert "house-jargon is off" in page.locator("#rules").inner_text()
        assert complaints == []
    assert ask("run", write("c.md", HALTS))["outcome"] == "passed"
