"""CSV files and workbooks, in which each cell is evidence with its row's and column's labels."""

import io
from datetime import date

import openpyxl
import pytest
from openpyxl.styles import Font

from copydesk.evidence.extract import extract
from support.facts import against_file, fate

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
    "units in the title": "All figures in £'000\nItem;Budget;Cost\nBridge;2400;4200\n",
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


def cells(name, content):
    content = content.encode() if isinstance(content, str) else content
    return [s.text for s in extract(content, name).sentences if s.in_table]


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_a_csv_reads_the_same_however_it_was_saved(content):
    assert fate("The bridge cost £4.2 million.", "costs.csv", content) == "confirmed"
    assert fate("The bridge's budget was £2.4 million.", "costs.csv", content) == "confirmed"
    mended = ("£4.2 million", "£4.2m", "£4,200,000")
    assert fate("The bridge cost £3.1 million.", "costs.csv", content) in mended
    assert fate("The bridge cost £2.4 million.", "costs.csv", content) != "confirmed"


@pytest.mark.parametrize(
    ("content", "sentence"),
    [
        ("City,Year,Visits\nLeeds,2023,410\nLeeds,2024,520\n", "Leeds Visits: 520 in 2024"),
        ("City,Site,Visits\nLeeds,Park,410\n,Pool,520\n", "Leeds Pool Visits: 520"),
        ("City,Site,Visits\nLeeds,Park,410\nLeeds,Pool,520\n", "Leeds Pool Visits: 520"),
        (",2023,,2024,\nItem,Plan,Cost,Plan,Cost\nQuay,£1,£2,£3,£4\n", "Quay Cost: £4 in 2024"),
        ("Item,Value,Unit\nQuay length,310,m\n", "Quay length: 310 m"),
        ("Route,Length (km)\nCoast,12.5\n", "Coast Length: 12.5 km"),
        ("Item,Margin (£m)\nFerry,(3.2)\n", "Ferry Margin: -£3.2m"),
        ("Item,Margin\nFerry,£(320)\nBus,450-\n", "Bus Margin: -450"),
        ("Item;Riders;Share\nFerry;16.400;2,5\n", "Ferry Riders: 16,400"),
        ("Item;Mass (kg);Share\nBolt;1,250;2,5\n", "Bolt Mass: 1.250 kg"),
        ("Item;Fare\nFerry;4,50 €\n", "Ferry Fare: €4.50"),
        ("Item,Opened\nQuay,01/02/2024\nRamp,25/03/2024\n", "Quay Opened: 1 February 2024"),
        ("Item,Opened\nQuay,2024/02/01\n", "Quay Opened: 2024-02-01"),
        ("Item,Rent （£）\nQuay,９２５\n", "Quay Rent: £925"),
        ("Item,Rent (£),Length\n,-,km\nQuay,925,3\n", "Quay Rent: £925"),
        ("Item,Rent (£),Length\n,-,km\nQuay,925,3\n", "Quay Length: 3 km"),
        ("Opened,Rent,Ward\n2024-02-01,£925,Holt\n", "Holt Rent: £925"),
        ("Route,Riders,Firm\n14,925,Arriva\n", "Route 14 Riders: 925"),
        ("Item,Opened\nQuay,01/02/2024\n", "Quay Opened: 2024"),
        ("In £m\nMay\nItem,Cost\nNorth,\nQuay,4\nSouth,\nRamp,5\n", "Ramp Cost: £5m"),
    ],
)
def test_a_cell_has_its_labels_and_its_unit(content, sentence):
    assert sentence in cells("table.csv", content)


@pytest.mark.parametrize(
    ("claim", "content"),
    [
        ("Leeds had 600 visits in 2025.", "City,Year,Visits\nLeeds,2024,520\n"),
        ("Leeds has 1,200 branches.", "In thousands\nCity,Branches\nLeeds,1200\n"),
        ("Leeds has 12 branches.", "In millions\nCity,Visits,Branches\nLeeds,41,12\n"),
        ("The tunnel cost £9 million.", COSTS),
        ("The ferry's share was 25%.", "Item,Share\nFerry,0.25\n"),
    ],
)
def test_a_cell_that_may_mean_something_else_corrects_nothing(claim, content):
    assert fate(claim, "table.csv", content) == "held"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("notes.txt", COSTS),
        ("notes.md", "| Item | Budget | Cost |\n\n|-|-|-|\n\n| Bridge | £2.4m | £4.2m |"),
        ("page.html", "<table><tr><th>Item<th>Budget<th>Cost<tr><td>Bridge<td>£2.4m<td>£4.2m"),
        ("notes.txt", "From the clerk:\n\n" + COSTS.replace(",", "\t")),
        ("notes.md", COSTS.replace(",", " | ").replace("\n", "\n---|---|---\n", 1)),
        ("page.html", "<table><tr><td>" + COSTS.replace(",", "<td>").replace("\n", "<tr><td>")),
    ],
)
def test_a_table_pasted_into_notes_keeps_its_columns(name, content):
    assert fate("The bridge cost £4.2 million.", name, content) == "confirmed"
    assert fate("The bridge cost £2.4 million.", name, content) != "confirmed"


def test_the_evidence_shows_the_labels_and_the_line():
    (finding,) = against_file("The ramp cost £2 million.", "c.csv", SAVED["title rows"]).findings
    assert (finding.evidence[0].source, finding.evidence[0].quote) == (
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
    assert cells("book.xlsx", data)[0] == f"Quay Result: {shown}"


def test_a_workbook_corrects_from_what_is_neither_struck_nor_hidden():
    def change(sheet):
        sheet.title = "Works"
        sheet["B4"].font = Font(strike=True)
        hidden = sheet.parent.create_sheet("Scratch")
        hidden.sheet_state = "hidden"
        for row in (["Item", "Cost"], ["Tunnel", "£9m"]):
            hidden.append(row)

    data = workbook([["Report"], ["Item", "Cost (£m)"], ["Bridge", 4.2], ["Ramp", 3]], change)
    (finding,) = against_file("The bridge cost £2.4m.", "book.xlsx", data).findings
    assert (finding.replacement, finding.evidence[0].source) == ("£4.2m", "book.xlsx Works row 3")
    for claim in ("The ramp cost £3m.", "The ramp cost £2m.", "The tunnel cost £9m."):
        assert fate(claim, "book.xlsx", data) == "held"
