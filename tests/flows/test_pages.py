"""The Markdown of the artifacts, rendered as a browser would get it."""

import re
from html.parser import HTMLParser

import pyromark
import pytest
from hypothesis import given
from hypothesis import strategies as st

import copydesk
from copydesk.api import Decision, decide
from copydesk.article import Draft
from copydesk.core.result import Evidence
from copydesk.policy.workspace import Workspace
from copydesk.reports.markdown import escape, review_page
from copydesk.reports.night import summary_page
from support.newsroom import HALTS, PASSES, PLAIN, run_night, set_policy, write

MARKUP = "<img src=a.png alt=a> ![b](b.png) </div> `c` **d** | <script>e</script> &amp; _f_"


@pytest.fixture(autouse=True)
def _policy(_in_an_empty_folder):
    set_policy()


class Rendered(HTMLParser):
    def __init__(self, markdown):
        super().__init__()
        self.tags, self.text = [], ""
        options = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_STRIKETHROUGH
        self.feed(pyromark.html(markdown, options=options))

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data


@given(st.text("ab_*<>&![]()`~|\\$#;:/ ", max_size=30))
def test_escaped_text_shows_as_written_even_in_a_table(text):
    page = Rendered(f"| x |\n| --- |\n| a {escape(text)} b |")
    assert page.text.strip().removeprefix("x").strip() == f"a {text} b"
    assert set(page.tags) == {"table", "thead", "tbody", "tr", "th", "td"}


def test_a_review_shows_the_reasons_findings_evidence_redline_and_rounds():
    text = f"{HALTS}\n{MARKUP}\n"
    result = copydesk.revise(write("a.md", text))
    result.findings[0].evidence = [Evidence(quote=f"So: {MARKUP}", source="notes.md L2")]
    markdown = review_page(result, "articles/a.md", Draft(text), "Waiting.")
    page = Rendered(markdown)
    for shown in (result.reasons[0].message, "“water taxi”", "notes.md L2", "kept, with 1 edit"):
        assert shown in page.text
    assert "<del>alight from</del> <ins><b>leave</b></ins><sup>1</sup>" in markdown
    assert f"So: {MARKUP}" in page.text
    assert (
        "<img src=a.png alt=a> Image not shown Alt text: b </div> c d | <script>e</script> & f"
        in page.text
    )
    assert not {"img", "script", "a"} & set(page.tags)


def test_a_review_shows_an_earlier_rejection_and_its_note():
    first = copydesk.revise(write("a.md", HALTS))
    decide(first.run_id, Decision(verb="reject", by="Ann", note=f"Libel. {MARKUP}"))
    result = copydesk.revise(write("a.md", text := f"{HALTS}\nIt rained.\n"))
    page = Rendered(review_page(result, "a.md", Draft(text), ""))
    assert "rejected by Ann" in page.text and f"Libel. {MARKUP}" in page.text


def test_long_unchanged_stretches_are_folded_but_all_there():
    text = "".join(f"Berth {number} is open.\n\n" for number in range(6)) + HALTS
    page = Rendered(review_page(copydesk.revise(write("a.md", text)), "a.md", Draft(text), ""))
    assert "7 unchanged paragraphs" in page.text
    assert "Berth 5 is open." in page.text and " ".join(PLAIN.splitlines()) in page.text


def test_the_title_is_shown_with_its_label():
    title = "The ferry that still leaves the north quay at six sharp"
    text = f"---\ntitle: {title}\nby: Ann\n---\n\n{HALTS}"
    assert f"<em>Title:</em> {title}" in review_page(
        copydesk.revise(write("a.md", text)), "a.md", Draft(text), ""
    )


def test_html_is_shown_as_it_reads_and_loads_nothing():
    text = (
        "<nav>Home</nav><h2>Fish &amp; chips</h2><script>alert(1)</script>\n\n"
        '<p>It&#8217;s worth noting that <a href="https://a.example">we</a>\n\nfry.</p>'
        '<img src="https://a.example/a.png" alt="A pan"><pre>a\n\nb</pre>'
    )
    path = write("a.html", text)
    markdown = review_page(copydesk.revise(path), "a.html", Draft.read(path), "")
    page = Rendered(markdown)
    assert "Fish & chips" in page.text and "a<br><br>b" in markdown
    assert "<del>It’s worth noting that </del>" in markdown
    assert not re.search("Home|alert|8217|href", page.text)
    assert not {"img", "script", "a"} & set(page.tags)


def test_a_summary_sorts_articles_by_outcome_and_links_their_reviews():
    for name, text in (("good", PASSES), ("[x](y) | z", HALTS), ("empty", "")):
        write(f"{name}.md", text)
    summary, results = run_night()
    reviews = {results["[x](y) | z.md"].run_id: "/review"}
    markdown = summary_page(Workspace.find(), summary, reviews)
    page = Rendered(markdown)
    for shown in ("waiting for you (1)", "Could not check (1)", "revised/articles/good.md"):
        assert shown in page.text
    assert "no model read them" in markdown.splitlines()[0]
    assert "Facts were not checked in 1 passed article" in page.text
    assert "articles/[x](y) | z.md" in page.text
    assert page.tags.count("a") == 1 and "](/review)" in markdown
