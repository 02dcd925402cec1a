"""A person rewrites or empties the sentence around a quote."""

import json
import re
from pathlib import Path

import pytest

from copydesk.article import Draft, Span
from copydesk.article.edits import apply_splices
from copydesk.article.passages import accept, passage, passage_text, retype, with_neighbours
from copydesk.core.result import Edit
from support.word import docx, link, p, table


def around(draft, quote="odd"):
    at = draft.text.rindex(quote)
    return passage(draft, Span(at, at + len(quote)))


def typed(text, words, name="a.md"):
    draft = Draft(text, Path(name))
    return apply_splices(text, retype(draft, around(draft), words))


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Up. [The plan](a.md) is odd. On.", "[The plan](a.md) is odd."),
        ("Up. ***The* plan** is odd. On.", "***The* plan** is odd."),
        ("Up.\n\n- An odd [plan](a.md 'x')\n", "An odd [plan](a.md 'x')"),
        ("Up. It is odd, **very.** On.", "It is odd, **very.**"),
        ("**Up. It** is odd. On.", "**Up. It** is odd."),
        ('Up. <a href="a">It</a> is odd. On.', '<a href="a">It</a> is odd.'),
        ("Up. It is odd.[^1] On.\n\n[^1]: So.", "It is odd.[^1]"),
        ("[Odd]: a.md\n\n- [odd]\n", "[odd]"),
        ("**Up. It is odd. On.**", "It is odd."),
    ],
)
def test_a_passage_holds_both_marks_of_a_pair_or_neither(text, shown):
    draft = Draft(text)
    assert passage_text(draft, around(draft)) == shown
    assert typed(text, "New words.") == text.replace(shown, "New words.")


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Up. It is odd. On.", "Up. On."),
        ("Up.\nIt is odd.\n\nOn.", "Up.\n\nOn."),
        ("> It is odd.\n> On.", "> On."),
        ("- It is odd. On.\n", "- On.\n"),
        ("Up. **It is odd.** On.", "Up. On."),
        ("- Up\n- odd\n- On\n", "- Up\n- On\n"),
        ("1. Up\n2. [ ] **odd**\n\nOn.\n", "1. Up\n\nOn.\n"),
        ("Up:\n\n- odd\n- On\n", "Up:\n\n- On\n"),
        ("Up.\n\n* odd\n\nOn.\n", "Up.\n\nOn.\n"),
        ("Up.\n\n## odd ##\n\nOn.\n", "Up.\n\nOn.\n"),
        ("odd\n===\n\nOn.\n", "On.\n"),
        ("Up.\n\nIt is\nodd.\n", "Up.\n"),
        ("Up.\n\nodd", "Up."),
        ("> Up.\n>\n> odd\n\nOn.", "> Up.\n\nOn."),
        ("| a | b |\n|--|--|\n| odd | c |\n", "| a | b |\n|--|--|\n|  | c |\n"),
        ("---\ntitle: odd\n---\nOn.", '---\ntitle: ""\n---\nOn.'),
    ],
)
def test_emptying_markdown_leaves_no_marker(text, left, newline):
    assert typed(text.replace("\n", newline), "") == left.replace("\n", newline)


@pytest.mark.parametrize(
    ("words", "left"),
    [
        ("The plan is < fine.", '<ul><li>Up<li><a href="a">The plan</a> is &lt; fine.</li></ul>'),
        ("New words.", "<ul><li>Up<li>New words.</li></ul>"),
        ("", "<ul><li>Up</ul>"),
    ],
)
def test_html_is_typed_as_words(words, left):
    text = '<ul><li>Up<li><a href="a">The plan</a> is odd.</li></ul>'
    if words == "New words.":
        left = left.replace("New words", '<a href="a">New words</a>')
    assert typed(text, words, "a.html") == left


@pytest.mark.parametrize(
    ("blocks", "words", "left"),
    [
        ([p("Up. ", link("The plan"), " is odd.")], "The plan is fine.", "Up. The plan is fine."),
        (["Up.", "It is odd.", "On."], "", "Up.\nOn."),
        (["Up.", "It is odd."], "", "Up."),
        (["Up. It is odd.", "On."], "", "Up.\nOn."),
        ([table(["Up", "So. It is odd.", "On"])], "", "Up\tSo.\tOn"),
    ],
)
def test_word_takes_the_splices_as_tracked_changes(blocks, words, left):
    draft = Draft.from_bytes(docx(*blocks), Path("a.docx"))
    edits = [
        Edit(round=1, start=a, end=b, before=draft.text[a:b], after=new, why="")
        for a, b, new in retype(draft, around(draft), words)
    ]
    assert Draft.from_bytes(draft.with_edits(edits).to_bytes(), draft.path).text == left


def block(name, html, settings=""):
    return f"<!-- wp:{name} {settings}-->{html}<!-- /wp:{name} -->"


PARAGRAPH = block("paragraph", "<p>odd</p>")


@pytest.mark.parametrize(
    "frame",
    [
        block(
            "cover",
            '<div class="wp-block-cover"><span class="wp-block-cover__background"></span>'
            '<div class="wp-block-cover__inner-container">%s</div></div>',
        ),
        block(
            "media-text",
            '<div class="wp-block-media-text"><figure><img src="a.png"/></figure>'
            '<div class="wp-block-media-text__content">%s</div></div>',
        ),
        block("columns", f"<div>{block('column', '<div class=wp-block-column>%s</div>')}</div>"),
        block("details", "<details><summary>More</summary>%s</details>"),
    ],
    ids=["cover", "media-text", "column", "details"],
)
def test_a_wordpress_block_keeps_its_frame_when_its_only_paragraph_goes(frame):
    assert typed(frame % PARAGRAPH, "", "a.html") == frame % ""


def test_an_emptied_summary_reads_as_wordpress_saves_one():
    frame = block("details", "<details><summary>%s</summary></details>")
    assert typed(frame % "odd", "", "a.html") == frame % "Details"


FAQ = block("faq", '<div><p class="answer">It is odd.</p></div>', '{"answer":"It is odd."} ')


def test_a_persons_words_reach_the_setting_that_repeats_them():
    text = typed(FAQ, "Q&A --> fine.", "a.html")
    setting = re.search(r"\{.*\}", text)[0]
    assert json.loads(setting) == {"answer": "Q&amp;A --&gt; fine."} and "--" not in setting
    assert '<p class="answer">Q&amp;A --&gt; fine.</p>' in text


def test_an_accepted_suggestion_reaches_that_setting_too():
    at = FAQ.rindex("odd")
    splices = accept(Draft(FAQ, Path("a.html")), Span(at, at + 3), "fine")
    assert apply_splices(FAQ, splices) == FAQ.replace("odd", "fine")


def test_an_edit_to_the_html_alone_changes_the_skeleton():
    old, new = (Draft(text, Path("a.html")) for text in (FAQ, FAQ.replace("odd.<", "fine.<")))
    assert old.layout.skeleton != new.layout.skeleton


@pytest.mark.parametrize(
    ("old", "words", "new"),
    [
        ("Set on an odd hill, {} has views.", "Gull Point is on a hill.", "{} is on a hill."),
        ("{} is on an odd hill.", "On a hill is Gull Point.", "On a hill is {}."),
        ("On an odd hill is {}.", "Gull Point, on a hill, is odd.", "{}, on a hill, is odd."),
    ],
)
def test_a_link_goes_with_its_words_when_a_person_moves_them(old, words, new):
    tagged = '<a href="g">Gull Point</a>'
    assert typed(f"<p>{old.format(tagged)}</p>", words, "a.html") == f"<p>{new.format(tagged)}</p>"

    before, after = old.split("{}")
    draft = Draft.from_bytes(docx(p(before, link("Gull Point"), after)), Path("a.docx"))
    edits = [
        Edit(round=1, start=a, end=b, before=draft.text[a:b], after=text, why="")
        for a, b, text in retype(draft, around(draft), words)
    ]
    for version in (draft.with_edits(edits), draft.with_text(words)):
        assert version.text == words
        assert [words[k.start : k.end] for k in version.layout.links] == ["Gull Point"]


@pytest.mark.parametrize(
    ("name", "text", "left"),
    [
        ("a.md", "Up.\n\nOdd one.\nOdd two.\n\nOdd three.\n", "Up.\n\nOdd three.\n"),
        ("a.md", "- Up.\n- Odd one. Odd two.\n- Odd three.\n", "- Up.\n- Odd three.\n"),
        ("a.html", "<p>Odd one. Odd two.</p><p>Odd three.</p>", "<p>Odd three.</p>"),
    ],
)
def test_sentences_that_are_each_cut_take_their_block_with_them(name, text, left):
    draft = Draft(text, Path(name))
    cuts = [around(draft, word) for word in ("one", "two", "three")]
    for cut in cuts[:2]:
        assert apply_splices(text, retype(draft, with_neighbours(draft, cut, cuts), "")) == left


def test_two_links_can_swap_places():
    bus, boat = '<a href="1">the <b>bus</b></a>', '<a href="2">the boat</a>'
    text = typed(f"<p>Take {bus} or odd {boat}.</p>", "Take the boat or the bus.", "a.html")
    assert text == f"<p>Take {boat} or {bus}.</p>"


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("cover", '<div><p class="wp-block-cover-text">It is odd.</p></div>', "<div></div>"),
        (
            "quote",
            "<blockquote><p>On.</p><cite><br><em>An odd man</em><br></cite></blockquote>",
            "<blockquote><p>On.</p></blockquote>",
        ),
    ],
)
def test_an_element_that_wordpress_saves_only_with_words_goes_whole(name, before, after):
    block = f"<!-- wp:{name} -->\n{{}}\n<!-- /wp:{name} -->"
    assert typed(block.format(before), "", "a.html") == block.format(after)


@pytest.mark.parametrize("words", ['<img src="barn.png" alt="A barn">', ""])
def test_a_picture_that_is_shown_as_its_tag_is_retyped_as_a_tag(words):
    tag = '<img src="gone.png">'
    draft = Draft(f"<p>Up.</p>{tag}<p>On.</p>", Path("a.html"))
    span = around(draft, tag)
    assert passage_text(draft, span) == tag
    assert apply_splices(draft.text, retype(draft, span, words)) == f"<p>Up.</p>{words}<p>On.</p>"


@pytest.mark.parametrize("alt", ["", " alt", ' alt=""'])
def test_plain_words_over_a_blocks_picture_become_its_alt_text(alt):
    tag, frame = (
        f'<img src="a.png" title="an alt view"{alt}/>',
        block("image", "<figure>%s</figure>"),
    )
    draft = Draft(frame % tag, Path("a.html"))
    after = apply_splices(draft.text, retype(draft, around(draft, tag), 'The "Ox" & cart'))
    described = '<img alt="The &quot;Ox&quot; &amp; cart" src="a.png" title="an alt view"/>'
    assert after == frame % described


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("text", "after"),
    [
        ("Harbour walk\nBy Ann Lee\nThe path is odd.\n", "Harbour walk\nBy Ann Lee\nNew.\n"),
        ("An odd walk\nBy Ann Lee\nThe path is long.\n", "New.\nBy Ann Lee\nThe path is long.\n"),
        ("The path from the old harbour wall runs all the way along to\nLeith and is odd.", "New."),
    ],
)
def test_a_rewrite_in_plain_text_leaves_the_headline_and_byline(text, after, newline):
    assert typed(text.replace("\n", newline), "New.", "a.txt") == after.replace("\n", newline)
