import random
from pathlib import Path

import pytest

from copydesk.article import Draft
from copydesk.article.formats.word import package
from copydesk.article.reading import shown_to_models
from copydesk.core.errors import BadInput
from support import word
from support.word import BODY, LINK, bold, deleted, docx, field, inserted, link, note, p, r, table

ITEM = '<w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr>'


def read(data):
    return Draft.from_bytes(data, Path("story.docx"))


def as_read(draft):
    prose, layout = draft.prose, draft.layout
    links = [(prose.from_source(*found[:2]), found.target) for found in layout.links]
    return prose.text, prose.blocks, prose.inlines, links, list(layout.footnotes)


def test_it_reads_as_the_same_article_in_markdown():
    markdown = Draft(
        f"# The bridge\n\nIt **opened** in [*early* May]({LINK}).[^1] See www.example.org/a now."
        "\n\n- One\n- Two\n\n> We waited.\n\n| Year | Cost |\n|---|---|\n| 2019 | high |\n\n"
        "[^1]: The council says so.\n"
    )
    document = docx(
        p("The bridge", style="Heading1"),
        p(
            *("It ", bold("ope"), bold("ned"), " in ", link(r("early", "<w:i/>"), " May"), "."),
            *(note(), " See www.exam", "ple.org/a now."),
        ),
        p(),
        *(p(item, properties=ITEM) for item in ("One", "Two")),
        p("We waited.", style="Quote"),
        table(["Year", "Cost"], ["2019", "high"]),
        notes=[" The council says so."],
    )
    assert as_read(read(document)) == as_read(markdown)
    assert read(document).text.endswith("Year\tCost\n2019\thigh\n[^1]: The council says so.")


@pytest.mark.parametrize(
    ("blocks", "text"),
    [
        ([p("A ", deleted("bad "), inserted("good "), "day")], "A good day"),
        ([p("<w:smartTag><w:customXml>" + r("Paris") + "</w:customXml></w:smartTag>")], "Paris"),
        ([f"<w:sdt><w:sdtPr/><w:sdtContent>{p('Held')}</w:sdtContent></w:sdt>"], "Held"),
        ([p("See ", field("REF x", "Table 1"), ".")], "See Table 1."),
        ([p("On", properties='<w:rPr><w:del w:author="Ann"/></w:rPr>'), p("e line")], "One line"),
        ([p("Beside", word.text_box(p("Inside")))], "Beside\nInside"),
        ([p("<w:r><w:t>a</w:t><w:tab/><w:t>b</w:t><w:br/><w:t>c</w:t></w:r>")], "a\tb\nc"),
        ([table(["a", "", "c"])], "a\t\tc"),
        (["Kept", table(["a"]).replace("<w:tr>", "<w:tr><w:trPr><w:del/></w:trPr>")], "Kept"),
    ],
)  # fmt: skip
def test_words_are_found_as_the_document_now_stands(blocks, text):
    assert read(docx(*blocks)).text == text


def test_a_link_may_be_a_field_and_a_citation_cites():
    draft = read(
        docx(
            p(field('HYPERLINK "https://example.org/a" \\l "part" \\o "A tip"', "The study")),
            p("It fell ", field("ADDIN ZOTERO_ITEM CSL_CITATION {}", "(Ng, 2020)")),
        )
    )
    assert [found.target for found in draft.layout.links] == ["https://example.org/a#part"]
    assert [draft.text[a:b] for a, b, _ in draft.layout.references] == ["(Ng, 2020)"]


@pytest.mark.parametrize(
    "blocks",
    [
        [p('<w:r><w:fldChar w:fldCharType="begin"/></w:r>'), "Plain words"],
        [table(["Plain words"])],
        [p("Plain words", style="HTMLPreformatted")],
    ],
    ids=["after a broken field", "in a box", "pasted as preformatted"],
)
def test_an_article_cannot_hide_from_the_gates(blocks):
    prose = read(docx(*blocks)).prose
    assert (prose.text, prose.blocks[0].kind) == ("Plain words\n", "paragraph")


def test_code_among_prose_and_struck_words_are_not_the_authors():
    draft = read(docx(p("Now ", r("delve", "<w:strike/>")), p("delve()", style="SourceCode")))
    assert "delve" not in draft.prose.text


def test_an_indent_is_a_quotation_only_where_it_is_the_exception():
    indented = p("So he said.", properties='<w:ind w:left="720"/>')
    few, most = (
        read(docx(*blocks)) for blocks in (["A", indented, "B"], [indented, indented, "B"])
    )
    assert [block.quoted for block in few.prose.blocks] == [False, True, False]
    assert not any(block.quoted for block in most.prose.blocks)


def test_what_is_not_read_is_named():
    draft = read(
        docx(
            p(field("TOC \\o", "The bridge 1")),
            p("Seen ", r("unseen", "<w:vanish/>"), "<m:oMath/>"),
            header="Draft for the desk",
        )
    )
    assert draft.text == "Seen [equation]"
    unread = ["the page header", "the table of contents", "hidden text", "1 equation"]
    assert draft.layout.unread == unread


def with_body(body):
    return word.zipped(word.parts_of(docx("Hello")) | {BODY: body})


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\xd0\xcf\x11\xe0" + bytes(600), "is a Word .doc"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "is encrypted"),
        (docx("Hello")[:-40], "is damaged"),
        (b"Plain text under the wrong name", "is not a Word document"),
        (b"", "is not a Word document"),
        (word.zipped({"notes.txt": "Hello"}), "not a Word document"),
        (with_body("<w:document"), "not valid XML"),
        (with_body("<workbook/>"), "is not a Word document"),
        (docx(p()), "is empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_gets_one_line(data, cause):
    with pytest.raises(BadInput, match=rf"\Astory\.docx: [^\n]*{cause}[^\n]*\Z"):
        read(data)


def test_an_entity_is_never_resolved(tmp_path):
    (own := tmp_path / "private.txt").write_text("private words")
    body = word.parts_of(docx("WORDS"))[BODY].decode().replace("WORDS", "&e;")
    for declared in (f'SYSTEM "{own.as_uri()}"', '"private words"'):
        with pytest.raises(BadInput, match="entities") as refusal:
            read(with_body(f"<!DOCTYPE d [<!ENTITY e {declared}>]>{body}"))
        assert "private words" not in str(refusal.value)


@pytest.mark.parametrize(
    ("module", "limit"), [(package, "MAX_UNPACKED_BYTES"), (package, "MAX_XML_BYTES")]
)
def test_a_file_that_unpacks_past_a_limit_is_refused(module, limit, monkeypatch):
    monkeypatch.setattr(module, limit, 1_000_000)
    with pytest.raises(BadInput, match=r"unpacks to more than.*1 MB"):
        read(docx(" " * 1_000_000 + limit))


def test_pictures_may_take_a_document_past_the_limit_for_text():
    Path("story.docx").write_bytes(docx("Hello", image=random.Random(0).randbytes(2_100_000)))
    assert Draft.read(Path("story.docx")).text == "Hello"


def test_a_model_is_shown_a_code_paragraph_as_a_code_block():
    draft = read(docx("Run this.", p("make  test", style="SourceCode")))
    assert shown_to_models(draft) == "Run this.\n\n```\nmake  test\n```\n"


def test_a_table_row_spans_its_cells_so_that_a_citation_in_one_covers_the_others():
    draft = read(docx(table(["Hall", "£40,000", "[1]"], ["Roof", "£900", "[2]"])))
    rows = [part for part in draft.parts if part.kind in ("table_head", "row")]
    assert [draft.text[row.start : row.end] for row in rows] == draft.text.split("\n")
