import pytest

from support.facts import against_file, fate
from support.word import commented, deleted, docx, inserted, note, p, r, table

OLD, NEW = "The quay cost £3 million.", "The quay cost £4 million."


@pytest.mark.parametrize(
    "notes",
    [
        docx(p(NEW)),
        docx(p("The quay cost ", deleted("£3"), inserted("£4"), " million.")),
        docx(p("The quay cost ", r("£3 million ", "<w:strike/>"), "£4 million.")),
        docx(p(r(OLD, "<w:vanish/>")), p(NEW)),
        docx(p(commented(NEW)), comment=OLD),
        docx(p("The quay cost £4 million", r("1", '<w:vertAlign w:val="superscript"/>'), ".")),
        docx(p("The work is done.", note()), notes=[NEW]),
        docx(table(["Item", "Cost"], ["Quay", "£4 million"], ["Ramp", "£1 million"])),
        docx(p("Old figures", style="Heading1"), p(OLD), p("Final", style="Heading1"), p(NEW)),
    ],
    ids="plain tracked struck hidden comment raised footnote table section".split(),
)
def test_word_notes_are_read_as_they_stand(notes):
    assert fate(NEW, "notes.docx", notes) == "confirmed"
    assert fate(OLD, "notes.docx", notes) == "£4 million"


def test_evidence_names_its_paragraph():
    (finding,) = against_file(OLD, "notes.docx", docx(p("It is done."), p(NEW))).findings
    assert finding.evidence[0].source == "notes.docx paragraph 2"


def test_notes_that_are_all_struck_settle_nothing():
    assert fate(OLD, "notes.docx", docx(p(r(OLD, "<w:strike/>")))) == "held"
