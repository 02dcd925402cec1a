"""Plain text and Markdown."""

import re

from copydesk.article.formats.markdown.front_matter import read_front_matter
from copydesk.evidence.documents import Document, tidy
from copydesk.evidence.readers.limits import MAX_CHARACTERS, refuse_above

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
    heading = _TITLE.fullmatch(standing.lstrip().partition("\n")[0].rstrip())
    title = about.get("title") or (heading[1] if heading else "")
    withdrawn = ("all of it",) if text.strip() and not standing.strip() else ()
    date = about.get("date") or None
    return Document(name, standing, title, date, numbered=is_file, withdrawn=withdrawn)


def _what_stands(deleted: re.Match[str]) -> str:
    instead = deleted["instead"] or ""
    return instead + "\n" * (deleted[0].count("\n") - instead.count("\n"))
