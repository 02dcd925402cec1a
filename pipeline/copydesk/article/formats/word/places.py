"""Name each paragraph as a person would find it in Word, which shows no line numbers."""

from collections import Counter
from collections.abc import Iterator

from copydesk.article.formats.word.document import Document
from copydesk.core.text import one_line

_LONGEST_HEADING = 50


def places_in(document: Document) -> Iterator[str]:
    """One for each paragraph, such as: paragraph 2 under “Costs”."""
    under, seen, tables = "", Counter[str](), dict[int, int]()
    for paragraph in document.paragraphs:
        if paragraph.note is not None:
            yield f"note {paragraph.note}"
        elif cell := paragraph.cell:
            table = tables.setdefault(cell.table, len(tables) + 1)
            yield f"table {table}, row {cell.row + 1}, column {cell.column + 1}"
        elif paragraph.role.kind == "heading":
            words = document.text[paragraph.start : paragraph.end].strip()
            heading = f"“{one_line(words, _LONGEST_HEADING)}”"
            under, seen = f" under {heading}", Counter()
            yield f"the heading {heading}"
        else:
            noun = "list item" if paragraph.role.kind == "item" else "paragraph"
            seen[noun] += 1
            yield f"{noun} {seen[noun]}{under}"
