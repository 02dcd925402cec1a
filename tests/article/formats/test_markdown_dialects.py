"""What Obsidian, MyST, MkDocs and pandoc add to Markdown."""

import pytest

from copydesk.article import OBJECT, Draft


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("source", "prose"),
    [
        ("One %% not *this* %% two%%nor this%%.", "One two."),
        ("One.\n\n%%\nNot this.\n\n# Nor this\n%%\n\nTwo.", "One.\nTwo."),
        ("Up 5%% and down 3%%.", "Up 5%% and down 3%%."),
        ("Type `%%` or `ab` or %% here.\n\nOr %% there.", "Type • or • or %% here.\nOr %% there."),
        ("One {::comment}no{:/comment}two.", "One two."),
        ("> [!faq]- A *title*\n> The body.\n>\n> More.", "A title\nThe body.\nMore."),
        ("> [!my-own|wide]\n> The body.", "The body."),
        ("> [!NOTE]\n> The body\n> wraps.", "The body wraps."),
        ("```{note}\nYes.\n```\n\n```{code-block} c\nno\n```\n\n```{r}\nno\n```", "Yes."),
        ("~~~{warning} Yes,\nthis.\n~~~", "Yes, this."),
        ("```{admonition} Title\n:class: tip\n\nYes.\n```\nAfter.", "Yes.\nAfter."),
        ("```{figure} a.png\n---\nwidth: 50%\n---\nCaption.\n```", "Caption."),
        ("````{tab-item} A\nYes.\n```python\nno\n```\n```{tip}\nToo.\n```\n````", "Yes.\nToo."),
        ("1. Step.\n\n   ```{tip}\n   Yes.\n   ```", "Step.\nYes."),
        ("````md\n```{note}\nAn example.\n```\n````\n\nYes.", "Yes."),
        (":::{code-block} c\nno\n:::\n\n(label)=\n% No.\nYes.", "Yes."),
        ("```ad-note\ntitle: No\nYes.\n```", "Yes."),
        ("1. A.\n\n    !!! tip\n\n        B.\n\n    C.\n\n2. D.", "A.\n!!! tip\nB.\nC.\nD."),
        ("- A.\n\n\t??? x\n\n\t\tB.\n\n\t\t```\n\t\tno\n\t\t```", "A.\n??? x\nB."),
        ("- A.\n    - B.\n\n        !!! x\n            C.", "A.\nB.\n!!! x C."),
        ("- A.\n\n  <Note>\n\n      B.\n\n  </Note>", "A.\nB."),
        ("Shown:\n\n    !!! tip\n\n        no", "Shown:"),
        ("A tes&shy;ta&#173;me&#xAD;n<wbr>t&ZeroWidthSpace;.", "A testament."),
        ("We ~~delve *in*~~ <del>delve</del> <S>a</S> ~a rich~ go.", "We • • • • go."),
        ("It is ~5 km to ~10 km.", "It is ~5 km to ~10 km."),
    ],
)
def test_prose_is_what_a_reader_sees(source, prose, newline):
    assert Draft(source.replace("\n", newline)).prose.text == prose.replace("•", OBJECT) + "\n"


@pytest.mark.parametrize(
    ("source", "protected"),
    [
        ("> [!tip] Title\n> a rich vein", False),
        ("- Item\n  > [!info]+\n  > > [!tip]\n  > > a rich vein", False),
        ("> [!quote] Ann\n> a rich vein", True),
        ("> [!tip]\n> > a rich vein", True),
        ("## a rich vein\n\nSee [[#A rich vein]].", True),
        ("## a rich vein\n\nSee ![[Mine#Seams#a rich vein|there]].", True),
        ("## a rich vein\n\nSee [A rich vein].", True),
        ("## a rich vein\n\nSee [there][a rich vein].", True),
        ("## a rich vein\n\nSee [[#Another]] and [a rich vein](b.md).", False),
    ],
)
def test_callouts_are_the_authors_and_linked_headings_stay(source, protected):
    draft = Draft(source)
    start = draft.prose.text.index("a rich vein")
    assert draft.protected.overlaps(start, start + len("a rich vein")) is protected
