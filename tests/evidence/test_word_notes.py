import re

import pytest

from support.facts import against_file, fate
from support.word import commented, deleted, docx, inserted, note, p, r, table

RAISED = '<w:vertAlign w:val="superscript"/>'
OLD, NEW = "The quay cost £3 million.", "The quay cost £4 million."


@pytest.mark.parametrize(
    "notes",
    [
        docx(p(NEW)),
        docx(p("The quay cost ", deleted("£3"), inserted("£4"), " million.")),
        docx(p("The quay cost ", r("£3 million ", "<w:strike/>"), "£4 million.")),
        docx(p(r(OLD, "<w:vanish/>")), p(NEW)),
        docx(p(commented(NEW)), comment=OLD),
        docx(p("The quay cost £4 million", r("1", RAISED), ".")),
        docx(p("The work is done.", note()), notes=[NEW]),
    ],
    ids="plain tracked struck hidden comment raised footnote".split(),
)
def test_word_notes_are_read_as_they_stand(notes):
    assert fate(NEW, "notes.docx", notes) == "confirmed"
    assert fate(OLD, "notes.docx", notes) in ("£4 million", "held")


def test_a_table_keeps_its_headers():
    notes = docx(table(["Item", "Cost"], ["Quay", "£4 million"], ["Ramp", "£1 million"]))
    assert fate("| Item | Cost |\n|-|-|\n| Quay | £4 million |", "notes.docx", notes) == "confirmed"


@pytest.mark.parametrize(
    ("runs", "read"),
    [
        (("It held 10", r("6", RAISED), " cells."), "It held 10⁶ cells."),
        (
            ("It held 4 ", '<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>', "g."),
            "It held 4 μg.",
        ),
    ],
)
def test_superscripts_and_symbols_are_kept(runs, read):
    assert fate(read, "notes.docx", docx(p(*runs))) == "confirmed"
    assert fate(re.sub("[⁶μ]", "", read), "notes.docx", docx(p(*runs))) != "confirmed"


def test_evidence_names_its_paragraph():
    (finding,) = against_file(OLD, "notes.docx", docx(p("It is done."), p(NEW))).findings
    assert finding.evidence[0].source == "notes.docx paragraph 2"


def test_notes_that_are_all_struck_settle_nothing():
    assert fate(OLD, "notes.docx", docx(p(r(OLD, "<w:strike/>")))) == "held"
