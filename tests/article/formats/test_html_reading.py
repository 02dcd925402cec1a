"""What is read in HTML, and what is not the author's prose."""

import re
from pathlib import Path
from unicodedata import normalize

import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st

from copydesk.article import OBJECT, WORD, Draft
from copydesk.article.quotes import Miss, locate
from copydesk.article.reading import shown_to_models
from support.shared import SHARED, needs_shared


def page(source):
    return Draft(source, Path("a.html"))


@pytest.mark.parametrize(
    ("source", "prose"),
    [
        ("<p>One <em>two</em>\r\n    three &amp; f&#111;ur&hellip;</p>", "One two three & four…"),
        ("<P CLASS=a>One<p>Two<ul><li>Three<li>Four</ul>", "One\nTwo\nThree\nFour"),
        ("One\nline.\n\nTwo <b>x</b>.\r\n\r\nThree<br><br>Four", "One line.\nTwo x.\nThree\nFour"),
        ("<p>One\n\nparagraph<br>still</p>", "One paragraph still"),
        ("<body><div>One\n\nparagraph</div></body>", "One paragraph"),
        (
            "<p>tes&shy;ta<wbr>ment, a&nbsp;b, AT&T, 1 < 2 > 0</p>",
            "testament, a b, AT&T, 1 < 2 > 0",
        ),
        ('<p title="a > b">Run <code>x</code> at https://e.org/?a&amp;b.</p>', "Run • at •."),
        ("<script>a</p>b</script><style>c</style><textarea><p>d</textarea>Yes", "Yes"),
        ("<pre>a\n\nb</pre><svg><text>c</text></svg><!-- d --><?php e > f ?>Yes", "Yes"),
        ('<p>At <span translate="no">Delve</span>.</p><div translate=no><p>No</div>', "At •."),
        ('<html translate="no"><body><p>Yes</p></body></html>', "Yes"),
        ("<p hidden>a</p><p style='display: none'>b</p><p title='a hidden c'>Yes</p>", "Yes"),
        ("<nav>a</nav><div role=navigation>b</div><button>c</button><p>Yes</p>", "Yes"),
        ("<body><header>a</header><p>Yes</p><aside>b</aside><footer>c</footer>", "Yes"),
        ("<body><div>a</div><main><header>Yes</header><p>Too</p></main><p>b", "Yes\nToo"),
        ("<body><div><h1>Top</h1><p>Yes</p><footer>a</footer></div>", "Top\nYes"),
        ("<body><header><h1>Top</h1></header><main>Yes</main>", "Top\nYes"),
        ("<body><header><h1>a</h1></header><article><h1>Top</h1></article>", "Top"),
        ("<head><title>a</title><meta charset=utf-8><p>Yes", "a\nYes"),
        ("<h2 id=comments>Comments<a href='#comments'>¶</a></h2>", "Comments"),
        ("<p>We <del>delve</del> count.</p>", "We • count."),
        ('[caption id="a"]<img src=a.png> A pan[/caption]\n\n[gallery]', "• A pan\n•"),
        (
            "[code]we\n\ndelve[/code]\n\nHe [sic] said [insert date].",
            "•\nHe [sic] said [insert date].",
        ),
        ("<p>On</p><!-- copydesk off --><p>Off</p>Off<!-- copydesk on --><p>On</p>", "On\nOn"),
        ("---\nslug: No\n---\n<p>Hello {{ name }}.</p>", "Hello •."),
        ("<p><b>One <i>two</b> three</i></> four</span></p>", "One two three four"),
        ("<div>One</br>two</p>three</div>", "One two\nthree"),
        ("<script><!--\nwrite('<script></script>a b');//--></script><p>Yes", "Yes"),
        ("<script><!-- a </script><p>Yes<script><!--><script></script> too", "Yes too"),
        ("<div>" * 5000 + "Deep", "Deep"),
    ],
    ids=lambda value: value[:40],
)
def test_prose_is_what_a_reader_sees(source, prose):
    assert page(source).prose.text == prose.replace("•", OBJECT) + "\n"


def test_blocks_have_their_kinds():
    draft = page(
        "<h2>A</h2><ul><li><p>B</p></ul><table><tr><th>C<td>D</table><blockquote>E</blockquote>"
        '<p>F<sup><a href="#fn1">1</a></sup></p><ol><li id="fn1">G <a href="#fnref1">↩</a></ol>'
    )
    kinds = ["heading", "item", "cell", "cell", "paragraph", "paragraph", "footnote"]
    assert [block.kind for block in draft.prose.blocks] == kinds
    assert draft.prose.text.split() == list("ABCDEFG")
    assert (
        [mark.text for mark in draft.layout.references] == list(draft.layout.footnotes) == ["fn1"]
    )


@pytest.mark.parametrize(
    "source",
    [
        "<blockquote><p>a rich vein</p></blockquote>",
        "<p>It is <q>a rich vein</q>.</p>",
        "<p>It is &ldquo;a rich vein&rdquo;.</p>",
        "<p>It is &quot;a <em>rich</em> vein&quot;.</p>",
    ],
)
def test_quotations_are_protected(source):
    draft = page(source)
    start = draft.prose.text.index("a rich vein")
    assert draft.speech.covers(start, start + len("a rich vein"))


def test_links_images_and_fields_are_found():
    layout = page(
        '<title>Top</title><nav><a href="/"><img src=logo.png></a></nav>'
        '<p><a href="/a?b&amp;c">A</a><img src="a b.png" alt="Pan &amp; pot"><img src=c.png></p>'
    ).layout
    assert [link.target for link in layout.links] == ["/a?b&c"]
    assert [(i.path, i.lacks_alt) for i in layout.images] == [("a b.png", False), ("c.png", True)]
    assert [field.name for field in layout.fields] == ["title", "alt"]


def test_much_text_outside_the_main_content_is_listed_as_not_read():
    source = "<body><nav>{0}</nav><main>Yes<iframe></iframe></main><div>{0}</div>"
    assert page(source.format("A footer.")).layout.unread == ["1 embedded page"]
    assert page(source.format("word " * 50)).layout.unread[0].startswith("50 words around")


def test_a_declared_encoding_is_used_and_written_back():
    data = '<meta charset="iso-8859-2"><p>Łódź is west of Warsaw.</p>'.encode("iso-8859-2")
    draft = Draft.from_bytes(data, Path("a.htm"))
    assert draft.prose.text.startswith("Łódź") and draft.to_bytes() == data


POST = page(
    '<meta name="description" content="it’s a gem"><script>track()</script><h1>Tea</h1>'
    '<p>Yes, it&rsquo;s a <em>gem</em> at <a href="/r?a">R&amp;D</a>, via <code>&lt;b&gt;</code>.'
    "</p><ol start=3><li>Pour</li><li>Wait</li></ol>"
)


def test_a_model_is_shown_the_article_as_it_reads():
    assert shown_to_models(POST) == (
        "Description: it’s a gem\n\n"
        "# Tea\n\nYes, it’s a *gem* at [R&D](/r?a), via `<b>`.\n\n3. Pour\n4. Wait\n"
    )


@pytest.mark.parametrize(
    ("quote", "words"),
    [
        ("it’s a gem", "it's a gem"),
        ("it's a *gem* at [R&D](/r?a)", "it's a gem at R&D"),
        ("it&rsquo;s a <em>gem</em>", "it's a gem"),
        ("via `<b>`.", f"via {OBJECT}."),
    ],
)
def test_a_models_quote_is_found_in_the_prose(quote, words):
    span = locate(POST, quote)
    assert not isinstance(span, Miss)
    assert POST.prose.text[slice(*POST.prose.from_source(*span))] == words


PIECES = (
    "word |naïve|<p>|</p>|<b>|</b>|<a href='#a'>|</a>|<li id=a>|<td>|<table>|<br>|<|>|&|&eacute;"
    "|\n\n|\r|<!--|-->|<script>|<pre>|</div>|<sup>|[code]|[/code]|{{|}}|https://e.org/|<h1>|<main>"
    '|"|<q>|<!-- copydesk off -->|<!-- copydesk on -->|<img src=a>|<del>'
).split("|")


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_soup_of_tags_maps_back_to_its_own_letters(source):
    draft = page(source)
    prose = draft.prose
    for word in WORD.finditer(prose.text):
        for at in range(*word.span()):
            start, end = prose.to_source(at, at + 1)
            assert draft.format.plain(source[start:end]) == prose.text[at]
            assert prose.from_source(start, end) == (at, at + 1)
    assert shown_to_models(draft).endswith("\n")


@needs_shared
@pytest.mark.parametrize("path", sorted(SHARED.glob("html/*.html")), ids=lambda path: path.stem)
def test_a_wordpress_post_has_the_letters_that_lxml_finds(path):
    draft = Draft.read(path)
    root = lxml.html.fragment_fromstring(draft.text, create_parent=True)
    struck = "//del|//s|//strike|//span[contains(@style, 'line-through')]"
    for unread in root.xpath(f"//pre|//code|//kbd|//tt|//var|{struck}"):
        unread.drop_tree()
    text = re.sub(r"\[/?caption[^\]]*\]|https?://\S+", "", root.text_content())
    body = (draft.prose.text[b.start : b.end] for b in draft.prose.blocks if b.kind != "caption")
    read, found = (re.sub(r"\W", "", normalize("NFKC", words)) for words in ("".join(body), text))
    assert read == found
