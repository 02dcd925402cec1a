from pathlib import Path

import pytest

from copydesk.article import Draft
from copydesk.article.source import MAX_BYTES
from copydesk.core.errors import BadInput

TEXT = "# Café\n\nIt’s £4 – or €5.\n"


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("codec", "bom"),
    [
        ("utf-8", ""),
        ("utf-8", "\ufeff"),
        ("utf-16-le", "\ufeff"),
        ("utf-16-be", "\ufeff"),
        ("utf-16-le", ""),
        ("utf-16-be", ""),
        ("utf-32-le", "\ufeff"),
        ("utf-32-be", "\ufeff"),
        ("cp1252", ""),
    ],
)
def test_a_file_reads_the_same_and_keeps_its_bytes_however_it_was_saved(codec, bom, newline):
    text = TEXT.replace("\n", newline)
    data = (bom + text).encode(codec)
    draft = Draft.from_bytes(data, Path("a.md"))
    assert (draft.text, draft.newline) == (text, newline)
    assert draft.prose.text == "Café\nIt's £4 – or €5.\n"
    assert draft.to_bytes() == data


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf \r\n", "is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        (bytes(range(1, 128)) * 9, "binary"),
        (b"%PDF-1.7 ...", "pdftotext"),
        (b"PK\x03\x04...", "named .docx"),
        (b"a" * (MAX_BYTES + 1), "size limit of 2 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_an_article_is_refused_by_name(data, cause):
    Path("odd.md").write_bytes(data)
    with pytest.raises(BadInput, match=f"^odd.md: .*{cause}"):
        Draft.read(Path("odd.md"))


@pytest.mark.parametrize("text", ["It’s £4", "★★★ 😀→½©°", "é", "日本語の文章です。"])
def test_valid_utf_8_is_never_taken_for_another_encoding(text):
    draft = Draft.from_bytes(text.encode(), Path("a.md"))
    assert (draft.text, draft.encoding.codec) == (text, "utf-8")


@pytest.mark.parametrize("codec", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", ["### Import as `_`", "“Hi”—ok.", "A", "| - | - |\n" * 40 + TEXT])
def test_utf_16_without_a_bom_is_read_in_its_own_byte_order(text, codec):
    draft = Draft.from_bytes(text.encode(codec), Path("a.md"))
    assert (draft.text, draft.encoding.codec) == (text, codec)
