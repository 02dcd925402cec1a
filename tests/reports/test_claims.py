"""Each listed sentence stands beside its source, the greatest doubt first."""

from copydesk.core.result import Evidence, Result
from copydesk.reports.terminal import result_lines
from support.redlines import HOSTILE, finding, report

TEXT = " ".join(f"Boat {number} left early." for number in range(8))


def claim(number, doubt, **fields):
    sentence = f"Boat {number} left early."
    facts = {"gate": "facts", "rule": "unsupported-claim", "sentence": sentence, "doubt": doubt}
    return finding(TEXT, sentence, **facts | fields)


def test_the_report_marks_what_differs_and_shows_the_context():
    line = Evidence(
        quote="Boat 1 left late.", differs=[(12, 16)], source="log.md L4", heading="Monday",
        lead_in="The mate alleges:", after=f"That was wrong. {HOSTILE}", label="struck", own=True,
    )  # fmt: skip
    row = Evidence(quote="2 | late", differs=[(4, 8)], headers=["Boat", "Left"], source="log.csv")
    findings = [
        claim(1, 0.1, differs=[(12, 17)], evidence=[line]),
        claim(2, 0.4, unsourced=["2"], evidence=[row]),
    ]
    page = report(TEXT, findings=findings)
    listed = [a["id"] for tag, a in page.tags if tag == "li" and "id" in a]
    assert listed == ["finding-2", "finding-1"] and not page.texts("article", "mark")
    assert page.texts("#finding-1", "mark") == ["early", "late"]
    for context in ("Monday", "The mate alleges:", "Struck out", f"That was wrong. {HOSTILE}"):
        assert context in page.text("#finding-1", ".evidence")
    assert page.texts("#finding-2", "dt") == ["Boat", "Left"]
    assert page.texts("#finding-2", "dd", "mark") == ["late"]
    assert "In no source: 2" in page.text("#finding-2")


def test_no_source_line_or_shared_reason_is_read_twice():
    first = Evidence(quote="Log: all left.", lead_in="Log:", after="One sank.", source="log.md L4")
    beside = Evidence(quote="One sank.", before=first.quote, differs=[(4, 8)], source="log.md L5")
    struck = beside.model_copy(update={"label": "struck"})
    findings = [
        claim(1, 0.1, why="Not word for word.", evidence=[first, beside]),
        claim(2, 0.1, why="Not word for word.", evidence=[first, struck]),
        claim(3, 0.1, why="Not word for word."),
        claim(4, 0.1, why="It has a hedge."),
    ]
    page = report(TEXT, findings=findings)
    assert page.text("#finding-1", ".evidence").startswith("Log: all left. One sank. log.md L4")
    assert page.texts("#finding-1", "mark") == ["sank"]
    assert "Struck out" in page.text("#finding-2")
    assert page.text("#unconfirmed").count("Not word for word.") == 1
    assert "It has a hedge." in page.text("#finding-4")


def test_a_differing_word_that_another_line_has_is_marked_faintly():
    lines = [Evidence(quote=quote, source="log.md") for quote in ("Boat 1 sank.", "Two left.")]
    page = report(TEXT, findings=[claim(1, 0.1, differs=[(7, 17)], evidence=lines)])
    assert page.texts("#finding-1", "mark") == ["left ", "early"]
    assert page.texts("#finding-1", ".nearby") == ["left "]


def test_the_terminal_shows_the_top_few_and_a_count():
    findings = [claim(number, number / 20) for number in range(8)]
    result = Result(path="a.md", run_id="r", engine="rules", outcome="halted", findings=findings)

    def boats(lines):
        return [line.text.partition("Boat ")[2][0] for line in lines if "Boat" in line.text]

    assert boats(result_lines(result)) == list("76543")
    assert any("and 3 more" in line.text for line in result_lines(result))
    assert boats(result_lines(result, rounds=True)) == list("76543210")
