"""Words that their markup sets apart: other languages, superscripts, symbols and fractions."""

from pathlib import Path

import pytest

from copydesk.article import Draft
from support.word import docx, p, r

RAISED, LOWERED = (f'<w:vertAlign w:val="{kind}script"/>' for kind in ("super", "sub"))
MATH = 'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"'


def word(*contents):
    return Draft.from_bytes(docx(p(*contents)), Path("a.docx"))


def left_alone(draft):
    return [draft.prose.text[start:end] for start, end in draft.verbatim]


@pytest.mark.parametrize("name", ["a.md", "a.html"])
@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ('It says <i lang="fr">adresse <b>très</b> sûre</i> in red.', ["adresse très sûre"]),
        ('Pupils write <span spellcheck="false">seperate</span> a lot.', ["seperate"]),
        ('It says <span lang="en-GB">adress</span> in red.', []),
        ('<p lang="de">Das ist <span lang="en">fine</span></p><p>So it is.</p>', ["Das ist"]),
        ('<p>It says <span lang="fr">adresse</p>\n\nThe door is red.', ["adresse"]),
    ],
)
def test_html_marks_words_as_not_to_be_proofed(name, text, marked):
    assert left_alone(Draft(text, Path(name))) == marked


def test_word_marks_words_as_not_to_be_proofed():
    french, english = (f'<w:lang w:val="{tag}"/>' for tag in ("fr-FR", "en-GB"))
    draft = word(r("It says ", english), r("adresse", french), " or ", r("teh", "<w:noProof/>"))
    assert left_alone(draft) == ["adresse", "teh"]


@pytest.mark.parametrize(
    "draft",
    [
        Draft("---\nlang: fr\n---\nUne adresse provisoire.\n"),
        Draft('<html lang="fr"><p>Une adresse provisoire.</p></html>', Path("a.html")),
    ],
)
def test_an_article_that_is_marked_foreign_as_a_whole_can_still_be_edited(draft):
    assert draft.is_marked_foreign
    assert left_alone(draft) == []


@pytest.mark.parametrize("name", ["a.md", "a.html"])
def test_raised_digits_never_join_the_figure_before(name):
    text = "On the 1<sup>st</sup>, 10<sup>-6</sup> of 2<sup>1</sup>/<sub>2</sub> CO<sub>2</sub>."
    assert Draft(text, Path(name)).prose.text == "On the 1st, 10⁻⁶ of 2¹/₂ CO2.\n"


def test_word_keeps_superscripts_symbols_and_fractions():
    terms = "<m:num><m:r><m:t>1</m:t></m:r></m:num><m:den><m:r><m:t>2</m:t></m:r></m:den>"
    draft = word(
        *(
            "240",
            r("1", RAISED),
            " beds, 400 ",
            '<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>',
        ),
        *("g, 5 ", r("m", '<w:rFonts w:ascii="Symbol"/>'), "m, CO", r("2", LOWERED), " and 2"),
        f"<m:oMath {MATH}><m:f>{terms}</m:f></m:oMath>",
    )
    assert draft.prose.text == "240¹ beds, 400 μg, 5 μm, CO2 and 2¹⁄₂\n"
    assert not draft.layout.unread
