import pytest

FRONT = "---\nsources:\n  - https://www.council.test/report/\n  - notes.txt\n---\n"


@pytest.mark.parametrize(
    "body",
    [
        "The hall cost £40,000 [1].",
        "The hall cost £40,000.[2] It opens soon.",
        "The hall cost £40,000. [1, 2] It opens soon.",
        "The hall cost £40,000 [1][2].",
        "The hall cost [£40,000](http://council.test/report?utm_source=x#costs).",
        "The hall cost £40,000 ([notes](./notes.txt)).",
        "The hall cost £40,000. ([Report](https://council.test/report))",
        "The hall cost [£40,000][r].\n\n[r]: https://council.test/report",
        "The hall cost £40,000.[^a] It opens soon.\n\n[^a]: See notes.txt, line 12.",
        "The hall cost £40,000.[^a]\n\n[^a]: https://council.test/report",
        "| Hall | £40,000 | [1] |\n|---|---|---|\n| Roof | £900 | [2] |",
    ],
)
def test_a_citation_of_a_listed_source_covers_its_figure(broken, body):
    assert broken(FRONT + body, citations_per_120_words=1, cite_figures=True) == []


@pytest.mark.parametrize(
    "entries",
    [
        "1. [Report](https://council.test/report), 12 pages\n2. Interview, 3 May",
        "[1] https://council.test/report\n[2] Interview, 3 May",
    ],
)
def test_sources_may_be_listed_under_a_heading(grade, entries):
    body = "It cost £40,000 [2], says [the council](https://council.test/report)."
    text = f"{body}\n\n## Sources\n\n{entries}"

    result = grade(text, citations_per_120_words=1, cite_figures=True, min_sources=2)

    assert result.findings == []
    assert result.metrics["checks"]["min_sources"]["measured"] == 2


@pytest.mark.parametrize(
    ("body", "quote"),
    [
        ("It opens soon [3].", "[3]"),
        ("It opens soon.[^gone]", "[^gone]"),
        ("It opens soon.[^a]\n\n[^a]: https://other.test", "[^a]"),
        ("It opens [soon](https://other.test).", "[soon](https://other.test)"),
    ],
)
def test_a_citation_must_point_at_a_listed_source(broken, body, quote):
    assert broken(FRONT + body, citations_per_120_words=0) == [("unlisted-citation", quote)]


def test_code_and_links_within_the_site_are_not_citations(grade):
    body = "Read `rows[3]` and [our guide](/guide).\n\n```\nrows[4]\n```\n"

    result = grade(FRONT + body, citations_per_120_words=0)

    assert result.metrics["checks"]["citations_per_120_words"] == {
        "measured": 0,
        "target": 0,
        "passed": True,
    }


def test_a_longer_article_needs_more_citations(broken):
    short = FRONT + "The hall opens soon [1]. " + "Bring a coat. " * 30

    assert broken(short, citations_per_120_words=1) == []
    assert broken(short + "Bring a hat. " * 20, citations_per_120_words=1) == [
        ("too-few-citations", None)
    ]


@pytest.mark.parametrize(
    ("body", "quote"),
    [
        ("The roof is new [1]. The hall cost £4.2 million.", "£4.2 million"),
        ("The hall seats 300. The roof is new [1].", "300"),
        ("The roof is new.[1] Rents rose 12% in 2024.", "12%"),
        ("About forty per cent came.", "forty per cent"),
        ("Forty-two people came.", "Forty-two"),
        ("It seats two hundred people.", "two hundred"),
        ("A million more stayed away.", "A million"),
        ("Some 2000 people came.", "2000"),
        ("It sold 2,024 tickets on 3 May.", "2,024"),
        ("The hall seats 300 [9].", "300"),
    ],
)
def test_a_figure_with_no_citation_goes_to_a_person(grade, body, quote):
    result = grade(FRONT + body, cite_figures=True)

    assert [(f.quote, f.needs_person) for f in result.findings] == [(quote, "house_check")]
    assert result.status == "failed"


@pytest.mark.parametrize(
    "body",
    [
        "It opened on 14 March 1902, and shuts on May 3, 2027 at 7.30pm or 19:45.",
        "The 1990s were its 3rd age, as Figure 2 and the COVID-19 notice show.",
        "# 5 things to see\n\n1. The roof\n2. The door\n\nSet `seats = 300`.",
        "It runs on Go 1.11 and x86-64, since bug #412.",
        "In 2019 people met in the canteen at eleven o'clock, for two reasons.",
        '"We seat 300," said Ada Voss.',
    ],
)
def test_dates_labels_and_speech_need_no_citation(broken, body):
    assert broken(FRONT + body, cite_figures=True) == []


def test_one_source_spelt_several_ways_counts_once(broken):
    body = "See [this](http://council.test/report#a) and [that](https://council.test/report/)."

    assert broken(FRONT + body, min_sources=2) == []
    assert broken(FRONT + body, min_sources=3) == [("too-few-sources", None)]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_footnotes_and_rows_are_read_whatever_the_line_endings(broken, newline):
    text = (
        "It cost £40.[^a]\n\n| Quay | Boats |\n|--|--|\n| North[^a] | 14 |\n| South | 15 |\n\n"
        "[^a]: The harbour board's\n    minutes, with 12 annexes.\n"
    )
    found = broken(text.replace("\n", newline), cite_figures=True, citations_per_120_words=0)
    assert found == [("uncited-figure", "15")]
