from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from copydesk.article import OBJECT, WORD, Draft


@pytest.mark.parametrize(
    ("source", "prose"),
    [
        ("One *two*\r\n  **three** [four](x.md 'five').", "One two three four."),
        ("---\nslug: No\n---\nYes", "Yes"),
        ("+++\nslug = 'No'\n+++\nYes", "Yes"),
        ("---\ntitle: a: broken: one\n---\nYes", "Yes"),
        ("---\n\nA thought\n\n---\nYes", "A thought\nYes"),
        ("Run `x` at https://example.org/a_b, then $y$.", "Run • at •, then •."),
        ("It costs $5-$10, or $20 and $30.", "It costs $5-$10, or $20 and $30."),
        ("<div>\nIn a <em>div</em>\n</div>", "In a div"),
        ("<Note type='x' on={() => a > b}>\n  Inside\n</Note>", "Inside"),
        ("<Tabs>\r\n  <Tab>\r\n\r\n    In\r\n    it\r\n\r\n  </Tab>\r\n</Tabs>", "In it"),
        ("<Tab>\n    ```\n    code\n\n    more\n    ```\n</Tab>\n\nText", "Text"),
        ("!!! note\n\n    Inside\n\nText\n\n    code", "!!! note\nInside\nText"),
        ("<pre>\ncode\n\nmore\n</pre>\n\nText", "Text"),
        ("{% raw %}\nno\n{% endraw %}\n\n{% note %}\nYes\n{% endnote %}", "Yes"),
        ("import {\n  A,\n} from 'a'\n\nimport taxes rose.", "import taxes rose."),
        ("On\n\n<!-- copydesk off -->\nOff\n\nOff\n<!-- copydesk on -->\n\nOn", "On\nOn"),
        ("Type `<!-- copydesk off -->` to stop.\n\nOn", "Type • to stop.\nOn"),
        ("See [this][label].[^n]\n\n[label]: /a\n[^n]: A note.", "See this.\nA note."),
        ("Fish &amp; chips \\*now\\*", "Fish & chips *now*"),
        ("If a < b and {c stays open", "If a < b and {c stays open"),
    ],
)
def test_prose_is_what_a_reader_sees(source, prose):
    assert Draft(source).prose.text == prose.replace("•", OBJECT) + "\n"


def test_an_indent_is_prose_in_plain_text_and_code_in_markdown():
    text = "Title\n\n    An indented paragraph.\n"
    assert "An indented paragraph." in Draft(text, Path("a.txt")).prose.text
    assert "indented" not in Draft(text, Path("a.md")).prose.text


def test_front_matter_values_stay_as_they_were_typed():
    draft = Draft("---\r\ncountry: NO\r\nversion: 1.10\r\n---\r\nText")
    assert draft.front_matter.data == {"country": "NO", "version": "1.10"}


@pytest.mark.parametrize(
    ("source", "words", "protected"),
    [
        ('She said "a rich vein" twice.', "a rich vein", True),
        ("She said ‘it’s a rich vein,’ and left.", "a rich vein", True),
        ("“It runs on, a rich vein.\n\n“And ends,” he said.", "a rich vein", True),
        ("> a rich vein", "a rich vein", True),
        ("<blockquote>\n\na rich vein\n\n</blockquote>", "a rich vein", True),
        ("We met at the Rich Vein Inn.", "Rich Vein", True),
        ("*A Rich Vein* is out.", "Rich Vein", True),
        ("[Up](#a-rich-vein)\n\n## A rich vein", "A rich vein", True),
        ("Follow @vein and #rich.", "vein", True),
        ("Look in /opt/vein now.", "vein", True),
        ("Look in vein/src/main.", "vein", True),
        ("It is at example.org/vein.", "vein", True),
        ("See [[a rich vein]].", "rich", True),
        ("Pass --vein to it :rich:", "vein", True),
        ("Call mine.vein() first.", "vein", True),
        ("Set mode=vein first.", "vein", True),
        ("It is a seam and/or vein.", "and/or vein", False),
        ("It was rich--vein after vein.", "vein", False),
        ("## A Rich Vein", "Rich Vein", False),
        ('The 6" pipe hit a rich vein.', "a rich vein", False),
        ("The miners' luck was a rich vein in the '90s.", "a rich vein", False),
        ("Delve into Paris today.", "Delve into", False),
        ("> [!NOTE]\n> a rich vein", "a rich vein", False),
    ],
)
def test_only_words_that_are_not_the_authors_own_are_protected(source, words, protected):
    draft = Draft(source)
    start = draft.prose.text.index(words)
    assert draft.protected.overlaps(start, start + len(words)) is protected


PIECES = (
    "word |naïve |🌱|**|*|_|`|[|](u)|![|<b>|</b>|<Tag a={1}>|{{|}}|{%|%}|$|\\|&amp;|> |- |# |\n"
    "|\r\n|\r|\n\n|    |\t|```|---|:::|<!--|-->|“|'|https://e.org/|[^1]|\xa0|<pre>"
).split("|")


@given(st.lists(st.sampled_from([*PIECES, "|"]), max_size=30).map("".join))
def test_every_word_of_prose_maps_back_to_its_own_letters(source):
    draft = Draft(source)
    prose = draft.prose
    for word in WORD.finditer(prose.text):
        for at in range(*word.span()):
            start, end = prose.to_source(at, at + 1)
            assert prose.text[at] in source[start:end]
            assert prose.from_source(start, end) == (at, at + 1)
    protected = draft.protected.overlapping(0, len(prose.text))
    assert all(start < end for start, end in (*prose.sentences, *protected))


def test_a_fenced_formula_may_hold_a_blank_line():
    draft = Draft("Before.\n\n$$\nx = cost\n\ny = gain\n$$\n\nAfter.\n")
    assert "cost" not in draft.prose.text
    assert "After." in draft.prose.text


def test_inline_markup_is_found_by_place_however_it_nests():
    prose = Draft("A *long [old](/a) road* to **town**.").prose
    old, town = prose.text.index("old"), prose.text.index("town")
    assert [inline.kind for inline in prose.inlines_opening(old, town)] == ["link"]
    assert [inline.kind for inline in prose.inlines_opening(town, town + 1)] == ["strong"]
    assert [prose.text[start:end] for start, end in prose.italics] == ["long old road"]
