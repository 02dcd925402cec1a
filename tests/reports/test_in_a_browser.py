import io
from pathlib import Path

import pytest
from pypdf import PdfReader

import copydesk
from copydesk.core.result import Result
from support.browser import chromium, visit
from support.redlines import ARTICLE, HOSTILE, index_of, models_run

pytestmark = pytest.mark.slow

AWKWARD = f"""{ARTICLE}
{HOSTILE}

![A remote picture](https://example.invalid/pond.png) [Press here](javascript:alert(3))

{"unbroken" * 40}

```
{"a long line of code " * 20}
```

{"| wide column " * 12}|
{"|---" * 12}|
"""

# The lowest WCAG contrast ratio of any text against what lies behind it.
LOWEST_CONTRAST = """() => {
  const light = colour => colour.match(/[\\d.]+/g).slice(0, 3).map(level => level / 255)
    .map(v => v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4)
    .reduce((sum, v, i) => sum + v * [0.2126, 0.7152, 0.0722][i], 0.05);
  const behind = element => {
    const colour = getComputedStyle(element).backgroundColor;
    return colour === "rgba(0, 0, 0, 0)" ? behind(element.parentElement) : colour;
  };
  return Math.min(...[...document.querySelectorAll("body *")].map(element => {
    const [a, b] = [getComputedStyle(element).color, behind(element)].map(light);
    return Math.max(a / b, b / a);
  }));
}"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def result():
    return Result(**models_run(why=f"It pads. {HOSTILE}", text=AWKWARD))


@pytest.fixture
def report(result):
    return Path(result.report)


def test_the_page_loads_nothing_and_runs_nothing(browser, report):
    with visit(browser, report) as (page, requests, complaints):
        page.get_by_text("Press here").click()
        assert HOSTILE in page.locator("#edit-1").inner_text()
        assert (requests, complaints) == ([report.as_uri()], [])


def test_the_security_policy_would_stop_a_script_that_got_in(browser, report):
    script = "<script>document.title = 'ran'</script></body>"
    report.write_text(report.read_text().replace("</body>", script))
    with visit(browser, report) as (page, _, complaints):
        assert page.title() != "ran"
        assert "Content Security Policy" in complaints[0]


@pytest.mark.parametrize(("width", "scheme"), [(320, "dark"), (820, "light"), (1400, "dark")])
def test_both_pages_fit_the_screen_and_can_be_read(browser, result, width, scheme):
    for file in (Path(result.report), index_of([result])):
        with visit(browser, file, width, color_scheme=scheme) as (page, _, _):
            assert page.evaluate("document.documentElement.scrollWidth") <= width
            assert page.evaluate(LOWEST_CONTRAST) >= 4.5


def test_a_note_is_beside_its_paragraph_on_a_desk_and_below_it_on_a_phone(browser, report):
    for width, axis, size in ((1200, "x", "width"), (375, "y", "height")):
        with visit(browser, report, width) as (page, _, _):
            text = page.locator(".text:has(#at-edit-1)").bounding_box()
            assert page.locator("#edit-1").bounding_box()[axis] > text[axis] + text[size]


def test_the_keyboard_reaches_an_edit_its_reason_and_the_way_back(browser, report):
    with visit(browser, report) as (page, _, _):

        def press(*keys):
            for key in keys:
                page.keyboard.press(key)
            return page.evaluate("document.activeElement.id")

        assert press("Tab", "Enter", "Tab") == "clean"
        assert "great and tireless" in page.locator("article").inner_text()
        press("Space")
        assert "with steady energy" in page.locator("article").inner_text()
        assert press("Space", "Tab") == "marked"
        assert "forgotten" in page.locator("article").inner_text()
        press("Space")
        assert "forgotten" not in page.locator("article").inner_text()
        assert press("Tab") == "at-edit-1"
        assert press("Enter") == "edit-1"
        assert press("Tab", "Enter") == "at-edit-1"


def test_in_print_the_page_is_white_and_nothing_is_lost(browser, report):
    with visit(browser, report, color_scheme="dark") as (page, _, _):
        page.emulate_media(media="print")
        paper = page.evaluate("getComputedStyle(document.documentElement).backgroundColor")
        sheets = PdfReader(io.BytesIO(page.pdf(format="A4"))).pages
    printed = " ".join(" ".join(sheet.extract_text() for sheet in sheets).split())
    assert paper == "rgb(255, 255, 255)"
    for words in ("Needs a person", "great and tireless", "It pads.", "median", "Model calls"):
        assert words in printed
    assert "Read it clean" not in printed


@pytest.mark.parametrize("columns", [6, 12, 18])
def test_a_printed_table_splits_no_figure_and_loses_no_column(browser, columns):
    years = [str(2000 + n) for n in range(columns)]
    rows = (
        ["Ward", *years],
        ["---"] * (columns + 1),
        ["North bank of the river", *["1,250"] * columns],
    )
    table = "".join(f"| {' | '.join(row)} |\n" for row in rows)
    Path("table.md").write_text(f"The counts are below.\n\n{table}")
    with visit(browser, Path(copydesk.revise("table.md").report)) as (page, _, _):
        printed = PdfReader(io.BytesIO(page.pdf(format="A4"))).pages[0].extract_text()
    assert [year for year in years if year not in printed] == []
    assert printed.count("1,250") == columns


def test_the_index_leads_to_the_report(browser, result):
    with visit(browser, index_of([result])) as (page, _, _):
        page.get_by_role("link", name="pond.md").click()
        assert page.locator("h1").inner_text() == "The mill pond is dredged"
