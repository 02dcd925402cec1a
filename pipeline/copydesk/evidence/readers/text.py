"""Read plain text and Markdown, and undo what typesetting does to any text."""

import html
import re
from collections import Counter

from copydesk.article.formats.front_matter import read_front_matter
from copydesk.article.prose import in_script
from copydesk.english.words import is_ordinary
from copydesk.evidence.documents import Document, tidy
from copydesk.evidence.sentences import marked

_TITLE = re.compile(r"(?:# )?(\w.{0,120}[^.\"”])")
_FLAGS = re.DOTALL | re.MULTILINE | re.IGNORECASE
_STRUCK = re.compile(
    "|".join(
        (
            r"\{~~((?:(?!\{~~).)*?)~>(?P<instead>(?:(?!\{~~).)*?)~~\}",  # CriticMarkup
            r"\{--((?:(?!\{--).)*?)--\}",
            r"(?<!~)~~(?!~)((?:(?!~~|\n\n).)+)~~(?!~)",
            r"^~~(?!~)((?:(?!~~).)+)~~$",  # over several paragraphs
            r"(?<![\w~/])~(?=[^\s~])([^~\n]+)(?<=[^\s~(/–-])~(?![\w~$£€])",  # as chat apps strike
            r"<(?:del|s|strike)(?:\s[^<>]*)?>(.*?)(?:</(?:del|s|strike)>|\Z)",
            r"<\w+\s[^<>]*line-through[^<>]*>(.*?)(?:</(?:span|p|div|li|td)>|\Z)",
            r"((?:[^\n]\u0336 ?)+)",  # a stroke through each letter
        )
    ),
    _FLAGS,
)
_HIDDEN = re.compile(
    r"<!--(.*?)(?:-->|\Z)|\{/\*(.*?)(?:\*/\}|\Z)|(?<!\S)%%((?:(?!%%).)+)%%"
    r"|\{% ?comment ?%\}(.*?)(?:\{% ?endcomment ?%\}|\Z)|\{>>((?:(?!\{>>).)*?)<<\}"
    r"|^\[(?://|comment)\]: ([^\n]*)|^[ \t]*// ([^\n]*)",
    _FLAGS,
)
_INSERTION_MARK = re.compile(r"\{\+\+|\+\+\}|</?ins(?:\s[^<>]*)?>")
_SUPERSCRIPT = re.compile(r"<sup>([^<>\n]*)</sup>")
_ENTITY = re.compile(r"&#?\w{2,8};")

_CHARACTERS = str.maketrans(
    {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
    | dict.fromkeys("\u00ad\u200b\u2060\ufeff", "")
)
_BROKEN_WORD = re.compile(
    r"(?<!\w)(?P<head>\w+)(?P<hyphen>[-‐‑\u00ad]|(?<=\d)–)[ \t]*"
    r"(?P<gap>\n|\s*\f\s*|\n\n(?=[a-z]))[ \t]*"
    r"(?!(?:and|or|to) )(?P<tail>\w+)(?P<rest>\S*)[ \t]*"
)
_WHOLE_WORD = re.compile(r"\w+(?:-\w+)?")
_PAGE_NUMBER = re.compile(r"[-– ]*(?:page )?\d{1,3}(?: (?:of|/) \d{1,3})?[-– ]*", re.IGNORECASE)
_SHORTEST_WORD = 3


def read_text(text: str, name: str, *, is_file: bool) -> Document:
    """Return the text with what is struck or commented out marked. Lines keep their numbers."""
    text = tidy(text)
    about = {key.lower(): str(value) for key, value in read_front_matter(text).data.items()}
    text = _STRUCK.sub(_mark_struck, text)
    text = _HIDDEN.sub(lambda match: marked("hidden", "".join(match.groups(""))), text)
    text = _SUPERSCRIPT.sub(lambda match: in_script(match[1], "sup"), _INSERTION_MARK.sub("", text))
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]).replace("\n", " "), text)
    heading = _TITLE.fullmatch(text.lstrip().partition("\n")[0].rstrip())
    title = about.get("title") or (heading[1] if heading else "")
    return Document(name, text, title, about.get("date") or None, numbered=is_file)


def _mark_struck(match: re.Match[str]) -> str:
    words = next(group for group in match.groups() if group is not None)
    return marked("struck", words.replace("\u0336", "")) + (match["instead"] or "")


def without_typesetting(text: str, spelling: str = "") -> str:
    """Return the text without ligatures, running heads or words broken at the end of a line.

    Every line keeps its number. `spelling` is other text that may show whether "break-" and
    "water" are one word.
    """
    text = _without_running_heads(text) if "\f" in text else text
    if _BROKEN_WORD.search(text):
        known = set(_WHOLE_WORD.findall(f"{text} {spelling}".translate(_CHARACTERS).lower()))
        text = _BROKEN_WORD.sub(lambda broken: _rejoined(broken, known), text)
    return text.translate(_CHARACTERS)


def _rejoined(broken: re.Match[str], known: set[str]) -> str:
    """Return the whole word, on the line where it starts."""
    head, tail = (broken[part].translate(_CHARACTERS) for part in ("head", "tail"))
    is_own = broken["hyphen"] != "\u00ad" and _is_a_compound(head, tail, known)
    hyphen = broken["hyphen"].replace("‐", "-") if is_own else ""
    return f"{head}{hyphen}{tail}{broken['rest']}{broken['gap']}"


def _is_a_compound(head: str, tail: str, known: set[str]) -> bool:
    if not (head + tail).isalpha() or (tail[0].isupper() and not head.isupper()):
        return True
    if f"{head}-{tail}".lower() in known:
        return True
    if (head + tail).lower() in known or is_ordinary(head + tail):
        return False
    return all(len(half) >= _SHORTEST_WORD and is_ordinary(half) for half in (head, tail))


def _without_running_heads(text: str) -> str:
    """Blank each page's number, and the lines at the top or foot that most pages share."""
    pages = [page.split("\n") for page in text.split("\f")]
    edges = [(lines, at) for lines in pages if (at := _edges(lines))]
    seen = Counter(shape for lines, at in edges for shape in {_shape(lines[n]) for n in at})
    for page, (lines, at) in enumerate(edges):
        for number in at:
            line = lines[number].strip()
            is_number = number in (at[0], at[-1]) and _PAGE_NUMBER.fullmatch(line)
            is_running = seen[_shape(line)] >= max(2, len(edges) / 2) and not line.endswith(".")
            is_title = (page, number) == (0, at[0])
            if is_number or (is_running and not is_title):
                lines[number] = ""
    return "\f".join("\n".join(lines) for lines in pages)


def _edges(lines: list[str]) -> list[int]:
    """Return the numbers of a page's first two and last two lines with any text."""
    filled = [number for number, line in enumerate(lines) if line.strip()]
    return sorted({*filled[:2], *filled[-2:]}) if len(filled) > 1 else []


def _shape(line: str) -> str:
    """Return a line without the page number at either end."""
    return re.sub(r"\A\d{1,3}\b|(?<![\d$£€,.])\d{1,3}\Z", "", line.strip())
