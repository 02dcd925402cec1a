"""An editor's morning in the Prefect UI."""

import pytest

from support.browser import chromium
from support.newsroom import HALTS, revised
from support.prefect_server import PATIENCE, free_port

pytestmark = pytest.mark.slow

# All at one moment, because the UI blanks the artifact and draws it again as it loads.
READ_THE_PAGE = """() => {
  const main = document.querySelector("main");
  return main?.innerText.includes("Score by round") && {
    text: main.innerText,
    deleted: main.querySelector("del").innerText,
    inserted: main.querySelector("ins").innerText,
    live: main.querySelectorAll("img, script, berth").length,
  };
}"""


@pytest.fixture
def page():
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 900})
        page.set_default_timeout(PATIENCE * 1000)
        yield page


def test_the_desk_is_one_click_away_and_prefect_follows_its_decision(page, served, halted):
    run = halted("desk.md")
    desk = served.serve.wait_for("The desk is at").output.partition("The desk is at ")[2].split()[0]
    page.goto(f"{served.url}/v2/runs/flow-run/{run['id']}")
    link = page.locator(f"a[href^='{desk}/runs/']").first
    assert link.get_attribute("href") in served.page_of(run)
    page.goto(link.get_attribute("href"))
    page.get_by_role("button", name="Approve").click()
    served.reaches(run, "Approved")
    assert revised("desk.md").exists()


def test_an_editor_reads_the_redline_edits_the_draft_and_finds_it_revised(page, served, halted):
    elsewhere = f"http://127.0.0.1:{free_port()}"
    markup = (
        f'<img src="{elsewhere}/a.png" alt="The quay"> and ![The ramp]({elsewhere}/b.png) show'
        " the <berth> at **low** tide on {{ page.date }}.<script>document.title = 'ran'</script>"
    )
    run = halted("browser.md", f"{HALTS}\n{markup}\n")
    outside = []
    page.route(
        lambda url: not url.startswith(served.url),
        lambda route: (outside.append(route.request.url), route.abort()),
    )

    page.goto(next(word for word in served.serve.output.split() if "Suspended" in word))
    page.get_by_role("link", name="articles/browser.md").click()
    page.get_by_role("tab", name="Artifacts").click()
    page.get_by_text("Open this to read why the draft stopped").click()
    shown = page.wait_for_function(READ_THE_PAGE).json_value()
    assert (shown["deleted"], shown["inserted"]) == ("alight from", "leave")
    tags = (
        markup.partition(" and ")[0],
        "<berth>",
        "{{ page.date }}",
        markup[markup.index("<s") :],
    )
    for words in ("“water taxi”", "The ramp", *tags):
        assert words in shown["text"]
    assert shown["live"] == 0

    page.get_by_role("link", name="open its run").click()
    page.get_by_role("tab", name="Artifacts").wait_for()
    page.get_by_role("button", name="Open menu").first.click()
    page.get_by_role("menuitem", name="Resume").click()
    form = page.get_by_role("dialog", name="Resume Flow Run")
    form.get_by_role("button", name="Select Decision").click()
    page.get_by_role("option", name="resubmit").click()
    text = form.get_by_role("textbox", name="Text")
    edited = text.input_value().replace("a water taxi", "the ferry")
    text.fill(edited)
    form.get_by_role("textbox", name="Note").fill("Their word, not ours.")
    form.get_by_role("button", name="Resume").click()
    form.wait_for(state="hidden")

    assert "Their word, not ours." in served.reaches(run, "Resubmitted")["state"]["message"]
    assert revised("browser.md").read_text() == edited
    assert "call the morning boat the ferry" in edited and markup in edited
    assert outside == []
