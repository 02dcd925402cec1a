"""An article gets the same findings and score as Markdown, HTML and Word."""

import shutil
import subprocess
from pathlib import Path

import pytest

import copydesk
from copydesk.article import Draft
from support.shared import REPO, SHARED

ARTICLES = [*sorted((REPO / "articles").glob("*.md")), *sorted(SHARED.glob("drafts/*.md"))]

MARKDOWN = """\
# Fish & chips

It’s worth noting that we **delve** into [the menu](/menu), a testament to the `fryer`.[^1]

## Nothing here

## Prices

- **Cod:** a rich tapestry of ~~delve into~~ batter.
- **Hake:** not just a fish, but a way of life.

> We delve into the sea.

The shop shuts at nine, because of the

[^1]: It is a game-changer.
"""
HTML = """\
<!doctype html><title>Tea</title><body><nav>We delve into menus.</nav><h1>Fish &amp; chips</h1>
    <p>It&rsquo;s worth noting that we <b>del&shy;ve</b> into <a href=/menu>the menu</a>, a
    testament&nbsp;to the <code>fryer</code>.<sup><a href="#n1">1</a></sup>
<h2>Nothing here</h2><h2>Prices</h2>
<ul><li><span style="font-weight:700">Cod:</span> a rich tapestry of <s>delve into</s> batter.
<li><strong>Hake:</strong> not just a fish, but a way of life.</ul>
<blockquote>We delve into the sea.</blockquote><p>The shop shuts at nine, because of the</p>
<ol><li id=n1>It is a game-changer.</li></ol><footer>Unlock our rich tapestry.</footer>
"""


def graded(name):
    result = copydesk.check(name)
    charged = [(f.rule, f.points) for f in result.findings if f.gate in ("tells", "judge")]
    return result.score, sorted(charged)


def test_markdown_and_html_agree():
    Path("a.md").write_text(MARKDOWN)
    Path("a.html").write_text(HTML)
    score, findings = graded("a.md")
    assert {"delve", "testament", "empty-section"} <= dict(findings).keys()
    assert graded("a.html") == (score, findings)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pandoc"), reason="pandoc is not installed")
@pytest.mark.parametrize("path", ARTICLES, ids=lambda path: path.stem)
def test_pandocs_conversions_agree_with_their_source(path):
    draft = Draft.read(path)
    Path("a.md").write_text(draft.text[draft.front_matter.end :])
    expected = graded("a.md")
    for name, *options in (["a.html"], ["page.html", "--standalone"], ["a.docx"]):
        convert = ["pandoc", "--quiet", "--from=gfm", "a.md", "--output", name, *options]
        subprocess.run([*convert, f"--resource-path={path.parent}"], check=True)
        assert graded(name) == expected, name
