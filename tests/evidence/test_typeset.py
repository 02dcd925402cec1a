"""Text from a PDF, or pasted from one."""

import pytest

from copydesk.evidence.readers.text import without_typesetting
from support.facts import against_file, fate
from support.web import pdf

QUOTE = '"We finished the long-term inspection of the breakwater," said Ines Marr.'


@pytest.mark.parametrize(
    "notes",
    [
        QUOTE.replace("inspection", "inspec-\ntion"),
        QUOTE.replace("inspection", "inspec- \r\n  tion"),
        QUOTE.replace("inspection", "inspec\u00ad\ntion"),
        QUOTE.replace("inspection", "inspec-\n\ntion"),
        QUOTE.replace("inspection", "inspec-\n\ftion"),
        QUOTE.replace("long-", "long-\n"),
        QUOTE.replace("breakwater", "break-\nwater"),
        QUOTE.replace("fi", "ﬁ"),
        QUOTE.replace("long-term ", "long-term\n").replace("said ", "said\n"),
    ],
)
def test_a_quotation_is_found_across_breaks_and_ligatures(notes):
    assert fate(QUOTE, "notes.txt", notes) == "confirmed"
    assert fate(QUOTE.replace("finished", "began"), "notes.txt", notes) == "held"


@pytest.mark.parametrize(
    ("typeset", "written"),
    [
        ("the har-\nbour wall", "the harbour\nwall"),
        ("a well-\nknown wall", "a well-known\nwall"),
        ("Anglo-\nSaxon and COVID-\n19.", "Anglo-Saxon\nand COVID-19.\n"),
        ("by 10–\n15% a year", "by 10–15%\na year"),
        ("pre-\nand post-war", "pre-\nand post-war"),
    ],
)
def test_only_the_typesetters_hyphen_goes(typeset, written):
    assert without_typesetting(typeset) == written


def test_a_figure_is_whole_across_a_page_with_a_running_head():
    report = pdf(
        "Harbour report\nWork began in May.\nThe quay cost £4.2\nPage 1",
        "Harbour report\nmillion.\nThe crane weighs 30 tonnes.\nPage 2",
    )
    assert fate("The quay cost £4.2 million.", "report.pdf", report) == "confirmed"
    assert fate("The quay cost £2.4 million.", "report.pdf", report) == "£4.2 million"
    (claim,) = against_file("The crane weighs 30 tonnes.", "report.pdf", report).metrics["claims"]
    assert claim["evidence"][0]["source"] == "report.pdf p. 2"


def test_a_narrow_column_is_read_as_sentences():
    column = (
        "The work was long and the\nweather was poor for most\nof it. In all, the Wren\n"
        "Harbour Board spent\n£4.2 million."
    )
    assert (
        fate("In all, the Wren Harbour Board spent £4.2 million.", "a.pdf", pdf(column))
        == "confirmed"
    )
