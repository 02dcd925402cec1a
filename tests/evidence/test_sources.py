import pytest

from copydesk.article import Draft
from copydesk.evidence.sources import is_a_reference, listed


def sources(front):
    return listed(Draft(f"---\n{front}\n---\n\nText.\n"))


@pytest.mark.parametrize(
    "front",
    [
        *(f"sources: {none}" for none in ("", "null", "NULL", "~", "[]", "{}", "none", "false")),
        "sources:\n  -\n  - null",
        "sources:\n  - src: /video/a.mp4\n    type: video/mp4",
        "sources:\n  - {url: 'https://a.test/live', type: audio/mpeg}",
        "sources:\n  - srcset: wide.webp 2x\n    media: '(min-width: 40em)'",
    ],
)
def test_nothing_and_a_players_files_are_not_sources(front):
    assert sources(front) == []


@pytest.mark.parametrize(
    "front",
    [
        "sources: [a.txt]\ntitle: A\nsources: [b.txt]\nsources:",
        "sources: a.txt\nSources:\n  - b.txt",
        "sources:\n  - {Title: Notes, Path: a.txt}\n  - {url: null, file: b.txt}",
        "title:\xa0A\nsources:\n\xa0\xa0-\xa0a.txt\n\xa0\xa0- b.txt",
        "sources:\n  notes: a.txt\n  audit: b.txt",
    ],
)
def test_no_listed_source_is_lost(front):
    assert sources(front) == ["a.txt", "b.txt"]


@pytest.mark.parametrize(
    "entry",
    ["{title: Annual report, author: Marr}", "doi:10.1000/a.b", "www.a.org", "call.mp3", "Reuters"],
)
def test_a_reference_is_listed_but_is_not_a_missing_file(entry):
    (found,) = sources(f"sources:\n  - {entry}")
    assert is_a_reference(found, Draft(""))
