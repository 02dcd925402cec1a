"""The title, description and alt text: read as prose, and edited where they stand."""

import tomllib
from pathlib import Path

import lxml.html
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from copydesk.article import OBJECT, Draft
from copydesk.article.edits import apply_splices
from copydesk.article.passages import passage, passage_text, retype
from copydesk.article.quotes import locate, twins
from copydesk.article.rewrite import rewrite
from support.word import docx, p, picture

YAML = [
    "It's a red\n  old barn # a note",
    "'It''s a red old barn'",
    '"It\\x27s a red \\\n  old\\tbarn"',
    "&name !!str It's a red old barn",
    ">-\n  It's a red\n  old barn",
    "|2 # kept\n  It's a red\n\n  old barn",
]
TOML = [
    '"It\\u0027s a red old barn" # a note',
    '"""\nIt\'s a red \\\n   old barn"""',
    "'''It's a red\nold barn'''",
    "'Its a red old barn'",
]


def from_yaml(text):
    data = yaml.safe_load(text[4 : text.rindex("---")])
    assert (data.pop("date"), data.pop("tags")) == (1, ["a"])
    return data.get("description") or data["seo"]["description"]


def from_toml(text):
    data = tomllib.loads(text[4 : text.rindex("+++")])
    assert (data["date"], data["tags"]) == (1, ["title = 'a'"])
    return data["description"]


def from_html(path):
    return lambda text: lxml.html.document_fromstring(text).xpath(f"string({path})")


def from_markdown(text):
    return Draft(text).layout.images[0].alt


FIELDS = [
    *(("a.md", f"---\ndate: 1\ndescription: {v}\ntags: [a]\n---\nOn.\n", from_yaml) for v in YAML),
    (
        "a.md",
        "---\ndate: 1\nseo: {description: It's a red old barn}\ntags: [a]\n---\nOn.",
        from_yaml,
    ),
    *(
        ("a.md", f"+++\ndate = 1\ndescription = {v}\ntags = [\"title = 'a'\"]\n+++\nOn.", from_toml)
        for v in TOML
    ),
    ("a.html", "<head><title>It&#39;s a red\nold barn</title></head><p>On.", from_html("//title")),
    (
        "a.html",
        '<meta content="It\'s a red old barn" property=og:title>On.',
        from_html("//@content"),
    ),
    ("a.html", "<img alt='It&#39;s a red old barn' src=a.png><p>On.", from_html("//@alt")),
    ("a.html", "<img src=a.png alt=barn><p>On.", from_html("//@alt")),
    ("a.md", '<img src="a.png" alt="It\'s a red old barn">\n\nOn.', from_html("//@alt")),
    ("a.md", "> ![It's a red\n> old barn](a.png 'Tip')\n\nOn.", from_markdown),
]
WORDS = st.lists(
    st.sampled_from(
        "barn|red| | |: | #|'|\"|'''|\"\"\"|\\|- |[|]|{|,|&|&amp;|*|>|é|🙂|no|12|null|---".split(
            "|"
        )
    ),
    min_size=1,
    max_size=6,
).map("".join)


def words_of(draft, name=None):
    blocks = (b for b in draft.prose.blocks if b.field and name in (None, b.field))
    return [draft.prose.text[block.start : block.end] for block in blocks]


@pytest.mark.parametrize(("name", "text", "parse"), FIELDS, ids=range(len(FIELDS)))
@given(words=WORDS, newline=st.sampled_from(["\n", "\r\n"]), data=st.data())
def test_any_words_can_be_typed_into_a_field_and_nothing_else_changes(
    name, text, parse, words, newline, data
):
    draft = Draft(text.replace("\n", newline), Path(name))
    [field] = draft.layout.fields
    old = parse(draft.text).split()
    assert words_of(draft) == [" ".join(old)]
    first = data.draw(st.integers(0, len(old)))
    wanted = " ".join([*old[:first], words, *old[data.draw(st.integers(first, len(old))) :]])
    if not wanted.strip():
        return
    span = passage(draft, draft.prose.to_source(0, 1))
    new = apply_splices(draft.text, retype(draft, span, wanted))
    assert parse(new).split() == wanted.split()
    assert new.startswith(draft.text[: field.outer.start])
    assert new.endswith(draft.text[field.outer.end :])


@pytest.mark.parametrize(("name", "text", "parse"), FIELDS[:-3], ids=range(len(FIELDS) - 3))
def test_a_rules_edit_changes_only_its_word(name, text, parse):
    draft = Draft(text, Path(name))
    at = draft.prose.text.index("barn")
    edited = Draft(apply_splices(text, [rewrite(draft, at, at + 4, "shed")]), Path(name))
    assert edited.text == text.replace("barn", "shed")
    assert edited.layout.skeleton == draft.layout.skeleton


def test_only_the_articles_own_fields_are_read_and_none_counts_as_a_word():
    draft = Draft(
        "---\ntitle: Barns\nslug: barns\nmetaDescription: See https://e.org/a and `x`.\n"
        "author: {title: Editor}\nsources: [{title: Tax}]\nimages: [{src: a.png, alt: A barn}]\n"
        '---\n{{< figure src="b.png" alt="A \\"new\\" shed" >}}\n\nTwo words.\n'
    )
    assert words_of(draft, "title") == ["Barns"]
    assert words_of(draft, "description") == [f"See {OBJECT} and {OBJECT}."]
    assert words_of(draft, "alt") == ["A barn", 'A "new" shed']
    assert draft.prose.word_count == 2


@pytest.mark.parametrize(
    "draft",
    [
        Draft("Press the ![cog](a.png) button."),
        Draft("<p>Press the <img src=a.png alt=cog> button.", Path("a.html")),
        Draft.from_bytes(docx(p("Press it.", picture())), Path("a.docx")),
    ],
)
def test_alt_text_that_is_not_read_is_listed(draft):
    assert draft.layout.unread == ["the alt text of 1 image"]


@pytest.mark.parametrize(
    "quote", ['description: "A \\"red\\" barn."', 'A "red" barn.', 'Description: A "red" barn.']
)
def test_a_models_quote_of_a_field_leaves_out_its_key_and_quote_marks(quote):
    draft = Draft('---\ndescription: "A \\"red\\" barn."\nsummary: A "red" barn.\n---\nOn.')
    assert passage_text(draft, locate(draft, quote)) == 'A "red" barn.'


def test_an_edit_that_breaks_the_front_matter_changes_the_skeleton():
    draft = Draft("---\ntitle: A barn\n---\nOn.")
    for broken in ("A: barn", "A #barn"):
        assert Draft(draft.text.replace("A barn", broken)).layout.skeleton != draft.layout.skeleton


def test_a_quote_has_a_twin_in_each_field_that_repeats_its_block():
    text = (
        "<title>An old barn</title><meta name=og:title content='An old barn'><h1>An old barn</h1>"
    )
    draft = Draft(f"{text}<meta name=description content='Sheds'>", Path("a.html"))
    place = locate(draft, "old")
    assert place.start == text.rindex("old")
    assert [twin.start for twin in twins(draft, place)] == [10, text.index("old", 20)]


@pytest.mark.parametrize(
    "draft",
    [
        Draft("See the map ![A red old barn](a.png) for more."),
        Draft('<p>See the map <img src=a.png alt="A red old barn"> for more.', Path("a.html")),
    ],
)
def test_a_pictures_description_is_read_even_in_mid_sentence(draft):
    assert words_of(draft, "alt") == ["A red old barn"]
