"""Undo what typesetting did to text, whether it comes from a PDF or was pasted from one."""

import re
from collections import Counter

from copydesk.english.words import is_ordinary

_CHARACTERS = str.maketrans(
    {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
    | dict.fromkeys("\u00ad\u200b\u2060\ufeff", "")
)
_BROKEN = re.compile(
    r"(?<!\w)(?P<head>\w+)(?P<hyphen>[-‐‑\u00ad]|(?<=\d)–)[ \t]*"
    r"(?P<gap>\n|\s*\f\s*|\n\n(?=[a-z]))[ \t]*"
    r"(?!(?:and|or|to) )(?P<tail>\w+)(?P<rest>\S*)[ \t]*"
)
_LOOSE_POINT = re.compile(r"([$£€]\d+|\b\d+(?= \. ?\d+ ?(?:%|[mb]illion))) \. ?(?=\d)")
_WHOLE_WORD = re.compile(r"\w+(?:-\w+)?")
_PAGE_NUMBER = re.compile(r"[-– ]*(?:page )?\d{1,3}(?: (?:of|/) \d{1,3})?[-– ]*", re.IGNORECASE)
_SHORTEST_WORD = 3


def as_written(text: str, spelling: str = "") -> str:
    """The text without ligatures, running heads or words broken at the end of a line.

    Every line keeps its number. `spelling` is other text that may show whether "break-" and
    "water" are one word.
    """
    text = _without_running_heads(text) if "\f" in text else text
    if _BROKEN.search(text):
        known = set(_WHOLE_WORD.findall(f"{text} {spelling}".translate(_CHARACTERS).lower()))
        text = _BROKEN.sub(lambda broken: _rejoined(broken, known), text)
    return _LOOSE_POINT.sub(r"\1.", text).translate(_CHARACTERS)


def _rejoined(broken: re.Match[str], known: set[str]) -> str:
    """The whole word on the line where it starts."""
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
    """The numbers of a page's first two and last two lines with any text."""
    filled = [number for number, line in enumerate(lines) if line.strip()]
    return sorted({*filled[:2], *filled[-2:]}) if len(filled) > 1 else []


def _shape(line: str) -> str:
    """A line without the page number at either end."""
    return re.sub(r"\A\d{1,3}\b|(?<![\d$£€,.])\d{1,3}\Z", "", line.strip())
