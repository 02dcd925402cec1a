"""Keep the emphasis and the line wraps of Markdown source when its words change."""

import re

WRAP = re.compile(r"[ \t]*(?:\r\n?|\n)[ \t>]*")
_MARKUP = re.compile(r"[*_`~\[\]<>{}\\|]")
_PLAIN = r"[A-Za-z ,'’‑-]"
_EMPHASIS = re.compile(
    rf"(?:{_PLAIN}+ (?P<opens>[*_]{{1,3}})(?=\w))?{_PLAIN}+"
    rf"(?:(?<! )(?P<closes>[*_]{{1,3}})[ ,]{_PLAIN}+)?"
)


def fit(source: str, was: str, wording: str) -> str | None:
    """See `Format.fit`."""
    return _keep_markup(WRAP.sub(" ", source), was, _keep_wraps(source, wording))


def _keep_markup(removed: str, was: str, added: str) -> str | None:
    """The new words, inside any emphasis that began or ended among the old, or else None."""
    if _MARKUP.findall(removed) == _MARKUP.findall(was):
        return added
    emphasis = _EMPHASIS.fullmatch(removed)
    if not emphasis or not added or added != added.strip():
        return None
    if emphasis["opens"] and emphasis["closes"] and not was[0].isupper():
        return None  # in mid-sentence the stress would land on a word that never had it
    return (emphasis["opens"] or "") + added + (emphasis["closes"] or "")


def _keep_wraps(removed: str, added: str) -> str:
    """Break the new words about where the old ones broke, so that lines keep their length."""
    for wrap in reversed(list(WRAP.finditer(removed))):
        # A line that began with a dash or a number could become a list item.
        spaces = [space.start() for space in re.finditer(r"(?<=\S) (?=[^\W\d]|\Z)", added)]
        if spaces:
            at = min(spaces, key=lambda space: abs(space - wrap.start()))
            added = added[:at] + wrap[0] + added[at + 1 :]
    return added
