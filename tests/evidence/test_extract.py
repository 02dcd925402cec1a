import io
import zipfile

import pytest

from copydesk.core.errors import BadInput
from copydesk.evidence.readers import extract
from support.web import pdf


def zipped(name, content):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return data.getvalue()


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.txt", lambda: b"word " * 400_001, "2,000,000 characters"),
        ("a.html", lambda: b"<p>" + b"word " * 400_002, "2,000,000 characters"),
        ("a.csv", lambda: b"a,b\n" * 50_001, "100,000 cells"),
        ("a.pdf", lambda: pdf(*["A page."] * 1001), "1,000 pages"),
        ("a.xlsx", lambda: zipped("xl/workbook.xml", bytes(100_000_001)), "when unzipped"),
        ("a.xlsx", lambda: zipped("xl/workbook.xml", "junk"), "workbook that cannot be read"),
        ("a.xlsx", lambda: zipped("xl/workbook.xml", "junk")[:40], "damaged"),
        ("a.ods", lambda: zipped("content.xml", ""), "save it as"),
        ("a.xls", lambda: b"\xd0\xcf\x11\xe0", "save it as"),
        ("a.csv", lambda: b",,\n,,\n", "no text"),
    ],
)
def test_a_source_that_is_too_large_or_unreadable_is_refused_with_the_cause(name, make, cause):
    with pytest.raises(BadInput, match=f"{name}: .*{cause}"):
        extract(make(), name)
