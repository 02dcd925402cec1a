"""Plain text and Markdown."""

import html
import re
from itertools import groupby

from copydesk.article.formats.markdown.front_matter import read_front_matter
from copydesk.evidence.documents import Document, tidy
from copydesk.evidence.readers.limits import MAX_CHARACTERS, refuse_above
from copydesk.evidence.tables import is_amount

_TITLE = re.compile(r"(?:# )?(\w.{0,120}[^.\"”])")
_DELETED = re.compile(
    "|".join(
        (
            r"\{~~(?:(?!\{~~).)*?~>(?P<instead>(?:(?!\{~~).)*?)~~\}",  # CriticMarkup
            r"\{--(?:(?!\{--).)*?--\}|\{>>(?:(?!\{>>).)*?<<\}|\{\+\+|\+\+\}",
            r"(?<!~)~~(?!~)(?:(?!~~|\n\n).)+~~(?!~)",
            r"^~~(?!~)(?:(?!~~).)+~~$",  # over several paragraphs
            r"(?<![\w~/])~(?=[^\s~])[^~\n]+(?<=[^\s~(/–-])~(?![\w~$£€])",  # as chat apps strike
            r"<(?P<tag>del|s|strike)(?:\s[^<>]*)?>.*?(?:</(?P=tag)>|\Z)",
            r"<(?P<styled>\w+)\s[^<>]*line-through[^<>]*>.*?(?:</(?P=styled)>|\Z)",
            r"</?ins(?:\s[^<>]*)?>",
            r"<!--.*?(?:-->|\Z)|\{/\*.*?(?:\*/\}|\Z)|(?<!\S)%%(?:(?!%%).)+%%",
            r"\{% ?comment ?%\}.*?(?:\{% ?endcomment ?%\}|\Z)",
            r"^\[(?://|comment)\]: [^\n]*|^[ \t]*// [^\n]*",
            r"(?:[^\n]\u0336 ?)+",  # a stroke through each letter
        )
    ),
    re.DOTALL | re.MULTILINE | re.IGNORECASE,
)
_ENTITY = re.compile(r"&(?:minus|[nm]dash|nbsp|thinsp|shy|pound|euro|deg|amp|#\d{3,5});")
_BETWEEN_CELLS = [
    re.compile(mark)
    for mark in (r"(?<=\S) *\t", r" \| ", r";(?=\S)", r"(?<!\d),(?=\S)|,(?=[^\s\d])")
]
"""A comma between digits is taken for part of a number, unless the file is named as a CSV."""
_VOID = ("withdrawn", "retracted", "superseded", "obsolete")


def read_text(text: str, name: str, *, is_file: bool) -> Document:
    """The text without what is struck or commented out. Every line keeps its number."""
    refuse_above(MAX_CHARACTERS, len(text), "characters of text", name)
    text = tidy(text)
    about = {key.lower(): str(value) for key, value in read_front_matter(text).data.items()}
    is_void = about.get("status", "").lower() in _VOID or any(
        about.get(key, "").lower() not in ("", "false", "no") for key in _VOID
    )
    standing = "" if is_void else _DELETED.sub(_what_stands, text)
    standing = _with_tables_piped(_ENTITY.sub(lambda entity: html.unescape(entity[0]), standing))
    heading = _TITLE.fullmatch(standing.lstrip().partition("\n")[0].rstrip())
    title = about.get("title") or (heading[1] if heading else "")
    withdrawn = ("all of it",) if text.strip() and not standing.strip() else ()
    date = about.get("date") or None
    return Document(name, standing, title, date, numbered=is_file, withdrawn=withdrawn)


def _with_tables_piped(text: str) -> str:
    """Cells pasted from a spreadsheet, or a Markdown table without outer bars, as any table."""
    lines = text.split("\n")
    for between in _BETWEEN_CELLS:
        rows = [[line] if line.startswith("|") else between.split(line) for line in lines]
        # A rule under the header belongs to its table, however it is spaced.
        rows = [row[0].split("|") if re.fullmatch(r":?-[-:| ]+", row[0]) else row for row in rows]
        at = 0
        for width, group in groupby(rows, len):
            table = list(group)
            if width > 1 and _has_labels_over_amounts(table):
                lines[at : at + len(table)] = [f"| {' | '.join(row)} |" for row in table]
            at += len(table)
    return "\n".join(lines)


def _has_labels_over_amounts(rows: list[list[str]]) -> bool:
    is_header = all(len(cell.split()) < 6 and not is_amount(cell) for cell in rows[0])
    has_amounts = any(is_amount(cell) for row in rows[1:3] for cell in row[1:])
    return is_header and has_amounts


def _what_stands(deleted: re.Match[str]) -> str:
    instead = deleted["instead"] or ""
    return instead + "\n" * (deleted[0].count("\n") - instead.count("\n"))
