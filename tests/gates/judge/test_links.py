from pathlib import Path

import pytest

import copydesk
from copydesk.article import Draft
from copydesk.gates.judge.links import check_links, missing_files
from support.word import docx, field, p

HEADINGS = (
    "\n\n## 2. Café & `bar` costs\n\nOn.\n\n## Plan {#later}\n\n<a name=old></a> On.\n\n## Plan\n"
)


def checked(target, name="a.md"):
    Path("b c.md").write_text("# Other page\n")
    link = f"[it](<{target}>){HEADINGS}" if name == "a.md" else f'<a href="{target}">it</a>'
    return check_links(Draft(f"See {link}", Path(name)))


@pytest.mark.parametrize("name", ["a.md", "a.html"])
@pytest.mark.parametrize(
    ("target", "why"),
    [
        ("missing.md", "does not exist"),
        ("files/report.pdf#page=2", "does not exist"),
        ("#nope", "no heading or anchor"),
        ("b%20c.md#nope", "no heading or anchor"),
        ("htp://example.com/x", "“http:” was probably meant"),
        ("mail-to:a@example.com", "“mailto:” was probably meant"),
        ("https:/example.com", "malformed"),
        ("https://", "malformed"),
        ("https://example,com/x", "malformed"),
        ("http://https://example.com", "malformed"),
        ("https://exa mple.com", "malformed"),
        ("https//example.com", "does not start with"),
        ("www.example.de/x", "does not start with"),
        ("desk@example.com", "lacks “mailto:”"),
        ("mailto:desk", "no valid email"),
        ("C:/Users/ann/a.pdf", "own computer"),
    ],
)
def test_a_link_that_leads_nowhere_is_found(target, why, name):
    [finding] = checked(target, name)[0]
    assert why in finding.why and finding.needs_person


@pytest.mark.parametrize(
    "target",
    [
        *("b c.md", "./b%20c.md#other-page", "#", "#top", "#later", "#old", "#plan-1"),
        *("#2-café--bar-costs", "#cafe-bar-costs", "mailto:a@example.com", "tel:+441234"),
    ],
)
def test_a_sound_link_raises_nothing(target):
    assert checked(target) == ([], [])


@pytest.mark.parametrize(
    "target",
    [
        *("/about/", "/a.md", "../post/", "other", "other.html", "src/main.go", "#comments"),
        *("{{ site.url }}/a.md", "slack://open", "https://example.com:8080/a b", "//example.com"),
    ],
)
def test_what_only_a_site_can_resolve_is_listed_as_not_checked(target):
    findings, [line] = checked(target)
    assert not findings and line.startswith(("1 link that only the site", "whether 1 link"))


def test_an_address_in_running_text_or_a_wiki_link_is_left_alone():
    text = "Open http://host:port/a or <a@example.com>, and [[Other#Part]].\n\n# Part two\n"
    assert check_links(Draft(text)) == ([], [])


def test_an_upload_has_no_folder_to_look_in():
    assert not check_links(Draft("See [it](a.pdf).", attachments={}))[0]


def test_a_word_link_may_point_at_a_bookmark():
    mark = '<w:bookmarkStart w:id="9" w:name="_Ref1"/><w:bookmarkEnd w:id="9"/>'
    links = (field(f'HYPERLINK \\l "{name}"', name) for name in ("_Ref1", "_Ref2"))
    draft = Draft.from_bytes(docx(p(mark, "See ", *links)), Path("a.docx"))
    assert [finding.quote for finding in check_links(draft)[0]] == ["_Ref2"]


def test_an_article_waits_for_a_person_until_the_file_is_there():
    Path("a.md").write_text("The minutes are in [our guide](guide.md).\n")
    assert copydesk.revise("a.md").outcome == "halted"
    assert missing_files(Draft.read(Path("a.md"))) == [Path("guide.md")]
    Path("guide.md").write_text("Yes.\n")
    assert copydesk.revise("a.md").outcome == "passed"
