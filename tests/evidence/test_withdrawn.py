"""What a source strikes, comments out or takes back confirms nothing."""

import pytest

from support.facts import against_file, fate
from support.web import pdf

OLD, NEW = "The quay cost £3 million.", "The quay cost £4 million."
OTHER = "The crane weighs 30 tonnes."
WITHDRAWN = [
    f"~~{OLD}~~",
    f"~{OLD}~",
    "The quay cost ~~£3\nmillion~~.",
    f"~~Costs\n\n{OLD}~~",
    f"<del>{OLD}</del>",
    f'<span style="text-decoration: line-through">{OLD}</span>',
    f"<!--\n{OLD}\n-->",
    f"%% {OLD} %%",
    f"[//]: # ({OLD})",
    f"{{--{OLD}--}}",
    "".join(f"{letter}\u0336" for letter in OLD),
    f"WITHDRAWN: {OLD}",
    f"- Superseded: The work ran late. {OLD}",
    f"[Retracted] {OLD}",
    f"{OLD} [withdrawn]",
    f"Do not use:\n- It has 9 berths.\n- {OLD}",
    f"{OLD} (Wrong, ask the clerk.)",
    "The quay cost £3 million (superseded).",
    "The quay cost £3 million - do not use",
    f"## Old figures\n\n{OLD}\n\n## Plant",
    f"## Superseded\n\n### Costs\n\n{OLD}\n\n## Plant",
    f"{OLD} That figure has since been withdrawn.",
    f"{OLD}\n\nIt opened late.\n\nPlease disregard the figure above.",
    f"{OLD}\n\nIt has 9 berths.\n\nThe £3 million figure was wrong.",
    f"{OLD} Scratch that.",
    f"{OLD}\n\nUpdate: the clerk says this is wrong.",
    f"{OLD}\n\nThis has been retracted by the clerk.",
    f"The following was withdrawn:\n\n{OLD}",
    f"Ignore the next line.\n{OLD}",
    "The quay cost £3 million (later corrected to £4 million).",
    "An earlier version of this note said the quay cost £3 million.",
    "| Item | Cost | Status |\n|-|-|-|\n| Quay | £3 million | withdrawn |",
]
CORRECTED = [
    f"{OLD}\n\nCORRECTION\n\nThe bill was £4 million.",
    f"{OLD}\n\n## Corrections\n\n- The bill was £4 million.\n\n## Plant",
    f"{OLD} Sorry, make that £4 million.",
    f"{OLD}\n\nIt opened late.\n\nCorrection: the final bill was £4 million.",
    f"{OLD}\n\nCorrection (3 May): the bill came to £4 million, not £3 million.",
    f"{OLD}\n\nThe correct figure is £4 million.",
]


@pytest.mark.parametrize("notes", WITHDRAWN + CORRECTED)
def test_a_figure_that_its_source_takes_back_is_not_confirmed(notes):
    assert fate(OLD, "notes.md", f"{notes}\n\n{OTHER}\n") in ("held", "£4 million")


@pytest.mark.parametrize(
    "notes",
    [
        "The quay cost £<s>3</s><ins>4</ins> million.",
        "The quay cost {~~£3~>£4~~} million.",
        f"It is ~5 km long and ~2 km away. {NEW}\n\n~~~\ncode\n~~~",
    ],
)
def test_what_still_stands_is_evidence(notes):
    assert fate(NEW, "notes.md", notes) == "confirmed"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("notes.md", f"~~{OLD}~~"),
        ("notes.md", f"---\nstatus: retracted\n---\n{OLD}"),
        ("page.html", f"<p>{OTHER}</p><p><s>{OLD}</s></p>"),
        ("notes.txt", f"RETRACTED\n\n{OTHER}\n\n{OLD}"),
        ("notes.txt", f"{OLD}\n\n{OTHER}\n\nThis report has been retracted."),
        ("page.html", f"<p hidden>{OLD}</p><p>{OTHER}</p>"),
        ("page.html", f"<p><del>{OLD}</del></p>"),
        ("page.html", f'<style>.c1{{text-decoration:line-through}}</style><p class="c1">{OLD}</p>'),
        ("page.html", f"<p>{OTHER}</p><blockquote><p>{OLD}</p></blockquote>"),
        ("report.pdf", pdf(OLD, OTHER, struck=[0])),
    ],
)
def test_every_kind_of_file_can_withdraw(name, content):
    assert fate(OLD, name, content) == "held"


def test_lines_keep_their_numbers():
    result = against_file(OTHER, "notes.md", f"<!-- one\ntwo -->\n~~{OLD}~~\n\n{OTHER}")
    assert result.metrics["claims"][0]["evidence"][0]["source"] == "notes.md L5"


def test_a_page_keeps_its_superscripts():
    page = "<p>The ticket costs £12<sup>99</sup>.</p>"
    (finding,) = against_file("The ticket costs £12.", "shop.html", page).findings
    assert (finding.evidence[0].quote, finding.suggestion) == ("The ticket costs £12⁹⁹.", None)
