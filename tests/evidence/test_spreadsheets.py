"""CSV files and workbooks, in which each cell is evidence with its row's and column's labels."""

import io
from datetime import date

import openpyxl
import pytest
from openpyxl.styles import Font

from copydesk.evidence.readers import extract
from support.facts import against_file

COSTS = "Item,Budget,Cost\nBridge,£2.4 million,£4.2 million\nRamp,£1 million,£1.5 million\n"
SAVED = {
    "plain": COSTS,
    "semicolons and decimal commas": COSTS.replace(",", ";").replace(".", ","),
    "BOM and CRLF": ("\ufeff" + COSTS.replace("\n", "\r\n")),
    "UTF-16 with tabs": COSTS.replace(",", "\t").encode("utf-16"),
    "Windows-1252": COSTS.encode("cp1252"),
    "a declared delimiter": "sep=;\n" + COSTS.replace(",", ";"),
    "title rows": f"Works report,,\nExported by:,Finance,\n,,\n{COSTS},,\nSource: the clerk,,\n",
    "empty rows and columns": "".join(f",{line},\n\n" for line in COSTS.splitlines()),
    "quoted": 'Item,"Budget","Cost"\n"Bridge","£2,400,000","£4,200,000"\n',
    "units in the header": 'Item,"Budget\n(£m)",Cost (£m)\nBridge,2.4,4.2\n',
    "units in the title": "All figures in £'000;;\nItem;Budget;Cost\nBridge;2400;4200\n",
    "from a database": "id,item,budget_gbp,cost_gbp\n1,Bridge,2400000,4200000\n",
    "turned on its side": ",Bridge,Ramp\nBudget,£2.4 million,£1m\nCost,£4.2 million,£1.5m\n",
    "without a header": "Bridge budget,£2.4 million\nBridge cost,£4.2 million\n",
    "under another table": f"Ward,Homes,Shops\nHolt,38,4\n\n{COSTS}",
}


def workbook(rows, change=lambda sheet: None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(data := io.BytesIO())
    return data.getvalue()


def rows(name, content):
    content = content.encode() if isinstance(content, str) else content
    return [s.text for s in extract(content, name).sentences if s.in_table]


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_a_csv_reads_the_same_however_it_was_saved(content):
    (finding,) = against_file("The bridge cost £4.2 million.", "costs.csv", content).findings
    assert finding.confirmable_in_bulk and finding.evidence[0].reading
    (finding,) = against_file("The bridge cost £3.1 million.", "costs.csv", content).findings
    assert not finding.confirmable_in_bulk


@pytest.mark.parametrize(
    ("content", "row"),
    [
        (",2023,,2024,\nItem,Plan,Cost,Plan,Cost\nQuay,£1,,,£4\n", "2023 Plan: £1; 2024 Cost: £4"),
        ("Item,Rent （£）\nQuay,９２５\n", "Rent (£): 925"),
        ("Item,Rent,Length\n,-,km\nQuay,925,3\n", "Rent: 925; Length km: 3"),
    ],
)
def test_a_cell_has_its_headers(content, row):
    assert rows("table.csv", content) == [f"Item: Quay; {row}"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("page.html", "<table><tr><th>Item<th>Budget<th>Cost<tr><td>Bridge<td>£2.4m<td>£4.2m"),
        ("notes.txt", "From the clerk:\n\n" + COSTS.replace(",", "\t")),
        ("notes.md", COSTS.replace(",", " | ").replace("\n", "\n---|---|---\n", 1)),
        ("page.html", "<table><tr><td>" + COSTS.replace(",", "<td>").replace("\n", "<tr><td>")),
    ],
)
def test_a_table_pasted_into_notes_keeps_its_columns(name, content):
    assert rows(name, content)[0].startswith("Item: Bridge; Budget: £2.4")


def test_the_evidence_shows_the_labels_and_the_line():
    (finding,) = against_file("The ramp cost £2 million.", "c.csv", SAVED["title rows"]).findings
    assert (finding.evidence[0].source, finding.evidence[0].reading) == (
        "c.csv L6",
        "Item: Ramp; Budget: £1 million; Cost: £1.5 million",
    )


@pytest.mark.parametrize("row", ["Bridge,£4,200", 'Bridge,"£4,200'])
def test_a_row_that_does_not_fit_is_refused_with_its_line(row):
    (finding,) = against_file("The bridge cost £4,200.", "c.csv", f"Item,Cost\n{row}\n").findings
    assert (finding.rule, "line 2" in finding.why) == ("unreadable-source", True)


@pytest.mark.parametrize(
    ("value", "style", "shown"),
    [
        (4200000, '"£"#,##0', "£4,200,000"),
        (4200000, '[$£-809]0.0,,"m"', "£4,200,000"),
        (-320.5, "#,##0.00 [$€-407];[Red](#,##0.00)", "-€320.5"),
        (0.125, "0.0%", "12.5%"),
        (1 / 3, "0%", "33.3%"),
        (1.4, "0", "1.4"),
        (0.1 + 0.2, "General", "0.3"),
        (310, '0 "kg"', "310kg"),
        (date(2024, 2, 1), "mm/dd/yy", "1 February 2024"),
        (date(2024, 2, 1), "mmm-yy", "February 2024"),
    ],
)
def test_a_workbooks_cell_has_its_stored_value_and_its_formats_unit(value, style, shown):
    data = workbook(
        [["Item", "Result"], ["Quay", value]],
        lambda sheet: setattr(sheet["B2"], "number_format", style),
    )
    assert rows("book.xlsx", data) == [f"Item: Quay; Result: {shown}"]


def test_a_workbook_confirms_only_what_is_neither_struck_nor_hidden():
    def change(sheet):
        sheet["B3"].font = Font(strike=True)
        sheet.row_dimensions[4].hidden = True
        hidden = sheet.parent.create_sheet("Scratch")
        hidden.sheet_state = "hidden"
        for row in (["Item", "Cost"], ["Tunnel", 9]):
            hidden.append(row)

    costs = [["Bridge", 4.2], ["Ramp", 3], ["Lift", 7], ["Quay", 5]]
    data = workbook([["Item", "Cost"], *costs], change)
    table = "".join(f"| {item} | {cost} |\n" for item, cost in [*costs, ["Tunnel", 9]])
    result = against_file(f"| Item | Cost |\n|-|-|\n{table}", "book.xlsx", data)
    labels = {finding.quote: finding.evidence[0].label for finding in result.findings}
    assert (labels.keys(), labels["7"]) == ({"3", "7", "9"}, "hidden")
    assert "Tunnel" not in extract(data, "book.xlsx").text
