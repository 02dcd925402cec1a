import pytest

MISSING = [("missing-section", None)]


def under(heading, body):
    return f"# The hall\n\nIt opens soon.\n\n{heading}\n\n{body}\n\n## Tickets\n\nThey are free.\n"


@pytest.mark.parametrize(
    "heading",
    [
        "## Key risks",
        "### KEY RISKS ###",
        "## 2. Key risks",
        "## **Key** risks:",
        "## Key risks: what could go wrong",
        "## Key risks {#risks}",
        "Key risks\n---------",
        "<h2 id='risks'>Key risks</h2>",
    ],
)
def test_a_section_is_known_by_its_heading(broken, heading):
    assert broken(under(heading, "The roof may leak."), sections=["Key risks"]) == []


@pytest.mark.parametrize(
    "heading", ["Key risks", "## Monkey risks", "```\n## Key risks\n```", "> ## Key risks"]
)
def test_other_mentions_are_not_the_section(broken, heading):
    assert broken(under(heading, "The roof may leak."), sections=["Key risks"]) == MISSING


@pytest.mark.parametrize(
    "body",
    [
        "",
        "<!-- to do -->",
        "No evidence was found for this section.",
        "No evidence found.",
        "*No data available.*",
        "There is no evidence for this.",
        "There is not enough information to say.",
        "Insufficient evidence.",
        "We could not find any evidence on this point. More research is needed.",
        "We found no reliable sources on the risks.",
        "No evidence of risks was found in the sources.",
        "The sources do not cover this.",
        "Information on this topic is not available.",
        "- N/A",
        "Our search found no evidence on this topic.",
        "No data is available for 2026.",
    ],
)
def test_a_section_with_nothing_to_say_counts_as_missing(broken, body):
    assert broken(under("## Risks", body), sections=["Risks"]) == MISSING


@pytest.mark.parametrize(
    "body",
    [
        "No evidence was found on noise. The roof may leak.",
        "Inspectors found no evidence of rot.",
        "There is no evidence that the roof leaks.",
        "There is no evidence to suggest that the roof leaks.",
        "No data is available for 40% of the roof.",
        "No data was lost when the cellar flooded.",
        "No data is available yet, but the roof is old.",
        "### The roof\n\nIt may leak.",
        "![A chart of the risks](risks.png)",
        "```\nrisk = 1\n```",
    ],
)
def test_a_section_with_anything_to_say_counts(broken, body):
    assert broken(under("## Risks", body), sections=["Risks"]) == []


@pytest.mark.parametrize(
    ("limits", "rules"),
    [
        ({"min_words": 4, "max_words": 4}, []),
        ({"min_words": 5}, ["too-short"]),
        ({"max_words": 3}, ["too-long"]),
    ],
)
def test_length_counts_only_prose(broken, limits, rules):
    text = "---\ntitle: Not these words\n---\nThe hall opens soon.\n\n```\nnor these\n```\n"

    assert [rule for rule, _ in broken(text, **limits)] == rules
